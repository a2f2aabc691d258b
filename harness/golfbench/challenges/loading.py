"""Importing a topic: a folder of `reference/` with a `challenge.py`."""

import importlib
import importlib.machinery
import sys
from functools import cache
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from ..errors import BrokenChallenge, InputError, unknown
from ..files import digest
from .declaration import Challenge

DECLARATION = "challenge.py"


class _FreshLoader(importlib.machinery.SourceFileLoader):
    """Bytecode is trusted by size and whole seconds, so it would hide a quick edit of one character."""

    def get_code(self, fullname: str) -> CodeType:
        return self.source_to_code(self.get_data(self.path), self.path)


@cache
def _package(reference: Path) -> str:
    """Make `reference/` a package of its own, so that topics share no module names."""

    def finder(path: str) -> importlib.machinery.FileFinder:
        if not Path(path).is_relative_to(reference):
            raise ImportError
        return importlib.machinery.FileFinder(path, (_FreshLoader, [".py"]))

    sys.path_hooks.insert(0, finder)
    name = f"_golfbench_{digest(str(reference))}"
    sys.modules[name] = ModuleType(name)
    sys.modules[name].__path__ = [str(reference)]
    return name


def import_from(topic: Path, module: str) -> ModuleType:
    name = f"{_package(topic.parent)}.{topic.name.replace('.', '/')}"
    if name not in sys.modules:
        sys.modules[name] = ModuleType(name)
        sys.modules[name].__path__ = [str(topic)]
    return importlib.import_module(f"{name}.{module}")


def declared_in(topic: Path) -> list[Challenge]:
    try:
        module = import_from(topic, Path(DECLARATION).stem)
    except (Exception, SystemExit) as error:
        raise BrokenChallenge(f"{topic.name} cannot be loaded: {_hint(error, topic)}") from None
    found = list(dict.fromkeys(value for value in vars(module).values() if isinstance(value, Challenge)))
    if not found:
        raise BrokenChallenge(f"{topic / DECLARATION} assigns no Challenge to a name")
    return found


def _hint(error: BaseException, topic: Path) -> str:
    if isinstance(error, ModuleNotFoundError) and (topic / f"{error.name}.py").exists():
        return f"{describe(error, topic)}; write `from .{error.name} import …`"
    if str(error).startswith("Challenge.__init__() got an unexpected"):
        return f"{topic / DECLARATION}: {unknown('key', str(error).split(chr(39))[1], Challenge.__annotations__)}"
    return describe(error, topic)


def describe(error: BaseException, topic: Path) -> str:
    """An exception in one line, with the last place in the challenge's own files that it passed."""
    import traceback

    places: list[tuple[Any, Any]] = [(f.filename, f.lineno) for f in traceback.extract_tb(error.__traceback__)]
    words = str(error) if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
    if isinstance(error, SyntaxError) and error.filename:
        places.append((error.filename, error.lineno))
        words = f"SyntaxError: {error.msg}"
    own = [(Path(file), line) for file, line in places if Path(file).is_relative_to(topic.parent)]
    return words + (f" ({own[-1][0].relative_to(topic.parent.parent)}, line {own[-1][1]})" if own else "")
