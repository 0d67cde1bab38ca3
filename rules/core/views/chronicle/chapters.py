"""The campaign in order: each week's announcements, with its battles and the Arbitrator's posts between them."""

from datetime import tzinfo
from itertools import groupby

from rules.core.base.lines import Line
from rules.core.base.prose.marks import alone
from rules.core.base.text import as_line, capital, counted, strong
from rules.core.campaign.battles.aftermath import AFTERMATH
from rules.core.campaign.battles.lineup import STAKE_NAME, team_name
from rules.core.campaign.calendar import CALENDAR, is_side_week, phase_name
from rules.core.campaign.news.notes import Note
from rules.core.campaign.news.records import Post
from rules.core.campaign.sides.ascendancy import Ascendancy, tally
from rules.core.campaign.table.own_figures import OWN_FIGURES
from rules.core.campaign.table.scores import points_for, reported_battles
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang, Week
from rules.core.views.chronicle import announcements
from rules.core.views.chronicle.annals import Annals, Announcement
from rules.core.views.chronicle.content import BattleTold, Chapter, Force, Passage, PostTold
from rules.core.views.chronicle.fixtures import rounds_by_battle


def _aftermath(turn: Turn, annals: Annals, battle: Battle, gang: Gang) -> list[str]:
    """What a battle did to a gang, in phrases. Events come before the amounts gained and lost."""
    told = sorted(
        AFTERMATH(turn, gang, annals.outcomes[battle.id]), key=lambda part: as_line(part).role == "account"
    )
    if gang.id in battle.unscored:
        told.insert(0, "over the limit, so it did not score")
    if lost := battle.lost.get(gang.id):
        told.insert(0, f"{lost} Out of Action")
    if points := points_for(turn, battle, gang.id):
        told.insert(0, f"{'+' if points > 0 else '−'}{counted(abs(points), 'point')}")
    given = ((figure.name, battle.figures.get((figure.key, gang.id))) for figure in turn.rules[OWN_FIGURES])
    told[:0] = [f"{name}: {number:,}" for name, number in given if number is not None]
    return told


def _forces(turn: Turn, annals: Annals, battle: Battle) -> list[Force]:
    forces = []
    for index, team in enumerate(battle.teams):
        result = team.unplayed or (
            "draw" if battle.winner is None else "win" if index == battle.winner else "loss"
        )
        aftermath = [
            (f"{gang.name}: " if len(team.gangs) > 1 else "") + capital("; ".join(told))
            for gang in map(turn.gang, team.gangs)
            if (told := _aftermath(turn, annals, battle, gang))
        ]
        forces.append(
            Force(team_name(turn, team), next(iter(team.gangs), None), team.side, result, aftermath)
        )
    return sorted(forces, key=lambda force: force.result not in ("win", "walkover"))


def _battle(turn: Turn, annals: Annals, battle: Battle) -> BattleTold:
    stake = STAKE_NAME(turn, battle) if battle.stake else ""
    setting = (
        turn.remembered(rounds_by_battle).get(battle.id),
        battle.scenario,
        battle.unplayed and "no game was played",
        stake and f"for {stake}",
        is_side_week(turn, battle.week) and f"a side {turn.words.battle}",
        battle.disputed and "disputed",
    )
    notes = [
        (turn.gang(note.gang).name, annals.notes[note.entry])
        for note in turn.state.where(Note, "battle", battle.id)
        if note.entry in annals.notes
    ]
    forces = _forces(turn, annals, battle)
    told = [str(part) for part in setting if part]
    return BattleTold(battle.id, battle.begun, annals.is_dated(battle), told, forces, notes)


def _gang_names(turn: Turn) -> set[str]:
    return {gang.name for gang in turn.state.all(Gang)}


def _amendments(turn: Turn, annals: Annals, week: Week) -> list[Passage]:
    """What has been changed since a week's Ascendancy was announced."""
    if not (record := turn.state.get(Ascendancy, week.id)) or is_side_week(turn, week.id):
        return []
    lines = []
    if annals.is_recounted(week):
        lines.append(f"Wins, as the results now stand: {tally(turn, week.id)}")
    if record.outcome and annals.changed_after(week, record, "outcome"):
        lines.append(strong(f"An Arbitrator gave Ascendancy to {record.outcome}."))
    return [Passage("Put right afterwards", lines)] if lines else []


def _change_of_holder(turn: Turn, annals: Annals, week: Week) -> list[Passage]:
    record = turn.state.get(Ascendancy, week.id)
    if record is None or annals.date_of(record, "holder") is None:
        return []
    return [Passage("", [f"During the week, Ascendancy was given to {strong(record.holder)}."])]


def _with_present_names(turn: Turn, said: Announcement, lines: list[Line]) -> list[Line]:
    gangs = ((old, turn.state.get(Gang, number)) for number, old in said.gang_names.items())
    return announcements.renamed(lines, {old: gang.name for old, gang in gangs if gang})


def _week(turn: Turn, annals: Annals, week: Week) -> Chapter:
    chapter = Chapter(f"Week {week.id}", week.id, phase_name(turn, week.id))
    if not (openings := annals.opening_of(week)):
        return chapter
    first = openings[0]
    last = annals.closing_of(week)
    opened = [line for said in openings for line in _with_present_names(turn, said, said.opening)]
    closed = _with_present_names(turn, last, last.closing)
    dealt_at_the_start = _with_present_names(turn, first, first.closing) if week.id == 1 else []
    gangs = turn.remembered(_gang_names)
    chapter.opening, paid = announcements.news_and_accounts(opened, gangs)
    chapter.closing, settled = announcements.news_and_accounts(closed, gangs)
    chapter.opening += _change_of_holder(turn, annals, week)
    chapter.closing += _amendments(turn, annals, week)
    chapter.began = week.opened
    chapter.accounts = [*announcements.passages(dealt_at_the_start), *paid, *settled]
    return chapter


def _months(happenings: list[BattleTold | PostTold], zone: tzinfo) -> list[Chapter]:
    by_month = groupby(happenings, lambda happening: f"{happening.at.astimezone(zone):%B %Y}")
    return [Chapter(month, happenings=list(its)) for month, its in by_month]


def chapters(turn: Turn, annals: Annals, zone: tzinfo) -> list[Chapter]:
    weeks = {week.id: _week(turn, annals, week) for week in turn.state.all(Week)}
    prologue = Chapter("Prologue")
    epilogue = Chapter("Epilogue")
    for battle in reported_battles(turn):
        weeks.get(battle.week, prologue).happenings.append(_battle(turn, annals, battle))
    for post in turn.state.all(Post):
        # An undo may have taken back the week in which it was posted, or the campaign's end.
        is_after = post.stage == "ended" and turn.campaign.ended
        chapter = epilogue if is_after else weeks.get(min(post.week, len(weeks)), prologue)
        chapter.happenings.append(PostTold(post.id, post.at, Passage(post.headline, [alone(post.source)])))
    for chapter in (prologue, *weeks.values()):
        chapter.happenings.sort(key=lambda happening: happening.at)
    first = [prologue] if turn.rules[CALENDAR] else _months(prologue.happenings, zone)
    return [one for one in (*first, *weeks.values(), epilogue) if one.week or one.happenings]
