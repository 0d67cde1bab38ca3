"""Boons of Destiny: two Victory Points for a roll, and a benefit for as long as the character lives."""

from rules.core.base.refusals import Refusal
from rules.core.base.text import aside, counted, strong
from rules.core.campaign.amounts.named import number_of
from rules.core.campaign.gangs import Name
from rules.core.campaign.house.rewording import house_wording, told_instead
from rules.core.campaign.uses import last_result
from rules.core.engine.actions import action
from rules.core.engine.asking import forbid
from rules.core.engine.decisions import AT_RANDOM, Decision, topic
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Gang
from rules.entara import characters
from rules.entara.characters import ETERNAL_WARRIOR, Boon, Character, add_chapter, describe_modifiers
from rules.entara.story import exemption
from rules.entara.tables import BOONS_OF_DESTINY, ENTARA
from rules.entara.victory_points import UNSPENT, over_the_limit

RAISES = {"Battle Lust": ("WS", "Ld"), "Perfect Timing": ("BS", "I"), "Lightning Reflexes": ("WS", "I", "A")}
CHOICES = {
    "Athletic Conditioning": {"S": "+1 Strength", "T": "+1 Toughness"},
    "Overwhelming Power": {"W": "+1 Wound", "ML": "+1 Mastery Level"},
}
SPECIAL_RULES = (
    "Adamantium Will",
    ETERNAL_WARRIOR,
    "Stealth",
    "Infiltrate",
    "It Will Not Die",
    "Furious Charge",
    "Daemon",
)


@action("grant_boon", "open", of=ENTARA, shown="receipt")
def grant_boon(turn: Turn, character: Name, army: Name | None = None, unspent: int | None = None) -> None:
    """Buy a character a roll on the Boons of Destiny.

    A button carries how many points were `unspent`, so that a double tap buys one Boon.
    """
    chosen, owner = characters.own_character(turn, character, army)
    if rule := exemption(turn, chosen, "boons", None):
        forbid(turn, f"{chosen.name} cannot be upgraded, by the story rule {rule.name}.")
    if unspent not in (None, held := UNSPENT.held(turn.state, owner)):
        raise Refusal(f"That button has been used. {owner.name} now has {counted(held, 'point')} unspent.")
    price = number_of(turn, "Boon of Destiny cost")
    if held < price:
        cost = f"A Boon of Destiny takes {price} Campaign Victory Points"
        forbid(turn, f"{cost}, and {owner.name} has {held} unspent.")
    turn.count(owner, "resources", -min(price, max(0, held)), UNSPENT.key)
    roll, row = BOONS_OF_DESTINY.roll(turn.dice)
    if own := told_instead(turn, BOONS_OF_DESTINY, roll):
        add_chapter(turn, chosen, f"Gained {own.name}.")
        turn.reply.title = f"{chosen.name} gains {own.name}"
        return
    raises = RAISES.get(row.name, ())
    after = last_result(turn, owner.id)
    boon = turn.add(Boon(id=0, character=chosen.id, name=row.name, raises=raises, after=after))
    add_chapter(turn, chosen, f"Gained {row.name}.")
    turn.reply.title = f"{chosen.name} gains {row.name}"
    turn.reply.say(*house_wording(turn, BOONS_OF_DESTINY, roll.total))
    turn.reply.say(f"{row.text} {aside(roll)}")
    turn.reply.say(f"{owner.name} has {counted(UNSPENT.held(turn.state, owner), 'point')} left.")
    if row.name in RAISES:
        turn.reply.show(f"Modifiers now: {describe_modifiers(turn, chosen)}.")
    elif _options(turn, boon):
        boon_choice.put(turn, owner.id, f"Choose {chosen.name}'s {row.name}.", default=AT_RANDOM, about=boon)
    else:
        turn.reply.say(f"{chosen.name} has all seven already.")


def _options(turn: Turn, boon: Boon) -> dict[str, str]:
    held = characters.special_rules(turn, turn.state.one(Character, boon.character))
    return CHOICES.get(boon.name) or {rule: rule for rule in SPECIAL_RULES if rule not in held}


@topic("Boon", lambda turn, decision: _options(turn, turn.state.one(Boon, decision.subject)))
def boon_choice(turn: Turn, decision: Decision, choice: str) -> None:
    if not choice:
        return
    boon = turn.state.one(Boon, decision.subject)
    character = turn.state.one(Character, boon.character)
    label = _options(turn, boon)[choice]
    if choice in SPECIAL_RULES:
        turn.set(boon, rule=choice)
    else:
        turn.set(boon, raises=(choice,))
    add_chapter(turn, character, f"Chose {label}.")
    turn.reply.say(f"{strong(character.name)} takes {strong(label)}.")
    if choice == "ML" and not character.mastery:
        turn.reply.say("A character who was no Psyker starts at Mastery Level 1.")
    turn.reply.show(f"Modifiers now: {describe_modifiers(turn, character)}.")


def offer_boons(turn: Turn, army: Gang) -> None:
    if (unspent := UNSPENT.held(turn.state, army)) >= number_of(turn, "Boon of Destiny cost"):
        enough = f"You have {unspent} points: enough for a Boon, or save them."
        turn.reply.show("", *(over_the_limit(turn, army) or [enough]))
        eligible = [c for c in characters.in_play(turn, army.id) if not exemption(turn, c, "boons", None)]
        for character in eligible[:10]:
            turn.reply.offer(f"Boon for {character.name}", grant_boon(character.id, None, unspent))
