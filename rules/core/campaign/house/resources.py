"""A club's own resources, and what gangs start with of any resource."""

from collections.abc import Iterator
from dataclasses import replace

from rules.core.base.names import fold, new_name
from rules.core.base.refusals import Refusal
from rules.core.base.text import quoted
from rules.core.campaign.gangs import LARGEST_AMOUNT, active_gangs
from rules.core.campaign.house.adopting import confirm_if_changed, keep_rule
from rules.core.campaign.house.records import HouseRule, house_rule, house_rules
from rules.core.campaign.income import RESOURCES, signed
from rules.core.campaign.scores import standings_columns
from rules.core.engine.actions import action
from rules.core.engine.turn import Turn
from rules.core.engine.undoing.limits import limit

MOST_RESOURCES = 8
LONGEST_RESOURCE = 30


def own_resources(turn: Turn) -> list[HouseRule]:
    """The rules that add a resource, and not those that only change one of the book's."""
    return [rule for rule in house_rules(turn.state, "resource") if not rule.resource]


def resource_ids(turn: Turn, keys: list[str]) -> tuple[int, ...]:
    """What a rule that names these resources needs."""
    return tuple(rule.id for rule in own_resources(turn) if rule.key in keys)


def describe(turn: Turn, rule: HouseRule) -> Iterator[str]:
    if rule.what == "resource" and rule.amount is not None:
        yield f"Each {turn.words.gang} starts with {rule.amount:,}."
    if rule.negative:
        yield "It may go below 0."


def _require_room(turn: Turn, name: str) -> None:
    if len(own_resources(turn)) >= MOST_RESOURCES:
        raise Refusal(f"A campaign has up to {MOST_RESOURCES} house resources.")
    key = HouseRule(id=0, what="resource", name=new_name(name, (), "resource")).key
    taken = [*standings_columns(turn), *(n for r in turn.rules[RESOURCES] for n in (r.name, r.singular))]
    if any(fold(known) in (fold(name), fold(key)) for known in taken if known):
        raise Refusal(f"I already keep something called {quoted(name)}. Give yours another name.")


@action("adopt_resource", "open", arbitrators_only=True)
def adopt_resource(
    turn: Turn, name: str, text: str | None = None, start: int | None = None, negative: bool | None = None
) -> None:
    """`start` and `negative` can be given for one of the book's resources too."""
    book = next((r for r in turn.book[RESOURCES] if fold(name) in (fold(r.name), fold(r.key))), None)
    if book and (start, negative) != (None, None):
        name = book.name
    elif len(name) > LONGEST_RESOURCE:
        raise Refusal(f"A resource's name has up to {LONGEST_RESOURCE} characters.")
    elif house_rule(turn.state, "resource", name) is None:
        _require_room(turn, name)
    rule = keep_rule(
        turn, "resource", name, text, amount=start, negative=negative, resource=book and book.key
    )
    least = -LARGEST_AMOUNT if rule.negative else book.least if book else 0
    if rule.amount is not None and not least <= rule.amount <= LARGEST_AMOUNT:
        raise Refusal(f"What a {turn.words.gang} starts with is from {least:,} to {LARGEST_AMOUNT:,}.")
    even_out_starts(turn, rule)
    confirm_if_changed(turn, rule)
    turn.reply.show(f"Change a {turn.words.gang}'s with {turn.words.gang_command('adjust')}.")


def even_out_starts(turn: Turn, rule: HouseRule) -> None:
    """Those who have joined get a new resource's start, and any other change to one until play begins."""
    if rule.what != "resource" or not (gangs := active_gangs(turn)):
        return
    key = rule.resource or rule.key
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
    lambda _, rule: rule.what == "resource" and not rule.resource,
    lambda *_: f"more than {MOST_RESOURCES} house resources",
    most=MOST_RESOURCES,
)
