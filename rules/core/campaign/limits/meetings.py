"""The limits that refuse a game or a challenge, unless an Arbitrator overrides them. None refuses a fixture."""

from rules.core.base.text import counted
from rules.core.campaign.battles.results import Claim
from rules.core.campaign.calendar import CALENDAR, is_side_week
from rules.core.campaign.fixtures.records import Challenge
from rules.core.campaign.fixtures.taking_up import challenge_for
from rules.core.campaign.limits.terms import Terms, period_start, terms_now, week_at, week_of
from rules.core.engine.asking import forbid
from rules.core.engine.turn import Turn
from rules.core.engine.undoing.past import recall_tagged
from rules.core.ledger.journal import record_tag
from rules.core.ledger.records import Battle, Gang


def check_meeting(turn: Turn, battle: Battle, claim: Claim) -> Battle:
    """Check a battle that is new, proposed, or moved to another week by its player."""
    stored = turn.state.get(Battle, battle.id)
    is_settled = battle.arbitrated or (stored and stored.week == battle.week)
    if is_settled or battle.moved_in or is_side_week(turn, battle.week):
        return battle
    if claim.proposal:
        _check_challenges(turn, battle)
    if (breach := _breach(turn, battle)) and not _is_arranged(turn, battle, claim):
        forbid(turn, breach)
    return battle


def _is_arranged(turn: Turn, battle: Battle, claim: Claim) -> bool:
    """Whether a battle is for a fixture or a rescue."""
    if claim.proposal:
        return False
    if battle.id:
        return any(
            game.is_fixture or game.rescue for game in turn.state.where(Challenge, "battle", battle.id)
        )
    game = challenge_for(turn, battle)
    return bool(game and (game.is_fixture or game.rescue))


def _in_the_period(turn: Turn, terms: Terms, week: int, other_week: int) -> bool:
    return period_start(turn, week, terms.period) == period_start(turn, other_week, terms.period)


def _games_of(turn: Turn, gang: int, battle: Battle) -> list[Battle]:
    """A gang's other games that were played or have been started, but no side battles."""
    others = (other for other in turn.state.linked_to(Battle, (Gang.kind, gang)) if other.id != battle.id)
    return [b for b in others if b.status != "void" and not b.unplayed and not is_side_week(turn, b.week)]


def _breach(turn: Turn, battle: Battle) -> str | None:
    """The limit on meeting the same opponent that a battle would break, in words."""
    words = turn.words
    week = week_of(turn, battle)
    terms = terms_now(turn, battle.week, "same_opponent")
    must_alternate = terms_now(turn, battle.week, "twice_running").twice_running is False
    if not (terms.same_opponent or must_alternate):
        return None
    for gang in map(turn.gang, battle.gangs):
        games = _games_of(turn, gang.id, battle)
        so_far = (game for game in games if game.week <= battle.week)
        last = max(so_far, key=lambda game: (game.week, game.id), default=None)
        for enemy in map(turn.gang, battle.enemies_of(gang.id)):
            met = [game for game in games if enemy.id in game.enemies_of(gang.id)]
            times = sum(_in_the_period(turn, terms, week, week_of(turn, game)) for game in met)
            if terms.same_opponent and times >= terms.same_opponent:
                most = counted(terms.same_opponent, words.battle, words.battles)
                limit = f"The limit is {most} a {terms.period} against the same opponent."
                return f"{gang.name} and {enemy.name} have met already. {limit}"
            if must_alternate and last in met and last and last.one_on_one and battle.one_on_one:
                return f"{gang.name} played {enemy.name} last, and must play somebody else before they meet again."
    return None


def _check_challenges(turn: Turn, proposed: Battle) -> None:
    """A challenge that was withdrawn or has lapsed does not count, and nor does a rescue."""
    terms = terms_now(turn, proposed.week, "challenges")
    if not terms.challenges:
        return
    challenger = turn.gang(proposed.gangs[0])
    own = turn.state.where(Challenge, "challenger", challenger.id)
    issued = (c for c in own if not (c.is_fixture or c.rescue or c.status == "lapsed"))
    week = week_of(turn, proposed)
    if sum(_in_the_period(turn, terms, week, _week_issued(turn, c)) for c in issued) >= terms.challenges:
        most = counted(terms.challenges, "challenge")
        forbid(turn, f"{challenger.name} has issued its {most} for this {terms.period}.")


def _week_issued(turn: Turn, challenge: Challenge) -> int:
    if turn.rules[CALENDAR]:
        return challenge.week
    past = recall_tagged(turn, [record_tag((Challenge.kind, challenge.id))])
    return week_at(turn, past.entries[min(past.entries)].at)
