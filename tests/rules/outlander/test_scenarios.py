import pytest

from tests.rules.helpers import replace_row
from tests.support.club import timestamps
from tests.support.names import DOGS, SAINTS

COLUMNS = ("credits", "reputation", "power", "sustenance", "salvage")
SCAVENGING = ["Gunk Tank", "Mining Expedition", "The Big Score"]
RAIDS = ["Settlement Raid", "Market Mayhem", "Stealth Attack"]


def choices(card):
    return card.buttons[: card.buttons.index("I won")]


async def roll(outland, faces):
    outland.started = await outland.saints.does("battle start", opponent=DOGS, own_dice=True)
    return await outland.saints.fills(outland.started, "Roll scenario", faces=faces)


@pytest.mark.parametrize(("weeks", "names"), [(0, SCAVENGING), (4, RAIDS)])
async def test_the_table_by_phase(outland, weeks, names):
    if weeks:
        await outland.advance(weeks)
    for rolls, name in zip((("2 2", "2 3"), ("3 3", "3 4"), ("4 4", "4 5")), names, strict=True):
        for faces in rolls:
            rolled = await roll(outland, faces)
            assert f"Scenario: {name}" in rolled and "Iron Saints attacks" in rolled
            await outland.saints.press(outland.started, "Draw")


@pytest.mark.parametrize(
    ("more", "faces", "chooser"),
    [
        (True, "1 1", DOGS),
        (True, "1 2", DOGS),
        (True, "4 6", SAINTS),
        (True, "6 6", SAINTS),
        (False, "1 1 3 3 2 5", DOGS),
        (False, "6 6 4 1", SAINTS),
    ],
)
async def test_whoever_picks_attacks(outland, more, faces, chooser):
    await outland.build(outland.dogs, *["Gaol"] * more)
    rolled = await roll(outland, faces)
    assert choices(rolled) == [*SCAVENGING, "Prison Break", "Another"]
    picker, other = (outland.dogs, outland.saints) if chooser == DOGS else (outland.saints, outland.dogs)
    await other.refused_press(rolled, "Gunk Tank", "or an Arbitrator")
    assert f"{chooser} attacks" in await picker.press(rolled, "Gunk Tank")


async def test_outposts_shift_the_roll_unless_both_have_one(outland):
    await outland.build(outland.dogs, "Outpost")
    rolled = await roll(outland, "3 3")
    assert choices(rolled) == ["-2: Gunk Tank", "Keep: Mining Expedition", "+2: The Big Score"]
    await outland.saints.press(await outland.dogs.press(rolled, "+2: The Big Score"), "I won")
    await outland.build(outland.saints, "Outpost")
    assert "cancel out.\nScenario: Mining Expedition" in await roll(outland, "3 3")


async def test_an_outpost_shifts_the_roll_onto_a_clubs_row(outland):
    await replace_row(outland, "Outlander Scenarios", 8, "Sump Race")
    await outland.build(outland.dogs, "Outpost")
    rolled = await roll(outland, "3 3")
    assert "· Sump Race" in await outland.dogs.press(rolled, "+2: Sump Race")


async def test_a_vault_cannot_be_raided(outland):
    await outland.build(outland.dogs, "Walls and Gates", "Vault")
    await outland.advance(4)
    await outland.saints.refused("battle start", "has a Vault", opponent=DOGS, scenario="Settlement Raid")
    assert "Roll again.\nScenario roll: 8" in await roll(outland, "2 2 4 4")
    await outland.saints.press(outland.started, "Draw")
    assert (await roll(outland, "6 6")).buttons[3:5] == RAIDS[1:]


async def test_no_challenge_or_outpost_leads_into_a_vault(outland):
    await outland.build(outland.dogs, "Walls and Gates", "Vault", "Outpost")
    await outland.advance(4)
    await outland.saints.does("battle challenge", opponent=DOGS)
    await outland.saints.refused(
        "battle report", "has a Vault", opponent=DOGS, result="win", scenario=RAIDS[0]
    )
    assert choices(await roll(outland, "3 3")) == ["Keep: Market Mayhem", "+2: Stealth Attack"]


