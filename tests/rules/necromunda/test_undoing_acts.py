"""A player's Undo of a private act: from its reply or the receipt, what stands in its way, and when it needs leave."""

import pytest

from tests.rules.helpers import beats, entry_of
from tests.rules.undoing import undoes_in_turn
from tests.support.club import buttons_of, labels_of, subject_of, text_of
from tests.support.names import HARVEST, SAINTS


async def credits(club):
    return await club.books(SAINTS, "credits")


def receipt(club):
    (message,) = (m for m in club.channel.history() if (subject_of(m) or "").startswith("receipt 1 "))
    return message


def undo_button(reply):
    return next(label for label in reply.buttons if label.startswith("Undo "))


async def buy(club, item="Knife", price=20, **options):
    return await club.order.does("gang buy", item=item, price=price, **options)


@pytest.fixture
async def rich(rosters):
    """The Iron Saints have 100 credits."""
    await rosters.order.gets(credits=100 - await credits(rosters) or 1)
    assert await credits(rosters) == 100
    return rosters


@pytest.fixture
async def asked(rich):
    """After a battle, they sold an Axe worth 50 for 50 less 3×10, and have asked to undo that."""
    await beats(rich.order, HARVEST)
    await buy(rich, "Axe", 50)
    sale = await rich.order.does("gang sell", item="Axe", faces="3")
    rich.request = await rich.order.press(sale, "Undo")
    rich.sale = sale
    return rich


async def test_one_press_undoes_a_purchase_once_and_only_for_its_player(rich):
    bought = await buy(rich)
    stolen = await rich.message_with("Undo", bought.ids["Undo"])
    await rich.chaos.refused_press(stolen, "Undo", "or an Arbitrator can act for Iron Saints")
    undone = await rich.order.press(bought, "Undo")
    assert undone.private and "+20 credits" in undone and await credits(rich) == 100
    assert "Knife" not in await rich.order.does("gang show")
    assert "buys Knife (undone)" in await rich.order.does("campaign history")
    await rich.order.refused_press(bought, "Undo", "already been taken back")


@pytest.mark.discord
async def test_the_receipt_leads_to_an_earlier_act_and_shows_it_undone(rich):
    bought = await buy(rich)
    await buy(rich, "Axe", 30)
    await rich.tick()
    await rich.chaos.refused_press(receipt(rich), "Undo…", "can act for Iron Saints")
    acts = await rich.order.press(receipt(rich), "Undo…")
    await rich.order.press(acts, f"Undo {entry_of(bought)}: Buys Knife")
    await rich.tick()
    assert acts.private and await credits(rich) == 70
    assert "Undone: Buys Knife" in text_of(receipt(rich)) and "Undone: Buys Axe" not in text_of(receipt(rich))


async def test_what_was_equipped_since_is_offered_first_and_leads_back(rich):
    bought = await buy(rich)
    await rich.order.does("fighter equip", fighter="Cole", item="Knife")
    refusal = await rich.order.refused_press(bought, "Undo", "Cole takes Knife from the Stash")
    first = await rich.order.press(refusal, undo_button(refusal))
    await rich.order.press(first, f"Undo {entry_of(bought)}: Buys Knife")
    assert await credits(rich) == 100 and "Knife" not in await rich.order.card("Cole")


async def test_neither_what_was_sold_nor_money_that_was_spent_is_undone(rich):
    bought = await buy(rich)
    sale = await rich.order.does("gang sell", item="Knife", price=15)
    await rich.order.refused_press(bought, "Undo", "Knife has gone since")
    await buy(rich, "Axe", 90)
    refusal = await rich.order.refused_press(sale, "Undo", "would be 10 credits short")
    await rich.order.press(
        await rich.order.press(refusal, undo_button(refusal)), f"Undo {entry_of(sale)}: Sells Knife"
    )
    assert await credits(rich) == 80


async def test_xp_that_was_spent_stays_until_its_advancement_is_undone(rich):
    earned = await rich.order.does("fighter xp", fighter="Bram", amount=6)
    advanced = await rich.order.does("fighter advance", fighter="Bram", advancement="Weapon Skill")
    await rich.order.refused_press(earned, "Undo", "6 XP short")
    await rich.order.press(advanced, "Undo")
    assert "Champion · 125 cr · 6 XP" in await rich.order.card("Bram")


async def test_a_fighter_who_has_fought_keeps_their_place_and_kit(rich):
    hired = await rich.order.does("fighter hire", name="Finn", type="juve", cost=30)
    armed = await buy(rich, fighter="Cole")
    stashed = await buy(rich, "Axe", 10)
    await rich.order.does("battle report", opponent=HARVEST, result="draw")
    await rich.order.refused_press(hired, "Undo", "Finn has fought since, in battle 1")
    await rich.order.refused_press(armed, "Undo", "Cole has fought since, in battle 1")
    assert "is undone" in await rich.order.press(stashed, "Undo")


