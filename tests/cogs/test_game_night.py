"""The channel stays readable: one card for a game, one receipt for a gang, and look-ups in private."""

import pytest

from tests.support.club import labels_of, text_of
from tests.support.game_night import GAMES, GameNight, count_a_game, set_up
from tests.support.names import HARVEST, SAINTS


def receipts(club):
    return [text_of(m) for m in club.channel.history() if " · receipt " in text_of(m)]


@pytest.mark.parametrize("name", GAMES)
async def test_a_whole_game_takes_four_messages_and_five_presses_and_two_forms_each(server, name):
    count = await count_a_game(server, name)
    assert count.messages <= 4
    assert max(count.presses.values()) <= 5 and max(count.forms.values()) <= 2


@pytest.mark.parametrize("name", ["Uprising", "Dominion, 2026 edition", "Entara"])
async def test_so_does_one_in_which_an_arbitrator_acts_for_a_friend(server, name):
    system, weeks = GAMES[name]
    await set_up(server, system, weeks)
    await server.arbitrator.does("gang edit", gang=HARVEST, played_by="Dave")
    server.chaos, server.dice.always = server.arbitrator, None
    assert (await GameNight(server).play(system)).messages <= 4


async def test_only_a_result_is_one_message(club):
    before = len(club.channel.history())
    await club.order.does("battle report", opponent=HARVEST, result="win")
    assert len(club.channel.history()) == before + 1


async def test_a_challenge_becomes_its_battles_card_which_stays_true(club):
    challenge = await club.order.does("battle challenge", opponent=HARVEST, scenario="Scavenge")
    await club.order.press(await club.chaos.press(challenge, "Accept"), "Start the battle")
    await club.order.press(club.card(), "I won")
    assert club.card().message.id == challenge.message.id and "It counts now" in club.card()
    await club.arbitrator.confirms("arbitrator correct", battle=1, result="loss", reason="mixed up")
    assert "Red Harvest beat Iron Saints" in club.card() and "It counts now" not in club.card()
    await club.arbitrator.confirms("arbitrator void", battle=1, reason="never played")
    assert "counts for nothing" in club.card() and club.card().buttons == ["Details"]
    await club.arbitrator.confirms("arbitrator undo", reason="it was played")
    assert "Red Harvest beat Iron Saints" in club.card() and "counts for nothing" not in club.card()


async def test_a_deleted_card_is_brought_back(club):
    card = await club.order.does("battle report", opponent=HARVEST, result="win")
    club.env.backend.delete_message(club.channel.id, card.message.id)
    await club.chaos.press(await club.chaos.does("battle show", battle=1), "Show everyone")
    await club.chaos.press(club.card(), "Confirm")
    assert "Confirmed by Red Harvest" in club.card()


async def test_two_players_at_once_both_succeed_and_a_double_tap_changes_nothing(rosters):
    await rosters.order.does("battle report", opponent=HARVEST, result="win", scenario="Scavenge")
    card = rosters.card().message
    forms, _ = await rosters.at_once(
        *(p.actor.click(card, label="My turn") for p in (rosters.order, rosters.chaos))
    )
    again = await rosters.order.press(card, "My turn")
    for player, form in zip((rosters.order, rosters.chaos), forms, strict=True):
        assert "That is all that you must do" in await player.fill(form, count=0, **_took_out(form))
    await rosters.order.refused_form(again, "entered already", count=0, **_took_out(again))
    await rosters.free.refused_press(card, "My turn", "Only Iron Saints or Red Harvest")


def _took_out(form):
    return {"took_out": 0} if "took_out" in form.asks else {}


async def test_a_battle_against_the_wrong_gang_is_called_off_once(club):
    card = await club.order.does("battle start", opponent=HARVEST, scenario="Scavenge")
    await club.free.refused_press(card, "Cancel", "Only Iron Saints or Red Harvest")
    await club.chaos.press(await club.chaos.press(card, "Cancel"), "Confirm")
    assert "Called off" in club.card() and "I won" not in club.card().buttons
    second = await club.order.does("battle start", opponent=HARVEST, scenario="Scavenge")
    await club.order.refused_press(second, "Cancel", "called one off already")


async def test_a_note_goes_on_the_card_and_a_second_takes_its_place(club):
    await club.order.does("battle report", opponent=HARVEST, result="win")
    await club.order.does("battle note", text="We held the **bridge** @everyone")
    assert "We held the" in club.card() and "**bridge**" not in club.card().raw
    await club.order.does("battle note", text="We lost the bridge", battle=1)
    assert "Iron Saints: “We lost the bridge”" in club.card() and "held" not in club.card()
    await club.free.refused("battle note", "Only Iron Saints or Red Harvest", text="Boo", battle=1)
    await club.order.refused("battle note", "from 1 to 4,000", text="x" * 4001)
    await club.order.press(club.card(), "Retract")
    assert "bridge" not in club.card()


async def test_a_mission_takes_a_note(server):
    await server.arbitrator.does("campaign create", name="Entara", system="entara")
    await server.order.does("army join", name="Guard", faction="Imperium of Man")
    await server.chaos.does("army join", name="Host", faction="Eldar")
    await server.order.does("mission report", opponent="Host", result="win")
    await server.chaos.does("mission note", text="Next time")
    assert "Host: “Next time”" in server.card()


