"""Starting and reporting battles. One battle is recorded once, however many times it is reported."""

from dataclasses import dataclass
from datetime import timedelta

from rules.core.actions import action
from rules.core.battles.card import JUST_CLOSED, confirm_battle, dispute_battle, move_battle, show_card
from rules.core.battles.lineup import (
    fighting_gang,
    find_battle,
    headline,
    read_counts,
    read_scenario,
    read_teams,
    read_week,
    same_gangs,
    team_name,
)
from rules.core.battles.results import open_battle, write
from rules.core.gangs import Name, acting_gang, find_gang, gangs_named
from rules.core.names import choose
from rules.core.records import Battle, Gang, Player, Team, Week
from rules.core.report import Offer, Refusal
from rules.core.ruleset import Claim
from rules.core.text import ago, command, strong
from rules.core.turn import Turn

RESULTS = ("win", "loss", "draw")
SAME_EVENING = timedelta(hours=6)


@dataclass(frozen=True)
class Result:
    """A result as one gang's player gives it."""

    gang: Gang
    result: str
    winner: Name | None = None
    side: str | None = None
    winning_side: str | None = None
    took_out: int | None = None
    lost: int | None = None

    def applied_to(self, turn: Turn, battle: Battle) -> tuple[Battle, Claim]:
        own = battle.team_of(self.gang.id)
        winner = self._winner(turn, battle, own)
        draft = battle.model_copy(update={"winner": winner, "tied": winner is None})
        return read_counts(draft, self.gang.id, self.took_out, self.lost), Claim(
            own, self.side, self.winning_side
        )

    def _winner(self, turn: Turn, battle: Battle, own: int) -> int | None:
        result = choose(self.result, RESULTS, "result")
        if self.winner is not None:
            named = find_gang(turn, self.winner)
            if named.id not in battle.gangs:
                raise Refusal(f"{named.name} was not in this battle.")
            if result != ("win" if battle.team_of(named.id) == own else "loss"):
                raise Refusal(f"A {result} for {self.gang.name} does not fit {named.name} winning.")
            return battle.team_of(named.id)
        if result != "loss":
            return own if result == "win" else None
        others = {index: team for index, team in enumerate(battle.teams) if index != own}
        if len(others) > 1:
            answers = {team_name(turn, team): {"winner": team.gangs[0]} for team in others.values()}
            turn.ask("Who won? Press one, or name it in the winner option.", answers=answers)
        return next(iter(others))


def record_result(turn: Turn, battle: Battle, result: Result) -> Battle:
    draft, claim = result.applied_to(turn, battle)
    reported = {
        "status": "reported",
        "reporter": result.gang.id,
        "report_entry": turn.state.revision + 1,
        "report_week": turn.campaign.week,
    }
    if battle.week != turn.campaign.week:
        turn.say(f"A late report: it counts for week {battle.week}.")
    battle = write(turn, turn.rules.take_sides(turn, draft.model_copy(update=reported), claim))
    turn.ping(*(turn.state.one(Gang, gang).player for gang in battle.enemies_of(result.gang.id)))
    show_card(turn, battle)
    return battle


def _already_reported(turn: Turn, battle: Battle, result: Result) -> tuple[list[str], list[Offer]]:
    gang = result.gang.id
    assert battle.reporter is not None
    agreed = result.result == battle.result_for(gang) or (battle.tied and result.result == "draw")
    if agreed and result.winner is not None:
        agreed = find_gang(turn, result.winner).id in battle.winners
    lines = [
        f"That looks like battle {battle.id}, which {gangs_named(turn, [battle.reporter])[0]} reported "
        f"({ago(battle.begun)}): {strong(headline(turn, battle))}.",
        "Your result agrees, and it is counted once." if agreed else "Your result differs from that.",
    ]
    if battle.ruled:
        return lines, []
    if gang not in battle.enemies_of(battle.reporter):
        return lines + ([] if agreed else [f"To change it, press Retract on {command('battle show')}."]), []
    if not agreed:
        claim = f"{result.gang.name} reported a {result.result}."
        return lines, [
            Offer(label="Dispute", call=dispute_battle(battle.id, claim), weight="grave", once=True)
        ]
    confirm = Offer(label="Confirm", call=confirm_battle(battle.id, battle.report_entry), weight="good")
    return lines, [] if gang in battle.confirmed else [confirm]