async def test_the_picker_attacks_even_if_the_pick_is_never_pressed(outland):
    await outland.build(outland.dogs, "Gaol")
    await outland.advance(4)
    await roll(outland, "1 1")
    card = await outland.saints.does("battle report", opponent=DOGS, result="win", scenario="Market Mayhem")
    assert (
        "Ash Dogs attacked" in outland.card(card) and await outland.books(SAINTS, "raids_won_defending") == 1
    )


@pytest.mark.discord
async def test_a_scenario_can_be_named_later_and_typed_rewards_stand(outland):
    await outland.advance(4)
    card = await outland.saints.does("battle report", opponent=DOGS, result="win")
    await outland.saints.fills(card, "XP and rewards", credits=70)
    await outland.stranger.refused_press(card, "Name scenario", "Only Iron Saints or Ash Dogs")
    menu = await outland.dogs.press(card, "Name scenario")
    await outland.dogs.press(await outland.dogs.press(menu, "Market Mayhem"), "Defender")
    assert await outland.books(SAINTS, "credits", "raids_won_attacking") == (70, 1)
    await outland.saints.refused_press(card, "Name scenario", "has changed since")


async def test_a_second_report_adds_a_scenario_or_differs_on_it(outland):
    await outland.advance(4)
    await outland.saints.does("battle report", opponent=DOGS, result="win")
    loss = {"opponent": SAINTS, "result": "loss", "scenario": "Market Mayhem", "attacked": True}
    await outland.dogs.press(await outland.dogs.refused("battle report", "agrees", **loss), "Add my details")
    assert await outland.books(SAINTS, "raids_won_defending") == 1
    for other in ({"scenario": "Stealth Attack"}, {"attacked": False}):
        assert "Dispute" in (await outland.dogs.refused("battle report", "differs", **loss | other)).buttons


async def test_a_near_miss_of_a_scenario_is_asked_about(outland):
    win = {"opponent": DOGS, "result": "win", "rematch": True}
    await outland.saints.does("battle report", scenario="big score", **win)
    for answer in ("Gunk Tank", "No, as I typed it"):
        asked = await outland.saints.refused(
            "battle report", "Did you mean Gunk Tank", scenario="Gunk Tanks", **win
        )
        card = await outland.saints.press(asked, answer)
    assert "Development · Gunk Tanks" in card and await outland.books(SAINTS, "scavenging_scenarios_won") == 2


@pytest.mark.parametrize("raid", RAIDS)
async def test_no_raids_in_development(outland, raid):
    for command, options in (
        ("battle challenge", {}),
        ("battle start", {}),
        ("battle report", {"result": "win"}),
    ):
        await outland.saints.refused(
            command, "cannot be raided in Development", opponent=DOGS, scenario=raid.lower(), **options
        )
    refusal = await outland.arbitrator("battle start", opponent=DOGS, scenario=raid, gang=SAINTS)
    assert "beat" in await outland.saints.press(await outland.arbitrator.press(refusal, "Override"), "I won")


