"""In a campaign, `/rule` and `/roll table` give its own rules as they now stand, or none."""

import pytest

from rules.catalogue import CATALOGUE
from rules.core.base.names import fold
from rules.core.views.look_ups.index import every_book
from rules.uprising.amendments import BY_PHASE, NOT_YET
from rules.variants.amendments import BY_VARIANT

FOREIGN = "from another system or edition"
OF_2023 = {
    "Lasting Injuries",
    "Ganger Advancements",
    "House Favours",
    "Lasting Damage",
    "Crew Lasting Injuries",
}
TABLES = {
    "uprising": {
        "Hand of Chaos",
        "Bonds of Order",
        "Scavenging",
        "Uprising Scenarios",
        "Uprising Territories",
    }
    | OF_2023,
    "outlander": {"Outlander Scenarios"} | OF_2023,
    "dominion": {"Dominion Scenarios", "Haggle"} | OF_2023,
    "law-and-misrule": {"Dominion Scenarios", "Haggle"} | OF_2023,
    "entara": {"Boons of Destiny", "Curse of Defeat"},
    "custom": set(),
}
# A rule that only these systems have.
OWNERS = {
    "Ascendancy": {"uprising"},
    "Allegiances": {"uprising"},
    "Hidden Cache": {"uprising"},
    "Thermal Vent": {"uprising"},
    "Settlement Locations": {"outlander"},
    "Slag Furnace": {"dominion"},
    "Wyrd Trade": {"law-and-misrule"},
    "Occupation": {"dominion", "dominion-2026"},
    "Master of Coin": {"outlander"},
    "Territory Boons": {"dominion", "dominion-2026", "law-and-misrule"},
    "Post-cycle step": {"dominion-2026"},
    "Rare Trade": {"uprising", "outlander", "dominion", "law-and-misrule"},
    "Curse of Defeat": {"entara"},
    "capture-minimum": {"uprising"},
    "Rulings: Outlander": {"outlander"},
    "Ironman": set(),
}


async def create(server, system, variant=None):
    chosen = {"variant": variant} if variant else {}
    await server.arbitrator.does("campaign create", name="Hive Fall", system=system, **chosen)


@pytest.mark.parametrize("system", CATALOGUE.systems)
async def test_a_rule_is_found_only_in_the_systems_that_have_it(server, system):
    await create(server, system)
    for name, owners in OWNERS.items():
        if system in owners:
            assert (await server.stranger.does("rule", name=name)).text.startswith(name)
        else:
            await server.stranger.refused("rule", FOREIGN, name=name)


@pytest.mark.discord
async def test_only_a_campaigns_own_tables_are_suggested(server):
    for system, tables in TABLES.items():
        await create(server, system)
        assert set(await server.stranger.suggestions("roll table", "name")) == tables
        assert ("Ascendancy" in await server.stranger.suggestions("rule", "name", "ascend")) == (
            system == "uprising"
        )
        await server.arbitrator.confirms("arbitrator delete")


async def test_a_custom_campaign_rolls_and_suggests_no_table_of_necromunda(server):
    await create(server, "custom")
    await server.stranger.refused("roll table", FOREIGN, name="Lasting Injuries")
    assert "Lasting" not in await server.stranger.refused(
        "roll table", "Hive Fall has none", name="lasting injury"
    )
    assert "Escort" not in await server.stranger.refused("rule", "There is no rule", name="medical escourt")
    rolled = await server.stranger.does("roll hand-of-chaos", faces="2")
    assert "Dark Dreams" in rolled and "no part of Hive Fall" in rolled


async def test_a_clubs_own_sides_have_their_own_ascendancy(server):
    await create(server, "custom")
    for side in ("Lion", "Raven"):
        await server.arbitrator.does("house-rule side", name=side)
    found = await server.stranger.does("rule", name="Ascendancy")
    assert "No side holds it until" in found and "Order holds it first" not in found


async def test_a_near_miss_is_never_another_systems_rule(server):
    await create(server, "dominion")
    assert "Unaligned" not in await server.stranger.refused("rule", "alliance", name="alliance")


