"""Ruby functions: lambdas, procs and methods."""

import re
from collections.abc import Sequence
from types import MappingProxyType
from typing import Any

from ...challenges.printed import respell
from ...challenges.values import brief
from ...errors import InputError
from ..codec import LiteralCodec, write_int
from ..interpreted import InterpretedFunctions, argument_groups, split_statements
from ..syntax import outline
from . import FOLDER, ExampleCall

_MAY_NEED_GEMS = re.compile(rb"require|load|[Gg]em|eval|send|RbConfig|Monitor")
_PRINTED = {
    r"\bnil\b": "null",
    r"#<Set: \{": "set([",
    r"\}>": "])",
    r"\bSet\[\]": "set()",
    r"(?<=\d)i\)": "j)",
    r"=>": ": ",
}
_SYMBOLS = {r"(?:^|(?<=[\[{ >])):([A-Za-z_]\w*)": r'"\1"', r"(?<=[{ ])([A-Za-z_]\w*): ": r'"\1": '}


class RubyCodec(LiteralCodec):
    truth_rule = "in Ruby only false and nil are false, so 0 is true"

    def write_other(self, value: Any) -> str:
        match value:
            case int():
                return write_int(value)
            case float():
                return {"inf": "1/0.0", "-inf": "-1/0.0", "nan": "0/0.0"}.get(repr(value), repr(value))
            case complex():
                return f"Complex({self.write(value.real)}, {self.write(value.imag)})"
            case str():
                if re.search(r"[\ud800-\udfff]", value):
                    raise InputError(f"a Ruby string cannot hold the lone surrogate in {brief(value)}")
                return '"' + re.sub(r'[^ -~]|["#\\]', _escape, value) + '"'
            case bytes():
                return f'["{value.hex()}"].pack("H*")'
            case set() | frozenset():
                return f'(require "set"; Set.new({self.write(sorted(value, key=repr))}))'
            case dict():
                return "{" + ", ".join(f"{self.write(key)} => {self.write(item)}" for key, item in value.items()) + "}"
        return "nil"

    def respell(self, text: str) -> str:
        """What `p` and `pp` print."""
        return respell(respell(text, _SYMBOLS), _PRINTED, _respell_string)

    def is_true(self, value: Any) -> bool:
        return value is not None and value is not False


def _escape(match: re.Match[str]) -> str:
    return "\\" + {"\n": "n", '"': '"', "#": "#", "\\": "\\"}.get(match[0], f"u{{{ord(match[0]):x}}}")


def _respell_string(quoted: str) -> str:
    """Three of Ruby's escapes are neither JSON's nor Python's."""

    def unescape(match: re.Match[str]) -> str:
        return f"\\U{match[1]:0>8}" if match[1] else {"\\e": "\\u001b", "\\#": "#"}.get(match[0], match[0])

    return re.sub(r"\\(?:u\{(\w+)\}|.)", unescape, quoted)


class Ruby(InterpretedFunctions):
    codecs = MappingProxyType({"": RubyCodec(), "JSON": RubyCodec(as_json=True)})
    driver_file = FOLDER / "ruby_driver.rb"
    function_pattern = (
        r"(?:->[^{]*|(?:lambda|proc|Proc\.new)\s*)\{\}(?:\.curry)?$|->.*\bdo\b|def\s"
        r"|(?:proc|lambda)\s*&|0+\.to_proc$|(?:\S+\.)?method(?:\(\)|\s*0+)$"
    )
    # Anything before the lambda, a global or instance variable, and what can define or hide one.
    state_pattern = r"^(?!(?:\w+=)?->)|^(\w+)=.*\b\1\s*=(?![=~])|[$@]|\b(?:def|alias|require|s?rand)|eval|send|_set"
    naming_header = "golfed="
    naming_footer = "golfed=eval(File.read(__FILE__,{size}).force_encoding('UTF-8'))"

    def is_function(self, source: bytes, entry: str) -> bool:
        statements = self.statements(source)
        # Pygments misreads some golfed Ruby, so a file that starts with `->` and ends with `}` counts regardless.
        start = rb"(\w+=)?->" if len(statements) == 1 else rb"->"
        if re.fullmatch(rb"(?s)\s*%b.*\}\s*" % start, source):
            return True
        has_block = any(re.match(r"def\s|(\w+=)?->.*\bdo\b", statement) for statement in statements)
        return self.ends_in_function(source) or (has_block and bool(re.search(r"\bend$", statements[-1])))

    def statements(self, source: bytes) -> list[str]:
        # Golfers write `x<?(` without the space that Pygments wants before a character literal.
        text = re.sub(r"(?<![\w)\]}\"'])\?[^\w\s]", "0", source.decode("utf-8-sig", "replace"))
        return split_statements(outline(text, "ruby", self.function_pattern), ";\n")

    def command_for(self, command: Sequence[str], source: bytes) -> list[str]:
        """Some of the libraries that ship with Ruby are gems, such as `prime` and `matrix`."""
        needs_gems = _MAY_NEED_GEMS.search(source) or any(re.match(r"-[a-zW0-9]*r", word) for word in command)
        return [word for word in command if not (needs_gems and word == "--disable-gems")]

    def example_loop(self, source: bytes, name: str, call: ExampleCall) -> str:
        function = f"method(:{name})" if f"def {name}".encode() in source else name
        body = ["_result=" + function + "".join(f".({group})" for group in argument_groups(call.curried_over, "*"))]
        if call.changed_argument is not None:
            body.append(f"_result=_args[{call.changed_argument}]")
        if call.terms:
            body.append(f"_result=_result.first({call.terms})")
        if not call.prints:
            body.append("puts _result.is_a?(String)?_result: _result.inspect")
        if call.may_fail:
            body = ["begin", *(f" {line}" for line in body), "rescue Exception=>_error", " puts _error.class", "end"]
        return "\n".join(["STDIN.each_line{|_line|", " _args=eval(_line)", *(f" {line}" for line in body), "}"])


FUNCTIONS = Ruby()
