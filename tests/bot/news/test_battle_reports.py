"""A player's long report of a battle."""

import pytest

from tests.support.photos import shown_on, snap

REPORT = "We came through the vents. " * 20 + "\n\n# Then **the lamps** failed.\nAnd we ran."


@pytest.fixture
async def written(club):
    await club.chaos.does("battle report", opponent="Iron Saints", result="win")
    return await club.chaos.fills(club.card(), "Write a report", text=REPORT)


def opens_with(form):
    return form.form["components"][0]["component"].get("value")


async def test_the_card_has_its_opening_and_the_chronicle_all_of_it(club, written, chronicle):
    assert "We came through" in club.card() and "lamps" not in club.card()
    whole = await club.stranger.press(club.card(), "Read it all")
    assert whole.private and "\\# Then \\*\\*the lamps\\*\\* failed.\nAnd we ran." in whole.raw
    assert "<p># Then **the lamps** failed.<br> And we ran.</p>" in (await chronicle()).html
    await club.stranger.refused_press(club.card(), "Write a report", "Only Red Harvest or Iron Saints")


async def test_its_writer_changes_or_removes_it(club, written):
    assert not opens_with(await club.arbitrator("battle note", gang="Red Harvest", battle=1))
    form = await club.chaos.press(written, "Change it")
    assert opens_with(form).endswith("failed.\nAnd we ran.")
    await club.chaos.fill(form, text="A short one.")
    assert "“A short one.”" in club.card() and "Read it all" not in club.card().buttons
    await club.chaos.fill(await club.chaos("battle note"), text="")
    assert "A short one" not in club.card()


async def test_erasure_takes_every_version(club, written):
    await club.chaos.fills(club.card(), "Write a report", text=f"{REPORT} Again.")
    await club.chaos.confirms("privacy forget")
    assert "vents" not in club.card() and "Read it all" not in club.card().buttons
    assert b"lamps" not in club.path.read_bytes()


async def test_a_photo_alone_leaves_the_words(club, written):
    await club.chaos.does("battle note", photo=snap())
    assert "We came through" in club.card() and len(shown_on(club.card().message)) == 1


async def test_the_longest_with_no_space_in_it_can_be_read(club, written):
    await club.chaos.fills(club.card(), "Write a report", text="*" * 4000)
    more = await club.order.press(await club.order.press(club.card(), "Read it all"), "More")
    assert more.raw.count("\\*") == 4000
