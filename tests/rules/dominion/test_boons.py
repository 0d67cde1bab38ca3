import pytest

from tests.support.names import DOGS, SAINTS

# On dice that all show 3: credits after a battle and Reputation, for any gang and then for the House.
BOONS = {
    "Settlement": ((30, 1), None, None),
    "Old Ruins": ((30, 0), None, None),
    "Rogue Doc Shop": ((0, 0), None, None),
    "Promethium Cache": ((0, 0), None, None),
    "Wastes": ((0, 0), None, None),
    "Sludge Sea": ((0, 0), None, None),
    "Workshop": ((0, 0), None, None),
    "Collapsed Dome": ((0, 0), None, None),
    "Refuse Drift": ((30, 0), "Cawdor", (30, 1)),
    "Corpse Farm": ((0, 0), "Cawdor", (0, 1)),
    "Bone Shrine": ((30, 0), "Cawdor", (60, 2)),
    "Drinking Hole": ((0, 1), "Delaque", (0, 2)),
    "Gambling Den": ((40, 1), "Delaque", (40, 2)),
    "Needle Ways": ((0, 0), "Delaque", (0, 0)),
    "Synth Still": ((0, 0), "Escher", (0, 1)),
    "Stinger Mould Sprawl": ((0, 0), "Escher", (0, 1)),
    "Narco Den": ((15, 0), "Escher", (30, 1)),
    "Slag Furnace": ((15, 0), "Goliath", (15, 2)),
    "Fighting Pit": ((0, 0), "Goliath", (0, 2)),
    "Smelting Works": ((15, 0), "Goliath", (30, 0)),
    "Mine Workings": ((30, 0), "Orlock", (30, 2)),
    "Tunnels": ((0, 0), "Orlock", (0, 1)),
    "Toll Crossing": ((15, 0), "Orlock", (15, 0)),
    "Generatorium": ((0, 0), "Van Saar", (0, 1)),
    "Archaeotech Device": ((0, 0), "Van Saar", (0, 2)),
    "Tech Bazaar": ((30, 0), "Van Saar", (30, 1)),
}


async def boons(hive, gang=SAINTS, settlement=(30, 1)):
    """What it gains from a battle, and its Reputation, beyond a Settlement's and the 1 that all start with."""
    before = await hive.books(gang, "credits")
    hive.card = await hive.fight(hive.saints, DOGS)
    credits, reputation = await hive.books(gang, "credits", "reputation")
    return credits - before - settlement[0], reputation - 1 - settlement[1]


@pytest.mark.parametrize("name", BOONS)
async def test_every_territory(hive, name):
    usual, house, enhanced = BOONS[name]
    await hive.begin(houses=(house or "Escher", "Venators"))
    hive.dice.always = 3
    for gang in (SAINTS, DOGS):
        await hive.give(gang, name)
    assert [await boons(hive, SAINTS), await boons(hive, DOGS)] == [enhanced or usual, usual]


@pytest.mark.parametrize(
    ("house", "held", "credits"),
    [
        ("Escher", ("Narco Den", "Synth Still"), 60),
        ("Goliath", ("Smelting Works", "Slag Furnace"), 75),
        ("Van Saar", ("Tech Bazaar", "Archaeotech Device"), 60),
        ("Orlock", ("Tech Bazaar", "Archaeotech Device"), 30),
    ],
)
async def test_a_house_earns_more_from_a_pair(hive, house, held, credits):
    await hive.begin(houses=(house,))
    hive.dice.always = 3
    await hive.give(SAINTS, *held)
    assert (await boons(hive))[0] == credits


