"""Outcomes that tell or mark: show a text, roll on a table, and give or lift a mark."""

import re
from typing import Any, Literal, Self, get_args

from rules.core.base.dice import Roll
from rules.core.base.lines import Line
from rules.core.base.names import choose, find, fold, lookup, new_name
from rules.core.base.refusals import Refusal
from rules.core.base.text import aside, quiet
from rules.core.campaign.amounts.amount import Amount, Rolled
from rules.core.campaign.calendar import CALENDAR
from rules.core.campaign.club_rules.figure_words import its
from rules.core.campaign.club_rules.marks import Until, give_mark, lift_mark
from rules.core.campaign.club_rules.moments import BY_THE_CLOCK, Moment, When, read_figure_at
from rules.core.campaign.club_rules.notices import Notice
from rules.core.campaign.club_rules.outcomes.outcome import Act, GivenOutcome, Outcome
from rules.core.campaign.club_rules.outcomes.paying import pay_gang
from rules.core.campaign.house.rules_file import at_place
from rules.core.campaign.house.sorts.tables import payouts
from rules.core.campaign.house.sorts.tables.own import tables_in_play
from rules.core.campaign.house.sorts.tables.plain import Unbraced
from rules.core.campaign.income import Resource, signed
from rules.core.engine.turn import Turn
from rules.core.ledger.record import id_of
from rules.core.ledger.records import Gang

LONGEST_SHOWN = 300
_UNTIL_IN_OTHER_WORDS = {"weekopens": "week closes", "phaseopens": "phase closes", "result": "next result"}
_UNTIL_IN_WORDS = {
    "week closes": " until the end of the week",
    "phase closes": " until the end of the phase",
    "next result": " until its next result",
}


def _notice(act: Act, text: str, row: str = "") -> Notice:
    return Notice(id=0, rule=act.rule, text=text, row=row, gang=id_of(act.gang))


def _keep_on_show(act: Act, text: str, row: str = "", working: str = "") -> str:
    """Keep a text on the battle's card, or on show for the week that is opening. Gives what is left to be said."""
    when = act.moment.when
    notice = _notice(act, text, row)
    if act.battle and not (when == "battle starts" and act.battle.status == "reported"):
        act.turn.add(notice.model_copy(update={"battle": act.battle.id}))
        with act.turn.reply.in_details():
            act.turn.reply.say(Line(notice.line(act.gang) + working, "account"))
        return ""
    if when in ("week opens", "phase opens"):
        act.turn.add(notice.model_copy(update={"week": act.moment.week}))
    if row and act.gang is None and when in BY_THE_CLOCK:
        act.turn.reply.say(Line(notice.line() + working, "event"))
        return ""
    return (f"{row}. {text}".rstrip() if row else text) + working


def _rolled_payment(turn: Turn, payment: Amount, shown: list[Roll]) -> Rolled:
    """Roll a payment, or use the roll that the row's text shows for it. Each roll in `shown` is used once."""
    roll = next((roll for roll in shown if roll.notation == payment.quantity.size), None)
    if roll is None or isinstance(payment, Unbraced):
        return payment.quantity.roll(turn)
    shown.remove(roll)
    return Rolled(payment.quantity.rolled_as(roll).total, "")


def _pay_row(act: Act, resource: Resource, number: int, working: str) -> str:
    """Pay a gang, or every gang the same. What each of those got is under Details."""
    if act.gang:
        return pay_gang(act, act.gang, resource, number) + working
    if payouts.in_own_books(act.turn, resource):
        return f"{signed(resource, number)}{working}, in your own books"
    with act.turn.reply.in_details():
        for gang in act.gangs:
            act.turn.reply.tell(gang, pay_gang(act, gang, resource, number))
    return signed(resource, number) + working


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
        if act.battle and act.moment.when == "battle starts" and act.battle.status == "reported":
            # The game has been played, so the text comes too late to be news.
            with act.turn.reply.in_details():
                act.turn.reply.say(Line(_notice(act, self.text).line(act.gang), "working"))
            return ""
        return _keep_on_show(act, self.text)


class Rolling(Outcome, frozen=True):
    """Roll on a table. The row pays what it plainly says or an Arbitrator has said, and is otherwise only shown."""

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
        if re.fullmatch("[-+]?[0-9]{1,3}", typed):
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
            due = [(p.resource, *_rolled_payment(turn, p, shown)) for p in payouts.payments_of(turn, row)]
        text = _keep_on_show(act, rolled.text, row.name, f" {aside(roll)}")
        paid = "; ".join(
            _pay_row(act, resource, number, working) for resource, number, working in due if number
        )
        if act.gang:
            return f"{text} {paid}".strip()
        if act.moment.when not in BY_THE_CLOCK:
            return f"{text} {paid and f'{paid} each'}".strip()
        if paid:
            turn.reply.say(f"Every {turn.words.gang}: {paid}.")
        elif payouts.is_unsettled(turn, row):
            turn.reply.say(quiet("I have paid and taken nothing for that, so apply it yourselves."))
        return ""


class Marking(Outcome, frozen=True):
    verb: Literal["mark", "unmark"]
    options = ("until",)
    name: str
    until: Until | None = None

    @classmethod
    def read(cls, turn: Turn, verb: str, given: GivenOutcome, when: When) -> Self:
        with at_place("until"):
            until = given.until and (
                _UNTIL_IN_OTHER_WORDS.get(fold(given.until))
                or choose(given.until, get_args(Until), "end for a mark")
            )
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
