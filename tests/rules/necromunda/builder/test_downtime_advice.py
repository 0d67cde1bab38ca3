"""Downtime says where each gang spends its Fresh Recruitment credits."""

from tests.support.club import GANGS


async def test_gangs_that_are_kept_here_are_given_the_commands(club):
    announcement = await club.advance(3)
    assert "/gang buy" in announcement and "builder" not in announcement


async def test_a_builders_gang_among_others_is_sent_to_its_builder(club, munda):
    announcement = await club.advance(3)
    assert "/gang buy" in announcement and "If a builder keeps your books, spend them there" in announcement


async def test_no_command_to_buy_is_given_when_builders_keep_every_gang(club):
    for player in GANGS:
        await getattr(club, player).does("gang edit", books="builder")
    announcement = await club.advance(3)
    assert "credits in your builder" in announcement and "/gang buy" not in announcement
