"""Retelling a stored announcement, which closes one week and opens the next, or ends the campaign.

Whatever a rule says there reaches the chronicle, but for deadlines, instructions and asides.
"""

import re
from collections.abc import Collection, Sequence
from itertools import groupby

from rules.core.base.text import CLOSE, MARK, OPEN
from rules.core.engine.points import Items
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Gang
from rules.core.views.chronicle.annals import Announcement
from rules.core.views.chronicle.content import Passage

ROUTINE = Items[str]("how the lines of an announcement begin that are not worth keeping")
_STRONG = f"{OPEN}strong:{CLOSE}"
_QUIET = f"{OPEN}quiet:{CLOSE}"
_LEAD = re.compile(f"{_STRONG}([^{OPEN}]*){_STRONG}(:|$)")
_LABEL = re.compile(f"{_STRONG}[^{OPEN}]*:{_STRONG}")
_PASSING = re.compile(f"{OPEN}(?:time|command|channel|role):|^{_QUIET}.*{_QUIET}$")
_WEEK = re.compile(r"Week ([0-9]+)(?: of [0-9]+|, cycle [0-9]+)?(?: · .*)?")
_PHASE = " begins"
_THE_END = " is over"


def passages(turn: Turn, lines: Sequence[str]) -> list[Passage]:
    """Each run of lines between blank ones. A run after a blank line may open with its heading."""
    found = []
    routine = turn.rules[ROUTINE]
    for run in (list(run) for filled, run in groupby(enumerate(lines), lambda at: bool(at[1])) if filled):
        lead = _LEAD.fullmatch(run[0][1]) if run[0][0] else None
        heading = lead[1] if lead and not lead[2] else ""
        body = (line for _, line in run[1 if heading else 0 :] if not _PASSING.search(line))
        kept = [line for line in body if not MARK.sub("", line).startswith(routine)]
        if heading or kept:
            found.append(Passage(heading, kept))
    return found


def _turning_point(told: Sequence[Passage]) -> int:
    """Where the old week's part ends: at the new week or its phase, or at the campaign's end."""
    for at, passage in enumerate(told):
        if _WEEK.fullmatch(passage.heading):
            return at - 1 if at and told[at - 1].heading.endswith(_PHASE) else at
    return _the_end(told)


def _the_end(told: Sequence[Passage]) -> int:
    return max((at for at, one in enumerate(told) if one.heading.endswith(_THE_END)), default=len(told))


def closing_part(told: Sequence[Passage]) -> list[Passage]:
    return list(told[: _turning_point(told)])


def opens(told: Sequence[Passage], week: int) -> bool:
    return any((found := _WEEK.fullmatch(passage.heading)) and int(found[1]) == week for passage in told)


def opening_part(told: Sequence[Passage]) -> list[Passage]:
    """The week's own heading is left out, since its chapter has one."""
    return [
        Passage("", one.lines) if _WEEK.fullmatch(one.heading) else one
        for one in told[_turning_point(told) :]
        if one.lines or not _WEEK.fullmatch(one.heading)
    ]


def without_disputes(closing: Sequence[Passage], disputes: int) -> list[Passage]:
    """A week's part ends with a line for each open dispute. One that is still open is told with its battle."""
    if not (closing and disputes):
        return list(closing)
    *earlier, last = closing
    lines = last.lines[:-disputes]
    return [*earlier, Passage(last.heading, lines)] if lines or last.heading else earlier


def with_present_names(turn: Turn, announced: Announcement) -> list[str]:
    """Its lines, with each gang called what it is now.

    A name of one word may be some other thing's too, so that is changed only where it leads a line.
    """
    now = {
        old: gang.name
        for number, old in announced.gang_names.items()
        if (gang := turn.state.get(Gang, number))
    }
    if all(old == new for old, new in now.items()):
        return list(announced.lines)
    leading = f"(?<=^{_STRONG}){{}}(?={_STRONG}:|:?{_STRONG}$|:{_STRONG})"
    places = (
        (r"(?<!\w){}(?!\w)" if " " in old else leading).format(re.escape(old))
        for old in sorted(now, key=len, reverse=True)
    )
    names = re.compile("|".join(places))
    return [names.sub(lambda old: now[old[0]], line) for line in announced.lines]


def news_and_accounts(told: Sequence[Passage], gangs: Collection[str]) -> tuple[list[Passage], list[Passage]]:
    """Set apart what is told gang by gang: a line that starts with one's name, or the lines under that name.

    Itemised lines, each under a label that ends in a colon, go with them.
    """
    news = []
    accounts = []
    for passage in told:
        general = list[str]()
        own = list[str]()
        under_a_name = False
        for line in passage.lines:
            lead = lead if (lead := _LEAD.match(line)) and lead[1] in gangs else None
            under_a_name = under_a_name or bool(lead and not lead[2])
            (own if lead or under_a_name or _LABEL.match(line) else general).append(line)
        if general or not own:
            news.append(Passage(passage.heading, general))
        if own:
            accounts.append(Passage(passage.heading, own))
    return news, accounts
