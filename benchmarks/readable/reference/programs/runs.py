"""Read a line, and print it with each run of a letter as a count and that letter."""

import itertools
import sys


def encode_run(letter: str, length: int) -> str:
    if length > 1:
        return f"{length}{letter}"
    return letter


def encode(line: str) -> str:
    encoded = ""
    for letter, run in itertools.groupby(line):
        encoded += encode_run(letter, len(list(run)))
    return encoded


if __name__ == "__main__":
    sys.stdout.write(encode(sys.stdin.readline().rstrip("\n")) + "\n")
