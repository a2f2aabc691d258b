"""The files that a challenge is made of, and digests that change whenever one of them does."""

import importlib.util
import os
import re
import sys
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from ..files import digest, read_bytes

REGRESSIONS = ".regressions.json"
_IMPORT_FROM_OUTSIDE_TOPIC = re.compile(rb"^[ \t]*from[ \t]+\.\.+(\w*)[\w.]*[ \t]+import[ \t]+(\([^)]*|.*)", re.M)
_ABSOLUTE_IMPORT = re.compile(rb"^[ \t]*(?:from[ \t]+(\w+)|import[ \t]+(.+))", re.M)


class Sources:
    """A topic's files as they were when it was loaded, and those that they import from elsewhere in `reference/`."""

    def __init__(self, topic: Path) -> None:
        self.topic, self._reference = topic, topic.parent
        self._contents: dict[Path, bytes] = {}
        self._behind_links: set[Path] = set()
        roots = [topic]
        while roots:
            for path, is_behind_link in _files_under(roots.pop()):
                if path not in self._contents and is_source(path.relative_to(self._reference)):
                    self._contents[path] = _content(path)
                    if is_behind_link:
                        self._behind_links.add(path)
                    roots += self._imported_neighbours(self._contents[path])

    @property
    def paths(self) -> list[Path]:
        return list(self._contents)

    @cached_property
    def topic_version(self) -> str:
        """The version of a challenge that has no file behind a linked folder, and no case file elsewhere."""
        return digest(*self._names_and_contents(self._contents.keys() - self._behind_links))

    def version(self, case_file: Path | None) -> str:
        """It depends on content alone, so every clone agrees on it."""
        others = self._names_and_contents(self._behind_links)
        if case_file and Path(os.path.normpath(case_file)) not in self._contents and case_file.is_file():
            others.append(_content(case_file))
        return digest(self.topic_version, *others) if others else self.topic_version

    @cached_property
    def libraries(self) -> dict[Path, object]:
        """The files that the topic imports from outside `reference/`, each with something that changes with it."""
        found: dict[Path, object] = {}
        seen = {*sys.stdlib_module_names, "golfbench", "__main__"}
        # Hypothesis decides the generated cases, however the topic imports it.
        sources = [b"import hypothesis", *(data for path, data in self._contents.items() if path.suffix == ".py")]
        while sources:
            for name in _absolute_imports(sources.pop()) - seen:
                seen.add(name)
                spec = importlib.util.find_spec(name)
                if not (spec and spec.origin and spec.has_location):
                    continue
                origin = Path(spec.origin)
                if "site-packages" in origin.parts or name == "hypothesis":  # An upgrade rewrites every file.
                    found[origin] = origin.stat().st_mtime_ns
                else:
                    for path in origin.parent.rglob("*.py") if origin.stem == "__init__" else [origin]:
                        found[path] = source = read_bytes(path)
                        sources.append(source)
        return found

    def _names_and_contents(self, paths: set[Path]) -> list[object]:
        pairs = ((path.relative_to(self._reference).as_posix(), self._contents[path]) for path in sorted(paths))
        return [part for pair in pairs for part in pair]

    def _imported_neighbours(self, source: bytes) -> Iterator[Path]:
        for module, names in _IMPORT_FROM_OUTSIDE_TOPIC.findall(source):
            for name in re.findall(r"\w+", (module or names).decode(errors="replace")):
                yield from (self._reference / name, self._reference / f"{name}.py")


def is_source(path: Path) -> bool:
    """Whether a file in `reference/`, given by its path from there, can be part of a challenge's version."""
    is_hidden = any(part.startswith((".", "#", "__pycache__")) for part in path.parts)
    return not is_hidden and not path.name.endswith((".md", "~", REGRESSIONS))


def _files_under(root: Path) -> Iterator[tuple[Path, bool]]:
    """Each file, and whether it is behind a linked folder. Only Python counts there: the rest may be a data set."""
    for path in root.rglob("*") if root.is_dir() else [root]:
        if path.is_file():
            yield path, False
        elif path.is_symlink():
            yield from ((module, True) for module in path.rglob("*.py") if module.is_file())


def _content(path: Path) -> bytes:
    """Python source as it is, so that its imports can be read, and a digest of anything else."""
    data = read_bytes(path).replace(b"\r\n", b"\n")  # Git may have changed the line ends.
    return data if path.suffix == ".py" else digest(data).encode()


def _absolute_imports(source: bytes) -> set[str]:
    lists = (single or several for single, several in _ABSOLUTE_IMPORT.findall(source))
    return {name.decode() for names in lists for name in re.findall(rb"(?:^|,)\s*([A-Za-z_]\w*)", names)}
