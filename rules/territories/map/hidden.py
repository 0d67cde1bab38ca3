"""Hidden Territories come to light when they are first held. `TerritoryRule` makes each a secret until then."""

from rules.core.base.text import strong
from rules.core.campaign.house.rule import HouseRule, house_rules
from rules.core.engine.secrets import SECRETS
from rules.core.engine.turn import Turn
from rules.territories.own import TerritoryRule, is_held
from rules.territories.territories import Territory


def keep_up(turn: Turn) -> None:
    """Reveal what has come to be held, and give each Territory in play its alias. A void hides nothing again."""
    rules_changed = any(kind == HouseRule.kind for kind, _ in turn.state.touched)
    if not (rules_changed or (turn.rules[SECRETS] and turn.state.changed(Territory))):
        return
    found = [r for r in house_rules(turn.state, TerritoryRule) if r.is_secret and is_held(turn, r.name)]
    aliases = {secret.name: secret.alias for secret in turn.rules[SECRETS]} | {r.name: "" for r in found}
    behind = [t for t in turn.state.all(Territory) if t.alias != aliases.get(t.name, "")]
    if not (found or behind):
        return
    with turn.outside_any_battle():
        for rule in found:
            turn.set(rule, found=True)
            turn.reply.say(f"{rule.alias} is revealed: {strong(rule.name)}.")
        for territory in behind:
            turn.set(territory, alias=aliases.get(territory.name, ""))
