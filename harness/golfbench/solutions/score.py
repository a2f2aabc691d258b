"""The score of some code. Every size that is shown, ranked or stored comes from here."""

from ..files import is_utf8


def score(code: bytes, metric: str = "bytes") -> int:
    """`metric` is "bytes" or "chars". Code that is not UTF-8 has one character in each byte."""
    if metric == "chars" and is_utf8(code):
        return len(code.decode())
    return len(code)
