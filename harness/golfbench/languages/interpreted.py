"""What the functions of interpreted languages have in common: how they are recognised, and called in a permalink."""

import codecs
import re
from abc import abstractmethod

from .functions import ExampleCall, Function, Functions, Surroundings

_KEYWORD = r"(?:(?:var|let|const)\s+|with\(\))?"
_DEFINITION = rf"(?:def|(?:async\s+)?function)\s+(?P<defined>[\w$]+)|{_KEYWORD}(?P<assigned>[\w$]+)\s*=(?![=>])"
_IMPORT = r"import\s|from\s.*\bimport\b|require\s*0"
_VALUE = r"[\w$.\[\]]*(?:\(\))?"  # Such as `Math.max` or `partial()`.
_LINE_THAT_GOES_ON = r"(?<=[=>,?:&|+*.-])[ \t\r]*\n|\n(?=[ \t]*[.?:&|,{])"


class InterpretedFunctions(Functions):
    function_pattern: str  # Matches the start of a function in one of the `statements`.
    state_pattern = ""  # Matches a file of one statement whose function may keep state from one call to the next.
    naming_header: str  # In a permalink: a line that gives the name `golfed` to the function on the next line.
    naming_footer: str
    """In a permalink: code that gives that name to the last bare expression in the file's first `{size}` bytes."""
    header_of_naming_footer = ""

    # Recognising a function

    def holds_function(self, function: Function) -> bool:
        return self.is_function(function.source, function.entry)

    @abstractmethod
    def is_function(self, source: bytes, entry: str) -> bool:
        """False means that the source is a program."""

    @abstractmethod
    def statements(self, source: bytes) -> list[str]:
        """The top-level statements, roughly, as `syntax.outline` leaves them."""

    def ends_in_function(self, source: bytes) -> bool:
        """Whether a function is last, or is followed only by imports and by assignments that call nothing."""
        for statement in reversed(self.statements(source)):
            if re.match(rf"{_KEYWORD}(?:[\w$]+\s*=\s*)*(?:{self.function_pattern})", statement):
                return True
            is_assignment = re.fullmatch(rf"{_KEYWORD}[\w$]+\s*\+?=[^(]*", statement)
            reads_or_prints = re.search(r"\b(gets|puts|p|print|console)\b", statement)
            if not re.match(_IMPORT, statement) and (reads_or_prints or not is_assignment):
                break
        return False

    def place_of_nameless(self, source: bytes) -> int | None:
        """Which of the statements is the solution, if that is a function with no name. Its helpers may follow it."""
        statements = self.statements(source)
        for at, statement in reversed(list(enumerate(statements))):
            is_final_value = at == len(statements) - 1 and re.fullmatch(_VALUE, statement)
            if not re.match(_DEFINITION, statement) and (is_final_value or re.match(self.function_pattern, statement)):
                return at
        return None

    def function_name(self, source: bytes, entry: str) -> str | None:
        if self.place_of_nameless(source) is not None:
            return None
        statements = self.statements(source)
        definitions = [re.match(_DEFINITION, statement) for statement in statements]
        names = [match["defined"] or match["assigned"] for match in definitions if match]
        return entry if entry in names or not names or f",{entry}=" in "".join(statements) else names[-1]

    def may_keep_state(self, source: bytes) -> bool:
        has_sign = re.search(self.state_pattern, source.decode(errors="replace"), re.DOTALL)
        return bool(has_sign) or len(self.statements(source)) != 1

    # Running the examples in a permalink

    def surroundings(self, function: Function, code: bytes, call: ExampleCall) -> Surroundings:
        source, header, footer = function.source, "", ""
        name = self.function_name(source, function.entry)
        is_first = self.place_of_nameless(source) == 0 and source == code
        if name is None and is_first and not source.startswith((b"#", codecs.BOM_UTF8, b"\n")):
            header = self.naming_header
        elif name is None:
            header, footer = self.header_of_naming_footer, self.naming_footer.format(size=len(source)) + "\n"
        lines = "".join(call.codec.write_arguments(case.args) + "\n" for case in call.examples)
        return Surroundings(header, footer + self.example_loop(source, name or "golfed", call), input=lines)

    @abstractmethod
    def example_loop(self, source: bytes, name: str, call: ExampleCall) -> str:
        """Code that calls the function on each line of standard input, and shows the result."""


def split_statements(outline: str, separators: str) -> list[str]:
    """For a language in which an operator at the end of a line, or at the start of the next, joins the two."""
    parts = re.split(f"[{separators}]", re.sub(_LINE_THAT_GOES_ON, "", outline))
    return [part.strip() for part in parts if part.strip()]


def argument_groups(curried_over: int, spread: str) -> list[str]:
    """What stands in each pair of brackets when an example loop calls the function on `_args`."""
    return [f"_args[{number}]" for number in range(curried_over)] or [f"{spread}_args"]
