"""Whether a gang can claim a deed: its conditions, its limit and its cost. Each check gives what is in the way."""

from collections.abc import Iterator
from itertools import islice, takewhile

from rules.core.base.names import fold
from rules.core.base.text import listed
from rules.core.campaign.battles.lineup import battles_of
from rules.core.campaign.calendar import is_side_week
from rules.core.campaign.club_rules.moments import Moment, Noted, NotKnown
from rules.core.campaign.club_rules.wording.clauses import clause
from rules.core.campaign.deeds.claims import DeedClaim, claims_of, promised
from rules.core.campaign.deeds.terms import BETWEEN_BATTLES, Terms
from rules.core.campaign.house.sorts.tables.payouts import in_own_books
from rules.core.campaign.house.stored_amounts import amounts_in
from rules.core.campaign.income import COUNTED_ELSEWHERE, Resource
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle

MOST_RECENT = 5


def moment_of(turn: Turn, claim: DeedClaim, earlier: Noted | None = None) -> Moment:
    battle = turn.state.get(Battle, claim.battle)
    gangs = [turn.gang(claim.gang)]
    return Moment(turn, claim.terms.when, gangs, battle, claim.member_type, earlier=earlier)


def recent_battles(turn: Turn, gang: int) -> list[Battle]:
    """The gang's last few results, latest first: those of this week and last, or else the latest alone."""
    reported = (battle for battle in battles_of(turn, gang) if battle.status == "reported")
    latest = list(islice((battle for battle in reported if not battle.only_counts), MOST_RECENT))
    fresh = takewhile(lambda battle: (battle.report_week or 0) >= turn.campaign.week - 1, latest)
    return list(fresh) or latest[:1]


def unfit_battle(turn: Turn, battle: Battle, gang: int, terms: Terms) -> Iterator[str]:
    """Why no claim can be for this battle, whatever an Arbitrator says."""
    name = turn.words.numbered(battle.id)
    if battle.status != "reported":
        yield f"{name} is void." if battle.status == "void" else f"{name} needs its result first."
    elif battle.only_counts:
        yield f"{name} was not played here, so it only counts."
    elif gang not in battle.gangs:
        yield f"{turn.gang(gang).name} was not in {turn.words.battle} {battle.id}."
    elif is_side_week(turn, battle.week) and not terms.phases:
        yield f"{name} is a side {turn.words.battle}, which earns nothing."


def unmet(moment: Moment, claim: DeedClaim, *, member_known: bool = True) -> Iterator[str]:
    """The deed's phase, scenario and conditions, where they do not hold."""
    turn = moment.turn
    terms = claim.terms
    (gang,) = moment.gangs
    battle = moment.battle
    if terms.phases and moment.phase not in terms.phases:
        yield f"{claim.name} is only for {listed(terms.phases, 'or')}."
    if battle and terms.scenarios and fold(battle.scenario or "") not in map(fold, terms.scenarios):
        yield f"{claim.name} is only for {listed(terms.scenarios, 'or')}."
    for condition in (test for test in terms.conditions if member_known or test.subject != "type"):
        try:
            if not condition.holds(moment, gang):
                only_if = clause(turn, condition, BETWEEN_BATTLES)
                yield f"{gang.name} can claim {claim.name} only if {only_if}."
        except NotKnown as not_known:
            yield f"{claim.name} depends on the {not_known}, which I do not know."


def _shares_a_limit(claim: DeedClaim, other: DeedClaim) -> bool:
    """Deeds go by name, so that removing one and adding it again gives nobody a second claim."""
    terms = claim.terms
    grouped = terms.group and fold(terms.group) == fold(other.terms.group)
    if other.id == claim.id or not other.stands or not (grouped or fold(claim.name) == fold(other.name)):
        return False
    return {"battle": other.battle == claim.battle, "week": other.week == claim.week}.get(terms.limit, True)


def over_the_limit(turn: Turn, claim: DeedClaim) -> Iterator[str]:
    terms = claim.terms
    if terms.limit == "none":
        return
    if terms.is_of_a_battle:
        others = turn.state.matching(DeedClaim, battle=claim.battle, gang=claim.gang)
    else:
        others = claims_of(turn, claim.gang)
    made = [other for other in others if _shares_a_limit(claim, other)]
    if claim.count + sum(other.count for other in made) > terms.times:
        rule = f"{terms.group or claim.name} can be claimed {terms.limit_in_words(turn)}"
        titles = listed(dict.fromkeys(other.title for other in made))
        yield rule + (f", and {turn.gang(claim.gang).name} has claimed {titles}." if made else ".")


def to_spend(turn: Turn, gang: int, resource: Resource) -> int:
    """What a gang has above the least that it must keep. Nothing is bought with a debt."""
    return resource.held(turn.state, turn.gang(gang)) - max(0, resource.least)


def too_dear(turn: Turn, claim: DeedClaim) -> Iterator[str]:
    """A new claim must also leave enough for those that wait. A balance that is kept elsewhere is taken on trust."""
    gang = turn.gang(claim.gang)
    for amount in amounts_in(turn, claim.terms.cost):
        resource = amount.resource
        if in_own_books(turn, resource) or COUNTED_ELSEWHERE(turn, gang, resource):
            continue
        price = int(amount.quantity) * claim.count
        set_aside = 0 if claim.id else promised(turn, gang, resource)
        if price + set_aside > to_spend(turn, gang.id, resource):
            has = f"{gang.name} has {resource.held(turn.state, gang):,}"
            has += f", of which {set_aside:,} is for claims that wait" if set_aside else ""
            has += f", and must keep {resource.least}" if resource.least > 0 else ""
            yield f"{claim.title} costs {resource.amount(price)}, and {has}."


def bars(moment: Moment, claim: DeedClaim, *, member_known: bool = True) -> Iterator[str]:
    """The rules that a new claim would break, apart from its cost."""
    turn = moment.turn
    if moment.battle and claim.gang in moment.battle.unscored:
        name = turn.words.numbered(moment.battle.id)
        yield f"{name} is over the limit for {turn.gang(claim.gang).name}, so it earns nothing."
    yield from unmet(moment, claim, member_known=member_known)
    yield from over_the_limit(turn, claim)


def is_open(turn: Turn, claim: DeedClaim) -> bool:
    """Whether a gang could make this claim, if it had the cost and a fitting member."""
    moment = moment_of(turn, claim)
    if moment.battle and any(unfit_battle(turn, moment.battle, claim.gang, claim.terms)):
        return False
    return not any(bars(moment, claim, member_known=False))
