"""Moving a rule in the order in which rules run, and removing one."""

from rules.core.base.refusals import Refusal
from rules.core.base.text import first_few, quiet
from rules.core.campaign.club_rules.rule import ClubRule
from rules.core.campaign.club_rules.writing.boxes import one_of, picked
from rules.core.campaign.house.editing import drop_house_rule, labels
from rules.core.campaign.house.rule import HouseRule, house_rules, put_in_order
from rules.core.engine.actions import action
from rules.core.engine.asking import confirm
from rules.core.engine.forms import fill
from rules.core.engine.turn import Turn

LAST = "last"
MOST_LISTED = 25


def _find(turn: Turn, number: int) -> ClubRule:
    if not isinstance(rule := turn.state.get(HouseRule, number), ClubRule):
        raise Refusal("That rule has been removed.")
    return rule


@action("move_club_rule", "open", arbitrators_only=True)
def move_club_rule(turn: Turn, rule: int) -> None:
    moving = _find(turn, rule)
    rules = house_rules(turn.state, ClubRule)
    others = [other for other in rules if other.id != rule]
    options = {str(other.id): other.name for other in others} | {LAST: "The end"}
    box = one_of("before", "Run it just before", options, hint="Another rule, or The end.")
    before = picked(fill(turn, f"Move {moving.name}", move_club_rule(rule), box, stored=True), "before")
    others.insert(list(options).index(before), moving)
    if others == rules:
        raise Refusal(f"{moving.name} runs there already.")
    put_in_order(turn, others)
    turn.reply.title = moving.heading("moved")
    order = [f"{place}. {each.name}" for place, each in enumerate(others, 1)]
    where = "last" if before == LAST else f"just before {options[before]}"
    turn.reply.say(f"It now runs {where}. The order is:", *first_few(order, MOST_LISTED))


@action("remove_club_rule", "open", arbitrators_only=True)
def remove_club_rule(turn: Turn, rule: int) -> None:
    going = _find(turn, rule)
    lines = [*going.in_words(turn), quiet("What it has paid stays paid.")]
    drop_house_rule.run(turn, next(label for label, each in labels(turn).items() if each.id == rule))
    confirm(turn, f"Remove {going.name}?", *lines)
