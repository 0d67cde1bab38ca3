"""Claiming a club's deeds, and approving them. Every gang starts with 10 Gold, and dice that are not loaded show 1."""

import pytest

from tests.rules.club_rules.conftest import DOMINION, column
from tests.rules.deeds.conftest import AT_ONCE, PAINTED, REPORT, approve, waiting_list
from tests.rules.helpers import beats
from tests.support.club import labels_of, text_of

CHARM = '[[deeds]]\nname = "Charm"\ncost = "4 Gold"\ngain = "1 Fame"\n'
DIG = '[[deeds]]\nname = "Dig"\ngain = "D6 Gold"\n'
BOUNTIES = """
[[rules]]
name = "Price"
when = "week opens"
who = { highest = "Gold" }
do = [{ mark = "Hunted", until = "week closes" }]

[[deeds]]
name = "Kill"
gain = "8 Gold"
limit = "battle"
group = "Bounty"
if = [{ mark = "Hunted", whose = "opponent" }]
approve = false

[[deeds]]
name = "Wound"
gain = "3 Gold"
limit = "battle"
group = "Bounty"
if = [{ mark = "Hunted", whose = "opponent" }]
approve = false
"""


async def undo(club):
    await club.arbitrator.confirms("arbitrator undo", reason="slip")


@pytest.mark.discord
async def test_claims_are_made_from_the_board_and_answered_from_one_list(club_with):
    club = await club_with(PAINTED)
    await club.wait(seconds=15)
    for player in (club.order, club.chaos, club.free, club.free):
        deeds = await player.press(club.boards()[-1], "Claim a deed")
        assert (await player.press(deeds, "Painted")).private
    assert await column(club, "gold") == [10, 10, 10]
    await club.wait(seconds=15)
    assert "Waiting for an Arbitrator: 4 deeds" in text_of(club.boards()[-1])
    await club.order.refused_press(club.boards()[-1], "Deeds to approve", "Only an Arbitrator")
    messages = sum(not message.flags.ephemeral for message in club.channel.history())
    claims = await waiting_list(club)
    claims = await club.arbitrator.press(claims, "Approve 1")
    claims = await club.arbitrator.press(claims, "Refuse 2")
    done = await club.arbitrator.press(claims, "Approve all 2")
    assert done.private and "No claim is waiting" in done
    assert await column(club, "gold") == [12, 10, 14]
    await club.wait(seconds=15)
    shown = [text_of(message) for message in club.channel.history() if not message.flags.ephemeral]
    assert len(shown) == messages
    assert any("Claims Painted · approved: +2 Gold" in text for text in shown)
    assert any("Claims Painted · refused" in text for text in shown)
    assert "Painted · refused" in await club.chaos.does("todo")
    assert "Deeds: Ann, Painted; Cat, Painted ×2" in await club.advance()


@pytest.mark.discord
async def test_a_claim_is_withdrawn_and_cannot_come_back_over_its_limit(club_with):
    club = await club_with(PAINTED + 'limit = "once"')
    await club.order.does("gang deed", name="painted")
    await club.order.refused("gang deed", "once in the campaign", name="Painted")
    stale = await waiting_list(club)
    own = await club.order.press(await club.order.does("todo"), "Claim a deed")
    withdrawn = await club.order.press(own, "Withdraw 1: Painted")
    await club.arbitrator.refused_press(stale, "Approve", "withdrawn already")
    await club.order.does("gang deed", name="Painted")
    await club.order.refused_press(withdrawn, "Undo", "once in the campaign")


async def test_a_player_undoes_a_claim_only_until_it_is_answered(club_with):
    club = await club_with(PAINTED)
    await club.order.press(await club.order.does("gang deed", name="Painted"), "Undo")
    assert "to approve" not in await club.arbitrator.does("todo")
    claimed = await club.order.does("gang deed", name="Painted", count=3)
    await approve(club)
    await club.order.refused_press(claimed, "Undo", "Ask an Arbitrator")
    assert await club.books("Ann", "gold") == 16


