"""A lived-in campaign of any system, played through the real commands."""

from dataclasses import dataclass
from importlib.resources import files

import simcord

from bot.demo.table import Table
from rules.catalogue import CATALOGUE
from rules.core.campaign.calendar import CALENDAR
from rules.core.engine.actions import OWN_COMMANDS
from rules.core.engine.points import Ruleset

NAMES = {
    "uprising": "Fall of Hive Arcos",
    "outlander": "The Ash Frontier",
    "dominion": "Lords of the Sump",
    "dominion-2026": "New Blood",
    "law-and-misrule": "The Long Arm",
    "entara": "War for Entara",
    "custom": "The Three Crowns",
}
GANGS = (
    ("Iron Saints", "Palanite Enforcers", "order", "Boneyard"),
    ("Red Harvest", "Corpse Grinder Cult", "chaos", "Ghost Town"),
    ("Ash Dogs", "Orlock", "order", "The Depths"),
    ("Sump Sirens", "Escher", "chaos", "Factorum Run-off"),
    ("Candle Kin", "Cawdor", "unaligned", "Boneyard"),
    ("Slag Lords", "Goliath", "chaos", "Ghost Town"),
)
ROSTERS = (
    """Sergeant Vale, Leader, 230, 3, 7
    Patrolman Orr, Specialist, 140, 3, 2
    Patrolman Kesh, Ganger, 110, 3, 4
    Patrolman Dray, Ganger, 110, 3
    Rookie Lune, Juve, 70, 3""",
    """The Butcher, Leader, 260, 4, 3
    Cutter Mord, Champion, 190, 4, 6
    Skinner Hask, Ganger, 95, 3
    Skinner Voll, Ganger, 95, 3
    Initiate Rue, Juve, 45, 3""",
)
"""The first two gangs' rosters. The others show how a gang plays without one."""
ARMIES = (
    ("Entaran Defence Force", "Imperium of Man", "Iron Father", "Squat Commander"),
    ("Host of Elleem", "Eldar", "Farseer Teldrim", "Autarch Ithrain"),
    ("The Rot Legion", "Chaos Space Marines", "Lord Henrick", "Siri"),
    ("Iron Company", "Iron Hands", "Clan Captain", "Librarian"),
    ("Deep Holds", "Squats", "Hearth Lord", "Ancestor"),
    ("The Blighted", "Chaos Space Marines", "Plague Lord", "Sorcerer"),
)
WARBANDS = (
    ("The Gilded Mane", "Lion"),
    ("Carrion Company", "Raven"),
    ("Antler Guard", "Stag"),
    ("Night Watch", "Raven"),
    ("Green Riders", "Stag"),
    ("Lion's Share", "Lion"),
)
THREE_CROWNS = (files(__package__) / "three_crowns.toml").read_bytes()
"""The custom campaign's rules file, which is also the manual's example."""
WEEKS = (
    ((0, 1), (2, 3), (5, 4)),
    ((1, 2), (3, 0), (5, 2)),
    ((0, 5), (2, 1), (4, 3), (1, 4)),
    (),
    ((1, 0), (3, 2), (4, 5)),
    ((0, 3), (2, 5), (1, 4)),
)
"""Each week's battles: the winner and the loser."""
HURT = ((1, "Skinner Voll", "66"), (0, "Patrolman Kesh", "44"), (1, "Initiate Rue", "55 1"))
"""In each of the first weeks: whose fighter, and their Lasting Injury's dice."""
HURT_IN_2026 = (*HURT[:2], (1, "Initiate Rue", "61 3"))
SCENARIOS = {"uprising": "Show of Force", "outlander": "Mining Expedition", "dominion": "The Trap"}
WEATHER = b"1-2, Acid Rain, Nobody may run\n3-5, Smog, Sight is {2D6+6} inches\n6, Clear Air"


@dataclass(frozen=True)
class Opening:
    system: str
    variant: str | None = None
    weeks: int = 4
    """How many weeks have been played."""


