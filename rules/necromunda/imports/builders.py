"""The JSON that roster builders export: a YakTribe gang, and a Munda Manager gang or campaign."""

import html
import re
from contextlib import suppress
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, BeforeValidator, Field, ValidationError, model_validator

from rules.core.base.documents import BATTLESCRIBE, MOST_TOLD, fault_in, not_read, read_json
from rules.core.base.names import fold
from rules.core.base.profiles import LARGEST
from rules.core.base.refusals import Refusal
from rules.core.base.text import capital, clean, command, first_few, listed, quoted
from rules.core.campaign.gangs import MOST_GANGS
from rules.core.campaign.moving_in.cells import amount, told_apart
from rules.core.campaign.moving_in.papers import is_the_pool
from rules.necromunda.builder.links import MUNDA_MANAGER, YAKTRIBE
from rules.necromunda.fighters.records import CHARACTERISTICS, VEHICLE, Fate, Listed
from rules.necromunda.imports import listing
from rules.necromunda.imports.fighter_types import highest_type
from rules.necromunda.imports.listing import (
    MOST_LISTED,
    Balance,
    Credits,
    Listing,
    Tally,
    Title,
    given,
    short_name_in,
)

MOST_ITEMS = 200
_ABOUT_THE_PAGE = re.compile(r"(?:.*_)?(?:id|image|url|colour|at)|datetime_.*")
"""Fields that say nothing of the game."""
Escaped = Annotated[
    str, BeforeValidator(lambda t: short_name_in(html.unescape(t[:1000]) if isinstance(t, str) else t))
]


class Part(BaseModel, extra="allow"):
    """An object in a builder's JSON. Fields that it does not name are kept, to say what was left out."""

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, fields: Any) -> Any:
        """Both sites write null or an empty string for what is absent, and keep a name that is only spaces."""
        if not isinstance(fields, dict):
            return fields
        return {
            key.lower(): value
            for key, value in fields.items()
            if (value.strip() if isinstance(value, str) else value is not None)
        }

    def unused(self, *read: str) -> list[str]:
        """The fields that hold something and that no model names, in words."""
        filled = [key[:40] for key, value in (self.model_extra or {}).items() if value and value != "0"]
        unread = [key for key in filled if key not in read and not _ABOUT_THE_PAGE.fullmatch(key)]
        return first_few([clean(key.replace("_", " ")) for key in unread], MOST_TOLD)

    def left_out(self) -> list[str]:
        return [f"Its {listed(unused)}"] if (unused := self.unused()) else []


P = TypeVar("P", bound=Part)
Several = Annotated[list[P], Field(max_length=MOST_LISTED, fail_fast=True)]
Words = Annotated[list[str], Field(max_length=MOST_ITEMS, fail_fast=True)]


def _checked_against_its_rating(found: Listing) -> Listing:
    """Mark a listing as perhaps missing fighters, if their costs add up to less than its own rating."""
    return found.model_copy(update={"unread_fighters": (found.rating or 0) > found.listed_rating})


class _Equipment(Part):
    name: str = ""
    qty: Tally = None


class _Ganger(Part):
    ganger_id: Title | None = None
    name: Escaped | None = None
    type: Escaped
    cost: Credits
    xp: Tally = None
    advance_count: Tally = None
    equipment: Several[_Equipment] = []
    skills: Words = []
    injuries: Words = []
    status: str = "Alive"

    def profile(self) -> dict[str, int]:
        """The characteristics that can be read. A vehicle or a beast may lack some."""
        known = {}
        for key in CHARACTERISTICS:
            with suppress(ValueError):
                known[key] = amount((self.model_extra or {}).get(key.lower()), LARGEST)
        return {key: value for key, value in known.items() if value}

    def facts(self) -> list[tuple[str, str]]:
        unused = [capital(key) for key in self.unused(*map(str.lower, self.profile()))]
        if fold(self.status) not in ("alive", "dead", "retired", "recovery"):
            unused.append(f"Status {quoted(clean(self.status[:100]))}")
        return [(fact, self.name or self.type) for fact in unused]

    def listed(self) -> Listed:
        kit = (f"{item.name} ×{item.qty}" if (item.qty or 1) > 1 else item.name for item in self.equipment)
        fates: dict[str, Fate] = {"dead": "dead", "retired": "retired"}
        return Listed(
            key=self.ganger_id and f"YakTribe {self.ganger_id}",
            name=self.name or self.type,
            title=self.type,
            cost=self.cost or 0,
            xp=self.xp,
            advancements=self.advance_count,
            profile=self.profile(),
            injuries=listing.injuries_in(self.injuries),
            gear=listing.gear_in(html.unescape(part[:200]) for part in (*kit, *self.skills)),
            fate=fates.get(fold(self.status[:40]), "alive"),
            recovery=fold(self.status[:40]) == "recovery",
        )


