"""Sheets as people keep them, and moving in under every system and variant."""

import pytest

from rules.catalogue import CATALOGUE
from rules.core.campaign.calendar import CALENDAR
from rules.core.campaign.moving_in.sheets import read_sheets
from tests.support.files import upload


def games(text):
    results = read_sheets({"": text}).results
    return [(r.week, *(team.names[0] for team in r.teams), r.winner_named or r.winner) for r in results]


@pytest.mark.parametrize(
    "text",
    [
        "week,gang,opponent,result\n1,Saints,Dogs,win\n1,Rats,Eels,win\n2,Dogs,Rats,win",
        "Our results\n\nWk;Winner;Loser;Notes\nWeek 1;Saints;Dogs;\n;Rats;Eels;close\n\n2.0;Dogs;Rats\nTotal: 3",
        "Gang 1\tGang 2\tOutcome\nWeek 1\nSaints\tDogs\tW\nRats\tEels\tWon\nWeek 2\nDogs\tRats\tVictory\nEels\tSaints",
        "|Round|Attacker|Defender|Result|\n|-|-|-|-|\n|1|Saints|Dogs|Win|\n|1|Rats|Eels|Win|\n|2|Dogs|Rats|Win|",
    ],
)
def test_results_as_people_keep_them(text):
    assert games(text) == [(1, "Saints", "Dogs", 0), (1, "Rats", "Eels", 0), (2, "Dogs", "Rats", 0)]


def test_a_result_may_name_the_winner():
    text = "week,attacker,defender,winner\n1,Saints,Dogs,Dogs\n1,Rats,Eels,Draw\n2,Dogs,Rats,Rats won"
    assert games(text) == [
        (1, "Saints", "Dogs", "Dogs"),
        (1, "Rats", "Eels", None),
        (2, "Dogs", "Rats", "Rats"),
    ]


def test_titles_notes_and_totals_are_no_gangs():
    text = "Gangs\nAutumn\nGang name;Credits (¢)\nTotal Chaos;5\nSum of Fears\nTotal;5\n\nAsk Ann first"
    papers = read_sheets({"": text})
    assert [gang.name for gang in papers.gangs] == ["Total Chaos", "Sum of Fears"]
    assert len(papers.left_out) == 4


async def bring(server, gangs, system="dominion", results=None, **options):
    await (boss := server.arbitrator).does("campaign create", name="Sump", system=system, **options)
    for sheet in filter(None, (gangs, results)):
        await boss.confirms("campaign import", file=upload(sheet))
    return boss


def each_phase():
    """Every system and variant, with the first week after week 1 of each of its phases."""
    for chosen in (chosen for chosen in CATALOGUE.combinations() if len(chosen) < 3):
        calendar = CATALOGUE.by_default(*chosen)[CALENDAR]
        later = [
            w for w in range(3, 10) if calendar and calendar.opens_phase(w) and not calendar.ends_with(w - 1)
        ]
        for week in [2, *later] if calendar else [None]:
            yield pytest.param(chosen, week, id=f"{'+'.join(chosen)}-{week}")


@pytest.mark.parametrize(("chosen", "week"), list(each_phase()))
async def test_any_campaign_opens_in_any_phase_as_its_sheets_left_it(server, chosen, week):
    held = {"uprising": "Hab Level", "law-and-misrule": "The Cold Trade"}.get(chosen[0], "Tunnels")
    sides = ("outlaw", "deputised") if "helmawrs-war" in chosen else ("", "")
    gangs = "gang,credits,reputation,territories,side\nSaints,50,6,{0},{1}\nDogs,60,5,{0},{2}\nRats,70,4,,{2}"
    gangs = gangs.format(held, *sides)
    results, variant = (
        "week,winner,loser,result\n1,Saints,Dogs,draw",
        dict(zip(["variant"], chosen[1:], strict=False)),
    )
    boss = await bring(server, gangs, chosen[0], results, **variant)
    before = await server.table()
    await boss.does("campaign start", **({"week": week} if week else {}))
    assert await server.table() == before
    assert "With no player: Saints, Dogs, Rats" in await boss("todo")
    await boss.confirms("arbitrator end")
    assert await server.books("Dogs", "drawn") == 1


async def test_downtimes_credits_wait_for_the_arbitrator_and_lapse_with_downtime(server):
    boss = await bring(server, "gang\nSaints\nDogs")
    assert "result" not in (await boss.does("campaign start", week=4)).text.partition("Downtime")[0]
    assert "Recruitment" not in await boss("todo", gang="Saints")
    await boss.press(await boss("todo"), "Pay and roll week 4")
    assert "week 4 closes" in await boss("todo", gang="Saints")
    assert "Pay and roll week 4" not in (await boss("todo")).buttons


async def test_downtime_pays_once_however_often_it_opens(server):
    boss = await bring(server, "gang\nSaints\nDogs")
    started = await boss.does("campaign start", week=4)
    for weeks in (4, 3, 4, 3):
        await boss.confirms("house-rule calendar", phases=f"Occupation {weeks}, Downtime 1, Takeover 4")
    await boss.press(started, "Pay and roll week 4")
    assert (await boss("todo", gang="Saints")).text.count("250 credits") == 1


