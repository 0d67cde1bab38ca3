"""A whole campaign from Munda Manager, as a file or by its link: its gangs, Territories and battles."""

import json
import re
from datetime import UTC, datetime
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, ValidationError

from rules.core.base.documents import fault_in, read_json
from rules.core.base.refusals import Refusal
from rules.core.base.report import Call, Fetch
from rules.core.base.text import clean, command, counted
from rules.core.campaign.moving_in.cells import short_name, told_apart
from rules.core.campaign.moving_in.importing import import_papers, require_unstarted
from rules.core.campaign.moving_in.papers import (
    MOST_RESULTS,
    UNCLAIMED,
    ListedGang,
    ListedResult,
    ListedTeam,
    Papers,
)
from rules.core.engine.actions import action
from rules.core.engine.turn import Turn
from rules.necromunda.builder.links import CAMPAIGN_PAGE, MUNDA_GANG, MUNDA_MANAGER, UUID
from rules.necromunda.imports.builders import MundaCampaign, MundaGang, Part, Several
from rules.necromunda.imports.listing import Title

BATTLES_EXPORTED = 100
_LONG_LIST: Any = Field(default_factory=list, max_length=MOST_RESULTS, fail_fast=True)


class _Named(Part):
    id: str | None = None
    name: Title | None = None


class _Territory(Part):
    name: Title
    gang_id: str | None = None
    owning_gangs: Several[_Named] = Field(default_factory=list)
    ruined: bool = False
    default_gang_territory: bool = False

    @property
    def holder(self) -> str | None:
        return self.gang_id or next((gang.id for gang in self.owning_gangs), None)

    def written(self) -> str:
        """As a club's sheet would have it."""
        return (
            f"{'Ruined ' if self.ruined else ''}{self.name}{' (home)' if self.default_gang_territory else ''}"
        )


class _Participant(Part):
    gang_id: str | None = None
    is_winner: bool = False


def _unpacked(participants: Any) -> Any:
    try:
        return json.loads(participants) or [] if isinstance(participants, str) else participants
    except RecursionError:
        raise ValueError("it is nested too deeply") from None


class _Battle(Part):
    created_at: datetime | None = None
    scenario: str | None = None
    participants: Annotated[Several[_Participant], BeforeValidator(_unpacked)] = Field(default_factory=list)
    attacker: _Named | None = None
    defender: _Named | None = None
    winner: _Named | None = None
    winners: Several[_Named] = Field(default_factory=list)

    def gangs_told(self) -> list[_Named]:
        return list(filter(None, [self.attacker, self.defender, self.winner, *self.winners]))

    def result(self, place: str, names: dict[str | None, str]) -> ListedResult | None:
        """None unless it has two sides that can be named. Winners are one team, and the others fought alone."""
        winners = self.winners or filter(None, [self.winner])
        won = [gang.id for gang in winners] or [one.gang_id for one in self.participants if one.is_winner]
        told = self.gangs_told()
        known = {gang.id: gang.name for gang in told if gang.name}
        fought = dict.fromkeys([*(gang.id for gang in told), *(one.gang_id for one in self.participants)])
        named = {gang: name for gang in fought if (name := names.get(gang) or known.get(gang))}
        teams = [tuple(name for gang, name in named.items() if gang in won)] if won else []
        teams += [(name,) for gang, name in named.items() if gang not in won]
        if len(teams) < 2 or not all(teams):
            return None
        when = self.created_at
        scenario = short_name(clean((self.scenario or "")[:1000])) or None
        log = f"the log of {scenario}" if scenario else "the log"
        log += f" from {when:%d %B %Y}" if when else ""
        return ListedResult(
            place=place,
            teams=tuple(ListedTeam(names=team) for team in teams),
            winner=0 if won else None,
            doubt=None if won else f"{log} has no winner, so it was a draw or is yet to be played",
            played=when and when.replace(tzinfo=when.tzinfo or UTC),
            scenario=scenario,
        )


