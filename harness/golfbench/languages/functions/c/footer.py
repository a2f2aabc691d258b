"""The `main` that calls a C function on the examples in a permalink."""

import math
import re
import struct
from typing import Any

from .. import ExampleCall
from .arguments import Array, Value, place_of_answer
from .codec import CCodec
from .signature import Signature

TYPES = {"b": "char", "B": "unsigned char", "h": "short", "i": "int", "I": "unsigned", "f": "float", "d": "double"}
TYPES |= {"q": "long", "Q": "unsigned long"}
_SHOW = (
    '#define _SHOW(x) printf(_Generic(x,float:"%.7g",double:"%.17g",long double:"%.17Lg",long:"%ld",long long:"%lld",'
    'unsigned:"%u",unsigned long:"%lu",char*:"%s",int*:"%ls",default:"%d"),x)'
)


def example_main(signature: Signature, call: ExampleCall) -> str:
    assert isinstance(call.codec, CCodec)
    lines = []
    for case in call.examples:
        values, declarations = call.codec.values_for(case.args), list[str]()
        words = [_written(value, declarations) for value in values]
        for at, parameter in enumerate(signature.parameters):  # In the old style, no call converts its arguments.
            if parameter.item in "fdqQ" and not parameter.depth:
                words[at] = f"({TYPES[parameter.item]}){words[at]}"
        if signature.is_macro:  # It may assign to its arguments.
            declarations += [f"__auto_type _p{at}={word};" for at, word in enumerate(words)]
            words = [f"_p{at}" for at in range(len(words))]
        called = f"{signature.name}({','.join(words)})"
        expected = None if call.is_in_other_form else case.expected
        place = place_of_answer(values) if call.in_argument else None
        if call.prints:
            shown = f"{called};"
        elif place is not None:
            shown = f"{called};{_shown_array(words[place], values[place], expected)}"
        else:
            shown = _shown_result(called, expected)
        lines.append(f' {{{"".join(declarations)}{shown}puts("");}}')
    main = "\n".join(["int main(){", *lines, "}"])
    return f"{_SHOW}\n{main}" if "_SHOW" in main else main


def _written(value: Value, declarations: list[str]) -> str:
    """Arrays are static, so that their addresses fit an `int`, as they do in the driver."""
    if isinstance(value, Array):
        size = len(value.items) + value.room // struct.calcsize(f"={value.item}")
        declaration = f"{TYPES[value.item]} {{}}[{size}]", _initializer(value)
    elif isinstance(value, list):
        rows = [_written(row, declarations) for row in value]
        declaration = f"{_row_type(value)}*{{}}[]", f"{{{','.join([*rows, '0'])}}}"
    elif isinstance(value, float):
        return repr(value) if math.isfinite(value) else {"inf": "1/0.", "-inf": "-1/0."}.get(repr(value), "0/0.")
    else:
        return f"{value}" if abs(value) < 2**31 else f"{value}L"
    name = f"_{len(declarations)}"
    declarations.append(f"static {declaration[0].format(name)}={declaration[1]};")
    return name


def _row_type(rows: list[Any]) -> str:
    return TYPES[rows[0].item] if rows and isinstance(rows[0], Array) else "void"


def _initializer(array: Array) -> str:
    if isinstance(array.items, bytes) and array.item in "bB":
        escaped = re.sub(rb'[^ -~]|["\\]', lambda byte: b"\\%03o" % byte[0][0], array.items)
        return f'"{escaped.decode()}"'
    return f"{{{','.join(_written(item, []) for item in array.items) or 0}}}"


def _shown_result(called: str, expected: Any) -> str:
    if isinstance(expected, str):  # A character, or a pointer that may have been returned as an int.
        as_text = f'_Generic({called},int*:"%ls",default:"%s")'
        return f'long _r=(long){called};printf(_r>255?{as_text}:"%c",_r);'
    if isinstance(expected, list | tuple):
        return f"__auto_type _r={called};{_shown_items('_r', len(expected))}"
    return f"_SHOW({called});"


def _shown_array(name: str, value: Value, expected: Any) -> str:
    if isinstance(value, list):
        row = f"{name}[_row]"
        is_text = not value or not isinstance(value[0], Array) or value[0].role == "text"
        shown = f"_SHOW({row});" if is_text else _shown_items(row, len(value[0].items))
        return f'for(int _row=0;_row<{len(value)};_row++){{{shown}puts("");}}'
    assert isinstance(value, Array)
    if isinstance(expected, str) or (expected is None and value.role != "list"):
        return f"_SHOW({name});"
    if isinstance(expected, int | float):
        return f"_SHOW(*{name});"
    widths = [len(row) if isinstance(row, list | tuple) else 1 for row in expected or ()]
    return _shown_items(name, len(value.items) if expected is None else sum(widths))


def _shown_items(array: str, count: int) -> str:
    return f'for(int _i=0;_i<{count};_i++)_SHOW({array}[_i]),printf(" ");'