async def test_a_week_that_pays_nothing_as_it_opens_asks_for_no_press(server):
    boss = await bring(server, "gang\nSaints\nDogs")
    assert "Pay and roll" not in await boss.does("campaign start", week=5)


@pytest.mark.parametrize("between", [" & ", " and ", "\n", " + ", " / "])
async def test_a_list_as_people_write_it(hive, between):
    await bring(hive, f'gang,stash,territories\nSaints,85,"Old Ruins x2{between}Tunnels"')
    assert (await hive.holdings())["Saints"] == ["Settlement", "Old Ruins", "Old Ruins", "Tunnels"]
    assert await hive.books("Saints", "credits") == 85


async def test_dates_are_not_weeks_and_the_weeks_can_follow(server):
    boss = await bring(server, "gang,side\nSaints,order\nDogs,chaos", "uprising")
    dated = "Date,Winner,Loser\n1/12/2025,Saints,Dogs\n8/12/2025,Saints,Dogs"
    preview = await boss("campaign import", file=upload(dated))
    assert "A date does not tell me the week" in preview and "in no week's tally" in preview
    await boss.press(preview, "Confirm")
    weeks = "Date,Week,Gang,Opponent,Result\n1/12/2025,1,Dogs,Saints,loss\n8/12/2025,2,Dogs,Saints,loss"
    preview = await boss("campaign import", file=upload(weeks))
    assert "A date does not" not in preview and "Week 2: Saints beat Dogs" in preview
    await boss.press(preview, "Confirm")
    assert "Order holds Ascendancy" in await boss.does("campaign start", week=3)
    assert await server.books("Saints", "won", "wins_for_order") == (2, 2)


async def test_a_listed_pool_has_the_files_additions_already(hive):
    gangs, rules = "gang,territories\nSaints,Wastes\nDogs,\nUnclaimed,Tunnels", 'pool = { add = ["Tunnels"] }'
    boss = await bring(hive, gangs, rules=upload(rules, "rules.toml"))
    await boss.does("campaign start", week=2)
    assert (await hive.holdings())["Unclaimed"] == ["Tunnels"]


async def test_what_is_added_after_a_pool_is_listed_joins_it(hive):
    boss = await bring(hive, "gang,territories\nSaints,Wastes\nDogs,\nUnclaimed,Tunnels")
    await boss.does("territory pool", change="add", territory="Workshop")
    await boss.does("campaign start", week=2)
    assert (await hive.holdings())["Unclaimed"] == ["Tunnels", "Workshop"]


async def test_a_player_with_no_gang_is_led_to_claim_one(server):
    await bring(server, "gang\nSaints")
    form = await server.order.press(await server.order.refused("gang show", "your claim"), "Claim my gang")
    assert "claims it" in await server.order.fill(form, gang=["Saints"])


async def test_a_later_cycle_keeps_the_sheets_ruins(hive):
    boss = await bring(hive, "gang,territories\nSaints,Ruined Hab Level", "uprising", variant="perpetual")
    await boss.does("campaign start", week=10)
    assert (await hive.holdings())["Saints"] == ["Settlement", "Ruined Hab Level"]


async def test_helmawrs_war_keeps_its_sides_and_what_the_outlaws_have_left(server):
    gangs = "gang,side,territories\nSaints,Outlaw,Tunnels\nDogs,Outlaw,Tunnels; Wastes\nEels,Outlaw\nRats,Law Abiding"
    boss = await bring(server, gangs, variant="helmawrs-war")
    await boss.does("campaign start", week=3)
    assert "The outlaws hold: Tunnels, Wastes\n" in await boss("campaign status")
    assert await server.books("Eels", "allegiance") == "Outlaw"
    assert await server.books("Rats", "allegiance", "credits") == ("Deputised", 0)


async def test_a_new_war_from_a_sheet_still_pays_its_deputies(server):
    boss = await bring(server, "gang,side\nSaints,Outlaw\nRats,Deputised", variant="helmawrs-war")
    await boss.does("campaign start")
    assert await server.books("Rats", "credits") == 250


@pytest.mark.parametrize("variant", ["dome-rush", "last-gang-standing"])
async def test_the_territory_that_all_share_is_kept(server, variant):
    boss = await bring(server, "gang,territory\nSaints\nDogs\nRats\nShared,Wastes", variant=variant)
    await boss.does("campaign start", week=2)
    assert "Shared by all gangs: Wastes\n" in await boss("territory list")


async def test_hive_empires_maps_what_each_gang_holds(server):
    boss = await bring(
        server, "gang,territories\nSaints,Tunnels x3; Wastes\nDogs,Workshop", variant="hive-empires"
    )
    await boss.does("campaign start", week=2)
    zones = (await boss.press(await boss("territory map"), "Links in words")).text
    assert (zones.count("held by Saints"), zones.count("held by Dogs"), zones.count("Tunnels")) == (4, 1, 3)


