"""Renown from two sorts of game and from deeds, and a final of four in one game."""

from tests.support.club import text_of

BANDS = ("Adders", "Boars", "Crows", "Divers", "Eels")
RULEBOOK = "Rulebook Mission"
SPECIAL = "Special Mission"


async def test_each_week_has_a_random_mission_and_its_own_special_one(pack):
    await pack.create("sunken-streets", BANDS[:2])
    pack.club.dice.load(5)
    opening = await pack.start()
    assert "Week 1 of 10" in opening and "Hold the Square" in opening and "The Ferry" in opening
    pack.club.dice.load(2)
    second = text_of(await pack.next_week())
    assert "Street Brawl" in second and "The Bell Tower" in second and "The Ferry" not in second
    status = await pack["Boars"]("campaign status")
    assert "Street Brawl" in status and "The Bell Tower" in status


async def test_only_the_first_game_of_each_sort_counts(pack):
    await pack.create("sunken-streets", BANDS)
    await pack.start()
    await pack.beats("Adders", "Boars", scenario=RULEBOOK)
    await pack.beats("Adders", "Crows", scenario=RULEBOOK)
    await pack.beats("Adders", "Divers", scenario=SPECIAL)
    await pack.beats("Eels", "Adders", scenario=SPECIAL)
    await pack.beats("Adders", "Boars", scenario="A friendly")
    assert await pack.column("renown") == [2, 0, 0, 0, 1]

    claim = {"name": "Felled their leader"}
    await pack["Adders"].does("gang deed", battle=1, **claim)
    for battle in (1, 2, 5):
        assert (await pack["Adders"]("gang deed", battle=battle, **claim)).stopped
    await pack.approve()
    await pack.next_week()
    await pack.beats("Adders", "Crows", scenario=RULEBOOK)
    assert await pack.column("renown") == [4, 0, 0, 0, 1]


async def test_the_four_with_most_renown_meet_in_one_game(pack):
    await pack.create("sunken-streets", BANDS)
    await pack.start()
    assert (await pack["Eels"]("gang deed", name="Built a boat")).stopped
    for winners in (BANDS[:3], BANDS[:1], BANDS[:1], (), (), (), (), ()):
        for winner, loser in zip(winners, ("Divers", "Eels", "Divers"), strict=False):
            await pack.beats(winner, loser, scenario=RULEBOOK)
        await pack.next_week()
    await pack["Eels"].does("gang deed", name="Built a boat")
    await pack.approve()
    assert (await pack["Eels"]("gang deed", name="Built a boat")).stopped
    assert await pack.column("renown") == [3, 1, 1, 0, 2]
    assert list(await pack.club.table())[:2] == ["Adders", "Eels"], "Eels have not won a game"

    announcement = await pack.next_week()
    assert "Adders v Eels v " in text_of(announcement)
    await pack["Crows"].press(await pack["Crows"].press(announcement, "My fixture"), "I won")
    (final,) = [row for row in await pack.club.sheet(sheet="battles") if row["week"] == 10][:1]
    assert "Divers" not in str(final)
    ending = text_of(await pack.next_week())
    assert "Sunken Streets is over" in ending and "Crows is the champion" in ending
