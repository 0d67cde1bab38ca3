"""A club's own calendar and events, over the books' systems."""

import pytest

from tests.rules.helpers import entry_of
from tests.support.club import text_of

NINE_WEEKS = "Insurrection 4, Downtime 1, Damnation 4"


async def calendar(club, phases):
    return await club.arbitrator.does("house-rule calendar", phases=phases)


@pytest.mark.discord
async def test_a_nine_week_uprising_by_the_clock(founded):
    club, weeks = founded, {}
    await calendar(club, NINE_WEEKS)
    await club.arbitrator.does("campaign start", timezone="UTC", weekday="thursday", time="00:00")
    for week in range(1, 10):
        await club.order.does("battle report", opponent="Red Harvest", result="win", rematch=True)
        await club.wait(days=7)
        weeks[week + 1] = "\n".join(club.announcements())
        if week == 7:
            assert "week 8 of 9" in await club.stranger.does("campaign list")
    assert "Week 4 of 9 · Insurrection" in weeks[4] and "Downtime" not in weeks[4]
    assert "Downtime begins" in weeks[5] and "Fresh Recruitment" in weeks[5]
    assert "Downtime has no tally" in weeks[6] and "Damnation begins" in weeks[6]
    assert "Chaos holds Ascendancy" in weeks[6] and "Order gains Ascendancy" in weeks[7]
    assert "Week 9 of 9 · Damnation" in weeks[9]
    await club.wait(days=1)
    final = weeks[10] + "\n".join(club.announcements())
    assert "Imperial rule is restored" in final and "Iron Saints (wins for Order: 8)" in final
    assert (await club.stranger.does("territory list")).text.count("Ruined") == 12


@pytest.mark.parametrize(
    "typed",
    [
        "insurrection: 4; downtime: 1; damnation: 4.",
        "4 weeks of Insurrection, 1 week Downtime, 4 Damnation",
        "Insurrection (4 weeks), Downtime (1), Damnation x4,",
        "Insurrection - 4 wks, Downtime for 1 week, Damnation=4",
    ],
)
async def test_phases_as_people_type_them(founded, typed):
    expected = "Weeks 1 to 4: Insurrection.\nWeek 5: Downtime.\nWeeks 6 to 9: Damnation."
    assert expected in await calendar(founded, typed)


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("Insurrection, Downtime 1", "how many weeks “Insurrection” lasts"),
        ("6 weeks", "How are the 6 weeks shared among Insurrection, Downtime and Damnation?"),
        ("Insurrection 2, 3 weeks", "“3 weeks” needs a name"),
        ("Insurrection 2 months", "in weeks"),
        ("Insurrection 1-3, Damnation 5-7", "does not run on from week 4"),
        ("Insurrection 0", "from 1 to 104 weeks"),
        ("Siege 2 (walls", "one pair of brackets"),
        (",", "from 1 to 24 phases"),
        ("Siege 2 as Takeover", "no phase in the book called “Takeover”"),
    ],
)
async def test_phases_that_cannot_be_read(founded, typed, why):
    await founded.arbitrator.refused("house-rule calendar", why, phases=typed)


@pytest.mark.parametrize(
    ("typed", "weeks"),
    [
        ("Round 1, Round 2, Round 3", "Week 1: Round 1.\nWeek 2: Round 2.\nWeek 3: Round 3."),
        ("Round 1 Round 2", "Week 1: Round 1.\nWeek 2: Round 2."),
        ("Act 1 (2 weeks), Act 2 (3 weeks)", "Weeks 1 to 2: Act 1.\nWeeks 3 to 5: Act 2."),
        ("6 weeks", "Weeks 1 to 6: Campaign."),
        ("twelve weeks", "Weeks 1 to 12: Campaign."),
        ("Opening 2 weeks then Finale 1 week", "Weeks 1 to 2: Opening.\nWeek 3: Finale."),
        ("Opening 2 Middle 3 and Finale 1", "Weeks 1 to 2: Opening.\nWeeks 3 to 5: Middle.\nWeek 6: Finale."),
        ("Opening 500 5, Middle 1,000 8", "Weeks 1 to 5: Opening 500.\nWeeks 6 to 13: Middle 1,000."),
        ("Weeks 1-3 Opening, Week 4 Finale", "Weeks 1 to 3: Opening.\nWeek 4: Finale."),
        ("Opening 1-3, Finale 4", "Weeks 1 to 3: Opening.\nWeek 4: Finale."),
        ("League 2, Top 4", "Weeks 1 to 2: League.\nWeeks 3 to 6: Top."),
        ("Opening until March 3", "Weeks 1 to 3: Opening until March."),
        ("Rest (Downtime) 1", "Week 1: Rest, played as Downtime."),
    ],
)
async def test_a_calendar_that_needs_interpreting_is_previewed(server, typed, weeks):
    await server.arbitrator.does("campaign create", name="League", system="custom")
    preview = await server.arbitrator.refused("house-rule calendar", "Is this the calendar?", phases=typed)
    kept = await server.arbitrator.press(preview, "Confirm")
    assert all(f"{weeks}\n" in reply.text.replace(", an ordinary phase", "") for reply in (preview, kept))


