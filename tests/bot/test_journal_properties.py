"""Seeded random campaigns. A failure names its seed, which replays it exactly."""

import pytest

from bot.upkeep import verify
from rules.catalogue import CATALOGUE
from rules.core.history import undo_entry
from tests.monkey import ARBITRATOR, SERVER, Monkey, snapshot


@pytest.mark.parametrize("system", CATALOGUE.systems)
@pytest.mark.parametrize("seed", range(3))
async def test_any_action_then_its_undo_restores_the_state(tmp_path, errors, seed, system):
    monkey, undone = Monkey(tmp_path, seed, system), 0
    await monkey.open()
    for _ in range(300):
        await monkey.pass_time()
        before = await monkey.state()
        entry = (await monkey.perform(*await monkey.next_move())).entry
        after = await monkey.state()
        if entry is None or snapshot(before) == snapshot(after):
            continue
        undo = await monkey.perform(ARBITRATOR, undo_entry("testing", entry.number))
        assert undo.entry, (entry.title, undo.report.lines)
        assert snapshot(await monkey.state()) == snapshot(before), entry.title
        redo = await monkey.perform(ARBITRATOR, undo_entry("testing", undo.entry.number))
        assert snapshot(await monkey.state()) == snapshot(after), (entry.title, redo.report.lines)
        undone += 1
    assert undone > 40


@pytest.mark.parametrize("system", CATALOGUE.systems)
@pytest.mark.parametrize("seed", range(100, 102))
async def test_the_journal_adds_up_to_what_is_stored(tmp_path, errors, seed, system):
    monkey = Monkey(tmp_path, seed, system)
    await monkey.open()
    for _ in range(600):
        await monkey.pass_time()
        await monkey.perform(*await monkey.next_move())
    state = await monkey.state()
    verify(monkey.path)
    assert snapshot(await monkey.shelf.store.state(SERVER, 1)) == snapshot(state)
    assert all(state.at(link) for record in state.records() for link in record.links())
