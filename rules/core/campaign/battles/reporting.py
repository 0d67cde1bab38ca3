"""Reporting battles. One battle is recorded once, however many times it is reported."""

import operator
from dataclasses import dataclass, field
from itertools import takewhile

from rules.core.base.names import choose, fold
from rules.core.base.refusals import Refusal
from rules.core.base.report import Call, Offer
from rules.core.base.text import ago, shortened, strong
from rules.core.campaign.battles import card, lineup
from rules.core.campaign.battles.forgotten import as_reported
from rules.core.campaign.battles.results import Claim, amend, checked, write
from rules.core.campaign.battles.score import asking
from rules.core.campaign.battles.unplayed.results import (
    BOTH_FORFEIT,
    FORFEITS,
    UNPLAYED_RESULTS,
    as_played,
    as_told_by,
    as_unplayed,
)
from rules.core.campaign.battles.verdict.answering import confirm_battle, dispute_battle
from rules.core.campaign.battles.verdict.retracting import retractable
from rules.core.campaign.gangs import Name, acting_gang, find_gang, gangs_named
from rules.core.engine.actions import LONGEST_REASON, action, go_on_as
from rules.core.engine.asking import ask, confirm
from rules.core.engine.points import Slot
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Figures, Gang, Team, Week

RESULT_FORM = Slot[[Turn, Battle], Call | None](
    "a form that gives the result, which is then never a draw", None
)
RESULTS = ("win", "loss", "draw")
PLAYERS_RESULTS = (*RESULTS, *FORFEITS)
EVERY_RESULT = (*RESULTS, *UNPLAYED_RESULTS)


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
    feats: dict[str, str] | None = None
    attacked: bool | None = None
    scenario: str | None = None
    stake: str | None = None
    figures: Figures = field(default_factory=dict)

    def applied_to(self, turn: Turn, battle: Battle) -> tuple[Battle, Claim]:
        """A copy of the battle with this result, and what the system must still check."""
        own = battle.team_of(self.gang.id)
        if choose(self.result, EVERY_RESULT, "result") in UNPLAYED_RESULTS:
            return self._as_a_forfeit(turn, battle, own), Claim(own)
        winner = self._winner(turn, battle, own)
        draft = as_played(battle).model_copy(update={"winner": winner, "tied": winner is None})
        return self.details_on(draft), Claim(own, self.side, self.winning_side, self.stake)

    def _as_a_forfeit(self, turn: Turn, battle: Battle, own: int) -> Battle:
        result = choose(self.result, UNPLAYED_RESULTS, "result")
        words = turn.words
        if (
            self.figures
            or self.took_out
            or self.lost
            or any(whose != "neither" for whose in (self.feats or {}).values())
        ):
            raise Refusal(
                f"A {words.battle} that was not played has no casualties, feats or score, so leave those out."
            )
        if result == BOTH_FORFEIT and not turn.asker.arbitrates:
            raise Refusal("Only an Arbitrator can say that nobody turned up.")
        if result == "forfeit" and len(battle.teams) > 2:
            raise Refusal(
                f"A forfeit is to one opponent. If the others played, they report their own {words.battle}."
            )
        winner = {"walkover": own, "forfeit": 1 - own}.get(result)
        draft = as_unplayed(
            battle.model_copy(update={"winner": winner, "scenario": self.scenario or battle.scenario})
        )
        if self.winner is not None and (named := find_gang(turn, self.winner)).id not in draft.winners:
            raise Refusal(f"A {result} for {self.gang.name} does not fit {named.name} winning.")
        if self.stake and fold(self.stake) not in ("nothing", "none"):
            turn.reply.say(
                "The stake that you named is left out: only that of an accepted challenge is forfeited."
            )
        return draft

    def details_on(self, battle: Battle) -> Battle:
        """A copy of the battle with this report's scenario, attacker, counts, score and feats, but not its winner."""
        if battle.unplayed:
            return battle.model_copy(update={"scenario": self.scenario or battle.scenario})
        own = battle.team_of(self.gang.id)
        attacker = battle.attacker
        if self.attacked or (self.attacked is not None and attacker in (None, own)):
            attacker = next(n for n in range(len(battle.teams)) if (n == own) == self.attacked)
        changes = {"attacker": attacker, "scenario": self.scenario or battle.scenario}
        battle = lineup.read_counts(battle.model_copy(update=changes), self.gang.id, self.took_out, self.lost)
        if self.figures:
            battle = battle.with_figures(battle.figures | self.figures)
        return lineup.read_feats(battle, self.gang.id, self.feats)

    def _winner(self, turn: Turn, battle: Battle, own: int) -> int | None:
        result = choose(self.result, RESULTS, "result")
        if self.winner is not None:
            named = find_gang(turn, self.winner)
            if named.id not in battle.gangs:
                raise Refusal(f"{named.name} was not in this {turn.words.battle}.")
            if result != ("win" if battle.team_of(named.id) == own else "loss"):
                raise Refusal(f"A {result} for {self.gang.name} does not fit {named.name} winning.")
            return battle.team_of(named.id)
        if result != "loss":
            return own if result == "win" else None
        others = {index: team for index, team in enumerate(battle.teams) if index != own}
        if len(others) > 1:
            answers = {lineup.team_name(turn, team): {"winner": team.gangs[0]} for team in others.values()}
            ask(turn, "Who won? Press one, or name it in the winner option.", answers=answers)
        return next(iter(others))


