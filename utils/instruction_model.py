"""An exact model of PTX's scalar arithmetic, for random_idioms.py.

Values are bit patterns. Where PTX leaves a result open, the model gives None.
"""

from __future__ import annotations

import functools
import itertools
import math
import operator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Callable, Iterator, Union

# A float is a zero, an infinity or NaN. All other numbers are fractions.
Number = Union[Fraction, float]
ROUNDINGS = ("rn", "rz", "rm", "rp")


@dataclass(frozen=True)
class Type:
    name: str
    width: int
    # Of a float: the bits of its fraction.
    fraction: int = 0

    @property
    def sign(self) -> int:
        return 1 << (self.width - 1)

    @property
    def mask(self) -> int:
        return (1 << self.width) - 1

    @property
    def infinity(self) -> int:
        return self.sign - (1 << self.fraction)

    @property
    def bias(self) -> int:
        return self.infinity >> (self.fraction + 1)

    def read(self, letter: str, bits: int) -> int:
        """The integer with these bits; `letter` is "s" if it is signed."""
        return (bits ^ self.sign) - self.sign if letter == "s" else bits

    def is_nan(self, bits: int) -> bool:
        return self.fraction > 0 and bits & ~self.sign > self.infinity

    def flush(self, bits: int) -> int:
        return bits if bits & self.infinity else bits & self.sign


PRED = Type("pred", 1)
B16, B32, B64 = INTEGERS = tuple(Type(f"b{n}", n) for n in (16, 32, 64))
F16, BF16, F32, F64 = FLOATS = (Type("f16", 16, 10), Type("bf16", 16, 7),
                                Type("f32", 32, 23), Type("f64", 64, 52))


@functools.lru_cache(maxsize=1 << 16)
def decode(kind: Type, bits: int) -> float:
    field, fraction = divmod(bits & ~kind.sign, 1 << kind.fraction)
    if bits & kind.infinity == kind.infinity:
        magnitude = math.nan if fraction else math.inf
    else:
        magnitude = math.ldexp(fraction + (field > 0) * (1 << kind.fraction),
                               max(field, 1) - kind.bias - kind.fraction)
    return -magnitude if bits & kind.sign else magnitude


def is_ordinary(*values: float) -> bool:
    return all(value != 0 and math.isfinite(value) for value in values)


def divide_rounding(top: int, bottom: int, rounding: str, negative: bool) -> int:
    whole, rest = divmod(top, bottom)
    if rounding == "rn":
        return whole + (2 * rest + whole % 2 > bottom)
    return whole + (rest > 0 and rounding == ("rm" if negative else "rp"))


def encode(kind: Type, value: Number, rounding: str = "rn") -> int:
    if isinstance(value, float) and not is_ordinary(value):
        if math.isnan(value):
            return kind.sign - 1
        return kind.sign * (math.copysign(1, value) < 0) + kind.infinity * (value != 0)
    top, bottom = abs(Fraction(value)).as_integer_ratio()
    if top == 0:
        return 0
    exponent = top.bit_length() - bottom.bit_length()
    exponent -= top << max(-exponent, 0) < bottom << max(exponent, 0)
    exponent = max(exponent, 1 - kind.bias)
    step = exponent - kind.fraction
    bits = ((exponent + kind.bias - 1) << kind.fraction) + divide_rounding(
        top << max(-step, 0), bottom << max(step, 0), rounding, value < 0)
    overflows = rounding in ("rn", "rm" if value < 0 else "rp")
    return kind.sign * (value < 0) + min(bits, kind.infinity - (not overflows))


def multiply(a: float, b: float) -> Number:
    return Fraction(a) * Fraction(b) if is_ordinary(a, b) else a * b


def add(a: Number, b: float, rounding: str) -> Number:
    if not math.isfinite(b):
        return a + b if isinstance(a, float) else b
    if isinstance(a, float) and (not math.isfinite(a) or a == b == 0):
        return -(-a - b) if rounding == "rm" else a + b
    return Fraction(a) + Fraction(b) or (-0.0 if rounding == "rm" else 0.0)