async def test_approve_all_leaves_a_claim_that_the_list_did_not_count(club_with):
    club = await club_with(PAINTED)
    for _ in range(12):
        await club.order.does("gang deed", name="Painted")
    claims = await waiting_list(club)
    await club.chaos.does("gang deed", name="Painted")
    assert "Approve 11" in (await club.arbitrator.press(await waiting_list(club), "Next")).buttons
    assert "1 claim waiting" in await club.arbitrator.press(claims, "Approve all 12")
    assert await column(club, "gold") == [34, 10, 10]


async def test_limits_phases_and_weeks(club_with):
    club = await club_with(
        PAINTED + AT_ONCE + 'limit = "week"\ntimes = 2',
        '[[deeds]]\nname = "Banner"\ngain = "-1 Gold"\nif = [{ figure = "week", is = 2 }]\n' + AT_ONCE,
        '[[deeds]]\nname = "Feast"\ntext = "Eat well."\ncost = "1 Gold"\nphase = "War"\n' + AT_ONCE,
    )
    await club.order.refused("gang deed", "up to 2 times a week", name="Painted", count=3)
    await club.order.refused("gang deed", "from 1 to 100", name="Painted", count=0)
    await club.order.refused("gang deed", "Painted", name="Paintd")
    await club.order.refused("gang deed", "can act for Bob", name="Painted", gang="Bob")
    await club.order.does("gang deed", name="Painted", count=2)
    await club.order.refused("gang deed", "has claimed Painted ×2", name="Painted")
    await club.order.refused("gang deed", "it is week 2", name="Banner")
    await club.advance()
    await club.order.does("gang deed", name="Painted")
    await club.order.does("gang deed", name="Banner")
    await club.order.refused("gang deed", "only for War", name="Feast")
    await club.advance(2)
    assert "Eat well." in await club.order.does("gang deed", name="Feast")
    assert await club.books("Ann", "gold") == 14


async def test_the_shop_cannot_be_overspent(club_with):
    club = await club_with(CHARM, '[[deeds]]\nname = "Favour"\ncost = "1 Fame"\n' + AT_ONCE)
    await club.order.refused("gang deed", "costs 1 Fame, and Ann has 0", name="Favour")
    await club.order.does("gang deed", name="Charm")
    await club.order.does("gang deed", name="Charm")
    await club.order.refused("gang deed", "of which 8 is for claims that wait", name="Charm")
    await club.order.gets(Gold=-5)
    assert "costs 4 Gold, and Ann has 1" in await approve(club, "Approve all 2")
    assert await club.books("Ann", "gold", "fame") == (1, 1)


async def test_a_bought_mark_is_read_by_a_rule(club_with):
    club = await club_with(
        '[[deeds]]\nname = "Omen"\ncost = "3 Gold"\ndo = [{ mark = "Lucky", until = "next result" }]\n'
        + AT_ONCE,
        '[[rules]]\nname = "Luck"\nwhen = "result"\nif = [{ mark = "Lucky" }]\ndo = [{ gain = "5 Fame" }]',
    )
    await club.order.does("gang deed", name="Omen")
    await beats(club.order, "Bob")
    await beats(club.order, "Cat")
    assert await club.books("Ann", "gold", "fame") == (7, 5)
    await club.arbitrator.refused("house-rule remove", "needs", name="Omen")


async def test_what_a_deed_or_a_waiting_claim_names_cannot_be_removed(club_with):
    club = await club_with('[[deeds]]\nname = "Song"\ngain = "1 Fame"')
    await club.arbitrator.refused(
        "house-rule remove", "A deed of the club needs that as it is. Song", name="Fame"
    )
    await club.order.does("gang deed", name="Song")
    await club.arbitrator.does("house-rule remove", name="Song")
    await club.arbitrator.refused("house-rule remove", "The claim of Ann to Song", name="Fame")


