"""R functions."""

import json
import re
from collections.abc import Mapping
from types import MappingProxyType
from typing import Any

from ...challenges.comparisons import Args
from ...challenges.printed import STRING, respell
from ...challenges.values import as_dict, brief, depth, parts
from ...errors import InputError
from ..codec import LiteralCodec, Named, job_as_lines
from ..interpreted import InterpretedFunctions, split_statements
from ..syntax import with_empty_brackets
from . import FOLDER, ExampleCall

_JOB_KEYS = ["path", "entry", "batch_seconds", "output_limit", "resets_state", "curried", "as_truth", "stops_at_crash"]
_NOT_CODE = rf"{STRING}|`[^`]*`|%[^%\n]*%|#.*"
_CONSTANTS = ("pi", "letters", "LETTERS", "T", "F", "TRUE", "FALSE", "NULL", "NA", "Inf", "month_name", "month_abb")
_PRINTED = {r"\bTRUE\b": "true", r"\bFALSE\b": "false", r"\bInf\b": "Infinity", r"\b(NULL|NA)\b": "null"}
_INDEX = r" *\[\d+\] +"


def _kind(value: Any) -> type:
    return float if type(value) is int else type(value)


def _is_vector(items: Any) -> bool:
    return isinstance(items, list | tuple) and {*map(_kind, items)} in (set(), {float}, {complex}, {str}, {bool})


def _is_matrix(rows: Any) -> bool:
    if not (isinstance(rows, list | tuple) and rows and all(map(_is_vector, rows))):
        return False
    return len({*map(len, rows)}) == 1 and _is_vector([cell for row in rows for cell in row])


class RCodec(LiteralCodec):
    truth_rule = "in R a vector is as true as its first item"

    def __init__(self, *, matrices: bool = False, vectors: bool = True) -> None:
        super().__init__()
        self._matrices, self._vectors = matrices, vectors

    def write_arguments(self, args: Args) -> str:
        return f"list({self._items(args)})"

    def write(self, value: Any) -> str:
        if self._matrices and _is_matrix(value):
            cells = self.write([cell for row in value for cell in row])
            return f"matrix({cells}, {len(value)}, {len(value[0])}, TRUE)"
        if self._vectors and _is_vector(value):
            return f"c({self._items(value)})" if value else "numeric()"
        return f"list({self._items(value)})" if isinstance(value, list | tuple) else self.write_other(value)

    def _items(self, items: Any) -> str:
        return ", ".join(map(self.write, items))

    def write_other(self, value: Any) -> str:
        match value:
            case bool():
                return str(value).upper()
            case int() if value.bit_length() > 1024:
                return "Inf" if value > 0 else "-Inf"
            case int() | float():
                return {"inf": "Inf", "-inf": "-Inf", "nan": "NaN"}.get(repr(value), repr(value))
            case complex():
                return f"complex(1, {self.write(value.real)}, {self.write(value.imag)})"
            case str():
                if re.search(r"[\0\ud800-\udfff]", value):
                    raise InputError(f"an R string cannot hold the NUL or lone surrogate in {brief(value)}")
                return '"' + re.sub(r'[^ -~]|["\\]', _escape, value) + '"'
            case bytes():
                return f"as.raw({self.write([*value])})"
            case set() | frozenset():
                return self.write(sorted(value, key=repr))
            case dict():
                return f"structure({self.write([*value.values()])}, names = {self.write([*map(str, value)])})"
        return "NULL"

    def encode_job(self, job: Mapping[str, Any]) -> bytes:
        return job_as_lines(job, _JOB_KEYS)

    def fit(self, answer: Any, expected: Any) -> Any:
        """R has no scalars, but only vectors of one. The driver reports those as their item."""
        wants_items = isinstance(expected, list | tuple | set | frozenset)
        if isinstance(answer, Named):
            if isinstance(expected, dict):
                keys = {str(key): key for key in expected}
                answer = as_dict([(keys.get(name, name), item) for name, item in zip(answer.names, answer)])
            elif len(answer) == 1 and not wants_items:
                return self.fit(answer[0], expected)
        elif wants_items and not isinstance(answer, list):
            answer = [] if answer is None else [answer]
        return super().fit(answer, expected)

    def may_help(self, args: Args, reason: str) -> bool:
        if self._matrices:
            return any(map(_is_matrix, args))
        return not self._vectors and any(depth(arg) > 1 for arg in args)

    def loss(self, args: Args) -> str:
        rounded = next((part for part in parts(args) if type(part) is int and abs(part) > 2**53), None)
        return f"an R number may round {brief(rounded)}" if rounded else ""

    def undecorated(self, text: str) -> str:
        """R starts each line of a vector with the place of its first item."""
        lines = text.rstrip().split("\n")
        if re.fullmatch(r"(numeric|integer|character|logical)\(0\)", lines[0]) and len(lines) == 1:
            return "[]"
        if not re.match(r" *\[1\] ", text) or not all(re.match(_INDEX, line) for line in lines):
            return text
        items = re.findall(rf"{STRING}|\S+", " ".join(re.sub(f"^{_INDEX}", "", line) for line in lines))
        if len(items) > 1:
            return f"[{', '.join(items)}]"
        value = self.read(items[0])
        return value if isinstance(value, str) else items[0]

    def respell(self, text: str) -> str:
        return respell(text, _PRINTED)


