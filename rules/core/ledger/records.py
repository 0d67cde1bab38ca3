"""The records that every campaign has: its players, weeks, gangs and battles."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Literal, NamedTuple

from pydantic import BaseModel, Field

from rules.core.base.text import channel, listed, role, who
from rules.core.base.timing.schedule import Moment, Schedule, UsualClock
from rules.core.ledger.record import Key, Lookup, Record, Title, WeekNumber

NOBODY = 0
"""The Discord id of a player record that stands for no member."""
FORGOTTEN = "a former player"
"""A player's name after an erasure."""
UNNAMED = "nobody yet"
"""The player's name while a gang awaits its player."""
NON_PLAYER = "the Arbitrator"
"""The player's name for a gang that never has one."""


class Player(Record):
    """The only record with a person's Discord id and name. The journal never holds a copy of it."""

    kind = "player"
    user: int = Field(ge=0, lt=1 << 64, strict=True)
    """NOBODY if they are forgotten or not yet named. It is strict, since a float would round to another id."""
    name: Title
    reminders: bool = True
    run_by_arbitrator: bool = False
    """An Arbitrator acts for this player's gang, because its player is not on Discord or it has none."""

    @property
    def is_non_player(self) -> bool:
        return self.run_by_arbitrator and self.name == NON_PLAYER


class Campaign(Record):
    kind = "campaign"
    changes_rules = True
    name: Title
    system: str
    variants: tuple[str, ...] = ()
    follows: int | None = None
    """A finished campaign that its players may carry things over from."""
    channel: int
    arbitrators: tuple[int, ...]
    stage: Literal["founding", "running", "ended"] = "founding"
    week: WeekNumber = 0
    """0 before the start, and throughout where there is no calendar."""
    schedule: Schedule | None = None
    """None on a manual clock."""
    usual_clock: UsualClock = UsualClock()
    """The defaults for `/campaign start`, from a rules file or from the campaign that this one follows."""
    deadline: Moment | None = None
    ending: Moment | None = None
    """Once the fighting is over, the latest time until which the results wait for unfinished battles."""
    paused: bool = False
    reminded: Moment | None = None
    """The last deadline that players have been reminded of."""
    role: int | None = None
    """The Discord role that is notified of each week's announcement."""
    rulings: dict[str, str] = Field(default_factory=dict)
    further_channels: tuple[int, ...] = ()
    """Other channels whose commands go to this campaign."""

    @property
    def channels(self) -> tuple[int, ...]:
        return self.channel, *self.further_channels

    @property
    def ended(self) -> bool:
        return self.stage == "ended"

    @property
    def due(self) -> datetime | None:
        """When the week will close by itself, if it will."""
        if self.stage != "running" or self.paused:
            return None
        return self.ending or (self.deadline if self.schedule else None)

    def describe(self, field: str, records: Lookup) -> str | None:
        if field in ("reminded", "usual_clock"):
            return None
        return {
            "ending": "waiting to end" if self.ending else "not waiting to end",
            "role": f"notifies {role(self.role) if self.role else 'no role'}",
            "channel": f"announcements in {channel(self.channel)}",
            "further_channels": f"played from {listed(map(channel, self.channels))}",
            "arbitrators": f"arbitrated by {listed(map(who, self.arbitrators))}",
            "stage": "not started" if self.stage == "founding" else self.stage,
            "schedule": str(self.schedule or "no schedule"),
        }.get(field) or super().describe(field, records)


class Week(Record):
    """A campaign week. Its id is the week's number."""

    kind = "week"
    opened: Moment
    closed: Moment | None = None
    on_time: bool = False
    """The week was opened by the clock and not by an Arbitrator, so perhaps in the middle of a game night."""
    unpaid: bool = False
    """The campaign moved in at this week, and the week's opening payouts and rolls wait for an Arbitrator."""
    opening: dict[str, dict[int, int]] = Field(default_factory=dict)
    """Figures noted as the week opened, by heading and record id. The week's recap lists those that changed."""

    def links(self) -> Iterable[Key]:
        return [("week", self.id - 1)] if self.id > 1 else []

    def describe(self, field: str, records: Lookup) -> str | None:
        if field == "unpaid":
            return "not yet paid" if self.unpaid else "paid"
        return "closed" if self.closed else "open again"


class Gang(Record):
    """What a player fields: a gang, or whatever the ruleset calls it."""

    kind = "gang"
    name: Title
    player: int
    house: str | None = None
    allegiance: str | None = None
    resources: dict[str, int] = Field(default_factory=dict)
    retired: bool = False
    link: str | None = None
    """The web address of its roster."""

    def describe(self, field: str, records: Lookup) -> str | None:
        if field == "link":
            return "its earlier link" if self.link else "no link"
        return f"played by {who(self.player)}" if field == "player" else super().describe(field, records)


def gang_name(records: Lookup, number: int) -> str:
    """For a record's label, which may outlast the gang."""
    gang = records.get(Gang, number)
    return gang.name if gang else "a gang"


