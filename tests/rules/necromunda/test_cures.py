"""An injury that came in a roster file is cured as one that was rolled here is."""

import pytest

from tests.support.names import SAINTS


def roster(*rows, header="Name,Type,Cost,BS,Injuries"):
    return "roster.csv", "\n".join([header, "Abel,Leader,200", *rows]).encode()


HURT = roster("Cole,Ganger,75,5,Eye Injury")


async def heal(player, fighter, injury):
    await player.does("fighter heal", fighter=fighter, injury=injury, reason="Bionics")
    return await player.card(fighter)


@pytest.mark.parametrize("system", ["uprising", "outlander", "dominion", "dominion-2026"])
async def test_healing_gives_back_what_an_imported_injury_took(hive, system):
    await hive.arbitrator.does("campaign create", name="Cures", system=system)
    await hive.order.does("gang join", name=SAINTS)
    await hive.order.confirms("gang import", file=HURT)
    assert "BS 5+" in await hive.order.card("Cole")
    assert "BS 4+" in await heal(hive.order, "Cole", "Eye Injury")
    await hive.order.confirms("gang import", file=roster("Cole,Ganger,75,5,Eye Injury", "Dara,Ganger,60"))
    assert "BS 4+" in (card := await hive.order.card("Cole")) and "Eye Injury" not in card


async def test_bionics_and_the_chop_shop_of_2026_give_it_back(hive):
    await hive.begin(system="dominion-2026")
    await hive.saints.confirms(
        "gang import", file=roster("Cole,Ganger,75,5,Eye Injury", "Rig,Vehicle,150,6,Busted Sights")
    )
    await hive.saints.gets(credits=100)
    await hive.advance()
    care = ["Bionics for Cole, Eye Injury (50 cr)", "Repair for Rig, Busted Sights (50 cr)"]
    await hive.saints.fills(await hive.saints.does("todo"), "Change the plan", care=care)
    assert "BS 4+" in await hive.saints.card("Cole") and "BS 5+" in await hive.saints.card("Rig")


async def test_so_does_a_stinger_mould_sprawl(hive):
    await hive.begin(houses=["Escher"])
    await hive.saints.confirms("gang import", file=HURT)
    await hive.give(SAINTS, "Stinger Mould Sprawl")
    card = await hive.fight(hive.saints, "Ash Dogs", "draw")
    await hive.saints.fill(await hive.saints.takes("Heal an injury", card), injury=["Eye Injury (Cole)"])
    assert "BS 4+" in await hive.saints.card("Cole")


async def test_a_vehicles_damage_and_a_second_deafening(hive):
    await hive.begin()
    rows = "Rig,Vehicle,150,5,,Loss of Power", "Cole,Ganger,75,,8,Partially Deafened;Partially Deafened"
    await hive.saints.confirms("gang import", file=roster(*rows, header="Name,Type,Cost,M,Ld,Injuries"))
    assert "M 6″" in await heal(hive.saints, "Rig", "Loss of Power")
    for _ in range(2):
        assert "Ld 7+" in await heal(hive.saints, "Cole", "Partially Deafened")


async def test_a_later_file_brings_an_injury_and_then_its_cure(hive):
    await hive.begin()
    for row, shown in (("4,", "BS 4+"), ("5,Eye Injury", "BS 5+"), ("4,", "BS 4+")):
        await hive.saints.confirms("gang import", file=roster(f"Cole,Ganger,75,{row}"))
        assert shown in (card := await hive.saints.card("Cole"))
        assert ("Eye Injury" in card) == ("Eye Injury" in row)


async def test_a_file_that_says_less_cures_nothing(hive):
    await hive.begin()
    await hive.saints.confirms("gang import", file=HURT)
    await hive.saints.confirms("gang import", file=roster("Cole,Ganger,75,5,4", header="Name,Type,Cost,BS,T"))
    assert "Eye Injury" in (card := await hive.saints.card("Cole")) and "BS 5+" in card


async def test_an_injury_at_the_worst_value_took_nothing(hive):
    await hive.begin()
    for row in ("6,", "6,Eye Injury"):
        await hive.saints.confirms("gang import", file=roster(f"Cole,Ganger,75,{row}"))
    assert "BS 6+" in await heal(hive.saints, "Cole", "Eye Injury")