def record_result(turn: Turn, battle: Battle, result: Result) -> Battle:
    # A started battle may still have the score of a report that was retracted.
    draft, claim = result.applied_to(turn, battle.with_figures({}) if battle.figures else battle)
    draft = as_reported(turn, draft.model_copy(update={"status": "reported", "reporter": result.gang.id}))
    if battle.week != turn.campaign.week:
        unpaid = ", and nothing is paid or rolled" if draft.moved_in else ""
        turn.reply.say(f"A late report: it counts for week {battle.week}{unpaid}.")
    was_started = battle.id != 0
    battle = write(turn, checked(turn, draft, claim))
    if was_started and battle.unplayed:
        confirm(
            turn,
            f"Was {turn.words.battle} {battle.id} never played?",
            "It has been started. Its rolls, and all that was entered for it, go.",
            "If you played and one of you conceded, report a win or a loss.",
        )
    reported_as = (
        f"{result.gang.name} reported {turn.words.battle} {battle.id}: {lineup.headline(turn, battle)}"
    )
    card.notify_of(turn, battle, reported_as)
    return battle


def _agrees(turn: Turn, battle: Battle, result: Result) -> bool:
    """Whether a second report contradicts nothing in the battle's recorded result."""
    gang = result.gang.id
    own = battle.teams[battle.team_of(gang)]
    given = result.details_on(battle)
    name_of = turn.rules[lineup.STAKE_NAME]
    stake = None if battle.only_counts else result.stake
    for_each_stake = [battle, *(battle.model_copy(update={"stake": own}) for own in battle.put_up.values())]
    details = (
        (result.took_out, battle.took_out.get(gang)),
        (result.lost, battle.lost.get(gang)),
        (given.attacker, battle.attacker),
        *((number, battle.figures.get(key)) for key, number in result.figures.items()),
        (lineup.scenario_key(given.scenario), lineup.scenario_key(battle.scenario)),
    )
    # Among several gangs, a second report may name more who did a feat.
    holds = operator.eq if battle.one_on_one else operator.le
    return (
        (result.result == as_told_by(battle, gang) or (battle.tied and result.result == "draw"))
        and (result.winner is None or find_gang(turn, result.winner).id in battle.winners)
        and (not result.side or not own.side or fold(result.side) == fold(own.side))
        and all(holds(set(gangs), set(given.feats[feat])) for feat, gangs in battle.feats.items())
        and (not stake or not name_of or any(fold(stake) in fold(name_of(turn, b)) for b in for_each_stake))
        and all(None in pair or pair[0] == pair[1] for pair in details)
    )


