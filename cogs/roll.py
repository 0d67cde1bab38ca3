"""/roll and /rule, which need no campaign."""

from bot.discord.client import Ascendancy
from cogs import _suggestions as suggest
from cogs._commands import Group, Option, command
from cogs._options import FACES
from rules.core.views.look_ups.index import tables_to_roll
from rules.core.views.look_ups.reference import rule_names, show_rule
from rules.core.views.rolls import roll_dice, roll_named_table, roll_table
from rules.necromunda.battle.prison_break import play_prison_break

tables = suggest.names_from(lambda turn: [table.name for table in tables_to_roll(turn)], "optional")
rules = suggest.names_from(rule_names, "optional")

group = Group("roll", "Roll dice or a table. Nothing is recorded", guild_only=False)
group.add(
    "dice",
    "Roll any dice",
    roll_dice,
    Option("expression", "D6, 2D6, D3+1, D6x10, D66, 3D3kh1 or 6D6 4+, then any comment"),
    FACES,
)
group.add(
    "hand-of-chaos", "Roll on the Hand of Chaos table", lambda: roll_named_table("Hand of Chaos"), FACES
)
group.add(
    "bonds-of-order", "Roll on the Bonds of Order table", lambda: roll_named_table("Bonds of Order"), FACES
)
group.add("scavenging", "Roll on the Scavenging table", lambda: roll_named_table("Scavenging"), FACES)
group.add(
    "boons-of-destiny",
    "Roll on the Boons of Destiny table",
    lambda: roll_named_table("Boons of Destiny"),
    FACES,
)
group.add(
    "table",
    "Roll on any of this campaign's tables",
    roll_table,
    Option("name", "The table", tables),
    Option("modifier", "What to add to the roll, such as 1 or -2"),
    FACES,
)
group.add(
    "prison-break", "Play Prison Break on its own: roles, crews, rules and rolls", play_prison_break, FACES
)

RULE = command(
    "rule",
    "Look up a rule, Territory, Structure or ruling, or a table with its odds",
    show_rule,
    Option("name", "Its name, or near enough", rules),
)


async def setup(bot: Ascendancy) -> None:
    bot.tree.add_command(group)
    bot.tree.add_command(RULE)
