"""What a challenge is, for a stranger: its task in one sentence, an example, and its rules."""

import re
from pathlib import Path
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from ..challenges.declaration import Case
from ..challenges.loaded import LoadedChallenge
from ..challenges.values import plain
from ..errors import InputError
from ..files import digest, read_text
from ..judging.judge import Judge

LARGEST_RULES = 1 << 20
EXAMPLES_TRIED = 20
SMALL_EXAMPLE = 200  # As `_size` counts.
PLACEHOLDER = "Write the rules here"  # How the README of a new challenge starts.
MARKDOWN = MarkdownIt("commonmark").enable("table")


class Description(NamedTuple):
    task: str = ""
    rules: str = ""  # In Markdown.
    rules_file: str = ""  # From the workspace's root.
    example: Case | None = None
    problem: str = ""  # Why the rules cannot be read.


def describe(judge: Judge, challenge: LoadedChallenge) -> Description:
    description = Description(example=_example(judge, challenge))
    if not (path := _readme(challenge.folder)):
        return description
    try:
        rules = read_text(path, LARGEST_RULES)
    except InputError as error:
        return description._replace(problem=str(error))
    task = first_sentence(rules, challenge.name)
    if task.startswith(PLACEHOLDER):
        return description
    return description._replace(task=task, rules=rules, rules_file=f"reference/{challenge.folder.name}/{path.name}")


def first_sentence(rules: str, name: str) -> str:
    """That of the first paragraph under the heading with this name, or else of the first paragraph."""
    blocks = SyntaxTreeNode(MARKDOWN.parse(rules)).children
    titles = [_text(block).casefold() if block.type == "heading" else None for block in blocks]
    start = titles.index(name.casefold()) if name.casefold() in titles else 0
    paragraph = next(filter(None, (_text(block) for block in blocks[start:] if block.type == "paragraph")), "")
    return re.split(r"(?<=[.!?])(?<!\be\.g\.)(?<!\bi\.e\.) (?=[^a-z])", paragraph, maxsplit=1)[0]


def _text(block: SyntaxTreeNode) -> str:
    def words(node: SyntaxTreeNode) -> str:
        if node.type in ("image", "html_inline"):
            return ""
        return " " if node.type.endswith("break") else "".join(map(words, node.children)) or node.content

    return " ".join("".join(words(node) for inline in block.children for node in inline.children).split())


def _readme(folder: Path) -> Path | None:
    return min((path for path in folder.iterdir() if path.name.casefold() == "readme.md"), default=None)


def _example(judge: Judge, challenge: LoadedChallenge) -> Case | None:
    """The first small one, or else the smallest. It is cached, since 400 case files take long to read."""
    seed = judge.workspace.settings.seed
    key = digest(challenge.name, challenge.version, challenge.stored.declared_key, challenge.libraries, seed)
    if (kept := judge.cache.get("examples", key)) is None:
        cases = challenge.stored.examples()[:EXAMPLES_TRIED] if challenge.has_answers else []
        cases = cases or judge.generated_cases(challenge, EXAMPLES_TRIED, seed)
        kept = [plain(tuple(min(cases, key=lambda case: max(SMALL_EXAMPLE, _size(case)))))] if cases else []
        judge.cache.put("examples", key, kept)
    return Case(*kept[0]) if kept else None


def _size(value: object) -> int:
    """About how many characters it takes to write."""
    if isinstance(value, dict):
        return _size(list(value.items()))
    if isinstance(value, list | tuple | set | frozenset):
        return sum(_size(item) + 1 for item in value)
    if isinstance(value, int):
        return 1 + value.bit_length() // 4
    return len(value) if isinstance(value, str | bytes) else 4