async def test_an_undo_never_makes_two_leaders_or_arms_the_departed(rich):
    await buy(rich, fighter="Abel")
    stashed = await rich.order.does("fighter unequip", fighter="Abel", item="Knife")
    retired = await rich.order.confirms("fighter retire", fighter="Abel")
    await rich.order.refused_press(stashed, "Undo", "Abel is retired")
    await rich.order.does("fighter hire", name="Finn", type="leader", cost=30)
    await rich.order.refused_press(retired, "Undo", "another Leader")


async def test_a_limit_offers_to_undo_whatever_took_the_place(rich):
    renamed = await rich.order.does("fighter edit", fighter="Cole", name="Colt")
    await rich.order.does("fighter edit", fighter="Dara", name="Cole")
    await rich.order.does("fighter xp", fighter="Cole", amount=2)
    await undoes_in_turn(rich.order, renamed, "two fighters called Cole")
    assert "2 XP" in await rich.order.card("Dara") and "75 cr" in await rich.order.card("Cole")
    demoted = await rich.order.does("fighter edit", fighter="Abel", type="champion")
    await rich.order.does("fighter hire", name="Finn", type="leader", cost=30)
    await undoes_in_turn(rich.order, demoted, "another Leader")
    assert await credits(rich) == 100 and "Leader" in await rich.order.card("Abel")


async def test_a_purchase_is_offered_first_though_a_fee_was_paid_after_it(rich):
    await rich.order.does("gang kit", item="Axe", value=50)
    sale = await rich.order.does("gang sell", item="Axe", price=50)
    await buy(rich, "Lamp", 100)
    await rich.order.gets(credits=-10)
    await undoes_in_turn(rich.order, sale, "10 credits short")
    assert await credits(rich) == 90


@pytest.mark.parametrize("faces", ["5 1", "5 5 1"], ids=["in Recovery", "captured"])
async def test_kit_is_not_refunded_because_its_bearer_came_off_worse(rich, faces):
    armed = await buy(rich, fighter="Cole")
    await rich.order.does("battle report", opponent=HARVEST, result="draw")
    await rich.order.does("fighter injure", fighter="Cole", faces=faces)
    await rich.order.refused_press(armed, "Undo", "Cole has fought since")


async def test_kit_is_refunded_if_its_bearer_sat_the_battle_out(rich):
    await rich.order.does("fighter injure", fighter="Cole", faces="5 1")
    await rich.wait(days=1)
    armed = await buy(rich, fighter="Cole")
    await rich.order.does("battle report", opponent=HARVEST, result="draw")
    assert "+20 credits" in await rich.order.press(armed, "Undo")


async def test_a_fighter_cannot_be_retired_for_the_length_of_a_meal(damnation):
    retired = await damnation.chaos.confirms("fighter retire", fighter="Yarl")
    await damnation.chaos.does("gang feed")
    await undoes_in_turn(damnation.chaos, retired, "fed without Yarl")
    assert await damnation.books(HARVEST, "meat", "fighters") == (3, 3)


async def test_a_default_at_a_close_that_rolled_for_others_needs_no_leave(rich):
    await rich.order.enlists(Finn=("champion", 100))
    await rich.advance(2)
    retired = await rich.order.confirms("fighter retire", fighter="Abel")
    await rich.advance(2)
    assert "Leader" in await rich.order.card("Bram") or "Leader" in await rich.order.card("Finn")
    assert "is undone" in await rich.order.press(retired, "Undo")


async def test_an_undo_never_brings_back_a_hanger_on_whose_place_is_taken(rich):
    await rich.order.does("fighter hire", name="Cook", type="hanger-on", cost=20)
    retired = await rich.order.confirms("fighter retire", fighter="Cook")
    await rich.order.does("fighter hire", name="Doc", type="hanger-on", cost=20)
    await rich.order.refused_press(retired, "Undo", "hires Doc")


async def test_a_meal_is_undone_until_a_battle_is_fought_on_it(damnation):
    meal = await damnation.chaos.does("gang feed", without="Yarl")
    await damnation.chaos.press(meal, "Undo")
    assert await damnation.books(HARVEST, "meat") == 3 and "Starving" not in await damnation.chaos.card(
        "Yarl"
    )
    meal = await damnation.chaos.does("gang feed")
    await beats(damnation.chaos, SAINTS)
    await damnation.chaos.refused_press(meal, "Undo", "fought battle 1 on that meal")


@pytest.mark.discord
async def test_a_seen_roll_is_undone_by_the_opponents_one_press(asked):
    request = asked.request
    before = await credits(asked)
    assert not request.private and "seen" in request and "−20 credits" in request
    assert "Rolled: D6×10: 3 typed" in request
    for nobody in (asked.order, asked.free, asked.stranger):
        await nobody.refused_press(request, "Agree", "Only Red Harvest or an Arbitrator")
    agreed = await asked.chaos.press(request, "Agree")
    assert not agreed.private and "is agreed" in agreed and await credits(asked) == before - 20
    assert "Axe" in await asked.order.does("gang show")
    await asked.tick()
    assert "Undone: Sells Axe" in text_of(receipt(asked)) and not labels_of(request.message)
    await asked.chaos.refused_press(request, "Agree", "has been answered")