# On dice that all show their highest, in Expansion: whether the gang attacked, its result, its answers, and its due.
REWARDS = [
    ("Gunk Tank", None, "win", {"count": 3, "chosen": ["Power", "Sustenance"]}, (180, 0, 12, 6, 0)),
    (
        "Gunk Tank",
        None,
        "loss",
        {"count": 1, "chosen": ["Sustenance"], "conduct": ["Yes"]},
        (60, -1, 0, 6, 0),
    ),
    ("Mining Expedition", None, "win", {"count": 3}, (360, 0, 0, 0, 36)),
    ("The Big Score", None, "win", {"count": 3, "faces": "1 1 1 1 1 1 1 3 1"}, (60, 3, 12, 0, 6)),
    ("Settlement Raid", True, "win", {"count": 4, "looted": 110, "chosen": ["Salvage"]}, (110, 3, 0, 0, 24)),
    ("Settlement Raid", True, "loss", {"count": 1, "looted": 20, "chosen": ["Power"]}, (20, 0, 6, 0, 0)),
    ("Settlement Raid", False, "win", {}, (60, 3, 0, 0, 0)),
    ("Market Mayhem", True, "win", {}, (240, 3, 6, 6, 6)),
    ("Market Mayhem", False, "win", {}, (180, 3, 0, 0, 0)),
    ("Market Mayhem", True, "loss", {}, (0, 0, 0, 0, 0)),
    ("Stealth Attack", True, "win", {"chosen": ["Assassination"]}, (120, 1, 3, 3, 0)),
    ("Stealth Attack", True, "win", {"chosen": ["Sabotage"]}, (120, 3, 0, 0, 6)),
    ("Stealth Attack", True, "win", {"chosen": ["Ransack, for Power"]}, (120, 1, 6, 0, 0)),
    ("Stealth Attack", True, "win", {"chosen": ["Ransack, for Sustenance"]}, (120, 1, 0, 6, 0)),
    ("Stealth Attack", True, "win", {"chosen": ["Ransack, for Salvage"]}, (120, 1, 0, 0, 6)),
    ("Stealth Attack", False, "win", {}, (60, 0, 0, 0, 0)),
]


@pytest.mark.parametrize("development", [True, False])
async def test_rewards_and_their_doubling(outland, development):
    saints = outland.saints
    await saints.gets(reputation=5)
    if not development:
        await outland.advance(4)
    outland.dice.always = 6
    for scenario, attacked, result, answers, due in REWARDS[:4] if development else REWARDS:
        before, role = (
            await outland.books(SAINTS, *COLUMNS),
            {} if attacked is None else {"attacked": attacked},
        )
        card = await saints.does(
            "battle report", opponent=DOGS, result=result, scenario=scenario, rematch=True, **role
        )
        form = await saints.press(card, "XP and rewards")
        assert set(form.asks) == {*answers, "faces", *(() if "looted" in answers else ["conduct"])}
        filled = await saints.fill(form, **answers)
        if any(due) and "nothing more" not in filled:
            await saints.press(filled, "Accept rewards")
        gained = tuple(
            now - was for now, was in zip(await outland.books(SAINTS, *COLUMNS), before, strict=True)
        )
        assert gained == (*due[:2], *(amount * (1 + development) for amount in due[2:])), scenario


@pytest.mark.parametrize(
    ("scenario", "crews"),
    [
        ("Gunk Tank", "Random (7) each"), ("Mining Expedition", "Custom (10) each"),
        ("The Big Score", "Custom (10) each"),
        ("Settlement Raid", "Custom (10), defender Random (10)"),
        ("Market Mayhem", "Custom (10), defender Random (10)"),
        ("Stealth Attack", "Custom (10), defender Random (5)"),
    ],
)  # fmt: skip
async def test_crews(server, scenario, crews):
    assert crews in await server.stranger.does("rule", name=scenario)


async def test_moving_a_battle_to_development_doubles_with_the_same_dice(outland):
    await outland.advance(4)
    card = await outland.saints.does(
        "battle report", opponent=DOGS, result="win", scenario="Mining Expedition"
    )
    await outland.saints.press(
        await outland.saints.fills(card, "XP and rewards", count=1, faces="1 2 3 4"), "Accept rewards"
    )
    await outland.arbitrator.confirms("arbitrator correct", battle=1, week=3, reason="late")
    assert await outland.books(SAINTS, "credits", "salvage") == (30, 14)


async def test_materials_share_a_line_when_a_roster_needs_room_for_xp(outland):
    await outland.saints.enlists(Boss=("leader", 100))
    form = await outland.saints.press(
        await outland.saints.does("battle report", opponent=DOGS, result="win"), "XP and rewards"
    )
    await outland.saints.refused_form(form, "an amount and a name", several="5 6")
    await outland.saints.fill(form, power=3, several="Salvage: 1,000 and d3 sustenance")
    assert await outland.books(SAINTS, *COLUMNS[2:]) == (13, 11, 1000)


