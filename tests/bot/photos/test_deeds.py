"""A photo with a claim to a deed."""

from tests.bot.photos.test_battles import photos_in
from tests.bot.photos.test_gangs import public_photos
from tests.bot.test_upkeep import daily_round
from tests.rules.deeds.conftest import PAINTED, approve, club_with, waiting_list  # noqa: F401
from tests.support.photos import files_of, shown_on, snap

FOR_ONE = '[[deeds]]\nname = "Painted"\ngain = "2 credits"\nfighter = true\n'


async def test_the_arbitrator_sees_it_and_the_chronicle_has_it_once_approved(club_with):  # noqa: F811
    club = await club_with(PAINTED)
    await club.order.does("gang deed", name="Painted", photo=snap())
    assert len(shown_on((await waiting_list(club)).messages[-1])) == 1
    assert photos_in(await club.export("html")) == []
    assert shown_on((await approve(club)).messages[-1]) == []
    assert len(photos_in(await club.export("html"))) == 1
    await club.order.press(
        await club.order.press(await club.order("gang show"), "Remove photo"), "Delete photo"
    )
    assert files_of(club) == []


async def test_a_players_undo_takes_it(club_with):  # noqa: F811
    club = await club_with(PAINTED)
    await club.order.press(await club.order.does("gang deed", name="Painted", photo=snap()), "Undo")
    assert public_photos(club) == []
    await daily_round(club, days=31)
    assert files_of(club) == []


async def test_it_outlasts_the_form_or_is_given_in_it(club_with):  # noqa: F811
    club = await club_with(FOR_ONE, top='system = "dominion"')
    form = await club.order("gang deed", name="Painted", photo=snap())
    assert files_of(club) == []
    await club.order.fill(form, fighter="Abel")
    await club.chaos.fill(await club.chaos("gang deed", name="Painted"), fighter="Bram", photo=snap())
    assert len(files_of(club)) == 2
