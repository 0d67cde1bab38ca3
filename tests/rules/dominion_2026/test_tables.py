"""Every row of every table, by a typed roll."""

import pytest

from tests.rules.dominion_2026.conftest import PROFILE
from tests.support.names import DOGS, SAINTS

TERRITORIES = [
    ("11 12", "Bullet Den", 15, "or 30 credits off an Ammo-Jack", "free Reload"),
    ("13 14", "Rogue Doc Shop", 15, "or 30 credits off a Rogue Doc", "two Injury dice"),
    ("15 16", "Mess Shack", 15, "or 30 credits off a Slopper", "+1 Leadership"),
    ("21 22", "Drinking Hole", 15, "or 30 credits off a Hive Watcher", "No ranged weapons in round 1"),
    ("23 24", "Fence Hangout", 15, "or 30 credits off a Dome Runner", "D3×10 more"),
    ("25 26", "Bounty Den", 25, "", "second Side Job"),
    ("31 32", "Generatorium", 15, "+1 Reputation", "Visibility rules are ignored"),
    ("33 34", "Corpse Farm", 25, "", "pays 10 credits"),
    ("35 36", "Tunnels", 20, "", "Tunnel Warfare"),
    ("41 42", "Tech Bazaar", 15, "1 Trade Point", "No Blast or Template"),
    ("43 44", "Promethium Cache", 15, "or 3 hazard suits", "Blaze"),
    ("45 46", "Collapsed Dome", 20, "", "Agility"),
    ("51 52", "Bone Shrine", 25, "", "shrine marker"),
    ("53 54", "Mine Workings", 20, "or 2 respirators", "Visibility (18″)"),
    ("55 56", "Gambling Den", 15, "+1 Reputation", "re-roll one die"),
    ("61 62", "Synth Still", 20, "", "+1 AP"),
    ("63 64", "Old Ruins", 20, "", "+1 Save"),
    ("65 66", "Fighting Pit", 25, "", "+1 XP"),
]


@pytest.mark.parametrize(
    ("rolls", "name", "income", "boon", "effect"), TERRITORIES, ids=[t[1] for t in TERRITORIES]
)
async def test_a_territory(sump, rolls, name, income, boon, effect):
    await sump.open(rolls, rosters=False)
    assert any(held.startswith(f"{name} ×") for held in (await sump.holdings())["Unclaimed"])
    card = await sump.saints.does("battle start", opponent=DOGS, stake=name)
    assert f"{name}: {income} credits a cycle" in card and boon in card
    assert effect in card.text.partition("Battlefield Effect: ")[2].splitlines()[0]
    await sump.saints.press(card, "I won")
    await sump.advance()
    # 20 for the win, 15 each for the Settlement and a Bullet Den, and 10 for each Reputation.
    reputation = 2 + (boon == "+1 Reputation")
    assert await sump.books(SAINTS, "credits", "reputation") == (50 + income + 10 * reputation, reputation)


@pytest.mark.parametrize(
    ("face", "deployment", "objective", "crew", "crews", "job"),
    [
        (
            1,
            "Sniping Range. Deploy 12″",
            "King of the Hive",
            "Escalating Engagement\nD3 Reinforcements arrive a round",
            "Hybrid (3+D3) and Reinforcements (5) each",
            "Stitch 'em Up",
        ),
        (2, "Face Off. Deploy 9″", "Turf War", "Hold Nothing Back!", "Custom (10) each", "The Package"),
        (3, "Stand Off. Deploy 6″", "Tunnel Clash", "Patrol", "Hybrid (3+4) each", "Settle a Score"),
        (
            4,
            "Ambush",
            "Object Lesson",
            "Surprise Attack",
            "attacker Hybrid (4+4), defender Custom (3) and Reinforcements (7)",
            "Crippling Strike",
        ),
        (5, "Free For All", "Flank 'em", "Strike Force", "Custom (5) each", "Spread Unrest"),
        (
            6,
            "Chance Encounter",
            "Burn Them Out",
            "Scouting Force",
            "Hybrid (D3+5) each",
            "Protect the Future",
        ),
    ],
)
async def test_a_row_of_each_scenario_table(sump, face, deployment, objective, crew, crews, job):
    await sump.open()
    await sump.saints.does("battle start", opponent=DOGS, stake="Bullet Den", faces=f"{face} " * 4)
    card = sump.card()
    assert f"Deployment: {deployment}" in card and f"Objective: {objective}." in card
    assert f"Crew: {crew}" in card and f"Crews: {crews}." in card and f"Side Job of {SAINTS}: {job}." in card


