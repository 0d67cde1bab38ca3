"""What a gang's fighters do in the Post-cycle step: all that is open to them, and what they do unless told."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Literal

from rules.core.base.refusals import Refusal
from rules.core.base.report import Question
from rules.core.campaign.amounts.named import number_of
from rules.core.campaign.income import COUNTED_ELSEWHERE
from rules.core.engine.forms import MOST_OPTIONS, Answers
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Gang
from rules.dominion_2026.cycles import PostCycle
from rules.dominion_2026.injuries import misfortune_of, treatable
from rules.dominion_2026.post_cycle.recruits import was_recruited_in
from rules.dominion_2026.post_cycle.without_roster import StatedPlan, read_stated, stated_questions
from rules.dominion_2026.tables import Boon
from rules.dominion_2026.territories import boon_of, kind_of
from rules.necromunda.basics import CREDITS
from rules.necromunda.fighters import records
from rules.necromunda.fighters.records import (
    CHAMPION,
    GANGER,
    HANGER_ON,
    HIRED_GUN,
    JUVE,
    LEADER,
    PROSPECT,
    SPECIALIST,
    VEHICLE,
    Fighter,
    Injury,
)
from rules.necromunda.switches.free_doc import free_visits
from rules.necromunda.switches.rulings import POST_BATTLE_ACTIONS, actions_are_free, who_acts
from rules.territories.territories import territories_of

WORKERS = (GANGER, SPECIALIST, PROSPECT, JUVE, CHAMPION, LEADER)
"""Those who may Work Territory, in the order in which they are sent."""
MOST_DOC_BONUS = 3
Errand = Literal["trade", "tactics"]


@dataclass(frozen=True)
class Care:
    """One thing that a gang can pay for in the step: the Doc, a ransom, bionics or a repair for one model."""

    what: Literal["Doc", "Ransom", "Bionics", "Repair"]
    model: Fighter
    credits: int
    battle: int | None = None
    """Where the Critical Injury or the capture happened."""
    injury: Injury | None = None
    bonus: int = 0

    @property
    def key(self) -> str:
        return f"{self.what} {self.model.id} {self.injury.id if self.injury else 0} {self.bonus}"

    @property
    def needs_an_escort(self) -> bool:
        return self.what in ("Doc", "Bionics")

    @property
    def action(self) -> tuple[str, int]:
        """Identifies the action that this takes. Bionics for two injuries of one fighter share one action."""
        return self.what, self.model.id

    def __str__(self) -> str:
        detail = f", +{self.bonus} to the roll" if self.bonus else ""
        if self.injury or self.what == "Repair":
            detail = f", {self.injury.name if self.injury else self.model.critical_state}"
        return f"{self.what} for {self.model.name}{detail} ({self.credits:,} cr)"


@dataclass
class Plan:
    care: list[Care] = field(default_factory=list)
    escorts: dict[tuple[str, int], Fighter] = field(default_factory=dict)
    """Who takes each patient to the Doc or fits their bionics, by `Care.action`."""
    errands: list[tuple[Fighter, Errand]] = field(default_factory=list)
    working: list[Fighter] = field(default_factory=list)
    cooking: list[Fighter] = field(default_factory=list)
    """The Sloppers who take Grub's Up."""
    training: list[Fighter] = field(default_factory=list)
    discounts: dict[str, int] = field(default_factory=dict)
    """What a Rogue Doc takes off the fees, by `Care.key`."""
    free_visits: list[str] = field(default_factory=list)
    """The trips to the Doc that use one of the gang's free visits, by `Care.key`."""
    boons: list[int] = field(default_factory=list)
    """The Territories whose boon is taken in place of their income."""
    stated: StatedPlan = field(default_factory=StatedPlan)

    def fee(self, care: Care) -> int:
        return care.credits - self.discounts.get(care.key, 0)

    def describe(self, care: Care) -> str:
        priced = replace(care, credits=self.fee(care))
        escort = self.escorts.get(care.action)
        return f"{priced}, with {escort.name}" if escort else str(priced)


