"""A rule's `who`: which of the gangs that a moment concerns it is for."""

from typing import Literal, Self, get_args

from pydantic import BaseModel, Field

from rules.core.base.names import choose, fold
from rules.core.base.refusals import Refusal
from rules.core.campaign.club_rules import figures
from rules.core.campaign.club_rules.moments import (
    BY_THE_CLOCK,
    OF_A_BATTLE,
    Moment,
    NotKnown,
    When,
    read_figure_at,
)
from rules.core.campaign.gangs import MOST_GANGS
from rules.core.campaign.house.rules_file import Part, at_place, read_as
from rules.core.campaign.sides.allegiances import allegiances
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Gang

_OneWord = Literal["each", "once", "random", "winner", "loser", "attacker", "defender", "opponent"]
Sort = Literal[_OneWord, "side", "highest", "lowest"]
_BY_ONE_WORD: tuple[Sort, ...] = get_args(_OneWord)


class _GivenPick(Part):
    highest: str | None = None
    lowest: str | None = None
    random: int | None = Field(default=None, ge=1, le=MOST_GANGS)
    count: int = Field(default=1, ge=1, le=MOST_GANGS)


class Who(BaseModel, frozen=True):
    sort: Sort = "each"
    name: str = ""
    """The side, or the figure that is to be highest or lowest."""
    count: int = Field(default=1, ge=1, le=MOST_GANGS)

    @classmethod
    def read(cls, turn: Turn, given: object, when: When) -> Self:
        who = cls._of_a_word(turn, given) if isinstance(given, str) else cls._of_a_pick(turn, given, when)
        if who.sort in ("winner", "loser") and when != "result":
            raise Refusal(f"There is no {who.sort} at “{when}”. Use “result”.")
        if who.sort in ("attacker", "defender") and when not in OF_A_BATTLE:
            raise Refusal(f"There is no {who.sort} at “{when}”. Use “battle starts” or “result”.")
        if who.sort == "opponent" and when != "fighter dies":
            raise Refusal(
                'That is for “fighter dies”. To ask something of an opponent, use whose = "opponent".'
            )
        if who.sort in ("random", "highest", "lowest") and when not in (*BY_THE_CLOCK, *OF_A_BATTLE):
            raise Refusal(f"“{when}” concerns one {turn.words.gang}, so there are none to pick from.")
        return who

    @classmethod
    def _of_a_word(cls, turn: Turn, typed: str) -> Self:
        if sort := next((sort for sort in _BY_ONE_WORD if fold(typed) in (sort, f"{sort}s")), None):
            return cls(sort=sort)
        return cls(sort="side", name=choose(typed, (*_BY_ONE_WORD, *allegiances(turn)), "choice"))

    @classmethod
    def _of_a_pick(cls, turn: Turn, given: object, when: When) -> Self:
        pick = read_as(_GivenPick, given)
        if sum(map(bool, (pick.highest, pick.lowest, pick.random))) != 1:
            raise Refusal("Give one of highest, lowest or random.")
        if pick.random:
            return cls(sort="random", count=pick.random)
        with at_place("highest" if pick.highest else "lowest"):
            figure = read_figure_at(turn, pick.highest or pick.lowest or "", when)
        return cls(sort="highest" if pick.highest else "lowest", name=figure, count=pick.count)

    @property
    def figure(self) -> str | None:
        return self.name if self.sort in ("highest", "lowest") else None

    def entry(self) -> object:
        if self.figure:
            return {self.sort: self.name, "count": self.count if self.count > 1 else None}
        if self.count > 1:
            return {"random": self.count}
        return self.name or (None if self.sort == "each" else self.sort)

    def among(self, moment: Moment) -> tuple[list[Gang], list[NotKnown]]:
        """The gangs that it may be for, and what was not known. A random pick is made later, of those that qualify."""
        battle = moment.battle
        gangs = moment.gangs
        if self.figure:
            return self._at_the_extreme(moment)
        if self.sort == "side":
            return [gang for gang in gangs if self._side_of(moment, gang) == self.name], []
        if self.sort == "opponent":
            return self._killer(moment)
        if battle and self.sort in ("winner", "loser"):
            result = "win" if self.sort == "winner" else "loss"
            return [gang for gang in gangs if battle.result_for(gang.id) == result], []
        if battle and self.sort in ("attacker", "defender"):
            if battle.attacker is None:
                return [], [NotKnown("attacker", f"this {moment.turn.words.battle}")]
            attackers = battle.teams[battle.attacker].gangs
            return [gang for gang in gangs if (gang.id in attackers) == (self.sort == "attacker")], []
        return gangs, []

    @staticmethod
    def _killer(moment: Moment) -> tuple[list[Gang], list[NotKnown]]:
        """Nobody is paid for an accident, on a guess between enemies, or for a game that is over its limit."""
        if len(moment.killers) > 1:
            return [], [NotKnown("killer", "that fighter")]
        unscored = moment.battle.unscored if moment.battle else ()
        return [moment.turn.gang(gang) for gang in moment.killers if gang not in unscored], []

    @staticmethod
    def _side_of(moment: Moment, gang: Gang) -> str | None:
        """The side that a gang fights for in this battle, or else its allegiance."""
        battle = moment.battle
        fought_for = battle and battle.teams[battle.team_of(gang.id)].side
        return fought_for or gang.allegiance

    def _at_the_extreme(self, moment: Moment) -> tuple[list[Gang], list[NotKnown]]:
        """A tie takes all. The highest place is first place."""
        values = {gang.id: moment.figure_if_kept(self.name, gang, going_in=True) for gang in moment.gangs}
        name = figures.name_of(moment.turn, self.name)
        unknown = [NotKnown(name, gang.name) for gang in moment.gangs if values[gang.id] is None]
        sign = (
            1
            if (self.sort == "highest") != (self.name.removesuffix(figures.GOING_IN) == figures.PLACE)
            else -1
        )
        merits = {gang: sign * value for gang, value in values.items() if value is not None}
        if not merits or (unknown and moment.battle):
            return [], unknown
        least = sorted(merits.values(), reverse=True)[: self.count][-1]
        return [gang for gang in moment.gangs if merits.get(gang.id, least - 1) >= least], unknown
