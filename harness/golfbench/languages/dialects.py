"""Dialects: how programs in some languages are given their input, print their values or must be started."""

import json
import re
from collections.abc import Sequence
from typing import Any

from ..challenges.comparisons import Args
from ..challenges.printed import respell
from ..challenges.textforms import write_argument
from ..challenges.values import jsonable
from .codec import Codec, FittingCodec
from .functions.python import PythonCodec


class Dialect:
    """This one changes nothing."""

    codec: Codec = PythonCodec()  # It reads what is printed, unless the language has functions, and so codecs.

    def spell(self, args: Args, flags: Sequence[str]) -> Args:
        """Arguments that the standard input would write as the language wants them. A text is written as it is."""
        return args

    def flags(self, flags: Sequence[str], code: bytes) -> Sequence[str]:
        """What the interpreter is given, for the flags that a post names."""
        return flags

    def prelude(self, source: bytes) -> str:
        """A line that must go before this program."""
        return ""

    def runnable(self, source: bytes) -> bytes:
        return source


def _literal(value: Any) -> str:
    """JSON with 1 and 0 for true and false, which golfing languages all read."""
    text = json.dumps(jsonable(value), ensure_ascii=False, separators=(",", ":"))
    return respell(text, {r"\btrue\b": "1", r"\bfalse\b": "0"})


class Literals(Dialect):
    """For an interpreter that evaluates its input, so that a text needs quotes."""

    raw_flags = ""  # With one of these letters among its flags, it does not.

    def spell(self, args: Args, flags: Sequence[str]) -> Args:
        return args if set(self.raw_flags) & set("".join(flags)) else tuple(map(self.literal, args))

    def literal(self, value: Any) -> str:
        return _literal(value)


class Jq(Literals):
    def spell(self, args: Args, flags: Sequence[str]) -> Args:
        return args if any(re.match(r"-\w*R|--raw-input", flag) for flag in flags) else super().spell(args, flags)

    def literal(self, value: Any) -> str:
        return json.dumps(jsonable(value), ensure_ascii=False)

    def flags(self, flags: Sequence[str], code: bytes) -> Sequence[str]:
        return ["-r", *flags]


class Thunno(Literals):
    raw_flags = "EW"


class _JellyCodec(PythonCodec, FittingCodec):
    def fit(self, answer: Any, expected: Any) -> Any:
        """Jelly prints a list of one as its item, and an empty one as nothing."""
        if isinstance(expected, list | tuple) and not isinstance(answer, list | tuple):
            answer = [] if answer == "" else [answer]
        return super().fit(answer, expected)


class Jelly(Literals):
    codec = _JellyCodec()


class _VyxalCodec(PythonCodec):
    def respell(self, text: str) -> str:
        if not text.startswith("⟨"):
            return text
        quoted = re.sub(r"`((?:\\.|[^`\\])*)`", lambda text: json.dumps(text[1].replace("\\`", "`")), text)
        return respell(quoted, {"⟨": "[", "⟩": "]", r"\|": ","})


class Vyxal(Literals):
    codec = _VyxalCodec()
    raw_flags = "Ṡ"

    def flags(self, flags: Sequence[str], code: bytes) -> Sequence[str]:
        """They are one word, which must be there even if it is empty."""
        return ["".join(flags)]


class Osabie(Dialect):
    def spell(self, args: Args, flags: Sequence[str]) -> Args:
        def spelled(arg: Any) -> str:
            if isinstance(arg, str):
                return f'"""{arg}"""' if "\n" in arg or arg.startswith("[") else arg
            return _literal(arg)

        return tuple(map(spelled, args))


class Charcoal(Dialect):
    def spell(self, args: Args, flags: Sequence[str]) -> Args:
        """It would split plain input at spaces or newlines."""
        return (_literal(args),)


class _DcCodec(PythonCodec):
    def undecorated(self, text: str) -> str:
        """dc breaks a long number with a backslash."""
        return re.sub(r"(?<=[\d.])\\\n", "", text)


