"""C functions and macros. A file is compiled once, with a driver that can give any values to its parameters."""

from collections.abc import Sequence
from pathlib import Path
from types import MappingProxyType

from ....challenges.comparisons import Args
from ...codec import Codec
from .. import Build, ExampleCall, Function, Functions, Surroundings
from .arguments import Style
from .codec import CCodec
from .footer import example_main
from .signature import Parameter, Signature, signature_of

# As on TIO, addresses then fit an `int`, in which golfers pass them.
LOW_ADDRESSES = ("-fno-pie", "-no-pie")

_CALLER = """
#line 1 "the call"
extern long long golfbench_integers[];
extern double golfbench_reals[];
void golfbench_keep(int, void *);
void golfbench_call(void) {{
{declarations}
{call}
}}
"""
# A `void` function is taken to return a null pointer.
_KEEP_RESULT = """
__auto_type golfbench_result = __builtin_choose_expr(
    __builtin_types_compatible_p(__typeof__({call}), void), ({call}, (void *)0), {call});
__auto_type golfbench_wide = _Generic(golfbench_result,
    long double: (double)_Generic(golfbench_result, long double: golfbench_result, default: 0),
    default: golfbench_result);
golfbench_keep(_Generic(golfbench_wide, _Bool: 'B', char: 'b', signed char: 'b', unsigned char: 'B', short: 'h',
    unsigned short: 'H', int: 'i', unsigned: 'I', unsigned long: 'Q', unsigned long long: 'Q', float: 'f', double: 'd',
    char *: 's', const char *: 's', unsigned char *: 's', void *: 's', int *: 'w', default: 'q'), &golfbench_wide);
"""


class C(Functions):
    codecs = MappingProxyType(
        {
            "": CCodec(Style()),
            "arrays with their lengths last": CCodec(Style(lengths_last=True)),
            "arrays with their width first": CCodec(Style(width_first=True)),
            "character codes": CCodec(Style(character_codes=True)),
        }
    )
    driver_file = Path(__file__).with_name("driver.c")
    has_signatures = always_returns = answers_in_argument = True

    def holds_function(self, function: Function) -> bool:
        return signature_of(function) is not None

    def function_name(self, source: bytes, entry: str) -> str:
        return _signature(Function(source, entry)).name

    def may_keep_state(self, source: bytes) -> bool:
        return True

    def needed_flags(self, function: Function) -> dict[str, str]:
        why = "without it a last `a+=b` returns b on x86-64, and with it an overflow aborts"
        return {"-ftrapv": why} if _signature(function).ends_in_sum else {}

    def codec_for(self, codec: Codec, function: Function) -> Codec:
        assert isinstance(codec, CCodec)
        return CCodec(codec.style, _signature(function))

    def builds(self, function: Function, samples: Sequence[Args]) -> list[Build]:
        signature = _signature(function)
        if signature.is_macro:
            types = [
                _type_for([args[at] for args in samples if at < len(args)]) for at in range(len(signature.parameters))
            ]
        else:
            types = [*map(_passed_as, signature.parameters)]
        names = [f"golfbench_{at}" for at in range(len(types))]
        declarations = "\n".join(
            f"{kind} {names[at]} = ({kind})golfbench_{'reals' if kind == 'double' else 'integers'}[{at}];"
            for at, kind in enumerate(types)
        )
        called = f"{signature.name}({', '.join(names)})"
        calls = [_KEEP_RESULT.format(call=called)]
        if signature.is_macro:  # It may be a statement.
            calls.append(f"{called};")
        # The driver goes first, so that an array which the solution overruns is the last thing in memory.
        driver = {"driver.c": self.driver_file.read_bytes()}
        callers = [_CALLER.format(declarations=declarations, call=call).encode() for call in calls]
        return [Build(driver | {"solution.c": function.source + caller}, LOW_ADDRESSES) for caller in callers]

    def surroundings(self, function: Function, code: bytes, call: ExampleCall) -> Surroundings:
        return Surroundings("", example_main(_signature(function), call), LOW_ADDRESSES)


FUNCTIONS = C()


def _signature(function: Function) -> Signature:
    """With none to be found, the compiler will say that the entry is missing."""
    return signature_of(function) or Signature(function.entry)


def _passed_as(parameter: Parameter) -> str:
    if parameter.depth:
        return "void *"
    return "double" if parameter.is_real else "long long"


def _type_for(values: Sequence[object]) -> str:
    """A macro's parameters have no types, so the cases give them."""
    for kind, name in (str | bytes, "char *"), (list | tuple, "int *"), (float, "double"):
        if any(isinstance(value, kind) for value in values):
            return name
    return "int"