async def test_law_and_misrule_has_its_own_scenarios_and_triumphs(server):
    await create(server, "law-and-misrule")
    assert "Dominion Scenarios" in await server.stranger.refused("rule", FOREIGN, name="Ambush")
    triumphs = await server.stranger.does("rule", name="Dominion Triumphs")
    assert "this campaign does not" in await server.stranger.does("rule", name="Dominator")
    assert "Racketeer: most Rackets" in triumphs and "Dominator" not in triumphs


async def test_the_uprisings_rules_follow_its_phase(club):
    assert "2D6×10 credits" in await club.order.does("rule", name="Medical Escort")
    assert "not in force now" in await club.order.does("rule", name="Starvation")
    await club.advance(4)
    doc = await club.order.does("rule", name="Medical Escort")
    assert "D3 Meat" in doc and "2D6×10" not in doc
    assert "not in force" not in await club.order.does("rule", name="Starvation")
    assert "30 each" not in await club.order.does("rule", name="Hired Guns")
    assert "the Guilders buy no captives" in await club.order.does("rule", name="Capture and Escape")


@pytest.mark.parametrize(
    ("variant", "name", "told", "untold"),
    [
        ("classic", "Challenges", "no challenges", "accepts or declines"),
        ("classic", "Fuel Hunt", "no Ash Wastes scenario", "Crews"),
        ("classic", "Rare Trade", "Classic Rare Equipment", "Roll 2D6 once"),
        ("ironman", "Lasting Injuries", "Ironman Injuries", "Hobbled"),
        ("ironman", "Critical Injury", "Ironman Injuries, on 4-5", "61-65"),
        ("ironman", "Founding a Gang", "In Ironman: the budget is 3,000", None),
        ("escalation", "Old Ruins", "Nothing, in this campaign", "D3×10"),
        ("escalation", "The Trap", "pays no credits", None),
        ("dome-rush", "The Rush", "D6×50", None),
        ("dome-rush", "Dominion Triumphs", "Creditor", "Dominator"),
        ("last-gang-standing", "Hired Guns", "none can be hired", "30 each"),
        ("perpetual", "Cycle Downtime", "A phase", None),
    ],
)
async def test_a_variant_changes_what_a_rule_says(server, variant, name, told, untold):
    await create(server, "dominion", variant)
    found = await server.stranger.does("rule", name=name)
    assert told in found and not (untold and untold in found)


@pytest.mark.parametrize(
    ("variant", "name"),
    [
        ("classic", "Takeover"),
        ("old-kingdoms", "Occupation"),
        ("dome-rush", "Dominator"),
    ],
)
async def test_what_a_variant_does_without_is_not_found(server, variant, name):
    await create(server, "dominion", variant)
    await server.stranger.refused("rule", FOREIGN, name=name)


async def test_a_table_that_a_variant_replaces_is_not_rolled(server):
    await create(server, "dominion", "ironman")
    await server.stranger.refused("roll table", "roll on the Ironman Injuries table", name="lasting injuries")


async def test_results_only_keeps_the_books_tables_and_territories(server):
    await create(server, "dominion")
    await server.arbitrator.does("arbitrator ruling", ruling="books", value="results-only")
    await server.stranger.does("roll table", name="Lasting Damage")
    for name in ("Slag Furnace", "Settlement", "Dominator"):
        await server.stranger.does("rule", name=name)


def test_every_amendment_is_of_a_rule_that_exists():
    names = [name for variant in BY_VARIANT.values() for lines in variant.values() for name in lines]
    names += [amendment.rule for phase in (*BY_PHASE.values(), NOT_YET) for amendment in phase]
    assert [name for name in names if fold(name) not in every_book(CATALOGUE)] == []
    assert BY_VARIANT.keys() <= CATALOGUE.variants.keys()


async def test_a_house_table_may_have_the_name_of_another_systems(server):
    await create(server, "custom")
    rows = ("finds.csv", b"1-3,Nothing\n4-6,A crate")
    added = await server.arbitrator.confirms("house-rule table", name="Scavenging", dice="D6", file=rows)
    assert "Reworded" not in added
    assert "A crate" in await server.stranger.does("roll table", name="Scavenging", faces="5")


async def test_a_variants_rulings_are_given_only_where_it_is_played(server):
    await create(server, "dominion", "hive-empires")
    assert "may attack any" in await server.stranger.does("rule", name="no zone left")
    for words in ("bottled gang", "late joiner's two Rackets", "third side"):
        await server.stranger.refused("rule", "no rule", name=words)
