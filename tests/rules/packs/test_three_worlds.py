"""The example with points, deeds, and a percentage hold on each of three worlds."""

from tests.support.club import text_of

FACTIONS = ("Anchor", "Brood", "Choir")
CINDER = "War for Cinder"
VESPER = "War for Vesper"


async def begin(pack):
    await pack.create_example("three-worlds", FACTIONS)
    return await pack.start()


async def test_points_for_results_upsets_and_deeds(pack):
    await begin(pack)
    await pack.beats("Anchor", "Brood", scenario=CINDER)
    await pack.beats("Anchor", "Choir", "draw", scenario=CINDER)
    assert await pack.column("points") == [4, 0, 1]
    await pack.beats("Brood", "Anchor", scenario=VESPER)  # With 0 Ground, against 10.
    card = await pack.beats("Anchor", "Brood", scenario=VESPER)  # With 10 each.
    assert await pack.column("points") == [7, 4, 1]

    await pack["Brood"].press(card, "Wrote a battle report")
    assert (await pack["Brood"]("gang deed", name="Wrote a battle report", battle=4)).stopped
    await pack["Choir"].does("gang deed", name="Painted a unit or terrain", count=3)
    await pack["Choir"].does("gang deed", name="Painted a centrepiece")
    assert await pack.column("points") == [7, 4, 1]
    await pack.approve("Approve all 3")
    assert await pack.column("points") == [7, 5, 6]


async def test_a_hold_sets_the_size_of_a_game(pack):
    await begin(pack)
    for size in ("500", "500", "1,000", "1,500", "2,000", "2,000"):
        card = await pack["Anchor"].does("battle start", opponent="Brood", scenario=CINDER)
        assert f"for Anchor: May call for a game of up to {size} points" in card
        assert "for Brood: May call for a game of up to 500 points" in card
        assert card.text.count("May call") == 2
        await pack["Anchor"].press(card, "I won")
    elsewhere = await pack["Anchor"].does("battle start", opponent="Brood", scenario=VESPER)
    assert "for Anchor: May call for a game of up to 500 points" in elsewhere


async def test_a_world_is_shared_out_and_pays_at_the_end(pack):
    await begin(pack)
    for winner in ["Anchor"] * 7 + ["Brood"] * 3:
        await pack.beats(winner, "Choir", scenario=CINDER)
    await pack.beats("Anchor", "Choir", scenario=CINDER)
    assert await pack.column("cinder") == [70, 30, 0], "none is left unclaimed, and Choir has none to lose"
    await pack.beats("Brood", "Anchor", scenario=CINDER)
    await pack.beats("Choir", "Anchor", scenario=CINDER)
    await pack.beats("Anchor", "Brood", scenario=VESPER)
    assert await pack.column("cinder") == [50, 40, 10]
    assert await pack.column("ground") == [60, 40, 10]

    for _ in range(8):
        await pack.next_week()
    assert await pack.column("points") == [9 * 3, 4 * 3 + 1, 3 + 1]
    assert "Three Worlds is over" in text_of(await pack.next_week())
    assert await pack.column("points") == [27 + 2, 13 + 2, 4]


async def test_each_world_has_its_own_effect_every_week(pack):
    await begin(pack)
    pack.club.dice.load(1, 5, 6)
    announcement = text_of(await pack.next_week())
    for line in ("Cinder: Clear", "Marrow: Thin Air", "Vesper: Long Night"):
        assert f"Skies over {line}" in announcement


async def test_a_player_fields_several_factions(pack):
    await begin(pack)
    await pack["Anchor"].does("gang join", name="Drones")
    await pack["Anchor"].does("battle report", gang="Drones", opponent="Brood", result="win", scenario=CINDER)
    assert await pack.club.books("Drones", "points", "cinder") == (3, 10)
    assert await pack.club.books("Anchor", "points", "cinder") == (0, 0)


async def test_a_world_that_is_named_afterwards_still_moves(pack):
    await begin(pack)
    card = await pack.beats("Anchor", "Brood")
    assert await pack.column("ground") == [0, 0, 0]
    await pack["Anchor"].press(await pack["Anchor"].press(card, "Name scenario"), VESPER)
    assert await pack.column("vesper") == [10, 0, 0]
