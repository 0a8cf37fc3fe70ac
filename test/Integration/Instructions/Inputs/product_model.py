"""Writes `mma.sync`s of the types that no matrix unit has, and their exact results.

usage: product_model.py FOLDER

Every partial sum is exact in the accumulator's type, so the order does not matter.
FOLDER gets `k.ptx`, `launch.json`, and `expected.txt` for FileCheck.
"""

import json
import math
import random
import struct
import sys
from pathlib import Path

LANES, ROWS, COLUMNS = 32, 16, 8
WIDTHS = {"tf32": 32, "e4m3": 8, "e5m2": 8, "s8": 8, "u8": 8, "s4": 4, "u4": 4}
rng = random.Random(1)


def bits_of(number):
    return struct.unpack("<I", struct.pack("<f", number))[0]


def draw_tf32(exponent, most):
    """The 13 bits that a tf32 lacks hold noise."""
    number = math.ldexp(rng.choice([-1, 1]) * rng.randint(most // 2, most), exponent)
    return bits_of(number) | rng.getrandbits(13), number


def draw_byte_float(type_):
    fraction_bits, bias = (3, 7) if type_ == "e4m3" else (2, 15)
    sign, field = rng.getrandbits(1), rng.randrange(4)
    fraction = rng.getrandbits(fraction_bits)
    number = math.ldexp(fraction + (field > 0) * 2**fraction_bits,
                        max(field, 1) - bias - fraction_bits)
    return sign << 7 | field << fraction_bits | fraction, -number if sign else number


def draw(type_):
    if type_[0] == "e":
        return draw_byte_float(type_)
    bits = rng.getrandbits(WIDTHS[type_])
    is_negative = type_[0] == "s" and bits >> WIDTHS[type_] - 1
    return bits, bits - (is_negative << WIDTHS[type_])


def pack(lines, width):
    """The registers of each lane, for rows of `a` or columns of `b`."""
    count = 32 // width
    return [[sum(lines[first + lane // 4][(4 * half + lane % 4) * count + i][0]
                 << i * width for i in range(count))
             for half in range(2) for first in range(0, len(lines), 8)]
            for lane in range(LANES)]


def make_case(a_type, b_type, draw_a=None, draw_b=None, saturates=False):
    width = WIDTHS[a_type]
    depth, is_integer = 256 // width, a_type[0] in "su"
    a = [[draw_a(row, k) if draw_a else draw(a_type) for k in range(depth)]
         for row in range(ROWS)]
    b = [[draw_b() if draw_b else draw(b_type) for _ in range(depth)]
         for _ in range(COLUMNS)]
    inputs, outputs = [x + y for x, y in zip(pack(a, width), pack(b, width))], []
    for lane in range(LANES):
        for element in range(4):
            row, column = lane // 4 + element // 2 * 8, lane % 4 * 2 + element % 2
            total = sum(x * y for (_, x), (_, y) in zip(a[row], b[column]))
            if is_integer:
                c = rng.choice([2**31 - 9, -2**31 + 9, 77])
                total += c
                total = max(-2**31, min(total, 2**31 - 1)) if saturates else total
            inputs[lane].append(c % 2**32 if is_integer else 0)
            outputs.append(total % 2**32 if is_integer else bits_of(total))
    sum_type = "s32" if is_integer else "f32"
    return (f"mma.sync.aligned.m16n8k{depth}.row.col{'.satfinite' * saturates}."
            f"{sum_type}.{a_type}.{b_type}.{sum_type}", inputs, outputs)


def make_cases():
    for types in [("e4m3", "e4m3"), ("e4m3", "e5m2"), ("e5m2", "e5m2"), ("s4", "s4"),
                  ("u4", "s4"), ("u4", "u4"), ("u8", "s8"), ("s8", "u8")]:
        yield make_case(*types)
    for types in [("s8", "s8"), ("u8", "u8"), ("s8", "u8"), ("s4", "u4")]:
        yield make_case(*types, saturates=True)

    def tf32(draw_a, exponent_of_b=0, most_of_b=1023):
        return make_case("tf32", "tf32", draw_a,
                         lambda: draw_tf32(exponent_of_b, most_of_b))

    yield tf32(lambda *_: draw_tf32(-3, 2047))
    yield tf32(lambda *_: draw_tf32(5, 1023), -9, 2047)
    # Two bf16 hold neither of these.
    yield tf32(lambda *_: draw_tf32(-135, 2047), 100, 255)
    yield tf32(lambda *at: (0x7f800000, math.inf) if at == (9, 5) else draw_tf32(0, 7),
               0, 7)


def main():
    cases, folder = list(make_cases()), Path(sys.argv[1])
    body = ""
    for index, (opcode, _, _) in enumerate(cases):
        for pair in range(5):
            body += (f"  ld.global.v2.b32 {{r{2 * pair}, r{2 * pair + 1}}}, "
                     f"[in+{index * LANES * 40 + 8 * pair}];\n")
        body += (f"  {opcode} {{r6, r7, r8, r9}}, {{r0, r1, r2, r3}}, {{r4, r5}}, "
                 "{r6, r7, r8, r9};\n"
                 f"  st.global.v4.b32 [out+{index * LANES * 16}], "
                 "{r6, r7, r8, r9};\n")
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "k.ptx").write_text(f""".version 8.4
.target sm_89
.address_size 64
.entry k(.param .u64 in_address, .param .u64 out_address) {{
  .reg .u64 in, out;
  .reg .b32 lane, r<10>;
  mov.u32 lane, %tid.x;
  ld.param.u64 in, [in_address];
  ld.param.u64 out, [out_address];
  mad.wide.u32 in, lane, 40, in;
  mad.wide.u32 out, lane, 16, out;
{body}}}
""")
    words = [word for _, inputs, _ in cases for lane in inputs for word in lane]
    (folder / "launch.json").write_text(json.dumps({
        "module": "k.ptx",
        "buffers": {"in": {"type": "u32", "values": words},
                    "out": {"type": "u32", "size": 16 * LANES * len(cases)}},
        "launches": [{"kernel": "k", "grid": [1], "block": [LANES],
                      "args": [{"buffer": "in"}, {"buffer": "out"}]}],
        "outputs": ["out"]}))
    with open(folder / "expected.txt", "w") as expected:
        for index, (opcode, _, outputs) in enumerate(cases):
            for first in range(0, len(outputs), 8):
                print(f"{opcode}; CHECK: out[{index * len(outputs) + first}]:",
                      *outputs[first:first + 8], file=expected)


main()
