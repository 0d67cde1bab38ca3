"""A campaign's standings, battles, fixtures and rosters, as rows for a spreadsheet."""

from rules.core.base.names import choose
from rules.core.base.refusals import Refusal
from rules.core.base.report import Sheet
from rules.core.campaign.battles.lineup import STAKE_NAME, team_name
from rules.core.campaign.battles.unplayed.results import BOTH_FORFEIT, as_told_by
from rules.core.campaign.deeds.claims import DeedClaim
from rules.core.campaign.fixtures.records import Challenge, all_fixtures
from rules.core.campaign.gangs import gangs_named
from rules.core.campaign.moving_in.result_columns import FIXTURES_HEADER
from rules.core.campaign.rulings import without_books
from rules.core.campaign.table.own_figures import OWN_FIGURES
from rules.core.campaign.table.scores import standings_columns
from rules.core.engine.actions import action
from rules.core.engine.points import Slot
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle

Rows = list[list[str | int]]
ROSTERS = Slot[[Turn], Rows]("the rosters, as a header and a row for each member", [])


def _standings(turn: Turn) -> Rows:
    columns = standings_columns(turn)
    return [[*columns], *([column.get(gang, "") for column in columns.values()] for gang in columns["gang"])]


def _battles(turn: Turn) -> Rows:
    """A row for each gang in each battle."""
    header = "battle week date_utc status gang opponents result side scenario stake took_out lost disputed over_limit"
    figures = [figure.key for figure in turn.rules[OWN_FIGURES]]
    rows: Rows = [[*header.split(), *figures]]

    for battle in turn.state.all(Battle):
        names = [team_name(turn, team) for team in battle.teams]
        stake = STAKE_NAME(turn, battle)
        score = battle.figures if battle.status == "reported" else {}
        date = f"{battle.begun:%Y-%m-%d %H:%M}"
        common: list[str | int] = [battle.id, battle.week or "", date, battle.status]
        for index, team in enumerate(battle.teams):
            opponents = ", ".join(names[:index] + names[index + 1 :])
            for gang in team.gangs:
                result = as_told_by(battle, gang) if battle.status == "reported" else ""
                told = (turn.gang(gang).name, opponents, result, team.side, battle.scenario, stake)
                counts = (battle.took_out.get(gang, ""), battle.lost.get(gang, ""))
                disputed = "yes" if gang in battle.disputed else ""
                rows.append(
                    [
                        *common,
                        *(cell or "" for cell in told),
                        *counts,
                        disputed,
                        "yes" if gang in team.unscored else "",
                    ]
                )
                rows[-1] += [score.get((figure, gang), "") for figure in figures]
    return rows


def _fixture(turn: Turn, fixture: Challenge) -> list[str | int]:
    """A fixture's row, with the result for its first gang. Of three gangs or more, the winner is put first."""
    battle = turn.state.get(Battle, fixture.battle)
    gangs = list(fixture.gangs)
    result = "lapsed" if fixture.status == "lapsed" else ""
    if battle and battle.status == "reported":
        if fixture.others:
            gangs.sort(key=lambda gang: gang not in battle.winners)
        result = BOTH_FORFEIT if battle.unplayed and not battle.winners else as_told_by(battle, gangs[0])
    first, *others = gangs_named(turn, gangs)
    scenario = (battle.scenario if battle else None) or fixture.scenario
    return [fixture.week or "", first, ", ".join(others), scenario or "", result]


def _fixtures(turn: Turn) -> Rows:
    in_order = sorted(all_fixtures(turn), key=lambda fixture: (fixture.week, fixture.is_bye, fixture.id))
    return [[*FIXTURES_HEADER], *(_fixture(turn, fixture) for fixture in in_order)]


def _deeds(turn: Turn) -> Rows:
    """A row for each claim."""
    rows: Rows = [["claim", "week", "gang", "deed", "count", "fighter", "battle", "status", "paid"]]
    for claim in turn.state.all(DeedClaim):
        rows.append([claim.id, claim.week or "", turn.gang(claim.gang).name, claim.name, claim.count])
        rows[-1] += [claim.member_name, claim.battle or "", claim.status, claim.answer]
    return rows


def _rosters(turn: Turn) -> Rows:
    if turn.rules[ROSTERS] is None:
        why = "is Results only, so I keep" if without_books(turn.campaign) else "has"
        raise Refusal(f"{turn.campaign.name} {why} no rosters.")
    return ROSTERS(turn)


SHEETS = {
    "standings": _standings,
    "battles": _battles,
    "fixtures": _fixtures,
    "rosters": _rosters,
    "deeds": _deeds,
}


@action("export_sheet", "any")
def export_sheet(turn: Turn, sheet: str = "standings") -> None:
    sheet = choose(sheet, SHEETS, "sheet")
    turn.reply.title = f"{sheet.replace('battles', turn.words.battles).title()} of {turn.campaign.name}"
    turn.reply.show("The file opens in any spreadsheet.")
    turn.reply.sheet = Sheet.model_construct(name=f"{turn.campaign.name} {sheet}", rows=SHEETS[sheet](turn))
    turn.reply.private = True
