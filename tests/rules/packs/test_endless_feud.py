"""No weekly cycles: the games themselves open the closing phase, draw the title fight and end it all."""

from tests.support.club import text_of

GANGS = ("Awls", "Bolts", "Coils")
ROUND = (("Awls", "Bolts"), ("Bolts", "Coils"), ("Awls", "Coils"))


async def begin(pack):
    await pack.create("endless-feud", GANGS, "dominion")
    await pack.arbitrator.does("campaign start")


async def wait(pack, **span):
    pack.club.posts()
    await pack.club.wait(**span)
    return pack.club.posts()


async def test_a_player_founds_up_to_two_gangs_on_1000_credits(pack):
    await begin(pack)
    assert await pack.column("reputation") == [1, 1, 1]
    assert "1,000" in await pack["Awls"].does("fighter add", name="Boss", type="leader", cost=1005)
    await pack["Awls"].does("gang join", name="Drills")
    assert (await pack["Awls"]("gang join", name="Edges")).stopped


async def test_gangs_meet_everyone_and_nobody_twice_running(pack):
    await begin(pack)
    assert "Yet to meet in Feud: Bolts, Coils." in await pack["Awls"]("todo")
    await pack.beats("Awls", "Bolts")
    assert "Yet to meet in Feud: Coils." in await pack["Awls"]("todo")
    await pack["Bolts"].refused("battle start", "must play somebody else", opponent="Awls")
    await pack.beats("Awls", "Coils")
    assert "Yet to meet" not in await pack["Awls"]("todo")
    pack.club.posts()
    await pack.arbitrator.confirms("arbitrator end")
    assert "Did not meet everyone in Feud: Bolts, Coils" in text_of(*pack.club.posts())


async def test_it_runs_to_a_champion_with_no_week_closed_by_hand(pack):
    await begin(pack)
    for game in (ROUND * 3)[:-1]:
        await pack.beats(*game)
    assert not await wait(pack, days=200), "Awls and Coils have fought five games"
    assert "Feud ends" in await pack.beats("Awls", "Coils")
    (announcement,) = await wait(pack, hours=1)
    assert "Last Orders begins" in text_of(announcement)

    await pack.beats("Bolts", "Awls")
    assert not await wait(pack, days=30)
    await pack.beats("Bolts", "Coils")
    assert await pack.column("won") == [6, 3 + 1, 0], "the second game does not count for Bolts"
    (announcement,) = await wait(pack, hours=1)
    assert "Title Fight begins" in text_of(announcement) and "Awls v Bolts" in text_of(announcement)

    await pack.beats("Coils", "Awls")
    assert not await wait(pack, days=1), "that was not for the title"
    await pack["Bolts"].press(await pack["Bolts"].press(announcement, "My fixture"), "I won")
    await pack.club.wait(hours=1)
    (ending,) = await wait(pack, days=1)
    assert "Endless Feud is over" in text_of(ending) and "Bolts is the champion" in text_of(ending)