async def test_a_waiting_claim_keeps_its_terms(club_with):
    club = await club_with(PAINTED)
    old = await club.chaos.press(await club.chaos.does("todo"), "Claim a deed")
    await club.order.does("gang deed", name="Painted")
    form = await club.arbitrator("house-rule deed", name="Painted")
    await club.arbitrator.press(await club.arbitrator.fill(form, gain="", cost="9 Gold"), "Confirm")
    await club.chaos.refused_press(old, "Painted", "out of date")
    await club.arbitrator.does("house-rule remove", name="Painted")
    await approve(club)
    assert await column(club, "gold") == [12, 10, 10]


async def test_undoing_is_no_way_to_roll_again(club_with):
    club = await club_with(DIG)
    await club.order.does("gang deed", name="Dig")
    club.dice.load(2, 6, 5)
    await approve(club)
    await undo(club)
    await approve(club)
    assert await club.books("Ann", "gold") == 12
    await undo(club)
    await undo(club)
    await club.order.does("gang deed", name="Dig", count=2)
    await club.order.does("gang deed", name="Dig")
    await approve(club, "Approve all 2")
    assert await club.books("Ann", "gold") == 10 + 2 + 6 + 5


async def test_real_dice_are_taken_once(club_with):
    club = await club_with(DIG + AT_ONCE)
    await club.order.does("gang deed", name="Dig", faces="2")
    await undo(club)
    await club.order.refused("gang deed", "stand", name="Dig", faces="6")
    await club.order.does("gang deed", name="Dig")
    assert await club.books("Ann", "gold") == 12


async def test_a_bounty_is_one_or_the_other_and_only_against_the_marked_gang(club_with):
    club = await club_with(BOUNTIES)
    await club.chaos.gets(Gold=5)
    await club.advance()
    assert "Kill" not in (await beats(club.order, "Cat")).buttons
    await club.order.refused("gang deed", "its opponent is marked Hunted", name="Kill")
    card = await beats(club.order, "Bob")
    await club.free.refused_press(card, "Kill", "Only Ann or Bob")
    await club.chaos.refused_press(card, "Kill", "marked Hunted")
    await club.order.press(card, "Wound")
    await club.order.refused("gang deed", "Bounty can be claimed once for each battle", name="Kill")
    assert await column(club, "gold") == [13, 15, 10]


async def test_a_battles_deeds_go_with_its_void_and_come_back_with_it(club_with):
    club = await club_with(REPORT)
    await club.order.refused("gang deed", "no result yet", name="Report")
    await beats(club.order, "Bob")
    await club.order.does("gang deed", name="Report")
    await approve(club)
    await club.chaos.does("gang deed", name="Report")
    await club.arbitrator.confirms("arbitrator void", battle=1, reason="not played")
    assert await column(club, "fame") == [0, 0, 0]
    assert "to approve" not in await club.arbitrator.does("todo")
    await club.order.refused("gang deed", "void", name="Report", battle=1)
    await undo(club)
    await approve(club)
    assert await column(club, "fame") == [1, 1, 0]


async def test_an_earlier_battle_is_asked_about(club_with):
    club = await club_with(REPORT + AT_ONCE)
    await beats(club.order, "Bob")
    await beats(club.order, "Cat")
    assert "in battle 2" in await club.order.does("gang deed", name="Report")
    await club.order.press(await club.order("gang deed", name="Report"), "Battle 1: Ann beat Bob")
    await club.order.refused("gang deed", "once for each battle", name="Report")
    assert await club.books("Ann", "fame") == 2


async def test_a_correction_takes_back_only_what_the_result_no_longer_bears_out(club_with):
    boast = '[[deeds]]\nname = "Boast"\ngain = "3 Gold"\nlimit = "battle"\nif = [{ result = "win" }]\n'
    club = await club_with(REPORT + AT_ONCE, boast + AT_ONCE)
    await beats(club.order, "Bob")
    await club.order.does("gang deed", name="Report")
    await club.order.does("gang deed", name="Boast")
    await club.arbitrator.confirms("arbitrator correct", battle=1, reason="slip", result="loss")
    await club.chaos.does("gang deed", name="Boast")
    assert await club.books("Ann", "gold", "fame") == (10, 1)
    assert await club.books("Bob", "gold") == 13