FIT = "M 5″ · WS 4+ · BS 4+ · S 3 · T 3 · W 2 · I 3 · A 1 · Sv 5+ · Ld 7 · Cl 7 · Wil 7 · Int 7"
AS_FOR_A_FIGHTER = [
    ("11 3", "Lesson Learnt", "3 XP", None),
    ("12", "Eternal Enmity", f"Eternal Enmity against {DOGS}", None),
    ("13", "Bitter Enmity", f"Bitter Enmity against {DOGS}", None),
    ("14", "Personal Enmity", f"Personal Enmity against {DOGS}", None),
    ("61 1", "Captured", "dead", None),
    ("62 2 4", "asks 40 credits", f"captive of {DOGS}", None),
    ("61 4 6", "asks 60 credits", f"captive of {DOGS}", None),
    ("61 5", "Escaped", "Recovery", None),
    ("62 6", "Escaped", "Recovery", None),
]
INJURIES = [
    ("15", "Horrid Scars", "Horrid Scars", None),
    ("16", "Impressive Scars", "Impressive Scars", ("Ld 7", "Ld 8")),
    *((roll, "Out Cold", "50 cr\n", None) for roll in ("21", "26")),
    *((roll, "Grievous Wound", "Recovery", None) for roll in ("31", "46")),
    ("51", "Eye Injury", "Recovery", ("BS 4+", "BS 5+")),
    ("52", "Hand Injury", "Recovery", ("WS 4+", "WS 5+")),
    ("53", "Hobbled", "Recovery", ("M 5", "M 4")),
    ("54", "Spinal Injury", "Recovery", ("S 3", "S 2")),
    ("55", "Enfeebled", "Recovery", ("T 3", "T 2")),
    ("56", "Head Injury", "Recovery", ("Ld 7", "Ld 6")),
    *((roll, "Critical Injury", "Critical Injury", None) for roll in ("63", "65")),
    ("66", "Memorable Death", "dead", None),
]
DAMAGE = [
    *((roll, "Percussive Repair", "50 cr\n", None) for roll in ("15", "16")),
    *((roll, "Superficial Damage", "50 cr\n", None) for roll in ("21", "26")),
    *((roll, "Major Damage", "Recovery", None) for roll in ("31", "46")),
    *((roll, "Busted Sights", "Recovery", ("BS 4+", "BS 5+")) for roll in ("51", "52")),
    ("53", "Drive System Fault", "Recovery", ("M 5", "M 4")),
    ("54", "Buckled Frame", "Recovery", ("T 3", "T 2")),
    *((roll, "Engine Fracture", "Recovery", ("W 2", "W 1")) for roll in ("55", "56")),
    *((roll, "Critical Damage", "Critical Damage", None) for roll in ("63", "65")),
    ("66", "Catastrophic Explosion!", "dead", None),
]


@pytest.mark.parametrize(
    ("rank", "faces", "result", "on_card", "change"),
    [
        *(("ganger", *row) for row in AS_FOR_A_FIGHTER + INJURIES),
        *(("vehicle", *row) for row in AS_FOR_A_FIGHTER + DAMAGE),
    ],
)
async def test_going_out_of_action(sump, rank, faces, result, on_card, change):
    await sump.open(rosters=False)
    await sump.saints.does("fighter add", name="Cole", type=rank, cost=50, profile=PROFILE)
    assert result in await sump.hurt("Cole", faces)
    card = await sump.saints.card("Cole")
    assert on_card in card and (FIT.replace(*change) if change else FIT) in card


async def test_injuries_add_up_and_percussive_repair_mends_one(sump):
    await sump.open(rosters=False)
    await sump.saints.does("fighter add", name="Rig", type="vehicle", cost=50, profile=PROFILE)
    for faces, movement in (("53", 4), ("53", 3), ("15", 4)):
        await sump.hurt("Rig", faces)
        assert f"M {movement}″" in await sump.saints.card("Rig")


