"""Ruby functions: lambdas, procs and methods."""

import re

from ..syntax import outline
from . import FOLDER, Functions, argument_groups, split_statements


class Ruby(Functions):
    driver_file = FOLDER / "ruby_driver.rb"
    function_pattern = r"(?:->[^{]*|(?:lambda|proc)\s*)\{\}$|->.*\bdo\b|def\s"
    naming_header = "golfed="
    naming_footer = "golfed=eval(File.read(__FILE__,{size}).force_encoding('UTF-8'))"

    def is_function(self, source: bytes, entry: str) -> bool:
        statements = self.statements(source)
        # Pygments misreads some golfed Ruby, so a file that starts with `->` and ends with `}` counts regardless.
        start = rb"(\w+=)?->" if len(statements) == 1 else rb"->"
        if re.fullmatch(rb"(?s)\s*%b.*\}\s*" % start, source):
            return True
        has_block = any(re.match(r"def\s|(\w+=)?->.*\bdo\b", statement) for statement in statements)
        return self.ends_in_function(source) or (has_block and bool(re.search(r"\bend$", statements[-1])))

    def statements(self, source: bytes) -> list[str]:
        # Golfers write `x<?(` without the space that Pygments wants before a character literal.
        text = re.sub(r"(?<![\w)\]}\"'])\?[^\w\s]", "0", source.decode("utf-8-sig", "replace"))
        return split_statements(outline(text, "ruby"), ";\n")

    def example_loop(self, source: bytes, name: str, curried_over: int, prints: bool) -> str:
        function = f"method(:{name})" if f"def {name}".encode() in source else name
        call = function + "".join(f".({group})" for group in argument_groups(curried_over, "*"))
        lines = ["require'json'", "STDIN.each_line{|_line|", " _args=JSON.parse(_line)", f" _result={call}"]
        if not prints:
            lines.append(" puts _result.is_a?(String)?_result: _result.inspect")
        return "\n".join([*lines, "}"])


FUNCTIONS = Ruby()
