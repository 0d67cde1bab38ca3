"""Ready-made rules, from `data/ready_made.toml`, fitted to a campaign's figures and resources."""

from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel, Field

from rules.core.base.refusals import Refusal
from rules.core.base.tables import load_toml
from rules.core.campaign.calendar import CALENDAR
from rules.core.campaign.club_rules.writing.boxes import PartForm, amount_of, picked, resource_box, typed
from rules.core.campaign.club_rules.writing.draft import Draft, Entry, entry_of, fits, read_entry
from rules.core.campaign.club_rules.writing.outcomes import usual_resource
from rules.core.campaign.gangs import LARGEST_AMOUNT
from rules.core.campaign.house.sorts.tables.payouts import in_own_books
from rules.core.campaign.income import RESOURCES, Resource
from rules.core.campaign.table.order import ORDER
from rules.core.campaign.table.points import POINTS
from rules.core.engine.forms import Answers
from rules.core.engine.turn import Turn

AMOUNT = "amount"
Numbers = dict[str, str]
"""The answer to each thing that is asked, and the key of the "resource"."""


class _Asked(BaseModel, extra="forbid"):
    key: str
    label: str
    usual: dict[str, int] = Field(default_factory=dict)
    suggested: int | None = None

    def default(self, resource: str) -> str:
        return str(self.usual.get(resource, 1) if self.key == AMOUNT else self.suggested or "")


class _Way(BaseModel, extra="forbid"):
    asks: list[_Asked]
    entry: Entry


class _Model(BaseModel, extra="forbid"):
    name: str
    ways: list[_Way]
    is_a_cost: bool = False
    """It is never paid in what ranks the gangs."""
    spares_side_weeks: bool = False


_MODELS = [_Model.model_validate(rule) for rule in load_toml(str(__package__), "ready_made")["rules"]]


def _filled(value: Any, numbers: Numbers) -> Any:
    if isinstance(value, dict):
        return {key: _filled(inner, numbers) for key, inner in value.items()}
    if isinstance(value, list):
        parts = (_filled(inner, numbers) for inner in value)
        return [part for part in parts if "" not in part.values()]
    return value.format_map(numbers) if isinstance(value, str) else value


@dataclass(frozen=True)
class ReadyMade:
    turn: Turn
    model: _Model
    way: _Way
    resources: list[Resource]
    """What it can be paid in, with the likeliest first."""

    @property
    def usual_numbers(self) -> Numbers:
        resource = self.resources[0].key
        return {"resource": resource, **{asked.key: asked.default(resource) for asked in self.way.asks}}

    def entry(self, numbers: Numbers) -> Entry:
        entry = _filled(self.way.entry, numbers | {AMOUNT: amount_of(numbers[AMOUNT], numbers["resource"])})
        calendar = self.turn.rules[CALENDAR]
        if self.model.spares_side_weeks and calendar and any(phase.side_battles for phase in calendar.phases):
            entry["phase"] = [phase.name for phase in calendar.phases if not phase.side_battles]
        return dict(entry)

    def draft(self, name: str, numbers: Numbers) -> Draft:
        rule = read_entry(self.turn, self.entry(numbers) | {"name": name})
        return Draft(entry=entry_of(rule), ready_made=self.model.name, numbers=numbers)

    def form(self, draft: Draft) -> PartForm:
        def read(answers: Answers) -> Draft:
            others = (asked.key for asked in self.way.asks if asked.key != AMOUNT)
            numbers = {key: str(answers.number(key, LARGEST_AMOUNT, 1) or "") for key in others}
            resource = picked(answers, "resource") or self.resources[0].key
            return self.draft(draft.name, numbers | {AMOUNT: answers.text(AMOUNT), "resource": resource})

        given = self.usual_numbers | draft.numbers
        amount, *others = (
            typed(asked.key, asked.label, given[asked.key], required=bool(asked.default(given["resource"])))
            for asked in self.way.asks
        )
        if len(self.resources) == 1:
            amount = amount.model_copy(update={"hint": f"In {self.resources[0].name}."})
        questions = [amount, resource_box(self.resources, given["resource"]), *others]
        return PartForm(self.model.name, questions, read, {"who": "count"})


def _resources_for(turn: Turn, model: _Model) -> list[Resource]:
    """Those that the bot counts come first, and of those the usual one, and then any that do not rank the gangs."""
    ranking = {POINTS, *(criterion.key for criterion in turn.rules[ORDER])}
    resources = [r for r in turn.rules[RESOURCES] if not (model.is_a_cost and r.key in ranking)]
    return sorted(
        resources, key=lambda r: (in_own_books(turn, r), r.key != usual_resource(turn), r.key in ranking)
    )


def ready_made_rules(turn: Turn) -> dict[str, ReadyMade]:
    """Those that can work in this campaign, by name."""
    found: dict[str, ReadyMade] = {}
    for model in _MODELS:
        resources = _resources_for(turn, model)
        for way in model.ways if resources else ():
            ready = ReadyMade(turn, model, way, resources)
            entry = ready.entry({key: number or "1" for key, number in ready.usual_numbers.items()})
            if fits(turn, entry["when"], entry):
                found[model.name] = ready
                break
    return found


def numbers_form(turn: Turn, draft: Draft) -> PartForm:
    if (ready := ready_made_rules(turn).get(draft.ready_made)) is None:
        raise Refusal(f"{draft.ready_made} no longer fits {turn.campaign.name}.")
    return ready.form(draft)
