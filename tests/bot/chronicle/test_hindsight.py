"""The chronicle tells what is so now, whatever was announced at the time."""

import pytest

SAINTS, HARVEST = "Iron Saints", "Red Harvest"


def cover(page):
    return page.part('class="cover"', "</header>")


async def test_the_cover_follows_a_correction_after_the_end(club, chronicle):
    await club.chaos.does("battle report", opponent=SAINTS, result="win")
    await club.arbitrator.confirms("arbitrator end")
    assert "The final Ascendancy is with Chaos" in cover(await chronicle())
    await club.arbitrator.confirms("arbitrator correct", battle=1, result="loss", reason="misheard")
    await club.arbitrator.does("arbitrator ascendancy", side="Order", reason="misheard")
    page = await chronicle()
    assert "The final Ascendancy is with Order" in cover(page) and "Chaos" not in cover(page)
    assert f"First in the standings {SAINTS}" in cover(page)
    assert page.week(1).endswith(
        "Wins, as the results now stand: Order 1 – Chaos 0 An Arbitrator gave Ascendancy to Order."
    )
    assert "Champion of the Dark Gods" not in page and f"Scion of the Imperium {SAINTS}" in page

    await club.arbitrator.does("arbitrator reopen")
    page = await chronicle()
    assert (
        "final Ascendancy" not in page
        and "Put right" not in page
        and "gains Ascendancy" not in page.week(1)[-60:]
    )
    await club.arbitrator.confirms("arbitrator end")
    assert (await chronicle()).week(1).endswith("Wins: Order 1 – Chaos 0 Order retains Ascendancy.")


async def test_a_void_after_the_close_is_owned_up_to(club, chronicle):
    await club.chaos.does("battle report", opponent=SAINTS, result="win")
    await club.advance()
    assert "Put right" not in await chronicle()
    await club.arbitrator.confirms("arbitrator void", battle=1, reason="never played")
    await club.arbitrator.does("arbitrator ascendancy", side="Order", reason="never played")
    page = await chronicle()
    assert page.week(1).endswith("Wins, as the results now stand: Order 0 – Chaos 0")
    assert "During the week, Ascendancy was given to Order." in page.week(2)


@pytest.mark.parametrize("closing", ["advance", "end"])
async def test_a_dispute_is_told_only_while_it_is_open(club, chronicle, closing):
    for reporter, opponent, name in ((club.chaos, club.order, SAINTS), (club.chaos2, club.free, "Ash Dogs")):
        card = await reporter.does("battle report", opponent=name, result="win")
        await opponent.fill(await opponent.press(card, "Dispute"), reason="It was a draw")
    await club.arbitrator.confirms(f"arbitrator {closing}")
    assert (await chronicle()).week(1).lower().count("disputed") == 2
    await club.arbitrator.press(club.card(1), "Let it stand")
    await club.arbitrator.press(club.card(2), "Let it stand")
    page = await chronicle()
    assert "disputed" not in page.text.lower()
    assert page.week(1).endswith("Wins: Order 0 – Chaos 2 Chaos gains Ascendancy.")


async def test_a_renamed_gang_has_its_present_name_throughout(club, chronicle):
    await club.advance()
    await club.order.does("gang edit", name="Order")
    await club.advance()
    await club.order.does("gang edit", name="Rust Angels")
    page = await chronicle()
    assert SAINTS not in page and "Order holds Ascendancy" in page.week(3)
    for week in (1, 2, 3):
        assert "Rust Angels: Settlement" in page.part(f'id="week-{week}"', "</section>")


@pytest.mark.parametrize("ended", [False, True])
async def test_an_event_is_in_its_own_week_where_no_phase_has_a_name(server, chronicle, ended):
    await server.arbitrator.does("campaign create", name="League", system="custom")
    rows = ("weather.csv", b"1-2,Fog\n3-4,Rain\n5-6,Sun")
    await server.arbitrator.confirms("house-rule table", name="Weather", file=rows)
    await server.arbitrator.does("house-rule event", table="Weather")
    server.dice.load(1, 3, 5)
    await server.arbitrator.does("campaign start")
    await server.advance(2)
    if ended:
        await server.arbitrator.confirms("arbitrator end")
    page = await chronicle()
    for week, event in enumerate(("Fog", "Rain", "Sun"), 1):
        assert page.week(week).count("Event:") == 1 and f"Event: {event}." in page.week(week)