async def test_details_has_every_die_with_the_pressers_own_first(rosters):
    await rosters.order.does("battle report", opponent=HARVEST, result="win")
    await rosters.order.fills(rosters.card(), "Casualties", out=["Cole"], faces="44")
    await rosters.chaos.fills(rosters.card(), "Casualties", out=["Yarl"], faces="45")
    details = await rosters.chaos.press(rosters.card(), "Details")
    assert details.private and 0 < details.text.index("D66: 45") < details.text.index("D66: 44")


async def test_dealings_are_private_and_share_one_receipt_a_night(rosters):
    await rosters.wait(days=1)
    earlier = len(receipts(rosters))
    lobby = rosters.guild.create_text_channel("lobby")
    assert (await rosters.order.does("gang buy", item="Knife", price=10, where=lobby)).private
    assert (await rosters.order.does("fighter hire", name="Finn", type="juve", cost=20)).private
    (receipt,) = receipts(rosters)[earlier:]
    assert "Buys Knife (−10 credits)\nHires Finn (−20 credits)" in receipt and not lobby.history()
    await rosters.arbitrator.confirms("arbitrator undo", reason="wrong gang")
    (receipt,) = receipts(rosters)[earlier:]
    assert "Buys Knife (−10 credits)\nUndone: Hires Finn" in receipt
    message = next(m for m in reversed(rosters.channel.history()) if " · receipt " in text_of(m))
    assert "Paid 10 from the Stash" in await rosters.free.press(message, "Details")
    await rosters.wait(days=1)
    await rosters.order.does("gang buy", item="Axe", price=10)
    assert len(receipts(rosters)) == earlier + 2


async def test_what_an_arbitrator_does_for_a_gang_is_public(rosters):
    assert not (await rosters.arbitrator.does("gang buy", item="Knife", price=10, gang=SAINTS)).private


LOOK_UPS = {
    "uprising": {
        "campaign standings": {},
        "campaign status": {},
        "campaign list": {},
        "campaign history": {"entry": 1},
        "gang show": {},
        "battle list": {},
        "fighter show": {"fighter": "Order 1"},
        "territory list": {},
        "territory show": {"territory": "Settlement"},
        "rule": {"name": "Starvation"},
    },
    "outlander": {"settlement show": {}},
    "entara": {"story list": {}, "character show": {"character": "Order Warlord"}},
}


async def shown_to_everyone(player, command, **options):
    own = await player.does(command, **options)
    shown = await player.press(own, "Show everyone")
    assert own.private and not shown.private and shown.text == own.text
    assert "Show everyone" not in shown.buttons


@pytest.mark.parametrize("system", LOOK_UPS)
async def test_a_look_up_is_private_until_it_is_shown_to_everyone(server, system):
    await set_up(server, system, weeks=0)
    for command, options in LOOK_UPS[system].items():
        await shown_to_everyone(server.order, command, **options)


async def test_so_is_the_map(server):
    await server.arbitrator.does("campaign create", name="Sump", system="dominion", variant="hive-empires")
    await server.order.does("gang join", name=SAINTS)
    await server.chaos.does("gang join", name=HARVEST)
    await server.arbitrator.does("campaign start")
    await shown_to_everyone(server.order, "territory map")


async def test_a_gangs_own_payout_is_behind_details_and_in_its_to_dos(club):
    await club.arbitrator.confirms("arbitrator advance")
    (announcement,) = club.posts()
    assert "Thermal Vent" not in text_of(announcement)
    for details in (
        await club.chaos.press(announcement, "Details"),
        await club.chaos.press(await club.chaos("todo"), "This week's payout"),
    ):
        assert details.private and details.text.splitlines()[1] == "Red Harvest:"
        assert details.text.count("Thermal Vent: +20 credits") == 8


async def test_a_challenge_that_is_ignored_is_announced_and_forfeited_with_one_press(club):
    await club.order.does("battle challenge", opponent=HARVEST)
    await club.arbitrator.confirms("arbitrator advance")
    (announcement,) = club.posts()
    assert "Never answered: Iron Saints challenges Red Harvest" in text_of(announcement)
    assert "Forfeit by Red Harvest" in (await club.arbitrator("todo")).buttons
    await club.order.refused_press(announcement, "Forfeit by Red Harvest", "Only an Arbitrator")
    await club.arbitrator.press(announcement, "Forfeit by Red Harvest")
    assert "Red Harvest: Settlement, Thermal Vent\n" in await club.order.does("territory list")
    await club.arbitrator.refused_press(announcement, "Forfeit by Red Harvest", "declined now")
    assert "Details" in labels_of(announcement)


async def test_a_result_pressed_in_private_closes_that_message_and_links_to_the_card(rosters):
    card = await rosters.order.does("battle start", opponent=HARVEST, scenario="Meat Harvest")
    ready = await rosters.order.press(card, "My turn")
    notice = await rosters.order.press(ready, "I won")
    assert ready.is_closed and not notice.private and f"/{card.message.id})" in notice.raw
