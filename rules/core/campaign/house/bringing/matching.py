"""Making a campaign's house rules and rulings match those of a rehearsal, with the fewest changes."""

from collections.abc import Iterator
from dataclasses import replace

from rules.core.base.refusals import Refusal
from rules.core.campaign.arbitrators import change_ruling
from rules.core.campaign.house.bringing.rehearsal import Rehearsal, rulings_left_out, sorts_of
from rules.core.campaign.house.changes import Changes
from rules.core.campaign.house.orphans import require_no_orphans
from rules.core.campaign.house.rule import HouseRule, house_rules, put_in_order
from rules.core.campaign.house.rules_file import SECTIONS, Rules, Section, at_place, without_blanks
from rules.core.campaign.house.sorts.words import in_own_words
from rules.core.campaign.rulings import RULINGS
from rules.core.engine.turn import Turn

Pair = tuple[HouseRule | None, HouseRule]
"""A rule as the campaign has it, if it does, and as it is to be."""


def _called(turn: Turn, rule: HouseRule) -> str:
    return rule.name + ("" if rule.only_one else f" ({in_own_words(turn, rule.what)})")


def _differing(turn: Turn, wanted: Rehearsal, sort: type[HouseRule]) -> Iterator[Pair]:
    """A rule that is written and reads as it did is the same, whatever else is stored of its past."""
    written_alike = without_blanks(sort.to_file(turn)) == without_blanks(sort.to_file(wanted))
    for rule in house_rules(wanted.state, sort):
        old = turn.state.get(HouseRule, rule.id)
        if old and old.parts(turn.state) == rule.parts(wanted.state):
            if old.model_copy(update={"slot": rule.slot}) == rule:
                continue
            if written_alike and old.in_words(turn) == rule.in_place_of(turn, old).in_words(turn):
                continue
        yield old, rule


def _store(turn: Turn, wanted: Rehearsal, old: HouseRule | None, rule: HouseRule) -> None:
    rule = rule.in_place_of(turn, old)
    if old is None:
        turn.add(rule)
    else:
        old.change(turn, {name: value for name, value in rule if name != "slot"})
    for part in old.parts(turn.state) if old else ():
        turn.remove(part)
    for part in rule.parts(wanted.state):
        turn.add(part)


def _reorder(turn: Turn, wanted: Rehearsal, sort: type[HouseRule], changes: Changes) -> None:
    now = {rule.id: rule for rule in house_rules(turn.state, sort) if rule.id in wanted.written}
    as_written = [now[number] for number in dict.fromkeys(wanted.written) if number in now]
    if as_written != list(now.values()):
        put_in_order(turn, as_written)
        changes.change(f"The order of {sort.file_key}", "", ", ".join(rule.name for rule in as_written))


def _match_rulings(turn: Turn, wanted: Rehearsal, left_out: dict[str, str], changes: Changes) -> None:
    for ruling in turn.rules[RULINGS]:
        called = f"The ruling on {ruling.name}"
        was = ruling.of(turn.campaign)
        if (now := ruling.of(wanted.campaign)) != was:
            with at_place(f"rulings › {ruling.name}"), turn.unheard():
                change_ruling.run(turn, ruling.name, now)
                changes.change(called, was, f"{now}. {' '.join(turn.reply.lines)}")
            if ruling.name in left_out:
                others = {name: value for name, value in turn.campaign.rulings.items() if name != ruling.name}
                turn.set(turn.campaign, rulings=others)
        elif ruling.name in wanted.campaign.rulings:
            (changes.kept if ruling.name in left_out else changes.same).append(called)


def _match_sections(turn: Turn, wanted: Rehearsal, top: Rules, changes: Changes) -> None:
    """Those that hold no house rule."""
    for section in (section for section in turn.rules[SECTIONS] if isinstance(section, Section)):
        key = section.file_key
        if key in top or changes.removing:
            if section.bring:
                with at_place(key):
                    section.bring(turn, wanted, changes)
        elif without_blanks(section.to_file(turn)):
            changes.kept.append(f"The setting of {key}")


def _follow(turn: Turn, pairs: list[Pair], gone: list[HouseRule]) -> None:
    """Bring what is in play into line with the rules, once all are stored, or refuse."""
    for old, rule in pairs:
        with at_place(rule.file_key):
            rule.after_import(turn, old)
    for rule in gone:
        if users := turn.state.relying_on((HouseRule.kind, rule.id)):
            user = in_own_words(turn, users[0].label(turn.state))
            raise Refusal(f"{rule.name} cannot go while {user} needs it.")
        with at_place(rule.file_key):
            rule.after_removal(turn)
    require_no_orphans(turn)


def match(turn: Turn, wanted: Rehearsal, top: Rules, changes: Changes) -> None:
    """Change the campaign, and note in `changes` what that did."""
    before = replace(turn, state=turn.before)
    sorts = sorts_of(turn)
    left_out = rulings_left_out(turn, top)
    pairs = [pair for sort in sorts for pair in _differing(turn, wanted, sort)]
    gone = [rule for rule in turn.state.all(HouseRule) if not wanted.state.get(HouseRule, rule.id)]
    for rule in gone:
        turn.remove(rule)
    # New rules come first, since a changed one may name them.
    for old, rule in sorted(pairs, key=lambda pair: pair[0] is not None):
        _store(turn, wanted, old, rule)
    _follow(turn, pairs, gone)
    for old, rule in pairs:
        now = " ".join(turn.latest(rule).in_words(turn))
        if old is None:
            changes.added[_called(turn, rule)] = now
        else:
            changes.change(_called(turn, rule), " ".join(old.in_words(before)) or "only a name.", now)
    untouched = set(wanted.written) - {rule.id for _, rule in pairs}
    changes.same += (_called(turn, rule) for rule in turn.state.all(HouseRule) if rule.id in untouched)
    changes.kept += (_called(turn, rule) for rule in wanted.kept)
    changes.removed += (_called(before, rule) for rule in gone)
    for sort in sorts:
        _reorder(turn, wanted, sort, changes)
    _match_rulings(turn, wanted, left_out, changes)
    _match_sections(turn, wanted, top, changes)