class Dc(Dialect):
    codec = _DcCodec()

    def spell(self, args: Args, flags: Sequence[str]) -> Args:
        """`?` runs a line as code, in which `_` is the minus sign, a list is its items, and brackets hold a text."""

        def spelled(arg: Any) -> str:
            if isinstance(arg, list | tuple):
                return " ".join(map(spelled, arg))
            return f"[{arg}]" if isinstance(arg, str) else _literal(arg).replace("-", "_")

        return tuple(map(spelled, args))


class Brainfuck(Dialect):
    def runnable(self, source: bytes) -> bytes:
        """beef would take a `!` for the end of the program."""
        return re.sub(rb"[^][<>+\-.,]", b"", source)


class Php(Dialect):
    def flags(self, flags: Sequence[str], code: bytes) -> Sequence[str]:
        """`-r` and `-R` take the code itself. With the prelude, a file does the same under `-f` and `-F`."""
        for_file = [re.sub(r"^(-n?)r$", r"\1f", re.sub(r"^(-n?)R$", r"\1F", flag)) for flag in flags]
        if b"$argn" in code and not any(re.fullmatch("-n?F", flag) for flag in for_file):
            for_file.append("-F")
        return ["-d", "short_open_tag=1", "-d", "display_errors=stderr", "-d", "log_errors=0", *for_file]

    def prelude(self, source: bytes) -> str:
        """Statements with no opening tag are meant for `php -r`. Anything else is text for PHP to print."""
        is_code = b"<?" not in source and re.search(rb"[;}]\s*\Z|\?>", source)
        return "<?php" if is_code else ""


class _RakuCodec(PythonCodec):
    def respell(self, text: str) -> str:
        return super().respell(respell(text, {r"\(": "[", r"\)": "]"}))


class Raku(Dialect):
    codec = _RakuCodec()


class _JuliaCodec(PythonCodec):
    def respell(self, text: str) -> str:
        """An array may have its items' type before it."""
        return respell(text, {r"\b[A-Z]\w*(\{[\w{}, ]*\})?\[": "["})


class Julia(Dialect):
    codec = _JuliaCodec()


class R(Dialect):
    def spell(self, args: Args, flags: Sequence[str]) -> Args:
        """As `scan` reads them: items with spaces between them, and a line for each row."""

        def spelled(arg: Any) -> str:
            if not isinstance(arg, list | tuple):
                return write_argument(arg)
            return ("\n" if any(isinstance(item, list | tuple | str) for item in arg) else " ").join(map(spelled, arg))

        return tuple(map(spelled, args))

    def prelude(self, source: bytes) -> str:
        """Golfers count on the console, which under `Rscript` is the rest of the file and not standard input."""
        if not re.search(rb"scan|readLines|readline|stdin\(", source) or re.search(rb"""["']stdin["']""", source):
            return ""
        # On the console, a blank line would end each of several.
        has_several_scans = len(re.findall(rb"""scan\((,["']{2})?\)""", source)) > 1
        return ("scan=function(...)base::scan(...,nlines=1);" if has_several_scans else "") + (
            'local({input=file("stdin","r");if(length(line<-readLines(input,1))){pushBack(line,input);'
            'unlockBinding("stdin",baseenv());assign("stdin",function()input,baseenv());'
            'assign("readline",function(...)readLines(,1),globalenv())}})'
        )


DIALECTS = {
    "": Dialect(),
    "05ab1e": Osabie(),
    "brainfuck": Brainfuck(),
    "charcoal": Charcoal(),
    "dc": Dc(),
    "jelly": Jelly(),
    "jq": Jq(),
    "julia": Julia(),
    "literals": Literals(),
    "php": Php(),
    "r": R(),
    "raku": Raku(),
    "thunno": Thunno(),
    "vyxal": Vyxal(),
}
