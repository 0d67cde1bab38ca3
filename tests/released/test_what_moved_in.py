"""A campaign that moved in under release 0.2.0 takes forgotten games and mended sheets as a new one does."""

import pytest

from tests.released.reunion import reunion, unpack
from tests.support.sheets import brings, sends

pytestmark = pytest.mark.usefixtures("errors")


async def test_a_forgotten_game_only_counts(tmp_path):
    unpack("format-9/dominion", tmp_path)
    async with reunion("format-9/dominion", tmp_path) as club:
        won, credits = await club.books("Iron Saints", "won", "credits")
        await club.people["Player 1"].does("battle report", opponent="Slag Lords", result="win", week=2)
        assert await club.books("Iron Saints", "won", "credits") == (won + 1, credits)


async def test_a_mended_row_stays_one_game(tmp_path):
    unpack("format-9/entara", tmp_path)
    async with reunion("format-9/entara", tmp_path) as club:
        played, won = await club.books("Red Harvest", "played", "won")
        assert "nothing new" in await sends(club, "Winner,Loser,Mission\nIron Saints,Red Harvest,The Ambush")
        await brings(club, "Winner,Loser,Mission\nRed Harvest,Iron Saints,Ambush", "The same game: mend it")
        assert await club.books("Red Harvest", "played", "won") == (played, won + 1)
