"""Finding the function in golfed C, and the types of its parameters."""

import re
from functools import lru_cache
from typing import NamedTuple

from .. import Function

MOST_EXPANDED = 1 << 21  # Characters, after macros.
MACRO_ROUNDS = 4

_NOT_CODE = r""""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|//[^\n]*|/\*.*?\*/"""
_NAME = r"(?<![\w$])[A-Za-z_$][\w$]*"
# The first that matches a declaration gives its item, as a format of `struct`.
_ITEMS = {
    r"double": "d",
    r"float": "f",
    r"unsigned\s+char|uint8_t|_Bool|bool": "B",
    r"char|int8_t|void": "b",
    r"short|u?int16_t": "h",
    r"unsigned\s+long|long\s+unsigned|uint64_t|size_t": "Q",
    r"long|int64_t|__int128(?:_t)?": "q",
    r"unsigned|uint32_t|uint": "I",
}
_TYPE_WORD = r"(?:char|short|int|long|float|double|void|(?:un)?signed|const|register|_Bool|bool|uint|__int128|\w+_t)\b"


class Parameter(NamedTuple):
    name: str
    item: str = "i"  # Its type, or that of what it leads to, as a format of `struct`.
    depth: int = 0  # 1 for a pointer or an array, 2 for a pointer to pointers.
    may_be_output: bool = False  # The body uses it, and never gives it a value of its own.

    @property
    def is_real(self) -> bool:
        return not self.depth and self.item in "fd"

    @property
    def is_integer(self) -> bool:
        return not self.depth and self.item not in "fd"


class Signature(NamedTuple):
    name: str
    parameters: tuple[Parameter, ...] = ()
    is_macro: bool = False
    ends_in_sum: bool = False  # Its last statement adds to a parameter, or subtracts from one, as its answer.


class _Definition(NamedTuple):
    signature: Signature
    body: str


@lru_cache(maxsize=64)
def signature_of(function: Function) -> Signature | None:
    """None for a program. A function that another one calls is a helper, whatever its name."""
    definitions = _definitions(function)
    if not definitions:
        return None
    called = {name for own, each in definitions.items() for name in re.findall(_NAME, each.body) if name != own}
    uncalled = [name for name in definitions if name not in called]
    real = [name for name in uncalled if not definitions[name].signature.is_macro]
    choices = real or uncalled or [*definitions]
    return definitions[function.entry if function.entry in choices else choices[-1]].signature


def _definitions(function: Function) -> dict[str, _Definition]:
    defined = [re.sub(r"^-D([^=]*)=?", r"#define \1 ", flag) for flag in function.flags if flag.startswith("-D")]
    text = "\n".join([*defined, function.source.decode("utf-8-sig", "replace")])
    text = re.sub(_NOT_CODE, lambda found: " " if found[0][0] == "/" else "0", text.replace("\\\n", ""), flags=re.S)
    if re.search(r"\b(main|_start)\b", text) or "-nostartfiles" in function.flags:
        return {}
    definitions = {}
    for name, names, body in re.findall(rf"(?m)^\s*#\s*define\s+({_NAME})\(([^)\n]*)\)(.*)", text):
        parameters = tuple(map(Parameter, re.findall(_NAME, names)))
        definitions[name] = _Definition(Signature(name, parameters, is_macro=True), body)
    for head, body in _blocks(_expanded(text)):
        if signature := _read_head(head, body):
            definitions[signature.name] = _Definition(signature, body)
    return definitions


def _expanded(text: str) -> str:
    """Without directives, and with each plain macro and typedef replaced."""
    macros = dict(re.findall(rf"(?m)^\s*#\s*define\s+({_NAME})(?![\w$(])(.*)", text))
    text = re.sub(r"(?m)^[ \t]*#.*", "", text)
    typedef = rf"typedef\s+([\w\s*]+?)({_NAME})\s*;"
    macros |= {name: meaning for meaning, name in re.findall(typedef, text)}
    text = re.sub(typedef, "", text)
    longest = max(map(len, macros.values()), default=0)
    for _ in range(MACRO_ROUNDS if macros else 0):
        if len(text) * longest > MOST_EXPANDED:
            break
        text = re.sub(_NAME, lambda name: f" {macros[name[0]]} " if name[0] in macros else name[0], text)
    return text


def _blocks(text: str) -> list[tuple[str, str]]:
    """Each outermost pair of braces: what stands before it, and what is in it."""
    blocks, level, start, opened = [], 0, 0, 0
    for brace in re.finditer("[{}]", text):
        if brace[0] == "{":
            opened = opened if level else brace.start()
            level += 1
        elif level:
            level -= 1
            if not level:
                blocks.append((text[start:opened], text[opened + 1 : brace.start()]))
                start = brace.end()
    return blocks


def _read_head(head: str, body: str) -> Signature | None:
    """In the old style, declarations of the parameters follow the brackets, as in `f(s,n)char*s;`."""
    *statements, last = head.split(";")
    declared: list[str] = []
    if last.strip():
        found = re.search(rf"({_NAME})\s*\((.*)\)\s*$", last, re.S) if "=" not in last else None
    else:
        found = None
        while statements and not found:
            declared.append(statements.pop())
            found = re.search(rf"(?!{_TYPE_WORD})({_NAME})\s*\(([\w$\s,]*)\)(?=\s*{_TYPE_WORD})", declared[-1])
        if found:
            declared[-1] = declared[-1][found.end() :]
    if not found:
        return None
    old_style = {each.name: each for declaration in declared for each in _declared(declaration)}
    listed = [each for part in _split(found[2]) for each in _declared(part)]
    parameters = [old_style.get(each.name, each) for each in listed]
    parameters = [each._replace(may_be_output=_is_only_used(each.name, body)) for each in parameters]
    last_sum = re.search(rf"(?:^|[;}}])\s*({_NAME})\s*(?:[-+]=[^;,]*|=\s*\1\s*[-+]\s*\w+\s*);\s*$", body[-400:])
    ends_in_sum = any(each.is_integer and last_sum and each.name == last_sum[1] for each in parameters)
    return Signature(found[1], tuple(parameters), ends_in_sum=ends_in_sum and not re.search("return|put|printf", body))


def _split(declarations: str) -> list[str]:
    return re.split(r",(?![^(]*\))", declarations)


def _declared(declaration: str) -> list[Parameter]:
    item = next((item for words, item in _ITEMS.items() if re.search(rf"\b(?:{words})\b", declaration)), "i")
    parameters = []
    for part in _split(re.sub(rf"\b{_TYPE_WORD}", " ", declaration)):
        if name := re.search(_NAME, part):
            is_array = "[" in part and "(" not in part  # The rows of `a[][n]` and of `(*a)[n]` lie end to end.
            parameters.append(Parameter(name[0], item, part[: name.start()].count("*") + is_array))
    return parameters


def _is_only_used(name: str, body: str) -> bool:
    word = rf"(?<![\w$]){re.escape(name)}(?![\w$])"
    return bool(re.search(word, body)) and not re.search(rf"(?<!\*){word}\s*=(?!=)|&{word}\s*[,)]", body)
