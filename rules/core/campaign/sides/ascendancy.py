"""Ascendancy. What a week was played under, and what its close announced, are stored and never recomputed."""

from collections import Counter

from rules.core.base.names import choose
from rules.core.base.pictures import Bout, Struggle
from rules.core.base.refusals import Refusal
from rules.core.base.text import command, strong
from rules.core.campaign.battles.card import BATTLE_DETAILS
from rules.core.campaign.battles.results import RECOUNTED
from rules.core.campaign.calendar import CALENDAR, is_side_week, phase_name
from rules.core.campaign.gangs import active_gangs
from rules.core.campaign.rulings import Ruling
from rules.core.campaign.sides.allegiances import side_called, side_names
from rules.core.campaign.sides.taking import in_words, leader
from rules.core.campaign.table.scores import reported_battles
from rules.core.campaign.weeks.closing import STATUS, WEEK_END, WEEK_START
from rules.core.campaign.weeks.ending import FINALE, REOPENED, VICTORIOUS_SIDES
from rules.core.campaign.weeks.late_start import PAST_WEEK_END, PAST_WEEK_START
from rules.core.engine.actions import action
from rules.core.engine.points import Hooks, Rulebook, Slot
from rules.core.engine.turn import Turn
from rules.core.ledger.record import Lookup, Record, Title, ids_of
from rules.core.ledger.records import Battle, Campaign, Gang
from rules.core.ledger.state import State

SIDES_WIN_BY = Ruling(
    "sides-win-by",
    "What do the sides fight for?",
    {
        "ascendancy": "Each week, the side with most wins takes Ascendancy.",
        "triumphs": "There is no Ascendancy. The side whose members hold most Triumphs at the end wins.",
    },
)
OPENS_WITH = Slot[[Turn], str | None]("the side that is given Ascendancy as this week opens", None)
ASCENDANCY_GIVEN = Hooks[[Turn]]("what happens when an Arbitrator gives Ascendancy to a side")
MOST_WEEKS_DRAWN = 12


def _without_ascendancy(campaign: Campaign) -> list[str]:
    return [SIDES_WIN_BY.values["triumphs"]] if SIDES_WIN_BY.of(campaign) == "triumphs" else []


ASCENDANCY = Rulebook("Ascendancy", _without_ascendancy)


class Ascendancy(Record):
    """Which side held Ascendancy in one week. Its id is the week's number."""

    kind = "ascendancy"
    refers_to = ids_of(id="week")
    holder: Title | None
    """None until a side has won a week."""
    outcome: Title | None = None
    """Who held it after this week's tally, once that has been announced."""

    def label(self, records: Lookup) -> str:
        return f"Ascendancy in week {self.id}"

    def describe(self, field: str, records: Lookup) -> str | None:
        if field == "holder":
            return f"held by {self.holder or 'no side'}"
        return f"ends with {self.outcome}" if self.outcome else "not yet tallied"


def _of_week(state: State, week: int) -> Ascendancy:
    """A week that opened before there were sides has no record, and was held by none."""
    return state.get(Ascendancy, week) or Ascendancy(id=week, holder=None)


def _this_weeks(turn: Turn) -> Ascendancy:
    week = turn.campaign.week
    return turn.state.get(Ascendancy, week) or turn.add(_of_week(turn.state, week))


def holder(turn: Turn, week: int | None = None) -> str | None:
    return _of_week(turn.state, week or turn.campaign.week).holder


def _holder_after(turn: Turn, week: int) -> str | None:
    record = _of_week(turn.state, week)
    return record.outcome or record.holder


def _wins(turn: Turn, state: State, week: int) -> Counter[str | None]:
    """A battle counts once for the winning side, however many gangs shared the win."""
    return Counter({side: state.count(Battle, "win_for", (week, side)) for side in side_names(turn)})


def _victor(turn: Turn, state: State, week: int) -> str | None:
    """The side with most wins takes Ascendancy; a tie leaves it where it was."""
    return leader(turn, _wins(turn, state, week)) or _of_week(state, week).holder


def tally(turn: Turn, week: int) -> str:
    return in_words(turn, _wins(turn, turn.state, week))


def _holding(turn: Turn) -> str:
    if (side := side_called(turn, holder(turn))) is None:
        return "No side holds Ascendancy yet. The one with most wins in a week takes it."
    turn.reply.tone = side.tone
    rolling = f": challengers roll on {strong(side.table.name)}" if side.table else ""
    return f"{strong(side.name)} holds Ascendancy{rolling}."


def _verdict(turn: Turn, side: str | None) -> str:
    return f"{side or 'no side'} {'retains' if side and side == holder(turn) else 'gains'} Ascendancy"


@ASCENDANCY.on(WEEK_START)
@ASCENDANCY.on(PAST_WEEK_START)
def open_week(turn: Turn) -> None:
    week = turn.campaign.week
    turn.add(Ascendancy(id=week, holder=OPENS_WITH(turn) or _holder_after(turn, week - 1)))
    turn.reply.say(_holding(turn))


@ASCENDANCY.on(WEEK_END)
@ASCENDANCY.on(PAST_WEEK_END)
def close_week(turn: Turn) -> None:
    week = turn.campaign.week
    if is_side_week(turn, week):
        turn.reply.say(f"{phase_name(turn)} has no tally.")
        return
    side = _victor(turn, turn.state, week)
    turn.set(_this_weeks(turn), outcome=side)
    tie = "" if leader(turn, _wins(turn, turn.state, week)) else " on a tie"
    verdict = f"{_verdict(turn, side)}{tie}." if side else "It is a tie, so no side gains Ascendancy."
    turn.reply.say(f"Wins: {tally(turn, week)}", strong(verdict))


