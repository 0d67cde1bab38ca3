"""One scoring game a week, one that can be saved, and a card that is stamped for turning up."""

from tests.support.club import text_of

SQUADS = ("Awls", "Bolts", "Coils")
WIRE = "Tap the Wire"
DEPOT = "Rob the Depot"


async def test_twelve_weeks(pack):
    await pack.create("twelve-raids", SQUADS)
    assert "Week 1 of 12" in await pack.start()
    assert await pack.column("intel") == await pack.column("materiel") == [0, 0, 0]

    await pack.beats("Awls", "Bolts", scenario=WIRE)
    await pack.beats("Awls", "Bolts", scenario=DEPOT)
    await pack.beats("Coils", "Awls", scenario=DEPOT)  # It scores for Coils alone.
    assert await pack.column("intel") == [2, 0, 1]
    assert await pack.column("materiel") == [0, 0, 3]
    assert await pack.column("lost") == [0, 1, 0]

    # Coils miss two weeks, and have saved one game from them.
    for _ in range(2):
        await pack.next_week()
        await pack.beats("Awls", "Bolts", "draw")
    await pack.next_week()
    assert await pack.column("stamps") == [3, 3, 1]
    for _ in range(3):
        await pack.beats("Coils", "Awls", scenario=WIRE)
    assert await pack.column("intel") == [2, 0, 1 + 2 + 2]

    assert (await pack["Coils"]("gang deed", name="Club dice")).stopped
    await pack["Bolts"].does("gang deed", name="Club dice")
    await pack.approve()
    for _ in range(4, 13):
        ending = text_of(await pack.next_week())
    assert await pack.column("stamps") == [4, 0, 2]
    assert await pack.column("played") == [8, 4, 4]
    assert "Twelve Raids is over" in ending and "Ever Present: Awls" in ending
