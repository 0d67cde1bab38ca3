"""The facts of a short campaign, made from a seed, and a club at which they can be told."""

import random
from dataclasses import dataclass, field

from tests.support.club import LoadedDice
from tests.support.tabletop import Tabletop

GANGS = ("Iron Saints", "Red Harvest", "Ash Dogs", "Sump Sirens")
RANKS = ("leader", "champion", "ganger")
RESULTS = ("win", "loss", "draw")
ROUNDS = 2


@dataclass(frozen=True)
class System:
    name: str
    variant: str | None = None
    has_weeks: bool = True
    first_week: int = 1
    has_fighters: bool = True
    has_stakes: bool = False
    closes_on_wins: bool = False
    """Whether a week's close pays or Ruins by who has won so far, which a later report rightly leaves alone."""
    stakes_a_round: int = 2
    """1 where naming a stake draws from a deck, so that the order of reports would change the draws."""
    gains_kit: bool = True
    injuries: tuple[tuple[int, ...], ...] = ((1, 1), (3, 1), (4, 3), (6, 1), (6, 3), (6, 6))
    """Faces for the injury table, from unharmed to Critical and dead."""
    gang: str = "gang"
    battle: str = "battle"

    def __str__(self):
        return (self.variant or self.name) + (f" from week {self.first_week}" if self.first_week > 1 else "")


SYSTEMS = (
    System("dominion-2026", has_stakes=True, closes_on_wins=True),
    System("dominion", has_stakes=True),
    System("dominion", "classic", has_weeks=False),
    System(
        "dominion",
        "ironman",
        has_weeks=False,
        has_stakes=True,
        gains_kit=False,
        injuries=((1,), (3,), (4,), (6,)),
    ),
    System("uprising", closes_on_wins=True),
    System("outlander"),
    System("custom", has_fighters=False),
    System("entara", has_weeks=False, has_fighters=False, gang="army", battle="mission"),
)
VARIANTS = (
    System("dominion", "old-kingdoms", has_stakes=True),
    System("dominion", "into-the-unknown", has_stakes=True, stakes_a_round=1),
    System("dominion", "dome-rush"),
    System("dominion", "hive-empires", has_stakes=True),
    System("dominion", "nomads", has_stakes=True, closes_on_wins=True),
    System("dominion", "helmawrs-war", has_stakes=True),
    System("dominion", "escalation", has_stakes=True),
    System("dominion", "perpetual", has_stakes=True),
    System("law-and-misrule", has_stakes=True),
    System("uprising", closes_on_wins=True, first_week=5),
)
"""With Damnation, but not Last Gang Standing, in which every gang fights in every battle."""


@dataclass(frozen=True)
class Casualty:
    fighter: str
    faces: tuple[int, ...]


@dataclass(frozen=True)
class Game:
    gang: str
    opponent: str
    result: str
    is_for_a_stake: bool
    casualties: dict[str, Casualty]
    ascendancy_roll: int
    """Never 6, since Gnawing Hunger's draw would take the faces that are loaded for an injury."""


@dataclass(frozen=True)
class Round:
    face: int
    """What each die shows, but for an injury's. So no roll depends on which came before it."""
    games: list[Game]


def fighters_of(gang):
    return {f"{gang.split()[1]} {rank.title()}": (rank, 100, 3) for rank in RANKS}


def pairings(chance):
    """Every gang against one of the other side, where there are sides. The first of a pair reports."""
    return [chance.sample(pair, 2) for pair in zip(GANGS[::2], chance.sample(GANGS[1::2], 2), strict=True)]


def make_rounds(system, seed):
    """In each round every gang plays once, so its games can be told in any order. No fighter is hurt twice."""
    chance = random.Random(seed)
    unhurt = {gang: chance.sample(list(fighters_of(gang)), ROUNDS) for gang in GANGS}

    def game(*gangs):
        hurt = (gang for gang in gangs if system.has_fighters and chance.random() < 0.7)
        casualties = {gang: Casualty(unhurt[gang].pop(), chance.choice(system.injuries)) for gang in hurt}
        return Game(*gangs, chance.choice(RESULTS), chance.random() < 0.7, casualties, chance.randint(1, 5))

    return [Round(chance.randint(1, 6), [game(*pair) for pair in pairings(chance)]) for _ in range(ROUNDS)]


def _is_a_free_recruit(record):
    """That offer changes nothing if it is left, and rightly stays open a week longer after a late report."""
    return record.kind == "decision" and record.topic == "recruit"


@dataclass
class Table:
    """A club, with a player for each gang, and what it has been told so far."""

    system: System
    club: Tabletop = field(default_factory=lambda: Tabletop(LoadedDice()))
    chance: random.Random = field(default_factory=random.Random)
    told: list[str] = field(default_factory=list)
    """The routes taken, for a failure's message."""
    put_off: list = field(default_factory=list)
    """What is to be told once the week has closed."""
    took_out: dict[str, int] = field(default_factory=dict)
    """How many enemies each gang took Out of Action, in its game of this round."""
    late_for: int | None = None
    """The week that has closed, while that is told."""

    def player(self, gang):
        return getattr(self.club, ("order", "chaos", "free", "chaos2")[GANGS.index(gang)])

    async def books(self):
        """All that a gang has, and its choices still to make. Nothing in it depends on a battle's number."""
        sheets = ("standings", "rosters") if self.system.has_fighters else ("standings",)
        books = {sheet: await self.club.sheet(sheet=sheet) for sheet in sheets}
        state = await self.state()
        kept = {"territory": ("gang", "name", "ruined", "discarded"), "decision": ("gang", "topic", "about")}
        for kind, fields in kept.items():
            records = (r for r in state.records() if r.kind == kind and not _is_a_free_recruit(r))
            books[kind] = sorted(str([getattr(record, name) for name in fields]) for record in records)
        return books

    async def state(self):
        (campaign,) = self.club.store.records
        return await self.club.client.cache.state(1, campaign)


async def _found(table):
    system = table.system
    arbitrator = table.club.arbitrator
    await arbitrator.does("campaign create", name="Routes", system=system.name, variant=system.variant)
    for gang, side in zip(GANGS, ("Order", "Chaos") * 2, strict=True):
        player = table.player(gang)
        faction = {"faction": "Eldar"} if system.gang == "army" else {}
        joined = await player.does(f"{system.gang} join", name=gang, **faction)
        for label in {side, "Boneyard"} & set(joined.buttons):
            await player.press(joined, label)
        if system.has_fighters:
            await player.enlists(**fighters_of(gang))
    if system.name != "entara":
        await arbitrator.does("campaign start")
    for _ in range(1, system.first_week):
        await arbitrator.confirms("arbitrator advance")


_founded = {}


async def new_table(system, routes_seed):
    """A campaign that has just started. Each system's is founded once, and then copied."""
    if system not in _founded:
        await _found(first := Table(system))
        _founded[system] = first.club
    club = Tabletop(LoadedDice())
    founded = _founded[system]
    vars(club.store).update(vars(founded.store.copy()))
    club.ids = founded.ids
    return Table(system, club, random.Random(routes_seed))
