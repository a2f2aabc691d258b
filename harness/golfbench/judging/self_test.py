"""The self-test of a language: its `hello` program must double a number."""

from collections.abc import Sequence
from typing import NamedTuple

from ..challenges.declaration import Case, Challenge
from ..languages.table import Language
from ..running.interpreters import Interpreter, find_interpreter
from ..solutions.solution import Solution, SolutionSettings
from ..workspace import Workspace
from .judge import Judge
from .plan import JudgeOptions, Plan
from .verdict import Result

DOUBLING = Challenge(name="self-test", examples=[Case((21,), 42), Case((50,), 100)], venue="se")


class SelfTest(NamedTuple):
    language: Language
    interpreter: Interpreter | None
    result: Result | None  # None if the interpreter is there, but the language has no `hello`.


def self_test(workspace: Workspace, judge_options: JudgeOptions, languages: Sequence[Language]) -> list[SelfTest]:
    challenge = workspace.load_declared(DOUBLING)
    solutions = [
        Solution.assemble(
            language.name,
            language.hello.encode(),
            challenge,
            SolutionSettings(language=language.name, form="program"),
            workspace.languages,
        )
        for language in languages
    ]
    with Judge(workspace, judge_options._replace(cache=False)) as judge:
        results = list(judge.judge_all(solutions, Plan()))
    tests = []
    for language, result in zip(languages, results):
        interpreter = find_interpreter(language)
        tests.append(SelfTest(language, interpreter, None if interpreter and not language.hello else result))
    return tests
