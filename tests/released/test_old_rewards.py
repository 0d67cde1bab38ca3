"""Release 0.2.0 paid a scenario's rewards only once they were claimed. Claimed or not, each is paid once."""

from tests.released.reunion import reunion, unpack

NAME = "format-9/dominion"


async def test_a_claimed_battle_is_not_paid_again_and_an_unclaimed_one_is_paid_once(tmp_path, errors):
    """Toll Bridge pays its winner 1 Morale, and costs its loser 1. Battle 5 was claimed, and battle 7 was not."""
    unpack(NAME, tmp_path)
    async with reunion(NAME, tmp_path) as club:

        async def paid_by_a_correction(battle, **change):
            options = {"battle": battle, "reason": "A detail", **change}
            reply, cells = await club.act(
                {"by": "Arbitrator", "command": "arbitrator correct", "options": options}
            )
            assert "is corrected" in reply
            paid = (cell for cell in cells if cell.endswith(("credits", "morale", "reputation")))
            return {cell.split(" / ", 1)[1]: int(cells[cell][1]) - int(cells[cell][0]) for cell in paid}

        assert await paid_by_a_correction(5, attacked=False) == {}
        assert await paid_by_a_correction(7, took_out=1) == {
            "Candle Kin / credits": 10,
            "Candle Kin / morale": 1,
            "Rust Kings / morale": -1,
        }
        assert await paid_by_a_correction(7, took_out=2) == {}


async def test_a_custom_campaigns_event_and_rewards_stand_as_they_were(tmp_path, errors):
    """The week's event is a Tithe, and battle 7 was at Toll Bridge, which pays dice."""
    unpack("format-9/custom", tmp_path)
    async with reunion("format-9/custom", tmp_path) as club:
        assert "Event: Tithe. Every gang loses 5 Gold." in await club.arbitrator.does("campaign status")
        assert "Event: Tithe." in await club.arbitrator.does("battle show", battle=8)
        paid = await club.table()
        club.dice.load(6, 6)
        for change in ({"took_out": 1}, {"result": "draw"}, {"result": "win"}):
            await club.arbitrator.confirms("arbitrator correct", battle=7, reason="A detail", **change)
            assert (await club.table() == paid) == (change != {"result": "draw"})
