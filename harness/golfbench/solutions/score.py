"""The score of some code. Every size that is shown, ranked or stored comes from here."""

from ..files import is_utf8
from ..languages.code_pages import code_page


def score(code: bytes, metric: str = "bytes", page_name: str = "") -> int:
    """`metric` is "bytes" or "chars". With no code page, code that is not UTF-8 has one character in each byte."""
    if page_name:
        page = code_page(page_name)
        return len(page.text(code)) if metric == "chars" else page.size(code)
    if metric == "chars" and is_utf8(code):
        return len(code.decode())
    return len(code)