async def test_the_rest_show_on_the_card_or_when_buying(hive):
    await hive.begin(houses=("Delaque", "Van Saar"))
    shown = {
        SAINTS: {
            "Needle Ways": "up to 6 fighters have Infiltrate", "Drinking Hole": "name 3 enemies",
            "Gambling Den": "misses the battle", "Promethium Cache": "incendiary", "Tunnels": "up to 3 fighters may",
        },
        DOGS: {
            "Sludge Sea": "choke gas", "Fighting Pit": "2 equipped Hive Scum", "Generatorium": "Pitch Black",
            "Archaeotech Device": "two shared traits", "Needle Ways": "up to 3 fighters have Infiltrate",
        },
    }  # fmt: skip
    for gang, texts in shown.items():
        await hive.give(gang, *texts, "Synth Still", "Tech Bazaar")
    card = await hive.saints.does("battle start", opponent=DOGS, stake="nothing", own_dice=True)
    assert all(text in card for texts in shown.values() for text in texts.values())
    bought = await hive.saints.confirms("gang buy", item="Knife", price=0)
    assert "are Common" in bought and "Haggle" in bought
    for faces, result in (("1 2", "Nothing"), ("3 3", "Common"), ("3 4", "Rare")):
        assert f"Haggle: {result}" in await hive.saints.does("roll table", name="Haggle", faces=faces)


@pytest.mark.parametrize(("faces", "rank"), [("1 6 5", "Juve"), ("1 6 6", "Ganger"), ("1 5 5", None)])
async def test_the_recruit_roll(hive, faces, rank):
    await hive.begin()
    await hive.saints.enlists(Boss=("leader", 100))
    card = await hive.fight(hive.saints, DOGS, faces=faces)
    assert [b for b in card.buttons if b.startswith("Take")] == [f"Take the {rank} (Settlement)"] * bool(rank)
    if rank:
        assert f"joins as New {rank} 1" in await hive.saints.press(card, f"Take the {rank} (Settlement)")


async def test_dome_runners_and_outlaws(hive):
    await hive.begin()
    hive.dice.always = 3
    await hive.saints.gets(reputation=3)
    await hive.saints.enlists(**{"Dome Runner Jo": ("hanger-on", 20), "Old Dome-runner": ("hanger-on", 20)})
    await hive.give(SAINTS, "Old Ruins", "Workshop", "Rogue Doc Shop")
    assert (await boons(hive))[0] == 50
    assert "Hangers-on leave" in await hive.saints.confirms("gang outlaw")
    assert (await boons(hive))[0] == 30 + 60
    await hive.saints.refused("gang outlaw", "only once", outlaw=False)


@pytest.mark.parametrize(
    ("faces", "credits", "hurt"), [((1, 2, 6), 90, False), ((4, 2, 4, 1, 4, 4), 0, True)]
)
async def test_a_collapsed_dome(hive, faces, credits, hurt):
    await hive.begin()
    await hive.saints.enlists(Boss=("leader", 100))
    await hive.give(SAINTS, "Collapsed Dome")
    card = await hive.fight(hive.saints, DOGS)
    assert [b for b in card.buttons if "dice" in b] == [f"{n} dice" for n in range(2, 7)]
    hive.dice.load(*faces)
    await hive.saints.press(card, "3 dice")
    assert await hive.books(SAINTS, "credits") == 10 + credits
    assert (
        "Hand Injury" in await hive.saints.card("Boss") or "Recovery" in await hive.saints.card("Boss")
    ) == hurt


@pytest.mark.parametrize(("house", "sick"), [("Orlock", True), ("Cawdor", False)])
async def test_a_double_in_a_refuse_drift(hive, house, sick):
    await hive.begin(houses=(house,))
    await hive.saints.enlists(Boss=("leader", 100))
    await hive.give(SAINTS, "Refuse Drift")
    assert (await boons(hive, settlement=(10, 1)))[0] == 10
    assert ("Recovery" in await hive.saints.card("Boss")) == sick


