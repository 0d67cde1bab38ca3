"""Which of the amounts on a gang's list a file has already.

A player may import before or after they enter the list, and Done may come later still. An amount that the file
has is ticked off, and one that it lacks goes on top of the file's figure. Buying only turns credits into kit and
fighters, so the file's own figures often show which it is. Where they do not, the player is asked.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NoReturn

from rules.core.base.names import fold
from rules.core.base.text import quiet
from rules.core.engine.asking import ask
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Gang
from rules.necromunda.basics import CREDITS
from rules.necromunda.books import Books
from rules.necromunda.builder import facts
from rules.necromunda.builder.facts import Facts, allowance_fact, fact, parts, unspent
from rules.necromunda.builder.wording import in_words
from rules.necromunda.fighters import records
from rules.necromunda.fighters.records import Fighter, Listed
from rules.necromunda.imports.listing import Listing
from rules.necromunda.imports.merging.pairing import pair
from rules.necromunda.trade.allowances import allowances

Findings = dict[str, int | None]
"""How much of each amount on the list is in the file. None where its figures do not tell."""


def credits_in(listing: Listing) -> int | None:
    return next((number for key, number in listing.resources.items() if fold(key) == CREDITS.key), None)


def gives_stash(listing: Listing) -> bool:
    return bool(listing.stash or (listing.builder and not listing.stash_unknown))


@dataclass(frozen=True)
class Answers:
    """What the player has said is in the file."""

    given: Mapping[str, bool] = field(default_factory=dict)
    """Each yes or no, keyed by the fact and its amount, so that it does not hold once the amount has changed."""
    ask_all: bool = False


@dataclass
class _Comparison:
    turn: Turn
    gang: Gang
    listing: Listing
    waiting: Facts

    @cached_property
    def pairs(self) -> list[tuple[Listed, Fighter | None]]:
        pairs = pair(self.listing.fighters, records.everyone(self.turn, self.gang.id))
        return [(one, fighter) for one, fighter in pairs if one.fate == "alive" and not one.captive]

    @cached_property
    def bought(self) -> int:
        """How much more the fighters and the Stash are worth in the file, leaving aside items on the list."""
        turn = self.turn
        if not records.has_roster(turn, self.gang.id):
            return 0
        more = sum(one.cost - (records.value(turn, fighter) if fighter else 0) for one, fighter in self.pairs)
        if gives_stash(self.listing):
            on_list = {fold(name) for what, _, name in map(parts, self.waiting) if what == facts.STASH}
            more += sum(worth for name, worth in self.listing.stash if fold(name) not in on_list)
            more -= sum(i.value for i in records.stash(turn, self.gang.id) if fold(i.name) not in on_list)
        return more

    @cached_property
    def to_spend(self) -> dict[str, int]:
        return {key: n for key, n in self.waiting.items() if parts(key)[0] == facts.ALLOWANCE and n > 0}

    @property
    def speaks_for_itself(self) -> bool:
        """Whether a figure that matches the campaign's proves that it was entered in the builder.

        Only a builder's own file proves that, since a spreadsheet may be one that the bot exported.
        """
        books = self.turn.state.get(Books, self.gang.id)
        return bool(self.listing.builder and books and books.exact)

    def _has_advanced(self, listed: Listed, fighter: Fighter) -> bool:
        told = fighter.xp - self.waiting.get(fact(facts.XP, fighter.id), 0)
        has_spent_xp = listed.xp is not None and listed.xp < min(told, fighter.xp)
        return has_spent_xp or (listed.advancements or 0) > len(records.advancements(self.turn, fighter))

    @cached_property
    def only_bought(self) -> bool:
        """Whether nothing but buying is known to have raised the gang's worth."""
        has_gifts = any(parts(key)[0] == facts.GIFT for key in self.waiting)
        has_advanced = any(fighter and self._has_advanced(one, fighter) for one, fighter in self.pairs)
        return records.has_roster(self.turn, self.gang.id) and not (has_gifts or has_advanced)

    def _unpaid(self, entered: int) -> int:
        """The worth that the file has gained and that credits did not pay for, if `entered` credits were entered."""
        if (in_file := credits_in(self.listing)) is None:
            return self.bought
        told = CREDITS.held(self.turn.state, self.gang) - self.waiting.get(fact(facts.MONEY), 0)
        return in_file + self.bought - (told + entered)

    def _adds_up(self, entered: int) -> bool:
        """Whether credits, and the allowances on the list, pay for just what was bought."""
        unpaid = self._unpaid(entered)
        allowed = sum(self.to_spend.values())
        from_allowances_alone = unpaid == self.bought and 0 <= unpaid <= allowed
        return unpaid in (0, allowed) or from_allowances_alone

    def _only_spent(self, earnings: int) -> bool:
        """Whether credits fell, and the whole gang shows nothing that these earnings could have gone on.

        With no sign of them in the file, and Done not pressed, they are yet to enter.
        """
        is_whole = gives_stash(self.listing) and not self.listing.unread_fighters
        have_fallen = self.bought == 0 and self._unpaid(0) < 0
        return (
            earnings > 0 and is_whole and have_fallen and self._unpaid(earnings) + self.listing.unitemised < 0
        )

    def _of_credits(self, amount: int) -> int | None:
        without_it = self._adds_up(0) or self._only_spent(amount)
        with_it = self._adds_up(amount)
        if without_it and not with_it:
            return 0
        have_moved = self._unpaid(0) != self.bought
        if with_it and not without_it and have_moved and self.only_bought and self.speaks_for_itself:
            return amount
        return None

    def _of_count(self, amount: int, here: int, in_file: int, *, may_be_used: bool) -> int | None:
        """How much of an amount of XP or items the file has, or None if that is unclear.

        An amount may have been entered and then used up, which looks the same as never entering it.
        """
        all_paid_for = self._adds_up(0) or self._adds_up(self.waiting.get(fact(facts.MONEY), 0))
        is_unused = all_paid_for or not may_be_used
        if in_file == here - amount and is_unused:
            return 0
        if in_file == here and (amount > 0 or is_unused) and self.speaks_for_itself:
            return amount
        return None

    def figures(self) -> Findings:
        """How much the file has of the credits, XP and Stash items on the list, for those that it gives at all."""
        turn = self.turn
        found = Findings()
        if (amount := self.waiting.get(key := fact(facts.MONEY))) and credits_in(self.listing) is not None:
            found[key] = self._of_credits(amount)
        for key, amount in self.waiting.items():
            what, _, name = parts(key)
            if what == facts.STASH and gives_stash(self.listing):
                here = sum(fold(item.name) == fold(name) for item in records.stash(turn, self.gang.id))
                in_file = sum(fold(item) == fold(name) for item, _ in self.listing.stash)
                found[key] = self._of_count(amount, here, in_file, may_be_used=self.bought > 0)
        for one, fighter in self.pairs:
            if fighter and one.xp is not None and (amount := self.waiting.get(fact(facts.XP, fighter.id))):
                is_dearer = one.cost > records.value(turn, fighter)
                found[fact(facts.XP, fighter.id)] = self._of_count(
                    amount, fighter.xp, one.xp, may_be_used=is_dearer
                )
        return found

    def allowances_spent(self, credits_entered: int) -> Findings:
        """How much of each allowance on the list was spent, going by what was bought and not paid for in credits."""
        turn = self.turn
        if not records.has_roster(turn, self.gang.id):
            return dict.fromkeys(self.to_spend, 0 if turn.campaign.stage == "founding" else None)
        if (unpaid := self._unpaid(credits_entered)) <= 0:
            return dict.fromkeys(self.to_spend, 0)
        live = unspent(turn, self.gang)
        is_plain_which = len(live) == 1 or unpaid >= live.total()
        if self.only_bought and is_plain_which and credits_in(self.listing) is not None:
            all_at_once = {allowance_fact(turn, one) for one in allowances(turn, self.gang.id, "one item")}
            return {key: n if key in all_at_once else min(unpaid, n) for key, n in self.to_spend.items()}
        return dict.fromkeys(self.to_spend)