def divide(a: float, b: float) -> Number:
    if is_ordinary(a, b):
        return Fraction(a) / Fraction(b)
    return a / b if b else a * math.copysign(math.inf, b)


def take_root(a: float) -> Number:
    if a < 0 or not is_ordinary(a):
        return math.nan if a < 0 else a
    # Far more bits than any format has, and a last one for the remainder.
    scaled = int(Fraction(a) * 4**640)
    root = math.isqrt(scaled)
    return Fraction(2 * root + (root * root != scaled), 2**641)


def round_to_whole(a: float, rounding: str) -> float:
    if not is_ordinary(a):
        return a
    top, bottom = abs(a).as_integer_ratio()
    return math.copysign(divide_rounding(top, bottom, rounding, a < 0), a)


def pick(choose: Callable[..., float], a: float, b: float) -> float:
    numbers = [x for x in (a, b) if not math.isnan(x)] or [a]
    return choose(numbers, key=lambda x: (x, math.copysign(1, x)))


@dataclass(frozen=True)
class Form:
    """An instruction with its modifiers and types."""

    mnemonic: str
    operands: tuple[Type, ...]
    result: Type
    compute: Callable[..., int | None]

    @property
    def opcode(self) -> str:
        return self.mnemonic.partition(".")[0]


def float_form(mnemonic: str, kind: Type, arity: int,
               function: Callable[..., Number | None], rounding: str = "rn",
               result: Type | None = None) -> Form:
    to = result or kind
    ftz, saturates = ".ftz" in mnemonic, ".sat" in mnemonic

    def compute(*operands: int) -> int | None:
        flushes = ftz and (kind == F32 or not result)
        exact = function(*(decode(kind, kind.flush(x) if flushes else x)
                           for x in operands))
        if exact is None:
            return None
        bits = encode(to, exact, rounding)
        if ftz and (to == F32 or not result):
            # Devices differ on what only rounding makes normal.
            truncated = encode(to, exact, "rz")
            if bits & to.infinity and not truncated & to.infinity:
                return None
            bits = to.flush(bits)
        if saturates:
            return 0 if bits > to.infinity else min(bits, encode(to, 1.0))
        return bits

    suffix = f".{to.name}.{kind.name}" if result else f".{kind.name}"
    return Form(mnemonic + suffix, (kind,) * arity, to, compute)


def rounded_forms(kind: Type, rounding: str, ftz: str) -> Iterator[Form]:
    binary: dict[str, Callable[[float, float], Number]] = {
        "add": lambda a, b: add(a, b, rounding),
        "sub": lambda a, b: add(a, -b, rounding), "mul": multiply}
    for sat in ("", ".sat") if kind in (F16, F32) and rounding == "rn" else ("",):
        for name, function in binary.items():
            yield float_form(f"{name}.{rounding}{ftz}{sat}", kind, 2, function,
                             rounding)
            if rounding == "rn" and not sat:
                yield float_form(name + ftz, kind, 2, function)
        yield float_form(f"fma.{rounding}{ftz}{sat}", kind, 3,
                         lambda a, b, c: add(multiply(a, b), c, rounding), rounding)
    if kind.width > 16:
        yield float_form(f"div.{rounding}{ftz}", kind, 2, divide, rounding)
        yield float_form(f"rcp.{rounding}{ftz}", kind, 1, lambda a: divide(1.0, a),
                         rounding)
        yield float_form(f"sqrt.{rounding}{ftz}", kind, 1, take_root, rounding)