@pytest.mark.parametrize(("house", "each"), [("Orlock", 30), ("Cawdor", 60)])
async def test_a_corpse_farm_pays_for_the_dead_of_both_sides(hive, house, each):
    await hive.begin(houses=(house,))
    hive.dice.always = 3
    await hive.saints.enlists(Abel=("ganger", 50), Bo=("ganger", 50))
    await hive.give(SAINTS, "Corpse Farm")
    card = await hive.fight(hive.saints, DOGS)
    await hive.dogs.fills(card, "Casualties", out=3, dead=2)
    hurt = await hive.saints.fills(card, "Casualties", out=["Abel", "Bo"], faces="66 61")
    await hive.saints.press(hurt, "Let Bo die")
    assert await hive.books(SAINTS, "credits") == 30 + 4 * each
    await hive.arbitrator.confirms("arbitrator void", battle=1, reason="never played")
    assert await hive.books(SAINTS, "credits") == 0


@pytest.mark.parametrize(
    ("card", "mine", "theirs"), [(13, 150, 10), (23, 65, 10), (27, 10, 10), (52, 10, 10), (53, 0, 20)]
)
async def test_a_gambling_den(hive, card, mine, theirs):
    """The Ace of Spades, the Jack of Clubs, two red cards and a Joker."""
    await hive.begin()
    await hive.give(SAINTS, "Gambling Den")
    hive.dice.load(card)
    await hive.fight(hive.saints, DOGS)
    assert [await hive.books(gang, "credits") for gang in (SAINTS, DOGS)] == [mine, theirs]


@pytest.mark.parametrize("house", ["Orlock", "Escher"])
async def test_a_stinger_mould_sprawl_re_rolls_one_injury(hive, house):
    await hive.begin(houses=(house,))
    await hive.saints.enlists(**dict.fromkeys("ABC", ("ganger", 50)))
    await hive.give(SAINTS, "Stinger Mould Sprawl")
    hurt = await hive.saints.fills(
        await hive.fight(hive.saints, DOGS), "Casualties", out=list("ABC"), faces="61 44 66"
    )
    assert ("Re-roll for C" in hurt.buttons) == (house == "Escher") != ("C is dead" in hurt)
    hive.dice.load(*[5, 5] * (house == "Escher"), 2, 1)
    assert "A: Out Cold" in await hive.saints.press(hurt, "Re-roll for A")
    await hive.saints.refused_press(hurt, "Re-roll for B", "decided already")
    await hive.fight(hive.saints, DOGS)
    assert "Injuries:" in await hive.saints.card("B")


async def capture(hive):
    await hive.begin(gangs=3)
    await hive.dogs.enlists(Cole=("ganger", 50))
    await hive.dogs.fills(await hive.fight(hive.saints, DOGS), "Casualties", out=["Cole"], faces="55 1")


@pytest.mark.discord
async def test_captives_work_a_mine_and_stay_with_it(hive):
    await capture(hive)
    await hive.saints.refused("captive work", "holds no Mine Workings", fighter="Cole")
    await hive.give(SAINTS, "Mine Workings")
    await hive.dogs.refused("captive work", "Only saints", fighter="Cole")
    await hive.saints.does("captive work", fighter="Cole")
    assert (await boons(hive, settlement=(10, 1)))[0] == 20
    await hive.saints.refused("captive sell", "never sold", fighter="Cole")
    give = {"territory": "Mine Workings", "reason": "test"}
    await hive.arbitrator.does("territory give", gang=SAINTS, to="Sump Rats", **give)
    assert "challenges Sump Rats" in await hive.dogs.does("captive rescue", fighter="Cole")
    assert "Cole is freed" in await hive.arbitrator.does("territory give", gang="Sump Rats", to=DOGS, **give)


@pytest.mark.discord
async def test_a_territory_buys_back_a_captive_and_a_rescue_has_no_stake(hive):
    await capture(hive)
    await hive.give(DOGS, "Old Ruins")
    await hive.dogs.refused("territory trade", "never staked or lost", territory="Settlement", fighter="Cole")
    rescue = await hive.saints.press(await hive.dogs.does("captive rescue", fighter="Cole"), "Accept")
    await hive.saints.press(await hive.dogs.press(rescue, "Start the battle"), "I won")
    offer = await hive.dogs.does("territory trade", territory="old ruins", fighter="Cole")
    await hive.dogs.refused_press(offer, "Take Old Ruins", "Only saints")
    await hive.saints.press(offer, "Take Old Ruins")
    assert "Old Ruins" in (await hive.holdings())[SAINTS] and "captive" not in await hive.dogs.card("Cole")


