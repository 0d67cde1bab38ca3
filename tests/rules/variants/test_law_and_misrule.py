"""Law and Misrule, which is a rules file over Dominion."""

from itertools import chain

import pytest

from rules.dominion.boons.book import RACKETS
from tests.support.monkey import Monkey


@pytest.fixture
async def law(hive):
    """On dice that show 1, the Saints are dealt the first two Rackets, and the Dogs the next two."""
    await hive.begin(system="law-and-misrule", start=False)
    await hive.saints.does("gang allegiance", allegiance="law abiding")
    await hive.dogs.does("gang outlaw", outlaw=True)
    hive.opening = await hive.arbitrator.does("campaign start")
    return hive


async def test_law_and_misrule_deals_two_rackets_each_and_pools_the_rest(law):
    assert "Law and Misrule" in law.created and "Founding budget: 1,000 credits" in law.joined
    assert "Week 1 of 7 · Expansion" in law.opening and "Ascendancy" not in law.opening
    held = await law.holdings()
    assert held["Iron Saints"] == ["Narco-Distribution", "Out-Hive Smuggling Routes"]
    assert len(held["Ash Dogs"]) == 2 and sorted(chain(*held.values())) == sorted(RACKETS)
    racket = await law.stranger.does("rule", name="Wyrd Trade")
    assert "2D6×10 credits with" in racket and "Ghast is Common." in racket
    await law.stranger.does("gang join", name="Late")
    held = await law.holdings()
    assert (len(held["Late"]), len(held["Unclaimed"])) == (2, 20)


async def test_more_than_ten_gangs_double_the_rackets_and_none_has_two_bonds(hive):
    hive.dice.always = None
    await hive.begin(system="law-and-misrule", gangs=0, start=False)
    for number in range(11):
        await hive.member(f"p{number}").does("gang join", name=f"Gang {number}")
    await hive.arbitrator.does("campaign start")
    held = await hive.holdings()
    assert sum(2 if "×2" in name else 1 for name in held.pop("Unclaimed")) == 52 - 22
    assert all(len(names) == 2 and not all("Bond" in name for name in names) for names in held.values())


async def test_law_and_misrule_to_its_triumphs(law):
    law.dice.load(3, 3)
    started = await law.saints.does("battle start", opponent="Ash Dogs", stake="Wyrd Trade")
    assert {"Ambush", "Marauders"} <= set(started.buttons) and "3 doses of Ghast" in started
    await law.saints.press(started, "Marauders")
    await law.saints.does("battle report", opponent="Ash Dogs", result="win")
    # Narco-Distribution has one of its links, for 2D6×10, and the Smuggling Routes none, for D6×10.
    assert await law.books("Iron Saints", "credits", "territories") == (30, 3)
    assert "Downtime begins" in await law.advance(3)
    assert "Justice begins" in await law.advance()
    await law.dogs.refused("battle start", "cannot be staked", opponent="Iron Saints", stake="Blood Pits")
    await law.dogs.gets(leaders_hit=1, reputation=4)
    final = await law.advance(3)
    assert "Racketeer: Iron Saints (Rackets: 3)" in final and "Hit Man: Ash Dogs" in final
    assert "Muscle: nobody, on a tie" in final and "Lord of Law or Misrule: Ash Dogs" in final
    assert "Law Abiding 1 – Outlaw 2. Outlaw tips the balance." in final and "Dominator" not in final


async def my_turn(player, opponent):
    started = await player.does("battle start", opponent=opponent, scenario="Ambush", stake="Nothing")
    return await player.press(started, "My turn")


async def test_expansion_ends_with_the_week_in_which_the_last_racket_is_taken(law):
    for racket in (await law.holdings())["Unclaimed"][1:]:
        await law.arbitrator.does("territory pool", change="remove", territory=racket)
    assert "Week 2 of 7 · Expansion" in await law.advance()
    await law.fight(law.dogs, "Iron Saints", stake="Life Coin Exchange")
    week = await law.advance()
    assert "Every Racket is held, so Expansion ends early." in week and "Week 3 of 6 · Downtime" in week
    assert "Week 4 of 6 · Justice" in await law.advance()


async def test_on_a_2_the_gang_with_more_rackets_picks_the_scenario(law):
    await law.give("Ash Dogs", "Wyrd Trade")
    started = await law.saints.does("battle start", opponent="Ash Dogs", stake="Nothing")
    told = await law.in_full(started)
    assert "Most Rackets" in told and "Rackets: Iron Saints 2, Ash Dogs 3." in told


async def test_a_boon_that_needs_links_waits_for_them(law):
    await law.give("Iron Saints", "Life Coin Exchange", "Whisper Brokers")
    started = await law.saints.does("battle start", opponent="Ash Dogs", scenario="Ambush", stake="Nothing")
    assert "D3 more tactics" in started and "Fearsome" not in started
    await law.give("Iron Saints", "Corpse Guild Bond")
    assert "all your fighters are Fearsome" in await law.saints.does("battle show", battle=1)


