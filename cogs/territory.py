"""/territory"""

from discord.app_commands import Namespace

from cogs import _suggestions as suggest
from cogs._commands import Group, Option, choices_of
from cogs._members import captives
from cogs._options import CAMPAIGN, FACES, GANG, REASON
from rules.core.engine.turn import Turn
from rules.dominion.dealings import trade_territory
from rules.territories import changing, own_pool, territories
from rules.territories.map.showing import show_map
from rules.variants.classic import choose_territory
from rules.variants.hive_empires import edit_zone, grant_passage, zones_of

kinds = suggest.names_from(lambda turn: turn.rules[territories.DECK_OF_TERRITORIES])
zones = suggest.names_from(zones_of)


@suggest.suggester
def held(turn: Turn, typed: str, filled: Namespace) -> suggest.Suggestions:
    """The gang's Territories, or every kind if one is being added or there is no gang."""
    gang = suggest.gang_in(turn, filled)
    if filled.change == "add" or gang is None:
        return suggest.matching(typed, turn.rules[territories.DECK_OF_TERRITORIES])
    titles = (territory.title for territory in territories.territories_of(turn, gang.id))
    return suggest.matching(typed, dict.fromkeys(titles))


@suggest.suggester
def pooled(turn: Turn, typed: str, filled: Namespace) -> suggest.Suggestions:
    unclaimed = dict.fromkeys(territory.name for territory in territories.unclaimed(turn))
    removing = filled.change == "remove" and unclaimed
    return suggest.matching(typed, unclaimed if removing else own_pool.known_territories(turn))


WHOSE = Option("gang", "Whose", suggest.any_gang)
ANY_TERRITORY = Option("territory", "Which Territory", kinds)
HELD_TERRITORY = Option("territory", "Which Territory", held)

group = Group("territory", "Who holds what")
group.add(
    "list",
    "Every gang's Territories, or one gang's with their boons",
    territories.list_territories,
    WHOSE,
    CAMPAIGN,
)
group.add(
    "change",
    "Arbitrator: add, remove, Ruin or restore a gang's Territory",
    changing.change_territory,
    WHOSE,
    Option("change", "What to do", choices=choices_of(changing.CHANGES)),
    HELD_TERRITORY,
    REASON,
    FACES,
)
group.add(
    "pool",
    "Arbitrator: add to or remove from the unclaimed Territories",
    own_pool.change_pool,
    Option("change", "What to do", choices=choices_of(own_pool.CHANGES)),
    Option("territory", "Which Territory", pooled),
    REASON,
)
group.add(
    "deal",
    "Arbitrator: deal every gang Territories from the pool, at random",
    own_pool.deal_territories,
    Option("each", "How many each gang gets, now or as the campaign starts"),
)
group.add(
    "give",
    "Offer a Territory of yours to another gang. An Arbitrator can pass on anyone's",
    changing.give_territory,
    HELD_TERRITORY,
    Option("to", "Who gets it", suggest.any_gang),
    Option("gang", "Arbitrator: who holds it. It then passes at once (default: your own)", suggest.any_gang),
    REASON,
)
group.add(
    "show", "What a Territory gives, and who holds it", territories.show_territory, ANY_TERRITORY, CAMPAIGN
)
group.add(
    "trade",
    "Dominion: offer a Territory for one of your fighters who is a captive",
    trade_territory,
    Option("territory", "Which of yours", held),
    Option("fighter", "Which captive", captives),
)
group.add(
    "choose", "Classic: choose one of your three starting Territories", choose_territory, ANY_TERRITORY, GANG
)
group.add(
    "map",
    "The map: its places, their links and who holds them",
    show_map,
    Option("page", "Which part of a large map (default: where you are)"),
    CAMPAIGN,
)
group.add(
    "passage",
    "Hive Empires: let another gang attack through your zones",
    grant_passage,
    Option("to", "Which gang", suggest.other_gangs),
    Option("allowed", "False takes it away again"),
    GANG,
)
group.add(
    "zone",
    "Arbitrator, in Hive Empires: change a zone of the map",
    edit_zone,
    Option("zone", "Which zone", zones),
    Option("name", "Its new name"),
    Option("link", "Zones to link it to, with commas between", zones),
    Option("unlink", "Zones to cut it off from", zones),
    Option("territory", "The Territory that lies in it", kinds),
    Option("holder", "Who holds it", suggest.any_gang),
)

setup = group.setup