async def test_an_ironman_gang_enters_its_roster_after_moving_in(server):
    boss = await bring(server, "gang\nSaints\nDogs", results="winner,loser\nSaints,Dogs", variant="ironman")
    await boss.does("campaign start")
    assert "Abel" in await boss.does("fighter add", name="Abel", type="leader", cost=100, gang="Saints")


async def test_a_settlement_moves_in_unpaid_and_yields_next_week(server):
    gangs = "Gang,Power,Location,Structures\nSaints,7,depths,Isotopic Fuel Rod x2 and Water Still\nDogs,0,,3"
    boss = await bring(server, gangs, "outlander")
    await boss.refused("campaign import", "nothing new", file=upload(gangs))
    await boss.does("campaign start", week=2)
    assert "at The Depths" in await boss("settlement show", gang="Saints")
    assert await server.books("Saints", "structures", "power") == (3, 7)
    await server.advance()
    # Each Fuel Rod yields what the one of Dogs does.
    assert await server.books("Saints", "power") == 7 + 2 * await server.books("Dogs", "power") > 7


async def test_an_army_brings_its_points_and_characters(server):
    armies = (
        "Army,VP,Unspent,Warlord,Characters\n"
        'Hands,5,1,"Cato, the Grim (minor wounds, Battle Lust)","Varro (+1 Strength, Stealth), Old Tam (Dead)"'
    )
    boss = await bring(server, armies, "entara")
    await boss.refused("campaign import", "nothing new", file=upload(armies))
    assert await server.books("Hands", "cvp_earned", "cvp_unspent") == (5, 1)
    columns = ("name", "warlord", "condition", "modifiers", "special_rules")
    assert [tuple(row[c] for c in columns) for row in await server.sheet(sheet="rosters")] == [
        ("Cato, the Grim", "yes", "Minor Wounds", "'-1 BS, -1 I, +1 Ld", ""),
        ("Varro", "", "Healthy", "'+1 S", "Stealth"),
        ("Old Tam", "", "Dead", "none", ""),
    ]
    asked = await boss("campaign import", file=upload("army,warlord\nOrks,Grub (Batle Lust)"))
    assert "Line 2" in asked and "Battle Lust" in asked.buttons


FLEETS = """format = 1
system = "custom"
words = { gang = "fleet", gangs = "fleets" }
sides = [{ name = "Navy" }, { name = "Pirates" }, { name = "Traders" }]
resources = [{ name = "Supplies" }]
"""


async def test_a_custom_campaign_moves_in_with_its_own_words_sides_and_resources(server):
    boss = server.arbitrator
    await boss.does("campaign create", name="Void", system="custom", rules=upload(FLEETS, "rules.toml"))
    fleets = "Fleet,Side,Supplies\nDawn,navy,4\nSkull,pirates,2\nCoin,traders,9\nDrift,,0"
    assert "4 fleets" in await boss.confirms("campaign import", file=upload(fleets))
    results = "Week,Fleet,Opponent,Result\n1,Dawn,Skull,loss\n1,Drift,Coin,win\n2,Coin,Skull,win"
    await boss.confirms("campaign import", file=upload(results))
    assert "Traders holds Ascendancy" in await boss.does("campaign start", week=3)
    assert await server.books("Skull", "won", "lost", "wins_for_pirates") == (1, 1, 1)
    assert "9 Supplies" in await boss("gang show", gang="Coin")
    await boss.does("gang adjust", resource="supplies", amount=1, gang="pirates", reason="plunder")
    assert "3 Supplies" in await boss("gang show", gang="Skull")


async def test_law_and_misrule_moves_in_with_the_rest_of_its_deck(hive):
    boss = hive.arbitrator
    await boss.does("campaign create", name="Sump", system="law-and-misrule")
    gangs = "gang,alignment,rackets\nSaints,law abiding,The Cold Trade\nDogs,outlaw,Witch Seeking; Whisper Brokers"
    await boss.confirms("campaign import", file=upload(gangs))
    await boss.does("campaign start", week=2)
    held = await hive.holdings()
    assert (held["Saints"], len(held["Dogs"])) == (["The Cold Trade"], 2)
    # The book has 26 Rackets.
    assert len(held["Unclaimed"]) == 23 and await hive.books("Dogs", "allegiance") == "Outlaw"


async def test_the_2026_pool_is_filled_beside_each_gangs_first_territory(hive):
    await hive.arbitrator.does("campaign create", name="Sump", system="dominion-2026")
    await hive.arbitrator.confirms(
        "campaign import", file=upload("gang,territories\nSaints,Tunnels x2\nDogs,Tunnels")
    )
    await hive.arbitrator.does("campaign start", week=2)
    # Each gang starts with one and puts three in the pool, and Saints has won one of those.
    unclaimed = (await hive.holdings())["Unclaimed"]
    assert sum(int(name.partition("×")[2] or 1) for name in unclaimed) == 5
