"""`/campaign import` with a rules file."""

import pytest

from tests.rules.club_rules.conftest import LEAGUE, column, rules_file
from tests.rules.club_rules.test_importing_every_section import REMOVE, exported

PURSE = 'name = "Purse"\nwhen = "result"\nwho = "winner"\ndo = [{ gain = "5 Gold" }]'
WANTED = 'name = "Price"\nwhen = "week opens"\ndo = [{ mark = "Wanted" }]'


def toml(text, name="rules.toml"):
    return name, text.encode()


@pytest.mark.discord
async def test_a_file_is_previewed_and_is_one_entry_that_keeps_what_was_paid(league):
    club = await league(PURSE, WANTED)
    await club.order.does("battle report", opponent="Bob", result="win")
    fine = 'name = "Fine"\nwhen = "result"\nwho = "loser"\ndo = [{ lose = "1 Gold" }]'
    file = rules_file(
        PURSE.replace("5 Gold", "7 Gold"), fine, top='rulings = { per-player = "several" }\n' + LEAGUE
    )
    stored = club.stored()
    preview = await club.arbitrator("campaign import", file=file)
    assert preview.private and club.stored() == stored
    was, now = preview.text.split("Was:")[1].split("Now:")[:2]
    assert "5 Gold" in was and "7 Gold" in now
    assert "Make 3 changes" in preview and "Fine (rule)" in preview and "The ruling on per-player" in preview
    assert "Not in the file, and kept: Price (rule)" in preview and "The same: Calendar, Gold" in preview
    done = await club.arbitrator.press(await club.arbitrator.press(preview, REMOVE), "Confirm")
    assert not done.private and len(done.messages) == 1 and "Removed: Price (rule)" in done
    await club.arbitrator.confirms("arbitrator correct", battle=1, result="loss", reason="a slip")
    assert await column(club, "gold") == [10, 15, 10]
    await club.order.does("battle report", opponent="Cat", result="win")
    assert await column(club, "gold") == [17, 15, 9]


async def test_a_part_of_a_file_can_name_what_the_campaign_has(league):
    club = await league(WANTED)
    hunt = '[[Rules]]\r\nname = "Hunt"\r\nwhen = "result"\r\nif = [{ mark = "wanted" }]\r\ndo = [{ gain = "2 gold" }]'
    file = toml(hunt, "message.txt")
    preview = await club.arbitrator("campaign import", file=file)
    await club.arbitrator.refused_press(preview, REMOVE, "rules › 1, “Hunt” › do › 1 › gain")
    await club.arbitrator.confirms("campaign import", file=file)
    await club.order.does("battle report", opponent="Bob", result="win")
    assert await column(club, "gold") == [12, 12, 10]


async def test_what_is_in_play_follows_the_new_rules(league):
    club = await league()
    file = toml(
        'resources = [{ name = "Grain", start = 3 }]\nterritories = [{ name = "Mill" }]\nclock = { days = 3 }'
    )
    preview = await club.arbitrator("campaign import", file=file)
    assert "+3 Grain" in preview and "The clock is running, and stays as it is" in preview
    await club.arbitrator.press(preview, "Confirm")
    assert await column(club, "grain") == [3, 3, 3]
    assert "Mill" in await club.order.does("territory list")


async def test_a_game_that_has_scored_still_does_under_new_limits(league):
    club = await league(PURSE)
    for opponent in ("Bob", "Cat"):
        await club.order.does("battle report", opponent=opponent, result="win")
    await club.arbitrator.confirms("campaign import", file=toml("[limits]\nscoring_games = 1"))
    assert await column(club, "gold") == [20, 10, 10]


async def test_a_phase_that_ended_early_stays_ended(league):
    club = await league('when = "week closes"\nwho = "once"\nphase = "Muster"\ndo = ["next_phase"]')
    await club.advance()
    own = (await club.export("rules")).decode()
    await club.arbitrator.refused("campaign import", "Nothing changes", file=toml(own))
    await club.arbitrator.confirms("campaign import", file=toml(own.replace("Fight.", "Fight hard.")))
    assert "Weeks 2 to 4: War" in await club.order.does("house-rule list")


async def test_the_books_own_value_puts_an_amount_back(league):
    club = await league(top='system = "dominion"\namounts = { downtime-credits = 0 }\n', start=False)
    await club.arbitrator.confirms("campaign import", file=toml("[amounts]\ndowntime-credits = 250"))
    assert "amounts" not in await exported(club)


@pytest.mark.parametrize(
    ("text", "saying"),
    [
        ('system = "uprising"', "system › It is for"),
        ('[[rules]]\nname = "A"\nwhen = "reslt"\ndo = ["end"]', "rules › 1, “A” › when"),
        ('notez = [{ name = "A" }]', "Did you mean notes?"),
        ('phases = "Truce 1, Muster 2, War 3"', "phases › Week 1 has battle 1, so it stays Muster"),
        ('phases = "Muster 3, Siege 3"', "A rule of the club needs that as it is"),
        ("name = ", "not TOML"),
    ],
)
async def test_a_mistake_is_refused_before_any_preview(league, text, saying):
    club = await league(PURSE + '\nphase = "War"')
    await club.order.does("battle report", opponent="Bob", result="win")
    refusal = await club.arbitrator.refused("campaign import", saying, file=toml(text))
    assert not refusal.buttons


async def test_rulings_that_the_file_lacks_are_kept_or_removed(league):
    top = 'system = "dominion"\nrulings = { books = "results-only" }\nbudget = 900\n'
    club = await league(top=top)
    await club.arbitrator.refused("campaign import", "Nothing changes", file=toml(top))
    file = toml("budget = 800")
    await club.arbitrator.confirms("campaign import", file=file)
    assert (await exported(club))["rulings"] == {"books": "results-only"}
    preview = await club.arbitrator.press(await club.arbitrator("campaign import", file=file), REMOVE)
    await club.arbitrator.press(preview, "Confirm")
    assert await exported(club) == {"format": 1, "system": "dominion", "budget": 800}
    await club.arbitrator.confirms("campaign import", file=toml(top))
    assert (await exported(club))["rulings"] == {"books": "results-only"}


async def test_another_variant_is_refused(league):
    club = await league(top='system = "dominion"\n', start=False)
    await club.arbitrator.refused(
        "campaign import", "variants › It is for Ironman", file=toml('variants = ["ironman"]')
    )


async def test_what_is_in_play_cannot_lose_its_rule(league):
    club = await league(top='system = "custom"\nterritories = [{ name = "Mill" }]\n')
    asked = await club.arbitrator("campaign import", file=toml('system = "custom"'))
    await club.arbitrator.refused_press(asked, REMOVE, "Mill would be in play")


@pytest.mark.discord
async def test_only_an_arbitrator_can(league):
    club = await league()
    assert not (await club.order("campaign import", file=rules_file(PURSE))).buttons
    await club.arbitrator.does("arbitrator appoint", member=club.free.actor)
    preview = await club.free("campaign import", file=rules_file(PURSE))
    await club.arbitrator.does("arbitrator dismiss", member=club.free.actor)
    await club.free.refused_press(preview, "Confirm", "Only an Arbitrator")
