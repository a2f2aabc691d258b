"""Names for the content of a challenge, so that what was remembered about an older one is not trusted."""

import importlib.util
import re
import sys
from functools import cache
from pathlib import Path

from ..files import digest, read_bytes

REGRESSIONS = ".regressions.json"
_OUTWARD = re.compile(rb"^[ \t]*from[ \t]+\.\.+(\w*)[\w.]*[ \t]+import[ \t]+(\([^)]*|.*)", re.M)
_ABSOLUTE = re.compile(rb"^[ \t]*(?:from[ \t]+(\w+)|import[ \t]+(.+))", re.M)


@cache
def version(topic: Path) -> str:
    """The topic's files, and those that they import from elsewhere in `reference/`. Every clone agrees on it."""
    files = sorted(_files(topic).items())
    return digest(*(part for path, data in files for part in (path.relative_to(topic.parent).as_posix(), data)))


@cache
def libraries(topic: Path) -> str:
    """What the topic imports from outside the workspace, as this machine has it."""
    seen: dict[str, object] = {}
    sources = [data for path, data in _files(topic).items() if path.suffix == ".py"]
    while sources:
        for name in _imports(sources.pop()) - seen.keys() - sys.stdlib_module_names - {"golfbench", "__main__"}:
            spec = importlib.util.find_spec(name)
            origin = Path(spec.origin) if spec and spec.origin else None
            if origin is None or "site-packages" in origin.parts:  # An upgrade rewrites every file.
                seen[name] = origin and origin.stat().st_mtime_ns
            else:
                paths = sorted(origin.parent.rglob("*.py")) if origin.stem == "__init__" else [origin]
                seen[name] = texts = [read_bytes(path) for path in paths]
                sources += texts
    return digest(sorted(seen.items()))


def _imports(source: bytes) -> set[str]:
    lists = (single or several for single, several in _ABSOLUTE.findall(source))
    return {name.decode() for names in lists for name in re.findall(rb"(?:^|,)\s*([A-Za-z_]\w*)", names)}


@cache
def _files(topic: Path) -> dict[Path, bytes]:
    files: dict[Path, bytes] = {}
    roots = [topic]
    while roots:
        root = roots.pop()
        for path in root.rglob("*") if root.is_dir() else [root]:
            if path in files or not _counts(path.relative_to(topic.parent)) or not path.is_file():
                continue
            source = read_bytes(path).replace(b"\r\n", b"\n")  # Git may have changed the line ends.
            files[path] = source if path.suffix == ".py" else digest(source).encode()
            for module, names in _OUTWARD.findall(files[path]):
                for name in re.findall(r"\w+", (module or names).decode(errors="replace")):
                    roots += [topic.parent / name, topic.parent / f"{name}.py"]
    return files


def _counts(path: Path) -> bool:
    hidden = any(part.startswith((".", "#", "__pycache__")) for part in path.parts)
    return not hidden and not path.name.endswith((".md", "~", REGRESSIONS))
