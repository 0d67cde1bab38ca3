"""Who is asking, and whether they arbitrate."""

from dataclasses import dataclass

from rules.core.base.names import LONGEST_NAME
from rules.core.base.text import clean
from rules.core.ledger.records import NOBODY, UNNAMED, Player, Server
from rules.core.ledger.state import State


@dataclass(frozen=True)
class Person:
    user: int
    name: str
    manages_server: bool = False
    roles: frozenset[int] = frozenset()


def in_office(state: State) -> tuple[int, ...]:
    """The player ids of the campaign's appointed Arbitrators, less any who have been forgotten."""
    players = (state.get(Player, number) for number in state.campaign.arbitrators)
    return tuple(player.id for player in players if player and player.user != NOBODY)


@dataclass
class Asker:
    person: Person | None
    """None when the clock acts."""
    state: State
    server: Server
    presiding: bool = False
    """The asker has been allowed an Arbitrator's action in this turn, perhaps only by having Manage Server."""
    with_leave: list[str] | None = None
    """None unless the asker has been given leave for a change. It then gathers what the action says it changes."""

    @property
    def player(self) -> int | None:
        """The id of their player record, if they have one."""
        known = self.state.where(Player, "user", self.person.user) if self.person else []
        return known[0].id if known else None

    @property
    def arbitrates(self) -> bool:
        return self.presiding or arbitrates(self.person, self.state, self.server)

    def enrol(self, person: Person | None = None) -> int:
        """The id of a person's player record (by default the asker's), made or refreshed if need be."""
        person = person or self.person
        assert person is not None
        known = self.state.where(Player, "user", person.user)
        number = known[0].id if known else self.state.next_id(Player)
        name = clean(person.name)[:LONGEST_NAME] or "a player"
        if not known or known[0].name != name:
            reminders = known[0].reminders if known else True
            player = Player(id=number, user=person.user, name=name, reminders=reminders)
            self.state.write((Player.kind, number), player)
        return number

    def vacancy(self, name: str = UNNAMED, *, run_by_arbitrator: bool = False) -> int:
        """A player record with no Discord user, for a gang that awaits its player or that an Arbitrator runs."""
        number = self.state.next_id(Player)
        player = Player(id=number, user=NOBODY, name=name, run_by_arbitrator=run_by_arbitrator)
        self.state.write((Player.kind, number), player)
        return number


def arbitrates(person: Person | None, state: State, server: Server) -> bool:
    """Whether they are appointed to the campaign, or hold the server's Arbitrator role."""
    if person is None:
        return False
    appointed = (p.id in state.campaign.arbitrators for p in state.where(Player, "user", person.user))
    return server.arbitrator_role in person.roles or any(appointed)


def presides(person: Person | None, state: State, server: Server) -> bool:
    """Members with Manage Server may use an Arbitrator's commands too, so that a campaign is never stranded."""
    return person is not None and (person.manages_server or arbitrates(person, state, server))
