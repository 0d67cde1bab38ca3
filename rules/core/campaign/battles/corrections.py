"""Voiding and correcting a battle, which an Arbitrator does after a private preview."""

from rules.core.base.refusals import Refusal
from rules.core.base.text import command, listed, strong
from rules.core.campaign.battles import lineup
from rules.core.campaign.battles.reporting import Result
from rules.core.campaign.battles.results import amend, card_of, reverse_consequences, take_back
from rules.core.campaign.battles.score.asking import own_first, read_figures, score_of
from rules.core.campaign.battles.unplayed.results import BOTH_FORFEIT
from rules.core.campaign.battles.verdict.answering import drop_proposed_counts
from rules.core.campaign.gangs import Name, find_gang, gangs_named
from rules.core.engine.actions import action
from rules.core.engine.asking import confirm
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle


@action("void_battle", "any", arbitrators_only=True)
def void_battle(turn: Turn, battle: int, reason: str) -> None:
    voided = lineup.find_battle(turn, battle)
    if voided.status == "void":
        raise Refusal(f"{turn.words.numbered(battle)} is already void.")
    turn.reply.title = f"{turn.words.numbered(battle)} is void"
    turn.reply.say(f"{strong(lineup.headline(turn, voided))} no longer counts.")
    take_back(turn, voided)
    if turn.campaign.ended:
        turn.reply.show(f"The campaign stays ended, unless you use {command('arbitrator reopen')}.")
    confirm(turn, f"Void {turn.words.battle} {battle}?")


def _summary(turn: Turn, battle: Battle) -> str:
    side = battle.teams[battle.winner or 0].side
    parts = [lineup.headline(turn, battle), side and f"for {side}", battle.scenario]
    if battle.stake and turn.rules[lineup.STAKE_NAME]:
        parts.append(f"for {lineup.STAKE_NAME(turn, battle)}")
    if battle.week:
        parts.append(f"week {battle.week}")
    if battle.attacker is not None:
        parts.append(f"{lineup.team_name(turn, battle.teams[battle.attacker])} attacked")
    parts += score_of(turn, battle)
    if battle.lost:
        parts.append(f"Out of Action: {lineup.counts_in_words(turn, battle.lost)}")
    if battle.took_out and not battle.one_on_one:
        parts.append(f"taken out by {lineup.counts_in_words(turn, battle.took_out)}")
    parts += [f"{feat}: {listed(gangs_named(turn, gangs)) or 'none'}" for feat, gangs in battle.feats.items()]
    return " · ".join(filter(None, parts))


def _as_it_stands(battle: Battle, reporter: int) -> str:
    if battle.unplayed:
        return (
            BOTH_FORFEIT if battle.winner is None else "walkover" if reporter in battle.winners else "forfeit"
        )
    return "draw" if battle.tied else battle.result_for(reporter)


@action("correct_battle", "any", arbitrators_only=True)
def correct_battle(
    turn: Turn,
    battle: int,
    reason: str,
    result: str | None = None,
    winner: Name | None = None,
    side: str | None = None,
    week: int | None = None,
    scenario: str | None = None,
    opponent: str | None = None,
    allies: str | None = None,
    took_out: int | None = None,
    lost: int | None = None,
    feats: dict[str, str] | None = None,
    attacked: bool | None = None,
    stake: str | None = None,
    winning_side: str | None = None,
    score: str | None = None,
) -> None:
    """Change a result, given as its reporter would give it. Only what depended on the change is redone."""
    old = lineup.find_battle(turn, battle)
    name = turn.words.numbered(battle)
    if old.status != "reported" or old.reporter is None:
        raise Refusal(f"{name} has no result to correct. See {turn.words.command('show')}.")
    options = (result, winner, side, week, scenario, opponent, took_out, lost, attacked, stake, score)
    if not feats and all(option is None for option in options):
        raise Refusal("Say what to change, with result, winner or another of the options.")
    if old.is_bye and bool(opponent) != bool(result or winner):
        raise Refusal(f"{name} is a bye. To make it anything else, give both the opponent and the result.")
    reporter = turn.gang(old.reporter)
    if allies is None and opponent:
        team = old.teams[old.team_of(reporter.id)]
        allies = ", ".join(gangs_named(turn, (gang for gang in team.gangs if gang != reporter.id)))
    if winner is not None and side:
        winning_side = side
        side = None
    changes = {
        "week": old.week if week is None else lineup.read_week(turn, week),
        "scenario": lineup.read_scenario(turn, scenario) or old.scenario,
        "teams": lineup.read_teams(turn, reporter, opponent, allies) if opponent else old.teams,
    }
    draft = old.model_copy(update=changes)
    if winner is not None and result is None:
        allied = find_gang(turn, winner).id in draft.teams[draft.team_of(reporter.id)].gangs
        won, not_won = ("walkover", "forfeit") if old.unplayed and not old.is_bye else ("win", "loss")
        result = won if allied else not_won
    elif result is None:
        result = _as_it_stands(old, reporter.id)
        winner = old.winners[0] if result == "loss" and old.winners and not opponent else None
    turn.reply.say(f"Was: {_summary(turn, old)}")
    if set(draft.gangs) != set(old.gangs):
        reverse_consequences(turn, old)
        draft = draft.model_copy(update={"took_out": {}, "lost": {}, "feats": {}, "attacker": None})
    elif old.figures:
        draft = draft.with_figures(old.figures)
    given = Result(
        reporter,
        result,
        winner=winner,
        side=side,
        winning_side=winning_side,
        took_out=took_out,
        lost=lost,
        feats=feats,
        attacked=attacked,
        stake=lineup.read_stake(turn, stake),
        figures=read_figures(turn, score, own_first(draft.teams, reporter.id), result),
    )
    draft, claim = given.applied_to(turn, draft)
    settled = draft.model_copy(update={"disputed": (), "confirmed": (), "arbitrated": True})
    drop_proposed_counts(turn, old)
    new = amend(turn, settled, claim)
    compared = (*changes, "winner", "tied", "took_out", "lost", "feats", "attacker", "stake")
    if all(getattr(old, field) == getattr(new, field) for field in compared):
        raise Refusal(f"That is how {turn.words.battle} {battle} already stands: {_summary(turn, old)}.")
    turn.reply.title = f"{name} is corrected: {lineup.headline(turn, new)}"
    turn.reply.say(f"Now: {strong(_summary(turn, new))}")
    confirm(turn, f"Correct {turn.words.battle} {battle}?")
    turn.orders.live.append(card_of(new))