class Planner:
    """The choices of one gang, in the step that follows one week."""

    def __init__(self, turn: Turn, gang: Gang) -> None:
        self.turn = turn
        self.gang = gang
        self.step = turn.state.one(PostCycle, gang.id)
        self.has_roster = records.has_roster(turn, gang.id)
        self.roster = [f for f in records.roster(turn, gang.id) if f.type != HIRED_GUN]
        fit = (f for f in self.roster if f.with_gang and not (f.critical or self.is_recovering(f)))
        self.able = [f for f in fit if not was_recruited_in(turn, f, self.step)]
        ranks = (CHAMPION, LEADER) if POST_BATTLE_ACTIONS.of(turn.campaign) == "leaders" else WORKERS
        self.seniors = [f for rank in ranks for f in self.able if f.type == rank]
        self.workers = [f for rank in WORKERS for f in self.able if f.type == rank][:MOST_OPTIONS]
        self.rogue_docs = [f for f in self.able if f.type == HANGER_ON and f.is_a("Rogue Doc")]
        self.sloppers = [f for f in self.able if f.type == HANGER_ON and f.is_a("Slopper")]
        self.most_working = number_of(turn, "Work Territory fighters")
        self.urgent = list(self._urgent_care())

    def is_recovering(self, fighter: Fighter) -> bool:
        return fighter.recovery is not None and fighter.recovery.week <= self.step.week

    def _urgent_care(self) -> Iterator[Care]:
        """The Doc's fees, ransoms and repairs without which a model is lost or cannot fight, dearest model first."""
        turn = self.turn
        for model in sorted(
            (f for f in self.roster if f.captivity or f.critical), key=lambda f: -records.value(turn, f)
        ):
            misfortune = misfortune_of(turn, model, ransom=model.is_captive)
            if misfortune is None or misfortune.week > self.step.week:
                continue
            if misfortune.ransom is not None:
                yield Care("Ransom", model, misfortune.ransom, misfortune.battle)
            elif model.type == VEHICLE:
                yield Care("Repair", model, number_of(turn, "Chop Shop credits"), misfortune.battle)
            else:
                yield Care("Doc", model, number_of(turn, "Medical Escort credits"), misfortune.battle)

    def _further_care(self) -> Iterator[Care]:
        turn = self.turn
        for_one = number_of(self.turn, "Medical Escort credits for +1")
        for doc in (care for care in self.urgent if care.what == "Doc"):
            for bonus in range(1, MOST_DOC_BONUS + 1):
                yield Care("Doc", doc.model, doc.credits + bonus * for_one, doc.battle, bonus=bonus)
        for model in (f for f in self.roster if f.with_gang):
            for injury in treatable(turn, model):
                if model.type != VEHICLE and model.critical:
                    break
                if model.type != VEHICLE:
                    yield Care("Bionics", model, number_of(turn, "Fit Bionics credits"), injury=injury)
                elif model.critical or model in self.able:
                    yield Care("Repair", model, number_of(turn, "Chop Shop credits"), injury=injury)

    def boons(self) -> dict[int, tuple[str, Boon]]:
        """The boons that the gang can take in place of income, by the id of the Territory that paid it.

        A Hanger-on is offered only once, and only to a gang that has none of that sort.
        """
        found: dict[int, tuple[str, Boon]] = {}
        for territory in (t for t in territories_of(self.turn, self.gang.id) if t.id in self.step.paid):
            boon = kind_of(self.turn.state, territory.name).instead and boon_of(self.turn, territory.name)
            if boon and boon.type == records.HANGER_ON:
                had = any(fighter.is_a(boon.recruit) for fighter in self.roster)
                boon = None if had or (territory.name, boon) in found.values() else boon
            if boon:
                found[territory.id] = territory.name, boon
        return dict(list(found.items())[:MOST_OPTIONS])

    def _discount(self, plan: Plan, action: tuple[str, int]) -> None:
        """A Rogue Doc's discount comes off the whole cost of the action, which never goes below 0."""
        left = number_of(self.turn, "Rogue Doc discount")
        for care in (care for care in plan.care if care.action == action):
            plan.discounts[care.key] = min(left, care.credits)
            left -= plan.discounts[care.key]

    def _use_free_visits(self, plan: Plan) -> None:
        """A free visit covers the Doc's fee, and not what is paid for a better roll."""
        fee = number_of(self.turn, "Medical Escort credits")
        visits = [care for care in plan.care if care.what == "Doc" and plan.fee(care)]
        for care in visits[: free_visits(self.turn, self.gang)]:
            plan.discounts[care.key] = min(care.credits, plan.discounts.get(care.key, 0) + fee)
            plan.free_visits.append(care.key)

    def _arrange(
        self, care: list[Care], errands: list[tuple[Fighter, Errand]], willing: list[Fighter]
    ) -> Plan:
        """Give everyone one action. A Rogue Doc takes the dearest trip to the Doc.

        Other escorts are found first among the idle, and then among those willing to work.
        """
        plan = Plan(care, errands=errands)
        busy = {one.model.id for one in care if one.what != "Ransom"}
        for fighter, _ in errands:
            if fighter.id in busy:
                raise Refusal(f"A model takes one action, and that gives {fighter.name} more.")
            busy.add(fighter.id)
        at_work = {fighter.id for fighter in willing}
        escorting = [] if actions_are_free(self.turn) else self.seniors
        free = sorted((f for f in escorting if f.id not in busy), key=lambda f: f.id in at_work)
        free[:0] = [f for f in self.rogue_docs if f.id not in busy]
        trips = {one.action: one for one in care if one.needs_an_escort}
        costs = {trip: sum(one.credits for one in care if one.action == trip) for trip in trips}
        for patient in sorted(trips.values(), key=lambda one: -costs[one.action] if self.rogue_docs else 0):
            if not free and actions_are_free(self.turn):
                break
            if not free:
                raise Refusal(f"{patient} takes the action of a fit {who_acts(self.turn)}, and none is left.")
            plan.escorts[patient.action] = escort = free.pop(0)
            busy.add(escort.id)
            if escort in self.rogue_docs:
                self._discount(plan, patient.action)
        self._use_free_visits(plan)
        plan.working = [f for f in willing if f.id not in busy and f not in self.sloppers][
            : self.most_working
        ]
        plan.cooking = [f for f in willing if f.id not in busy and f in self.sloppers]
        busy |= {fighter.id for fighter in (*plan.working, *plan.cooking)}
        plan.training = [f for f in self.able if f.id not in busy]
        return plan

    def usual(self) -> Plan:
        """Save whoever the gang can afford to. As many as may then Work Territory, and the rest Train."""
        turn = self.turn
        willing = [*self.workers, *self.sloppers]
        plan = self._arrange([], [], willing)
        held = CREDITS.held(turn.state, self.gang) + len(plan.cooking) * number_of(turn, "Slopper credits")
        wage = number_of(turn, "Work Territory credits")
        for care in self.urgent:
            all_busy = len(plan.escorts) == len(self.seniors) + len(self.rogue_docs)
            if care.needs_an_escort and all_busy and not actions_are_free(turn):
                continue
            wider = self._arrange([*plan.care, care], [], willing)
            affordable = sum(map(wider.fee, wider.care)) <= held + wage * len(wider.working)
            if affordable or COUNTED_ELSEWHERE(turn, self.gang, CREDITS):
                plan = wider
        return plan

    def _care_on_offer(self) -> dict[str, Care]:
        return {care.key: care for care in [*self.urgent, *self._further_care()][:MOST_OPTIONS]}

    def questions(self) -> list[Question]:
        turn = self.turn
        usual = self.usual()
        offered = self._care_on_offer()
        work = f"Work Territory ({number_of(turn, 'Work Territory credits')} credits each)"
        boons = {
            str(n): f"{boon}, not {self.step.paid[n]} credits ({name})"
            for n, (name, boon) in self.boons().items()
        }
        instead = Question(key="boons", label="Boons in place of income", options=boons)
        if not self.has_roster:
            return [*stated_questions(turn, work), instead]
        errands = {
            f"{fighter.id} {errand}": f"{fighter.name}: {label}"
            for fighter in self.seniors[::-1][: MOST_OPTIONS // 2]
            for errand, label in (("trade", "Visit Trading Post"), ("tactics", "Develop Tactics"))
        }
        seniors_only = POST_BATTLE_ACTIONS.of(turn.campaign) == "leaders"
        escort = "a Rogue Doc, Leader or Champion" if seniors_only else "a fighter"
        escorts = f"I find {escort} for each trip to the Doc, and for bionics."
        return [
            Question(
                key="care",
                label="Pay for",
                hint="" if actions_are_free(turn) else escorts,
                options={key: str(care) for key, care in offered.items()},
                picked=tuple(care.key for care in usual.care if care.key in offered),
            ),
            Question(
                key="errands",
                label="Leaders and Champions" if seniors_only else "Trade and tactics",
                options=errands,
            ),
            Question(
                key="work",
                label=work,
                hint="Whoever has nothing else to do Trains.",
                options=records.as_options(self.workers if self.most_working else ()),
                picked=tuple(str(fighter.id) for fighter in usual.working),
                most=min(self.most_working, len(self.workers)),
            ),
            instead,
            Question(
                key="cook",
                label=f"Grub's Up ({number_of(turn, 'Slopper credits')} credits each)",
                options=records.as_options(self.sloppers[:MOST_OPTIONS]),
                picked=tuple(str(fighter.id) for fighter in usual.cooking[:MOST_OPTIONS]),
            ),
        ]

    def answered(self, answers: Answers) -> Plan:
        """The plan that a form's answers give.

        If two fees are ticked for one trip to the Doc, the higher is paid. A fighter who is ticked both for
        work and for another action takes the other.
        """
        offered = self._care_on_offer()
        by_id = {fighter.id: fighter for fighter in self.able}
        unlisted = (care for care in self.usual().care if care.key not in offered)
        picked = (*unlisted, *(offered[key] for key in answers.picks("care")))
        care = {(one.action, one.injury and one.injury.id): one for one in picked}
        errands: list[tuple[Fighter, Errand]] = [
            (by_id[int(pick.split()[0])], "trade" if pick.endswith("trade") else "tactics")
            for pick in answers.picks("errands")
        ]
        willing = [by_id[number] for number in (*answers.ids("work"), *answers.ids("cook"))]
        plan = self._arrange(list(care.values()), errands, willing)
        plan.boons = answers.ids("boons")
        plan.stated = read_stated(self.turn, self.step, answers)
        return plan

    def left_unpaid(self, plan: Plan) -> list[Care]:
        """The Doc's fees and the ransoms that a plan leaves unpaid, each of which costs a life."""
        paid = {care.action for care in plan.care}
        return [care for care in self.urgent if care.what != "Repair" and care.action not in paid]
