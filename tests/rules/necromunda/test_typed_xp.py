import pytest

from rules.necromunda.battle.deeds import UnclearError, read_deeds
from tests.rules.helpers import roster_of
from tests.support.names import DOGS, HARVEST, SAINTS

XP = {"melee": 2, "ranged": 2, "out": 2, "wreck": 2, "leader": 1, "serious": 1, "other": 1}
XP |= {"rally": 1, "assist": 1, "death": 1}
WORTHY = ("Leader", "Champion")
# A kill is 2, a Leader or Champion 1 more, a Serious Injury 1, a wreck 2, and a rally or an assist 1.
WORTH = {
    2: "melee kill|Ranged kill.|kill|1 kill (melee)|kill in melee|m kill|r OoA|shot|shot kill|close combat kill"
    "|took an enemy out in melee|took an enemy out at range|took out a ganger|taken out of action|+2|2 XP|2xp"
    "|2 serious injuries|s x2|wrecked a vehicle|rally, assist|s + 1|one melee kill",
    1: "serious injury|Seriously Injured an enemy|serious injury in melee|melee serious injury|si|memorable death",
    3: "m l|ml|m, l|Leader kill|killed a Champion in melee|melee kill on a Leader|melee kill (leader)|m s"
    "|melee kill, serious injury|ranged kill serious injury|m +1|ranged kill, a Leader or Champion",
    4: "2 melee kills|melee kill x2|melee kill (x2)|2x melee kill|two kills|killed 2|m r|mm|2m|mx2|m twice"
    "|took 2 out|took out 2|1 melee 1 ranged|melee kill and ranged kill|melee kill ranged kill|melee and ranged kill",
    5: "5 exp|2 kills, one a champion|killed a ganger, killed a leader|2 m l|mml|melee kill; ranged kill on a champion",
    6: "2 Leader kills|killed 2 champions|m l x2|2 ml|2 m 2 l|m 2 r|shot 3",
    7: "m l, 2 r",
    0: "|0|none|-|0 kills",
}


@pytest.mark.parametrize("xp", WORTH)
def test_the_words_for_one_deed_count_once(xp):
    for typed in WORTH[xp].split("|"):
        deeds, _ = read_deeds(typed, WORTHY)
        assert sum(XP[deed] * times for deed, times in deeds.items()) == xp, typed


@pytest.mark.parametrize(
    "typed",
    [
        "m 3",
        "kills 2",
        "melee kill (2 XP)",
        "melee kills",
        "2 kills, 1 melee",
        "melee serious",
        "shot in melee",
        "serious injury on a Leader, melee kill",
        "melee or ranged kill",
        "leader",
        "s l",
        "m l l",
        "no kills",
        "slow",
        "m?",
        "1/2",
        "1,000",
        "1.5",
        "-2",
        "−2",
        "killed by a Leader",
        "brute kill",
        "2 D3",
        "m m l x2",
        "1000",
        "x2",
        "took out a juve and a leader",
        "killed 2 gangers and a champion",
        "killed a leader and 2 gangers",
        "killed a leader and a ganger",
        "2 gangers",
    ],
)
def test_what_could_be_read_two_ways_is_not_read(typed):
    with pytest.raises(UnclearError):
        read_deeds(typed, WORTHY)


async def xp_form(club):
    card = await club.order.does("battle report", opponent=HARVEST, result="draw")
    return await club.order.press(card, "XP and rewards")


async def test_the_working_is_shown(rosters):
    told = await rosters.order.fill(await xp_form(rosters), xp="Abel: melee kill\nBram: 2 r, l, s, 1")
    assert "Abel +2 XP, now 2. (2 for melee kill)" in told
    assert "(4 for ranged kill ×2 + 1 for a Leader or Champion + 1 for Serious Injury + 1 other)" in told


async def test_a_line_is_about_the_fighter_that_it_names_and_no_other(rosters):
    form = await xp_form(rosters)
    await rosters.order.refused_form(form, "no fighter in this gang called “Abel 2”", xp="Abel 2: m")
    await rosters.order.refused_form(form, "Give each fighter a line", xp="Abel: m, Bram: r")
    await rosters.order.refused_form(form, "cannot read “-2”", xp="Abel -2")


async def test_xp_that_nobody_gains_is_not_dropped_in_silence(rosters):
    await rosters.order.enlists(Doc=("hanger-on", 50))
    assert "Doc is of the type Hanger-on, and gains no XP" in await rosters.order.fill(
        await xp_form(rosters), xp="Doc: m"
    )


async def test_in_2026_a_brute_or_a_vehicle_is_worth_one_more(hive):
    await hive.begin(system="dominion-2026")
    await hive.saints.enlists(Abel=("leader", 200), Bram=("champion", 100), Cole=("ganger", 50))
    card = await hive.fight(hive.saints, DOGS)
    typed = "Abel: melee kill\nBram: ranged kill on a Brute\nCole: wrecked a vehicle"
    await hive.saints.fills(card, "XP and rewards", xp=typed)
    assert await roster_of(hive, SAINTS, "xp") == {"Abel": (2,), "Bram": (3,), "Cole": (3,)}


async def test_a_kill_must_be_named_where_melee_earns_more(club):
    await club.order.enlists(Abel=("leader", 200))
    await club.arbitrator.does("arbitrator ascendancy", side="chaos", reason="test")
    started = await club.order.does("battle start", opponent=HARVEST, scenario="Ambush", faces="5")
    form = await club.order.press(await club.order.press(started, "Draw"), "XP and rewards")
    await club.order.refused_form(form, "Blood for the Blood God gives more", xp="Abel: kill")


async def test_a_reward_is_a_number_or_dice_and_no_more(club):
    card = await club.free.does("battle report", opponent=HARVEST, result="win", scenario="Ambush")
    form = await club.free.press(card, "XP and rewards")
    for typed in ("10 per enemy", "D6x10 each", "50 if we won", "20 and 1 rep", "2D6 4+"):
        await club.free.refused_form(form, "cannot read all of", credits=typed)
    before = await club.books(DOGS, "credits")
    await club.free.fill(form, credits="2D6x10 credits", reputation="1 rep")
    assert await club.books(DOGS, "credits") == before + 20