def _ask(turn: Turn, in_doubt: Mapping[str, str], answers: Answers) -> NoReturn:
    first, *others = in_doubt
    choices = {"Yes": {first: True}, "Not yet": {first: False}}
    if others:
        choices |= {"Yes to all": dict.fromkeys(in_doubt, True), "No to all": dict.fromkeys(in_doubt, False)}
    ask(
        turn,
        "Have you entered this in your builder, so that the file has it?",
        in_doubt[first],
        *(["", "And then:", *(in_doubt[other] for other in others)] if others else []),
        "",
        quiet("If you have entered only a part, enter the rest and import again."),
        answers={label: {"entered": {**answers.given, **said}} for label, said in choices.items()},
    )


def _settle(turn: Turn, found: Findings, waiting: Facts, answers: Answers) -> dict[str, int]:
    """Ask about each amount that the file leaves in doubt."""
    settled: dict[str, int] = {}
    in_doubt: dict[str, str] = {}
    for key, number in found.items():
        asked_as = f"{key}|{waiting[key]}"
        if asked_as in answers.given:
            settled[key] = waiting[key] if answers.given[asked_as] else 0
        elif number is None or answers.ask_all:
            in_doubt[asked_as] = in_words(turn, {key: waiting[key]})[0]
        else:
            settled[key] = number
    if in_doubt:
        _ask(turn, in_doubt, answers)
    return settled


def already_entered(
    turn: Turn, gang: Gang, listing: Listing, waiting: Facts, answers: Answers
) -> dict[str, int]:
    """How much of each `waiting` amount the file has already. Amounts that it cannot show are left out."""
    comparison = _Comparison(turn, gang, listing, waiting)
    entered = _settle(turn, comparison.figures(), waiting, answers)
    spent = comparison.allowances_spent(entered.get(fact(facts.MONEY), 0))
    return entered | _settle(turn, spent, waiting, answers)
