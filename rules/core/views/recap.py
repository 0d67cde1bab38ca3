"""Two parts of a week's announcement: the recap of what changed that week, and cutting it to one message."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import groupby

from rules.core.base.prose.marks import has_prose
from rules.core.base.text import MARK, as_line, capital, counted, first_few, quiet, shortened, strong
from rules.core.campaign.battles.lineup import headline
from rules.core.campaign.calendar import is_side_week
from rules.core.campaign.table.points import SCORING
from rules.core.campaign.table.scores import lead_of, ranking, reported_battles, yet_to_play
from rules.core.engine.points import Items
from rules.core.engine.showing import DETAILS_BUTTON
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Week
from rules.core.ledger.state import State


@dataclass(frozen=True)
class News:
    """Something for a week's recap: whatever differs from how it stood when the week opened."""

    heading: str
    facts: Callable[[State], dict[int, int]]
    """Gives the number to watch for each record, by the record's id."""
    tell: Callable[[State, int, int | None], str | None]
    """Describes one change, given the record's id and its number when the week opened (None if it had none)."""


RECAP_NEWS = Items[News]("the sorts of change that a week's recap lists")
MOST_BATTLES = 3
MOST_NAMES = 6
MOST_LEADERS = 3
MOST_LINES = 24
LONGEST_LINE = 260
ROOM = 3000
"""In characters. A message holds 4,096, and escaping lengthens it."""


def note_opening(turn: Turn) -> None:
    opening = {news.heading: news.facts(turn.state) for news in turn.rules[RECAP_NEWS]}
    turn.set(turn.state.one(Week, turn.campaign.week), opening=opening)


def recap(turn: Turn) -> None:
    week = turn.state.one(Week, turn.campaign.week)
    lines = []
    battles = reported_battles(turn, week.id)
    for news in (news for news in turn.rules[RECAP_NEWS] if news.heading in week.opening):
        then = week.opening[news.heading]
        now = news.facts(turn.state)
        told = (news.tell(turn.state, key, then.get(key)) for key in now if then.get(key) != now[key])
        if items := list(filter(None, told)):
            lines.append(f"{strong(f'{news.heading}:')} {'; '.join(first_few(items, MOST_NAMES))}")
    if turn.rules[SCORING] is not None and battles:
        top = [
            f"{gang.name} {lead_of(turn, gang, short=True)}" for _, gang, _ in ranking(turn)[:MOST_LEADERS]
        ]
        lines.append(f"{strong('Top of the table:')} {'; '.join(top)}")
    if battles and (idle := [gang.name for gang in yet_to_play(turn)]):
        lines.append(f"{strong('Did not play:')} {', '.join(first_few(idle, MOST_NAMES))}")
    if battles or lines or not is_side_week(turn, week.id):
        words = turn.words
        played = sum(not battle.unplayed for battle in battles)
        heading = counted(played, words.battle, words.battles) if played else f"no {words.battles}"
        headlines = first_few([headline(turn, battle) for battle in battles], MOST_BATTLES)
        byes = sum(battle.is_bye for battle in battles)
        unplayed = {"forfeit": len(battles) - played - byes, "bye": byes}
        besides = "".join(f", and {counted(number, word)}" for word, number in unplayed.items() if number)
        turn.reply.show("", strong(f"{capital(heading)} this week{besides}"), *headlines, *lines)


def fit_announcement(turn: Turn) -> None:
    """Cut an announcement to one short message. Gangs' own lines, and whatever does not fit, go under Details."""

    def fit() -> None:
        told = [*map(as_line, turn.reply.lines)]
        blocks = [list(block) for filled, block in groupby(told, bool) if filled]
        kept = [[line for line in block if not (line.role == "account" and line.whose)] for block in blocks]
        kept = [block for block, whole in zip(kept, blocks, strict=True) if len(block) > (block != whole)]
        lines: list[str] = [line for block in kept for line in ("", *block)][1:]
        if len(lines) > MOST_LINES:
            lines = list(filter(None, lines))
        if len(lines) > MOST_LINES:
            deadlines = [line for line in lines[MOST_LINES - 2 :] if as_line(line).role == "deadline"]
            lines = [*lines[: MOST_LINES - 2], *deadlines, quiet("There is more under Details.")]
        # Formatted text is never cut, which could lay a spoiler bare. There is at most a phase's and an event's.
        sizes = [len(line) for line in lines if not has_prose(line)]
        room = max(ROOM // 3, ROOM - sum(map(len, filter(has_prose, lines))))
        longest = next(n for n in range(LONGEST_LINE, 0, -20) if sum(min(n, size) for size in sizes) <= room)
        lines = [line if has_prose(line) else _within(line, longest) for line in lines]
        if turn.dice.log or set(turn.reply.said) - {"", *lines}:
            DETAILS_BUTTON(turn)
        turn.reply.lines = lines

    turn.afterwards.append(fit)


def _within(line: str, most: int) -> str:
    """Cut a line to about `most` characters, between names if possible. A line that is cut loses its marks."""
    plain = MARK.sub("", line)
    if len(plain) <= most:
        return line
    whole_names, comma, _ = plain[:most].rpartition(", ")
    return f"{whole_names} and more" if comma else shortened(plain, most)