@ASCENDANCY.on(FINALE)
def announce_fate(turn: Turn) -> None:
    if not turn.campaign.week:
        turn.reply.say(f"Wins: {tally(turn, 0)}")
    elif side := side_called(turn, _holder_after(turn, turn.campaign.week)):
        turn.reply.tone = side.tone
        turn.reply.say(f"The final Ascendancy is with {strong(side.name)}. {side.fate}".rstrip())
    else:
        turn.reply.say("No side ever gained Ascendancy.")


def with_its_gangs(turn: Turn, side: str | None) -> list[tuple[str, list[Gang]]]:
    """A side's victory, if there is one, for `VICTORIOUS_SIDES`."""
    return [(side, [gang for gang in active_gangs(turn) if gang.allegiance == side])] if side else []


@ASCENDANCY.on(VICTORIOUS_SIDES)
def _final_holder(turn: Turn) -> list[tuple[str, list[Gang]]]:
    return with_its_gangs(turn, _holder_after(turn, turn.campaign.week))


@ASCENDANCY.on(REOPENED)
def _reopen(turn: Turn) -> None:
    if record := turn.state.get(Ascendancy, turn.campaign.week):
        turn.set(record, outcome=None)


@ASCENDANCY.on(STATUS)
def _show_status(turn: Turn) -> None:
    week = turn.campaign.week
    if turn.campaign.ended or not week:
        announce_fate(turn)
    elif is_side_week(turn, week):
        turn.reply.show(_holding(turn), f"{phase_name(turn)} has no tally.")
    else:
        verdict = _verdict(turn, _victor(turn, turn.state, week))
        turn.reply.show(_holding(turn), f"Wins this week: {tally(turn, week)}. As it stands, {verdict}.")


@ASCENDANCY.on(BATTLE_DETAILS)
def _show_tally(turn: Turn, battle: Battle) -> None:
    if battle.status == "reported" and battle.week and not is_side_week(turn, battle.week):
        turn.reply.show(f"Week {battle.week} so far: {tally(turn, battle.week)}")


@ASCENDANCY.on(RECOUNTED)
def _recount(turn: Turn, week: int) -> None:
    """An announced Ascendancy stands. If a late change would have altered it, the Arbitrator is told."""
    record = turn.state.get(Ascendancy, week)
    if record is None or turn.before.get(Ascendancy, week) != record:
        return
    if week == turn.campaign.week and not turn.campaign.ended:
        return
    side = _victor(turn, turn.state, week)
    if side != record.outcome and side != _victor(turn, turn.before, week):
        turn.reply.say(
            f"Week {week} now stands at {tally(turn, week)}, "
            f"which would have given Ascendancy to {strong(side or 'no side')}. "
            f"What was announced stands, unless an Arbitrator uses {command('arbitrator ascendancy')}."
        )
        turn.reply.ping(*turn.campaign.arbitrators)


def give_ascendancy(turn: Turn, side: str) -> None:
    turn.set(_this_weeks(turn), holder=side)
    turn.reply.say(_holding(turn))


@action("set_ascendancy", "any", of=ASCENDANCY, arbitrators_only=True)
def set_ascendancy(turn: Turn, side: str, reason: str) -> None:
    side = choose(side, side_names(turn), "side")
    if not turn.campaign.week:
        opening = f" {first} will open with it." if (first := OPENS_WITH(turn)) else " It goes by the week."
        raise Refusal(f"Nobody holds Ascendancy in {turn.campaign.name} yet.{opening}")
    if side == _holder_after(turn, turn.campaign.week):
        raise Refusal(f"{side} already holds Ascendancy.")
    turn.reply.title = f"Ascendancy passes to {side}"
    if turn.campaign.ended:
        turn.set(_this_weeks(turn), outcome=side)
        announce_fate(turn)
        return
    give_ascendancy(turn, side)
    turn.reply.say("Battles that have already rolled keep their result.")
    ASCENDANCY_GIVEN(turn)


def struggle(turn: Turn) -> Struggle | None:
    """A chart of Ascendancy by week, for the cycle in which the latest week was played, or that part of it."""
    calendar = turn.rules[CALENDAR]
    now = turn.campaign.week
    if not (calendar and now):
        return None
    played = now if reported_battles(turn, now) else max(1, now - 1)
    first = played - calendar.in_cycle(played) + 1
    last = max(now, 4) if calendar.then == "go on" else first + calendar.weeks - 1
    first = max(first, min(now, last) - MOST_WEEKS_DRAWN + 1)
    bouts = []
    for week in range(first, min(last + 1, first + MOST_WEEKS_DRAWN)):
        wins = _wins(turn, turn.state, week) if week <= now else Counter()
        closed = week < now or (week == now and turn.campaign.ended)
        tallied = (closed or wins.total()) and not is_side_week(turn, week)
        counts = tuple(wins[side] for side in side_names(turn)) if tallied else None
        bouts.append(Bout(week=week, phase=phase_name(turn, week), holder=holder(turn, week), wins=counts))
    alt = " ".join(
        f"Week {b.week} under {b.holder or 'no side'}: {tally(turn, b.week) if b.wins else 'no tally'}."
        for b in bouts
        if b.week <= now
    )
    return Struggle(title="The struggle for Ascendancy", alt=alt, sides=tuple(side_names(turn)), bouts=bouts)
