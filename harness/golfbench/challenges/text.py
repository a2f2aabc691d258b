"""One challenge's inputs and answers as text: in its own forms where it declares them, or else the default ones."""

from typing import Any, NamedTuple

from ..errors import BrokenChallenge, InputError
from . import textforms
from .comparisons import Args, Traits, trim_lines
from .declaration import Case, Challenge
from .guard import Guard
from .stored import StoredCases
from .venues import Venue


class ChallengeText(NamedTuple):
    declaration: Challenge
    venue: Venue
    traits: Traits
    guard: Guard
    stored: StoredCases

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

    def read_output(self, text: str, expected: Any) -> Any:
        """Printed text as an answer of the expected kind. Raises InputError if it is no answer."""
        if self.venue.trims_lines:
            text = trim_lines(text)
        if self.venue.refuses_blank_output and not text.strip():
            raise InputError(f"blank output never passes on {self.venue.name}")
        if reader := self.declaration.read_output:
            return self.guard.call("output reader", reader, text, may_refuse=True)
        if self.traits.as_text:
            return text
        if self.venue.trims_lines and isinstance(expected, str) and text == trim_lines(expected):
            return expected
        return textforms.read_output(text, expected, exact_spelling=self.traits.exact_spelling)

    def write_output(self, value: Any) -> str:
        return self.guard.call("output writer", self.declaration.write_output or textforms.write_value, value)
