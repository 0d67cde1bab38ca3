"""Seeded random campaigns, taken apart again. A failure names its seed, which replays it exactly."""

import random
from collections import Counter

import pytest

from bot.files.archive import Landing
from rules.catalogue import CATALOGUE
from rules.core.base.names import fold
from rules.core.campaign.battles.corrections import void_battle
from rules.core.campaign.battles.reporting import report_battle
from rules.core.campaign.gangs import GANGS_EACH
from rules.core.campaign.house import editing
from rules.core.campaign.house.sorts.resources import adopt_resource
from rules.core.campaign.lifecycle import end_campaign, reopen_campaign
from rules.core.campaign.undo import undo_entry
from rules.core.campaign.weeks import closing as weeks
from rules.core.ledger.records import Battle
from rules.core.views.exports import transfers
from tests.support.memory import read_export
from tests.support.monkey import ARBITRATOR, CHANNEL, OFFERED, PLAYERS, Monkey, snapshot
from tests.support.soak import count

PLAIN = [(system,) for system in CATALOGUE.systems]
CAPPED = [("dominion", "escalation"), ("dominion", "nomads")]
AWKWARD_SEEDS = (31, 66, 84, 102, 259, 322, 960)
"""Their voids meet Downtime, a free Hanger-on, a retired winner or a reversed default, which few seeds do."""


def rules_for(seed):
    usual = [*PLAIN, *CAPPED]
    return usual[seed % len(usual)] if seed < len(usual) or seed % 2 else random.Random(seed).choice(OFFERED)


async def battles_fought(monkey):
    return [battle.id for battle in (await monkey.state()).all(Battle) if battle.status != "void"]


async def played(seed, moves, club_rules):
    monkey = Monkey(None, seed, *rules_for(seed), club_rules=club_rules)
    await monkey.open(weeks_in=monkey.random.choice([0, 0, 1, 4]) if rules_for(seed)[0] == "uprising" else 0)
    for player in PLAYERS[:2]:
        await monkey.perform(player, report_battle("everyone", "win", rematch=True))
    for number in range(moves):
        await monkey.pass_time()
        person, call = await monkey.next_move()
        if number % 70 == 69:
            person, call = ARBITRATOR, weeks.advance_week()
        if call.action not in ("end_campaign", "advance_week", "void_battle") or number % 70 == 69:
            await monkey.perform(person, call)
    # Random play may have retracted or undone nearly every battle.
    for player in PLAYERS[:4]:
        if len(await battles_fought(monkey)) < 2:
            await monkey.perform(ARBITRATOR, reopen_campaign())
            await monkey.perform(player, report_battle("everyone", "win", rematch=True))
    if (await monkey.state()).campaign.ending:
        # Otherwise the clock would end it between two voids.
        await monkey.perform(ARBITRATOR, end_campaign())
    return monkey


def end_state(state):
    """What a cap has paid is in the gangs' credits, however many steps it took."""
    return {key: fields for key, fields in snapshot(state).items() if key[0] != "earning"}


async def after_voiding(monkey, battles):
    """One that is refused is tried again after the rest, as an Arbitrator would. None if it is still refused."""
    copy = Monkey(None, 0, monkey.system, *monkey.variants)
    copy.cache.store = monkey.cache.store.copy()
    copy.now, copy.ids, copy.overrides = monkey.now, monkey.ids, True
    while refused := [
        b for b in battles if not (await copy.perform(ARBITRATOR, void_battle(b, "why"))).entry
    ]:
        if refused == battles:
            return None
        battles = refused
    return end_state(await copy.state())


@pytest.mark.parametrize(
    ("seed", "club_rules"),
    [
        *((seed, False) for seed in sorted({*range(count(0, 200)), *AWKWARD_SEEDS})),
        *((seed, True) for seed in range(count(len(PLAIN), 200))),
    ],
)
async def test_voiding_a_set_of_battles_ends_the_same_in_any_order(errors, seed, club_rules):
    monkey = await played(seed, 140 if club_rules else 260, club_rules)
    fought = await battles_fought(monkey)
    if len(fought) < 2:
        assert seed >= len(PLAIN)
        return
    for size in (len(fought), monkey.random.randint(2, len(fought))):
        chosen = sorted(monkey.random.sample(fought, min(size, 12)))
        orders = (chosen[::-1], chosen, monkey.random.sample(chosen, len(chosen)))
        first, *others = [await after_voiding(monkey, order) for order in orders]
        for other, order in zip(others, orders[1:], strict=True):
            if first is None or other is None:
                assert first is other, order
                continue
            differing = {
                key: (first.get(key), other.get(key))
                for key in first | other
                if first.get(key) != other.get(key)
            }
            assert not differing, order


def check_limits(state, overridden):
    of_kind = {}
    for record in state.records():
        of_kind.setdefault(record.kind, []).append(record)

    def largest(kind, group):
        return max(Counter(filter(None, map(group, of_kind.get(kind, ())))).values(), default=0)

    assert largest("gang", lambda gang: fold(gang.name)) <= 1
    if GANGS_EACH.of(state.campaign) == "one":
        assert largest("gang", lambda gang: not gang.retired and gang.player) <= 1
    assert largest("fighter", lambda f: f.fate == "alive" and (f.gang, fold(f.name))) <= 1
    assert largest("character", lambda c: c.present(state) and (c.gang, fold(c.name))) <= 1
    assert largest("house rule", lambda rule: (rule.what, fold(rule.name))) <= 1
    assert largest("house rule", lambda rule: rule.what == "resource" and not rule.resource) <= 8
    assert largest("crew", lambda crew: (crew.battle, crew.gang)) <= 1
    assert largest("takings", lambda takings: (takings.battle, takings.gang)) <= 1
    assert largest("injury", lambda injury: injury.mutation and (injury.fighter, injury.name)) <= 1
    assert largest("allowance", lambda allowance: allowance.credits < 0) == 0
    assert all(state.at(link) for record in state.records() for link in record.links())
    if not overridden:
        assert largest("fighter", lambda f: f.fate == "alive" and f.type == "Leader" and f.gang) <= 1
        assert largest("challenge", lambda c: c.pending and not c.is_fixture and c.challenger) <= 1
        assert largest("chapter", lambda c: c.fate and (c.character, c.mission)) <= 1


@pytest.mark.parametrize("seed", range(count(2, 200)))
async def test_every_undo_keeps_what_is_unique_or_limited_and_the_export_imports(tmp_path, errors, seed):
    monkey = Monkey(tmp_path, seed, *rules_for(seed), club_rules=seed % 3 == 1)
    monkey.overrides = bool(seed // 4 % 2)
    await monkey.open()
    pick, undone = monkey.random.choice, 0
    async with monkey.keeping_open():
        for _ in range(120):
            await monkey.pass_time()
            await monkey.perform(*await monkey.next_move())
            resource = f"Favour {monkey.random.randint(1, 10)}"
            await monkey.perform(ARBITRATOR, pick([adopt_resource, editing.drop_house_rule])(resource))
            revision = (await monkey.state()).revision
            entry = max(2, revision - pick([0, 1, 2, 3, 5, 8, 13, 21, 34]))
            undone += bool((await monkey.perform(ARBITRATOR, undo_entry("why", entry))).entry)
            check_limits(await monkey.state(), monkey.overrides)
    assert undone > 20
    exported = (await monkey.perform(ARBITRATOR, transfers.export_campaign())).report.download.data
    imported = read_export(exported, Landing(1, None, CHANNEL, frozenset({10, 11}), ARBITRATOR, ()))
    assert snapshot(imported).keys() == snapshot(await monkey.state()).keys()
