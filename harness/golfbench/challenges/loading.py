"""Importing topics. A topic is a folder of `reference/` with a `challenge.py`."""

import importlib
import importlib.machinery
import sys
from itertools import count
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from ..errors import BrokenChallenge, InputError, unknown
from .declaration import Challenge

DECLARATION = "challenge.py"
_PREFIX = "_golfbench_"
_numbers = count(1)


class _SourceLoader(importlib.machinery.SourceFileLoader):
    """Never uses bytecode, which Python trusts by size and whole seconds: it would hide a quick small edit."""

    def get_code(self, fullname: str) -> CodeType:
        return self.source_to_code(self.get_data(self.path), self.path)


class TopicImporter:
    """Each importer makes a new package of `reference/`, and so sees the files as they are now."""

    def __init__(self, reference: Path) -> None:
        self._reference = reference
        self._package = f"{_PREFIX}{next(_numbers)}"

    def declarations(self, topic: Path) -> list[Challenge]:
        try:
            module = self.import_from(topic, Path(DECLARATION).stem)
        except (Exception, SystemExit) as error:
            raise BrokenChallenge(f"{topic.name} cannot be loaded: {_with_advice(error, topic)}") from None
        found = list(dict.fromkeys(value for value in vars(module).values() if isinstance(value, Challenge)))
        if not found:
            raise BrokenChallenge(f"{topic / DECLARATION} assigns no Challenge to a name")
        return found

    def import_from(self, topic: Path, module: str) -> ModuleType:
        if self._package not in sys.modules:
            _add_package(self._package, self._reference)
            sys.path_hooks.insert(0, self._finder)
        package = f"{self._package}.{topic.name.replace('.', '/')}"  # A dot would start a subpackage.
        if package not in sys.modules:
            _add_package(package, topic)
        return importlib.import_module(f"{package}.{module}")

    def close(self) -> None:
        """Forget all that was imported, also where a topic put its own folder on `sys.path`."""
        if self._package not in sys.modules:
            return
        sys.path_hooks.remove(self._finder)
        for name, module in list(sys.modules.items()):
            loader = getattr(module, "__loader__", None)
            is_ours = isinstance(loader, _SourceLoader) and self._holds(loader.path) and not name.startswith(_PREFIX)
            if is_ours or name.partition(".")[0] == self._package:
                sys.modules.pop(name, None)
        for folder in filter(self._holds, list(sys.path_importer_cache)):  # A copy: another thread may be importing.
            sys.path_importer_cache.pop(folder, None)

    def _holds(self, path: str) -> bool:
        return Path(path).is_relative_to(self._reference)

    def _finder(self, path: str) -> importlib.machinery.FileFinder:
        if not self._holds(path):
            raise ImportError
        return importlib.machinery.FileFinder(path, (_SourceLoader, [".py"]))


def _add_package(name: str, folder: Path) -> None:
    sys.modules[name] = ModuleType(name)
    sys.modules[name].__path__ = [str(folder)]


def _with_advice(error: BaseException, topic: Path) -> str:
    if isinstance(error, ModuleNotFoundError) and (topic / f"{error.name}.py").exists():
        return f"{describe(error, topic)}; write `from .{error.name} import …`"
    if str(error).startswith("Challenge.__init__() got an unexpected"):
        key = str(error).split("'")[1]
        return f"{topic / DECLARATION}: {unknown('key', key, Challenge.__annotations__)}"
    return describe(error, topic)


def describe(error: BaseException, topic: Path, cause: str | None = None) -> str:
    """An exception in one line, with the last place in `reference/` that it passed. `cause` replaces its own words."""
    import traceback

    places: list[tuple[Any, Any]] = [(f.filename, f.lineno) for f in traceback.extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError) and error.filename:
        places.append((error.filename, error.lineno))
        cause = f"SyntaxError: {error.msg}"
    cause = cause or (str(error) if isinstance(error, InputError) else f"{type(error).__name__}: {error}")
    for file, line in reversed(places):
        if Path(file).is_relative_to(topic.parent):
            return f"{cause} ({Path(file).relative_to(topic.parent.parent)}, line {line})"
    return cause
