import pytest

from tests.support.names import SAINTS


async def test_rating_and_wealth_are_derived(rosters):
    saints = rosters.order
    await saints.does("gang kit", item="Boltgun", value=55, fighter="abel")
    await saints.does("gang kit", item="Medicae kit", value=30)
    assert await rosters.books(SAINTS, "gang_rating", "wealth", "fighters", "deaths") == (555, 635, 5, 0)
    shown = await saints.does("gang show")
    assert (
        "Abel · Leader · 255 cr" in shown
        and "Stash: Medicae kit (30)" in shown
        and "Settlement (home)" in shown
    )
    await saints.refused("gang totals", "I work these out", rating=9000)


async def test_a_gang_with_no_roster_states_its_own(club):
    assert await club.books("Ash Dogs", "gang_rating", "fighters", "deaths") == ("", "", "")
    await club.free.does("gang totals", rating=1100, wealth=1200, fighters=9)
    assert await club.books("Ash Dogs", "gang_rating", "wealth", "fighters", "deaths") == (1100, 1200, 9, "")
    await club.free.refused("gang totals", "at least one")
    await club.free.refused("gang totals", "from 0", deaths=-1)


@pytest.mark.parametrize(
    "profile",
    ['5" 3+ 4+ 3 4 2 4+ 2 5+ 6+ 7+ 8+', "m5, WS 3+, bs:4+ S3 toughness 4 W2 I4+ A2 Ld5 Cl6 Wil7 int8"],
)
async def test_characteristics_as_people_type_them(club, profile):
    await club.order.does("fighter add", name="Abel", type="leader", cost=100, profile=profile)
    assert (
        "M 5″ · WS 3+ · BS 4+ · S 3 · T 4 · W 2 · I 4+ · A 2 · Ld 5+ · Cl 6+ · Wil 7+ · Int 8+"
        in await club.order.card("Abel")
    )


async def test_bad_fighters(rosters):
    add, ganger = rosters.order.refused, {"name": "New", "type": "ganger", "cost": 50}
    await add("fighter add", "is taken", **ganger | {"name": "ABEL"})
    await add("fighter add", "one Leader", **ganger | {"type": "leader"})
    await add("fighter add", "from 0", **ganger | {"cost": -5})
    await add("fighter add", "Toughness is from 1", **ganger, toughness=0)
    await add("fighter add", "all 12", **ganger, profile="4 4 3")
    await add("fighter add", "cannot read", **ganger, profile="T3 speed 9")
    await add("fighter edit", "changes nothing", fighter="Abel", cost=200)
    await add("fighter show", "Did you mean Bram?", fighter="Brram")


@pytest.mark.discord
async def test_another_players_fighter(rosters):
    for command, options in {
        "fighter injure": {}, "fighter retire": {}, "fighter doc": {}, "fighter advance": {},
        "fighter edit": {"cost": 1}, "fighter xp": {"amount": 1}, "fighter old-injury": {"injury": "Hobbled"},
        "fighter heal": {"injury": "Recovery", "reason": "x"}, "fighter equip": {"item": "x"},
        "fighter unequip": {"item": "x"}, "gang buy": {"item": "x", "price": 1}, "gang kit": {"item": "x", "value": 1},
    }.items():  # fmt: skip
        await rosters.chaos.refused(command, "Only order-player or an Arbitrator", fighter="Abel", **options)
    assert "acts for Iron Saints" in await rosters.arbitrator.does("fighter xp", fighter="Abel", amount=2)
    assert len(await rosters.chaos.suggestions("fighter injure", "fighter")) == 3
    assert await rosters.stranger.suggestions("fighter injure", "fighter") == []


@pytest.mark.discord
async def test_two_gangs_may_use_one_name(rosters):
    await rosters.chaos.enlists(Abel=("juve", 20))
    assert "Abel of Red Harvest" in await rosters.chaos.card("abel")
    await rosters.stranger.refused("fighter show", "More than one gang", fighter="Abel")
    first, _ = await rosters.stranger.suggestions("fighter show", "fighter", "abel")
    assert "Abel of Iron Saints" in await rosters.chaos.card(first)


@pytest.mark.discord
async def test_buying_selling_and_moving_kit(rosters):
    saints = rosters.order
    await saints.refused("gang buy", "takes 55 credits, and Iron Saints has 50", item="Boltgun", price=55)
    await saints.does("gang buy", item="Shotgun", price=30, fighter="Cole")
    await saints.does("gang buy", item="Knife", price=15)
    assert await rosters.books(SAINTS, "credits", "gang_rating", "wealth") == (5, 530, 550)
    await saints.refused("gang sell", "no item in the Stash", item="Shotgun")
    await saints.does("fighter unequip", fighter="Cole", item="shotgun")
    assert await saints.suggestions("gang sell", "item") == ["Shotgun", "Knife"]
    await saints.does("fighter equip", fighter="Dara", item="shotgun")
    await saints.confirms("fighter retire", fighter="Dara")
    assert "+20 credits" in await saints.does("gang sell", item="Shotgun", faces="1")
    assert "+5 credits" in await saints.does("gang sell", item="Knife", faces="6")
    assert await rosters.books(SAINTS, "credits", "gang_rating", "deaths") == (30, 435, 0)


async def test_hiring(rosters):
    await rosters.order.refused("fighter hire", "has 50", name="Finn", type="ganger", cost=55)
    await rosters.order.does("fighter hire", name="Finn", type="ganger", cost=45)
    assert await rosters.books(SAINTS, "credits", "gang_rating") == (5, 545)


async def test_hiring_with_no_roster_does_not_start_one_unasked(club):
    await club.free.does("gang totals", fighters=8)
    await club.free.press(await club.free("fighter hire", name="Finn", type="juve", cost=20), "Just pay")
    assert await club.books("Ash Dogs", "credits", "fighters") == (30, 9)


