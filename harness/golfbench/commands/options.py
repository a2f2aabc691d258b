"""The options and arguments that several commands share."""

import os
import re
import sys
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from functools import wraps
from pathlib import Path
from typing import Any, NamedTuple, NoReturn, TypeVar

import click
from click.shell_completion import CompletionItem

from ..challenges.comparisons import Args
from ..challenges.declaration import Case
from ..challenges.loaded import LoadedChallenge
from ..errors import BrokenChallenge, InputError
from ..files import decode, read_text
from ..judging.judge import Judge
from ..judging.plan import JudgeOptions, Plan
from ..judging.verdict import Result
from ..reports import terminal
from ..reports.replay import ReplayOptions
from ..reports.results import result_lines
from ..scoring.versions import replace_file
from ..solutions.convention import FORMS
from ..solutions.solution import Solution
from ..wording import plural
from ..workspace import Overrides, Workspace

T = TypeVar("T")
Callback = Callable[..., Any]
MAX_TYPED = 16 << 20
TAKES_TEXT = {"ignore_unknown_options": True}  # An input may well be `-5`.


def complete_challenge(context: object, parameter: object, start: str) -> list[CompletionItem]:
    with suppress(InputError, BrokenChallenge):
        return [CompletionItem(name) for name in Workspace.find().topics_by_challenge() if name.startswith(start)]
    return []


def complete_target(context: object, parameter: object, start: str) -> list[CompletionItem]:
    """A shell cannot mix our words with its own file names, so it gets those only when we have none."""
    names = [] if "/" in start else complete_challenge(context, parameter, start)
    if not names:
        return [CompletionItem(start, type="file")]
    return names + [CompletionItem(name) for name in sorted(os.listdir()) if start and name.startswith(start)]


def _file(context: object, parameter: object, name: str) -> Path:
    if name == "-":
        raise InputError("-o needs the name of a file")
    return Path(name)