# On dice that all show 1: credits with none, one and both of its links.
RACKETS = {
    "Narco-Distribution": ("Out-Hive Smuggling Routes", "Ghast Prospecting", 10, 20, 30),
    "Out-Hive Smuggling Routes": ("Ghast Prospecting", "The Cold Trade", 10, 20, 30),
    "Ghast Prospecting": ("Out-Hive Smuggling Routes", "Caravan Route Control", None, 20, 40),
    "The Cold Trade": ("Out-Hive Smuggling Routes", "Spire Patronage", None, 10, 20),
    "Life Coin Exchange": ("Whisper Brokers", "Corpse Guild Bond", None, 10, 10),
    "Xenos Beast Trafficking": ("Out-Hive Smuggling Routes", "Blood Pits", None, 10, 20),
    "Whisper Brokers": ("Life Coin Exchange", "Peddlers of Forbidden Lore", None, None, None),
    "Archaeotech Auctioning": ("Proxies of the Omnissiah", "The Cold Trade", 0, 0, 0),
    "Witch Seeking": ("Redemptionist Backers", "Slave Guild Bond", None, None, None),
    "Redemptionist Backers": ("Promethium Guild Bond", "Witch Seeking", None, 10, 20),
    "Proxies of the Omnissiah": ("Archaeotech Auctioning", "Promethium Guild Bond", None, 10, 10),
    "Gambling Empire": ("Blood Pits", "Whisper Brokers", 20, 20, 20),
    "Blood Pits": ("Slave Guild Bond", "Xenos Beast Trafficking", None, None, 20),
    "Spire Patronage": ("Proxies of the Omnissiah", "Blood Pits", 20, 20, 20),
    "Bullet Cutting": ("Proxies of the Omnissiah", "Blood Pits", None, 10, 20),
    "Settlement Protection": ("Water Guild Bond", "Bullet Cutting", 10, 20, 30),
    "Caravan Route Control": ("Guild of Coin Bond", "The Cold Trade", 10, 20, 30),
    "Wyrd Trade": ("Peddlers of Forbidden Lore", "Whisper Brokers", None, 20, 30),
    "Production Skimming": ("Slave Guild Bond", "Caravan Route Control", 10, 20, 30),
    "The Resurrection Game": ("Corpse Guild Bond", "Peddlers of Forbidden Lore", None, 20, 20),
    "Peddlers of Forbidden Lore": ("Wyrd Trade", "The Resurrection Game", None, 20, 20),
    **{
        f"{guild} Bond": ("Whisper Brokers", "Witch Seeking", 10, 20, 30)
        for guild in ("Corpse Guild", "Slave Guild", "Promethium Guild", "Guild of Coin", "Water Guild")
    },
}


async def test_every_racket_and_its_links(hive):
    await hive.begin("helmawrs-war", rulings={"deck": "rackets"})
    await hive.arbitrator.refused(
        "arbitrator ruling", "cannot change now", ruling="deck", value="territories"
    )
    for name, (first, second, *due) in RACKETS.items():
        paid = []
        for racket in (name, first, second):
            await hive.give(DOGS, racket)
            lines = (await hive.fight(hive.dogs, SAINTS)).text.splitlines()
            paid.append(
                next(
                    (int(line.split("+")[1].split()[0]) for line in lines if f"{DOGS}: {name} +" in line),
                    None,
                )
            )
        assert paid == due, name
        await hive.give(DOGS, name, first, second, change="remove")
    await hive.give(DOGS, "Spire Patronage", "Archaeotech Auctioning")
    card = await hive.fight(hive.dogs, SAINTS, "loss", faces="2 5")
    assert "Spire Patronage" not in card and "Archaeotech Auctioning +70" in card