@pytest.mark.parametrize(
    ("fee", "faces", "on_card"),
    [
        ("(30 cr)", "1", "dead"),
        ("(30 cr)", "2 1", "Eye Injury"),
        ("(30 cr)", "3 6", "Head Injury"),
        ("(30 cr)", "4", "75 cr\n"),
        ("(30 cr)", "6", "75 cr\n"),
        (", +1 to the roll (80 cr)", "1 3", "Hobbled"),
        (", +3 to the roll (180 cr)", "1", "75 cr\n"),
        (", +3 to the roll (180 cr)", "6", "75 cr\n"),
    ],
)
async def test_a_medical_escort(sump, fee, faces, on_card):
    await sump.open()
    await sump.saints.gets(credits=200)
    await sump.hurt("Cole", "63")
    await sump.advance()
    await sump.plans(
        sump.saints, care=[f"Doc for Cole{' ' * fee.startswith('(')}{fee}"], work=[], faces=faces
    )
    card = await sump.saints.card("Cole")
    assert on_card in card and "Recovery" not in card and "Critical" not in card
    assert await sump.books(SAINTS, "credits") == 240 - int(fee.split("(")[1].split()[0])


ADVANCEMENTS = [
    (["1 1"], 5, {"Leadership": "Ld 8", "Intelligence": "Int 8", "Random Primary skill": ""}),
    (["1 2", "2 2"], 5, {"Cool": "Cl 8", "Willpower": "Wil 8"}),
    (["1 4"], 10, {"Chosen Primary skill": "", "Random Secondary skill": ""}),
    (["3 3"], 10, {"Initiative": "I 4", "Movement": "M 6″"}),
    (["3 4", "4 4"], 15, {"Chosen Secondary skill": ""}),
    (["4 5"], 15, {"Weapon Skill": "WS 3+", "Ballistic Skill": "BS 3+"}),
    (["5 5"], 20, {"Strength": "S 4", "Toughness": "T 4"}),
    (["5 6"], 20, {"Wounds": "W 3", "Attacks": "A 2", "Save": "Sv 4+"}),
    (["6 6"], 30, {"Any skill": ""}),
]


@pytest.mark.parametrize(
    ("row", "faces", "choice"),
    [
        (n, faces, choice)
        for n, (rolls, _, choices) in enumerate(ADVANCEMENTS)
        for faces in rolls
        for choice in choices
    ],
)
async def test_an_advancement_is_from_its_row_or_a_lower_one(sump, row, faces, choice):
    await sump.open(rosters=False)
    await sump.saints.does("fighter add", name="Abel", type="leader", cost=100, profile=PROFILE, xp=2)
    await sump.advance()
    await sump.plans(sump.saints, work=[], faces=faces)
    asked = await sump.saints("fighter advance", fighter="Abel")
    open_to = {f"{name} (+{cost})" for _, cost, choices in ADVANCEMENTS[: row + 1] for name in choices}
    assert set(asked.buttons) == open_to
    _, cost, choices = ADVANCEMENTS[row]
    await sump.saints.press(asked, f"{choice} (+{cost})")
    card = await sump.saints.card("Abel")
    assert f"{100 + cost} cr · 4 XP" in card and choices[choice] in card and f"Advancements: {choice}" in card


async def test_every_rank_and_threshold(sump):
    ranks = {
        "Rookie": (4, 7, 10),
        "Gang Member": (13, 19, 25, 31),
        "Gang Exemplar": (37, 49, 61, 73),
        "Gang Hero": (85, 97, 109, 121),
        "Gang Legend": (133, 157, 181, 205),
        "Legend of the Underhive": (229,),
    }
    await sump.open(rosters=False)
    for rank, xp in ((rank, xp) for rank, thresholds in ranks.items() for xp in thresholds):
        await sump.saints.does("fighter add", name=f"At {xp}", type="champion", cost=100, xp=xp - 1)
        assert f"The next Advancement is at {xp} XP" in await sump.saints.card(f"At {xp}")
        await sump.saints.does("fighter xp", fighter=f"At {xp}", amount=1)
        assert f"{rank}, with 1 Advancement to roll" in await sump.saints.card(f"At {xp}")
