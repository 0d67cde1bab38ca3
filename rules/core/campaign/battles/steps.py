"""The steps of a battle: those that its gangs share are on its card, and each gang's own are behind My turn."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from rules.core.base.names import choose
from rules.core.base.refusals import Refusal
from rules.core.base.text import counted, listed, quiet, strong
from rules.core.campaign.battles.card import show_battle, show_card
from rules.core.campaign.battles.lineup import (
    battles_of,
    fighting_gang,
    find_battle,
    headline,
    refuse_if_void,
)
from rules.core.campaign.battles.reporting import offer_results
from rules.core.campaign.battles.results import card_of, recall_battle
from rules.core.campaign.battles.taken.running import run_noted
from rules.core.campaign.battles.taken.taking import Taken, Taking, standing_steps, taken_by
from rules.core.campaign.gangs import Name, acting_gang, gang_of, is_fielded_by_asker
from rules.core.campaign.rulings import require_books
from rules.core.engine.actions import action
from rules.core.engine.asking import forbid
from rules.core.engine.decisions import Decision, present
from rules.core.engine.forms import FACES, fill
from rules.core.engine.points import Hooks, Items
from rules.core.engine.showing import ONTO_RECEIPT
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang


@dataclass(frozen=True)
class BattleStep:
    """Something to do before, during or after a battle. Any can be skipped, or done later."""

    key: str
    label: str
    run: Callable[[Turn, Battle, Gang], None]
    left: Callable[[Turn, Battle, Gang], bool]
    when: Literal["before", "during", "either", "after"]
    """When the step is offered: "before" the result as a to-do, "during" as just a button, "after", or "either"."""
    shared: bool = False
    """Done once for the battle, by either player."""
    optional: bool = False
    """Whether a gang may choose not to take the step. It then has its own button, and is no part of My turn."""
    redoable: bool = False
    """Whether an Arbitrator may press Override to have the step done again."""
    dice_order: str = ""
    """For a roll of several dice, what to tell players who type in their own."""
    waits: Callable[[Turn, Battle, Gang], bool] | None = None
    """Whether an optional step must wait for another. It has no button meanwhile."""
    by_each: bool = False
    """Whether every gang answers a shared step for itself."""
    called: str = ""
    """What Change and Undo call the step, if its label would not do."""
    mends: bool = False
    """Whether the step is itself a change to something, and is mended by being taken again."""
    acts: tuple[str, ...] = ()
    """The private acts that do the work of a step which only leads to them. My turn offers to undo the latest."""

    @property
    def changeable(self) -> bool:
        """Whether this is one of a gang's own steps, which it can mend from My turn once it is done."""
        return self.by_each or not (self.shared or self.mends)

    def take(self, turn: Turn, battle: Battle, gang: Gang) -> None:
        """Run the step as a step of the journal, and keep what Change will need."""
        if not self.changeable:
            with turn.step(self.key, battle.id):
                self.run(turn, battle, gang)
            return
        past = recall_battle(turn, battle.id)
        taken = Taken(step=self.key, gang=gang.id)
        last = taken_by(standing_steps(turn, past), battle.id, gang.id).get(self.key)
        if last and self.optional:
            taken.earlier_times = last.earlier_times + 1
        elif last:
            # A correction has left the rest of the step to do again. What stands of it can still be changed.
            taken.parts = last.parts
            taken.answers = {kind: last.answers[kind] for kind in last.parts if kind in last.answers}
        run_noted(
            turn, Taking(battle.id, taken, past), lambda: self.run(turn, battle, gang), always=self.optional
        )


BATTLE_STEPS = Items[BattleStep]("the steps of a battle, in the rules' order")
BATTLE_STARTED = Hooks[[Turn, Battle]](
    "the challenger's rolls as a battle starts. A hook may run again, and must not roll twice"
)
MY_TURN_BUTTON = Hooks[[Turn, Battle]]("the button that leads a player through their own steps")
WHEN_READY = Hooks[[Turn, Battle, Gang]]("further buttons that My turn offers a gang before the result")
WHEN_FREE = Hooks[[Turn, Battle, Gang]]("further buttons that My turn offers a gang after the result")
CHANGE_BUTTONS = Hooks[[Turn, Battle, Gang]]("the buttons that change the steps which a gang has done")
CHANGE_ON_THE_CARD = Hooks[[Turn, Battle, list[Gang]]](
    "the card's way to those buttons, for the gangs that still owe a step"
)


def _left(turn: Turn, battle: Battle, gang: Gang, *, for_card: bool = False) -> list[BattleStep]:
    """The steps that a gang has left. Once the result is in, those that come before a battle are dropped.

    `for_card` saves working out the optional ones that the card does not show.
    """
    if battle.only_counts:
        return []
    when = ("before", "during", "either") if battle.status == "started" else ("either", "after")
    steps = [step for step in turn.rules[BATTLE_STEPS] if step.when in when]
    if for_card:
        steps = [step for step in steps if not step.optional or _on_the_card(step, battle)]
    return [step for step in steps if step.left(turn, battle, gang)]