class _YakGang(Part):
    gang_name: Escaped | None = None
    gang_type: Escaped | None = None
    gang_rating: Credits = None
    wealth: Balance = None
    url: str | None = None
    credits: Balance = None
    reputation: Balance = None
    meat: Balance = None
    stash: Any = None
    gangers: Several[_Ganger]

    def stash_worth(self) -> int | None:
        """The Stash's worth, taken as Wealth less rating and credits, since YakTribe gives no item's price."""
        if not self.stash:
            return 0
        if self.wealth is None or self.gang_rating is None or self.credits is None:
            return None
        return max(0, self.wealth - self.gang_rating - self.credits)


class _YakTribe(Part):
    gang: _YakGang

    def listings(self) -> list[Listing]:
        gang = self.gang
        fighters = [ganger.listed() for ganger in gang.gangers]
        facts = [fact for ganger in gang.gangers for fact in ganger.facts()]
        worth = gang.stash_worth()
        unpriced = ["Each item in its Stash, as the file gives no prices"] if gang.stash else []
        found = Listing(
            source=YAKTRIBE,
            builder=YAKTRIBE,
            edition="2023",
            name=gang.gang_name,
            house=gang.gang_type,
            link=gang.url,
            resources=given(credits=gang.credits, reputation=gang.reputation, meat=gang.meat),
            fighters=fighters,
            stash=listing.stash_as_one_sum(YAKTRIBE, worth),
            stash_unknown=worth is None,
            rating=gang.gang_rating,
            wealth=gang.wealth,
            left_out=(*gang.left_out(), *unpriced, *listing.unused_facts(facts, fighters)),
        )
        return [_checked_against_its_rating(found)]


class _Fighter(Part):
    id: Title | None = None
    name: Title | None = None
    type: Title
    subtypes: Words = []
    cost: Credits
    xp: Tally = None
    is_vehicle: bool = False
    killed: bool = False
    retired: bool = False
    enslaved: bool = False
    recovery: bool = False
    captured: bool = False

    def listed(self) -> Listed:
        fates: dict[Fate, bool] = {"dead": self.killed, "sold": self.enslaved, "retired": self.retired}
        return Listed(
            key=self.id and f"Munda {self.id}",
            name=self.name or self.type,
            title=self.type,
            type=VEHICLE if self.is_vehicle else highest_type(self.subtypes),
            cost=self.cost or 0,
            xp=self.xp,
            fate=next((fate for fate, met in fates.items() if met), "alive"),
            recovery=self.recovery,
            captive=self.captured and not any(fates.values()),
        )


class _Thing(Part):
    name: Title
    cost: Balance = None


class _Resource(Part):
    resource_name: Title
    quantity: Balance = None


class MundaGang(Part):
    id: Title | None = None
    name: Title
    type: Title | None = None
    status: Title | None = None
    rating: Credits = None
    wealth: Balance = None
    credits: Balance = None
    reputation: Balance = None
    resources: Several[_Resource] = []

    def as_listing(self, **more: Any) -> Listing:
        amounts = {resource.resource_name: resource.quantity for resource in self.resources}
        return Listing(
            source=MUNDA_MANAGER,
            builder=MUNDA_MANAGER,
            name=self.name,
            house=self.type,
            resources=given(**amounts | {"credits": self.credits, "reputation": self.reputation}),
            rating=self.rating,
            wealth=self.wealth,
            **more,
        )