class Team(BaseModel, frozen=True):
    gangs: tuple[int, ...]
    side: str | None = None
    """What they fought for in this battle, whatever their allegiance is later."""
    stand_in: str | None = None
    """The name of a force from outside the campaign, which has no gangs."""
    player: int | None = None
    """Who plays the stand-in."""
    unplayed: Literal["forfeit", "walkover", "bye"] | None = None
    """Its result, if no game was played."""
    put_up: int | None = None
    """Its own stake, where both sides put one up."""
    unscored: tuple[int, ...] = ()
    """Those of its gangs for which the battle is over the club's limit, so that it pays and scores nothing."""
    figures: tuple[tuple[str, int, int], ...] = ()
    """Those of the club's own figures that were given for its gangs, each as its key, a gang and the number."""


class Result(NamedTuple):
    """How a battle went for one gang. It has all that the standings count."""

    gang: int
    outcome: str
    """Win, draw or loss. A walkover or a bye is a win, and a forfeit is a loss."""
    side: str | None
    attacked: bool | None
    """None if it is not known who attacked."""
    took_out: int
    unplayed: str | None = None
    """Forfeit, walkover or bye, if no game was played."""
    scores: bool = True
    """False for a game that is over the club's limit for this gang. It was played, and counts for nothing else."""
    figures: tuple[tuple[str, int | None, int | None], ...] = ()
    """The club's own figures, each as its key, the gang's number, and its enemies' together. None was not given."""

    def figure(self, key: str) -> tuple[int | None, int | None]:
        return next(((own, against) for known, own, against in self.figures if known == key), (None, None))


Figures = dict[tuple[str, int], int]
"""A battle's numbers for the club's own figures, by a figure's key and a gang."""


