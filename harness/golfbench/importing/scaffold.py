"""The files of a new challenge."""

from ..challenges.casefile import format_cases
from .sources import Source

COMPARISONS = {
    "exact": "exact",
    "text": "text",
    "set": "same_set",
    "multiset": "multiset",
    "float": "close(1e-6)",
    "truthy": "truthy",
    "partition": "partition",
}
SOLUTION = '''"""The readable solution. It answers the generated cases, so keep it plain."""


def solve(a: int, b: int) -> int:
    return a + b
'''
GENERATE = '''"""A Hypothesis strategy that draws the arguments of one call."""

from hypothesis import strategies as st

arguments = st.tuples(st.integers(-1000, 1000), st.integers(-1000, 1000))
'''


def scaffold(name: str, source: Source | None, venue: str | None, compare: str | None) -> dict[str, str]:
    """The declaration comes last: until it is written, the folder is no challenge."""
    comparison = COMPARISONS[compare or (source.compare if source else "exact")]
    venue = venue or (source and source.venue)
    imports = ["Case"] * (not source) + ["Challenge", comparison.partition("(")[0]]
    settings = [f'name="{name}",', f"compare={comparison},", *[f'venue="{venue}",'] * bool(venue)]
    files = {"README.md": f"# {name}\n\nWrite the rules here, with a link to their source.\n"}
    if source:
        settings += ["write_input=str,  # Each input goes to the program exactly as its file has it."] * source.is_raw
        files["cases.json"] = format_cases(source.cases)
        settings += [
            'cases="cases.json",',
            "# With these two, cases are also generated, and failures are shrunk:",
            "# reference=solve,  (after `from .solution import solve`)",
            '# strategy="generate:arguments",  (a Hypothesis strategy in generate.py)',
        ]
    else:
        files |= {"solution.py": SOLUTION, "generate.py": GENERATE}
        settings += ["reference=solve,", "examples=[Case((3, 4), 7)],", 'strategy="generate:arguments",']
    head = f"from golfbench import {', '.join(imports)}\n\n" + "from .solution import solve\n\n" * (not source)
    return files | {
        "challenge.py": head + "challenge = Challenge(\n" + "".join(f"    {line}\n" for line in settings) + ")\n"
    }