@pytest.mark.discord
async def test_numbers_in_a_series_can_be_weeks_after_all(founded):
    preview = await founded.arbitrator("house-rule calendar", phases="Act 1, Act 2")
    preview = await founded.arbitrator.press(preview, "The numbers are weeks")
    assert "Weeks 2 to 3: Act," in await founded.arbitrator.press(preview, "Confirm")


@pytest.mark.parametrize(
    "typed", ["Rest 1 (Paint) as Downtime", "Rest (Paint) as Downtime 1", "Rest 1 like downtime (Paint)"]
)
async def test_a_phases_parts_come_in_any_order(founded, typed):
    assert "Week 1: Rest, played as Downtime. Paint." in await calendar(founded, typed)


async def test_every_name_that_may_be_the_books_is_in_the_question(founded):
    asked = await founded.arbitrator("house-rule calendar", phases="Insurection 2, Second Downtime 1")
    assert "Did you mean Insurrection?" in asked and "Is it played as Downtime?" in asked
    kept = await founded.arbitrator.press(asked, "Yes, all of them")
    assert "Weeks 1 to 2: Insurrection.\nWeek 3: Second Downtime, played as Downtime." in kept


async def test_a_near_miss_is_asked_about(founded):
    asked = await founded.arbitrator("house-rule calendar", phases="Insurection 2, Siege 1")
    changed = await founded.arbitrator.press(asked, "Insurrection")
    assert "Weeks 1 to 2: Insurrection.\nWeek 3: Siege, an ordinary phase." in changed


async def test_new_phases_are_ordinary_or_played_as_the_books(club):
    await calendar(club, "Insurrection 1, Truce 1 (Nobody dies, for once), The Fall 1 as Damnation")
    await calendar(club, "Insurrection 1, Truce 2, The Fall 1")
    assert "Truce begins\nNobody dies, for once." in await club.advance()
    await club.chaos.does("battle report", opponent="Iron Saints", result="win")
    week = await club.advance()
    assert "Chaos gains Ascendancy" in week and "Ruins a Territory" not in week
    assert "The Fall begins" in await club.advance()
    await club.order.refused("fighter hire", "End of Days", name="Late", type="ganger", cost=0)


async def test_a_week_that_has_been_played_keeps_its_phase(club):
    await club.advance(2)
    refused = club.arbitrator.refused
    await refused(
        "house-rule calendar", "Week 2 has closed", phases="Insurrection 1, Downtime 1, Damnation 3"
    )
    await refused("house-rule calendar", "2 weeks in all, and this is week 3", phases="Insurrection 2")
    await club.order.does("battle report", opponent="Red Harvest", result="win")
    await refused("house-rule calendar", "Week 3 has battle 1", phases="Insurrection 2, Damnation 3")
    entry = entry_of(await calendar(club, NINE_WEEKS))
    await club.advance()
    await refused("arbitrator undo", "Week 4 has opened under that calendar", entry=entry, reason="x")
    await club.advance()
    await refused("house-rule remove", "Week 4 has closed", name="Calendar")
    await refused("arbitrator undo", "Week 4 has closed", entry=entry, reason="x")


