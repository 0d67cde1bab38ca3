"""Cards, notices and to-dos say what is so now, and offer only what can be done."""

import pytest

from tests.rules.helpers import fights_on_a_full_stomach
from tests.support.club import labels_of, text_of

SAINTS, HARVEST, DOGS = "Iron Saints", "Red Harvest", "Ash Dogs"
PAYOUT = "This week's payout"


@pytest.mark.discord
async def test_a_claimant_in_another_campaign_is_named(club):
    elsewhere = club.guild.create_text_channel("league")
    await club.arbitrator.does("campaign create", name="League", system="custom", where=elsewhere)
    sheet = ("gangs.csv", b"gang\nNight Owls")
    await club.arbitrator.confirms("campaign import", file=sheet, where=elsewhere)
    picking = await club.stranger.press(await club.stranger("help", where=elsewhere), "Claim my gang")
    await club.stranger.fill(picking, gang=["Night Owls"])
    for where in (club.channel, elsewhere, club.guild.create_text_channel("lobby")):
        assert "stranger claims Night Owls" in await club.arbitrator("todo", where=where)


@pytest.mark.parametrize("system", ["dominion", "dominion-2026", "law-and-misrule", "custom"])
async def test_no_payout_is_offered_in_a_week_that_opened_with_none(hive, system):
    await hive.begin(system=system)
    assert PAYOUT not in (await hive.saints("todo")).buttons


async def test_a_payout_is_offered_only_to_a_gang_that_had_it(club):
    await club.advance()
    await club.stranger.does("gang join", name="Latecomers")
    assert PAYOUT in (await club.order("todo")).buttons
    assert PAYOUT not in (await club.stranger("todo")).buttons
    await club.arbitrator.confirms("arbitrator undo", reason="wrong server")
    await club.arbitrator.confirms("arbitrator undo", reason="too soon")
    assert "Hive Fall begins" in await club.order.press(await club.order("todo"), PAYOUT)


async def test_a_payout_that_waits_for_the_arbitrator_is_offered_once_it_is_made(founded):
    await founded.arbitrator("campaign start", week=3)
    assert PAYOUT not in (await founded.order("todo")).buttons
    await founded.arbitrator.press(await founded.arbitrator("todo"), "Pay and roll week 3")
    assert "Thermal Vent: +20 credits" in await founded.order.press(await founded.order("todo"), PAYOUT)


async def disputed(club):
    card = await club.chaos.does("battle report", opponent=SAINTS, result="win")
    notice = await club.order.fill(await club.order.press(card, "Dispute"), reason="It was a draw")
    assert notice.buttons == ["Let it stand", "Withdraw dispute"]
    return notice


def now(club, reply):
    """A public reply's message, as it is now."""
    return next(message for message in club.channel.history() if message.id == reply.message.id)


ENDINGS = {
    "corrected": (
        lambda c, _: c.arbitrator.confirms("arbitrator correct", battle=1, result="draw", reason="so"),
        "Settled by an Arbitrator",
    ),
    "voided": (
        lambda c, _: c.arbitrator.confirms("arbitrator void", battle=1, reason="so"),
        "no longer counts",
    ),
    "retracted": (lambda c, _: c.chaos.press(c.card(), "Retract"), "no longer counts"),
    "upheld on the card": (
        lambda c, _: c.arbitrator.press(c.card(), "Let it stand"),
        "Settled by an Arbitrator",
    ),
    "upheld on the notice": (
        lambda c, notice: c.arbitrator.press(notice, "Let it stand"),
        "Settled by an Arbitrator",
    ),
    "withdrawn": (lambda c, notice: c.order.press(notice, "Withdraw dispute"), "withdrawn"),
    "undone": (lambda c, _: c.arbitrator.confirms("arbitrator undo", reason="so"), "undone"),
}


@pytest.mark.parametrize("ending", ENDINGS)
@pytest.mark.discord
async def test_a_disputes_notice_loses_its_buttons(club, ending):
    notice = await disputed(club)
    end, told = ENDINGS[ending]
    await end(club, notice)
    assert not labels_of(now(club, notice)) and told in text_of(now(club, notice))
    assert "let it stand" not in text_of(now(club, notice))


@pytest.mark.discord
async def test_a_dispute_that_comes_back_has_its_notice_and_reason_back(club):
    notice = await disputed(club)
    await club.arbitrator.confirms("arbitrator correct", battle=1, result="draw", reason="so")
    assert not labels_of(now(club, notice))
    await club.arbitrator.confirms("arbitrator undo", reason="it was a win")
    assert labels_of(now(club, notice)) == notice.buttons and "It was a draw" in text_of(now(club, notice))
    await club.order.press(club.card(), "Withdraw dispute")
    assert not labels_of(now(club, notice))


@pytest.mark.discord
@pytest.mark.parametrize(
    ("ending", "left"),
    [
        ("confirmed", ["My turn"]),
        ("corrected", ["My turn"]),
        ("voided", []),
        ("retracted", []),
        ("undone", []),
    ],
)
async def test_a_results_notice_keeps_only_the_buttons_that_work(club, ending, left):
    card = await club.chaos.does("battle start", opponent=SAINTS, scenario="Scavenge")
    await club.chaos.press(card, "I won")
    (notice,) = (m for m in club.channel.history() if "reported battle 1" in text_of(m))
    assert labels_of(notice) == ["Confirm", "Dispute", "My turn"]
    await (club.order.press(notice, "Confirm") if ending == "confirmed" else ENDINGS[ending][0](club, notice))
    (notice,) = (message for message in club.channel.history() if message.id == notice.id)
    assert labels_of(notice) == left


