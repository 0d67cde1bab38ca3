"""/fighter"""

from collections.abc import Callable, Iterable

from discord.app_commands import Choice, Namespace

from cogs import _suggestions as suggest
from cogs._commands import Group, Option
from cogs._members import any_fighter, own_fighters, stashed
from cogs._options import CAMPAIGN, FACES, GANG, REASON
from rules.core.engine.turn import Turn
from rules.necromunda.battle import doc, injuries
from rules.necromunda.fighters.advancements import ADVANCING, advance_fighter
from rules.necromunda.fighters.records import TYPES, Fighter, find_fighter, kit
from rules.necromunda.fighters.roster import add_fighter, award_xp, edit_fighter, retire_fighter, show_fighter
from rules.necromunda.trade.buying import equip_fighter, hire_fighter, unequip_fighter
from rules.necromunda.trade.items import item_names
from rules.uprising.damnation.cannibalism import butcher_fighter, cannibalise


def of_the_fighter(source: Callable[[Turn, Fighter], Iterable[str]]) -> suggest.Suggester:
    """Suggests names that depend on the fighter whom the command names."""

    def names(turn: Turn, typed: str, filled: Namespace) -> suggest.Suggestions:
        return suggest.matching(typed, source(turn, find_fighter(turn, filled.fighter or "", filled.gang)))

    return suggest.suggester(names)


advancements = of_the_fighter(lambda turn, fighter: turn.rules[ADVANCING].names(turn, fighter))
carried = of_the_fighter(lambda turn, fighter: item_names(kit(turn, fighter)))
old_injuries = suggest.names_from(
    lambda turn: [*turn.rules[injuries.INJURING].lasting, *turn.rules[injuries.OTHER_INJURIES]]
)

RANKS = [Choice(name=rank, value=rank.lower().replace(" ", "-")) for rank in TYPES]
FIGHTER = Option("fighter", "Which fighter", own_fighters)
CARD = (
    Option("name", "The fighter's name"),
    Option("type", "Leader, Champion, Ganger and so on", choices=RANKS),
    Option("cost", "In credits, with any kit that you do not list separately"),
    Option("toughness", "Their Toughness now"),
    Option("profile", "Characteristics, such as WS4+ S3, or all of them in order"),
)

group = Group("fighter", "Your gang's fighters")
group.add(
    "add",
    "Put a fighter you already have on the roster. Nothing is paid",
    add_fighter,
    *CARD,
    Option("xp", "Their XP, less any that has been spent"),
    GANG,
)
group.add("hire", "Pay for a new fighter", hire_fighter, *CARD, GANG)
group.add(
    "show",
    "Show a fighter's card",
    show_fighter,
    Option("fighter", "Which fighter", any_fighter),
    Option("gang", "Whose, if several gangs use that name", suggest.any_gang),
    CAMPAIGN,
)
group.add(
    "edit", "Change a fighter's name, type, cost or characteristics", edit_fighter, FIGHTER, *CARD, GANG
)
group.add(
    "injure",
    "Roll a Lasting Injury and apply it",
    injuries.injure_fighter,
    FIGHTER,
    FACES,
    Option("by", "The gang that did it (default: your opponent in your current battle)", suggest.any_gang),
    Option("webbed", "They were Webbed when taken Out of Action"),
    GANG,
)
group.add(
    "old-injury",
    "Record an injury or mutation that a fighter already had",
    injuries.add_old_injury,
    FIGHTER,
    Option("injury", "Which one", old_injuries),
    GANG,
)
group.add(
    "heal",
    "Remove one injury or mutation, or end Recovery",
    injuries.heal_fighter,
    FIGHTER,
    Option("injury", "What to remove", of_the_fighter(injuries.ailments)),
    REASON,
    GANG,
)
group.add("doc", "Take a Critically Injured fighter to the Doc, and pay", doc.visit_doc, FIGHTER, FACES, GANG)
group.add(
    "xp",
    "Give or take XP. For a whole crew, use the battle's card",
    award_xp,
    FIGHTER,
    Option("amount", "How much; with a minus, how much to take"),
    REASON,
    GANG,
)
group.add(
    "advance",
    "Choose or roll an Advancement that a fighter has the XP for",
    advance_fighter,
    FIGHTER,
    Option("advancement", "Which one", advancements),
    Option("skill", "The skill's name, if it is one"),
    FACES,
    GANG,
)
group.add(
    "equip",
    "Give a fighter an item from the Stash",
    equip_fighter,
    FIGHTER,
    Option("item", "Which item", stashed),
    GANG,
)
group.add(
    "unequip",
    "Put one of a fighter's items in the Stash",
    unequip_fighter,
    FIGHTER,
    Option("item", "Which item", carried),
    GANG,
)
group.add(
    "retire", "Take a fighter off the roster. Their kit goes to the Stash", retire_fighter, FIGHTER, GANG
)
group.add("butcher", "In Damnation, retire one of your fighters for 1 Meat", butcher_fighter, FIGHTER, GANG)
group.add(
    "cannibalise",
    "A Starving fighter feeds on one who is down",
    cannibalise,
    FIGHTER,
    Option("victim", "Who is fed on, if their gang has a roster here", any_fighter),
    FACES,
    GANG,
)

setup = group.setup