async def test_the_open_week_can_become_downtime_or_damnation(club):
    await club.advance()
    phases = "Insurrection 1, Downtime 1, Damnation 2"
    assert "Fresh Recruitment" in await club.arbitrator.confirms("house-rule calendar", phases=phases)
    await club.arbitrator.confirms("arbitrator undo", reason="no")
    changed = await club.arbitrator.confirms("house-rule calendar", phases="Insurrection 1, Damnation 2")
    assert "Week 2 is now Damnation" in changed and "Chaos holds Ascendancy" in changed
    assert (await club.stranger.does("territory list")).text.count("Ruined") == 12


async def test_a_loop_keeps_its_cycle_downtime(hive):
    await hive.begin("perpetual", start=False)
    await calendar(hive, "Occupation 1, Takeover 1")
    await hive.arbitrator.does("campaign start")
    assert "Cycle Downtime begins" in await hive.advance(2)
    assert "Week 4, cycle 2 · Occupation" in await hive.advance()


async def test_a_system_without_weeks_takes_them_only_before_it_begins(server):
    await server.arbitrator.does("campaign create", name="War", system="entara")
    await server.arbitrator.refused("house-rule event", "has no weeks", table="Curse of Defeat")
    await server.order.does("army join", name="Guard")
    await server.chaos.does("army join", name="Legion")
    await calendar(server, "Landing 1, Assault 1")
    await server.arbitrator.does("campaign start")
    assert "Week 1 · Landing" in await server.order.does("mission report", opponent="Legion", result="win")
    await server.arbitrator.refused("house-rule remove", "has begun with weeks", name="calendar")
    assert "Assault begins" in await server.advance()


async def events(club, rows):
    await club.arbitrator.confirms("house-rule table", name="News", file=("news.txt", rows.encode()))
    return await club.arbitrator.does("house-rule event", table="news")


@pytest.mark.parametrize(
    ("text", "credits", "meat"),
    [
        ("Every gang gains {D6x10} credits.", 10, 0),
        ("+20 credits and 2 Meat", 20, 2),
        ("Pay 15 credits, but gain 1 Meat", -15, 1),
        ("All gangs get D3 Meat!", 0, 1),
        ("The tithe is due. Pay 15 credits, but gain 1 Meat", 0, 0),
        ("−500 credits from every gang", -50, 0),
        ("The winner gains 20 credits.", 0, 0),
        ("Gain 20 credits if you fight this week.", 0, 0),
        ("Every Goliath gang gains 20 credits.", 0, 0),
        ("20 credits", 0, 0),
    ],
)
async def test_an_event_pays_only_what_it_plainly_gives_to_all(club, text, credits, meat):
    adopted = await events(club, f"1-6 | Word | {text}")
    assert ("I apply these" in adopted) == bool(credits or meat)
    await club.advance()
    assert await club.books("Ash Dogs", "credits", "meat") == (100 + credits, meat)


@pytest.mark.discord
async def test_an_event_is_kept_for_its_week_and_undone_with_it(club):
    await events(club, "1, Smog, Sight is {D6+6} inches\n2-6, Bounty, Gain 5 credits")
    club.dice.load(1, 4)
    assert "Event: Smog. Sight is 10 inches" in await club.advance()
    club.dice.load(6)
    assert "Every gang: +5 credits." in await club.advance()
    await club.wait(minutes=1)
    assert "Event: Bounty" in text_of(*club.boards())
    late = await club.order.does("battle report", opponent="Red Harvest", result="win", week=2)
    assert "Event: Smog. Sight is 10 inches" in late and "Bounty" not in late
    await club.arbitrator.confirms("arbitrator undo", reason="x")
    await club.arbitrator.confirms("arbitrator undo", reason="x")
    assert "Event: Smog" in await club.stranger.does("campaign status")
    assert await club.books("Ash Dogs", "credits") == 100


async def test_with_results_only_players_apply_an_event(club):
    await events(club, "1-6, Bounty, Gain 5 credits")
    await club.arbitrator.does("arbitrator ruling", ruling="books", value="results-only")
    assert "Every gang: +5 credits, in your own books." in await club.advance()
    assert await club.books("Ash Dogs", "credits") == 50
