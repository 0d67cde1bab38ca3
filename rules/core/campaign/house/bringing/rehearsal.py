"""Reading a rules file into an empty copy of a campaign, which shows what the campaign's rules are to become.

So every section is read just as for a new campaign, and none needs to know what the campaign has already.
"""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from rules.core.base.names import fold
from rules.core.base.refusals import Refusal
from rules.core.base.report import Call
from rules.core.campaign.house.rule import HouseRule, house_rules
from rules.core.campaign.house.rules_file import SECTIONS, Rules, Section, adopt_rules, rules_of
from rules.core.campaign.rulings import RULINGS
from rules.core.engine.turn import Turn
from rules.core.ledger.record import R, Record
from rules.core.ledger.records import Campaign
from rules.core.ledger.state import State

Identity = tuple[str, str]


def _identity(rule: HouseRule) -> Identity:
    return rule.what, "" if rule.only_one else fold(rule.name)


@dataclass
class Rehearsal(Turn):
    """A turn in which a house rule takes the id of the campaign's rule of that sort and name."""

    ids: Mapping[Identity, int] = field(default_factory=dict)
    written: list[int] = field(default_factory=list)
    """The ids of the file's house rules, in its order."""
    kept: list[HouseRule] = field(default_factory=list)
    """The campaign's house rules that the file does not speak of."""

    def add(self, record: R) -> R:
        if not isinstance(record, HouseRule) or record.id:
            return super().add(record)
        added = super().add(record.model_copy(update={"id": self.ids.get(_identity(record), 0)}))
        self.written.append(added.id)
        return added


def _rehearsal(turn: Turn, records: Iterable[Record]) -> Rehearsal:
    """Its state has no revision, as a new campaign's has none, and whatever would be previewed is confirmed."""
    state = State(records, {HouseRule.kind: turn.state.next_id(HouseRule) - 1})
    call = Call(action=turn.call.action, confirmed=0)
    ids = {_identity(rule): rule.id for rule in turn.state.all(HouseRule)}
    return Rehearsal(turn.catalogue, state, call, turn.dice.for_a_trial(), turn.now, turn.library, ids=ids)


def _with_parts(turn: Turn, rules: Iterable[HouseRule]) -> list[Record]:
    return [record for rule in rules for record in (rule, *rule.parts(turn.state))]


def _not_put_back(
    turn: Turn, earlier: list[Record], rules: list[HouseRule], value: object
) -> list[HouseRule]:
    """Those of the rules that a section leaves alone. One that gives an amount the book's value removes that rule."""
    trial = _rehearsal(turn, [*earlier, *_with_parts(turn, rules)])
    with suppress(Refusal):
        type(rules[0]).from_file(trial, value)
    return [rule for rule in rules if trial.state.get(HouseRule, rule.id)]


def _adopt_and_keep(
    turn: Turn, own: Rules, wanted: Rehearsal, section: type[HouseRule] | Section, value: object | None
) -> None:
    """Adopt a section, and then the campaign's rules of that sort that it lacks, which later sections may name."""
    earlier = list(wanted.state.records())
    if value is not None:
        section.from_file(wanted, value)
    if isinstance(section, Section):
        if value is None and section.bring is None and section.file_key in own:
            section.from_file(wanted, own[section.file_key])
        return
    lacking = [rule for rule in house_rules(turn.state, section) if not wanted.state.get(HouseRule, rule.id)]
    if lacking and value is not None:
        lacking = [] if section.only_one else _not_put_back(turn, earlier, lacking, value)
    for record in _with_parts(turn, lacking):
        wanted.add(record)
    wanted.kept += lacking if section.file_key in own else ()


def rulings_left_out(turn: Turn, top: Rules) -> dict[str, str]:
    """The campaign's own rulings that a file does not give."""
    given = top.get("rulings", {})
    named = set(map(fold, given)) if isinstance(given, dict) else set()
    own = turn.campaign.rulings
    return {r.name: own[r.name] for r in turn.rules[RULINGS] if r.name in own and fold(r.name) not in named}


def rehearse(turn: Turn, top: Rules, *, removing: bool) -> Rehearsal:
    """A new campaign with the file's rules. Unless `removing`, it also has those that the file lacks."""
    lasting = turn.campaign.model_dump(include={"id", "name", "system", "variants", "channel"})
    wanted = _rehearsal(turn, [Campaign(**lasting, arbitrators=())])
    if removing:
        adopt_rules(wanted, top)
        return wanted
    if isinstance(given := top.get("rulings", {}), dict):
        top = top | {"rulings": rulings_left_out(turn, top) | given}
    adopt_rules(wanted, top, partial(_adopt_and_keep, turn, rules_of(turn), wanted))
    return wanted


def sorts_of(turn: Turn) -> list[type[HouseRule]]:
    return [section for section in turn.rules[SECTIONS] if not isinstance(section, Section)]
