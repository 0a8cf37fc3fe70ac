"""Prints a kernel with a long chain of exits, or with deeply nested loops."""

import sys

shape, depth = sys.argv[1], int(sys.argv[2])
print(""".version 8.0
.target sm_80
.address_size 64
.entry k(.param .u64 out) {
.reg .u64 %p;
.reg .u32 %t, %n;
.reg .pred %c;
ld.param.u64 %p, [out];
mov.u32 %t, %tid.x;
mad.wide.u32 %p, %t, 4, %p;
mul.lo.u32 %t, %t, 30;
mov.u32 %n, 0;""")
if shape == "chain":
    for step in range(depth):
        print(f"setp.eq.u32 %c, %t, {step}; @%c bra done;")
        print("red.global.add.u32 [%p], 1; mad.lo.u32 %n, %t, 1, %n;")
else:
    for level in range(depth):
        print(f"loop{level}: red.global.add.u32 [%p], 1;")
    for level in reversed(range(depth)):
        print(f"ld.global.u32 %n, [%p]; setp.lt.u32 %c, %n, {level};")
        print(f"@%c bra loop{level};")
print("done: red.global.add.u32 [%p], %n; ret; }")
