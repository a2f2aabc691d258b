"""JavaScript functions."""

import re

from ..syntax import outline
from . import FOLDER, Functions, argument_groups, split_statements


class JavaScript(Functions):
    driver_file = FOLDER / "javascript_driver.js"
    function_pattern = r"(?:\(\)|[\w$]+)\s*=>|function\b[\s\w$*]*\(\)\s*\{\}$"
    naming_header = "golfed="
    naming_footer = ";golfed=eval(`${{require('fs').readFileSync(__filename).slice(0,{size})}}`)"

    def is_function(self, source: bytes, entry: str) -> bool:
        is_built_in = re.fullmatch(rb"\s*[A-Z]\w*(\.\w+)*\s*", source)  # Such as `Math.max`.
        return self.ends_in_function(source) or bool(is_built_in)

    def statements(self, source: bytes) -> list[str]:
        return split_statements(outline(source.decode("utf-8-sig", "replace"), "javascript"), ";,\n")

    def example_loop(self, source: bytes, name: str, curried_over: int, prints: bool) -> str:
        call = name + "".join(f"({group})" for group in argument_groups(curried_over, "..."))
        lines = [
            ";for(const _line of `${require('fs').readFileSync(0)}`.trim().split('\\n')){",
            f" const _args=JSON.parse(_line),_result={call}",
        ]
        if not prints:
            lines.append(" console.log(typeof _result=='string'?_result:JSON.stringify(_result))")
        return "\n".join([*lines, "}"])


FUNCTIONS = JavaScript()
