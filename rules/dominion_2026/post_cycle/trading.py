"""Recruiting, buying and selling, which are open from a cycle's close until the gang's next battle."""

from collections.abc import Iterator

from rules.core.base.text import command, counted, listed, strong
from rules.core.campaign.amounts.named import number_of, quote
from rules.core.campaign.battles.lineup import battles_of
from rules.core.engine.decisions import DROPPED, Decision, topic
from rules.core.engine.turn import Turn
from rules.core.ledger.record import Record, ids_of
from rules.core.ledger.records import Gang
from rules.dominion_2026.cycles import PostCycle
from rules.dominion_2026.territories import boon_of
from rules.necromunda.bans import BANS, Dealing
from rules.necromunda.fighters import records
from rules.necromunda.fighters.records import BRUTE, CHAMPION, HANGER_ON, HIRED_GUN, Fighter, Item
from rules.necromunda.house_rules.shopping import closed_shops
from rules.necromunda.switches.rulings import who_acts
from rules.necromunda.trade.allowances import allowances
from rules.necromunda.trade.buying import Selling

MOST_POINTS_EACH = 4
USUAL_XP = "An Escher Leader starts with 61, a Champion 37 or 49, a Ganger 13 and a Prospect 1 or 4."
SELLING = Selling(
    "half its value, rounded up, and at least <Least price>",
    lambda turn, item: (
        max(number_of(turn, "Least price"), -(-item.value // 2)),
        quote(turn, f"Worth {item.value:,}, halved, and at least <Least price>."),
    ),
)


class PointsSpent(Record):
    """The Trade Points that one item took. Each item has its own, so that purchases can be undone in any order."""

    kind = "points spent"
    bookkeeping = True
    refers_to = ids_of(gang="gang")
    gang: int
    week: int
    """The week of the Post-cycle step that gave them."""
    points: int


def points_spent(turn: Turn, step: PostCycle) -> list[PointsSpent]:
    return [spent for spent in turn.state.where(PointsSpent, "gang", step.id) if spent.week == step.week]


def _points_left(turn: Turn, step: PostCycle) -> int:
    return max(0, (step.trade_points or 0) - sum(spent.points for spent in points_spent(turn, step)))


def unpriced_items(turn: Turn, step: PostCycle) -> list[Decision]:
    """The open questions of how many Trade Points an item took."""
    asked = turn.state.matching(Decision, topic=trade_points.name, gang=step.id)
    return [decision for decision in asked if decision.data["week"] == step.week]


def is_open(turn: Turn, gang: Gang) -> bool:
    """Whether the gang may trade: it has no result in this cycle, or none at all."""
    latest = next((battle for battle in battles_of(turn, gang.id) if battle.status == "reported"), None)
    return latest is None or latest.week < turn.campaign.week


def bans(turn: Turn, gang: Gang, dealing: Dealing) -> Iterator[str]:
    """Why a gang may not trade now, if it may not.

    A gang with Downtime credits left can still spend them, so that playing early in a week does not lose them.
    """
    step = turn.state.get(PostCycle, gang.id)
    if dealing in ("gang list", "recruit") and allowances(turn, gang.id, "recruitment"):
        return
    if dealing in ("gang list", "trading post", "sale", "recruit") and not is_open(turn, gang):
        yield f"{gang.name} has fought in this cycle, so it next recruits, buys and sells in the Post-cycle step."
    elif dealing == "trading post" and (step is None or step.trade_points is None):
        yield f"The Trading Post opens to a gang whose {who_acts(turn)} visits it in the Post-cycle step."
    elif dealing == "trading post" and step:
        yield from _want_of_points(turn, step)
    elif dealing == "move kit" and not is_open(turn, gang):
        yield f"{gang.name} has fought in this cycle, so its kit next moves in the Post-cycle step."


def _want_of_points(turn: Turn, step: PostCycle) -> Iterator[str]:
    """Why a gang's Trade Points allow no more purchases. One whose price has not been given counts as 1."""
    unpriced = [decision.data["item"] for decision in unpriced_items(turn, step)]
    left = _points_left(turn, step)
    if not left:
        yield f"{turn.gang(step.id).name} has spent all of its Trade Points."
    elif len(unpriced) >= left:
        yield (
            f"{counted(left, 'Trade Point')} may all have gone on {listed(unpriced)}. "
            f"Buy no more than that at once, and give each one's Trade Points first: {command('todo')} asks."
        )


def _post_is_shut(turn: Turn, gang: Gang) -> bool:
    return bool(BANS(turn, gang, "trading post") or BANS(turn, gang, "legal item"))


def show_what_is_open(turn: Turn, gang: Gang) -> None:
    if (step := turn.state.get(PostCycle, gang.id)) is None or not is_open(turn, gang):
        return
    turn.reply.show(*(closed := closed_shops(turn, gang)))
    if step.trade_points is not None and not (closed and _post_is_shut(turn, gang)):
        left = counted(_points_left(turn, step), "Trade Point")
        turn.reply.show(f"The Trading Post is open, with {strong(left)} to spend.")
    for name in step.bargains:
        turn.reply.show(f"Your {name} takes {boon_of(turn, name)}, with {command('fighter hire')}.")


def ask_for_points(turn: Turn, item: Item, gang_list: bool) -> None:
    if not gang_list and (step := turn.state.get(PostCycle, item.gang)) and _points_left(turn, step):
        question = f"How many Trade Points did {item.name} take?"
        trade_points.put(
            turn, item.gang, question, default=DROPPED, before_battle=True, item=item.name, week=step.week
        )


def _prices(turn: Turn, decision: Decision) -> dict[str, str]:
    step = turn.state.get(PostCycle, decision.gang)
    held = _points_left(turn, step) if step and step.week == decision.data["week"] else 0
    return {str(n): f"{n} TP for {decision.data['item']}" for n in range(min(held, MOST_POINTS_EACH) + 1)}


@topic("Trade Points", _prices)
def trade_points(turn: Turn, decision: Decision, choice: str) -> None:
    if choice:
        turn.add(PointsSpent(id=0, gang=decision.gang, week=decision.data["week"], points=int(choice)))
        left = _points_left(turn, turn.state.one(PostCycle, decision.gang))
        turn.reply.say(f"{counted(left, 'Trade Point')} left.")


def warn_if_top_heavy(turn: Turn, gang: Gang) -> None:
    """Warn of too many Champions, Brutes and Hangers-on. It is no refusal, since the roster may be half entered."""
    models = [f for f in records.roster(turn, gang.id) if f.type not in (records.EXOTIC_BEAST, HIRED_GUN)]
    elite = sum(fighter.type in (CHAMPION, BRUTE, HANGER_ON) for fighter in models)
    if elite > len(models) - elite:
        turn.reply.show(
            f"Champions, Brutes and Hangers-on may not outnumber the other models, and {gang.name} "
            f"has {elite} to {len(models) - elite}."
        )


def advise_on_new_fighters(turn: Turn) -> None:
    new = [fighter for fighter in turn.state.changed(Fighter) if turn.before.get(Fighter, fighter.id) is None]
    for gang in sorted({fighter.gang for fighter in new}):
        warn_if_top_heavy(turn, turn.gang(gang))
    if any(not fighter.xp and fighter.listed is None and fighter.type != HIRED_GUN for fighter in new):
        turn.reply.show(
            f"Give any starting XP with {command('fighter xp')}, before their first battle.", USUAL_XP
        )
