"""Resources that only rules, deeds and Arbitrators change."""

import json
import tomllib

from tests.rules.club_rules.conftest import DOMINION
from tests.rules.deeds.conftest import AT_ONCE
from tests.rules.helpers import beats

RENOWN = DOMINION + 'resources = [{ name = "Renown", start = 3, players_adjust = false }]\n'


async def lock(club, name):
    await club.arbitrator.does("house-rule resource", name=name, players_adjust=False)


async def test_only_a_deed_or_an_arbitrator_changes_it(club_with):
    club = await club_with('[[deeds]]\nname = "Duel"\ngain = "1 Renown"\n' + AT_ONCE, top=RENOWN)
    await club.order.refused("gang adjust", "only an Arbitrator", resource="Renown", amount=1, reason="x")
    await club.order.refused("gang pay", "none can be given", to="Bob", amount=1, resource="Renown")
    await club.order.press(await club.order.does("gang deed", name="Duel"), "Undo")
    await club.order.does("gang deed", name="Duel")
    await club.arbitrator.does("gang adjust", gang="Ann", resource="Renown", amount=2, reason="x")
    assert await club.books("Ann", "renown") == 6
    exported = tomllib.loads((await club.export("rules")).decode())
    assert exported["resources"] == tomllib.loads(RENOWN)["resources"]
    await club.arbitrator.confirms("house-rule resource", name="Renown", players_adjust=True)
    await club.order.gets(Renown=1)


async def test_it_is_not_typed_in_as_a_reward_or_on_joining(club_with):
    club = await club_with(top=DOMINION)
    await lock(club, "credits")
    await club.stranger.refused("gang join", "leave that out", name="Dan", credits=50)
    card = await beats(club.order, "Bob", stake="Nothing")
    asks = (await club.order.takes("XP and rewards", card)).asks
    assert "reputation" in asks and "credits" not in asks


async def imports(player, cost, **figures):
    gang = {"gang_name": "Ann", "gangers": [{"name": "Abel", "type": "Ganger", "cost": cost}], **figures}
    await player.confirms("gang import", file=("ann.json", json.dumps({"gang": gang}).encode()))


async def test_an_import_does_not_set_it_and_a_builder_only_lowers_credits(club_with):
    club = await club_with(top=DOMINION)
    await club.order.gets(credits=50)
    await lock(club, "credits")
    await lock(club, "Reputation")
    reputation = await club.books("Ann", "reputation")
    for cost, in_file, kept in ((50, 500, 50), (60, 600, 50), (90, 20, 20)):
        await imports(club.order, cost, credits=in_file, reputation=9)
        assert await club.books("Ann", "credits", "reputation") == (kept, reputation)


async def test_an_act_from_before_the_lock_cannot_be_undone(club_with):
    club = await club_with(top=DOMINION)
    await club.order.gets(credits=50)
    bought = await club.order.does("gang buy", item="Axe", price=20)
    await lock(club, "credits")
    await club.order.refused_press(bought, "Undo", "now change credits")
    await club.order.refused("gang sell", "leave out the price", item="Axe", price=900)


async def test_a_purchase_that_was_fought_with_is_not_refunded(club_with):
    club = await club_with('[[deeds]]\nname = "Ambush"\ncost = "2 Renown"\n' + AT_ONCE, top=RENOWN)
    bought = await club.order.does("gang deed", name="Ambush")
    await beats(club.order, "Bob", stake="Nothing")
    await club.order.refused_press(bought, "Undo", "has had Ambush through battle 1")
