import pytest

from tests.support.names import DOGS, SAINTS


async def hire(table, *crew, scenario="Escort", **guns):
    card = await table.start(scenario)
    table.turn = await table.ready(table.saints, card, *crew)
    table.hired = await table.saints.fills(table.turn, "Hired Guns", **guns)
    return card


@pytest.mark.discord
async def test_they_are_paid_for_join_the_crew_and_leave_unhurt_after_casualties(table):
    await table.rosters()
    await table.saints.gets(credits=300)
    card = await hire(table, "Abel", scum="30, 45", hunter="120")
    assert table.hired.private and await table.books(SAINTS, "credits", "gang_rating") == (105, 695)
    assert "Abel, Hive Scum 1, Hive Scum 2 and Bounty Hunter 1. (445 credits)" in table.card()
    card = await table.saints.press(card, "Draw")
    await table.saints.refused_press(table.turn, "Hired Guns", "before a battle")
    done = await table.wrap_up(table.saints, card, out=["Hive Scum 2"])
    assert "taking part: Abel." in done and "rolls no Lasting Injury" in done and "move on" in done
    assert "Iron Saints 1" in table.card() and await table.books(SAINTS, "gang_rating") == 500


async def test_they_are_on_top_of_a_crew_of_six(table):
    await table.rosters()
    await table.saints.enlists(Scum=("hired-gun", 30), **dict.fromkeys(("Di", "Ed", "Flo"), ("juve", 20)))
    turn = await table.ready(
        table.saints, await table.start("The Trap"), "Abel", "Bram", "Cole", "Di", "Ed", "Flo"
    )
    assert "Crew: Abel, Bram, Cole, Di, Ed, Flo and Scum." in turn


@pytest.mark.parametrize("roster", [True, False])
async def test_the_limits(table, roster):
    await (table.rosters() if roster else table.begin())
    await table.saints.gets(credits=1000)
    await hire(table, "Abel", scum="30 30 30 30", hunter="80")
    for guns, rule in (
        ({"scum": "30, 30"}, "at most 5 Hive Scum"),
        ({"hunter": "80"}, "at most 1 Bounty Hunter"),
        ({"scum": "2"}, "from 30"),
        ({"scum": "two"}, "not a cost"),
    ):
        await table.saints.refused_form(await table.saints.press(table.turn, "Hired Guns"), rule, **guns)


@pytest.mark.parametrize(
    ("reputation", "faces", "left"), [(0, "3", 150), (0, "4", 110), (8, "1", 200), (8, "6 2 3", 150)]
)
async def test_a_petition_for_a_house_agent(table, reputation, faces, left):
    """With its Settlement the gang has 2 Reputation, and the Agent's kit is 10."""
    await table.rosters()
    await table.saints.gets(credits=200, **({"reputation": reputation} if reputation else {}))
    await hire(table, "Abel", agent="10", faces=faces)
    assert await table.credits() == left


async def hunt(table, *faces, **casualties):
    """The Saints win with a Bounty Hunter, and have 10 credits from their Settlement."""
    await table.rosters()
    await table.saints.gets(credits=80)
    card = await table.saints.press(await hire(table, "Abel", hunter="80"), "I won")
    await table.wrap_up(table.saints, card)
    table.dice.load(*faces)
    await table.wrap_up(table.dogs, card, **casualties)


async def test_a_bounty_hunter_earns_half_of_the_dead_and_stays_on_a_4(table):
    await hunt(table, out=["Yarl"], faces="66")
    assert await table.credits() == 10 + 35
    table.dice.load(4)
    assert "stays for this battle, free" in await table.start()
    assert await table.books(SAINTS, "gang_rating") == 580


async def test_one_who_earns_both_bounties_leaves(table):
    await hunt(table, 3, 5, out=["Vex", "Yarl"], faces="55 1 66")
    assert await table.credits() == 10 + 50 + 35
    table.dice.load(6)
    assert "stays" not in await table.start()


async def test_one_who_earns_nothing_stays_for_one_battle_only(table):
    await hunt(table)
    card = await table.start()
    assert "Abel and Bounty Hunter 1" in await table.ready(table.saints, card, "Abel")
    await table.saints.press(card, "Draw")
    await table.start()
    assert await table.books(SAINTS, "gang_rating") == 500


async def test_a_builder_is_told_only_what_they_cost(table):
    await table.rosters()
    await table.saints.does("gang edit", books="builder")
    card = await table.saints.press(await hire(table, "Abel", scum="45"), "Draw")
    to_enter = (await table.wrap_up(table.saints, card)).text.partition("To enter in")[2]
    assert "-35 credits" in to_enter and "Scum" not in to_enter


async def test_ironman_hires_nobody(table):
    await table.rosters("ironman")
    assert "Hired Guns" not in (await table.ready(table.saints, await table.start(), "Abel")).buttons


@pytest.mark.parametrize(("reputation", "allowed"), [(4, 1), (5, 2), (14, 3), (15, 4), (40, 5)])
async def test_reputation_limits_hangers_on_and_brutes(table, reputation, allowed):
    await table.rosters()
    await table.saints.gets(reputation=reputation - 2)
    await table.saints.enlists(**{f"Cook {n}": ("hanger-on", 20) for n in range(allowed)})
    brute = {"name": "Ambot", "type": "brute", "cost": 0}
    rule = f"Hangers-on and Brutes: Reputation {reputation} allows Iron Saints {allowed}"
    await table.saints.refused("fighter hire", rule, **brute)
    await table.saints.refused("fighter edit", rule, fighter="Cole", type="brute")
    refusal = await table.arbitrator("fighter add", gang=SAINTS, **brute)
    assert "Overridden" in await table.arbitrator.press(refusal, "Override")


async def test_one_leaves_when_reputation_falls_unless_it_is_won_back(table):
    await table.rosters()
    await table.saints.gets(reputation=3)
    await table.saints.enlists(Cook=("hanger-on", 20), Ambot=("brute", 200))
    await table.saints.gets(reputation=-1)
    assert "Cook leaves" in (await table.saints("todo")).buttons
    await table.saints.gets(reputation=1)
    assert "Cook leaves" not in (await table.saints("todo")).buttons
    await table.saints.gets(reputation=-1)
    await table.start()
    assert await table.books(SAINTS, "gang_rating") == 520


@pytest.mark.parametrize("variant", ["ironman", "hive-empires"])
async def test_some_variants_lift_the_limit_at_founding(table, variant):
    await table.rosters(variant)
    await table.saints.enlists(Cook=("hanger-on", 20), Doc=("hanger-on", 50), Ambot=("brute", 200))
    await table.fight(table.saints, DOGS)
    await table.saints.gets(reputation=5)
    await table.saints.gets(reputation=-5)
    assert "Hangers-on" not in await table.saints("todo")
    rule = "never trades" if variant == "ironman" else "Hangers-on and Brutes"
    await table.saints.refused("fighter hire", rule, name="Ogryn", type="brute", cost=0)


async def test_they_are_not_counted_among_a_gangs_fighters(table):
    await table.rosters()
    await table.saints.enlists(Scum=("hired-gun", 30))
    assert await table.books(SAINTS, "fighters", "gang_rating") == (3, 530)


async def test_one_who_is_hired_for_a_prison_break_is_one_more_captive(table):
    """Two of four is half, and one of four is not."""
    await table.rosters()
    await table.saints.gets(credits=30)
    card = await hire(table, scenario="Prison Break", scum="30")
    await table.saints.fills(card, "Who escaped", escaped=["Abel", "Hive Scum 1"])
    assert "2 of 4 Captives escaped" in await table.in_full(table.card())