@pytest.mark.discord
async def test_the_whole_campaign(outland):
    club, saints, dogs = outland, outland.saints, outland.dogs

    async def next_week():
        await club.wait(days=7)
        return await club.in_full(*club.posts())

    async def fight(winner, opponent, scenario, role=None, **answers):
        card = await winner("battle report", opponent=opponent, result="win", scenario=scenario)
        if role:
            card = await winner.press(card, role)
        if answers:
            await winner.press(await winner.fills(card, "XP and rewards", **answers), "Accept rewards")

    # Week 1: the Saints pay 10 Power and 5 Sustenance for a Scrap Mine.
    # They mine two sites: 100 credits, 2 x 10 Salvage.
    await saints.does("settlement build", structure="Scrap Mine")
    await fight(saints, DOGS, "Mining Expedition", count=2, faces="1 2 3 4 1 2 3 4")
    opening = await next_week()
    assert (
        "Iron Saints: +10 Power, +10 Sustenance and +10 Salvage" in opening and len(timestamps(opening)) == 1
    )
    # Week 2: a Chasm takes their 30 Salvage. The Dogs carry off one gunk: 60 credits, 2 x 5 Power.
    await saints.does("settlement build", structure="Chasm")
    await fight(dogs, SAINTS, "Gunk Tank", count=1, chosen=["Power"], faces="6 5")
    await next_week()
    # Week 3: the Saints take one casket of Sustenance: 20 credits, 2 x 3 Sustenance, 2 Reputation.
    await club.restart()
    club.dice.load(2)
    await fight(saints, DOGS, "The Big Score", count=1, faces="1 1 2 3")
    assert "Downtime begins" in await next_week()
    # Week 4: the Chasm is scrapped for 15 and a Watchtower built for 20. A side battle counts for nothing.
    await saints.does("settlement scrap", structure="Chasm")
    await saints.does("settlement build", structure="Watchtower")
    await dogs.does("battle report", opponent=SAINTS, result="win", scenario="Gunk Tank")
    assert "Expansion begins" in await next_week()
    # Weeks 5 and 6: the Dogs' raid pays 240 credits, 1 of each Material and 1 Reputation.
    # The Saints' defence pays 30 credits.
    club.dice.load(1, 6, 6, 6, 6)
    await fight(dogs, SAINTS, "Market Mayhem", "Attacker")
    await next_week()
    club.dice.load(3)
    await fight(saints, DOGS, "Stealth Attack", "Defender")
    await next_week()
    for player, wealth in ((saints, 1150), (dogs, 1300)):
        assert "/gang totals" in await player("todo")
        await player.does("gang totals", wealth=wealth)
    finale = await next_week()

    assert await club.books(SAINTS, *COLUMNS) == (150, 3, 70 - 10, 70 - 5 + 6, 60 + 20 - 30 + 15 - 20)
    assert await club.books(DOGS, *COLUMNS) == (300, 2, 70 + 10 + 1, 70 + 1, 1)
    for line in (
        "Lord of the Badzones: Iron Saints (Structures: 4)",
        "Outland Raider: Ash Dogs (raids won attacking: 1)",
        "Outland Defender: Iron Saints (raids won defending: 1)",
        "Scavenger: Iron Saints (scavenging scenarios won: 2)",
        "Master of Coin: Ash Dogs (Wealth: 1,300)",
    ):
        assert line in finale


async def test_results_only(server):
    created = await server.arbitrator.does("campaign create", name="Frontier", system="outlander")
    await server.arbitrator.press(created, "Results only")
    for player, name in ((server.order, SAINTS), (server.free, DOGS)):
        assert not (await player.does("gang join", name=name)).buttons
    assert "collect the Materials" in await server.arbitrator.press(created, "Start")
    await server.order.refused("settlement build", "Results only")
    await server.order.does("battle report", opponent=DOGS, result="win", scenario="Gunk Tank")
    finale = await server.advance(7)
    assert "Scavenger: Iron Saints" in finale and "also awards Lord of the Badzones" in finale
