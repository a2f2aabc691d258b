"""A header, footer and input that make a solution run its examples on another site."""

from collections.abc import Sequence

from ..challenges.declaration import Case
from ..challenges.values import plain
from ..files import is_utf8
from ..languages.functions import ExampleCall
from ..solutions.choices import answers
from ..solutions.choices.sequences import ENDLESS, MODES
from ..solutions.solution import Solution
from .ato import runner_for
from .snippet import Snippet

MOST_EXAMPLES = 12
MOST_COMPILATIONS = 4  # ATO compiles a program anew for each example.
MOST_INPUT = 4000


def demo(solution: Solution, examples: Sequence[Case], site: str, language: str) -> Snippet:
    """`language` is the site's name for it."""
    convention, functions = solution.convention, solution.language.functions
    code = solution.readable_code if site == "tio" else solution.code_to_run  # TIO converts it for the interpreter.
    headers, footers = [solution.prelude, solution.settings.header], [solution.settings.footer, solution.epilogue]
    flags = [*solution.language.site_flags, *solution.flags]
    examples = examples[: 1 if ENDLESS in convention.choices else MOST_EXAMPLES]
    if convention.more_stack and functions:
        flags += functions.more_stack_flags
        # A header would keep a function with no name from being first.
        (footers if convention.is_function else headers).append(functions.more_stack_header)
    if any(headers) and code.startswith(b"#!") and not solution.settings.header:
        headers.insert(0, code.partition(b"\n")[0].decode(errors="replace"))  # Perl reads flags from the first line.
    runner, args = "", list[bytes]()
    if convention.is_function and functions:
        around = functions.surroundings(solution.function, solution.code, _example_call(solution, examples))
        headers.append(around.header)
        footers.append(around.footer)
        flags += around.flags
        stdin = around.input.encode()
    else:
        stdin, args = solution.program_input(examples[0].args)
        if site == "ato" and (more := _more_examples(solution, examples[1:])):
            runner = runner_for(flags, more)
    header, footer = ("\n".join(filter(None, parts)).encode() for parts in (headers, footers))
    counts = "characters" if solution.code_page and solution.score() == solution.score("chars") else "bytes"
    words = tuple(arg.decode(errors="replace") for arg in args)
    return Snippet(language, header, code, footer, stdin, words, tuple(flags), counts, runner)


def _example_call(solution: Solution, examples: Sequence[Case]) -> ExampleCall:
    convention = solution.convention
    given = [Case(plain(convention.arguments(solution.challenge, case.args)), case.expected) for case in examples]
    while len(given) > 1 and len(repr([case.args for case in given])) > MOST_INPUT:
        given.pop()
    other_forms = {*answers.FORMS, answers.LIST_OF_ONE, *MODES}
    return ExampleCall(
        given,
        solution.codec,
        curried_over=len(given[0].args) if convention.curried else 0,
        prints=convention.prints,
        may_fail=convention.may_end_in_error,
        in_argument=answers.IN_ARGUMENT in convention.choices,
        is_in_other_form=not other_forms.isdisjoint(convention.choices),
        terms=MOST_EXAMPLES if ENDLESS in convention.choices else 0,
    )


def _more_examples(solution: Solution, examples: Sequence[Case]) -> list[list[str]]:
    """For each, its standard input and then its arguments. The runner shows only what is printed."""
    if {answers.AS_STATUS, answers.ON_STDERR} & {*solution.convention.choices}:
        return []
    found, room = [], MOST_INPUT
    for case in examples[: MOST_COMPILATIONS - 1] if solution.language.compile else examples:
        stdin, args = solution.program_input(case.args)
        room -= len(whole := b" ".join([stdin, *args]))
        if room >= 0 and is_utf8(whole) and b"\0" not in whole:
            found.append([word.decode() for word in (stdin, *args)])
    return found
