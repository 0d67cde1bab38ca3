"""A state that reads its records as they are needed answers as one that has them all, and reads few."""

import random

import pytest

from bot.store import records
from rules.core.campaign.battles.reporting import report_battle
from rules.core.ledger.record import KINDS
from rules.core.ledger.records import Battle
from rules.core.ledger.state import State
from rules.core.ledger.table import LINKS, RESULTS, values_of
from tests.support.monkey import OFFERED, PLAYERS, SERVER, Monkey, snapshot
from tests.support.soak import count


@pytest.fixture(autouse=True)
def few_are_held(monkeypatch):
    """Otherwise no record of kinds as small as these would ever be dropped."""
    monkeypatch.setattr("rules.core.ledger.table.MOST_HELD", 5)


async def moves(monkey, number, forgetful):
    await monkey.open()
    for _ in range(number):
        await monkey.pass_time()
        move = await monkey.next_move()
        if forgetful:
            monkey.cache.forget(SERVER)
        outcome = await monkey.perform(*move)
        yield outcome.report.title, outcome.report.lines, outcome.entry


@pytest.mark.parametrize("seed", range(count(2, 60)))
async def test_play_is_the_same_with_nothing_cached(tmp_path, errors, seed):
    rules = OFFERED[seed * 7 % len(OFFERED)] if seed > 1 else [("uprising",), ("dominion",)][seed]
    lazy, whole = Monkey(tmp_path, seed, *rules), Monkey(None, seed, *rules)
    assert [m async for m in moves(lazy, 80, True)] == [m async for m in moves(whole, 80, False)]
    assert snapshot(await lazy.state()) == snapshot(await whole.state())
    lazy.verify()


def results_in(state):
    return {result: sorted(battles) for result, battles in state.results().items()}


async def test_every_index_agrees_with_a_scan_through_uncommitted_writes(tmp_path, errors):
    monkey, pick = Monkey(tmp_path, 3, "uprising"), random.Random(3)
    async with monkey.keeping_open():
        [move async for move in moves(monkey, 120, False)]
    known = list((await monkey.state()).records())
    lazy, whole = monkey.cache.store.state(SERVER, 1).fork(), State(known)
    for _ in range(600):
        one = pick.choice(known)
        kind, other = KINDS[one.kind], pick.choice([r for r in known if r.kind == one.kind])
        if pick.random() < 0.3:
            gone = whole.get(kind, one.id) and pick.random() < 0.3
            for state in (lazy, whole):
                state.write((one.kind, one.id), None if gone else other.model_copy(update={"id": one.id}))
        field = pick.choice([LINKS, *dict(kind.refers_to), *records.ALSO_INDEXED.get(one.kind, ())])
        if field == RESULTS:
            assert results_in(lazy) == results_in(State(whole.all(Battle)))
            continue
        for value in values_of(other, field) - set(records.TOO_COMMON):
            scanned = [record for record in whole.all(kind) if value in values_of(record, field)]
            assert lazy.count(kind, field, value) == len(scanned)
            assert lazy.where(kind, field, value) == scanned
        assert lazy.get(kind, one.id) == whole.get(kind, one.id)
        if "name" in kind.model_fields:
            assert list(lazy.names(kind).items()) == [(record.id, record.name) for record in whole.all(kind)]
    assert list(lazy.latest_first(Battle)) == list(whole.all(Battle))[::-1]
    assert snapshot(lazy) == snapshot(whole)


async def test_the_latest_battle_is_found_without_reading_the_rest(tmp_path, errors):
    monkey = Monkey(tmp_path, 1, "outlander")
    await monkey.open(weeks_in=0)
    for _ in range(30):
        assert (await monkey.perform(PLAYERS[0], report_battle("Force 2", "win", rematch=True))).entry
    state = monkey.cache.store.state(SERVER, 1)
    before = len(state)
    assert next(state.latest_first(Battle, ("gang", 2))).id == state.count(Battle) == 30
    assert len(state) - before == 2


async def test_another_gangs_fighter_is_found_without_reading_the_rest(club, monkeypatch):
    await club.order.enlists(**{f"Saint{number}": ("ganger", 10) for number in range(8)})
    await club.restart()
    read, parse = [], records.parse

    def noting(kind, listing):
        found = parse(kind, listing)
        read.extend(record.name for record in found if kind == "fighter")
        return found

    monkeypatch.setattr(records, "parse", noting)
    assert await club.chaos.suggestions("fighter show", "fighter", "saint3") == ["#4"]
    await club.chaos.refused("fighter show", "Did you mean", fighter="Siant4")
    await club.chaos.refused("fighter xp", "Iron Saints", fighter="saint5 (Iron Saints)", amount=1)
    assert read == ["Saint3", "Saint5"]