async def captured(hive):
    await hive.begin()
    await hive.dogs.enlists(Cole=("ganger", 50))
    await hive.dogs.gets(credits=100)
    await hive.dogs.fills(await hive.fight(hive.saints, DOGS), "Casualties", out=["Cole"], faces="55 1")


@pytest.mark.parametrize("ending", ["agreed", "refused", "released", "voided", "replaced", "lapsed"])
@pytest.mark.discord
async def test_a_ransoms_offer_loses_its_buttons(hive, ending):
    await captured(hive)
    offer = await hive.dogs.does("captive ransom", fighter="Cole", credits=30)
    assert offer.buttons == ["Agree to 30 credits", "Refuse the ransom"]
    await {
        "agreed": lambda: hive.saints.press(offer, "Agree to 30 credits"),
        "refused": lambda: hive.saints.press(offer, "Refuse the ransom"),
        "released": lambda: hive.saints.does("captive release", fighter="Cole"),
        "voided": lambda: hive.arbitrator.confirms("arbitrator void", battle=1, reason="so"),
        "replaced": lambda: hive.dogs.does("captive ransom", fighter="Cole", credits=40),
        "lapsed": lambda: hive.advance(2),
    }[ending]()
    assert not labels_of(now(hive, offer)) and "names a ransom for Cole" in text_of(now(hive, offer))


@pytest.mark.discord
async def test_a_territory_offered_for_a_captive_is_withdrawn_when_he_is_free(hive):
    await captured(hive)
    await hive.give(DOGS, "Old Ruins")
    offer = await hive.dogs.does("territory trade", fighter="Cole", territory="Old Ruins")
    await hive.saints.does("captive release", fighter="Cole")
    assert not labels_of(now(hive, offer)) and "Refuse the trade" not in (await hive.saints("todo")).buttons


@pytest.mark.discord
async def test_proposed_counts_are_withdrawn_by_a_correction(club):
    card = await club.chaos.does("battle report", opponent=SAINTS, result="win", took_out=1, lost=1)
    proposal = await club.order.fills(card, "Mend counts", took_out=2)
    await club.arbitrator.confirms("arbitrator correct", battle=1, result="draw", reason="so")
    assert not labels_of(now(club, proposal))
    await club.arbitrator.confirms("arbitrator void", battle=1, reason="so")


@pytest.mark.discord
async def test_a_rescues_card_follows_its_result(hive):
    await captured(hive)
    challenge = await hive.dogs.does("captive rescue", fighter="Cole")
    await hive.saints.press(challenge, "Accept")
    await hive.dogs.press(now(hive, challenge), "Start the battle")
    for result, told in (("I lost", "Cole, not rescued"), ("I won", "Cole, freed")):
        await hive.dogs.press(hive.card(2), result)
        assert told in hive.card(2)
        await hive.dogs.press(hive.card(2), "Retract")
        assert "Cole, " not in await hive.dogs.does("battle show", battle=2)
        assert "aptive" in await hive.dogs.card("Cole")
    await hive.dogs.press(hive.card(2), "I won")
    await hive.arbitrator.confirms("arbitrator correct", battle=2, result="loss", reason="so")
    assert "Cole, not rescued" in hive.card(2) and "freed" not in hive.card(2)


async def test_a_card_offers_no_retraction_once_the_aftermath_is_entered(hive):
    await captured(hive)
    assert "Retract" not in hive.card().buttons
    await hive.arbitrator.confirms("arbitrator undo", reason="wrong fighter")
    assert "Retract" in hive.card().buttons


async def test_a_card_in_an_ended_campaign_offers_no_turn(club):
    await club.chaos.does("battle report", opponent=SAINTS, result="win")
    await club.arbitrator.confirms("arbitrator end")
    card = await club.order.does("battle show", battle=1)
    assert "My turn" not in card.buttons and "Left to do" not in card


async def test_a_spent_re_roll_is_not_offered_for_the_next_injury(hive):
    await hive.begin()
    await hive.saints.enlists(**dict.fromkeys("ABC", ("ganger", 50)))
    await hive.give(SAINTS, "Stinger Mould Sprawl")
    hurt = await hive.saints.fills(
        await hive.fight(hive.saints, DOGS), "Casualties", out=list("AB"), faces="61 53"
    )
    hive.dice.load(2, 1)
    spent = await hive.saints.press(hurt, "Re-roll for A")
    assert "can re-roll" not in spent and "B: " in spent and not [b for b in spent.buttons if "keeps" in b]
    assert "can re-roll" not in await hive.saints("todo") and "Injuries:" in await hive.saints.card("B")
    await hive.arbitrator.confirms("arbitrator undo", reason="so")
    assert {"Re-roll for A", "Re-roll for B"} <= set((await hive.saints("todo")).buttons)


async def test_a_spent_life_saving_boon_is_not_offered_for_the_next_injury(hive):
    await hive.begin(system="law-and-misrule")
    await hive.saints.enlists(**dict.fromkeys("ABC", ("ganger", 50)))
    await hive.give(SAINTS, "The Resurrection Game")
    hurt = await hive.saints.fills(
        await hive.fight(hive.saints, DOGS), "Casualties", out=list("AB"), faces="66 61"
    )
    spent = await hive.saints.press(hurt, "Save A")
    assert "Your boon" not in spent and "Doc for B" in spent.buttons


async def test_a_spent_wall_outpost_is_not_offered_for_the_next_find(damnation):
    await fights_on_a_full_stomach(damnation.order)
    await damnation.give(SAINTS, "Wall Outpost")
    finds = await damnation.order.does("gang scavenge", rolls=2, faces="3 3 4 4")
    damnation.dice.load(3, 4)
    spent = await damnation.order.press(finds, "Re-roll Useful Scrap")
    assert "keeps Hidden Cache" in spent and "can re-roll" not in await damnation.order("todo")
