"""A launch of each kernel, and the results that it must give."""

import random
from dataclasses import dataclass, field
from typing import Sequence

Numbers = Sequence[float]


@dataclass
class Case:
    grid: list[int]
    block: list[int]
    # Scalars as in a launch file, and input buffers as lists. The kernel's last
    # argument, the output, is not among them.
    args: list[dict[str, float] | Numbers]
    element: str
    expected: Numbers
    initial: Numbers = ()
    tolerance: float = 0
    globals: dict[str, Numbers] = field(default_factory=dict)


def small_integers(count: int) -> list[int]:
    """Their sums and products are exact as floats, in any order."""
    return [random.randrange(-8, 9) for _ in range(count)]


def saxpy() -> Case:
    count = 100
    x, y = small_integers(4 * count), small_integers(4 * count)
    return Case([2], [64], [{"s32": count}, {"f32": 2.5}, x], "f32",
                [2.5 * u + v for u, v in zip(x, y)], initial=y)


def gemm() -> Case:
    size, depth = 256, 16
    a, b = small_integers(size * depth), small_integers(size * depth)
    product = [sum(u * v for u, v in zip(a[i::size], b[j::size]))
               for i in range(size) for j in range(size)]
    return Case([2, 2], [256], [{"s32": size}, {"s32": depth}, a, b], "f32",
                product)


def transpose() -> Case:
    size = 64
    matrix = list(range(size * size))
    return Case([2, 2], [32, 8], [{"s32": size}, matrix], "f32",
                [value for i in range(size) for value in matrix[i::size]])


def reduce() -> Case:
    values = [random.randrange(1 << 16) for _ in range(1000)]
    return Case([6], [192], [{"s32": len(values)}, values], "u32",
                [sum(values)])


def nbody() -> Case:
    count, softening = 128, 0.5
    bodies = [small_integers(3) + [random.randrange(1, 4)]
              for _ in range(count)]
    expected: list[float] = []
    for own in bodies:
        pull = [0.0, 0.0, 0.0]
        for *place, mass in bodies:
            way = [u - v for u, v in zip(place, own)]
            scale = mass * (sum(d * d for d in way) + softening) ** -1.5
            pull = [p + d * scale for p, d in zip(pull, way)]
        expected += pull + [0]
    return Case([2], [64],
                [{"s32": count}, {"f32": softening}, sum(bodies, [])], "f32",
                expected, tolerance=1e-4)


def chacha_block(start: list[int]) -> list[int]:
    x = list(start)

    def mix(total: int, term: int, target: int, turn: int) -> None:
        x[total] = (x[total] + x[term]) % 2**32
        bits = x[target] ^ x[total]
        x[target] = (bits << turn | bits >> (32 - turn)) % 2**32

    for shift in [0, 1] * 10:
        for i in range(4):
            a, b, c, d = (4 * row + (i + shift * row) % 4 for row in range(4))
            for step in (a, b, d, 16), (c, d, b, 12), (a, b, d, 8), (c, d, b, 7):
                mix(*step)
    return [(u + v) % 2**32 for u, v in zip(x, start)]


def chacha() -> Case:
    count = 80
    state = [random.getrandbits(32) for _ in range(16)]
    blocks = [chacha_block(state[:12] + [i] + state[13:]) for i in range(count)]
    return Case([2], [40], [{"u32": count}], "u32",
                [word for words in zip(*blocks) for word in words],
                globals={"initialState": state})


def make_all() -> dict[str, Case]:
    random.seed(1)
    return {make.__name__: make()
            for make in (saxpy, gemm, transpose, reduce, nbody, chacha)}
