"""Choosing what goes into a post: the site, the examples and the struck-out scores."""

import math
import re

from ..errors import InputError
from ..judging.judge import Judge
from ..judging.plan import Plan
from ..judging.verdict import Verdict
from ..scoring.causes import disproves
from ..scoring.history import HistoryEntry
from ..scoring.rejudging import judge_entry
from ..scoring.renames import current_records
from ..scoring.restoring import FileVersions
from ..scoring.versions import VersionFolder
from ..solutions.solution import Solution
from ..workspace import Overrides
from .demo import MOST_EXAMPLES, demo
from .links import ato_link, tio_link
from .post import post

TIO_PYTHONS = {"python3.7": "python3", "python3.8": "python38pr"}


def answer_post(judge: Judge, solution: Solution, asked_site: str | None, overrides: Overrides) -> str:
    """`solution` has passed, so its convention is settled. With no site asked for, the post may have no link."""
    challenge, language, workspace = solution.challenge, solution.language, judge.workspace
    site = asked_site or ("ato" if language.ato else "tio")
    name_on_site = language.ato if site == "ato" else language.tio
    if asked_site == "tio" and not name_on_site and language.is_python3:
        name_on_site = _python_on_tio(judge, solution)
    if asked_site and not name_on_site:
        raise InputError(f"golfbench knows no {language.title} on {site.upper()} that is sure to run this file")
    too_new = language.too_new_for_tio and re.search(language.too_new_for_tio, solution.code.decode(errors="replace"))
    if site == "tio" and too_new:
        raise InputError(f"TIO's {language.title} is too old for `{too_new[0]}`; --site ato has a current one")
    link = None
    if name_on_site:
        cases = challenge.stored.examples() or judge.generated_cases(challenge, MOST_EXAMPLES, workspace.settings.seed)
        snippet = demo(solution, cases, site, name_on_site)
        if site == "tio" and snippet.options and not language.tio_flags:
            raise InputError(f"TIO gives no flags to {language.title}, and this file needs some")
        link = ato_link(snippet) if site == "ato" else tio_link(snippet, language.tio_flags)
    struck_out = {*_scored_before(judge, solution), *_passed_before(judge, solution, overrides)}
    return post(solution, sorted(struck_out, reverse=True), site, link)


def _scored_before(judge: Judge, solution: Solution) -> list[int]:
    """`score` judges only the latest record again, so a case that was stored since may break an earlier one."""
    stored_cases_only = Plan(cases=0).verdict_only()

    def counts(entry: HistoryEntry) -> bool:
        result = judge_entry(judge, stored_cases_only, solution.challenge, entry)
        return result is None or not disproves(result)

    return current_records(judge.workspace, solution.challenge).earlier_scores(solution, counts)


def _passed_before(judge: Judge, solution: Solution, overrides: Overrides) -> list[int]:
    """The scores of the kept versions that were each the file's best so far, and that still pass."""
    workspace, challenge = judge.workspace, solution.challenge
    assert solution.path
    versions = FileVersions(solution.path, workspace, challenge, overrides)
    plan = Plan.from_settings(workspace.settings).verdict_only()
    scores: list[int] = []
    for version in VersionFolder.of_judged(workspace.root, solution.name, challenge.name).versions(solution.code_page):
        if version.passes and solution.score() < version.score < min(scores, default=math.inf):
            result = versions.judge(judge, plan, version)
            if result and not disproves(result):
                scores.append(version.score)
    return scores


def _python_on_tio(judge: Judge, solution: Solution) -> str:
    """TIO's Pythons are old, so the file must first pass on one as old."""
    plan = Plan.from_settings(judge.workspace.settings).verdict_only()._replace(cases=20)
    why = "neither is installed here to try it"
    for version, name_on_tio in TIO_PYTHONS.items():
        result = judge.judge(solution._replace(language=judge.workspace.languages.named(version), path=None), plan)
        if result.passed:
            return name_on_tio
        if result.verdict is not Verdict.SKIPPED:
            why = "the file does not pass there"
    raise InputError(f"TIO has only Python 3.7 and 3.8, and {why}; --site ato has a current Python")
