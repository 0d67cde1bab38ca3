"""Building Structures, and scrapping them in Downtime."""

from itertools import takewhile
from typing import Literal

from rules.core.base.lines import deed
from rules.core.base.names import find
from rules.core.base.refusals import NeedsAnswer, Refusal
from rules.core.base.report import Offer
from rules.core.base.text import capital, command, listed, quiet, strong
from rules.core.campaign.amounts.named import number_of
from rules.core.campaign.battles.lineup import battles_of
from rules.core.campaign.battles.steps import BattleStep
from rules.core.campaign.calendar import is_side_week
from rules.core.campaign.gangs import Name, acting_gang
from rules.core.campaign.income import gain, pay
from rules.core.campaign.uses import times_used, use
from rules.core.engine.actions import action
from rules.core.engine.asking import ask, confirm, forbid
from rules.core.engine.turn import Turn
from rules.core.engine.undoing.limits import limit
from rules.core.ledger.records import Battle, Gang
from rules.core.ledger.state import State
from rules.necromunda.fighters.records import has_roster
from rules.outlander import structures
from rules.outlander.structures import (
    MATERIALS,
    OUTLANDER_BOOKS,
    PLANS,
    Plan,
    Settlement,
    Structure,
    share_of,
)

MOST_STRUCTURES = 100
MOST_NOT_YET = 5
"""How many Structures that cannot be built yet are listed with what they lack."""


def _maintenance(turn: Turn) -> int:
    """How many Structures may be built in Downtime, and how many scrapped."""
    return number_of(turn, "Settlement Maintenance Structures")


def _in_downtime(turn: Turn) -> bool:
    return is_side_week(turn, turn.campaign.week)


def _maintenance_left(turn: Turn, gang: Gang, work: Literal["build", "scrap"]) -> int:
    return _maintenance(turn) - times_used(turn, gang.id, work, turn.campaign.week)


def _price(turn: Turn, gang: Gang, plan: Plan) -> dict[str, int]:
    if plan.type == "Defence" and structures.has_working(turn, gang.id, "Workshop"):
        return {key: share_of(turn, cost, "Workshop price percent") for key, cost in plan.price(turn).items()}
    return plan.price(turn)


def _shortfall(turn: Turn, gang: Gang, plan: Plan) -> dict[str, int]:
    price = _price(turn, gang, plan)
    return {m.key: max(0, price[m.key] - m.held(turn.state, gang)) for m in MATERIALS if m.key in price}


def obstacles(turn: Turn, gang: Gang, plan: Plan) -> list[str]:
    """Every reason why the gang cannot build this Structure now."""
    built, cap = structures.room(turn.state, gang.id, plan.type)
    short = _shortfall(turn, gang, plan)
    no_staff = (
        plan.staff and has_roster(turn, gang.id) and not structures.free_hands(turn, gang.id, plan.staff)
    )
    used_up = _in_downtime(turn) and _maintenance_left(turn, gang, "build") <= 0
    found = {
        f"no room, with {built} of {cap} {plan.type} Structures": built >= cap,
        f"needs {plan.requires}": plan.requires and not structures.has_working(turn, gang.id, plan.requires),
        f"needs its {plan.staff}, a Hanger-on": no_staff,
        f"short of {structures.materials(short)}": any(short.values()),
        f"Settlement Maintenance allows {_maintenance(turn)} in Downtime": used_up,
    }
    return [obstacle for obstacle, stands in found.items() if stands]


def _why_not_now(turn: Turn, gang: Gang) -> str | None:
    """Why a gang may not build now, or None if it may. After a battle, it may build until the next week closes."""
    week = turn.campaign.week
    battles = list(takewhile(lambda b: (b.report_week or b.week) >= week - 1, battles_of(turn, gang.id)))
    if _in_downtime(turn):
        return None
    if battles and battles[0].status == "started" and battles[0].week == week:
        return f"Structures are built after a battle, and battle {battles[0].id} has no result yet."
    newly_founded = turn.state.one(Settlement, gang.id).founded >= week - 1
    if newly_founded or any(b.status == "reported" and not is_side_week(turn, b.week) for b in battles):
        return None
    return f"Structures are built after a battle that counts, and {gang.name} has reported none this week or last."


def _builder(turn: Turn, gang: Name | None) -> Gang:
    builder = acting_gang(turn, gang)
    if turn.state.one(Settlement, builder.id).location is None:
        raise Refusal(f"{builder.name} has yet to choose a location. Use {command('settlement found')}.")
    return builder


