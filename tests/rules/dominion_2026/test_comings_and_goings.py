"""The edition among whatever else a campaign goes through."""

import pytest

from tests.support.club import text_of
from tests.support.names import DOGS, SAINTS


async def test_a_gang_that_leaves_before_the_start_takes_its_fighters_along(sump):
    await sump.begin(system="dominion-2026", start=False)
    await sump.saints.enlists(Abel=("leader", 200))
    await sump.saints.confirms("gang retire")
    assert list(await sump.table()) == [DOGS]


async def test_a_late_joiner_is_dealt_in_and_has_no_step_until_the_close(sump):
    await sump.open(rosters=False)
    await sump.advance()
    await (rats := sump.member("rats")).does("gang join", name="Sump Rats")
    holdings = await sump.holdings()
    assert holdings["Sump Rats"] == ["Settlement", "Bullet Den"] and holdings["Unclaimed"] == [
        "Bullet Den ×9"
    ]
    assert "first Post-cycle step when week 2 closes" in await sump.screen(rats)


async def test_a_retiring_captor_frees_its_captive_unpaid(sump):
    await sump.open()
    await sump.hurt("Cole", "61 3 6")
    await sump.advance()
    await sump.arbitrator.confirms("arbitrator retire", gang=DOGS)
    assert "Ransom" not in await sump.screen(sump.saints)
    await sump.goes_ahead(sump.saints)
    assert await sump.books(SAINTS, "credits", "fighters") == (40 + 75, 5)


async def test_the_last_step_counts_for_wealth_and_reopening_takes_it_back(sump):
    await sump.open()
    await sump.arbitrator.confirms("arbitrator end")
    assert await sump.books(SAINTS, "wealth") == 500 + 40 + 75
    await sump.arbitrator.does("arbitrator reopen")
    assert await sump.books(SAINTS, "wealth") == 500


async def test_a_clubs_calendar_pays_by_the_phase_that_it_is_played_as(sump):
    await sump.open(rosters=False)
    await sump.arbitrator.confirms("house-rule calendar", phases="War 2 as Takeover")
    await sump.fight(sump.saints, DOGS, faces="6 6 6")
    assert await sump.books(SAINTS, "credits", "reputation") == (120, 3)


async def test_the_pool_takes_only_this_editions_territories(sump):
    await sump.begin(system="dominion-2026", start=False)
    await sump.arbitrator.refused("territory pool", "no Territory called", change="add", territory="Wastes")
    await sump.arbitrator.does("territory pool", change="remove", territory="Bullet Den")
    sump.dice.always = 2
    await sump.arbitrator.does("campaign start", faces="11 35")
    assert (await sump.holdings())[SAINTS] == ["Settlement", "Tunnels"]


async def test_a_campaign_moves_in_and_is_first_paid_at_its_own_close(sump):
    await sump.arbitrator.does("campaign create", name="Moved", system="dominion-2026")
    sheet = f"gang,credits,reputation,territories\n{SAINTS},100,4,Settlement; Generatorium\n{DOGS},0,1,Bone Shrine"
    await sump.arbitrator.confirms("campaign import", file=("gangs.csv", sheet.encode()))
    await sump.arbitrator.does("campaign start", week=3)
    assert await sump.books(SAINTS, "credits", "reputation") == (100, 4)
    await sump.advance()
    assert [await sump.books(gang, "credits") for gang in (SAINTS, DOGS)] == [100 + 30 + 40, 40 + 10]


async def test_results_only_can_become_full_books(sump):
    await sump.begin(system="dominion-2026", rulings={"books": "results-only"})
    await sump.advance()
    await sump.arbitrator.does("arbitrator ruling", ruling="books", value="full")
    await sump.advance()
    assert await sump.books(SAINTS, "credits") == 40


@pytest.mark.discord
async def test_an_export_keeps_a_waiting_step(sump):
    await sump.open()
    await sump.hurt("Cole", "61 3 2")
    await sump.advance()
    exported = await (await sump.arbitrator("campaign export", format="json")).message.attachments[0].read()
    assert b"Iron Saints" in await sump.export("html")
    await sump.arbitrator.confirms("arbitrator delete")
    await sump.arbitrator.does("campaign import", file=("campaign.json", exported))
    assert "Ransom for Cole (20 cr)" in await sump.saints.does("todo")


async def test_every_announcement_of_a_large_club_is_one_short_message(sump):
    await sump.begin(system="dominion-2026", gangs=0, start=False)
    players = [sump.member(f"player {n}") for n in range(20)]
    for number, player in enumerate(players):
        await player.does("gang join", name=f"The Gang With Quite A Long Name {number}")
    sump.dice.always = None
    opening = await sump.arbitrator.does("campaign start")
    assert len(opening.messages) == 1 and len(opening.message.embeds[0].description.splitlines()) <= 25
    for _ in range(6):
        for number in range(0, 20, 2):
            await sump.fight(players[number], f"The Gang With Quite A Long Name {number + 1}")
        await sump.arbitrator.confirms("arbitrator advance")
        (announcement,) = sump.posts()
        assert len(announcement.embeds[0].description.splitlines()) <= 25
        assert "Press Post-cycle" in text_of(announcement)


async def test_a_bounty_dens_second_side_job_is_another(sump):
    await sump.open("25")
    await sump.saints.does("battle start", opponent=DOGS, stake="Bounty Den", faces="1 1 1 2 2 5 4 1")
    assert [
        line.partition(".")[0] for line in sump.card().text.splitlines() if line.startswith("Side Job")
    ] == [
        f"Side Job of {SAINTS}: The Package",
        f"Side Job of {SAINTS}: Spread Unrest",
        f"Side Job of {DOGS}: Crippling Strike",
        f"Side Job of {DOGS}: Stitch 'em Up",
    ]


async def test_a_roster_past_the_forms_lists_still_has_its_step(sump):
    await sump.open()
    await sump.saints.enlists(**{f"Hand {n}": (("ganger", "champion")[n % 2], 10) for n in range(60)})
    await sump.saints.gets(credits=2000)
    for number in range(30):
        await sump.hurt(f"Hand {2 * number}", "63")
    await sump.advance()
    await sump.plans(sump.saints, faces="4 " * 30)
    assert await sump.books(SAINTS, "deaths") == 0
