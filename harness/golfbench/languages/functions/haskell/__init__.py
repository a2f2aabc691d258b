"""Haskell functions, operators and bare expressions. A file is compiled once, with types taken from the cases."""

import re
from collections.abc import Sequence
from pathlib import Path
from types import MappingProxyType

from ....challenges.comparisons import Args
from ...codec import Codec
from .. import Build, ExampleCall, Function, Functions, Surroundings
from .codec import HaskellCodec, literal, type_example
from .source import bare_expression, declarations, is_operator, main_name

_PRAGMAS = r"(?s)(?:\s*\{-#.*?#-\})*"
_AS_MAIN = ("-main-is", "Driver")


class Haskell(Functions):
    codecs = MappingProxyType(
        {
            "": HaskellCodec(),
            "Haskell tuples": HaskellCodec(tuples=True),
            "Char": HaskellCodec(chars=True),
            "Haskell tuples and Char": HaskellCodec(tuples=True, chars=True),
        }
    )
    driver_file = Path(__file__).with_name("Driver.hs")
    has_signatures = True

    def holds_function(self, function: Function) -> bool:
        text = _text(function.source)
        if any(each.name == "main" or each.words[0] == "module" for each in declarations(text)):
            return False
        return bool(bare_expression(text) or main_name(text, function.entry))

    def function_name(self, source: bytes, entry: str) -> str | None:
        text = _text(source)
        return None if bare_expression(text) else main_name(text, entry) or entry

    def may_keep_state(self, source: bytes) -> bool:
        return False

    def codec_for(self, codec: Codec, function: Function) -> Codec:
        assert isinstance(codec, HaskellCodec)
        return codec.for_source(function.source)

    def builds(self, function: Function, samples: Sequence[Args]) -> list[Build]:
        """First with the cases' types, which Haskell's own defaults complete. Then with the function's own."""
        text = _text(function.source)
        solutions = [_module(text, function.entry, "golfbench()=")]
        if samples and len({*map(len, samples)}) == 1:
            typed = HaskellCodec().for_source(function.source).typed_arguments(samples)
            examples = " ".join(map(type_example, zip(*typed)))
            # A binding with no parameter has one type, and the call that is never made says which.
            typing = f"golfbench()=golfbench'\ngolfbench'=(\\g->(\\x _->x)g(g {examples}))"
            solutions.insert(0, _module(text, function.entry, typing))
        driver = {"Driver.hs": self.driver_file.read_bytes()}
        return [Build({"solution.hs": solution.encode(errors="replace")} | driver, _AS_MAIN) for solution in solutions]

    def surroundings(self, function: Function, code: bytes, call: ExampleCall) -> Surroundings:
        assert isinstance(call.codec, HaskellCodec)
        text, name = _text(code), self.function_name(function.source, function.entry)
        inputs = call.codec.typed_arguments([case.args for case in call.examples])
        parameters = [f"_{number}" for number in range(len(inputs[0]))]
        called = " ".join([_callable(name) if name else "golfed", *parameters])
        listed = ",\n  ".join(literal(args if len(args) != 1 else args[0]) for args in inputs)
        main = f"main=mapM_(\\({','.join(parameters)})->{_shown(called, call)})[\n  {listed}]"
        bare = None if name else bare_expression(text)
        if not bare:
            return Surroundings("", main)
        if bare.start == 0 and "\n" not in text.strip() and function.source == code:
            return Surroundings("module Main where{golfed=(", f" );{main}}}")
        # Nothing that stands around the code can give a name to one of its lines.
        return Surroundings("{- The footer has this code again, with a name.", f"-}}\n{_named(text, 'golfed')}\n{main}")


FUNCTIONS = Haskell()


def _text(source: bytes) -> str:
    return source.decode("utf-8-sig", "replace")


def _callable(name: str) -> str:
    return f"({name})" if is_operator(name) else name


def _named(text: str, name: str) -> str:
    bare = bare_expression(text)
    return f"{text[: bare.start]}{name}= {text[bare.start :]}" if bare else text


def _module(text: str, entry: str, export: str) -> str:
    """A bare expression is given a parameter, so that its type stays general."""
    function = "golfed()" if bare_expression(text) else _callable(main_name(text, entry) or entry)
    pragmas = re.match(_PRAGMAS, text)
    head = pragmas[0] if pragmas else ""
    body = _named(text, "golfed()")[len(head) :]
    line = head.count("\n") + 1
    start = f'{head}\nmodule Solution(golfbench)where\n{{-# LINE {line} "solution.hs" #-}}\n'
    return f'{start}{body}\n{{-# LINE 1 "after the file" #-}}\n{export}({function})\n'


def _shown(called: str, call: ExampleCall) -> str:
    answers = [case.expected for case in call.examples]
    if call.prints:
        return f'{called}>>putStrLn""'
    if call.terms:
        return f"print(take {call.terms}({called}))"
    is_text = all(isinstance(answer, str) for answer in answers) and any(len(answer) != 1 for answer in answers)
    return f"{'putStrLn' if is_text and not call.is_in_other_form else 'print'}({called})"
