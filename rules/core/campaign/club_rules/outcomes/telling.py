"""Outcomes that tell or mark: show a text, roll on a table, and give or lift a mark."""

from typing import Any, Literal, Self, get_args

from rules.core.base.names import choose, find, lookup, new_name
from rules.core.base.refusals import Refusal
from rules.core.base.text import aside, labelled, listed
from rules.core.campaign.calendar import CALENDAR
from rules.core.campaign.club_rules.figure_words import its
from rules.core.campaign.club_rules.marks import Until, give_mark, lift_mark
from rules.core.campaign.club_rules.moments import Moment, When, read_figure_at
from rules.core.campaign.club_rules.notices import Notice
from rules.core.campaign.club_rules.outcomes.outcome import Act, GivenOutcome, Outcome
from rules.core.campaign.club_rules.outcomes.paying import pay_gang
from rules.core.campaign.house.rules_file import at_place
from rules.core.campaign.house.sorts.tables import payouts
from rules.core.campaign.house.sorts.tables.events import rolled_payment
from rules.core.campaign.house.sorts.tables.own import tables_in_play
from rules.core.campaign.income import signed
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Gang

LONGEST_SHOWN = 300
_UNTIL_IN_WORDS = {
    "week closes": " until the end of the week",
    "phase closes": " until the end of the phase",
    "next result": " until its next result",
}


def _keep_on_show(act: Act, text: str, working: str = "") -> str:
    """Keep a text on the battle's card, or on show for the week that is opening. Gives what is left to be said."""
    when = act.moment.when
    gang = act.gang.id if act.gang else None
    if act.battle and not (when == "battle starts" and act.battle.status == "reported"):
        act.turn.add(Notice(id=0, rule=act.rule, text=text, battle=act.battle.id, gang=gang))
        with act.turn.reply.in_details():
            act.turn.reply.say(
                labelled(act.rule + (f", for {act.gang.name}" if act.gang else ""), text + working)
            )
        return ""
    if when in ("week opens", "phase opens"):
        act.turn.add(Notice(id=0, rule=act.rule, text=text, week=act.moment.week, gang=gang))
    return text + working


class Showing(Outcome, frozen=True):
    verb: Literal["show"] = "show"
    options = ("figure",)
    done_for = "either"
    text: str
    figure: str = ""
    """A figure whose value is shown after the text."""

    @classmethod
    def read(cls, turn: Turn, verb: str, given: GivenOutcome, when: When) -> Self:
        if not 1 <= len(given.show or "") <= LONGEST_SHOWN:
            raise Refusal(f"What a rule shows has from 1 to {LONGEST_SHOWN} characters.")
        with at_place("figure"):
            return cls(
                text=given.show or "", figure=read_figure_at(turn, given.figure, when) if given.figure else ""
            )

    def entry(self) -> dict[str, Any]:
        return {"show": self.text, "figure": self.figure}

    def in_words(self, turn: Turn, *, once: bool) -> str:
        figure = f" followed by {its(turn, self.figure)}" if self.figure else ""
        return f"{'everyone ' if once else ''}is told “{self.text.removesuffix('.')}”{figure}"

    @property
    def figure_read(self) -> str | None:
        return self.figure or None

    def settled(self, moment: Moment, gang: Gang | None) -> Self:
        if not (self.figure and gang):
            return self
        return self.model_copy(
            update={"text": f"{self.text} {moment.figure(self.figure, gang):,}", "figure": ""}
        )

    def perform(self, act: Act) -> str:
        return _keep_on_show(act, self.text)