def _candidates(turn: Turn, teams: tuple[Team, ...], week: int | None) -> list[Battle]:
    """Battles that a report might mean: that week's, and last week's where a close may have come between."""
    found = same_gangs(turn, teams, read_week(turn, week))
    if week is None and turn.campaign.week > 1:
        opened = turn.state.one(Week, turn.campaign.week).opened
        for battle in same_gangs(turn, teams, turn.campaign.week - 1):
            recent = battle.report_week == turn.campaign.week or turn.now < battle.begun + SAME_EVENING
            if battle.status == "started" or (recent and turn.now < opened + JUST_CLOSED):
                found.append(battle)
    return found


@action()
def report_battle(
    turn: Turn,
    opponent: Name,
    result: str,
    side: str | None = None,
    scenario: str | None = None,
    week: int | None = None,
    rematch: bool = False,
    gang: Name | None = None,
    allies: str | None = None,
    winner: Name | None = None,
    winning_side: str | None = None,
    took_out: int | None = None,
    lost: int | None = None,
) -> None:
    given = Result(acting_gang(turn, gang), result, winner, side, winning_side, took_out, lost)
    teams, scenario = read_teams(turn, given.gang, opponent, allies), read_scenario(turn, scenario)
    candidates = _candidates(turn, teams, week)
    earlier = next((battle for battle in candidates if battle.status == "reported"), None)
    battle = next((battle for battle in candidates if battle.status == "started"), None)
    if battle and earlier and battle.week < earlier.week:
        battle = None
    if battle is None and earlier and not rematch:
        lines, offers = _already_reported(turn, earlier, given)
        turn.ask(*lines, answers={"It was another battle": {"rematch": True}}, also=offers)
    if battle is None:
        battle = Battle(id=0, week=read_week(turn, week), begun=turn.now, teams=teams)
    elif {frozenset(team.gangs) for team in teams} != {frozenset(team.gangs) for team in battle.teams}:
        battle = battle.model_copy(update={"teams": teams, "attacker": None})
    battle = record_result(turn, battle.model_copy(update={"scenario": scenario or battle.scenario}), given)
    if week is None and battle.week != turn.campaign.week:
        turn.offer(f"Move to week {turn.campaign.week}", move_battle(battle.id, turn.campaign.week))


@action()
def finish_battle(
    turn: Turn,
    battle: int,
    result: str,
    gang: int | None = None,
    side: str | None = None,
    winner: int | None = None,
    winning_side: str | None = None,
) -> None:
    """A result from the buttons of a started battle's card."""
    fought = find_battle(turn, battle)
    given = Result(
        fighting_gang(turn, fought, gang, f"Whose {result} is it?"), result, winner, side, winning_side
    )
    if fought.status == "void":
        raise Refusal(f"Battle {battle} is void.")
    if fought.status == "reported":
        lines, offers = _already_reported(turn, fought, given)
        raise Refusal(*lines, offers=offers)
    record_result(turn, fought, given)


@action()
def start_battle(
    turn: Turn,
    opponent: Name,
    scenario: str | None = None,
    side: str | None = None,
    gang: Name | None = None,
    allies: str | None = None,
) -> None:
    teams = read_teams(turn, acting_gang(turn, gang), opponent, allies)
    battle = next((b for b in same_gangs(turn, teams, turn.campaign.week) if b.status == "started"), None)
    battle = battle or begin_battle(turn, teams, read_scenario(turn, scenario), side)
    for hook in turn.rules.battle_started:
        hook(turn, turn.latest(battle))
    if turn.state.touched <= {(Player.kind, turn.player)}:
        turn.report.lines = [strong("This battle has already started, and its rolls stand.")]
        show_card(turn, battle)
        raise Refusal(*turn.report.lines, title=turn.report.title, offers=turn.report.offers)
    show_card(turn, battle)


def begin_battle(
    turn: Turn, teams: tuple[Team, ...], scenario: str | None, side: str | None = None
) -> Battle:
    draft = Battle(id=0, week=turn.campaign.week, begun=turn.now, teams=teams, scenario=scenario, attacker=0)
    return open_battle(turn, turn.rules.take_sides(turn, draft, Claim(0, side)))
