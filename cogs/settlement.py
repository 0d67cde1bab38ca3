"""/settlement"""

from discord.app_commands import Namespace

from cogs import _suggestions as suggest
from cogs._commands import Group, Option
from cogs._options import CAMPAIGN, GANG
from rules.core.engine.turn import Turn
from rules.outlander.building import build_structure, obstacles, scrap_structure
from rules.outlander.settlements import found_settlement, show_settlement
from rules.outlander.structures import LOCATIONS, PLANS, structures_of

locations = suggest.names_from(lambda _: LOCATIONS)


@suggest.suggester
def plans(turn: Turn, typed: str, filled: Namespace) -> suggest.Suggestions:
    """The Structures that the gang can build come first, then the rest with what it lacks for each."""
    gang = suggest.gang_in(turn, filled)
    names = [name for name, _ in suggest.matching(typed.partition(":")[0], PLANS)]
    lacks = {name: obstacles(turn, gang, PLANS[name]) if gang else [] for name in names}
    for name in sorted(lacks, key=lambda name: bool(lacks[name])):
        yield f"{name}: {'; '.join(lacks[name]) or PLANS[name].gives(turn)}", name


@suggest.suggester
def built(turn: Turn, typed: str, filled: Namespace) -> suggest.Suggestions:
    gang = suggest.gang_in(turn, filled)
    structures = structures_of(turn, gang.id) if gang else ()
    return suggest.matching(typed, dict.fromkeys(structure.name for structure in structures))


group = Group("settlement", "Your gang's settlement, in Outlander")
group.add(
    "show",
    "Show a settlement's Materials and Structures",
    show_settlement,
    Option("gang", "Whose (default: your own)", suggest.any_gang),
    CAMPAIGN,
)
group.add(
    "found",
    "Choose where your settlement stands",
    found_settlement,
    Option("location", "It sets how many Structures of each kind you can have", locations),
    GANG,
)
group.add(
    "build",
    "Build a Structure, or see what you can build",
    build_structure,
    Option("structure", "Which one (default: list them)", plans, explained=True),
    GANG,
)
group.add(
    "scrap",
    "In Downtime, scrap a Structure for half of its Materials",
    scrap_structure,
    Option("structure", "Which one", built),
    GANG,
)

setup = group.setup