class Rolling(Outcome, frozen=True):
    """Roll on a table. The row pays what it would as the week's event, and is otherwise only shown."""

    verb: Literal["roll"] = "roll"
    options = ("plus", "minus")
    done_for = "either"
    table: str
    figure: str = ""
    modifier: int = 0
    """What is added to the roll. While there is a figure, this is 1 or -1, and multiplies that."""

    @classmethod
    def read(cls, turn: Turn, verb: str, given: GivenOutcome, when: When) -> Self:
        with at_place("roll"):
            table = find(given.roll or "", tables_in_play(turn), "table").name
        if given.plus and given.minus:
            raise Refusal("Give plus or minus, and not both.")
        sign = -1 if given.minus else 1
        if not (typed := given.plus or given.minus):
            return cls(table=table)
        if typed.isdecimal() and len(typed) <= 3:
            return cls(table=table, modifier=sign * int(typed))
        with at_place("minus" if given.minus else "plus"):
            return cls(table=table, figure=read_figure_at(turn, typed, when), modifier=sign)

    def entry(self) -> dict[str, Any]:
        return {
            "roll": self.table,
            "minus" if self.modifier < 0 else "plus": self.figure or abs(self.modifier) or None,
        }

    def in_words(self, turn: Turn, *, once: bool) -> str:
        by = its(turn, self.figure) if self.figure else f"{abs(self.modifier):,}"
        modified = f" ({'subtracting' if self.modifier < 0 else 'adding'} {by})" if self.modifier else ""
        return (f"{self.table} is rolled once for everyone" if once else f"rolls on {self.table}") + modified

    @property
    def figure_read(self) -> str | None:
        return self.figure or None

    def settled(self, moment: Moment, gang: Gang | None) -> Self:
        if not (self.figure and gang):
            return self
        return self.model_copy(
            update={"figure": "", "modifier": self.modifier * moment.figure(self.figure, gang)}
        )

    def perform(self, act: Act) -> str:
        turn = act.turn
        if (table := lookup(self.table, tables_in_play(turn))) is None:
            return ""
        roll, row = table.with_modifier(act.roll(table.dice, "table"), self.modifier)
        earlier_rolls = len(turn.dice.log)
        with act.keeping_dice(f"row {row.roll}"):
            rolled = row.rolled(turn.dice)
            shown = turn.dice.log[earlier_rolls:]
            payments = [
                (payment, rolled_payment(turn, payment, shown)) for payment in payouts.payments_of(turn, row)
            ]
        text = _keep_on_show(act, f"{row.name}. {rolled.text}".rstrip(), f" {aside(roll)}")
        paid = []
        for payment, (number, working) in payments:
            told = [pay_gang(act, gang, payment.resource, number) for gang in act.gangs if number]
            if told:
                paid.append((told[0] if act.gang else f"{signed(payment.resource, number)} each") + working)
        return f"{text} {listed(paid)}".strip()


class Marking(Outcome, frozen=True):
    verb: Literal["mark", "unmark"]
    options = ("until",)
    name: str
    until: Until | None = None

    @classmethod
    def read(cls, turn: Turn, verb: str, given: GivenOutcome, when: When) -> Self:
        with at_place("until"):
            until = given.until and choose(given.until, get_args(Until), "end for a mark")
            if until and verb == "unmark":
                raise Refusal("That goes only with mark.")
            if until in ("week closes", "phase closes") and not turn.rules[CALENDAR]:
                raise Refusal(f"{turn.campaign.name} has no weeks.")
        name = new_name(given.mark or given.unmark or "", (), "mark")
        return cls.model_validate({"verb": verb, "name": name, "until": until or None})

    def entry(self) -> dict[str, Any]:
        return {self.verb: self.name, "until": self.until}

    def in_words(self, turn: Turn, *, once: bool) -> str:
        if self.verb == "unmark":
            return f"is no longer marked {self.name}"
        return f"is marked {self.name}{_UNTIL_IN_WORDS.get(self.until or '', '')}"

    def perform(self, act: Act) -> str:
        assert act.gang
        moment = act.moment
        if self.verb == "unmark":
            return f"no longer {self.name}" if lift_mark(act.turn, act.gang, self.name, act.battle) else ""
        # A mark that is given as a week closes is for the week that follows.
        week = max(1, moment.week + (moment.when == "week closes")) if act.turn.rules[CALENDAR] else 0
        after = None if moment.when == "battle starts" else moment.battle
        give_mark(act.turn, act.gang, self.name, self.until, week, after)
        return f"marked {self.name}"
