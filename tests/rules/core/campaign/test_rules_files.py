"""Writing a campaign's rules to a file, and starting from one."""

import tomllib

import pytest

from bot.demo.campaigns import THREE_CROWNS
from tests.support.club import Club

TABLE = 'system = "dominion"\n[[tables]]\nname = "Smog"\ndice = "D3"\nrows = [%s]'


def attached(rules):
    return ("rules.toml", rules.encode() if isinstance(rules, str) else rules)


async def again_from_its_export(club, system):
    """The first export, which a campaign that is created from it must give too."""
    first = await club.export("rules")
    await club.arbitrator.confirms("arbitrator delete")
    await club.arbitrator.does("campaign create", name="Again", system=system, rules=attached(first))
    assert await club.export("rules") == first
    return tomllib.loads(first.decode())


@pytest.mark.discord
async def test_every_sort_of_rule_goes_to_another_server_with_no_people(hive):
    await hive.begin("perpetual", rulings={"tied-triumphs": "nobody"}, start=False)
    does = hive.arbitrator.does
    await does("house-rule calendar", phases="Occupation 2, Siege 1 as Takeover (Walls, and gates)")
    await does("house-rule resource", name="Guns & Ammo", start=-2, negative=True)
    await does("house-rule resource", name="credits", start=50)
    await hive.arbitrator.confirms(
        "house-rule table", name="Smog", file=("t.txt", b'1-6, "Thick", Lose {D3} credits')
    )
    await does("house-rule event", table="Smog")
    await does("house-rule side", name="North", table="Smog", text="Cold.")
    await does("house-rule side", name="South")
    await does(
        "house-rule scenario", name="Heist", win="2D6x10 credits, 1 Reputation", loss="-D3 guns ammo", crew=5
    )
    await does("house-rule territory", name="Sump", income="none", reputation=2)
    await does("house-rule territory", name="Tunnels", text="Rats help you")
    await does("territory pool", change="add", territory="Sump")
    await does("territory pool", change="remove", territory="Wastes")
    await does("house-rule budget", credits=1250)
    await does("house-rule remove", name="Creditor")
    await does("house-rule triumph", name="Patriot", most="wins for north")
    await does("house-rule triumph", name="Best Painted")
    await does("house-rule award", triumph="Best Painted", gang="Ash Dogs")
    written = await hive.export("rules")
    assert b"Ash Dogs" not in written and str(hive.channel.id).encode() not in written

    abroad = Club(hive.env, hive.folder, hive.dice, "Elsewhere")
    await abroad.stranger.refused(
        "campaign create", "Manage Server", name="X", system="dominion", rules=attached(written)
    )
    created = await abroad.arbitrator.does(
        "campaign create", name="X", system="dominion", rules=attached(written)
    )
    assert "Dominion, Perpetual" in created and "begins with 15 house rules" in created
    assert "Siege, played as Takeover" in await abroad.stranger.press(created, "House rules")
    assert await abroad.export("rules") == written
    rules = tomllib.loads(written.decode())
    assert rules["pool"] == {"add": ["Sump"], "remove": ["Wastes"]} and rules["drop_triumphs"] == ["Creditor"]
    assert rules["resources"][0] == {"name": "Guns & Ammo", "start": -2, "negative": True}


@pytest.mark.parametrize("system", ["uprising", "law-and-misrule", "entara", "custom"])
async def test_a_systems_own_export_starts_the_same_campaign(server, system):
    rules = {"rules": attached(THREE_CROWNS)} if system == "custom" else {}
    await server.arbitrator.does("campaign create", name="First", system=system, **rules)
    assert (await again_from_its_export(server, system))["system"] == system


async def test_the_2026_editions_pool_is_in_its_file(hive):
    await hive.begin(system="dominion-2026", start=False)
    added = await hive.arbitrator.does("territory pool", change="add", territory="Bullet Den")
    assert "Also in the pool at the start: Bullet Den." in added
    assert (await again_from_its_export(hive, "dominion-2026"))["pool"] == {"add": ["Bullet Den"]}


async def test_results_only_keeps_the_rules_that_need_books(hive):
    await hive.begin(start=False)
    await hive.arbitrator.does("house-rule territory", name="Sump", income="D6")
    await hive.arbitrator.does("arbitrator ruling", ruling="books", value="results-only")
    assert (await again_from_its_export(hive, "dominion"))["territories"] == [
        {"name": "Sump", "income": "D6"}
    ]


