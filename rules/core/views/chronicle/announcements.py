"""Turning a stored announcement into the chronicle's passages, without its deadlines, instructions and working."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from itertools import groupby

from rules.core.base.lines import Line
from rules.core.base.prose.escaping import literally
from rules.core.base.prose.marks import replacing
from rules.core.base.text import MARK, strong
from rules.core.views.chronicle.content import Passage


def _runs(lines: Iterable[Line]) -> Iterable[tuple[str, list[Line]]]:
    """Each run of lines between blank ones: its heading, and what is worth keeping of the rest."""
    for run in (list(run) for filled, run in groupby(lines, bool) if filled):
        heading = MARK.sub("", run[0]) if run[0].role == "heading" else ""
        kept = [line for line in run if line.role in ("news", "event", "account")]
        if heading or kept:
            yield heading, kept


def passages(lines: Iterable[Line]) -> list[Passage]:
    return [Passage(heading, kept) for heading, kept in _runs(lines)]


def news_and_accounts(lines: Iterable[Line], gangs: Collection[str]) -> tuple[list[Passage], list[Passage]]:
    """Split an announcement into passages of news, and passages of accounts such as each gang's payout."""
    news = []
    accounts = []
    for heading, kept in _runs(lines):
        general = list[str]()
        itemised = list[str]()
        for line in kept:
            is_account = line.role == "account" and (not line.whose or line.whose in gangs)
            (itemised if is_account else general).append(line)
        if general or not itemised:
            news.append(Passage(heading, general))
        if itemised:
            accounts.append(Passage(heading, itemised))
    return news, accounts


def _renamer(now: Mapping[str, str]) -> Callable[[str], str]:
    longest_first = sorted((old for old in now if " " in old), key=len, reverse=True)
    names = re.compile("|".join(rf"(?<!\w){re.escape(old)}(?!\w)" for old in longest_first) or "(?!)")
    return lambda text: names.sub(lambda old: now[old[0]], text)


def renamed(lines: list[Line], now: Mapping[str, str]) -> list[Line]:
    """The lines with gangs' present names. `now` maps each name of the time to the present one.

    A one-word name may also be an ordinary word, so it is changed only in that gang's own account lines.
    """
    if all(old == new for old, new in now.items()):
        return lines
    in_text = _renamer(now)
    in_markdown = _renamer({literally(old): literally(new) for old, new in now.items()})
    told = []
    for line in lines:
        text = replacing(line, in_text, in_markdown)
        whose = now.get(line.whose, line.whose)
        if line.role == "account" and " " not in line.whose:
            text = text.replace(strong(line.whose), strong(whose), 1)
        told.append(Line(text, line.role, whose))
    return told