class _Campaign(MundaCampaign):
    available_territories: Annotated[list[_Territory], _LONG_LIST]
    battle_logs: Annotated[list[_Battle], _LONG_LIST]

    def _row(self, number: int, owner: str, gang: MundaGang, held: list[_Territory]) -> ListedGang:
        cells = {
            **{resource.resource_name: resource.quantity for resource in gang.resources},
            **{key: getattr(gang, key) for key in ("rating", "wealth", "credits", "reputation")},
            "player": owner,
            "house": gang.type,
            "builder": MUNDA_MANAGER,
            "link": MUNDA_GANG.format(gang.id) if re.fullmatch(UUID, gang.id or "") else None,
            "territories": "; ".join(territory.written() for territory in held)
            if self.available_territories
            else None,
        }
        given = {title: str(cell) for title, cell in cells.items() if cell is not None}
        return ListedGang(place=f"Gang {number}", name=gang.name, cells=given)

    def _departed(self, names: dict[str | None, str]) -> dict[str | None, str]:
        """Names for the gangs that are in its battles and no longer among its members, unlike any member's."""
        told = (gang for log in self.battle_logs for gang in log.gangs_told())
        gone = {gang.id: gang.name for gang in told if gang.id and gang.name and gang.id not in names}
        members = [(gang.name, owner) for owner, gang in self.accepted()]
        apart = told_apart([*members, *((name, "former") for name in gone.values())])
        return dict(zip(gone, apart[len(members) :], strict=True))

    def papers(self) -> Papers:
        gangs = self.named_apart()
        held = dict[str | None, list[_Territory]]()
        names: dict[str | None, str] = {gang.id: gang.name for _, gang in gangs if gang.id}
        for territory in self.available_territories:
            held.setdefault(territory.holder if territory.holder in names else None, []).append(territory)
        pool = [territory for territory in held.pop(None, []) if not territory.default_gang_territory]
        rows = [self._row(n, owner, gang, held.get(gang.id, [])) for n, (owner, gang) in enumerate(gangs, 1)]
        if pool:
            cells = {"territories": "; ".join(territory.written() for territory in pool)}
            rows.append(ListedGang(place="Its unclaimed pool", name=UNCLAIMED, cells=cells))
        names |= self._departed(names)
        battles = [log.result(f"Battle {n}", names) for n, log in enumerate(reversed(self.battle_logs), 1)]
        left_out = self.not_brought()
        if lone := battles.count(None):
            left_out.append(f"{counted(lone, 'battle')} without two sides that it names")
        if any((log.model_extra or {}).keys() & {"note", "territory_name"} for log in self.battle_logs):
            left_out.append("Its battles' notes, and what was at stake in them")
        if len(battles) == BATTLES_EXPORTED:
            left_out.append(f"Any battles before its latest {BATTLES_EXPORTED}, which it does not give out")
        return Papers(
            source=MUNDA_MANAGER, gangs=rows, results=list(filter(None, battles)), left_out=left_out
        )


def read_campaign(text: str) -> Papers:
    try:
        return _Campaign.model_validate(read_json(text)).papers()
    except ValidationError as error:
        raise Refusal(
            f"I cannot use that as a campaign from {MUNDA_MANAGER}. At {fault_in(error)}."
        ) from None


@action("fetch_campaign", "open", arbitrators_only=True)
def fetch_campaign(turn: Turn, address: str) -> None:
    require_unstarted(turn, for_gangs=True)
    if not (page := re.fullmatch(CAMPAIGN_PAGE, address.strip("<> ").lower())):
        raise Refusal(
            f"That is not the address of a campaign's page on {MUNDA_MANAGER}, which is the only kind that I fetch.",
            f"Attach a sheet as a file. One gang's link goes to {command('gang link')}.",
        )
    preview = Call(action=import_papers.name)
    turn.reply.fetch = Fetch(builder=MUNDA_MANAGER, roster=page[1], preview=preview, what="campaign")