@pytest.mark.parametrize(
    "saved",
    [
        THREE_CROWNS.replace(b"\n", b"\r\n"),
        THREE_CROWNS.decode().encode("utf-16"),
        b"\xef\xbb\xbf```toml\n" + THREE_CROWNS + b"```",
        THREE_CROWNS.replace(b"[[sides]]", b"[[Side]]").replace(b"name =", b"Name ="),
    ],
    ids=["crlf", "utf-16", "fenced", "other keys"],
)
async def test_a_file_as_people_save_it(server, saved):
    await server.arbitrator.does("campaign create", name="A", system="custom", rules=attached(THREE_CROWNS))
    clean = await server.export("rules")
    await server.arbitrator.confirms("arbitrator delete")
    await server.arbitrator.does("campaign create", name="B", system="custom", rules=attached(saved))
    assert await server.export("rules") == clean


@pytest.mark.parametrize(
    ("rules", "told"),
    [
        ('system = "dominion"\nbudget = ', "line 2"),
        ("system = “dominion”", "straight quotation marks"),
        ('{"format": 1}', "looks like JSON"),
        ("# Nothing yet", "There is nothing in it."),
        ("format = 2", "format › I read format 1"),
        (
            'system = "dominon"',
            "system › There is no campaign system called “dominon”. Did you mean dominion or dominion-2026?",
        ),
        ('system = "dominion"\nvariants = ["classic", "ironman"]', "variants › Classic"),
        ("budjet = 5", "no key called “budjet”. Did you mean budget"),
        ("budget = 1979-05-27", "budget › Input should be a valid integer"),
        ('[words]\ngang = "mob"', "words › Necromunda: Dominion has its own word for gang."),
        ('[rulings]\ntied-triumphs = "maybe"', "rulings › tied-triumphs › There is no setting"),
        ('[[phases]]\nname = "Siege"', "phases › 1, “Siege” › weeks: Field required."),
        ('[[phases]]\nname = "Ocupation"\nweeks = 2', "phases › 1, “Ocupation” › Did you mean Occupation?"),
        ('[[sides]]\nname = "A"\n[[sides]]\nname = "a"', "sides › 2, “a” › An earlier one has that name."),
        ('[[sides]]\nname = "A"\n[[sides]]\nname = "B"\ntable = "Fog"', "sides › 2, “B” › There is no table"),
        ('[[notes]]\nname = "A"\ntext = "B"\nbudget = 5', "above the first heading"),
        ('[[resources]]\nname = ""', "resources › 1 › The resource needs a name."),
        ("[clock]\ndays = 91", "clock › days: Input should be less than or equal to 90"),
        (TABLE % '{roll = "1-3", name = "A", pays = "lots"}', "rows › 1, “A” › pays › I cannot read “lots”"),
        ('event = "Fog"', "event › There is no table called “Fog”"),
        (TABLE % '{roll = "1-2", name = "A"}', "tables › 1, “Smog” › Smog has 0 rows for a roll of 3"),
        (TABLE % '{roll = "x", name = "A"}', "tables › 1, “Smog” › rows › 1, “A” › “x” is not a roll"),
        (TABLE % '{roll = "1-3", name = "A", text = "{open()}"}', "Braces are for dice"),
        (
            '[[triumphs]]\nname = "T"\nmost = "luck"',
            "triumphs › 1, “T” › There is no figure in the standings",
        ),
        ('[pool]\nadd = ["Tunels"]', "pool › add › There is no Territory called “Tunels”"),
        ('[pool]\ndeck = ["Slave Guild Bond"]', "pool › The deck would have nothing"),
        ("a = " + "[" * 5000 + "]" * 5000, "nested too deeply"),
        ("a." * 100_000 + "a = 1", "more than 300 full stops"),
    ],
    ids=lambda value: value[:30],
)
async def test_a_mistake_is_named_with_its_place_and_nothing_is_created(server, rules, told):
    await server.arbitrator.refused(
        "campaign create", told, name="X", system="dominion", rules=attached(rules)
    )


async def test_a_file_for_another_system_is_asked_about(server):
    asked = await server.arbitrator(
        "campaign create", name="X", system="uprising", rules=attached(THREE_CROWNS)
    )
    assert "That rules file is for Custom" in asked
    assert "Custom campaign" in await server.arbitrator.press(asked, "Play Custom campaign")


async def test_text_in_a_file_stays_text(server):
    rules = '[[notes]]\nname = "Odd"\ntext = "\\ufdd0role:5\\ufdd1 @everyone **loud**"'
    await server.arbitrator.does("campaign create", name="X", system="custom", rules=attached(rules))
    shown = await server.stranger.does("rule", name="Odd")
    assert "role:5" in shown and "<@&" not in shown.raw and "\\*\\*loud" in shown.raw
