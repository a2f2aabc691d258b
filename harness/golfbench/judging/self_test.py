"""The self-test of a language: its `hello` program must double a number."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..challenges.declaration import Case, Challenge
from ..files import digest
from ..languages.table import Language
from ..running.interpreters import Interpreter, find_interpreter
from ..running.interrupts import ThreadPool, result_of
from ..running.pool import count_cores
from ..solutions.solution import Solution, SolutionSettings
from ..workspace import Workspace
from .cache import FOLDER, Cache, harness_digest
from .judge import Judge
from .plan import JudgeOptions, Plan
from .verdict import Verdict

DOUBLING = Challenge(name="self-test", examples=[Case((21,), 42), Case((50,), 100)], venue="se")


class SelfTest(NamedTuple):
    language: Language
    interpreter: Interpreter | None
    verdict: Verdict | None  # None if there is nothing to run.
    reason: str = ""


def self_test(workspace: Workspace, judge_options: JudgeOptions, languages: Sequence[Language]) -> Iterator[SelfTest]:
    """With the cache, a pass is remembered for as long as the interpreter stays the same."""
    challenge = workspace.load_declared(DOUBLING)
    cache = Cache(workspace.root / FOLDER if judge_options.cache else None)

    def test(language: Language) -> SelfTest:
        if language.is_only_counted:
            return SelfTest(language, None, None, "its files are only counted")
        interpreter = find_interpreter(language)
        if interpreter and not language.hello:
            return SelfTest(language, interpreter, None, "it has no `hello` program to test it with")
        key = digest(language, interpreter, judge_options.sandbox, harness_digest())
        if not cache.get("self-tests", key):
            settings = SolutionSettings(language=language.name, form="program")
            hello = Solution.assemble(language.name, language.hello.encode(), challenge, settings, workspace.languages)
            if failure := judge.judge(hello, Plan().verdict_only()).failure:
                return SelfTest(language, interpreter, failure.verdict, failure.reason)
            cache.put("self-tests", key, True)
        return SelfTest(language, interpreter, Verdict.PASS)

    threads = ThreadPool(count_cores() + 1)
    try:
        with Judge(workspace, judge_options._replace(cache=False)) as judge:
            yield from map(result_of, [threads.submit(test, language) for language in languages])
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
