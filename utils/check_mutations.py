#!/usr/bin/env python3
"""Makes one slip in real modules, and compares our verdicts with ptxas's.

Fails if we crash, report an error without a location, or agree on less than
99% of the valid or of the invalid. Needs ptx-translate and ptxas on the path.
"""

import argparse
import hashlib
import json
import random
import re
import string
import subprocess
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import corpus

REQUIRED_AGREEMENT = 0.99
# ptxas's time grows with the module, and one slip needs little context.
MAX_MODULE_SIZE = 10_000
TYPES = (".pred .b8 .b16 .b32 .b64 .b128 .u8 .u16 .u32 .u64 .s8 .s16 .s32 "
         ".s64 .f16 .f16x2 .bf16 .f32 .f64").split()
# How often each kind of token slips. Few slips of the last three stay valid.
KINDS = {"operand": 3, "type": 3, "modifier": 2, "name": 1, "bracket": 1}
LITERALS = "0 1 -1 33 256 0x100000000 1.5 0f3F800000 0d3FF0000000000000 _"
BRACKETS = "[]{}()<>,;|@!+:"
TOKEN = re.compile(r'"[^"]*"|\d+\.\d+|\.\w+(?:::\w+)*|[%$\w]+|\S')
KERNEL = re.compile(r"^(?:\.\w+ )?\.entry\b.*?^\}", re.MULTILINE | re.DOTALL)
LOCATED_ERROR = re.compile(r"<stdin>:[1-9]\d*:[1-9]\d*: error: ")


class Token(NamedTuple):
    text: str
    start: int
    # The opcode or directive of its statement.
    head: str


class Mutation(NamedTuple):
    text: str
    ptxas_command: list[str]
    description: str


def split_module(text: str) -> list[str]:
    """The module without comments; if it is large, once for each kernel."""
    text = re.sub(r"//.*|/\*(?s:.*?)\*/", "", text)
    if len(text) <= MAX_MODULE_SIZE:
        return [text]
    rest = KERNEL.sub("", text)
    pieces = (rest + kernel + "\n" for kernel in KERNEL.findall(text))
    return [piece for piece in pieces if len(piece) <= MAX_MODULE_SIZE]


def get_kind(token: str) -> str:
    if token in TYPES:
        return "type"
    if token[0] == ".":
        return "modifier"
    if token[0] == "%" or token[0].isdigit():
        return "operand"
    return "bracket" if token in BRACKETS else "name"


def tokenize(text: str) -> dict[str, list[Token]]:
    """The tokens of each kind."""
    tokens = defaultdict(list)
    head = ""
    for match in TOKEN.finditer(text):
        word = match[0]
        if word == ";" or text[match.start() - 1] == "\n":
            head = ""
        if not head and re.match(r"\.?[a-z]", word):
            head = word
        tokens[get_kind(word)].append(Token(word, match.start(), head))
    return tokens


class Mutator:
    def __init__(self, modules: list[list[str]], seed: int) -> None:
        self.modules = modules
        self.random = random.Random(seed)
        modifiers = defaultdict(set)
        for pieces in modules:
            for piece in pieces:
                for token in tokenize(piece)["modifier"]:
                    modifiers[token.head].add(token.text)
        self.modifiers = {head: sorted(s) for head, s in modifiers.items()}
        self.all_modifiers = sorted(set().union(*modifiers.values()))

    def choose_word(self, token: Token, peers: list[Token]) -> str:
        """Something that a careless hand might write for `token`."""
        choose, kind = self.random.choice, get_kind(token.text)
        is_near = self.random.random() < 0.7
        if kind == "type":
            same_size = [t for t in TYPES if t[2:] == token.text[2:]]
            return choose(same_size if is_near else TYPES)
        if kind == "modifier":
            return choose(self.modifiers[token.head] if is_near
                          else self.all_modifiers)
        if is_near:
            # Mostly one like it, as %r7 is like %r12.
            stem = token.text.rstrip(string.digits)
            like = [p for p in peers if p.text.rstrip(string.digits) == stem]
            return choose(choose([like, like, peers])).text
        if kind == "name":
            return token.text[:-1] + choose("a1_")
        return choose(LITERALS.split() if kind == "operand" else BRACKETS)

    def mutate(self) -> Iterator[Mutation]:
        while True:
            text = self.random.choice(self.random.choice(self.modules))
            tokens = tokenize(text)
            [kind] = self.random.choices(
                list(KINDS), [w * bool(tokens[k]) for k, w in KINDS.items()])
            peers = tokens[kind]
            token = self.random.choice(peers)
            old, word = token.text, self.choose_word(token, peers)
            gap = " " if get_kind(old) in ("operand", "name") else ""
            comma = "," if get_kind(old) == "operand" else ""
            [new] = self.random.choices([word, "", old + comma + gap + word],
                                        [16, 3, 1])
            if new == old:
                continue
            before = text[:token.start]
            after = new + text[token.start + len(old):]
            line = before.rpartition("\n")[2] + after.partition("\n")[0]
            yield Mutation(before + after, corpus.get_ptxas_command(text),
                           f"{' '.join(line.split())}  ('{old}' -> '{new}')")


