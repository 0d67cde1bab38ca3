"""Fighters who share a name in their builder are each known again."""

import pytest

from tests.rules.helpers import roster_of
from tests.support.files import munda_fighter, upload
from tests.support.gyrinx_pages import JED, list_page


async def costs(club):
    roster = await roster_of(club, "Iron Saints", "cost", "status")
    return {name: cost for name, (cost, status) in roster.items() if status == "fit"}


async def test_those_with_ids_keep_their_numbers(club):
    def munda(*fighters):
        return upload({"gang": {"name": "Iron Saints"}, "fighters": fighters})

    first, second, third = (munda_fighter("Vik", ["Ganger"], cost, id=str(cost)) for cost in (50, 60, 70))
    await club.order.confirms("gang import", file=munda(first, second, third))
    await club.order.refused("gang import", "needs nothing", file=munda(third, second, first))
    await club.order.confirms(
        "gang import", file=munda(first | {"killed": True}, second, third | {"cost": 50})
    )
    assert await costs(club) == {"Vik 2": 60, "Vik 3": 50}


@pytest.mark.parametrize("rolled_here", [True, False])
async def test_one_dies_as_the_others_cost_rises(club, rolled_here):
    await club.order.confirms("gang import", file=upload(list_page((JED, JED._replace(cost=140)))))
    if rolled_here:
        await club.order.does("fighter injure", fighter="Jed", faces="66")
    later = list_page((JED._replace(cost=155), JED._replace(cost=0, state="Dead")))
    await club.order.confirms("gang import", file=upload(later))
    assert await costs(club) == {"Jed 2": 155}
