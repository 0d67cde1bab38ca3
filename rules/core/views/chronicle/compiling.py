"""Putting a chronicle together. It holds only what the campaign's channel has been shown, or could look up."""

from collections import defaultdict
from dataclasses import replace
from zoneinfo import ZoneInfo

from rules.core.base.pictures import Picture
from rules.core.base.text import as_line, capital, listed, who
from rules.core.campaign.battles.unplayed.results import as_told_by
from rules.core.campaign.calendar import CALENDAR, is_side_week
from rules.core.campaign.house.applying import figure_name
from rules.core.campaign.income import RESOURCES
from rules.core.campaign.table import scores
from rules.core.campaign.table.own_figures import OWN_FIGURES
from rules.core.campaign.weeks.closing import week_name
from rules.core.campaign.weeks.ending import FINALE
from rules.core.engine.actions import action
from rules.core.engine.asker import in_office
from rules.core.engine.points import Sources
from rules.core.engine.secrets import veil_of
from rules.core.engine.turn import Turn
from rules.core.ledger.record import Record
from rules.core.ledger.records import Battle, Gang, Player, Week
from rules.core.views.chronicle import announcements, fixtures
from rules.core.views.chronicle.annals import ADDED, Annals
from rules.core.views.chronicle.chapters import chapters
from rules.core.views.chronicle.content import Chapter, Chronicle, Life, Passage, PostTold, Standing
from rules.core.views.figures import FIGURE, RACE, laurels_won

ROLL = Sources[[Turn, Gang, Annals], Life]("a gang's members, living and dead, as the chronicle lists them")
POSSESSIONS = Sources[[Turn, Gang], tuple[str, str]]("what the chronicle says that a gang holds, by heading")
MORE_PICTURES = Sources[[Turn], Picture]("the chronicle's further pictures")
WEEKS_MAPS = Sources[[Turn], tuple[int, Picture]]("the map as each week left it, or for week 0 as it began")


@action("export_chronicle", "any")
def export_chronicle(turn: Turn) -> None:
    turn.reply.title = f"The chronicle of {turn.campaign.name}"
    turn.reply.show("One page to keep, print or put on the club's site. It opens in any browser.")
    turn.reply.private = turn.reply.chronicle = True


def attach_at_the_end(turn: Turn) -> None:
    turn.reply.chronicle = turn.campaign.ended


def occasion(turn: Turn, annals: Annals, record: Record, field: str, gang: int) -> str:
    """When a field of one of a gang's records last changed, as in “in week 3, against Ash Dogs”."""
    week, number = annals.occasion_of(record, field)
    battle = turn.state.get(Battle, number)
    against = ""
    if battle and gang in battle.gangs:
        week = battle.week
        enemies = battle.enemies_of(gang)
        against = f"against {turn.gang(enemies[0]).name}" if len(enemies) == 1 else ""
    return ", ".join(filter(None, [f"in week {week}" if week else "", against]))


def _results(turn: Turn) -> dict[int, list[str]]:
    results = defaultdict[int, list[str]](list)
    for battle in sorted(scores.reported_battles(turn), key=lambda battle: battle.week):
        for gang in () if is_side_week(turn, battle.week) else battle.gangs:
            if gang not in battle.unscored:
                results[gang].append(as_told_by(battle, gang))
    return results


def _tallies(turn: Turn, gang: int) -> list[str]:
    """A figure that is not known for the gang is left out."""
    columns = turn.remembered(scores.own_figures)
    told = []
    for figure in turn.rules[OWN_FIGURES]:
        own, against, _ = (columns[key].get(gang) for key in figure.columns)
        if own is not None:
            told.append(f"{figure.name} {own:,}" + ("" if against is None else f"–{against:,}"))
    if tie_break := turn.remembered(scores.tie_breaks).get(gang):
        told.append(f"ahead on {tie_break.name}")
    return told


