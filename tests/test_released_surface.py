"""The public surface of commit 5f1aa8b. A later release may add to it, and must keep all of it working."""

import inspect

import click
import pytest

import golfbench
from golfbench import Canvas
from golfbench.commands import golfbench as command_line

CHECKER = "args, expected, got"
SIGNATURES = {
    golfbench.Case: "args, expected",
    golfbench.Domain: "size, inputs",
    golfbench.Challenge: "*, name, examples=(), cases=None, reference=None, strategy=None, domain=None, compare=..., "
    "read_input=None, write_input=None, read_output=None, write_output=None, shapes=..., draw=None, venue=None, "
    "entry=None, timeout=None",
    golfbench.judge: "file, challenge=None, *, cases=None, seed=0",
    golfbench.exact: CHECKER,
    golfbench.text: CHECKER,
    golfbench.same_set: CHECKER,
    golfbench.multiset: CHECKER,
    golfbench.truthy: CHECKER,
    golfbench.partition: CHECKER,
    golfbench.close: "tolerance=1e-9",
    golfbench.close(): CHECKER,
    golfbench.canonical: "key",
    golfbench.canonical(str): CHECKER,
    golfbench.Picture: "text, canvas=None, dot=None, walk=()",
    golfbench.Step: "lit, caption, left, right",
    Canvas: "caption='', key=None",
    Canvas.line: "self, points, colour='black', width=2",
    Canvas.box: "self, corner, size, fill, outline='', mark=''",
    Canvas.disc: "self, centre, radius, fill, outline='', mark=''",
    Canvas.text: "self, at, words, colour='black', size=13, centred=False",
    Canvas.svg: "self",
}
NAMES = "Canvas Case Challenge Domain InputError Picture Step canonical close exact judge multiset partition same_set"
NAMES += " text truthy"

# A flag that takes a value ends in `=`, followed by its choices if it has any.
OVERRIDES = "--challenge= --language= --form=function,program"
JUDGE_OPTIONS = "--jobs= -j= --no-cache --sandbox"
DEPTH = "--cases= --budget= --seed= --strict"
OUTPUT = "-o= --output="
# For each command: the fewest and the most arguments, and its flags.
COMMANDS = {
    "check": (0, 99, f"{DEPTH} --exhaustive --shard= --save --watch --no-skips --json {OVERRIDES} {JUDGE_OPTIONS}"),
    "score": (0, 0, f"--check --retire --no-skips --json {JUDGE_OPTIONS}"),
    "run": (2, 2, f"--args --json {OVERRIDES} {JUDGE_OPTIONS}"),
    "verify": (3, 3, "--json"),
    "show": (2, 3, "--format=text,svg,dot"),
    "compare": (1, 2, f"{DEPTH} --json {OVERRIDES} {JUDGE_OPTIONS}"),
    "versions": (1, 1, f"--restore= --json {OVERRIDES}"),
    "shorten": (1, 1, f"{OUTPUT} --budget= --no-pack --chars --bold --seed= --shard= {OVERRIDES} {JUDGE_OPTIONS}"),
    "pack": (1, 1, f"{OUTPUT} --budget= --chars {OVERRIDES} {JUDGE_OPTIONS}"),
    "unpack": (1, 1, OUTPUT),
    "export": (0, 0, f"{OUTPUT} --cases= --json {JUDGE_OPTIONS}"),
    "merge": (1, 1, f"--cases= --json {JUDGE_OPTIONS}"),
    "find": (1, 1, "--names= --match= --budget= --memory= --layout= --jobs= -j= --json"),
    "answer": (1, 1, f"--site=tio,ato {OVERRIDES} {JUDGE_OPTIONS}"),
    "import": (1, 1, f"{OUTPUT} --force --json"),
    "report": (0, 0, f"{OUTPUT} {JUDGE_OPTIONS}"),
    "init": (0, 1, "--empty"),
    "new": (
        1,
        1,
        "--from= --venue=se,code.golf,neurips --compare=exact,text,set,multiset,float,truthy,partition"
        " --layout=arrows,columns,blocks,decision,terms,output --io=flexible,strict",
    ),
    "languages": (0, 99, f"--no-skips --json {JUDGE_OPTIONS}"),
}

