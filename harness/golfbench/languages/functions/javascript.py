"""JavaScript functions."""

import json
import math
import re
import sys
from types import MappingProxyType
from typing import Any

from ...challenges.comparisons import Args
from ...challenges.printed import respell
from ...challenges.values import brief, parts
from ...errors import InputError
from ..codec import LiteralCodec, write_int
from ..interpreted import InterpretedFunctions, argument_groups, split_statements
from ..syntax import outline
from . import FOLDER, ExampleCall

# Such as `Math.max` or `parseInt`.
_BUILT_IN = rb"(?:\w+=)?(?:[A-Za-z]\w+|\[\]|''|\"\")(?:\.\w+)*(?:\.bind\([^()]*\))?;?"
_BARE_KEYS = {r"(?<![\w$])([A-Za-z_$][\w$]*):": r'"\1":'}
_PRINTED = {
    r"\bSet\(0\) \{\}": "set()",
    r"\b(Set|Map|\w+Array)\(\d+\) ": "",
    r" =>": ":",
    r"\b(\d+)n\b": r"\1",
    r"\bundefined\b": "null",
}


class JavaScriptCodec(LiteralCodec):
    truth_rule = "in JavaScript every array and object is true, even an empty one"

    def __init__(self, *, big_ints: bool = False, as_json: bool = False) -> None:
        super().__init__(as_json=as_json)
        self._big_ints = big_ints

    def write_other(self, value: Any) -> str:
        match value:
            case int():
                return write_int(value) + "n" if self._big_ints else write_int(value)
            case bytes():
                return f'Buffer.from("{value.hex()}", "hex")'
            case set() | frozenset():
                return f"new Set({self.write(sorted(value, key=repr))})"
            case dict() if set(map(type, value)) in ({str}, {int}, set()):
                # In a literal, a bare `__proto__` would set the prototype.
                keys = ('["__proto__"]' if key == "__proto__" else json.dumps(str(key)) for key in value)
                return "{" + ", ".join(f"{key}: {self.write(item)}" for key, item in zip(keys, value.values())) + "}"
            case dict():
                return f"new Map({self.write(list(value.items()))})"
            case complex():
                raise InputError(f"JavaScript has no complex number to stand for {brief(value)}; give it a `shape`")
        return json.dumps(value)

    def fit(self, answer: Any, expected: Any) -> Any:
        """A whole number that is a double is printed with zeros in place of its last digits."""
        is_double = type(answer) is int and isinstance(expected, float) and 2**53 < abs(answer) < 10**21
        return float(answer) if is_double else super().fit(answer, expected)

    def read_bytes(self, data: bytes) -> Any:
        return list(data)

    def fit_keys(self, keys: list[Any], expected: dict[Any, Any]) -> list[Any]:
        """An object's keys are always text."""
        by_text = {_key_text(key): key for key in expected if not isinstance(key, str)}
        keys = [by_text.get(key, key) if key not in expected else key for key in keys]
        return super().fit_keys(keys, expected)

    def may_help(self, args: Args, reason: str) -> bool:
        if self._big_ints:
            return "BigInt" in reason or any(map(_is_rounded, parts(args)))
        return super().may_help(args, reason)

    def loss(self, args: Args) -> str:
        rounded = None if self._big_ints else next(filter(_is_rounded, parts(args)), None)
        return f"a JavaScript number rounds {brief(rounded)}, and it does no better with BigInt" if rounded else ""

    def respell(self, text: str) -> str:
        """What `console.log` prints."""
        return respell(respell(text, _BARE_KEYS), _PRINTED)

    def is_true(self, value: Any) -> bool:
        return isinstance(value, list | set | dict) or (bool(value) and value == value)


def _is_rounded(value: Any) -> bool:
    return isinstance(value, int) and (abs(value) > sys.float_info.max or float(value) != value)


def _key_text(value: Any) -> str:
    """The text that JavaScript makes of it."""
    if isinstance(value, tuple):
        return ",".join(map(_key_text, value))
    if isinstance(value, float) and math.isfinite(value) and value == int(value):
        value = int(value)
    return json.dumps(value) if isinstance(value, int | float | None) else str(value)


class JavaScript(InterpretedFunctions):
    codecs = MappingProxyType(
        {"": JavaScriptCodec(), "BigInt": JavaScriptCodec(big_ints=True), "JSON": JavaScriptCodec(as_json=True)}
    )
    driver_file = FOLDER / "javascript_driver.js"
    function_pattern = r"(?:async\b\s*)?(?:(?:\(\)|[\w$]+)\s*=>|function\b[\s\w$*]*\(\)\s*\{\}$)"
    # Any assignment but that of the function's name, and what can hide one.
    state_pattern = (
        r"^(?!(?:\w+=)?(?:[\w$]+|\([\w$,.\[\] ]*\))=>)|^(?:\w+=)?+.*?(?:(?<![=!<>])=(?![=>])|<<=|>>=)"
        r"|\+\+|--|\b(?:for|eval|Function|constructor|this|global\w*|process|require|RegExp|Object|Reflect)\b"
    )
    more_stack_flags = ("--stack-size=32000",)  # In KiB.
    more_stack_bytes = 40 << 20  # Each of Node's threads takes this much of the memory limit.
    naming_header = "golfed="
    naming_footer = ";golfed=eval(`${{require('fs').readFileSync(__filename).slice(0,{size})}}`)"

    def is_function(self, source: bytes, entry: str) -> bool:
        return self.ends_in_function(source) or bool(re.fullmatch(_BUILT_IN, source.strip()))

    def statements(self, source: bytes) -> list[str]:
        # Pygments expects a regular expression after an operator, but not after an arrow.
        text = re.sub(r"=>(?=/[^/*])", "=>!", source.decode("utf-8-sig", "replace"))
        return split_statements(outline(text, "javascript", self.function_pattern), ";,\n")

    def example_loop(self, source: bytes, name: str, call: ExampleCall) -> str:
        called = name + "".join(f"({group})" for group in argument_groups(call.curried_over, "..."))
        is_async = bool(re.search(rb"\b(async|Promise)\b", source))
        body = [f"const _args=eval(_line);let _result={'await ' if is_async else ''}{called}"]
        if call.changed_argument is not None:
            body.append(f"_result=_args[{call.changed_argument}]")
        if call.terms:
            body.append(f"_result=Array.from({{length:{call.terms}}},()=>_result.next().value)")
        if not call.prints:
            body.append("console.log(typeof _result=='string'?_result:require('util').inspect(_result,_whole))")
        if call.may_fail:
            body = ["try{", *(f" {line}" for line in body), "}catch(_error){console.log(`${_error}`)}"]
        lines = [
            ";const _whole={depth:null,maxArrayLength:null,breakLength:1/0,compact:true}",
            "for(const _line of `${require('fs').readFileSync(0)}`.trim().split('\\n')){",
            *(f" {line}" for line in body),
        ]
        loop = "\n".join([*lines, "}"])
        return f";(async()=>{{\n{loop}\n}})()" if is_async else loop


FUNCTIONS = JavaScript()