def _standings(turn: Turn, annals: Annals, triumphs: dict[str, list[str]]) -> list[Standing]:
    by_results = scores.goes_by_results(turn)
    results = _results(turn)
    columns = scores.further_columns(turn) | scores.own_figures(turn)
    standings = []
    for place, gang, score in scores.whole_table(turn):
        figures = [(resource.name, resource.held(turn.state, gang)) for resource in turn.rules[RESOURCES]]
        figures += [(figure_name(turn.rules, name), cells.get(gang.id, 0)) for name, cells in columns.items()]
        standings.append(
            Standing(
                place=place,
                gang=gang,
                player=who(gang.player),
                merit=scores.position_in_words(turn, gang)
                if by_results
                else scores.merit_of(turn, gang, score),
                tallies=_tallies(turn, gang.id),
                record=(score["win"], score["draw"], score["loss"]),
                results=results[gang.id],
                figures=[(capital(name), number) for name, number in figures if number],
                holdings=POSSESSIONS(turn, gang),
                triumphs=triumphs.get(gang.name, ()),
                roll=ROLL(turn, gang, annals),
            )
        )
    return standings


def _stage(turn: Turn) -> str:
    if turn.rules[CALENDAR] and turn.campaign.week:
        return week_name(turn, turn.campaign.week)
    return "Under way" if scores.reported_battles(turn) else "Yet to begin"


def _verdict(turn: Turn) -> list[str]:
    """How the campaign ended, worked out afresh: results can be corrected after the final announcement."""
    FINALE(telling := replace(turn))
    told = announcements.passages(map(as_line, telling.reply.said))
    return [line for passage in told for line in passage.lines]


def _story(turn: Turn, annals: Annals, zone: ZoneInfo) -> list[Chapter]:
    """The chapters, with their maps. An announcement may name what has been hidden since."""
    story = chapters(turn, annals, zone)
    weeks = {chapter.week: chapter for chapter in story}
    for week, picture in WEEKS_MAPS(turn):
        if chapter := weeks.get(week or 1):
            (chapter.last_maps if week else chapter.first_maps).append(picture)
    veil = veil_of(turn)

    def veiled(passage: Passage) -> Passage:
        return replace(passage, heading=veil(passage.heading), lines=[*map(veil, passage.lines)])

    for chapter in story:
        for passages in (chapter.opening, chapter.closing, chapter.accounts):
            passages[:] = map(veiled, passages)
        chapter.happenings = [
            replace(told, passage=veiled(told.passage)) if isinstance(told, PostTold) else told
            for told in chapter.happenings
        ]
    return story


def compile_chronicle(turn: Turn, annals: Annals) -> Chronicle:
    campaign = turn.campaign
    words = turn.words
    laurels = laurels_won(turn)
    triumphs = defaultdict[str, list[str]](list)
    for laurel in laurels:
        for holder in laurel.holders:
            triumphs[holder].append(laurel.name)
    standings = _standings(turn, annals, triumphs)
    totals = (
        (words.gang, words.gangs, len(standings)),
        (words.battle, words.battles, sum(not battle.unplayed for battle in scores.reported_battles(turn))),
        ("week", "weeks", campaign.week),
        ("fallen", "fallen", sum(life.dead for standing in standings for life in standing.roll)),
    )
    figures = (figure.of(turn) for figure in (RACE, turn.rules[FIGURE]) if figure)
    first_week = turn.state.get(Week, 1)
    opened = first_week.opened if first_week else annals.date_of(campaign, ADDED) or turn.now
    zone = ZoneInfo(campaign.schedule.zone if campaign.schedule else turn.server.timezone or "UTC")
    return Chronicle(
        name=campaign.name,
        system=turn.rules.name,
        words=words,
        ended=campaign.ended,
        stage=_stage(turn),
        began=min([opened, *(battle.begun for battle in scores.reported_battles(turn))]),
        until=(campaign.ended and annals.date_of(campaign, "stage")) or turn.now,
        zone=zone,
        players=list(turn.state.all(Player)),
        arbitrators=listed(map(who, in_office(turn.state))),
        totals=[(one if number == 1 else many, number) for one, many, number in totals if number],
        verdict=_verdict(turn) if campaign.ended else (),
        standings=standings,
        triumphs=laurels,
        pictures=[*filter(None, figures), *MORE_PICTURES(turn)],
        champion=fixtures.champion(turn),
        knockout=fixtures.knockout_rounds(turn),
        unplayed=fixtures.unplayed_fixtures(turn),
        chapters=_story(turn, annals, zone),
    )
