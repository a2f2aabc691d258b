"""The quick test that every candidate meets: first the cases that have killed most others."""

from collections import Counter
from dataclasses import replace

from ..challenges.declaration import Case
from ..judging.batch import run_batch
from ..running.executable import Executable
from ..running.runner import RunOptions
from ..solutions.forms import detect_form

STAGES = (3, 24)  # A batch runs to its end, so the first ones are short.


class Screen:
    def __init__(self, executable: Executable, cases: list[Case]) -> None:
        self.executable, self.cases = executable, cases
        self.order = list(range(len(cases)))
        self.kills: Counter[int] = Counter()
        self.tried = 0
        self.detected = self._form(executable.solution.source)

    def passes(self, code: bytes) -> bool:
        solution = replace(self.executable.solution, code=code)
        try:
            compile(solution.source, "candidate", "exec", dont_inherit=True)
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            return False
        self.tried += 1
        executable = self.executable._replace(solution=solution)
        done = 0
        while done < len(self.order):
            end = next((stage for stage in STAGES if stage > done), len(self.order))
            # The last stage runs under another hash seed, to catch a dependence on the order of a set.
            options = RunOptions(seed=None if end in STAGES else 100 + self.tried % 3)
            report = run_batch(executable, [self.cases[number] for number in self.order[done:end]], options)
            done += report.passed
            if report.failure:
                self.kills[self.order[done]] += 1 if done < STAGES[0] else 10
                self.order.sort(key=lambda number: -self.kills[number])
                return False
        return self._form(solution.source) == self.detected

    def _form(self, source: bytes) -> str:
        """The result must be read as the same form as the input, with no more said about it."""
        forms = self.executable.solution.challenge.venue.forms
        return detect_form(source, "python", self.executable.solution.entry) if forms[1:] else forms[0]