def approximate_forms(ftz: str) -> Iterator[Form]:
    """Only zeros, infinities and NaN give these an exact result."""
    def only_special(function: Callable[..., Number]) -> Callable[..., Number | None]:
        return lambda *x: None if is_ordinary(x[-1]) else function(*x)

    functions: dict[str, Callable[[float], Number]] = {
        "rcp": lambda a: divide(1.0, a), "sqrt": take_root,
        "rsqrt": lambda a: divide(1.0, float(take_root(a))), "ex2": math.exp,
        "lg2": lambda a: -math.inf if a == 0 else a if a > 0 else math.nan}
    for name, function in functions.items():
        yield float_form(f"{name}.approx{ftz}", F32, 1, only_special(function))


RELATIONS: dict[str, Callable[[float, float], bool]] = {
    name: getattr(operator, name) for name in ("eq", "ne", "lt", "le", "gt", "ge")}


def float_comparison(kind: Type, name: str, ftz: str) -> Form:
    def compute(*operands: int) -> int:
        if any(map(kind.is_nan, operands)):
            return name == "nan" or name.endswith("u")
        a, b = (decode(kind, kind.flush(x) if ftz else x) for x in operands)
        return name == "num" or (name != "nan" and RELATIONS[name[:2]](a, b))

    return Form(f"setp.{name}{ftz}.{kind.name}", (kind, kind), PRED, compute)


def float_forms(kind: Type) -> Iterator[Form]:
    for ftz in ("", ".ftz") if kind in (F16, F32) else ("",):
        for rounding in ROUNDINGS if kind.width > 16 else ("rn",):
            yield from rounded_forms(kind, rounding, ftz)
        yield float_form("neg" + ftz, kind, 1, operator.neg)
        yield float_form("abs" + ftz, kind, 1, abs)
        yield float_form("min" + ftz, kind, 2, functools.partial(pick, min))
        yield float_form("max" + ftz, kind, 2, functools.partial(pick, max))
        for name in [*RELATIONS, *(name + "u" for name in RELATIONS), "num", "nan"]:
            yield float_comparison(kind, name, ftz)
        if kind == F32:
            yield from approximate_forms(ftz)
    if kind.width > 16:
        yield float_form("copysign", kind, 2,
                         lambda a, b: None if math.isnan(a) else math.copysign(b, a))


def integer_forms(kind: Type, letter: str) -> Iterator[Form]:
    width = kind.width
    read = functools.partial(kind.read, letter)

    def form(name: str, function: Callable[..., Any], *operands: Type,
             result: Type = kind, suffix: str = letter) -> Form:
        def compute(*bits: int) -> int | None:
            value = function(*(read(x) if of == kind and name[:2] != "sh" else x
                               for of, x in zip(operands, bits)))
            return None if value is None else int(value) & result.mask

        return Form(f"{name}.{suffix}{width}", operands, result, compute)

    def quotient(a: int, b: int) -> int | None:
        return int(Fraction(a, b)) if b and (a, b) != (-kind.sign, -1) else None

    def remainder(a: int, b: int) -> int | None:
        whole = quotient(a, b)
        return None if whole is None else a - whole * b

    yield form("mul.hi", lambda a, b: a * b >> width, kind, kind)
    yield form("min", min, kind, kind)
    yield form("max", max, kind, kind)
    yield form("div", quotient, kind, kind)
    yield form("rem", remainder, kind, kind)
    yield form("shr", lambda a, b: read(a) >> min(b, width), kind, B32)
    yield form("sad", lambda a, b, c: abs(a - b) + c, kind, kind, kind)
    for name, relation in RELATIONS.items():
        yield form(f"setp.{name}", relation, kind, kind, result=PRED)
    if width < 64:
        yield form("mul.wide", operator.mul, kind, kind, result=B32
                   if width == 16 else B64)
    if letter == "u":
        return
    yield form("add", operator.add, kind, kind)
    yield form("sub", operator.sub, kind, kind)
    yield form("mul.lo", operator.mul, kind, kind)
    yield form("mad.lo", lambda a, b, c: a * b + c, kind, kind, kind)
    yield form("neg", operator.neg, kind)
    yield form("abs", abs, kind)
    yield form("not", operator.invert, kind, suffix="b")
    yield form("shl", lambda a, b: a << min(b, width), kind, B32, suffix="b")
    for name in ("and", "or", "xor"):
        yield form(name, getattr(operator, f"__{name}__"), kind, kind, suffix="b")
    if width > 16:
        yield form("popc", lambda a: (a & kind.mask).bit_count(), kind, result=B32,
                   suffix="b")
        yield form("clz", lambda a: width - (a & kind.mask).bit_length(), kind,
                   result=B32, suffix="b")
    if width == 32:
        yield form("add.sat", lambda a, b: clamp(a + b, kind, "s"), kind, kind)
        yield form("sub.sat", lambda a, b: clamp(a - b, kind, "s"), kind, kind)


