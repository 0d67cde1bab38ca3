"""Carrying a finished campaign's rulings, house rules and clock over to its sequel."""

from rules.core.base.refusals import Refusal
from rules.core.base.text import command, listed, role
from rules.core.campaign.calendar import CALENDAR, clock_of
from rules.core.campaign.house.rules_file import Rules, adopt_rules, rules_of
from rules.core.campaign.rulings import RULINGS
from rules.core.engine.asking import ask
from rules.core.engine.turn import Turn


def _that_apply(turn: Turn, past: Turn) -> Rules:
    """The earlier rules, less the rulings of any variant that the sequel does not play."""
    rules = rules_of(past)
    known = {ruling.name for ruling in turn.rules[RULINGS]}
    rulings = {name: value for name, value in rules.get("rulings", {}).items() if name in known}
    return rules | {"rulings": rulings}


def keep_rules_of(turn: Turn, past: Turn) -> None:
    """Give a sequel the earlier campaign's rulings, house rules, clock and role to notify."""
    name = past.campaign.name
    try:
        adopt_rules(turn, _that_apply(turn, past))
    except Refusal as refusal:
        answers = {"Start from the book": {"keep_rules": False}}
        ask(turn, f"I cannot keep the rules of {name}:", *refusal.report.lines, answers=answers)
    turn.set(turn.campaign, role=past.campaign.role)
    if turn.rules[CALENDAR]:
        turn.set(turn.campaign, usual_clock=clock_of(past))


def tell_what_is_kept(turn: Turn, past: Turn, *, kept: bool) -> None:
    earlier = past.campaign
    if not kept:
        turn.reply.say(f"It follows {earlier.name}, without its variants, rulings, house rules or clock.")
        return
    turn.reply.say(f"It follows {earlier.name}, and keeps its rulings, house rules and clock.")
    if dropped := [key for key in earlier.variants if key not in turn.campaign.variants]:
        turn.reply.say(f"It does not keep {listed(turn.catalogue.variants[key].name for key in dropped)}.")
    if earlier.role:
        turn.reply.say(f"Announcements still notify {role(earlier.role)}.")
    if len(earlier.arbitrators) > 1:
        turn.reply.show(f"Add any other Arbitrators again with {command('arbitrator appoint')}.")
    if earlier.further_channels:
        turn.reply.show(f"Add any further channels again with {command('arbitrator channel')}.")