def _already_reported(turn: Turn, battle: Battle, result: Result) -> tuple[list[str], list[Offer]]:
    """What to tell and offer a player who reports a battle that has its result."""
    gang = result.gang.id
    agreed = _agrees(turn, battle, result)
    assert battle.reporter is not None
    lines = [
        f"That looks like {turn.words.battle} {battle.id}, which {gangs_named(turn, [battle.reporter])[0]} reported "
        f"({ago(battle.begun)}): {strong(lineup.headline(turn, battle))}.",
        *asking.score_of(turn, battle),
        "Your report agrees, and it is counted once." if agreed else "Your report differs from that.",
    ]
    offers = []
    gangs = asking.own_first(battle.teams, gang)
    if agreed and result.details_on(battle) != battle:
        details = ("took_out", "lost", "feats", "scenario", "attacked")
        score = asking.for_sure(turn, result.figures, gangs) if result.figures else None
        adding = add_details(
            battle.id, gang, score=score, **{name: getattr(result, name) for name in details}
        )
        offers.append(Offer(label="Add my details", call=adding, weight="main", once=True))
    if agreed and battle.arbitrated:
        return lines, offers
    if not agreed and (battle.arbitrated or gang == battle.reporter):
        retract = f"press Retract on {turn.words.command('show')}"
        remedy = retract if retractable(turn, battle) else "ask an Arbitrator"
        return [*lines, f"To change it, {remedy}."], offers
    if not agreed:
        side = f" for {result.side.title()}" if result.side else ""
        told = [
            f"{result.gang.name} reported a {result.result}{side}",
            *asking.score_lines(turn, result.figures, gangs),
        ]
        dispute = dispute_battle(battle.id, shortened(". ".join(told) + ".", LONGEST_REASON))
        offers.append(Offer(label="Dispute", call=dispute, weight="grave", once=True))
    elif gang in battle.enemies_of(battle.reporter) and gang not in battle.confirmed:
        confirm = confirm_battle(battle.id, battle.report_entry)
        offers.append(Offer(label="Confirm", call=confirm, weight="good"))
    return lines, offers


@action("add_details")
def add_details(
    turn: Turn,
    battle: int,
    gang: int,
    took_out: int | None = None,
    lost: int | None = None,
    feats: dict[str, str] | None = None,
    scenario: str | None = None,
    attacked: bool | None = None,
    score: str | None = None,
) -> None:
    """Add to a result what its first report left out."""
    fought = lineup.find_battle(turn, battle)
    adder = acting_gang(turn, gang)
    name = turn.words.numbered(battle)
    result = as_told_by(fought, gang) if gang in fought.gangs else ""
    figures = asking.read_figures(turn, score, asking.own_first(fought.teams, gang), result) if result else {}
    given = Result(
        adder,
        result,
        took_out=took_out,
        lost=lost,
        feats=feats,
        attacked=attacked,
        scenario=scenario,
        figures=figures,
    )
    if fought.status != "reported" or gang not in fought.gangs or not _agrees(turn, fought, given):
        raise Refusal(f"{name} has changed since. See it with {turn.words.command('show')}.")
    turn.entry.title = f"{name}: {adder.name} adds its details"
    card.show_card(turn, amend(turn, given.details_on(fought), Claim(fought.team_of(gang))))


def _started(turn: Turn, teams: tuple[Team, ...], week: int | None, rematch: bool) -> Battle | None:
    """The started battle that a report is for: one of that week, or one begun just before the last week closed."""
    if not turn.state.count(Battle, "status", "started"):
        return None
    found = lineup.same_gangs(turn, teams, lineup.read_week(turn, week))
    if week is None and not found and not rematch:
        last_week = lineup.same_gangs(turn, teams, turn.campaign.week - 1)
        found = [battle for battle in last_week if turn.now < battle.begun + 2 * card.A_DAY]
    return next((battle for battle in found if battle.status == "started"), None)


