"""The quick test that every candidate meets: first the cases that have killed most others."""

from collections import Counter
from dataclasses import replace

from ..challenges.declaration import Case
from ..judging.attempt import attempt
from ..running.launch import Launch
from ..running.runner import Way
from ..solutions.forms import detect_form

STAGES = (3, 24)  # A batch runs to its end, so the first ones are short.


class Screen:
    def __init__(self, launch: Launch, cases: list[Case]) -> None:
        self.launch, self.cases = launch, cases
        self.order = list(range(len(cases)))
        self.kills: Counter[int] = Counter()
        self.tried = 0
        self.detected = self._form(launch.solution.source)

    def passes(self, code: bytes) -> bool:
        solution = replace(self.launch.solution, code=code)
        try:
            compile(solution.source, "candidate", "exec", dont_inherit=True)
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            return False
        self.tried += 1
        launch = self.launch._replace(solution=solution)
        done = 0
        while done < len(self.order):
            end = next((stage for stage in STAGES if stage > done), len(self.order))
            # The last stage runs under another hash seed, to catch a dependence on the order of a set.
            way = Way(seed=None if end in STAGES else 100 + self.tried % 3)
            report = attempt(launch, [self.cases[number] for number in self.order[done:end]], way)
            done += report.passed
            if report.miss:
                self.kills[self.order[done]] += 1 if done < STAGES[0] else 10
                self.order.sort(key=lambda number: -self.kills[number])
                return False
        return self._form(solution.source) == self.detected

    def _form(self, source: bytes) -> str:
        """The result must be read as the same form as the input, with no more said about it."""
        forms = self.launch.solution.hole.venue.forms
        return detect_form(source, "python", self.launch.solution.entry) if forms[1:] else forms[0]
