"""The files of a new challenge."""

from ..challenges import comparisons
from ..challenges.casefile import format_cases
from .sources import Source

TOLERANCE = 1e-6
COMPARISONS = {
    "exact": "exact",
    "text": "text",
    "set": "same_set",
    "multiset": "multiset",
    "float": "close",
    "truthy": "truthy",
    "partition": "partition",
}
NO_RULES = "Write the rules here, with a link to their source. The first sentence is the task on the scoreboard."
SOLUTION = '''"""The readable solution. It answers the generated cases, so keep it plain."""


def solve(a: int, b: int) -> int:
    return a + b
'''
GENERATE = '''"""A Hypothesis strategy that draws the arguments of one call."""

from hypothesis import strategies as st

arguments = st.tuples(st.integers(-1000, 1000), st.integers(-1000, 1000))
'''


def chosen_comparison(source: Source, compare: str | None) -> comparisons.Comparison:
    """The one that `scaffold` declares."""
    word = compare or source.compare
    return comparisons.close(_tolerance(source)) if word == "float" else getattr(comparisons, COMPARISONS[word])


def comparison_in_code(source: Source | None, compare: str | None) -> str:
    word = compare or (source.compare if source else "exact")
    return f"close({_tolerance(source):.0e})".replace("e-0", "e-") if word == "float" else COMPARISONS[word]


def _tolerance(source: Source | None) -> float:
    """A paste's rounded answers may need more than the usual one."""
    return max(TOLERANCE, source.reading.tolerance if source and source.reading else 0)


def chosen_io(source: Source | None, venue: str | None, io: str | None) -> str:
    """A pasted list is taken to come from Stack Exchange, unless another venue is named."""
    is_from_a_post = source is not None and source.reading is not None and venue in (None, "se")
    return io or ("flexible" if is_from_a_post else "strict")


def scaffold(
    name: str, source: Source | None, venue: str | None, compare: str | None, io: str | None
) -> dict[str, str]:
    """The text of each file, by name. challenge.py comes last, so that a half-written folder is not a challenge."""
    comparison = comparison_in_code(source, compare)
    venue = venue or (source.venue if source else None)
    imports = f"Challenge, {comparison.partition('(')[0]}"
    settings = [f'name="{name}",', f"compare={comparison},"]
    if venue:
        settings.append(f'venue="{venue}",')
    if chosen_io(source, venue, io) == "flexible":
        settings.append('io="flexible",')
    if source and source.reading and source.reading.is_sequence:
        settings.append("sequence=True,")
    files = {"README.md": f"# {name}\n\n{NO_RULES}\n"}
    if source:
        head = f"from golfbench import {imports}\n\n"
        if source.is_raw:
            settings.append("write_input=str,  # Each input goes to the program exactly as its file has it.")
        files["cases.json"] = format_cases(source.cases)
        settings.append('cases="cases.json",')
    else:
        head = f"from golfbench import Case, {imports}\n\nfrom .solution import solve\n\n"
        files |= {"solution.py": SOLUTION, "generate.py": GENERATE}
        settings += ["reference=solve,", "examples=[Case((3, 4), 7)],", 'strategy="generate:arguments",']
    body = "".join(f"    {line}\n" for line in settings)
    return files | {"challenge.py": f"{head}challenge = Challenge(\n{body})\n"}
