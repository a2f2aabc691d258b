"""A header, footer and input that make a solution run its examples on another site."""

import json
from collections.abc import Sequence

from ..challenges.declaration import Case
from ..challenges.values import jsonable, plain
from ..running.runner import program_input
from ..solutions.forms import function_name, top_statements
from ..solutions.solution import Solution
from .links import Snippet

MOST_EXAMPLES = 12
MOST_INPUT = 4000

# For each driver: the header that names a lone function, and the line that finds one which follows helpers.
NAMING = {"python": "golfed=\\", "javascript": "golfed=", "ruby": "golfed="}
FINDING = {
    "python": "import ast,io\n"
    "_last=ast.Expression(ast.parse(io.open(__file__,'rb').read({size})).body[-1].value)\n"
    "golfed=__builtins__.eval(__builtins__.compile(_last,'','eval'))",
    "javascript": ";golfed=eval(`${{require('fs').readFileSync(__filename).slice(0,{size})}}`)",
    "ruby": "golfed=eval(File.read(__FILE__,{size}).force_encoding('UTF-8'))",
}
# A star import may hide `compile` or `open`, and the solution's own names must survive the loop.
# The loop over the examples, and the statement that shows a result.
LOOPS = {
    "python": "import sys\nfor _line in sys.stdin:\n"
    " _args=__builtins__.eval(_line,dict(inf=1e999,nan=1e999*0))\n _result={call}",
    "javascript": ";for(const _line of `${{require('fs').readFileSync(0)}}`.trim().split('\\n')){{\n"
    " const _args=JSON.parse(_line),_result={call}",
    "ruby": "require'json'\nSTDIN.each_line{{|_line|\n _args=JSON.parse(_line)\n _result={call}",
}
SHOWING = {
    "python": "\n print(list(_result)if hasattr(_result,'__next__')else _result)",
    "javascript": "\n console.log(typeof _result=='string'?_result:JSON.stringify(_result))",
    "ruby": "\n puts _result.is_a?(String)?_result: _result.inspect",
}
CLOSING = {"python": "", "javascript": "\n}", "ruby": "\n}"}


def demo(solution: Solution, examples: Sequence[Case], language: str) -> Snippet:
    """A function is called on the first few examples. A program can read only one."""
    prelude = solution.challenge.venue.preludes.get(solution.language.name, "")
    headers, footers, args = [prelude, solution.header], [solution.footer], list[bytes]()
    if solution.form == "program":
        stdin, args = program_input(solution, examples[0].args)
    else:
        driver = solution.language.driver
        name = function_name(solution.source, driver, solution.entry)
        is_alone = len(top_statements(solution.source, driver)) == 1 and solution.source == solution.code
        if name is None and is_alone and not solution.code.startswith((b"#", b"\xef\xbb\xbf", b"\n")):
            headers.append(NAMING[driver])
        elif name is None:
            footers.append(FINDING[driver].format(size=len(solution.source)))
        call = _call(solution, name or "golfed", len(examples[0].args))
        footers.append(LOOPS[driver].format(call=call) + SHOWING[driver] * (not solution.prints) + CLOSING[driver])
        stdin = _lines(solution, examples)
    header, footer = ("\n".join(filter(None, parts)).encode() for parts in (headers, footers))
    return Snippet(language, header, solution.code, footer, stdin, tuple(arg.decode() for arg in args), solution.flags)


def _call(solution: Solution, name: str, count: int) -> str:
    driver = solution.language.driver
    spread = "..._args" if driver == "javascript" else "*_args"
    groups = [f"_args[{number}]" for number in range(count)] if solution.curried else [spread]
    is_method = driver == "ruby" and f"def {name}".encode() in solution.source
    dot = "." * (driver == "ruby")
    return (f"method(:{name})" if is_method else name) + "".join(f"{dot}({group})" for group in groups)


def _lines(solution: Solution, examples: Sequence[Case]) -> bytes:
    text = ""
    for case in examples[:MOST_EXAMPLES]:
        args = list(plain(solution.challenge.shaped(case.args, solution.shape)))
        line = (ascii(args) if solution.language.driver == "python" else json.dumps(jsonable(args))) + "\n"
        if text and len(text + line) > MOST_INPUT:
            break
        text += line
    return text.encode()
