"""Asks hwpread.py about many files in one process.

usage: structure.py text|faults FOLDER_OF_HWPREAD

Each line of standard input is a path; for "faults", the lines alternate between an edited
file and its original, which may be left empty. Each answer is one line of JSON.
"""

import functools
import importlib
import json
import sys
from collections.abc import Iterator
from types import ModuleType


def texts(hwpread: ModuleType, paths: list[str]) -> Iterator[object]:
    for path in paths:
        try:
            units = hwpread.read(path).units
        except hwpread.Unreadable as error:
            yield {"unreadable": str(error)}
        else:
            yield {"places": [{"address": at, "text": unit.text} for at, unit in units.items()]}


def faults(hwpread: ModuleType, paths: list[str]) -> Iterator[object]:
    read_original = functools.cache(hwpread.read)  # many edits share one original
    for edited, original in zip(paths[::2], paths[1::2], strict=True):
        try:
            base = read_original(original) if original else None
        except hwpread.Unreadable as error:
            yield [f"the original is unreadable: {error}"]
            continue
        try:
            yield hwpread.new_faults(hwpread.read(edited), base)
        except hwpread.Unreadable as error:
            yield [f"unreadable: {error}"]


def main(question: str, folder: str) -> None:
    sys.dont_write_bytecode = True  # the folder is not ours to write in
    sys.path.insert(0, folder)
    hwpread = importlib.import_module("hwpread")
    paths = sys.stdin.buffer.read().decode().split("\n")[:-1]
    for answer in {"text": texts, "faults": faults}[question](hwpread, paths):
        print(json.dumps(answer))


if __name__ == "__main__":
    main(*sys.argv[1:])