async def test_an_arbitrators_own_claim_is_for_another_if_there_is_one(club_with):
    club = await club_with(PAINTED)
    await club.arbitrator.does("gang join", name="Ref")
    await club.arbitrator.does("gang deed", name="Painted")
    assert "approved by its own player" in await approve(club)
    await club.arbitrator.does("arbitrator appoint", member=club.order)
    await club.arbitrator.does("gang deed", name="Painted")
    assert (await approve(club)).buttons == ["Override"]
    assert not (await club.arbitrator.does("gang deed", name="Painted", gang="Bob")).private
    assert await club.books("Ref", "gold") == await club.books("Bob", "gold") == 12


async def test_claims_that_wait_at_the_end_can_still_be_approved(club_with):
    club = await club_with(PAINTED)
    await club.order.does("gang deed", name="Painted")
    await club.arbitrator.confirms("arbitrator end")
    ending = club.posts()[-1]
    assert "Not counted yet: 1 deed" in text_of(ending) and "Deeds to approve" in labels_of(ending)
    approved = await club.arbitrator.press(await club.arbitrator.press(ending, "Deeds to approve"), "Approve")
    assert not approved.private
    assert await club.books("Ann", "gold") == 12


async def test_xp_is_for_a_fighter_whom_the_player_names(club_with):
    club = await club_with('[[deeds]]\nname = "Model"\ngain = "2 XP, 5 credits"\n' + AT_ONCE, top=DOMINION)
    await club.order.enlists(Abel=("ganger", 0), Cain=("ganger", 0))
    await club.chaos.enlists(Seth=("ganger", 0))
    await club.order.refused("gang deed", "Seth", name="Model", fighter="Seth")
    await club.order.refused("gang deed", "not with Ann", name="Model", fighter="#3")
    await club.order.does("gang deed", name="Model", fighter="abel", count=2)
    await club.order.fill(await club.order("gang deed", name="Model"), fighter=["Cain"])
    assert [row["xp"] for row in await club.sheet(sheet="rosters")] == [4, 2, 0]
    assert await club.books("Ann", "credits") == 15
    no_roster = await club.free.fill(await club.free("gang deed", name="Model"), fighter="Enoch")
    assert "for Enoch" in no_roster and "+2 XP, in your own books" in no_roster


async def test_my_turn_offers_a_battles_deed(club_with):
    club = await club_with('[[deeds]]\nname = "Tale"\ngain = "5 credits"\nlimit = "battle"', top=DOMINION)
    card = await beats(club.order, "Bob", stake="Nothing")
    turn = await club.chaos.press(card, "My turn")
    turn = await club.chaos.fill(turn, out=0)
    assert "Bob claims Tale, in battle 1" in await club.chaos.press(turn, "Tale")


async def test_a_deed_goes_in_a_characters_story(club_with):
    club = await club_with('[[deeds]]\nname = "Converted"\ngain = "1 XP"', top='system = "entara"')
    await club.order.does("character add", name="Vael")
    await club.order.does("gang deed", name="Converted", fighter="Vael")
    await approve(club)
    assert "Converted (+1 XP)" in await club.order.does("character show", character="Vael")


async def test_under_results_only_the_books_resources_are_the_players_own(club_with):
    top = DOMINION + 'rulings = { books = "results-only" }'
    club = await club_with(
        '[[deeds]]\nname = "Bribe"\ncost = "30 credits"\ngain = "1 XP"\n' + AT_ONCE, top=top
    )
    bought = await club.order.does("gang deed", name="Bribe", fighter="Abel")
    assert "−30 credits, in your own books; +1 XP, in your own books" in bought