def _menu(turn: Turn, gang: Gang) -> NeedsAnswer:
    """A private menu of the Structures that can be built, dearest first, then those that lack the least."""
    blocked = {plan.name: obstacles(turn, gang, plan) for plan in PLANS.values()}
    ready = sorted(
        (PLANS[name] for name in blocked if not blocked[name]),
        key=lambda plan: -sum(plan.price(turn).values()),
    )
    nearest = sorted(
        (PLANS[name] for name in blocked if blocked[name]),
        key=lambda plan: (len(blocked[plan.name]), sum(_shortfall(turn, gang, plan).values())),
    )
    not_yet = [f"{plan.name}: {quiet('; '.join(blocked[plan.name]))}" for plan in nearest[:MOST_NOT_YET]]
    if more := nearest[MOST_NOT_YET:]:
        where = f"the structure option of {command('settlement build')}"
        not_yet.append(quiet(f"For the other {len(more)}, look in {where}."))
    return NeedsAnswer(
        structures.materials_held(turn, gang),
        strong("You can build" if ready else "Nothing can be built now."),
        *(
            f"{strong(plan.name)}, for {structures.materials(_price(turn, gang, plan))}: {plan.gives(turn)}"
            for plan in ready
        ),
        *(["", strong("Not yet"), *not_yet] if not_yet else []),
        title=f"Building for {gang.name}",
        offers=[
            Offer(label=plan.name, call=build_structure(plan.name, gang.id), weight="main", once=True)
            for plan in ready
        ],
    )


def _staff(turn: Turn, gang: Gang, post: str, staff: int | None) -> int | None:
    """The id of the Hanger-on who staffs a Structure. If none is named for the post, the player is asked."""
    if named := structures.named_staff(turn, gang.id, post):
        return named.id
    candidates = structures.free_hands(turn, gang.id, post)
    if staff is None and not has_roster(turn, gang.id):
        question = f"That needs a Hanger-on: does {gang.name} have its {post}?"
        ask(turn, question, answers={f"We have our {post}": {"staff": 0}})
    if candidates and all(fighter.id != staff for fighter in candidates):
        ask(turn, f"Which Hanger-on is your {post}?", answers={f.name: {"staff": f.id} for f in candidates})
    return staff or None


@action("build_structure", "open", of=OUTLANDER_BOOKS, shown="receipt")
def build_structure(
    turn: Turn, structure: str | None = None, gang: Name | None = None, staff: int | None = None
) -> None:
    builder = _builder(turn, gang)
    if reason := _why_not_now(turn, builder):
        forbid(turn, reason)
    if structure is None:
        raise _menu(turn, builder)
    plan = find(structure, PLANS.values(), "Structure")
    if len(structures.structures_of(turn, builder.id)) >= MOST_STRUCTURES:
        raise Refusal(f"A settlement can have up to {MOST_STRUCTURES} Structures.")
    if reasons := obstacles(turn, builder, plan):
        forbid(turn, f"{builder.name} cannot build {plan.name}: {'; '.join(reasons)}.")
    price = _price(turn, builder, plan)
    paid = {}
    for material in (m for m in MATERIALS if m.key in price):
        # After an Arbitrator's override, the gang pays as much as it has.
        paid[material.key] = min(price[material.key], max(0, material.held(turn.state, builder)))
        pay(turn, builder, material, paid[material.key], plan.name)
    staff = _staff(turn, builder, plan.staff, staff) if plan.staff else None
    turn.add(Structure(id=0, gang=builder.id, name=plan.name, paid=paid, staff=staff))
    if _in_downtime(turn):
        use(turn, builder.id, "build", turn.campaign.week)
    built, cap = structures.room(turn.state, builder.id, plan.type)
    turn.reply.title = deed(builder.name, f"builds {plan.name}")
    turn.reply.say(f"{capital(plan.gives(turn))}.")
    turn.reply.say(
        f"Paid {structures.materials(paid) or 'nothing'}. {plan.type} Structures: {built} of {cap}."
    )
    turn.reply.show(f"Left: {structures.materials_held(turn, builder)}")
    offer_building(turn, builder, "Build another")


def can_build(turn: Turn, gang: Gang) -> bool:
    settlement = turn.state.get(Settlement, gang.id)
    if not (settlement and settlement.location) or _why_not_now(turn, gang):
        return False
    held = {material.key: material.held(turn.state, gang) for material in MATERIALS}
    has_workshop = structures.has_working(turn, gang.id, "Workshop")
    # Working out obstacles is slow, so first pass over what is plainly too dear.
    affordable = (
        plan
        for plan in PLANS.values()
        if has_workshop or all(cost <= held[key] for key, cost in plan.price(turn).items())
    )
    return any(not obstacles(turn, gang, plan) for plan in affordable)


def offer_building(turn: Turn, gang: Gang, label: str = "Build") -> None:
    if can_build(turn, gang):
        turn.reply.offer(label, build_structure(None, gang.id), "main")


def show_building(turn: Turn, gang: Gang) -> None:
    if can_build(turn, gang):
        turn.reply.show("", "You have the Materials for a new Structure.")
        offer_building(turn, gang)
    if _in_downtime(turn) and (left := _maintenance_left(turn, gang, "scrap")) > 0:
        how = command("settlement scrap")
        turn.reply.show("", f"This week you may scrap up to {left} Structures with {how}.")


def _build_step(turn: Turn, battle: Battle, gang: Gang) -> None:
    raise _menu(turn, gang)