FAILURE = {"args": list, "expected": int, "got": int, "reason": str}
RESULT = {"challenge": str, "solution": str, "language": str, "form": str, "bytes": int, "chars": int}
RESULT |= {"verdict": str, "cases": int, "cached": bool, "notes": list}
PASSED, FAILED = RESULT | {"failure": type(None)}, RESULT | {"failure": FAILURE}
DIFFERENCE = {"args": list, "expected": int, "a": int, "b": int, "right": str, "reasons": {"a": type(None), "b": str}}
PAIR = {"a": PASSED, "b": FAILED, "bytes": int, "chars": int, "speed": float, "cases": int}
PAIR |= {"changes": [{"old": str, "new": str, "bytes": int}], "difference": DIFFERENCE}
IMPORTED = {"language": str, "bytes": int, "header": str, "footer": str, "input": str, "args": list, "options": list}
A, B = "solutions/double/a.py", "solutions/double/b.py"
LINK = "https://ato.pxeger.com/run?1=m70iLzU7PzexJHHBgqWlJWm6FksMFYy0lxQnJRdDBWASAA"
JSON = [
    (["check"], {"results": [PASSED, FAILED]}),
    (["score"], {"results": [PASSED, FAILED], "stale": bool, "lost": list, "revoked": list}),
    (["compare", "double"], {"results": [PASSED | {"time": float}, FAILED | {"time": float}]}),
    (["compare", A, B], PAIR),
    (["verify", "double", "1", "3"], {"challenge": str, "verdict": str, "failure": FAILURE}),
    (["run", A, "4"], int),
    (["versions", A], {"versions": [{"id": str, "bytes": int, "when": str, "state": str}]}),
    (["import", LINK, "-o", "out"], IMPORTED),
    (["languages", "python"], {"languages": [dict.fromkeys(["name", "verdict", "reason", "version", "path"], str)]}),
]


def test_names():
    assert set(NAMES.split()) <= set(golfbench.__all__) <= set(vars(golfbench))
    assert issubclass(golfbench.InputError, ValueError)
    assert golfbench.Case((1,), 2) == ((1,), 2)
    challenge = golfbench.Challenge(name="c", examples=[((), 1)])
    assert (challenge.compare, challenge.shapes) == (golfbench.exact, {})


@pytest.mark.parametrize(("public", "parameters"), SIGNATURES.items(), ids=lambda value: getattr(value, "__name__", ""))
def test_parameters(public, parameters):
    released = inspect.signature(eval(f"lambda {parameters}: 0")).parameters
    present = inspect.signature(public).parameters
    for position, old in enumerate(released.values()):
        new = present[old.name]
        assert new.kind == old.kind
        assert new.default is not new.empty if old.default is ... else new.default == old.default
        assert old.kind == old.KEYWORD_ONLY or list(present)[position] == old.name
    assert all(new.default is not new.empty for new in present.values() if new.name not in released)


@pytest.mark.parametrize("name", COMMANDS)
def test_commands_and_flags(name):
    fewest, most, flags = COMMANDS[name]
    parameters = command_line.get_command(click.Context(command_line), name).params
    arguments = [each for each in parameters if isinstance(each, click.Argument)]
    assert sum(each.required for each in arguments) <= fewest
    assert len(arguments) >= most or any(each.nargs == -1 for each in arguments)
    options = {word: each for each in parameters if isinstance(each, click.Option) for word in each.opts}
    for flag in flags.split():
        word, takes_value, choices = flag.partition("=")
        assert options[word].is_flag == (not takes_value)
        assert not choices or set(choices.split(",")) <= set(options[word].type.choices)
    assert {word for word, each in options.items() if each.required} <= {"-o", "--output"}


def test_help_and_version(bench):
    assert bench("-h").stdout == bench("--help").stdout
    assert "version" in bench("--version").stdout


def assert_shape(value, shape, place="the output"):
    if isinstance(shape, dict):
        for key, inner in shape.items():
            assert key in value, f"{place} has no key {key}"
            assert_shape(value[key], inner, key)
    elif isinstance(shape, list):
        for item, inner in zip(value, shape, strict=True):
            assert_shape(item, inner, place)
    else:
        assert type(value) is shape, place


@pytest.mark.parametrize(("words", "shape"), JSON, ids=[" ".join(words[:2])[:20] for words, _ in JSON])
def test_json_keys(double, words, shape):
    double.check("double", "lambda n:n*2")
    double.write(B, "lambda n:n*3")
    assert_shape(double.json(*words), shape)


def test_the_keys_that_judge_returns(double):
    assert_shape(golfbench.judge(double.write(B, "lambda n:n*3")), FAILED)