def _is_a_roll(step: BattleStep) -> bool:
    return step.shared and step.when == "before"


def _on_the_card(step: BattleStep, battle: Battle) -> bool:
    return step.shared or (step.optional and not step.mends and battle.status == "started")


def _is_due(step: BattleStep, battle: Battle) -> bool:
    return not step.optional and (not step.shared or battle.status == "reported")


def steps_due(turn: Turn, battle: Battle, gang: Gang) -> list[BattleStep]:
    """What My turn takes a gang through. A shared step is among them only once there is a result."""
    return [step for step in _left(turn, battle, gang) if _is_due(step, battle)]


def choices_in(turn: Turn, battle: Battle, gang: Gang | None = None) -> list[Decision]:
    """One gang's open decisions in a battle. Without a gang, those about how the battle is to be fought."""
    decisions = turn.state.where(Decision, "battle", battle.id)
    return [d for d in decisions if (d.gang == gang.id if gang else d.until_result)]


def roll_on(turn: Turn, battle: Battle) -> None:
    """Make the rolls before a battle, in order, until one of its players has something to choose."""
    if battle.rolling != "all" or turn.latest(battle).status != "started":
        return
    titles = turn.reply.title, turn.entry.title
    for step in turn.rules[BATTLE_STEPS]:
        battle = turn.latest(battle)
        waiting = [gang for gang in map(turn.gang, battle.gangs) if step.left(turn, battle, gang)]
        if choices_in(turn, battle) or (waiting and step.optional and step.when == "before"):
            break
        if waiting and _is_a_roll(step):
            with turn.step(step.key, battle.id), turn.reply.in_details():
                step.run(turn, battle, waiting[0])
    if not choices_in(turn, battle):
        BATTLE_STARTED(turn, turn.latest(battle))
    turn.reply.title, turn.entry.title = titles


def show_steps(turn: Turn, battle: Battle) -> None:
    """On the card: what is left, with a button for each shared step and My turn for the rest."""
    gangs = [turn.gang(number) for number in battle.gangs]
    lines = []
    left = {gang.id: _left(turn, battle, gang, for_card=True) for gang in gangs}
    on_card = [
        step
        for step in turn.rules[BATTLE_STEPS]
        if _on_the_card(step, battle) and any(step in steps for steps in left.values())
    ]
    if (choices := choices_in(turn, battle)) or battle.rolling == "own dice":
        # The later rolls depend on the earlier, so one is offered at a time.
        rolls = [step for step in on_card if _is_a_roll(step)]
        on_card = [step for step in on_card if step not in rolls[0 if choices else 1 :]]
    for decision in choices:
        present(turn, decision)
    if shared := [step.label for step in on_card if step.shared and step.when != "during"]:
        lines.append(f"Together: {listed(shared)}")
    for gang in gangs:
        own = [step.label for step in left[gang.id] if not (step.shared or step.optional)]
        if owed := [decision for decision in choices_in(turn, battle, gang) if not decision.until_result]:
            own.append(counted(len(owed), "choice"))
        if own:
            lines.append(f"{gang.name}: {', '.join(own)}")
    if lines:
        turn.reply.show("", f"{strong('Left to do')} {quiet('(any can be skipped)')}", *lines)
    for step in on_card:
        turn.reply.offer(
            step.label, take_step(step.key, battle.id), "plain" if step.when == "during" else "main"
        )
    MY_TURN_BUTTON(turn, battle)
    if owing := [gang for gang in gangs if any(_is_due(step, battle) for step in left[gang.id])]:
        CHANGE_ON_THE_CARD(turn, battle, owing)


def _show_own_turn(turn: Turn, battle: Battle, gang: Gang) -> None:
    """What a gang must still do in a battle, and then what it may."""
    reply = turn.reply
    reply.title = reply.title or f"{turn.words.numbered(battle.id)}: {gang.name}"
    for decision in choices_in(turn, battle, gang):
        present(turn, decision)
    if due := steps_due(turn, battle, gang):
        reply.show("", f"{strong('Left to do:')} {', '.join(step.label for step in due)}.")
        MY_TURN_BUTTON(turn, battle)
    elif not choices_in(turn, battle, gang):
        ready = "You are ready. When it is over, press your result."
        reply.show("", strong(ready if battle.status == "started" else "That is all that you must do."))
    if gang.retired:
        return
    for step in _left(turn, battle, gang):
        if step.optional and not (step.waits and step.waits(turn, battle, gang)):
            reply.offer(step.label, take_step(step.key, battle.id, gang.id))
    if battle.status == "started":
        WHEN_READY(turn, battle, gang)
        offer_results(turn, battle)
    elif not battle.only_counts:
        WHEN_FREE(turn, battle, gang)
    if not battle.only_counts:
        CHANGE_BUTTONS(turn, battle, gang)


def latest_battle(turn: Turn, gang: Name | None) -> Battle:
    acting = acting_gang(turn, gang)
    if (battle := next(battles_of(turn, acting.id), None)) is None:
        raise Refusal(f"{acting.name} has no {turn.words.battle} yet. Use {turn.words.command('report')}.")
    return battle