def _escape(match: re.Match[str]) -> str:
    return json.dumps(match[0])[1:-1] if match[0] in '\n"\\' else f"\\U{{{ord(match[0]):x}}}"


class R(InterpretedFunctions):
    codecs = MappingProxyType({"": RCodec(), "matrices": RCodec(matrices=True), "R lists": RCodec(vectors=False)})
    driver_file = FOLDER / "r_driver.r"
    function_pattern = r"(?:function\s*|\\|(?:pryr::f|Vectorize|Negate))\(\)"
    state_pattern = r"<<-|->>|assign|eval|local|environment|options|sample|runif"
    naming_header = "golfed="
    # Outside `quote`, R would print a bare function.
    header_of_naming_footer = "for(.part in as.list(quote({"
    naming_footer = (
        "}}))[-1]){{.value=if(is.character(.part))get0(.part)else eval(.part)\n"
        'if(is.function(.value)&&!deparse(as.list(.part)[[1]])[1]%in%c("=","<-"))golfed=.value}}'
    )

    def is_function(self, source: bytes, entry: str) -> bool:
        statements = [each for each in self.statements(source) if not re.fullmatch(r"(library|require)\(\)", each)]
        if len(statements) == 1 and re.fullmatch(r"(\w+::)?[A-Za-z_]\w*", statements[0]):
            return statements[0] not in _CONSTANTS
        functions = [re.match(rf"(?:(\w+)\s*=\s*)*(?:{self.function_pattern})", each) for each in statements]
        names = [function[1] for function in functions if function]
        others = [each for each, function in zip(statements, functions) if not function and each not in names]
        return bool(names) and all(re.match(r"\w+\s*=(?!=|.*\b(scan|cat|readLines)\b)", each) for each in others)

    def statements(self, source: bytes) -> list[str]:
        def plain(match: re.Match[str]) -> str:
            if re.fullmatch(r"""`.*`|["']([-+*/^<>=!&|:]{1,2}|%.*%)["']""", match[0]):
                return "operator"
            return {"#": "", "%": "*"}.get(match[0][0], "0")

        text = re.sub(_NOT_CODE, plain, source.decode("utf-8-sig", "replace")).replace("<-", "=")
        text = re.sub(r"\.(?=[\w=])", "_", text)
        return split_statements(with_empty_brackets(text, self.function_pattern), ";\n")

    def place_of_nameless(self, source: bytes) -> int | None:
        statements = self.statements(source)
        bare = [at for at, each in enumerate(statements) if re.match(rf"{self.function_pattern}|[\w:]+$", each)]
        return bare[-1] if bare else None

    def function_name(self, source: bytes, entry: str) -> str | None:
        if self.place_of_nameless(source) is not None:
            return None
        text = source.decode(errors="replace")
        names = re.findall(r"""(?m)(?:^|;)\s*([\w.]+|[`"'].+?[`"'])\s*(?:=|<-)\s*(?:function|\\|pryr)""", text)
        return entry if entry in names or not names else re.sub("""["']""", "`", names[-1])

    def example_loop(self, source: bytes, name: str, call: ExampleCall) -> str:
        groups = [f".args[[{number}]]" for number in range(1, call.curried_over + 1)]
        called = name + "".join(f"({group})" for group in groups) if groups else f"do.call({name},.args)"
        shown = 'cat("\\n")' if call.prints else "if(is.character(.result))writeLines(.result)else print(.result)"
        body = f"{{.result={called};{shown}}}"
        if call.may_fail:
            body = f'tryCatch({body},error=function(.error)cat("error\\n"))'
        return f'for(.line in readLines("stdin")){{\n .args=eval(parse(text=.line),baseenv())\n {body}\n}}'


FUNCTIONS = R()
