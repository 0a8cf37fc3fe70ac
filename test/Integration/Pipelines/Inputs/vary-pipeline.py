"""Leaves out, and repeats, each pass of a pipeline.

Each variant must fail with a message, give the same IR, or compute the same outputs.
"""

import argparse
import json
import re
import subprocess
import sys
from pathlib import Path

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--pipeline", required=True)
parser.add_argument("--tail", required=True,
                    help="the first pass that `ptx-run --passes` cannot replace")
parser.add_argument("--translate", required=True,
                    help="a shell command from the pipeline's result to LLVM IR")
parser.add_argument("launch", type=Path)
parser.add_argument("runner", nargs=argparse.REMAINDER)
options = parser.parse_args()
launch = json.loads(options.launch.read_text())
module = options.launch.with_name(launch["module"])


def run(command, **keywords):
    return subprocess.run(command, capture_output=True, text=True, timeout=300, **keywords)


def list_passes():
    """Each pass with its options, inside the op that it is nested on."""
    dump = run(["ptx-opt", module, options.pipeline, "--dump-pass-pipeline"]).stderr
    passes, anchor = [], "{}"
    for token in re.findall(r"[\w.]+\(|\)|[\w-]+(?:\{(?:[^{}]|\{[^{}]*\})*\})?",
                            dump.partition("builtin.module(")[2]):
        if token.endswith("("):
            anchor = token + "{})"
        elif token == ")":
            anchor = "{}"
        else:
            passes.append(anchor.replace("{}", token))
    return passes


def lower(passes):
    return run(["ptx-opt", module, f"--pass-pipeline=builtin.module({','.join(passes)})"])


def run_passes(passes):
    return run([*options.runner, options.launch, "--print", f"--passes={','.join(passes)}"])


def run_lowered(text):
    translated = run(options.translate, shell=True, input=text)
    if translated.returncode != 0:
        return translated
    module.with_suffix(".ll").write_text(translated.stdout)
    other = options.launch.with_suffix(".ll.json")
    other.write_text(json.dumps({**launch, "module": module.with_suffix(".ll").name}))
    return run([*options.runner, other, "--print"])


passes = list_passes()
tail = next(index for index, name in enumerate(passes) if options.tail in name)
lowered = lower(passes)
expected = run_passes(passes[:tail]) if tail else run_lowered(lowered.stdout)
assert lowered.returncode == expected.returncode == 0, lowered.stderr + expected.stderr
print(expected.stdout)

for index, name in enumerate(passes):
    for change, count in (("without", 0), ("with two of", 2)):
        variant = passes[:index] + [name] * count + passes[index + 1:]
        result = lower(variant)
        if result.returncode == 0 and result.stdout != lowered.stdout:
            result = (run_passes(variant[:tail + count - 1]) if index < tail
                      else run_lowered(result.stdout))
            if result.returncode == 0 and result.stdout != expected.stdout:
                sys.exit(f"{change} {name}, the outputs are\n{result.stdout}")
        if result.returncode != 0 and (result.returncode != 1 or "error" not in result.stderr):
            sys.exit(f"{change} {name}, it ends with {result.returncode}:\n{result.stderr}")
print(f"{len(passes)} passes")