def run(command: list[str], text: str) -> tuple[int, list[str]]:
    """The exit status, and the lines that report errors."""
    result = subprocess.run(command, input=text, capture_output=True,
                            text=True, errors="replace", timeout=120)
    return result.returncode, re.findall(r".*(?:error|fatal) *: .*",
                                         result.stderr)


def ask_ptxas(mutation: Mutation, cache: dict[str, str | None]) -> str | None:
    """ptxas's complaint; empty if it has none, and None if it crashes."""
    key = hashlib.sha256(mutation.text.encode()).hexdigest()
    if key not in cache:
        status, errors = run(mutation.ptxas_command, mutation.text)
        has_crashed = status != 0 and (not errors or "C7907" in errors[0])
        cache[key] = None if has_crashed else errors[0] if status else ""
    return cache[key]


def compare(mutator: Mutator, count: int,
            cache: dict[str, str | None]) -> bool:
    total: Counter[str] = Counter()
    agreed: Counter[str] = Counter()
    num_faults = 0
    for mutation in mutator.mutate():
        if total.total() == count:
            break
        status, errors = run(
            ["ptx-translate", "--import-ptx", "-o", "/dev/null"],
            mutation.text)
        if status != bool(errors) or not all(map(LOCATED_ERROR.match, errors)):
            num_faults += 1
            print(f"FAULT {mutation.description}\n  status {status}", *errors)
        complaint = ask_ptxas(mutation, cache)
        if complaint is None:
            continue
        verdict = "invalid" if complaint else "valid"
        total[verdict] += 1
        if bool(status) == bool(complaint):
            agreed[verdict] += 1
        else:
            print(f"{verdict.upper()} {mutation.description}\n ",
                  complaint or "".join(errors[:1]), flush=True)

    for verdict in sorted(total):
        print(f"{verdict}: {agreed[verdict]} of {total[verdict]} agree")
    print(f"crashes and errors without a location: {num_faults}")
    return not num_faults and all(
        agreed[v] >= REQUIRED_AGREEMENT * total[v] for v in total)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="+", type=Path, metavar="PATH",
                        help="a .ptx or .ptx.xz file, or a folder of them")
    parser.add_argument("--count", type=int, default=5000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--cache", type=Path, metavar="FILE",
                        help="keeps ptxas's verdicts from run to run")
    arguments = parser.parse_args()

    modules = [pieces for module in corpus.read_modules(arguments.paths)
               if (pieces := split_module(module.text))]
    if not modules:
        parser.error(f"no module or kernel is under {MAX_MODULE_SIZE} bytes")
    cache = {}
    if arguments.cache and arguments.cache.exists():
        cache = json.loads(arguments.cache.read_text())
    try:
        mutator = Mutator(modules, arguments.seed)
        return 0 if compare(mutator, arguments.count, cache) else 1
    finally:
        if arguments.cache:
            arguments.cache.write_text(json.dumps(cache))


if __name__ == "__main__":
    sys.exit(main())
