"""The views that sum a campaign up read no more battles as it grows."""

import pytest

from bot.store import records
from rules.core.campaign.battles.card import BATTLES_ON_A_PAGE, list_battles
from rules.core.campaign.battles.reporting import report_battle
from rules.core.ledger.records import Battle
from rules.core.views.standings import show_gang, show_standings
from rules.core.views.status import show_board, show_status
from tests.support.monkey import PLAYERS, SERVER, Monkey

PLAYED = BATTLES_ON_A_PAGE + 3


@pytest.mark.parametrize("system", ["uprising", "outlander", "dominion", "dominion-2026", "entara", "custom"])
async def test_only_the_battles_that_are_listed_are_read(tmp_path, errors, monkeypatch, system):
    monkey = Monkey(tmp_path, 1, system)
    async with monkey.keeping_open():
        await monkey.open(weeks_in=0)
        for _ in range(PLAYED):
            await monkey.perform(PLAYERS[0], report_battle("Force 2", "win", rematch=True))
    assert (await monkey.state()).count(Battle) == PLAYED
    read = []
    parse = records.parse

    def noting(kind, listing):
        found = parse(kind, listing)
        read.extend(record.id for record in found if kind == Battle.kind)
        return found

    async def shown_afresh(call):
        monkey.cache.forget(SERVER)
        read.clear()
        return "\n".join((await monkey.ask(PLAYERS[0], call)).report.lines)

    monkeypatch.setattr(records, "parse", noting)
    for call in (show_standings(), show_gang()):
        assert f"Won {PLAYED} · drawn 0 · lost 0" in await shown_afresh(call)
        assert not read, call
    for call in (show_status(), show_board()):
        await shown_afresh(call)
        assert not read, call
    await shown_afresh(list_battles())
    assert sorted(read) == list(range(4, PLAYED + 1))
    await shown_afresh(list_battles(gang="Force 2", page=2))
    assert sorted(read) == [1, 2, 3]
    await shown_afresh(list_battles(gang="Force 3"))
    assert not read
