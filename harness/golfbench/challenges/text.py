"""One challenge's inputs and answers as text: in its own forms where it declares them, or else the default ones."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ..errors import BrokenChallenge, InputError
from . import textforms
from .comparisons import Args, Traits, trim_lines
from .decisions import are_decisions, decision
from .declaration import Case, Challenge
from .guard import Guard
from .printed import Notation, read_answer, read_truth
from .stored import StoredCases
from .venues import Venue


@dataclass
class ChallengeText:
    declaration: Challenge
    venue: Venue
    traits: Traits
    guard: Guard
    stored: StoredCases

    @cached_property
    def reads_words(self) -> bool:
        """Whether answers such as "yes" and "no" stand for true and false, though Python takes both for true."""
        return self.traits.as_truth and are_decisions([case.expected for case in self.stored.examples()])

    def read_input(self, text: str) -> Args | Case:
        """What a person typed. It is a whole Case if the text also gives the answer."""
        if reader := self.declaration.read_input:
            return self.guard.call("input reader", reader, text, may_refuse=True)
        example = self.stored.first_example
        return textforms.read_input(text, example.args if example else None)

    def write_input(self, args: Args) -> str:
        if writer := self.declaration.write_input:
            return self.guard.call("input writer", writer, *args)
        return textforms.write_input(*args)

    def check_input(self, args: Args) -> None:
        """Refuse arguments that the challenge's own reader would refuse as text."""
        try:
            if self.declaration.read_input:
                self.read_input(self.write_input(args))
        except BrokenChallenge:
            raise InputError(f"these are not the arguments that {self.declaration.name} takes") from None

    def read_output(self, text: str, expected: Any, notation: Notation) -> Any:
        """Printed text as an answer of the expected kind. Raises InputError if it is no answer."""
        if self.venue.trims_lines:
            text = trim_lines(text)
        if self.venue.refuses_blank_output and not text.strip():
            raise InputError(f"blank output never passes on {self.venue.name}")
        if reader := self.declaration.read_output:
            return self.guard.call("output reader", reader, text, may_refuse=True)
        if self.traits.as_text:
            return text
        text = notation.undecorated(text)
        if self.traits.as_truth:
            is_word = self.reads_words and decision(text) is not None
            return text.strip() if is_word else read_truth(text, notation)
        if self.venue.trims_lines and isinstance(expected, str) and text == trim_lines(expected):
            return expected
        return read_answer(text, expected, notation, exact_spelling=self.traits.exact_spelling)

    def write_output(self, value: Any) -> str:
        return self.guard.call("output writer", self.declaration.write_output or textforms.write_answer, value)