# Name, XP, cost: section A7 of the core rules' Advancement table.
CHOSEN = [
    ("Willpower", 3, 5), ("Intelligence", 3, 5), ("Leadership", 4, 10), ("Cool", 4, 10), ("Initiative", 5, 10),
    ("Movement", 5, 10), ("WS", 6, 20), ("Ballistic Skill", 6, 20), ("Strength", 8, 30), ("Toughness", 8, 30),
    ("Wounds", 12, 45), ("Attacks", 12, 45), ("Random Primary skill", 6, 20), ("Chosen Primary skill", 9, 20),
    ("Random Secondary skill", 9, 35), ("Chosen Secondary skill", 12, 35), ("Random skill of any set", 15, 50),
    ("Promotion to Champion", 12, 40),
]  # fmt: skip


async def test_every_chosen_advancement(club):
    await club.order.does(
        "fighter add", name="Sam", type="specialist", cost=100, xp=sum(xp for _, xp, _ in CHOSEN)
    )
    for name, xp, cost in CHOSEN:
        reply = await club.order.does("fighter advance", fighter="Sam", advancement=name)
        assert f"spends {xp} XP" in reply and f"Cost +{cost}." in reply
    assert f"Champion · {100 + sum(cost for _, _, cost in CHOSEN)} cr\n" in await club.order.card("Sam")
    await club.order.refused(
        "fighter advance", "takes 5 XP, and Sam has 0", fighter="Sam", advancement="Willpower"
    )


async def test_repeats_cost_more_except_for_juves_and_have_limits(rosters):
    saints = rosters.order
    for name, costs in (("Abel", (5, 7, 9)), ("Edda", (5, 5, 5))):
        await saints.does("fighter xp", fighter=name, amount=99)
        for xp in costs:
            assert f"spends {xp} XP" in await saints.does(
                "fighter advance", fighter=name, advancement="initiative"
            )
    await saints.does("fighter advance", fighter="Abel", advancement="Wounds")
    await saints.refused("fighter advance", "cannot improve", fighter="Abel", advancement="Wounds")
    await saints.does("fighter edit", fighter="Abel", profile="BS 2+")
    await saints.refused("fighter advance", "cannot improve", fighter="Abel", advancement="BS")
    await saints.refused(
        "fighter advance", "Only a Specialist", fighter="Abel", advancement="Promotion to Champion"
    )
    menu = await saints("fighter advance", fighter="Abel")
    assert "Initiative (11 XP)" in menu.buttons and "Wounds (14 XP)" not in menu.buttons
    await saints.press(menu, "Toughness (8 XP)")
    assert "T 4" in await saints.card("Abel")


@pytest.mark.parametrize(
    ("faces", "choices", "cost"),
    [
        (("1 1", "6 6"), None, 20),
        (("1 2", "2 2"), ("Weapon Skill", "Ballistic Skill"), 20),
        (("2 3", "3 3"), ("Strength", "Toughness"), 30),
        (("3 4",), ("Initiative", "Movement"), 10),
        (("4 4", "4 5"), ("Willpower", "Intelligence"), 5),
        (("5 5", "5 6"), ("Leadership", "Cool"), 10),
    ],
)
async def test_the_gangers_roll(club, faces, choices, cost):
    for typed in faces:
        await club.order.does("fighter add", name=typed, type="ganger", cost=50, xp=7)
        reply = await club.order.does("fighter advance", fighter=typed, faces=typed)
        if choices:
            assert reply.buttons == [*(f"{typed}: {choice}" for choice in choices), "Undo"]
            await club.order.press(reply, reply.buttons[0])
        assert f"{'Ganger' if choices else 'Specialist'} · {50 + cost} cr · 1 XP" in await club.order.card(
            typed
        )


async def test_a_ganger_must_roll_and_an_impossible_roll_counts_as_twelve(club):
    await club.order.does("fighter add", name="Cole", type="ganger", cost=50, xp=6, profile="WS2 BS2")
    assert "Advance Cole" in (await club.order("todo")).buttons
    await club.order.refused("fighter advance", "cannot choose", fighter="Cole", advancement="Cool")
    assert "Specialist" in await club.order.does("fighter advance", fighter="Cole", faces="1 2")


async def test_hangers_on_gain_no_xp_and_leave_when_maimed(club):
    await club.order.enlists(Doc=("hanger-on", 50))
    await club.order.refused("fighter xp", "gains no XP", fighter="Doc", amount=1)
    assert "leaves the gang" in await club.order.does("fighter injure", fighter="Doc", faces="46")
    assert await club.books(SAINTS, "fighters", "deaths") == (0, 0)


async def test_a_roster_of_a_hundred_works_by_typing_names(club):
    for number in range(100):
        await club.order.does("fighter add", name=f"{'Long name ' * 3}{number}", type="ganger", cost=10)
    await club.order.refused("fighter add", "up to 100", name="One more", type="ganger", cost=10)
    second = await club.order.press(await club.order.does("gang show"), "More")
    assert "name 99" in await club.order.press(second, "More")
    card = await club.order.does("battle report", opponent="Ash Dogs", result="win")
    form = await club.order.press(card, "Casualties")
    await club.order.refused_form(form, "Did you mean", out="Long name Long name Long name 770")
    reply = await club.order.fill(
        form, out="long name long name long name 7, Long name Long name Long name 77", faces="15 66"
    )
    assert "name 77 is dead" in reply


@pytest.mark.discord
async def test_a_todo_rolls_a_gangers_advancement(club):
    await club.order.does("fighter add", name="Cole", type="ganger", cost=50, xp=6)
    assert "Specialist" in await club.order.press(await club.order("todo"), "Advance Cole")
