"""The top-level declarations of golfed Haskell, and which of them is the solution."""

import re
from functools import lru_cache
from typing import NamedTuple

_TOKEN = re.compile(
    r"""(?P<skipped>\{-.*?-\}|--+(?![-!#$%&*+./<=>?@\\^|~:])[^\n]*|[ \t\r]+)"""
    r"""|"(?:\\.|[^"\\])*"|'(?:\\.[^']*|[^'\\])'|(?:[A-Z][\w']*\.)*[^\W\d][\w']*|\d+|`[\w'.]+`"""
    r"""|[()\[\]{},;\n]|[^\w\s()\[\]{},;`"']+|.""",
    re.DOTALL,
)
_OTHER_DECLARATIONS = {"import", "module", "data", "type", "newtype", "class", "instance", "default", "foreign"}
_OTHER_DECLARATIONS |= {"infix", "infixl", "infixr", "deriving"}
_OPENS_BLOCK = {"where", "let", "do", "of"}
_STARTS_EXPRESSION = {"let", "do", "if", "case", "\\"}
_LEVELS = {"(": 1, "[": 1, "{": 1, ")": -1, "]": -1, "}": -1}


class Declaration(NamedTuple):
    start: int  # In the text.
    words: list[str]

    @property
    def is_expression(self) -> bool:
        return self.words[0] not in _OTHER_DECLARATIONS and self._left_side() is None

    @property
    def name(self) -> str | None:
        """What it defines or gives a type to."""
        left = None if self.words[0] in _OTHER_DECLARATIONS else self._left_side()
        return _defined_by(left) if left else None

    def _left_side(self) -> list[str] | None:
        for at, word in _outermost(self.words):
            if word in _STARTS_EXPRESSION:
                break
            if word in ("=", "|") or (word == "::" and at in (1, 3)):
                return self.words[:at]
        return None


def _outermost(words: list[str]) -> list[tuple[int, str]]:
    """The words outside all brackets, with their places."""
    found, level = [], 0
    for at, word in enumerate(words):
        level += _LEVELS.get(word, 0)
        if level == 0 and word not in _LEVELS:
            found.append((at, word))
    return found


def _defined_by(left: list[str]) -> str | None:
    for _, word in _outermost(left):
        if word[0] == "`" or (is_operator(word) and word not in ("@", "~", ",")):
            return None if word[0] == ":" else word.strip("`")
    if left[0] == "(" and ")" in left:  # As in `(a#b)c` or `(#)`.
        inside = left[1 : next((at for at, word in enumerate(left) if word == ")" and _is_closed(left[: at + 1])), 1)]
        return _defined_by(inside) if inside and "," not in inside else None
    return left[0] if re.match(r"[a-z_]", left[0]) else None


def _is_closed(words: list[str]) -> bool:
    return not sum(_LEVELS.get(word, 0) for word in words)


def is_operator(word: str) -> bool:
    return not re.match(r"""[\w"']""", word)


@lru_cache(maxsize=64)
def declarations(text: str) -> list[Declaration]:
    found: list[Declaration] = []
    level, is_in_block, starts_anew = 0, False, True
    for token in _TOKEN.finditer(text):
        word = token[0]
        if token["skipped"] or word == "\n":
            continue
        if text[token.start() - 1 : token.start()] == "\n":
            level, is_in_block, starts_anew = 0, False, True
        if word == ";" and level == 0 and not is_in_block:
            starts_anew = True
            continue
        if starts_anew:
            found.append(Declaration(token.start(), []))
        found[-1].words.append(word)
        level += _LEVELS.get(word, 0)
        is_in_block |= level == 0 and word in _OPENS_BLOCK
        starts_anew = False
    return found


def bare_expression(text: str) -> Declaration | None:
    return next((each for each in reversed(declarations(text)) if each.is_expression), None)


def main_name(text: str, entry: str) -> str | None:
    """None if nothing is defined. What another declaration uses is a helper, whatever its name."""
    named = [(each.name, each.words) for each in declarations(text)]
    used = {word.strip("`") for name, words in named for word in words if word.strip("`") != name}
    names = [name for name, _ in named if name]
    choices = [name for name in names if name not in used] or names
    return entry if entry in choices else next(reversed(choices), None)
