"""The Territory that a battle is fought over: naming it, reserving it and winning it."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import timedelta
from typing import NamedTuple, cast

from rules.core.base.names import fold, unknown
from rules.core.base.refusals import Refusal
from rules.core.base.text import command, shortened, strong
from rules.core.campaign.battles.lineup import team_name
from rules.core.campaign.battles.results import Claim, card_of, earlier_result, follow, recall_battle
from rules.core.campaign.calendar import is_side_week
from rules.core.campaign.fixtures.attackers import attacker_is_ruled
from rules.core.campaign.rulings import Ruling
from rules.core.engine.asking import ask, forbid
from rules.core.engine.points import Filters, Hooks, Ruleset, Slot, Sources, Value
from rules.core.engine.turn import Turn
from rules.core.engine.undoing.past import LEFTOVERS, recall_tagged, tag_of
from rules.core.ledger.effects import Set
from rules.core.ledger.journal import field_tag
from rules.core.ledger.records import Battle, Gang
from rules.territories.moves import moves_of
from rules.territories.rulings.staking import AS_THE_BOOK, STAKES
from rules.territories.territories import (
    DESCRIBE_BOONS,
    UNTIL_FOUND,
    Territory,
    besides_home,
    shared_with,
    territory_line,
    unclaimed,
    vacate,
)

NOTHING = "Nothing"
STAKE_STEP = "stake"
WHEREABOUTS = ("gang", "shared", "discarded")
"""The fields that say where a Territory is."""
ABANDONED = timedelta(days=7)
"""A battle that has had no result for this long no longer reserves its stake."""
MOST_OFFERED = 48
MOST_DESCRIBED = 24
LONGEST_SUMMARY = 120

OPEN_STAKES = Slot[[Turn, int, Gang, Gang], list[Territory]](
    "what an attacker may stake against a defender", []
)
STAKE_RULE = Value("which Territories may be staked, as a sentence for refusals", "")
STAKE_LIMITS = Filters[[Turn, list[Territory], int, Gang], list[Territory]](
    "what narrows the stakes that are open to an attacker in a week"
)
STAKE_PROVISO = Value("those limits, as a sentence for refusals", "")
STAKES_ARE_FIXED = Value(
    "whether a campaign is built on its own stakes, so that no ruling changes them", False
)
WORTH = Slot[[Turn, Gang, Territory], float]("roughly what a Territory is worth to a gang", 0)
NEEDS_STAKE = Value("whether every challenge must have a stake", False)
CLAIM_STAKE = Slot[[Turn, Territory, Gang], None]("what becomes of a stake that is won", None)
CAN_HOLD = Slot[[Turn, Gang, Territory], bool]("whether a gang may have one more Territory", True)
PROMISED_STAKES = Sources[[Turn, set[int]], int | None](
    "the Territories reserved as stakes by other gangs' challenges"
)
STAKE_NAMED = Hooks[[Turn, Battle, Territory, Claim]]("what else happens when a battle's stake is named")
STAKE_WON = Hooks[[Turn, Battle, Territory]]("what else happens when a battle's winner takes the stake")


class Terms(NamedTuple):
    """What was agreed for a battle beforehand."""

    stake: int | None
    rescue: bool = False
    put_up: Mapping[int, int] = {}


def means_no_stake(typed: str) -> bool:
    return fold(typed) in (fold(NOTHING), "none")


def held_by(turn: Turn, week: int, attacker: Gang, defender: Gang) -> list[Territory]:
    """For `OPEN_STAKES`: whatever the defender can lose."""
    return besides_home(turn, defender.id)


def with_the_ruling(rulings: tuple[Ruling, ...], rules: Ruleset) -> tuple[Ruling, ...]:
    return (*rulings, STAKES) if rules[OPEN_STAKES] and not rules[STAKES_ARE_FIXED] else rulings


def by_the_ruling(turn: Turn, week: int, attacker: Gang, defender: Gang) -> list[Territory]:
    ruled = STAKES.of(turn.campaign)
    if ruled in AS_THE_BOOK:
        return OPEN_STAKES(turn, week, attacker, defender)
    pool = unclaimed(turn) if ruled in ("unclaimed", "either") else []
    return pool + (besides_home(turn, defender.id) if ruled in ("defender", "either", "both") else [])


def may_be_staked(turn: Turn, week: int, attacker: Gang, defender: Gang) -> list[Territory]:
    return STAKE_LIMITS(turn, by_the_ruling(turn, week, attacker, defender), week, attacker)


def stake_rule(turn: Turn) -> str:
    ruled = STAKES.of(turn.campaign)
    rule = turn.rules[STAKE_RULE] if ruled in AS_THE_BOOK else turn.words.reword(STAKES.values[ruled])
    return rule if ruled == "none" else f"{rule} {turn.words.reword(turn.rules[STAKE_PROVISO])}".rstrip()


def reserved_stakes(turn: Turn, gangs: set[int]) -> set[int | None]:
    """The stakes of pending challenges and unfinished battles, other than those between just these gangs."""
    started = turn.state.where(Battle, "status", "started")
    battles = (b for b in started if set(b.gangs) != gangs and turn.now < b.begun + ABANDONED)
    return {
        *PROMISED_STAKES(turn, gangs),
        *(stake for b in battles for stake in (b.stake, *b.put_up.values())),
    }


def _by_attacker(turn: Turn, battle: Battle) -> Iterator[tuple[Gang, list[Territory]]]:
    """Each gang that may have attacked, with what the rules let it stake against each enemy."""
    attackers = battle.gangs if battle.attacker is None else battle.teams[battle.attacker].gangs
    for attacker in (turn.gang(number) for number in attackers):
        for defender in (turn.gang(number) for number in battle.enemies_of(attacker.id)):
            yield attacker, may_be_staked(turn, battle.week, attacker, defender)


def open_stakes(turn: Turn, battle: Battle) -> list[Territory]:
    """What may be staked in a battle. If nobody has said who attacked, what either side could stake."""
    reserved = reserved_stakes(turn, set(battle.gangs))
    found = {}
    for attacker, offered in _by_attacker(turn, battle):
        for territory in offered:
            if territory.id not in reserved and CAN_HOLD(turn, attacker, territory):
                found[territory.id] = territory
    return list(found.values())


def best_first(turn: Turn, gang: Gang, territories: Iterable[Territory]) -> list[tuple[Territory, str]]:
    """Each Territory with what it would give this gang."""
    given = list(territories)
    known = sorted((t for t in given if not t.is_hidden), key=lambda territory: -WORTH(turn, gang, territory))
    described = [(t, DESCRIBE_BOONS(turn, t.model_copy(update={"gang": gang.id}))) for t in known]
    return described + [(t, UNTIL_FOUND) for t in sorted(given, key=lambda t: t.alias) if t.is_hidden]


def stake_label(turn: Turn, territory: Territory) -> str:
    holder = turn.state.get(Gang, territory.gang)
    return territory.title + (f", of {holder.name}" if holder else "")


def ask_for_stake(
    turn: Turn, question: str, gang: Gang, options: list[Territory], *, or_nothing: bool, after: str = ""
) -> None:
    """Ask for a stake, with what each would give the gang. `after` is what the answer keeps of an earlier one."""
    choices = {stake_label(turn, t): (t, gives) for t, gives in best_first(turn, gang, options)}
    offered = list(choices.items())[:MOST_OFFERED]
    if len(offered) < len(choices):
        question += " Name any other in the stake option."
    lines = (
        f"{strong(label)}: {shortened(gives, LONGEST_SUMMARY)}"
        for label, (_, gives) in offered[:MOST_DESCRIBED]
    )
    answers = {label: {"stake": f"{after}#{territory.id}"} for label, (territory, _) in offered}
    if or_nothing:
        answers[NOTHING] = {"stake": NOTHING}
    ask(turn, question, "", *lines, answers=answers)


def _why_not_a_stake(turn: Turn, battle: Battle, territory: Territory) -> str:
    for attacker, offered in _by_attacker(turn, battle):
        if territory in offered and not CAN_HOLD(turn, attacker, territory):
            return f"{attacker.name} cannot hold it beside what it has."
    return stake_rule(turn)


def find_stake(turn: Turn, battle: Battle, typed: str, options: list[Territory]) -> Territory:
    """The Territory that was named as a stake.

    One outside `options` is forbidden, except in an Arbitrator's correction, since it may have changed hands
    after the battle.
    """
    knowing = turn.asker.arbitrates
    if found := next((t for t in options if t.answers_to(typed, knowing=knowing)), None):
        return found
    in_play = (t for t in turn.state.all(Territory) if not (t.discarded or t.home))
    named = [territory for territory in in_play if territory.answers_to(typed, knowing=knowing)]
    named.sort(key=lambda territory: territory.gang not in (None, *battle.gangs))
    if not named and STAKES.of(turn.campaign) == "none":
        raise Refusal(stake_rule(turn))
    if not named:
        raise unknown(typed, dict.fromkeys(t.short_name for t in options), "stake")
    if named[0].id in reserved_stakes(turn, set(battle.gangs)):
        forbid(
            turn,
            f"{named[0].title} is at stake in another {turn.words.battle}, and is reserved until that is over.",
        )
    elif not battle.arbitrated:
        why = _why_not_a_stake(turn, battle, named[0])
        forbid(turn, f"{stake_label(turn, named[0])} cannot be staked. {why}")
    return named[0]


def _ask_the_attacker(turn: Turn, battle: Battle, claim: Claim, options: list[Territory]) -> None:
    question = f"What {'was' if battle.status == 'reported' else 'is'} at stake?"
    team = battle.teams[claim.team]
    if attacker_is_ruled(turn) and battle.status == "started" and battle.attacker is not None:
        team = battle.teams[battle.attacker]
        question = f"{team_name(turn, team)} attacks, and chooses. {question}"
    or_nothing = not claim.proposal or STAKES.of(turn.campaign) == "optional"
    ask_for_stake(turn, question, turn.gang(team.gangs[0]), options, or_nothing=or_nothing)


def name_stake(turn: Turn, battle: Battle, claim: Claim, challenge: Terms | None = None) -> Battle:
    if battle.moved_in:
        if claim.stake and not means_no_stake(claim.stake):
            how = command("territory change")
            turn.reply.say(
                f"It only counts, so its stake is left out. An Arbitrator can hand that over with {how}."
            )
        return battle
    if is_side_week(turn, battle.week) or turn.rules[OPEN_STAKES] is None or (challenge and challenge.rescue):
        if claim.stake and not means_no_stake(claim.stake):
            forbid(turn, f"Nothing is at stake in a side {turn.words.battle} or a rescue.")
        unasked = battle.id or is_side_week(turn, battle.week)
        return battle if unasked else battle.model_copy(update={"stake": 0})
    agreed = turn.state.get(Territory, challenge.stake if challenge else battle.stake)
    if claim.stake and means_no_stake(claim.stake):
        must_have_one = claim.proposal and STAKES.of(turn.campaign) != "optional"
        if must_have_one and (turn.rules[NEEDS_STAKE] or open_stakes(turn, battle)):
            forbid(turn, f"A challenge needs a stake. {stake_rule(turn)}")
        if agreed and not battle.arbitrated:
            forbid(turn, f"{agreed.title} was agreed as the stake.")
        agreed = None
    elif claim.stake and not (agreed and agreed.answers_to(claim.stake)):
        if agreed and not battle.arbitrated:
            forbid(turn, f"{agreed.title} was agreed as the stake.")
        options = open_stakes(turn, battle)
        named = [territory for territory in options if territory.answers_to(claim.stake)]
        if len({stake_label(turn, territory) for territory in named}) > 1:
            chooser = turn.gang(battle.teams[claim.team].gangs[0])
            question = f"There is more than one {named[0].name}. Which?"
            ask_for_stake(turn, question, chooser, named, or_nothing=False)
        agreed = find_stake(turn, battle, claim.stake, options)
    elif battle.id:
        return battle
    elif not challenge and (options := open_stakes(turn, battle)):
        _ask_the_attacker(turn, battle, claim, options)
    elif not challenge and battle.status == "started" and turn.rules[NEEDS_STAKE]:
        forbid(turn, f"That gang has nothing that you can stake. {stake_rule(turn)}")
    if agreed:
        STAKE_NAMED(turn, battle, agreed, claim)
    return battle.model_copy(update={"stake": agreed.id if agreed else 0})


def stake_name(turn: Turn, battle: Battle) -> str:
    stake = turn.state.get(Territory, battle.stake)
    return stake.title if stake else NOTHING


def still_there(turn: Turn, stake: Territory, gangs: tuple[int | None, ...]) -> bool:
    if stake.discarded or stake.gang not in (None, *gangs):
        change = "left the campaign" if stake.discarded else "changed hands"
        turn.reply.say(f"{stake.title} has {change} since, and stays so.")
        return False
    return True


def _prize(turn: Turn, battle: Battle) -> dict[str, object] | None:
    won = battle.status == "reported" and battle.scoring_winners and not battle.moved_in
    counts = won and battle.stake and not is_side_week(turn, battle.week)
    return {"stake": battle.stake, "to": list(battle.scoring_winners)} if counts else None


def _last_won_in(turn: Turn, stake: Territory) -> Battle | None:
    """The last battle for a stake that had a winner. That gang has it, whatever becomes of the earlier ones."""
    won = (battle for battle in turn.state.where(Battle, "stake", stake.id) if _prize(turn, battle))
    return max(won, key=lambda battle: battle.report_entry or 0, default=None)


def _keeper(turn: Turn, stake: Territory, battle: Battle) -> Gang | None:
    """The winner who has the stake already, if any."""
    winners = map(turn.gang, battle.winners)
    return next((g for g in winners if stake.gang == g.id or stake in shared_with(turn.state, g)), None)


def _claim(turn: Turn, stake: Territory, battle: Battle) -> Territory:
    """Give the stake to the first winner named. Returns it as that gang won it, even if the gang has retired."""
    CLAIM_STAKE(turn, stake, taker := turn.gang(battle.scoring_winners[0]))
    won = turn.latest(stake)
    if taker.retired:
        vacate(turn, taker)
    return won


def held_before(turn: Turn, won: Territory, battle: Battle, taken_from: int | None) -> int | None:
    """Who had a Territory before a battle won it: whom it was `taken_from`, unless an earlier one has changed since."""
    reported = battle.report_entry or 0
    earlier = [b for b in turn.state.where(Battle, "stake", won.id) if (b.report_entry or 0) < reported]
    if not (earlier or taken_from):
        return None
    past, moves = moves_of(turn, won)
    standing = [at for at in moves if past.in_force(at) and not turn.entry.has_reversed(at)]
    if len(standing) == len(moves) and not any(other.arbitrated for other in earlier):
        return taken_from
    others = [at for at in standing if past.steps[at].name != STAKE_STEP]
    won_in = next((at[0] for at in others if past.steps[at].battle == battle.id), reported)
    holders = {0: moves[min(moves)].old if moves else None}
    holders |= {at[0]: moves[at].new for at in others if at[0] < won_in}
    holders |= {other.report_entry or 0: other.winners[0] for other in earlier if _prize(turn, other)}
    return cast("int | None", holders[max(holders)])


def _has_moved_otherwise(turn: Turn, stake: Territory, battle: Battle) -> bool:
    """Whether anything but a battle for it, such as a trade, has moved a stake since this battle began."""
    fields = (Set(kind=stake.kind, id=stake.id, field=name, old=None, new=None) for name in WHEREABOUTS)
    tags = set(map(field_tag, fields))
    past = recall_tagged(turn, tags, after=min(recall_battle(turn, battle.id).entries))
    steps = (past.steps[at] for at in past.standing() if not turn.entry.has_reversed(at))
    others = (step for step in steps if step.name not in (STAKE_STEP, LEFTOVERS))
    return any(tag_of(effect) in tags for step in others for effect in step.effects)


def _may_have_it(turn: Turn, stake: Territory, battle: Battle, *, corrected: bool) -> tuple[int | None, ...]:
    """Those from whom a winner takes the stake. A correction takes it from whoever earlier battles left it with."""
    from_anyone = corrected and not _has_moved_otherwise(turn, stake, battle)
    return (stake.gang,) if from_anyone else tuple(battle.gangs)


def return_to_last_winner(turn: Turn, changed: Battle) -> None:
    """Once a battle is corrected or taken back, give what was its stake to whoever now won that last."""
    stake = turn.state.get(Territory, changed.stake)
    if stake is None or stake.discarded or (last := _last_won_in(turn, stake)) is None:
        return
    # Their cards say whom it was taken from.
    later = (b for b in turn.state.where(Battle, "stake", stake.id) if b.id != changed.id and _prize(turn, b))
    turn.orders.live += [card_of(b) for b in later if (b.report_entry or 0) > (changed.report_entry or 0)]
    if not (_keeper(turn, stake, last) or _has_moved_otherwise(turn, stake, last)):
        with turn.step(STAKE_STEP, last.id, inputs=_prize(turn, last)):
            _claim(turn, stake, last)


def award_stake(turn: Turn, battle: Battle) -> None:
    """The winner takes or keeps the stake, and a draw leaves it. Of a team, the first gang named takes it."""
    earlier = earlier_result(turn, battle)

    def apply() -> None:
        if (stake := turn.state.get(Territory, battle.stake)) is None:
            return
        last = _last_won_in(turn, stake) if earlier else battle
        if keeper := _keeper(turn, stake, battle):
            turn.reply.say(f"{strong(keeper.name)} keeps {strong(stake.title)}.")
        elif last and last.id != battle.id:
            turn.reply.say(f"{stake.title} was won again in {turn.words.battle} {last.id}, and stays so.")
        elif still_there(turn, stake, _may_have_it(turn, stake, battle, corrected=bool(earlier))):
            STAKE_WON(turn, battle, _claim(turn, stake, battle))
            return
        if earlier and not (stake.shared or stake.discarded):
            # Wherever it is now, the winner had it as this battle ended.
            STAKE_WON(
                turn,
                battle,
                stake.model_copy(update={"gang": (keeper or turn.gang(battle.scoring_winners[0])).id}),
            )

    follow(turn, battle, STAKE_STEP, _prize(turn, battle), apply)
    if earlier and _prize(turn, earlier) != _prize(turn, battle):
        return_to_last_winner(turn, battle)
        if earlier.stake != battle.stake:
            return_to_last_winner(turn, earlier)


def at_stake(turn: Turn, stake: int | None, put_up: Mapping[int, int]) -> list[Territory]:
    return [turn.state.one(Territory, number) for number in put_up.values() or [stake] if number]


def show_stake(turn: Turn, battle: Battle) -> None:
    stake = turn.state.get(Territory, battle.stake)
    if (
        stake
        and not is_side_week(turn, battle.week)
        and not turn.entry.has_done(STAKE_STEP, battle.id, _prize(turn, battle))
    ):
        for each in at_stake(turn, stake.id, battle.put_up):
            shown = territory_line(turn, each) if battle.status == "started" else each.title
            turn.reply.show(f"At stake: {shown}")
