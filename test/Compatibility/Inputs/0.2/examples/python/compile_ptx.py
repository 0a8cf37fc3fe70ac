#!/usr/bin/env python3
"""Compile PTX through mlir-ptx's C API, with nothing but ctypes."""

import argparse
import ctypes
import json
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any


class CompileError(Exception):
    """Its text is the compiler's diagnostics."""


@dataclass
class Module:
    binary: bytes
    abi: Any
    warnings: str


class Compiler:
    def __init__(self, path: str) -> None:
        self.library = ctypes.CDLL(path)
        self.library.ptxCompile.restype = ctypes.c_void_p
        self.library.ptxCompile.argtypes = [
            ctypes.c_char_p, ctypes.c_size_t,
            ctypes.POINTER(ctypes.c_char_p), ctypes.c_size_t]
        for name, result_type in [("Destroy", None),
                                  ("Succeeded", ctypes.c_bool),
                                  ("GetBinary", ctypes.c_void_p),
                                  ("GetBinarySize", ctypes.c_size_t),
                                  ("GetABI", ctypes.c_char_p),
                                  ("GetLog", ctypes.c_char_p)]:
            function = getattr(self.library, f"ptxResult{name}")
            function.argtypes = [ctypes.c_void_p]
            function.restype = result_type

    def compile(self, text: bytes, options: list[str]) -> Module:
        library = self.library
        array = (ctypes.c_char_p * len(options))(*map(str.encode, options))
        result = library.ptxCompile(text, len(text), array, len(options))
        try:
            log = library.ptxResultGetLog(result).decode(errors="replace")
            if not library.ptxResultSucceeded(result):
                raise CompileError(log.rstrip())
            binary = ctypes.string_at(library.ptxResultGetBinary(result),
                                      library.ptxResultGetBinarySize(result))
            return Module(binary, json.loads(library.ptxResultGetABI(result)), log)
        finally:
            library.ptxResultDestroy(result)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, allow_abbrev=False,
        epilog="Other options, such as --target=opencl, go to the compiler.")
    parser.add_argument("input", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("--library", default="libmlir-ptx.so.0")
    arguments, options = parser.parse_known_args()
    try:
        module = Compiler(arguments.library).compile(
            arguments.input.read_bytes(),
            [f"--file-name={arguments.input}", *options])
        arguments.output.write_bytes(module.binary)
    except (CompileError, OSError) as error:
        sys.exit(str(error))
    sys.stderr.write(module.warnings)
    for kernel in module.abi["kernels"]:
        print(f"{kernel['name']}: {len(kernel['parameters'])} parameters")


if __name__ == "__main__":
    main()
