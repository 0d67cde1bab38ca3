"""Seeded random campaigns. A failure names its seed, which replays it exactly."""

import random
from collections import Counter
from math import inf

import pytest

from rules.catalogue import CATALOGUE
from rules.core.campaign.alarms import overdue
from rules.core.campaign.gangs import GANGS_EACH
from rules.core.campaign.income import RESOURCES
from rules.core.campaign.undo import undo_entry
from rules.core.ledger.records import Gang, Week
from tests.support.monkey import ARBITRATOR, OFFERED, SERVER, Monkey, rules_of, snapshot
from tests.support.soak import count


@pytest.mark.parametrize("system", CATALOGUE.systems)
@pytest.mark.parametrize("seed", range(count(1, 5)))
@pytest.mark.parametrize("club_rules", count([True], [False, True]))
async def test_any_action_then_its_undo_restores_the_state(errors, seed, system, club_rules):
    monkey, undone = (
        Monkey(None, f"{seed} {system}" if club_rules else seed, system, club_rules=club_rules),
        0,
    )
    await monkey.open()
    for _ in range(count(150, 300)):
        await monkey.pass_time()
        before = snapshot(await monkey.state())
        entry = (await monkey.perform(*await monkey.next_move())).entry
        state = await monkey.state()
        # What the clock owes, such as a campaign's end, would come between the action and its undo.
        if entry is None or before == (after := snapshot(state)) or overdue(state, monkey.now):
            continue
        undo = await monkey.perform(ARBITRATOR, undo_entry("testing", entry.number))
        assert undo.entry, (entry.title, undo.report.lines)
        assert snapshot(await monkey.state()) == before, entry.title
        redo = await monkey.perform(ARBITRATOR, undo_entry("testing", undo.entry.number))
        assert snapshot(await monkey.state()) == after, (entry.title, redo.report.lines)
        undone += 1
    assert undone > count(15, 40)


def check_invariants(before, outcome, after):
    if outcome.entry is None:
        assert after is before and (outcome.report.title or outcome.report.lines)
        return
    assert after.revision == before.revision + 1 == outcome.entry.number
    assert all(after.at(link) for record in after.records() for link in record.links())
    assert [week.id for week in after.all(Week)] == list(range(1, after.campaign.week + 1))
    assert all(week.closed for week in list(after.all(Week))[:-1])
    fielded = Counter(gang.player for gang in after.all(Gang) if not gang.retired)
    most = {"one": 1, "two": 2, "three": 3, "several": inf}[GANGS_EACH.of(after.campaign)]
    assert all(gangs <= most for gangs in fielded.values())
    assert after.campaign.arbitrators
    # Only taking back what has been spent, or an override, can leave a debt.
    if not (outcome.entry.overrode or any(step.origin for step in outcome.entry.steps)):
        for gang in filter(None, (before.get(Gang, gang.id) for gang in after.all(Gang))):
            now = after.one(Gang, gang.id).resources
            owed = [key for key, amount in now.items() if amount < min(0, gang.resources.get(key, 0))]
            assert set(owed) <= {r.key for r in rules_of(after)[RESOURCES] if r.least < 0} | {"reputation"}, (
                outcome.entry.title
            )


@pytest.mark.parametrize("seed", range(100, 100 + count(3, 200)))
async def test_random_actions_give_only_results_and_refusals(tmp_path, errors, seed):
    """Half of the seeds play a system with no variant, and the rest any that is offered. One in three is on a file."""
    plain = [(system,) for system in CATALOGUE.systems]
    played = plain[seed // 2 % len(plain)] if seed % 2 else random.Random(seed).choice(OFFERED)
    await play_at_random(Monkey(tmp_path if seed % 3 == 0 else None, seed, *played), count(250, 500))


@pytest.mark.parametrize("seed", range(count(len(CATALOGUE.systems), 200)))
async def test_so_they_do_under_random_club_rules(tmp_path, errors, seed):
    plain = [(system,) for system in CATALOGUE.systems]
    played = plain[seed] if seed < len(plain) else random.Random(seed).choice([*OFFERED, *plain * 8])
    monkey = Monkey(tmp_path if seed % 7 == 6 else None, seed, *played, club_rules=True)
    await play_at_random(monkey, count(120, 400))


async def play_at_random(monkey, moves):
    await monkey.open()
    async with monkey.keeping_open():
        for _ in range(moves):
            await monkey.pass_time()
            before, move = await monkey.state(), await monkey.next_move()
            check_invariants(before, await monkey.perform(*move), await monkey.state())
    monkey.verify()
    assert snapshot(monkey.cache.store.state(SERVER, 1)) == snapshot(await monkey.state())
