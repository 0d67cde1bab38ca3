"""Armies that grow by phase, a first phase in pairs, and a tournament in a day."""

from tests.support.club import text_of

ARMIES = ("Axes", "Bows", "Clubs", "Darts")


async def weeks_pass(pack, weeks):
    return [await pack.next_week() for _ in range(weeks)][-1]


async def play(pack, winner, loser, size, **options):
    card = await pack[winner].does("battle start", opponent=loser, **options)
    assert f"Game size: {size}." in card
    await pack[winner].press(card, "I won")


async def test_it_runs_to_a_champion(pack):
    await pack.create("growing-armies", ARMIES)
    assert "Play in pairs" in await pack.start()
    await play(pack, "Axes", "Clubs + Darts", "500", allies="Bows")
    assert await pack.column("won") == [1, 1, 0, 0]
    assert "Play at least 2 battles. So far: 1." in await pack["Darts"]("todo")

    assert "Vanguard begins" in text_of(await weeks_pass(pack, 5))
    await play(pack, "Axes", "Clubs", "1,000")
    assert "Play at least" not in await pack["Clubs"]("todo")
    assert "Host begins" in text_of(await weeks_pass(pack, 8))
    await play(pack, "Axes", "Clubs", "1,500")

    # Axes have won three games, and Bows one. Darts have lost one, and Clubs three.
    day = await weeks_pass(pack, 9)
    assert "Axes v Clubs" in text_of(day) and "Bows v Darts" in text_of(day)
    assert "Game size: 2,000" in await pack["Bows"].press(day, "My fixture")
    for winner in ("Axes", "Bows", "Bows"):
        await pack[winner].press(await pack[winner].press(day, "My fixture"), "I won")
    await pack.arbitrator.does("house-rule award", triumph="Finest Army", gang="Darts")
    ending = text_of(await pack.next_week())
    assert "Bows is the champion" in ending
    assert "Old Campaigner: Axes" in ending and "Finest Army: Darts" in ending


async def test_it_can_also_ask_that_everyone_meets(pack):
    await pack.create("growing-armies", ARMIES)
    await pack.arbitrator.does("house-rule limit", meet_everyone=True)
    await pack.start()
    await pack.beats("Axes", "Clubs + Darts", allies="Bows")
    assert "Yet to meet: Bows." in await pack["Axes"]("todo"), "an ally has not been met"
    assert "meet_everyone = true" in (await pack.club.export("rules")).decode()
