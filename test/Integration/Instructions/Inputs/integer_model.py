"""Writes a kernel of integer instructions, and what the PTX manual says they give.

usage: integer_model.py FAMILY FOLDER

Each lane of a warp applies every instruction of the family to its own operands.
FOLDER gets `k.ptx`, `launch.json`, and `expected.txt` for FileCheck.
"""

import itertools
import json
import operator
import random
import sys
from functools import partial
from pathlib import Path

LANES = 32
TYPES = ["u32", "s32"]


def field(word, first, width, type_):
    value = word >> first & (1 << width) - 1
    return value - (1 << width) if type_ == "s32" and value >> width - 1 else value


def clamp(value, width, type_):
    least = -(1 << width - 1) if type_ == "s32" else 0
    return max(least, min(value, least + (1 << width) - 1))


def multiply24(mode, type_, a, b, _):
    product = field(a, 0, 24, type_) * field(b, 0, 24, type_)
    return field(product, 16 if mode == "hi" else 0, 32, type_)


def multiply_add24(mode, type_, saturates, a, b, c):
    total = multiply24(mode, type_, a, b, c) + field(c, 0, 32, type_)
    return clamp(total, 32, type_) if saturates else total


def products(_):
    for mode, type_ in itertools.product(["lo", "hi"], TYPES):
        yield f"mul24.{mode}.{type_} d, a, b", partial(multiply24, mode, type_)
        yield (f"mad24.{mode}.{type_} d, a, b, c",
               partial(multiply_add24, mode, type_, False))
    yield "mad24.hi.sat.s32 d, a, b, c", partial(multiply_add24, "hi", "s32", True)


ARITHMETIC = {
    "vadd": operator.add,
    "vsub": operator.sub,
    # Halves round away from zero.
    "vavrg": lambda x, y: x + y + (x + y >= 0) >> 1,
    "vabsdiff": lambda x, y: abs(x - y),
    "vmin": min,
    "vmax": max,
}


def simd_form(rng, count, name, suffix, selects):
    """An instruction on `count` parts, with random types, and its model."""
    width = 32 // count
    dtype, atype, btype = rng.choices(TYPES, k=3)
    if name in ARITHMETIC:
        opcode, operate = f"{name}{count}.{dtype}.{atype}.{btype}", ARITHMETIC[name]
    else:
        opcode, operate = f"vset{count}.{atype}.{btype}.{name}", getattr(operator, name)

    mask, from_a, from_b = range(count), range(count), range(count, 2 * count)
    operands = ["d", "a", "b"]
    if selects:
        mask = sorted(rng.sample(mask, rng.randint(1, count)))
        from_a, from_b = (rng.choices(range(2 * count), k=count) for _ in range(2))
        # The highest part is written first.
        operands = [f"{operand}.{'h' if count == 2 else 'b'}"
                    + "".join(map(str, reversed(parts)))
                    for operand, parts in zip(operands, [mask, from_a, from_b])]

    def model(a, b, c):
        both, d = b << 32 | a, c
        for part in mask:
            value = operate(field(both, from_a[part] * width, width, atype),
                            field(both, from_b[part] * width, width, btype))
            if suffix == ".sat":
                value = clamp(value, width, dtype)
            if suffix == ".add":
                d += value
            else:
                bits = (1 << width) - 1 << part * width
                d = d & ~bits | value << part * width & bits
        return d

    return f"{opcode}{suffix} {', '.join(operands)}, c", model


def simd(rng):
    for count, selects in itertools.product([2, 4], [False, True]):
        for name, suffix in itertools.chain(
                itertools.product(ARITHMETIC, ["", ".sat", ".add"]),
                itertools.product(["eq", "ne", "lt", "le", "gt", "ge"], ["", ".add"])):
            yield simd_form(rng, count, name, suffix, selects)


def make_word(rng):
    """Most bytes are at an edge, where sums saturate and comparisons tie."""
    edges = [0x00, 0x01, 0x7f, 0x80, 0xff]
    return sum(rng.choice(edges + [rng.randrange(256)]) << 8 * i for i in range(4))


def write_kernel(instructions):
    body = "".join(f"  {text};\n  st.global.b32 [out+{4 * LANES * row}], d;\n"
                   for row, text in enumerate(instructions))
    return f""".version 8.0
.target sm_80
.address_size 64
.entry k(.param .u64 in_address, .param .u64 out_address) {{
  .reg .u64 in, out;
  .reg .b32 lane, a, b, c, d;
  mov.u32 lane, %tid.x;
  ld.param.u64 in, [in_address];
  ld.param.u64 out, [out_address];
  mad.wide.u32 in, lane, 12, in;
  mad.wide.u32 out, lane, 4, out;
  ld.global.b32 a, [in];
  ld.global.b32 b, [in+4];
  ld.global.b32 c, [in+8];
{body}}}
"""


def main():
    rng, folder = random.Random(1), Path(sys.argv[2])
    forms = list({"products": products, "simd": simd}[sys.argv[1]](rng))
    operands = [[make_word(rng) for _ in range(3)] for _ in range(LANES)]
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "k.ptx").write_text(write_kernel(text for text, _ in forms))
    (folder / "launch.json").write_text(json.dumps({
        "module": "k.ptx",
        "buffers": {"in": {"type": "u32", "values": sum(operands, [])},
                    "out": {"type": "u32", "size": 4 * LANES * len(forms)}},
        "launches": [{"kernel": "k", "grid": [1], "block": [LANES],
                      "args": [{"buffer": "in"}, {"buffer": "out"}]}],
        "outputs": ["out"]}))
    with open(folder / "expected.txt", "w") as expected:
        for row, (text, model) in enumerate(forms):
            results = [model(*lane) % 2**32 for lane in operands]
            for first in range(0, LANES, 8):
                # The instruction leads the line, so that a failure shows it.
                print(f"{text}; CHECK: out[{row * LANES + first}]:",
                      *results[first:first + 8], file=expected)


main()
