"""Writes a kernel whose calls would multiply if all were inlined, with its launch
file, and prints the result that it must have."""

import json
import sys
from pathlib import Path

kind, count, folder = sys.argv[1], int(sys.argv[2]), Path(sys.argv[3])
THREADS = 32
MASK = 2**32 - 1
lines = [".version 8.0", ".target sm_80", ".address_size 64"]


def declare(index):
    return f".func (.reg .u32 r) f{index}(.reg .u32 v)"


def define(index, body):
    lines.append(f"{declare(index)} {{ .reg .u32 t; .reg .pred p; {body} ret; }}")


def cycle(index, v):
    return (3 * cycle((index + 1) % count, v >> 3) + v & MASK) if v > 7 else v + index


def indirect(index, v):
    index = (v + index) % count
    return v * (2 * index + 3) + index & MASK


def tree(depth, v):
    """Has 2^depth copies of the leaf, of which a thread runs one."""
    if depth == 0:
        return v + 1 & MASK
    return (tree(depth - 1, v >> 1) ^ v) if v & 1 else tree(depth - 1, v + 7) + v & MASK


if kind == "cycle":
    lines += [declare(i) + ";" for i in range(count)]
    for i in range(count):
        define(i, f"add.u32 r, v, {i}; setp.le.u32 p, v, 7; @p ret; shr.u32 t, v, 3;"
                  f"call (t), f{(i + 1) % count}, (t); mad.lo.u32 r, t, 3, v;")
    sites = [(f"call (y), f{i}, (x);", cycle, i) for i in range(count)]
elif kind == "indirect":
    for i in range(count):
        define(i, f"mad.lo.u32 r, v, {2 * i + 3}, {i};")
    names = ", ".join(f"f{i}" for i in range(count))
    lines.append(f".global .u64 table[] = {{{names}}};")
    sites = [(f"rem.u32 y, x, {count}; add.u32 y, y, {i}; rem.u32 y, y, {count};"
              "mov.u64 f, table; mad.wide.u32 f, y, 8, f; ld.global.u64 f, [f];"
              "call (y), f, (x), type;", indirect, i) for i in range(count)]
else:
    define(0, "add.u32 r, v, 1;")
    for i in range(1, count + 1):
        define(i, "and.b32 t, v, 1; setp.eq.u32 p, t, 0; @p bra even; shr.u32 t, v, 1;"
                  f"call (t), f{i - 1}, (t); xor.b32 r, t, v; ret;"
                  "even: add.u32 t, v, 7;"
                  f"call (t), f{i - 1}, (t); add.u32 r, t, v;")
    sites = [(f"call (y), f{count}, (x);", tree, count)] * 3

# Some lanes skip each call. With "shuffle", they then meet the others.
shuffles = "shuffle" in sys.argv
lines.append(""".entry k(.param .u64 out) {
.reg .u32 x, y, lane; .reg .u64 f; .reg .pred skips;
type: .callprototype (.reg .u32 _) _ (.reg .u32 _);
mov.u32 lane, %tid.x; mad.lo.u32 x, lane, 2654435761, 1;""")
values = [lane * 2654435761 + 1 & MASK for lane in range(THREADS)]
for site, (call, model, argument) in enumerate(sites):
    lines.append(f"setp.eq.u32 skips, lane, {site % THREADS}; @skips bra L{site};"
                 f"{call} mad.lo.u32 x, x, 5, y; L{site}:")
    values = [x if lane == site % THREADS else 5 * x + model(argument, x) & MASK
              for lane, x in enumerate(values)]
    if shuffles:
        lines.append("shfl.sync.bfly.b32 x, x, 1, 31, -1;")
        values = [values[lane ^ 1] for lane in range(THREADS)]
lines.append("ld.param.u64 f, [out]; mad.lo.u32 x, x, lane, x;"
             "red.global.add.u32 [f], x; }")

folder.mkdir(exist_ok=True)
(folder / "k.ptx").write_text("\n".join(lines))
(folder / "launch.json").write_text(json.dumps({
    "module": "k.ptx", "buffers": {"out": {"type": "u32", "size": 4}},
    "outputs": ["out"],
    "launches": [{"kernel": "k", "grid": [1], "block": [THREADS],
                  "args": [{"buffer": "out"}]}]}))
print("out: 1 x u32")
print("out[0]:", sum(x * (lane + 1) for lane, x in enumerate(values)) & MASK)