async def _play_necromunda(table: Table, opening: Opening, rules: Ruleset) -> None:
    do = table.do
    players = table.players
    for player, (name, house, allegiance, location) in zip(players, GANGS, strict=False):
        alignment = "Outlaw" if allegiance == "chaos" else "Law Abiding"
        await do(
            player, "gang join", allegiance.title(), alignment, location, name=name, house=house, credits=40
        )
    for player, roster in zip(players, ROSTERS, strict=False):
        await do(player, "gang import", file=("roster.csv", roster.encode()))
    calendar = rules[CALENDAR]
    schedule = {"timezone": "Europe/London", "weekday": "wednesday", "time": "7pm"} if calendar else {}
    await do(table.arbitrator, "campaign start", **schedule)
    weeks = min(opening.weeks, len(WEEKS), calendar.weeks - 1 if calendar else len(WEEKS))
    hurt = HURT_IN_2026 if opening.system == "dominion-2026" else HURT
    for week, battles in enumerate(WEEKS[:weeks]):
        for winner, loser in battles:
            await _fight(table, winner, loser)
        if week < len(hurt):
            owner, fighter, faces = hurt[week]
            await do(players[owner], "fighter injure", fighter=fighter, faces=faces)
        if "settlement" in rules[OWN_COMMANDS]:
            await do(players[week], "settlement build")
        if calendar:
            await do(table.arbitrator, "arbitrator advance")
    await table.bring_the_board_down()
    await _fight(table, 3, 4)
    if hurt is HURT_IN_2026:
        # So that the first player's Post-cycle step has a trip to the Doc in it.
        await do(players[0], "fighter injure", fighter="Patrolman Orr", faces="63")
    # The demo opens as the first player, who has this to answer.
    agreed = {"scenario": SCENARIOS[opening.system]} if opening.system in SCENARIOS else {}
    await do(players[1], "battle challenge", opponent=GANGS[0][0], **agreed)


async def _fight(table: Table, winner: int, loser: int) -> None:
    for opponent in (GANGS[loser][0], "everyone"):
        report = {"opponent": opponent, "result": "win", "rematch": True}
        if await table.do(table.players[winner], "battle report", **report):
            return


async def _play_entara(table: Table, opening: Opening) -> None:
    do = table.do
    players = table.players
    for player, (name, faction, warlord, second) in zip(players, ARMIES, strict=False):
        await do(player, "army join", name=name, faction=faction)
        await do(player, "character add", name=warlord, warlord=True)
        await do(player, "character add", name=second)
    missions = [mission for week in WEEKS[: opening.weeks] for mission in week]
    for number, (winner, loser) in enumerate([*missions, (5, 1)]):
        if number == 3:
            await do(players[0], "character boon", character=ARMIES[0][2], faces="1")
            await do(players[1], "character curse", character=ARMIES[1][2], faces="3")
        if number == len(missions):
            await table.bring_the_board_down()
        feats = {
            "warlord_slain": "neither" if number % 3 else "theirs",
            "special_mission": "neither" if number % 2 else "mine",
        }
        opponent = ARMIES[loser][0]
        await do(players[winner], "mission report", opponent=opponent, result="win", rematch=True, **feats)
    await do(players[2], "mission start", opponent=ARMIES[0][0])


async def _play_custom(table: Table, opening: Opening) -> None:
    do = table.do
    players = table.players
    for player, (name, side) in zip(players, WARBANDS, strict=False):
        await do(player, "gang join", side, name=name)
    await do(table.arbitrator, "campaign start", timezone="Europe/London", weekday="wednesday", time="7pm")
    for battles in [*filter(None, WEEKS)][: opening.weeks]:
        for winner, loser in battles:
            report = {"opponent": WARBANDS[loser][0], "result": "win", "scenario": "Raid", "rematch": True}
            await do(players[winner], "battle report", **report)
        await do(table.arbitrator, "arbitrator advance")
    await table.bring_the_board_down()
    await do(players[1], "battle start", "I won", opponent=WARBANDS[0][0], scenario="Raid")


async def set_the_table(env: simcord.Env, opening: Opening) -> Table:
    table = Table(env)
    variants = (opening.variant,) if opening.variant else ()
    named: dict[str, object] = {"variant": opening.variant} if opening.variant else {}
    if opening.system == "custom":
        named["rules"] = ("rules.toml", THREE_CROWNS)
    await table.do(
        table.arbitrator, "campaign create", name=NAMES[opening.system], system=opening.system, **named
    )
    await table.do(table.arbitrator, "house-rule table", name="Weather", file=("weather.csv", WEATHER))
    rules = CATALOGUE.by_default(opening.system, *variants)
    if "army" in rules[OWN_COMMANDS]:
        await _play_entara(table, opening)
    elif opening.system == "custom":
        await _play_custom(table, opening)
    else:
        await _play_necromunda(table, opening, rules)
    return table
