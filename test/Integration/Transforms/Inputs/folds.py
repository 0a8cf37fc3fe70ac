"""Writes a kernel that computes each foldable form twice, on edge operands.

Once the operands are literals, and once they come through a volatile load.
The kernel stores 1, and the number of cases whose two results differ.
"""

import itertools
import random

FORMS = [(f"{op}.{sign}{n}", n, [n] * count)
         for op, count in [("add", 2), ("sub", 2), ("mul.lo", 2),
                           ("mul.hi", 2), ("mad.hi", 3), ("div", 2),
                           ("rem", 2), ("min", 2), ("max", 2)]
         for sign, n in [("u", 16), ("s", 32), ("u", 64)]]
FORMS += [(name, 32, [32] * count) for name, count in [
    ("add.sat.s32", 2), ("sub.sat.s32", 2), ("mad.hi.sat.s32", 3),
    ("mad.lo.u32", 3), ("abs.s32", 1), ("neg.s32", 1), ("and.b32", 2),
    ("or.b32", 2), ("xor.b32", 2), ("not.b32", 1), ("cnot.b32", 1),
    ("brev.b32", 1), ("shl.b32", 2), ("shr.u32", 2), ("shr.s32", 2),
    ("shf.l.wrap.b32", 3), ("shf.r.wrap.b32", 3), ("shf.l.clamp.b32", 3),
    ("shf.r.clamp.b32", 3), ("lop3.b32", 3), ("cvt.sat.u8.s32", 1),
    ("cvt.sat.s16.u32", 1), ("cvt.s8.u32", 1), ("cvt.sat.u32.s32", 1)]]
FORMS += [("mul.wide.s32", 64, [32, 32]), ("mad.wide.u16", 32, [16, 16, 32]),
          ("popc.b64", 32, [64]), ("clz.b64", 32, [64]),
          ("shr.s16", 16, [16, 32]), ("shl.b64", 64, [64, 32]),
          ("cvt.u64.s16", 64, [16]), ("cvt.s64.u32", 64, [32])]
FORMS += [(f"setp.{name}", 1, [32, 32] + [1] * (name.count(".") - 1))
          for name in ["eq.b32", "lt.s32", "ls.u32", "gt.u32", "ge.s32",
                       "ne.and.s32", "le.or.s32", "hi.xor.u32"]]


def edges(n):
    if n == 1:
        return [0, 1]
    return [0, 1, 5, 33, 2**(n - 1) - 1, 2**(n - 1), 2**n - 3, 2**n - 1]


print(""".version 8.0
.target sm_80
.address_size 64
.entry k(.param .u64 out) {
  .reg .b64 address, a64_<5>;
  .reg .b32 wrong, zero, a32_<5>;
  .reg .b16 a16_<5>;
  .reg .pred differs, a1_<5>;
  ld.param.u64 address, [out];
  ld.volatile.global.u32 zero, [address];
  mov.u32 wrong, 0;""")
rng = random.Random(1)
for name, width, widths in FORMS:
    cases = list(itertools.product(*map(edges, widths)))
    if name.startswith(("div", "rem")):
        cases = [(a, b) for a, b in cases
                 if b != 0 and (a, b) != (2**31, 2**32 - 1)]
    for numbers in rng.sample(cases, min(len(cases), 8)):
        registers = [f"a{n}_{i}" for i, n in enumerate(widths)]
        for register, n, number in zip(registers, widths, numbers):
            if n == 1:
                print(f"  setp.ne.u32 {register}, zero, {number};")
            else:
                print(f"  cvt.u{n}.u32 {register}, zero;")
                print(f"  add.u{n} {register}, {register}, {number};")
        table = f", {rng.randrange(256)}" if name == "lop3.b32" else ""
        for result, operands in [(3, registers), (4, map(str, numbers))]:
            print(f"  {name} a{width}_{result}, {', '.join(operands)}{table};")
        compare = "xor.pred" if width == 1 else f"setp.ne.b{width}"
        print(f"  {compare} differs, a{width}_3, a{width}_4;")
        print("  @differs add.u32 wrong, wrong, 1;")
print("  st.global.v2.u32 [address], {1, wrong};\n}")