def _build_left(turn: Turn, battle: Battle, gang: Gang) -> bool:
    this_week = battle.report_week == turn.campaign.week
    return this_week and not is_side_week(turn, battle.week) and can_build(turn, gang)


BUILD = BattleStep(
    "build", "Build", _build_step, _build_left, "after", optional=True, acts=(build_structure.name,)
)


@action("scrap_structure", "open", of=OUTLANDER_BOOKS, shown="receipt")
def scrap_structure(turn: Turn, structure: Name, gang: Name | None = None) -> None:
    """Scrapping in Downtime refunds a share of what was paid. An idle Structure can go at any time, for nothing."""
    owner = _builder(turn, gang)
    # Of several with one name, an idle one goes first, and then the dearest.
    built = sorted(
        structures.structures_of(turn, owner.id),
        key=lambda s: (not structures.lacking(turn, s), -sum(s.paid.values())),
    )
    by_id = next((s for s in built if s.id == structure), None)
    if by_id and not turn.call.typed_as and not structures.lacking(turn, by_id):
        raise Refusal(
            f"{by_id.name} is working again. To scrap it anyway, use {command('settlement scrap')}."
        )
    doomed = by_id or find(str(structure), built, f"Structure of {owner.name}")
    maintenance = _in_downtime(turn) and _maintenance_left(turn, owner, "scrap") > 0
    idle = structures.lacking(turn, doomed)
    if not maintenance and not idle:
        rule = f"Structures are scrapped only in Downtime, and at most {_maintenance(turn)}"
        forbid(turn, f"{rule}: that is Settlement Maintenance.")
    others = [other for other in built if other.id != doomed.id]
    dependants = [other.name for other in others if other.plan.requires == doomed.name]
    barred = f"{doomed.name} cannot be scrapped"
    if dependants and all(other.name != doomed.name for other in others):
        forbid(turn, f"{barred}: it is a prerequisite of {listed(dict.fromkeys(dependants))}.")
    refunded = maintenance or not idle
    turn.remove(doomed)
    if kind := doomed.plan.makes_room:
        standing, cap = structures.room(turn.state, owner.id, kind)
        if standing > cap:
            forbid(turn, f"{barred}: your {standing} {kind} Structures need the room that it makes.")
    if maintenance:
        use(turn, owner.id, "scrap", turn.campaign.week)
    paid = doomed.paid if refunded else {}
    shares = {key: share_of(turn, amount, "Scrapping refund percent") for key, amount in paid.items()}
    if not any(shares.values()):
        why = "scrapping refunds none here" if any(paid.values()) else "it cost nothing"
        if not refunded:
            why = "only Settlement Maintenance in Downtime gives any"
        lost = f"You recover no Materials, since {why}. While it works, it gives this: {doomed.plan.gives(turn)}."
        confirm(turn, f"Scrap {doomed.name} for nothing?", lost)
    refund = [gain(turn, owner, m, shares[m.key], "scrap") for m in MATERIALS if shares.get(m.key)]
    turn.reply.title = deed(owner.name, f"scraps {doomed.name}")
    turn.reply.say(f"Recovered: {listed(refund) or 'nothing'}.")
    offer_building(turn, owner)


def show_idle_structures(turn: Turn, gang: Gang) -> None:
    for structure in structures.structures_of(turn, gang.id):
        if lost := structures.lacking(turn, structure):
            turn.reply.show("", f"Your {structure.name} has lost its {lost}. Replace that, or pull it down.")
            if structure.plan.staff and structures.free_hands(turn, gang.id, structure.plan.staff):
                turn.reply.offer(f"Name a new {lost}", staff_structure(structure.id), "main")
            turn.reply.offer(f"Pull down {structure.name}", scrap_structure(structure.id, gang.id), "grave")


@action("staff_structure", "open", of=OUTLANDER_BOOKS, shown="receipt")
def staff_structure(turn: Turn, structure: int, staff: int | None = None) -> None:
    idle = turn.state.one(Structure, structure)
    owner = _builder(turn, idle.gang)
    post = idle.plan.staff
    if post is None or not structures.lacking(turn, idle) or not structures.free_hands(turn, owner.id, post):
        raise Refusal(f"{idle.name} needs nobody now, or {owner.name} has no Hanger-on free.")
    turn.set(idle, staff=_staff(turn, owner, post, staff))
    turn.reply.title = f"The {idle.name} of {owner.name} has its {post} again"


def has_no_room(state: State, structure: Structure) -> bool:
    built, cap = structures.room(state, structure.gang, structure.plan.type)
    return built > cap and state.one(Settlement, structure.gang).location is not None


limit(
    Structure,
    lambda _, structure: structure.gang,
    lambda *_: f"a settlement with more than {MOST_STRUCTURES} Structures",
    most=MOST_STRUCTURES,
    per="gang",
)
limit(
    Structure,
    has_no_room,
    lambda _, structure: f"a settlement with no room for its {structure.name}",
    most=0,
    overridable=True,
    depends_on=Structure,
    per="gang",
)