def _read_shard(context: object, parameter: object, text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    match = re.fullmatch(r"\s*(\d{1,9})\s*/\s*(\d{1,9})\s*", text)
    if not match or not 1 <= int(match[1]) <= int(match[2]):
        raise InputError(f"--shard takes I/N, where I is from 1 to N, such as 2/8; not {text!r}")
    return int(match[1]), int(match[2])


def shard(description: str) -> Callable[[Callback], Callback]:
    return click.option("--shard", metavar="I/N", callback=_read_shard, help=description)


as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
no_skips = click.option("--no-skips", is_flag=True, help="Fail if a file is skipped for want of an interpreter.")
output = click.option("-o", "--output", required=True, type=click.Path(), callback=_file, help="Where to write.")
golfed_file = click.argument("file", type=click.Path(path_type=Path))
seconds = click.FloatRange(0, 1e9, min_open=True)


def overrides(command: Callback) -> Callback:
    """Gives the command an `overrides` argument."""

    @click.option(
        "--challenge", metavar="NAME", shell_complete=complete_challenge, help="For a file outside solutions/."
    )
    @click.option("--language", metavar="NAME", help="Instead of the one that the extension implies.")
    @click.option("--form", type=click.Choice(FORMS), help="Instead of the one that is detected.")
    @wraps(command)
    def wrapper(challenge: str | None, language: str | None, form: str | None, **rest: Any) -> Any:
        return command(overrides=Overrides(challenge, language, form), **rest)

    return wrapper


def judge_options(command: Callback) -> Callback:
    """Gives the command a `judge_options` argument."""

    @click.option("--jobs", "-j", type=click.IntRange(1), metavar="N", help="Workers; one for each core by default.")
    @click.option("--no-cache", is_flag=True, help="Neither read nor write the cache.")
    @click.option("--sandbox", is_flag=True, help="Run solutions under bubblewrap: no network, none of your files.")
    @wraps(command)
    def wrapper(jobs: int | None, no_cache: bool, sandbox: bool, **rest: Any) -> Any:
        return command(judge_options=JudgeOptions(jobs, not no_cache, sandbox), **rest)

    return wrapper


def replay_options(given: Overrides, with_cases: bool = True) -> ReplayOptions:
    """What the present command was told. `with_cases` is false where its `--seed` is not that of the cases."""
    told = click.get_current_context().params
    names = ["sandbox", "no_cache", "jobs", *(["cases", "seed", "strict", "exhaustive"] if with_cases else [])]
    return ReplayOptions(given, **{name: told[name] for name in names if name in told})


def read_typed(word: str, read: Callable[[str], T]) -> T:
    """Read what an argument stands for: standard input, a file, or its own text."""
    if word == "-":
        data = sys.stdin.buffer.read(MAX_TYPED + 1)
        if len(data) > MAX_TYPED:
            raise InputError(f"standard input is larger than the limit of {MAX_TYPED >> 20} MiB")
        place, text = "standard input: ", decode(data, "standard input")
    elif os.path.exists(word) and not os.path.isdir(word):
        place, text = f"{word}: ", read_text(Path(word), MAX_TYPED)
    else:
        place = f"there is no file {word}, and as text: " if word.endswith((".txt", ".in", ".out", ".json")) else ""
        text = decode(os.fsencode(word), "the input")
    try:
        return read(text)
    except InputError as error:
        raise InputError(f"{place}{error}") from None


def read_case(challenge: LoadedChallenge, word: str) -> Case:
    """A typed input with its right answer."""
    given: Args | Case = read_typed(word, challenge.text.read_input)
    return given if isinstance(given, Case) else challenge.solve(tuple(given))


def refuse_overwriting(source: Path, output: Path) -> None:
    if output.exists() and source.exists() and output.samefile(source):
        raise InputError(f"{output} is the input, which is never overwritten: name another file with -o")
    if output.is_dir():
        raise InputError(f"cannot write {output}: it is a folder")


def write_output(output: Path, content: bytes, written_before: Collection[bytes] = (), code_page: str = "") -> None:
    """The rule of every `-o`: what is replaced is kept, unless this command wrote it a moment ago."""
    if kept := replace_file(output, content, written_before):
        import shlex

        command = shlex.join(["golfbench", "versions", str(output.absolute() if output.name[0] == "-" else output)])
        size = plural(kept._replace(code_page=code_page).score, "byte")
        terminal.warn(f"replaced {output}; `{command} --restore {kept.id}` puts back its {size}")


def name_width(solutions: Sequence[Solution]) -> int:
    return min(44, max((len(solution.name) for solution in solutions), default=0))


def result_printer(solutions: Sequence[Solution], given: Overrides, silent: bool) -> Callable[[Result], None]:
    width, replay = name_width(solutions), replay_options(given)
    return lambda result: None if silent else terminal.say(*result_lines(result, width, replay))


class CaseOptions(NamedTuple):
    """What the command line says about which cases run, and how."""

    cases: int | None = None
    budget: float | None = None
    seed: int | None = None
    strict: bool = False

    def plan(self, workspace: Workspace) -> Plan:
        return Plan.from_settings(workspace.settings, self.cases, self.budget, self.seed)._replace(strict=self.strict)


def case_options(command: Callback) -> Callback:
    """Gives the command a `case_options` argument."""

    @click.option("--cases", type=click.IntRange(0), metavar="N", help="Run this many generated cases, however slow.")
    @click.option("--budget", type=seconds, metavar="SECONDS", help="A file's time for generated cases.")
    @click.option("--seed", type=int, metavar="N", help="Generate other cases.")
    @click.option("--strict", is_flag=True, help="Run every case in a fresh process.")
    @wraps(command)
    def wrapper(cases: int | None, budget: float | None, seed: int | None, strict: bool, **rest: Any) -> Any:
        return command(case_options=CaseOptions(cases, budget, seed, strict), **rest)

    return wrapper


def require_pass(judge: Judge, solution: Solution, given: Overrides, purpose: str) -> Result:
    """Judge a file. Unless it passes, show why and end the command."""
    result = judge.judge(solution, Plan.from_settings(judge.workspace.settings))
    if not result.passed:
        refuse_failure(result, given, purpose)
    return result


def refuse_failure(result: Result, given: Overrides, purpose: str) -> NoReturn:
    terminal.status("")
    print(*result_lines(result, options=replay_options(given, with_cases=False)), sep="\n", file=sys.stderr)
    terminal.warn(f"only a file that passes can be {purpose}")
    raise click.exceptions.Exit(result.verdict.exit_status or 1)
