"""Fails unless the second ABI has all that the first has, with the same values."""

import json
import sys


def compare(old, new, path):
    if isinstance(old, dict):
        for key, value in old.items():
            if key not in new:
                sys.exit(f"{path} has lost '{key}'")
            compare(value, new[key], f"{path}.{key}")
    elif isinstance(old, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new)):
            compare(*pair, f"{path}[{index}]")
    elif old != new:
        sys.exit(f"{path} was {old}, and is {new}")


with open(sys.argv[1]) as first, open(sys.argv[2]) as second:
    compare(json.load(first), json.load(second), "abi")