@pytest.mark.parametrize(
    ("who", "word"), [("chaos", "refused"), ("arbitrator", "refused"), ("order", "withdrawn")]
)
async def test_a_refused_request_changes_nothing(asked, who, word):
    before = await credits(asked)
    assert f"is {word}" in await getattr(asked, who).press(asked.request, "Refuse")
    assert await credits(asked) == before and "Axe" not in await asked.order.does("gang show")


async def test_a_request_is_out_of_date_once_the_money_is_spent_but_not_before(asked):
    await buy(asked, "Rope", 5)
    again = await asked.order.press(asked.sale, "Undo")
    await asked.chaos.refused_press(asked.request, "Agree", "replaced")
    all_of_it = await buy(asked, "Lamp", await credits(asked))
    assert "out of date" in await asked.chaos.press(again, "Agree") and await credits(asked) == 0
    await asked.order.press(all_of_it, "Undo")
    again = await asked.order.press(asked.sale, "Undo")
    await buy(asked, "Chalk", 5)
    assert "is agreed" in await asked.arbitrator.press(again, "Agree")


@pytest.mark.discord
@pytest.mark.parametrize("who", ["chaos", "arbitrator"])
async def test_a_request_is_in_the_todo_of_each_who_may_answer_it(asked, who):
    for other in (asked.order, asked.free):
        assert "asks to" not in await other.does("todo")
    answerer = getattr(asked, who)
    todo = await answerer.does("todo")
    assert "Iron Saints asks to undo entry" in todo and "−20 credits" in todo and "Refuse 1" in todo.buttons
    agreed = await answerer.press(todo, "Agree to 1")
    await asked.tick()
    assert not agreed.private and "is agreed" in agreed and not labels_of(asked.request.message)
    assert "Axe" in await asked.order.does("gang show") and "asks to" not in await answerer.does("todo")


async def test_an_arbitrator_who_is_the_opponent_has_a_request_once(asked):
    await asked.arbitrator.does("arbitrator appoint", member=asked.chaos)
    assert (await asked.chaos.does("todo")).buttons.count("Agree to 1") == 1


async def test_an_opponent_who_has_retired_is_not_asked(asked):
    await asked.chaos.confirms("gang retire")
    assert "unless an Arbitrator agrees" in await asked.order.press(asked.sale, "Undo")


async def test_a_request_that_nobody_answers_lapses(asked):
    await asked.advance(2)
    assert not buttons_of(asked.request.message)
    await asked.chaos.refused_press(asked.request, "Agree", "lapsed")


async def test_a_gangers_advancement_needs_leave_and_takes_its_choice_with_it(rich):
    await rich.order.does("fighter xp", fighter="Cole", amount=6)
    rolled = await rich.order.does("fighter advance", fighter="Cole", faces="1 2")
    chosen = await rich.order.press(rolled, "Cole: Weapon Skill")
    assert "Undo" in chosen.buttons
    request = await rich.order.press(rolled, "Undo")
    await rich.chaos.refused_press(request, "Agree", "Only an Arbitrator")
    await rich.arbitrator.press(request, "Agree")
    assert "Ganger · 75 cr · 6 XP" in await rich.order.card("Cole")


async def test_leave_is_needed_only_once_the_week_has_closed_and_the_next_battle_begun(rich):
    first = await buy(rich)
    second = await buy(rich, "Axe")
    await rich.advance()
    assert "is undone" in await rich.order.press(first, "Undo")
    await rich.order.does("battle start", opponent=HARVEST)
    assert "Agree" in (await rich.order.press(second, "Undo")).buttons


async def test_a_shop_trip_is_undone_whole(rich):
    await beats(rich.order, HARVEST)
    before = await credits(rich)
    shop = await rich.message_with("Shop", 'do:1:go_shopping:{"gang":1}')
    trip = await rich.order.fills(shop, "Shop", **{"hire": "Finn, juve, 30", "gang list": "Knife, 20, Finn"})
    assert await credits(rich) == before - 50
    await rich.order.press(trip, "Undo")
    assert await credits(rich) == before and "Finn" not in await rich.order.does("gang show")


async def test_an_undo_searches_for_orphans_only_if_a_house_rule_has_changed_since(rich, monkeypatch):
    """That search reads every battle."""
    earlier = await buy(rich)
    await rich.arbitrator.does("house-rule resource", name="Favours")
    later = await buy(rich, "Axe")
    searches = []
    monkeypatch.setattr(
        "rules.core.campaign.house.orphans.orphans", lambda *turns: searches.append(turns) or []
    )
    assert "is undone" in await rich.order.press(later, "Undo") and not searches
    assert "is undone" in await rich.order.press(earlier, "Undo") and searches
