"""A club's own resources, and what gangs start with of any resource."""

from collections.abc import Iterator
from dataclasses import replace

from rules.core.base.names import as_key, fold, new_name
from rules.core.base.refusals import Refusal
from rules.core.base.text import capital, quoted
from rules.core.campaign.gangs import LARGEST_AMOUNT, active_gangs
from rules.core.campaign.house.adopting import confirm_if_changed, keep_rule
from rules.core.campaign.house.rule import HouseRule, house_rule, house_rules
from rules.core.campaign.house.rules_file import run_for_each
from rules.core.campaign.house.sorts.standings.columns import is_taken
from rules.core.campaign.income import NO_FLOOR, RESOURCES, Resource, signed
from rules.core.campaign.table.points import POINTS, SCORING
from rules.core.engine.actions import action
from rules.core.engine.points import Rulebook, Ruleset
from rules.core.engine.turn import Turn
from rules.core.engine.undoing.limits import limit
from rules.core.ledger.records import Gang
from rules.core.ledger.state import State

MOST_RESOURCES = 8
LONGEST_RESOURCE = 30


class ResourceRule(HouseRule):
    what: str = "resource"
    file_key = "resources"
    resource: str = ""
    """The key of the book's resource that it changes. Empty for a new resource."""
    amount: int | None = None
    """What a gang starts with."""
    negative: bool = False
    players_adjust: bool = True

    @property
    def key(self) -> str:
        """The resource's key, which is also its column in an export."""
        return self.resource or as_key(self.name) or f"resource_{self.id}"

    @property
    def column(self) -> str | None:
        return None if self.resource else self.key

    @property
    def adds_to_the_book(self) -> bool:
        return bool(self.resource)

    def details(self, turn: Turn) -> Iterator[str]:
        if self.amount is not None:
            yield f"Each {turn.words.gang} starts with {self.amount:,}."
        if self.negative:
            yield "It may go below 0."
        if not self.players_adjust:
            yield "Only rules, deeds and Arbitrators change it."

    def apply(self, house: Rulebook, book: Ruleset, state: State) -> None:
        key = self.key
        if all(resource.key != key for resource in book[RESOURCES]):
            house.add(RESOURCES, self._changed(Resource(key, self.name)))
        else:
            house.change(
                RESOURCES, lambda known, _: tuple(self._changed(r) if r.key == key else r for r in known)
            )

    def _changed(self, resource: Resource) -> Resource:
        start = resource.start if self.amount is None else self.amount
        least = NO_FLOOR if self.negative else resource.least
        players_adjust = resource.players_adjust and self.players_adjust
        return replace(resource, start=start, least=least, players_adjust=players_adjust)

    def after_removal(self, turn: Turn) -> None:
        _even_out_starts(turn, self.key)

    def after_import(self, turn: Turn, old: HouseRule | None) -> None:
        _even_out_starts(turn, self.key)

    @classmethod
    def orphans(cls, turn: Turn, before: Turn) -> Iterator[str]:
        keys = {resource.key for resource in turn.rules[RESOURCES]}
        for gang in turn.state.all(Gang):
            yield from (
                f"{gang.name} would have {key.replace('_', ' ')}" for key in gang.resources.keys() - keys
            )

    @classmethod
    def from_file(cls, turn: Turn, value: object) -> None:
        run_for_each(turn, adopt_resource, value)

    def entry(self) -> dict[str, object]:
        negative = self.negative if self.resource else self.negative or None
        players_adjust = None if self.players_adjust else False
        return super().entry() | {
            "start": self.amount,
            "negative": negative,
            "players_adjust": players_adjust,
        }


def _require_room(turn: Turn, name: str) -> None:
    if sum(not rule.resource for rule in house_rules(turn.state, ResourceRule)) >= MOST_RESOURCES:
        raise Refusal(f"A campaign has up to {MOST_RESOURCES} house resources.")
    key = ResourceRule(id=0, name=new_name(name, (), "resource")).key
    if is_taken(turn, name, key):
        raise Refusal(f"I already keep something called {quoted(name)}. Give yours another name.")


@action("adopt_resource", "open", arbitrators_only=True)
def adopt_resource(
    turn: Turn,
    name: str,
    text: str | None = None,
    start: int | None = None,
    negative: bool | None = None,
    players_adjust: bool | None = None,
) -> None:
    """`start`, `negative` and `players_adjust` can be given for one of the book's resources too."""
    book = next((r for r in turn.book[RESOURCES] if fold(name) in (fold(r.name), fold(r.key))), None)
    is_points = fold(name) == POINTS and turn.rules[SCORING] is not None
    if players_adjust and (is_points or (book and not book.players_adjust)):
        raise Refusal(
            f"{capital(book.name if book else name)} decide the standings, so players never adjust them."
        )
    if book and (start, negative, players_adjust) != (None, None, None):
        name = book.name
    elif len(name) > LONGEST_RESOURCE:
        raise Refusal(f"A resource's name has up to {LONGEST_RESOURCE} characters.")
    elif house_rule(turn.state, ResourceRule, name) is None:
        _require_room(turn, name)
    rule = keep_rule(
        turn,
        ResourceRule,
        name,
        text,
        amount=start,
        negative=negative,
        players_adjust=players_adjust,
        resource=book and book.key,
    )
    least = -LARGEST_AMOUNT if rule.negative else book.least if book else 0
    if rule.amount is not None and not least <= rule.amount <= LARGEST_AMOUNT:
        raise Refusal(f"What a {turn.words.gang} starts with is from {least:,} to {LARGEST_AMOUNT:,}.")
    _even_out_starts(turn, rule.key)
    confirm_if_changed(turn, rule)
    turn.reply.show(f"Change a {turn.words.gang}'s with {turn.words.gang_command('adjust')}.")


def _even_out_starts(turn: Turn, key: str) -> None:
    """Apply a change in a resource's starting amount to the gangs that have joined.

    Once play has begun, that is done only for a resource that has just been added or removed.
    """
    if not (gangs := active_gangs(turn)):
        return
    was, now = (
        next((resource for resource in rules[RESOURCES] if resource.key == key), None)
        for rules in (replace(turn, state=turn.before).rules, turn.rules)
    )
    change = (now.start if now else 0) - (was.start if was else 0)
    if change and was and now and turn.campaign.stage != "founding":
        turn.reply.say("That is for newcomers: those who are playing keep what they have.")
    elif change and (kind := now or was):
        for gang in gangs:
            turn.count(gang, "resources", change, key)
        turn.reply.say(f"Each {turn.words.gang} that has joined: {signed(kind, change)}.")


limit(
    HouseRule,
    lambda _, rule: isinstance(rule, ResourceRule) and not rule.resource,
    lambda *_: f"more than {MOST_RESOURCES} house resources",
    most=MOST_RESOURCES,
)