class Battle(Record):
    """A battle, whose id is its number. The first gang of the first team started or reported it."""

    kind = "battle"
    week: WeekNumber
    begun: Moment
    teams: tuple[Team, ...]
    status: Literal["started", "reported", "void"] = "started"
    seen_starting: bool = False
    """The bot saw the battle start, or its challenge made that week, so it was not played in an earlier week."""
    rolling: Literal["by step", "all", "own dice"] = "by step"
    """How the pre-battle rolls are made: a press for each, all at once, or typed in by its players."""
    scenario: str | None = None
    attacker: int | None = None
    """An index into the teams, if it is known who attacked."""
    stake: int | None = None
    """What the battle is fought over, as an id that the ruleset knows. 0 for nothing."""
    took_out: dict[int, int] = Field(default_factory=dict)
    lost: dict[int, int] = Field(default_factory=dict)
    """Out of Action results that each gang inflicted and suffered, where they are known."""
    feats: dict[str, tuple[int, ...]] = Field(default_factory=dict)
    """Other things that a system scores, each with the gangs that did it. A missing key was not reported."""
    winner: int | None = None
    """The index of the winning team."""
    tied: bool = False
    """Level on the table. A tie-break may still have named a winner."""
    reporter: int | None = None
    report_entry: int | None = None
    report_week: int | None = None
    confirmed: tuple[int, ...] = ()
    disputed: tuple[int, ...] = ()
    arbitrated: bool = False
    """An Arbitrator has settled the result, so its players can no longer change it."""

    @property
    def gangs(self) -> list[int]:
        return [gang for team in self.teams for gang in team.gangs]

    @property
    def put_up(self) -> dict[int, int]:
        """Where both sides put up a stake, each one by its team's first gang. `stake` is then the loser's."""
        return {team.gangs[0]: team.put_up for team in self.teams if team.put_up and team.gangs}

    def with_put_up(self, stakes: Mapping[int, int]) -> "Battle":
        """A copy in which each of these gangs' teams puts up that stake."""
        own = (next(filter(None, map(stakes.get, team.gangs)), None) for team in self.teams)
        teams = (
            team.model_copy(update={"put_up": stake}) for team, stake in zip(self.teams, own, strict=True)
        )
        return self.model_copy(update={"teams": tuple(teams)})

    @property
    def moved_in(self) -> bool:
        """Whether the result came from a club's records, not a report. It counts, but has no consequences."""
        return self.reporter is not None and self.report_entry is None

    @property
    def unplayed(self) -> bool:
        """Whether no game was played. The winner, if any, has a walkover or a bye, and every other team forfeits."""
        return any(team.unplayed for team in self.teams)

    @property
    def absentees(self) -> set[int]:
        return {gang for team in self.teams if team.unplayed == "forfeit" for gang in team.gangs}

    @property
    def unscored(self) -> list[int]:
        return [gang for team in self.teams for gang in team.unscored]

    @property
    def only_counts(self) -> bool:
        """Whether the result has no aftermath, since it was moved in or no game was played."""
        return self.moved_in or self.unplayed

    @property
    def is_bye(self) -> bool:
        return self.teams[0].unplayed == "bye"

    @property
    def winners(self) -> tuple[int, ...]:
        return () if self.winner is None else self.teams[self.winner].gangs

    @property
    def scoring_winners(self) -> tuple[int, ...]:
        """The winners who can take a prize, as the battle is within the club's limit for them."""
        return tuple(gang for gang in self.winners if gang not in self.unscored)

    @property
    def winning_side(self) -> str | None:
        # A correction sets one field at a time, so for a moment the winner may be a team that has gone.
        return None if self.winner is None or self.winner >= len(self.teams) else self.teams[self.winner].side

    @property
    def win_for(self) -> tuple[int, str] | None:
        """The week and the side for which this battle counts as a win, if any."""
        side = self.winning_side
        if not side or self.status != "reported" or self.unplayed:
            return None
        return None if self.winners and not self.scoring_winners else (self.week, side)

    @property
    def is_disputed(self) -> bool:
        """Whether the result is disputed. The store indexes this and `win_for`, for `state.where`."""
        return self.status == "reported" and bool(self.disputed)

    @property
    def results(self) -> list[Result]:
        """Each gang's result, or none unless the battle is reported. The store indexes the battle by each."""
        has_figures = any(team.figures for team in self.teams)
        return [
            Result(
                gang,
                self._outcome_of(index),
                team.side,
                None if self.attacker is None else index == self.attacker,
                self.took_out.get(gang, 0),
                team.unplayed,
                gang not in team.unscored,
                self._figures_of(gang) if has_figures else (),
            )
            for index, team in enumerate(self.teams if self.status == "reported" else ())
            for gang in team.gangs
        ]

    @property
    def figures(self) -> Figures:
        return {(key, gang): number for team in self.teams for key, gang, number in team.figures}

    def with_figures(self, figures: Figures) -> "Battle":
        """A copy with just these figures."""
        given = sorted((key, gang, number) for (key, gang), number in figures.items())
        teams = tuple(
            team.model_copy(update={"figures": tuple(each for each in given if each[1] in team.gangs)})
            for team in self.teams
        )
        return self.model_copy(update={"teams": teams})

    def _figures_of(self, gang: int) -> tuple[tuple[str, int | None, int | None], ...]:
        given = self.figures
        enemies = self.enemies_of(gang)

        def against(key: str) -> int | None:
            known = [given[key, enemy] for enemy in enemies if (key, enemy) in given]
            return sum(known) if known and len(known) == len(enemies) else None

        return tuple((key, given.get((key, gang)), against(key)) for key in sorted({key for key, _ in given}))

    def team_of(self, gang: int) -> int:
        return next(index for index, team in enumerate(self.teams) if gang in team.gangs)

    def enemies_of(self, gang: int) -> list[int]:
        return [other for team in self.teams if gang not in team.gangs for other in team.gangs]

    def _outcome_of(self, team: int) -> str:
        if self.winner is None and not self.unplayed:
            return "draw"
        return "win" if team == self.winner else "loss"

    def result_for(self, gang: int) -> str:
        return self._outcome_of(self.team_of(gang)) if gang in self.gangs else "loss"

    def unplayed_for(self, gang: int) -> str | None:
        """Forfeit, walkover or bye, if no game was played."""
        return self.teams[self.team_of(gang)].unplayed

    @property
    def one_on_one(self) -> bool:
        return len(self.teams) == len(self.gangs) == 2

    def counting(self, gang: int, took_out: int | None, lost: int | None) -> "Battle":
        """A copy with one gang's Out of Action counts. In a battle of two, they give the other gang's too."""
        inflicted = dict(self.took_out)
        suffered = dict(self.lost)
        for count, own, theirs in ((took_out, inflicted, suffered), (lost, suffered, inflicted)):
            if count is not None:
                own[gang] = count
                if self.one_on_one:
                    theirs.update(dict.fromkeys(self.enemies_of(gang), count))
        return self.model_copy(update={"took_out": inflicted, "lost": suffered})

    def links(self) -> Iterable[Key]:
        weeks = [("week", self.week)] if self.week and self.status != "void" else []
        return weeks + [("gang", gang) for gang in self.gangs]

    def describe(self, field: str, records: Lookup) -> str | None:
        match field:
            case "status":
                return self.status
            case "winner" if self.status == "reported":
                names = [gang.name for number in self.winners if (gang := records.get(Gang, number))]
                return f"won by {listed(names)}" if names else "not won by any gang"
            case "lost" if self.lost:
                counts = (f"{gang.name} {n}" for g, n in self.lost.items() if (gang := records.get(Gang, g)))
                return f"Out of Action: {listed(counts)}"
            case "confirmed" | "disputed":
                return field if getattr(self, field) else f"not {field}"
            case "week" | "scenario" | "teams":
                return super().describe(field, records)
        return None


class Server(BaseModel, frozen=True):
    """What the campaigns of one Discord server share."""

    timezone: str | None = None
    arbitrator_role: int | None = None
    campaigns_created: int = 0
    restore_mark: str = ""
    """A random mark that changes at each restore, since ids are then reused. Buttons with an older mark are refused."""