class _MundaRoster(Part):
    gang: MundaGang
    fighters: Several[_Fighter]
    stash_items: Annotated[list[_Thing], Field(max_length=MOST_ITEMS)] = []

    def edition(self) -> str | None:
        """The edition, if it shows: only 2026 lists vehicles as fighters, and only 2023 has alignments and slavery."""
        if any(fighter.is_vehicle for fighter in self.fighters):
            return "2026"
        aligned = (self.gang.model_extra or {}).get("alignment")
        return "2023" if aligned or any(fighter.enslaved for fighter in self.fighters) else None

    def listings(self) -> list[Listing]:
        fighters = [fighter.listed() for fighter in self.fighters]
        facts = [(capital(key), one.name or one.type) for one in self.fighters for key in one.unused()]
        stash = [(item.name, item.cost or 0) for item in self.stash_items]
        left_out = [*self.gang.left_out(), *listing.unused_facts(facts, fighters)]
        found = self.gang.as_listing(
            fighters=fighters, stash=stash, left_out=left_out, edition=self.edition()
        )
        return [_checked_against_its_rating(found)]


class _User(Part):
    username: Title | None = None


class _Member(Part):
    user_info: _User = _User()
    gangs: Several[MundaGang] = []


class MundaCampaign(Part):
    members: Several[_Member]

    def accepted(self) -> list[tuple[str, MundaGang]]:
        """The gangs that are in the campaign, each after its player's name there."""
        gangs = [(member.user_info.username or "", gang) for member in self.members for gang in member.gangs]
        gangs = [(owner, gang) for owner, gang in gangs if gang.status != "PENDING"]
        if not 0 < len(gangs) <= MOST_GANGS:
            raise Refusal(f"That campaign has {len(gangs):,} gangs, and I can take from 1 to {MOST_GANGS}.")
        return gangs

    def named_apart(self) -> list[tuple[str, MundaGang]]:
        """The accepted gangs, renamed where two share a name or one would be mistaken for the unclaimed pool."""
        gangs = self.accepted()
        reserved = [(gang.name, "") for _, gang in gangs if is_the_pool(gang.name)]
        names = told_apart([*((gang.name, owner) for owner, gang in gangs), *reserved])
        return [
            (owner, gang.model_copy(update={"name": name}))
            for (owner, gang), name in zip(gangs, names, strict=False)
        ]

    def not_brought(self) -> list[str]:
        invited = [gang.name for member in self.members for gang in member.gangs if gang.status == "PENDING"]
        left_out = [f"Invited, and yet to accept: {listed(first_few(invited, MOST_TOLD))}"] if invited else []
        return [*left_out, "Its captives"] if (self.model_extra or {}).get("captives") else left_out

    def listings(self) -> list[Listing]:
        left_out = self.not_brought()
        return [gang.as_listing(owner=owner, left_out=left_out) for owner, gang in self.named_apart()]


def read_export(text: str) -> list[Listing]:
    """The gangs in a builder's JSON."""
    data = read_json(text)
    fields = {key.lower(): value for key, value in data.items()} if isinstance(data, dict) else {}
    if "journal" in fields:
        raise Refusal(f"That is a whole campaign from this bot. Give it to {command('campaign import')}.")
    if "roster" in fields:
        raise not_read(BATTLESCRIBE)
    if not {"gang", "members"} & set(fields):
        raise Refusal("That JSON is no YakTribe gang, and no Munda Manager gang or campaign.")
    kind = MundaCampaign if "members" in fields else _MundaRoster if "fighters" in fields else _YakTribe
    try:
        return kind.model_validate(fields).listings()
    except ValidationError as error:
        raise Refusal(f"I cannot use that file. At {fault_in(error)}.") from None