def _gang_taking(turn: Turn, step: BattleStep, battle: Battle, gang: Name | None) -> Gang:
    """The gang that takes a step. Whoever has none in the battle takes a shared step as its first gang."""
    player = turn.asker.player
    if step.shared and player is not None and any(team.player == player for team in battle.teams):
        return turn.gang(battle.gangs[0])
    if step.shared and (own := gang_of(turn, player, battle.gangs)):
        gang = gang or own.id
    elif step.shared and turn.asker.arbitrates:
        gang = gang or battle.gangs[0]
    return fighting_gang(turn, battle, gang or None, f"For which {turn.words.gang}?")


@action("take_step")
def take_step(
    turn: Turn,
    step: str,
    battle: int | None = None,
    gang: Name | None = None,
    side: str | None = None,
    winning_side: str | None = None,
) -> None:
    """Take one step of a battle. `side` and `winning_side` answer questions that the step may ask."""
    require_books(turn)
    steps = {known.key: known for known in turn.rules[BATTLE_STEPS]}
    by_name = steps | {known.label: known for known in steps.values()}
    chosen = by_name[choose(step, by_name, "step")]
    fought = latest_battle(turn, gang) if battle is None else find_battle(turn, battle)
    name = turn.words.numbered(fought.id)
    words = turn.words
    refuse_if_void(turn, fought)
    if fought.moved_in:
        raise Refusal(f"{name} was played before the campaign moved here, so it only counts.")
    if fought.unplayed:
        raise Refusal(f"{name} was not played, so there is nothing to roll or enter.")
    acting = _gang_taking(turn, chosen, fought, gang)
    if chosen.when == "after" and fought.status == "started":
        raise Refusal(f"{name} needs its result first. Use {words.command('report')}.")
    if not chosen.left(turn, fought, acting):
        done = f"{chosen.label} is done already"
        if not chosen.redoable:
            whose = "" if chosen.shared else f" for {acting.name}"
            raise Refusal(f"{done}{whose}, or is not part of {words.battle} {fought.id}.")
        forbid(turn, f"{done}. If it is wrong, dispute the {words.battle}.")
    by_ids = take_step(chosen.key, fought.id, acting.id, side=side, winning_side=winning_side)
    turn.call = turn.call.model_copy(update={"args": by_ids.args})
    turn.form.about = [headline(turn, fought)]
    if _is_a_roll(chosen) and fought.rolling == "own dice" and not turn.dice.has_typed:
        fill(
            turn, chosen.label, turn.call, FACES.model_copy(update={"hint": chosen.dice_order or FACES.hint})
        )
    chosen.take(turn, fought, acting)
    if turn.reply.subject:
        return
    turn.reply.title = turn.reply.title or turn.entry.title or f"{name}: {chosen.label}"
    if chosen.when != "during":
        carry_on(turn, fought, None if _on_the_card(chosen, fought) else acting)
    else:
        turn.afterwards.append(lambda: show_steps(turn, turn.latest(fought)))


def carry_on(turn: Turn, battle: Battle, gang: Gang | None) -> None:
    """End the reply with what comes next: a gang's own turn, in private, or with no gang the battle's card."""
    if gang is None:
        roll_on(turn, battle)
        turn.afterwards.insert(0, lambda: show_card(turn, battle))
        return
    turn.reply.private = is_fielded_by_asker(turn, gang) or not turn.state.touched
    turn.orders.live.append(card_of(battle))
    turn.afterwards.append(lambda: _show_own_turn(turn, turn.latest(battle), turn.latest(gang)))


def after_choice(turn: Turn, decision: Decision) -> None:
    """After a battle's decision is answered, show what comes next in that battle. Any other goes on the receipt."""
    battle = turn.state.get(Battle, decision.battle)
    if battle and battle.status != "void" and decision.gang in battle.gangs:
        carry_on(turn, battle, None if decision.until_result else turn.gang(decision.gang))
    else:
        ONTO_RECEIPT(turn)


def show_own_battles(turn: Turn, gang: Gang) -> None:
    """Show what a gang has left in its recent battles. Older ones drop off, as many players only report."""
    for battle in battles_of(turn, gang.id):
        if (battle.report_week or battle.week) < turn.campaign.week - 1 or len(turn.reply.offers) >= 20:
            break
        started = battle.status == "started"
        if left := ["its result"] if started else [step.label for step in steps_due(turn, battle, gang)]:
            name = turn.words.numbered(battle.id)
            turn.reply.show("", f"{name}: {', '.join(left)} {quiet('(left to do)')}")
            turn.reply.offer(name, show_battle(battle.id))


def battle_of(turn: Turn, decision: Decision) -> Battle:
    return turn.state.one(Battle, decision.battle or 0)


def drop_open_questions(turn: Turn, battle: Battle) -> None:
    """Remove the decisions on how a battle is fought, since it now has its result."""
    with turn.step("questions", battle.id):
        for decision in choices_in(turn, battle):
            turn.remove(decision)