def clamp(value: float, kind: Type, letter: str) -> int:
    least = -kind.sign if letter == "s" else 0
    return int(max(least, min(value, least + kind.mask))) & kind.mask


def float_conversions(source: Type, to: Type) -> Iterator[Form]:
    if source == to:
        for rounding in ROUNDINGS:
            yield float_form(f"cvt.{rounding}i", source, 1,
                             functools.partial(round_to_whole, rounding=rounding),
                             result=to)
        if to != BF16:
            yield float_form("cvt.sat", source, 1, float, result=to)
    elif source.width != to.width:
        for rounding in ROUNDINGS if to.width < source.width else ("",):
            name = f"cvt.{rounding}".rstrip(".")
            yield float_form(name, source, 1, float, rounding or "rn", to)
            if {source, to} == {F32, F64}:
                yield float_form(name + ".ftz", source, 1, float, rounding or "rn", to)


def mixed_conversions(real: Type, whole: Type, letter: str,
                      rounding: str) -> Iterator[Form]:
    def to_float(bits: int) -> int:
        return encode(real, Fraction(whole.read(letter, bits)), rounding)

    def to_integer(bits: int) -> int:
        if real.is_nan(bits):
            return whole.sign if 64 in (real.width, whole.width) else 0
        return clamp(round_to_whole(decode(real, bits), rounding), whole, letter)

    name = f"{letter}{whole.width}"
    yield Form(f"cvt.{rounding}.{real.name}.{name}", (whole,), real, to_float)
    yield Form(f"cvt.{rounding}i.{name}.{real.name}", (real,), whole, to_integer)


def integer_conversions(source: Type, to: Type, letter: str) -> Iterator[Form]:
    read = functools.partial(source.read, letter)
    types = f"{letter}{to.width}.{letter}{source.width}"
    yield Form(f"cvt.{types}", (source,), to, lambda a: read(a) & to.mask)
    if to.width < source.width:
        yield Form(f"cvt.sat.{types}", (source,), to,
                   lambda a: clamp(read(a), to, letter))


def moves(kind: Type) -> Iterator[Form]:
    bits = Type(f"b{kind.width}", kind.width)
    yield Form(f"selp.{bits.name}", (kind, kind, PRED), kind,
               lambda a, b, p: int(a if p else b))
    if kind.fraction:
        yield Form(f"mov.{bits.name}", (bits,), kind, int)
        yield Form(f"mov.{bits.name}", (kind,), bits, lambda a: None
                   if kind.is_nan(a) else a)


def list_forms() -> Iterator[Form]:
    for kind in FLOATS:
        yield from float_forms(kind)
        for to in FLOATS:
            yield from float_conversions(kind, to)
    for kind, letter in itertools.product(INTEGERS, "su"):
        yield from integer_forms(kind, letter)
        for real, rounding in itertools.product(FLOATS, ROUNDINGS):
            yield from mixed_conversions(real, kind, letter, rounding)
        for to in INTEGERS:
            if to != kind:
                yield from integer_conversions(kind, to, letter)
    for kind in FLOATS + INTEGERS:
        yield from moves(kind)


FORMS = list(list_forms())
