#!/usr/bin/env python3
"""Runs random idioms of arithmetic on devices, and compares with an exact model.

An idiom is a few instructions of the kind that an optimiser rewrites: an
operation with special constants, a pair of operations, a chain of conversions,
an integer that overflows or has few bits, a comparison that selects, or a loop.

  random_idioms.py --idioms 2000 --run 'ptx-run --device=vulkan' \\
                                 --run 'ptx-run --device=opencl'

Idiom N depends on N alone: `--seed N --idioms 1 --keep DIR` reproduces it.
"""

from __future__ import annotations

import argparse
import functools
import json
import math
import random
import shlex
import struct
import subprocess
import sys
import tempfile
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Callable, Iterator

from instruction_model import (B32, F16, F32, F64, FLOATS, FORMS, INTEGERS, PRED, Form,
                               Type, encode)

THREADS = 64
MAX_INPUTS = 4
# The value of the kernel's parameter `turns`.
TURNS = 3
COMMON_FLOATS = (F32, F32, F32, F64, F64, F16, F16, *FLOATS)


@functools.cache
def get_constants(kind: Type) -> tuple[list[int], list[int]]:
    """The constants that optimisers look for most, and other edge cases."""
    if not kind.fraction:
        edges = [kind.sign - 1, kind.sign + 1, kind.sign >> 1, -(kind.sign >> 1), -2, 3,
                 7, 8,
                 16, 24, 255, 0xffff, 0xffffff, kind.width, kind.width // 2]
        return ([0, 1, 2, kind.mask, kind.sign, kind.width - 1],
                [x & kind.mask for x in edges])
    edges = [1, (1 << kind.fraction) - 1, 1 << kind.fraction, kind.infinity - 1,
             kind.infinity + 1, encode(kind, 1.0) + 1]
    edges += [encode(kind, x) for x in (0.5, 0.1, 2, 3, 255, 2**15, 2**24, 2**31)]
    usual = [0, 0, encode(kind, 1.0), kind.infinity]
    return ([kind.sign - 1, *usual, *(x | kind.sign for x in usual)],
            [*edges, *(x | kind.sign for x in edges)])


def draw_operand(kind: Type, chance: random.Random) -> int:
    """An edge case, or a number that is hard to round once or twice."""
    style = chance.randrange(8)
    if style < 4:
        return chance.choice(get_constants(kind)[style % 2])
    size = kind.fraction or chance.choice([kind.width, chance.randint(1, kind.width)])
    bits = chance.getrandbits(size)
    if style < 7:
        # A tie for a narrower format, or the number next to it.
        dropped = max(size - chance.choice([7, 10, 23]) - (not kind.fraction), 1)
        tie = (bits >> dropped << dropped) | 1 << (dropped - 1)
        bits = (tie | (not kind.fraction) << (size - 1)) + chance.choice([-1, 0, 1])
    if not kind.fraction:
        return chance.choice([bits, bits, -bits]) & kind.mask
    exponent = chance.choice([-1, 0, 0, 1, 8, 15, 24, 31, 63, -15, -127, -kind.bias])
    field = min(max(exponent + kind.bias, 0), 2 * kind.bias)
    return kind.sign * chance.getrandbits(1) | field << kind.fraction | bits


@functools.cache
def get_forms(kind: Type) -> dict[str, list[Form]]:
    """The forms whose first operand is of `kind`, by opcode."""
    groups: dict[str, list[Form]] = defaultdict(list)
    for form in FORMS:
        if form.operands[0] == kind:
            # Optimisers see most of what the device does by itself.
            is_native = not any(word in form.mnemonic for word in (
                ".rz.", ".rm.", ".rp.", ".ftz", ".sat", "bf16"))
            groups[form.opcode] += [form] * (12 if is_native else 1)
    return dict(groups)


@dataclass(frozen=True)
class Register:
    name: str
    kind: Type


@dataclass
class Step:
    text: str
    result: Register
    operands: list[Register]
    compute: Callable[..., int | None]


class Idiom:
    def __init__(self, seed: int):
        self.seed = seed
        self.chance = random.Random(seed)
        self.registers: list[Register] = []
        self.inputs: list[Register] = []
        self.steps: list[Step] = []
        # These steps repeat, as often as `turns` says.
        self.loop = range(0)
        self.turns = "1"
        # PTX lets a product and a sum fuse if neither names its rounding.
        self.fusable = self.chance.choice(["mul", "add sub"])
        self.result = self.chance.choice([
            *[self.with_constants, self.conversions, self.overflow] * 2,
            *[self.pair] * 4, self.few_bits, self.selection, self.recurrence])()
        if self.result.kind == PRED:
            self.result = self.apply(self.pick(B32, "selp"), self.constant(B32, 1),
                                     self.constant(B32, 0), self.result)
        self.operands = [self.draw_operands(thread) for thread in range(THREADS)]
        self.expected = [self.simulate(operands) for operands in self.operands]

    def declare(self, kind: Type) -> Register:
        self.registers.append(Register(f"r{len(self.registers)}", kind))
        return self.registers[-1]

    def load(self, kind: Type) -> Register:
        same = [register for register in self.inputs if register.kind == kind]
        if same and (len(same) > 2 or self.chance.random() < 0.3):
            return self.chance.choice(same)
        if len(self.inputs) == MAX_INPUTS:
            return self.constant(kind)
        self.inputs.append(self.declare(kind))
        return self.inputs[-1]

    def constant(self, kind: Type, bits: int | None = None) -> Register:
        if bits is None:
            bits = self.chance.choice(get_constants(kind)[self.chance.random() < 0.3])
        result = self.declare(kind)
        self.steps.append(Step(f"mov.b{kind.width} {result.name}, {bits:#x};", result,
                               [],
                               lambda: bits))
        return result

    def move(self, result: Register, source: Register) -> Register:
        text = f"mov.b{result.kind.width} {result.name}, {source.name};"
        self.steps.append(Step(text, result, [source], int))
        return result

    def through_memory(self, source: Register) -> Register:
        result, bits = self.declare(source.kind), f"b{source.kind.width}"
        self.steps.append(Step(f"st.shared.{bits} [slot], {source.name}; "
                               f"ld.shared.{bits} {result.name}, [slot];", result,
                               [source], int))
        return result

    def pick(self, kind: Type, opcodes: str = "", keeps_type: bool = False) -> Form:
        groups = get_forms(kind)
        while True:
            form = self.chance.choice(groups[self.chance.choice(
                [name for name in opcodes.split() or groups if name in groups])])
            may_fuse = (kind.fraction and form.opcode in ("add", "sub", "mul")
                        and ".r" not in form.mnemonic)
            if ((not may_fuse or form.opcode in self.fusable)
                    and (not keeps_type or form.result == kind)):
                return form

    def apply(self, form: Form, *operands: Register) -> Register:
        result = self.declare(form.result)
        names = ", ".join(register.name for register in (result, *operands))
        self.steps.append(Step(f"{form.mnemonic} {names};", result, list(operands),
                               form.compute))
        return result

    def any_operand(self, kind: Type) -> Register:
        if kind == PRED:
            compared = self.inputs[0].kind if self.inputs else B32
            return self.apply(self.pick(compared, "setp"), self.load(compared),
                              self.any_operand(compared))
        known = [register for register in self.registers if register.kind == kind]
        style = self.chance.random()
        if known and style < 0.3:
            return self.chance.choice(known)
        return self.constant(kind) if style < 0.7 else self.load(kind)

    def extend(self, value: Register, opcodes: str = "",
               keeps_type: bool = False) -> Register:
        """Any instruction with `value` among its operands."""
        if value.kind == PRED:
            kind = self.inputs[0].kind if self.inputs else B32
            return self.apply(self.pick(kind, "selp"), self.any_operand(kind),
                              self.any_operand(kind), value)
        form = self.pick(value.kind, opcodes, keeps_type)
        places = [i for i, kind in enumerate(form.operands) if kind == value.kind]
        place = 0 if form.opcode in ("shl", "shr") else self.chance.choice(places)
        return self.apply(form, *(value if index == place else self.any_operand(kind)
                                  for index, kind in enumerate(form.operands)))

    def any_type(self) -> Type:
        return self.chance.choice(COMMON_FLOATS + INTEGERS)

    def with_constants(self) -> Register:
        """A constant may also be one that only the driver finds."""
        kind = self.any_type()
        value = self.constant(kind)
        style = self.chance.randrange(6)
        if style == 0:
            value = self.through_memory(value)
        elif style == 1:
            value = self.apply(self.pick(kind, "selp"), value, self.constant(kind),
                               self.any_operand(PRED))
        form = self.pick(kind)
        operands = [value if index == 0 else self.any_operand(of) if of == PRED
                    or self.chance.random() < 0.3 else self.load(of)
                    for index, of in enumerate(form.operands)]
        if len(set(form.operands)) == 1:
            self.chance.shuffle(operands)
        return self.apply(form, *operands)

    def pair(self) -> Register:
        value = self.extend(self.load(self.any_type()))
        if value.kind != PRED and self.chance.random() < 0.05:
            value = self.through_memory(value)
        value = self.extend(value)
        return self.extend(value) if self.chance.random() < 0.3 else value

    def conversions(self) -> Register:
        first = self.any_type()
        value = self.extend(self.load(first), "cvt")
        for _ in range(self.chance.randint(1, 2)):
            if self.chance.random() < 0.3:
                value = self.extend(value, "neg abs add mul fma min max sqrt div", True)
            forms = get_forms(value.kind)["cvt"]
            back = [form for form in forms if form.result == first]
            value = self.apply(self.chance.choice(self.chance.choice([back or forms,
                                                                      forms])),
                               value)
        return value

    def overflow(self) -> Register:
        kind = self.chance.choice(INTEGERS)
        value = self.load(kind)
        form = self.pick(kind, "neg abs mul mul shl add sub", keeps_type=True)
        value = self.apply(form, value, *(
            self.chance.choice([self.constant(of, 1
                                              if form.opcode == "shl" else of.mask),
                                self.any_operand(of)]) for of in form.operands[1:]))
        form = self.pick(kind, "setp setp shr cvt min max abs div mul")
        telling = kind.width - 1 if form.opcode == "shr" else 0
        return self.apply(form, value, *(
            self.constant(of, telling)
            if self.chance.random() < 0.5 else self.any_operand(of)
            for of in form.operands[1:]))

    def few_bits(self) -> Register:
        """Operands that are known to be small, so that narrower code will do."""
        kind = self.chance.choice(INTEGERS[1:])
        bits = self.chance.choice([8, 16, 23, 24, 24, 25, 31])
        narrow = self.pick(kind, "and shr")
        amount = (1 << bits) - 1 if narrow.opcode == "and" else kind.width - bits
        form = self.pick(kind, "mul mul mad div div rem rem cvt min sad")
        value = self.apply(form, *(
            self.apply(narrow, self.load(kind),
                       self.constant(narrow.operands[1], amount))
            for _ in form.operands))
        return self.extend(value) if self.chance.random() < 0.5 else value

    def selection(self) -> Register:
        kind = self.any_type()
        compared = [self.load(kind), self.any_operand(kind)]
        self.chance.shuffle(compared)
        holds = self.apply(self.pick(kind, "setp"), *compared)
        self.chance.shuffle(compared)
        if self.chance.random() < 0.4:
            compared[0] = self.extend(self.chance.choice(compared), "neg neg abs sub",
                                      True)
            self.chance.shuffle(compared)
        value = self.apply(self.pick(kind, "selp"), *compared, holds)
        return self.extend(value) if self.chance.random() < 0.3 else value

    def recurrence(self) -> Register:
        """Variables that start as constants, in a loop that may be unrolled."""
        kind = self.chance.choice([self.any_type(), *INTEGERS[1:]])
        holds = self.any_operand(PRED)
        variables = [self.move(self.declare(kind), self.constant(kind))
                     for _ in range(2)]
        first = len(self.steps)
        value = variables[0]
        if self.chance.random() < 0.6:
            value = self.apply(self.pick(kind, "selp"), *variables, holds)
            if self.chance.random() < 0.5:
                move, join = f"mov.b{kind.width} {value.name}", f"join{self.seed}"
                self.steps[-1].text = (
                    f"{move}, {variables[0].name}; @{holds.name} bra {join}; "
                    f"{move}, {variables[1].name}; {join}:")
        value = self.extend(value, "add sub mul mad fma min max xor div",
                            keeps_type=True)
        self.move(variables[1], self.chance.choice([value, value, variables[0]]))
        self.move(variables[0], value)
        self.loop = range(first, len(self.steps))
        self.turns = self.chance.choice(["turns", "2"])
        return value

    def draw_operands(self, thread: int) -> list[int]:
        """Every usual constant is tried, and some threads have equal operands."""
        operands: list[int] = []
        for register in self.inputs:
            usual = get_constants(register.kind)[0]
            if not operands and thread < 2 * len(usual):
                operands.append(usual[thread // 2])
            elif operands and register.kind == self.inputs[0].kind and thread % 4 == 1:
                sign = register.kind.sign * self.chance.getrandbits(1)
                operands.append(operands[0] ^ sign)
            else:
                operands.append(draw_operand(register.kind, self.chance))
        return operands

    def simulate(self, operands: list[int]) -> int | None:
        values = {r.name: bits for r, bits in zip(self.inputs, operands)}
        turns = TURNS if self.turns == "turns" else int(self.turns)
        first, end = self.loop.start, self.loop.stop
        before, after = self.steps[:first], self.steps[end:]
        for step in before + self.steps[first:end] * turns + after:
            bits = step.compute(*(values[register.name] for register in step.operands))
            if bits is None:
                return None
            values[step.result.name] = int(bits)
        return values[self.result.name]

    def get_code(self) -> list[str]:
        code = [step.text for step in self.steps]
        if self.loop:
            code.insert(self.loop.stop,
                        f"add.u32 turn, turn, 1; setp.lt.u32 more, turn, {self.turns}; "
                        f"@more bra again{self.seed};")
            code.insert(self.loop.start, f"mov.u32 turn, 0; again{self.seed}:")
        return code

    def to_ptx(self, index: int) -> str:
        """The idiom's operands and results are at `index` in their buffers."""
        def get_storage(kind: Type) -> str:
            # Some compilers keep floats in untyped registers.
            is_typed = kind == PRED or (kind.width > 16 and self.seed % 2)
            return kind.name if is_typed else f"b{kind.width}"

        start = 8 * THREADS * index
        lines = [f".reg .{get_storage(r.kind)} {r.name};" for r in self.registers]
        lines += [f"ld.global.b{r.kind.width} {r.name}, "
                  f"[from+{start * MAX_INPUTS + 8 * THREADS * place}];"
                  for place, r in enumerate(self.inputs)]
        lines += self.get_code()
        result = self.result
        lines.append(f"st.global.b{result.kind.width} [to+{start}], {result.name};")
        return f"{{ // idiom {self.seed}\n  " + "\n  ".join(lines) + "\n}\n"

    def pack_operands(self) -> bytes:
        return b"".join(
            struct.pack(f"<{THREADS}Q", *(row[place] if place < len(row) else 0
                                          for row in self.operands))
            for place in range(MAX_INPUTS))

    def judge(self, results: tuple[int, ...]) -> str | None:
        """A complaint, if a result is wrong. Any NaN will do for another."""
        is_nan = self.result.kind.is_nan
        for operands, expected, actual in zip(self.operands, self.expected, results):
            if expected is None or (is_nan(expected) and is_nan(actual)):
                continue
            if expected != actual:
                given = "".join(f"{register.name} = {bits:#x}; "
                                for register, bits in zip(self.inputs, operands))
                return (f"idiom {self.seed}: {given}{' '.join(self.get_code())} "
                        f"gives {actual:#x}, not {expected:#x}")
        return None


PROLOGUE = """(.param .u64 operands, .param .u64 results, .param .u32 count) {
.shared .align 8 .b8 slots[%d];
.reg .u64 from, to;
.reg .u32 thread, slot, turn, turns;
.reg .pred more;
ld.param.u64 from, [operands];
ld.param.u64 to, [results];
ld.param.u32 turns, [count];
mov.u32 thread, %%tid.x;
mad.wide.u32 from, thread, 8, from;
mad.wide.u32 to, thread, 8, to;
mov.u32 slot, slots;
mad.lo.u32 slot, thread, 8, slot;
""" % (8 * THREADS)


@dataclass
class Batch:
    """Idioms that share a module, since starting a runner is slow."""

    folder: Path
    idioms: list[Idiom]

    def write(self, per_kernel: int) -> None:
        codes = [idiom.to_ptx(index) for index, idiom in enumerate(self.idioms)]
        kernels = range(math.ceil(len(codes) / per_kernel))
        self.folder.mkdir(parents=True, exist_ok=True)
        (self.folder / "module.ptx").write_text(
            ".version 8.0\n.target sm_90\n.address_size 64\n" + "".join(
                f".visible .entry k{k}{PROLOGUE}"
                + "".join(codes[k * per_kernel:][:per_kernel]) + "ret;\n}\n"
                for k in kernels))
        (self.folder / "operands.bin").write_bytes(
            b"".join(idiom.pack_operands() for idiom in self.idioms))
        (self.folder / "launch.json").write_text(json.dumps({
            "module": "module.ptx",
            "buffers": {"operands": {"file": "operands.bin"},
                        "results": {"size": 8 * THREADS * len(codes)}},
            "launches": [{"kernel": f"k{k}", "grid": [1], "block": [THREADS],
                          "args": [{"buffer": "operands"}, {"buffer": "results"},
                                   {"u32": TURNS}]} for k in kernels],
            "outputs": ["results"]}, indent=1))

    def check(self, runner: str, timeout: float) -> Iterator[str]:
        """Gives one complaint for each idiom that `runner` gets wrong."""
        with tempfile.TemporaryDirectory() as outputs:
            command = shlex.split(runner) + [str(self.folder / "launch.json"),
                                             f"--output-dir={outputs}"]
            try:
                subprocess.run(command, check=True, timeout=timeout,
                               stdout=subprocess.DEVNULL)
            except (OSError, subprocess.SubprocessError) as error:
                yield f"idioms from {self.idioms[0].seed}: {error}"
                return
            data = Path(outputs, "results.bin").read_bytes()
        rows = struct.iter_unpack(f"<{THREADS}Q", data)
        for idiom, results in zip(self.idioms, rows, strict=True):
            if complaint := idiom.judge(results):
                yield complaint


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--run", action="append", required=True, metavar="RUNNER",
                        help="a command that takes a launch file and --output-dir")
    parser.add_argument("--seed", type=int, default=0, help="the first idiom")
    parser.add_argument("--idioms", type=int, default=1000)
    parser.add_argument("--per-kernel", type=int, default=40)
    parser.add_argument("--per-module", type=int, default=1000)
    parser.add_argument("--timeout", type=float, default=600,
                        help="seconds for one module on one runner")
    parser.add_argument("--keep", type=Path, metavar="DIR",
                        help="leave the modules and launch files here")
    options = parser.parse_args()

    failures = 0
    seeds = range(options.seed, options.seed + options.idioms)
    with tempfile.TemporaryDirectory() as temporary:
        for first in seeds[::options.per_module]:
            last = min(first + options.per_module, seeds.stop)
            batch = Batch((options.keep or Path(temporary)) / str(first),
                          [Idiom(seed) for seed in range(first, last)])
            batch.write(options.per_kernel)
            for runner in options.run:
                for complaint in batch.check(runner, options.timeout):
                    print(f"{runner}: {complaint}", flush=True)
                    failures += 1
    print(f"{len(seeds)} idioms, {failures} failures")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
