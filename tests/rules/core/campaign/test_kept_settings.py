"""The clock as people give it, and what a rules file or a sequel keeps of a club's settings."""

import tomllib
from datetime import UTC, datetime

import pytest

from tests.support.club import timestamps

FRIDAY_NIGHT = datetime(2026, 1, 2, 23, 59, tzinfo=UTC)


async def again_from_its_rules(club, system):
    written = await club.export("rules")
    await club.arbitrator.confirms("arbitrator delete")
    created = await club.arbitrator.does(
        "campaign create", name="Again", system=system, rules=("r.toml", written)
    )
    assert await club.export("rules") == written
    return created


@pytest.mark.parametrize("typed", ["midnight", "24:00"])
async def test_midnight_on_friday_is_after_fridays_games(founded, typed):
    started = await founded.arbitrator.does("campaign start", timezone="UK", weekday="friday", time=typed)
    assert FRIDAY_NIGHT in timestamps(started.raw)
    await founded.arbitrator.does("arbitrator schedule", time="19:00")
    assert FRIDAY_NIGHT in timestamps((await founded.arbitrator.does("arbitrator schedule", time=typed)).raw)


@pytest.mark.discord
async def test_a_country_with_several_zones_and_12am_are_questions(founded):
    asked = await founded.arbitrator.refused(
        "campaign start", "more than one time zone", timezone="USA", weekday="friday", time="12am"
    )
    asked = await founded.arbitrator.press(asked, "America/Chicago")
    started = await founded.arbitrator.press(asked, "The end of Friday")
    assert "every Friday at 23:59 (America/Chicago)" in started
    assert await founded.arbitrator.suggestions("arbitrator schedule", "timezone", "Germany") == [
        "Europe/Berlin"
    ]


async def test_a_rules_file_keeps_the_weeks_length(founded):
    await founded.arbitrator.does("campaign start", days=14)
    assert tomllib.loads((await founded.export("rules")).decode())["clock"] == {"days": 14}
    assert "A campaign week lasts 14 days." in await again_from_its_rules(founded, "uprising")
    assert "Weeks close every 14 days" in await founded.arbitrator.does("campaign start")


@pytest.mark.parametrize("options", [{}, {"manual": False}, {"days": 3}])
async def test_a_rules_file_keeps_a_manual_clock_unless_the_start_gives_another(founded, options):
    await founded.arbitrator.does("campaign start", manual=True)
    await again_from_its_rules(founded, "uprising")
    assert ("Weeks close every" in await founded.arbitrator.does("campaign start", **options)) == bool(
        options
    )


async def test_a_rules_file_keeps_a_phase_that_only_looks_misspelt(founded):
    asked = await founded.arbitrator("house-rule calendar", phases="Resurrection 2, Damnations 1")
    await founded.arbitrator.press(asked, "No, as I typed it")
    assert "Week 3: Damnations, an ordinary phase." in await again_from_its_rules(founded, "uprising")


async def test_a_rules_file_takes_a_typed_calendar_only_if_it_is_plain(server):
    create = {"name": "League", "system": "custom"}
    await server.arbitrator.refused(
        "campaign create", "[[phases]]", rules=("r.toml", b'phases = ["Round 1", "Round 2"]'), **create
    )
    plain = b'phases = "Opening 2, Rest 1 (Paint) as Downtime"'
    created = await server.arbitrator.does("campaign create", rules=("r.toml", plain), **create)
    assert "Week 3: Rest, played as Downtime." in created


@pytest.mark.parametrize("letters", [1_001, 11_000])
async def test_a_typed_calendar_in_a_rules_file_has_the_limit_on_a_phases_text(server, letters):
    rules = ("r.toml", f'phases = "Opening 2 ({"a" * letters})"'.encode())
    await server.arbitrator.refused(
        "campaign create", "text has up to 1,000 characters", name="League", system="custom", rules=rules
    )


async def test_a_rules_file_keeps_a_groups_own_story(server):
    await server.arbitrator.does("campaign create", name="War", system="entara")
    await server.arbitrator.confirms("story remove")
    await server.arbitrator.does("story add", name="Ashfall", who="everyone", text="It is dark.", needs=4)
    await again_from_its_rules(server, "entara")
    story = await server.stranger.does("story list")
    assert story.text.count(" for ") == 1 and "It is dark.\nOn a 4+" in story


@pytest.fixture
async def finished(hive):
    await hive.begin("nomads", rulings={"tied-triumphs": "nobody"}, start=False)
    await hive.arbitrator.does("house-rule resource", name="Water", start=3)
    await hive.arbitrator.does("house-rule calendar", phases="Occupation 2, Takeover 1")
    await hive.arbitrator.does("house-rule triumph", name="Best Painted")
    await hive.arbitrator.does("campaign start", timezone="Germany", weekday="sunday", time="20:00", days=14)
    await hive.arbitrator.does("house-rule award", triumph="Best Painted", gang="Ash Dogs")
    hive.rules = await hive.export("rules")
    await hive.arbitrator.confirms("arbitrator end")
    return hive


@pytest.mark.discord
async def test_a_sequel_keeps_the_variants_rulings_house_rules_and_clock(finished):
    await finished.begin(name="Sequel", follows="Dominion")
    assert "keeps its rulings, house rules and clock" in finished.created
    assert "lasts 14 days, and closes on Sunday at 20:00 (Europe/Berlin)" in finished.created
    assert await finished.export("rules") == finished.rules
    assert await finished.books("Ash Dogs", "water") == 3
    assert datetime(2026, 1, 11, 19, tzinfo=UTC) in timestamps(finished.opening.raw)


async def test_a_sequel_with_another_variant_says_which_it_leaves(finished):
    await finished.begin("escalation", name="Sequel", follows="Dominion", start=False)
    assert "It does not keep Nomads" in finished.created and await finished.books("Ash Dogs", "water") == 3


@pytest.mark.parametrize("options", [{"keep_rules": False}, {"rules": ("r.toml", b'system = "dominion"')}])
async def test_a_sequel_can_start_from_the_book_or_a_file(finished, options):
    await finished.begin(name="Sequel", follows="Dominion", start=False, **options)
    assert "without its variants, rulings, house rules or clock" in finished.created
    assert tomllib.loads((await finished.export("rules")).decode()) == {"format": 1, "system": "dominion"}


async def test_rules_that_a_sequels_variant_cannot_play_are_a_question(hive):
    await hive.begin("perpetual", start=False)
    await hive.arbitrator.does("house-rule calendar", phases="Occupation 1, Rest 1 as Cycle Downtime")
    await hive.arbitrator.does("campaign start")
    await hive.arbitrator.confirms("arbitrator end")
    sequel = {"name": "Sequel", "system": "dominion", "variant": "nomads", "follows": "Dominion"}
    asked = await hive.arbitrator.refused("campaign create", "I cannot keep the rules of Dominion", **sequel)
    assert "Cycle Downtime" in asked
    assert "without its variants" in await hive.arbitrator.press(asked, "Start from the book")
