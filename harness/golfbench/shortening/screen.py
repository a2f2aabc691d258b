"""The screen: the quick test that every candidate meets. It starts with the cases that have rejected most others."""

from collections import Counter

from ..challenges.declaration import Case
from ..judging.batch import run_batch
from ..running.executable import Executable
from ..running.runner import RunOptions

BATCH_ENDS = (3, 24)  # A batch runs to its end even after a wrong answer, so the first ones are short.


class Screen:
    def __init__(self, executable: Executable, cases: list[Case]) -> None:
        self.executable, self.cases = executable, cases
        self.order = list(range(len(cases)))
        self.rejections: Counter[int] = Counter()
        """By the index of a case. A rejection after the first batch weighs more, since it took longer to find."""
        self.tried = 0
        self._form = executable.solution.detect_form()

    def passes(self, code: bytes) -> bool:
        solution = self.executable.solution.with_code(code)
        try:
            compile(solution.source, "candidate", "exec", dont_inherit=True)
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            return False
        self.tried += 1
        executable = self.executable.with_solution(solution)
        done = 0
        while done < len(self.order):
            end = next((end for end in BATCH_ENDS if end > done), len(self.order))
            # The last batch runs under another hash seed, to catch a dependence on the order of a set.
            options = RunOptions(seed=None if end in BATCH_ENDS else 100 + self.tried % 3)
            result = run_batch(executable, [self.cases[number] for number in self.order[done:end]], options)
            done += result.passed
            if result.failure:
                self.rejections[self.order[done]] += 1 if done < BATCH_ENDS[0] else 10
                self.order.sort(key=lambda number: -self.rejections[number])
                return False
        return solution.detect_form() == self._form  # Otherwise `check` would run the output file in another way.