def _same_game(turn: Turn, battle: Battle, teams: tuple[Team, ...], given: Result) -> bool:
    """Whether another player's report of the last day is likely this game, under another week or line-up."""
    gangs = {gang for team in teams for gang in team.gangs}
    if battle.unplayed or given.result in UNPLAYED_RESULTS:
        return (
            battle.status == "reported"
            and gangs == set(battle.gangs)
            and _agrees(turn, battle, given)
            and battle.report_week == turn.campaign.week > battle.week
        )
    if battle.status != "reported" or battle.reporter == given.gang.id or battle.reporter not in gangs:
        return False
    if battle.week == turn.campaign.week:
        return gangs < set(battle.gangs) or gangs > set(battle.gangs)
    if gangs != set(battle.gangs):
        return False
    late = battle.report_week == turn.campaign.week
    return _agrees(turn, battle, given) if late else turn.state.one(Week, turn.campaign.week).on_time


def _earlier_report(turn: Turn, teams: tuple[Team, ...], week: int | None, given: Result) -> Battle | None:
    """A reported battle that looks like the same game as this report."""
    for battle in lineup.same_gangs(turn, teams, lineup.read_week(turn, week)):
        if battle.status == "reported":
            return battle
    if week is not None:
        return None
    fought = turn.state.latest_first(Battle, (Gang.kind, given.gang.id))
    recent = takewhile(lambda battle: turn.now < battle.begun + card.A_DAY, fought)
    return next((battle for battle in recent if _same_game(turn, battle, teams, given)), None)


@action("report_battle")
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
    feats: dict[str, str] | None = None,
    attacked: bool | None = None,
    stake: str | None = None,
    for_challenge: bool | None = None,
    score: str | None = None,
) -> None:
    """Record a result. `for_challenge` answers a question that the system may ask."""
    own = acting_gang(turn, gang)
    teams = lineup.read_teams(turn, own, opponent, allies)
    scenario = lineup.read_scenario(turn, scenario)
    given = Result(
        own,
        result,
        winner=winner,
        side=side,
        winning_side=winning_side,
        took_out=took_out,
        lost=lost,
        feats=feats,
        attacked=attacked,
        scenario=scenario,
        stake=lineup.read_stake(turn, stake),
        figures=asking.read_figures(turn, score, asking.own_first(teams, own.id), result),
    )
    battle = _started(turn, teams, week, rematch)
    if battle is None and not rematch and (earlier := _earlier_report(turn, teams, week, given)):
        lines, offers = _already_reported(turn, earlier, given)
        ask(turn, *lines, answers={f"It was another {turn.words.battle}": {"rematch": True}}, also=offers)
    if battle is None:
        battle = Battle(id=0, week=lineup.read_week(turn, week), begun=turn.now, teams=teams)
    elif {frozenset(team.gangs) for team in teams} != {frozenset(team.gangs) for team in battle.teams}:
        battle = battle.model_copy(update={"teams": teams, "attacker": None})
    record_result(turn, battle, given)


@action("finish_battle")
def finish_battle(
    turn: Turn,
    battle: int,
    result: str,
    gang: int | None = None,
    side: str | None = None,
    winner: int | None = None,
    winning_side: str | None = None,
    attacked: bool | None = None,
    score: str | None = None,
) -> None:
    """A result from the buttons of a started battle's card."""
    fought = lineup.find_battle(turn, battle)
    own = lineup.fighting_gang(turn, fought, gang, f"Whose {result} is it?")
    gangs = asking.own_first(fought.teams, own.id)
    figures = asking.read_figures(turn, score, gangs, result)
    given = Result(own, result, winner, side, winning_side, attacked=attacked, figures=figures)
    lineup.refuse_if_void(turn, fought)
    if fought.status == "reported":
        lines, offers = _already_reported(turn, fought, given)
        raise Refusal(*lines, offers=offers)
    if form := RESULT_FORM(turn, fought):
        go_on_as(turn, form)
    elif score is None and result in RESULTS and asking.has_a_score(turn, fought.week):
        call = finish_battle(battle, result, own.id, side, winner, winning_side, attacked)
        go_on_as(turn, call.given(score=asking.ask_score(turn, call, gangs)))
    else:
        record_result(turn, fought, given)


def offer_results(turn: Turn, battle: Battle) -> None:
    for label, result in (("I won", "win"), ("I lost", "loss"), ("Draw", "draw")):
        if result != "draw" or not RESULT_FORM(turn, battle):
            turn.reply.offer(label, finish_battle(battle.id, result), "good")