@pytest.mark.discord
async def test_free_hired_guns_come_once_a_battle_and_a_gambling_empire_bars_no_leader(law):
    await law.dogs.enlists(Vex=("leader", 200), Yarl=("ganger", 80))
    await law.give("Iron Saints", "Life Coin Exchange", "Gambling Empire")
    turn = await my_turn(law.saints, "Ash Dogs")
    scum, hunter = (f"{guns} (Life Coin Exchange)" for guns in ("2 free Hive Scum", "1 free Bounty Hunter"))
    assert {scum, hunter} <= set(turn.buttons) and "Bar an enemy (Gambling Empire)" not in turn.buttons
    await law.give("Iron Saints", "Blood Pits")
    after = await law.saints.press(turn, hunter)
    await law.saints.refused_press(turn, scum, "no use of that boon")
    assert (
        "Iron Saints also fields a Bounty Hunter" in law.card()
        and "2 free Hive Scum (Blood Pits)" in after.buttons
    )
    form = await law.saints.press(after, "Bar an enemy (Gambling Empire)")
    assert "Vex" not in str(form.form)
    await law.saints.fill(form, enemy=["Yarl"])
    assert "Yarl owes the Gambling Empire" in law.card() and await law.books("Iron Saints", "credits") == 0


async def test_free_hangers_on_come_and_go_with_a_racket_and_with_reputation(law):
    await law.dogs.enlists(Vex=("leader", 200))
    await law.give("Ash Dogs", "Settlement Protection")
    await law.dogs.gets(reputation=4)
    for post in ("Hanger-on", "Scabber"):
        await law.dogs.press(await law.dogs.does("todo"), f"Take the free {post}")
    assert "Scabber" in await law.dogs.does("gang show")
    await law.give("Ash Dogs", "Settlement Protection", change="remove")
    assert await law.books("Ash Dogs", "fighters") == 2
    await law.dogs.gets(reputation=-1)
    assert await law.books("Ash Dogs", "fighters") == 1


async def test_whisper_brokers_with_a_link_name_the_stake(law):
    await law.give("Ash Dogs", "Whisper Brokers", "Life Coin Exchange")
    challenge = await law.saints.does("battle challenge", opponent="Ash Dogs", stake="Blood Pits")
    asked = await law.dogs.press(challenge, "Accept")
    assert "You hold Whisper Brokers, so you name the stake." in asked
    assert "At stake: Bullet Cutting" in await law.dogs.press(asked, "Bullet Cutting")


async def test_witch_seeking_is_wyrd_trade_to_an_outlaw_and_a_cult_has_no_backers(law):
    await law.give("Ash Dogs", "Witch Seeking", "Whisper Brokers")
    listed = await law.dogs.does("territory list", gang="Ash Dogs")
    assert "counts as Wyrd Trade" in listed and "Shock" not in listed
    assert "Wyrd Trade +20 credits" in await law.in_full(await law.fight(law.dogs, "Iron Saints"))
    await law.give("Iron Saints", "Redemptionist Backers", "Promethium Guild Bond")
    assert "Backers +10 credits" in await law.in_full(await law.fight(law.saints, "Ash Dogs"))
    await law.arbitrator.does("gang edit", gang="Iron Saints", house="Genestealer Cult")
    assert "Backers" not in await law.in_full(await law.fight(law.saints, "Ash Dogs"))


@pytest.mark.discord
async def test_the_resurrection_game_saves_one_and_the_law_is_paid_for_the_next(law):
    await law.dogs.enlists(Vex=("leader", 200), Yarl=("ganger", 80))
    await law.give("Ash Dogs", "The Resurrection Game")
    await law.fight(law.saints, "Ash Dogs")
    before = await law.books("Iron Saints", "credits")
    hurt = await law.dogs.does("fighter injure", fighter="Vex", faces="66")
    assert "Vex is saved, and goes into Recovery." in await law.dogs.press(hurt, "Save Vex")
    law.dice.load(3, 4)
    assert "Yarl is dead." in await law.dogs.does("fighter injure", fighter="Yarl", faces="66")
    assert await law.books("Iron Saints", "credits") == before + 70
    await law.arbitrator.confirms("arbitrator void", battle=1, reason="slip")
    assert await law.books("Iron Saints", "credits") == await law.books("Ash Dogs", "deaths") == 0


@pytest.mark.parametrize(("reputation", "bounty"), [(9, 80), (10, 120), (20, 160)])
async def test_a_lawful_reputation_raises_bounties(law, reputation, bounty):
    await law.dogs.enlists(Vex=("leader", 200), Yarl=("ganger", 80))
    await law.saints.gets(reputation=reputation - 1)
    await law.fight(law.saints, "Ash Dogs")
    await law.dogs.does("fighter injure", fighter="Yarl", faces="55 1")
    await law.fight(law.saints, "Ash Dogs")
    assert f"+{bounty} credits" in await law.saints.confirms("captive sell", fighter="Yarl")


async def test_a_forced_change_of_alignment_costs_3_reputation_and_leaves_the_free_one(law):
    await law.saints.gets(reputation=4)
    await law.saints.confirms("gang outlaw", outlaw=True, forced=True)
    assert await law.books("Iron Saints", "allegiance", "reputation") == ("Outlaw", 2)
    await law.saints.confirms("gang outlaw", outlaw=False)
    await law.saints.refused("gang outlaw", "only once", outlaw=True)
    await law.saints.confirms("gang outlaw", outlaw=True, forced=True)
    assert await law.books("Iron Saints", "reputation") == 1


async def test_a_failed_check_turns_an_outlaw_lawful(law):
    assert "Ash Dogs is now Law Abiding" in await law.dogs.confirms("gang outlaw", forced=True)
    assert "Ash Dogs is now Outlaw" in await law.dogs.confirms("gang outlaw", forced=True)
    await law.dogs.refused("gang outlaw", "Outlaw already")


async def test_under_results_only_the_arbitrator_awards_what_is_not_counted(law):
    await law.arbitrator.refused("house-rule award", "by the numbers", triumph="Racketeer", gang="Ash Dogs")
    await law.arbitrator.does("arbitrator ruling", ruling="books", value="results-only")
    await law.saints.does("battle report", opponent="Ash Dogs", result="win")
    await law.arbitrator.does("house-rule award", triumph="Racketeer", gang="Ash Dogs")
    final = await law.advance(7)
    assert "Racketeer: Ash Dogs\n" in final and "Financier: not awarded" in final
    assert "Outlaw tips the balance" in final


async def test_a_racket_with_two_house_rules_is_looked_up_once(law):
    await law.arbitrator.does("house-rule territory", name="Blood Pits", text="The crowd cheers.")
    assert (await law.dogs.does("rule", name="Blood Pits")).text.count("2D6×10 credits") == 1
    await law.arbitrator.does("house-rule remove", name="Blood Pits (Racket)")


async def test_a_second_challenge_is_free_to_decline_only_after_issuing_ones_own(law):
    await law.stranger.does("gang join", name="Late")
    await law.saints.does("battle challenge", opponent="Ash Dogs", stake="Blood Pits")
    second = await law.stranger.does("battle challenge", opponent="Ash Dogs", stake="Wyrd Trade")
    assert "Declining costs Wyrd Trade." in second
    await law.dogs.does("battle challenge", opponent="Late", stake="Bullet Cutting")
    await law.dogs.press(second, "Decline")
    assert "Wyrd Trade" in (await law.holdings())["Unclaimed"]


async def test_a_rackets_boons_are_removed_like_any_house_rule(law):
    await law.arbitrator.refused("house-rule remove", "needs it", name="Outlaw (side)")
    await law.arbitrator.does("house-rule remove", name="Ghast Prospecting")
    assert "doses" not in await law.dogs.does("gang show")
    await law.arbitrator.confirms("arbitrator undo", reason="slip")
    assert "3 doses of Ghast" in await law.dogs.does("gang show")


@pytest.mark.parametrize(
    ("boons", "fault"),
    [
        ('Nowhere = [{ table = "x" }]', "Nowhere › "),
        ('Wastes = [{ links = 1, table = "x" }]', "Wastes › 1 › Wastes has 0 links."),
        ("Wastes = [{ reputation = 5 }]", "Wastes › 1 › It gives nothing."),
        ('Wastes = [{ hired_guns = ["Ogryn"] }]', "Wastes › 1 › "),
        ('Wastes = [{ outlaw_kills = "lots" }]', "Wastes › 1 › "),
    ],
)
async def test_a_faulty_boon_is_named(server, boons, fault):
    file = ("r.toml", f"[boons]\n{boons}".encode())
    await server.arbitrator.refused(
        "campaign create", f"boons › {fault}", name="X", system="dominion", rules=file
    )


async def test_one_name_needs_no_list(server):
    file = b'pool = { add = "Tunnels" }\n[boons]\nWastes = [{ hired_guns = "Hive Scum" }]'
    await server.arbitrator.does("campaign create", name="X", system="dominion", rules=("r.toml", file))
    listed = await server.arbitrator.does("house-rule list")
    assert "at the start: Tunnels." in listed and "1 free Hive Scum in a battle." in listed


async def test_random_play_speaks_only_of_rackets(errors):
    monkey = Monkey(None, 3, "law-and-misrule")
    await monkey.open()
    for _ in range(150):
        report = (await monkey.perform(*await monkey.next_move())).report
        assert "Territor" not in f"{report.title} {report.lines}", report
