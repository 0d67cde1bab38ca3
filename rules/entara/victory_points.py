"""Campaign Victory Points: for the win, the special mission, and slaying a Warlord while one's own survives."""

from contextlib import nullcontext
from functools import partial

from rules.core.base.refusals import Refusal
from rules.core.base.report import Question
from rules.core.base.text import command, counted, listed, strong
from rules.core.campaign.amounts.named import number_of
from rules.core.campaign.battles.results import follow, write
from rules.core.campaign.battles.steps import BattleStep
from rules.core.campaign.gangs import gangs_named
from rules.core.campaign.income import Resource, gain
from rules.core.campaign.uses import times_used, use
from rules.core.engine.forms import fill
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang

EARNED = Resource(
    "cvp_earned",
    "Victory Points earned",
    singular="Victory Point earned",
    other_names=("victory points", "campaign victory points", "points", "vp", "cvp"),
)
UNSPENT = Resource(
    "cvp_unspent", "unspent", other_names=("unspent points", "unspent vp", "unspent cvp", "saved")
)
SPECIAL = "special"
"""The key in `Battle.feats` for the armies that completed the special mission."""
FALLEN = "fallen"
"""The key for the armies whose Warlord fell."""
SLAYERS = "slayers"
"""The key for the armies that slew a Warlord.

It is not needed with two armies, where each can only slay the other's.
"""


def reasons(mission: Battle, army: int) -> list[str]:
    fallen = mission.feats.get(FALLEN, ())
    slew = army in mission.feats.get(SLAYERS, ())
    if mission.one_on_one:
        slew = any(enemy in fallen for enemy in mission.enemies_of(army))
    earned = {
        "the win": army in mission.winners,
        "the special mission": army in mission.feats.get(SPECIAL, ()),
        "slaying a Warlord": slew and army not in fallen,
    }
    return [reason for reason, holds in earned.items() if holds]


def points_earned(turn: Turn, mission: Battle, army: int) -> int:
    return sum(number_of(turn, f"Points for {reason}") for reason in reasons(mission, army))


def _award(turn: Turn, mission: Battle, army: int, points: int) -> None:
    for resource in (EARNED, UNSPENT):
        gain(turn, turn.gang(army), resource, points, "mission", mission)


def award_points(turn: Turn, mission: Battle) -> None:
    for army in map(turn.gang, mission.gangs):
        points = points_earned(turn, mission, army.id)
        had = [r.held(turn.state, army) for r in (EARNED, UNSPENT)]
        inputs = {"points": points} if points else None
        earlier = len(turn.entry.steps)
        # The old points are taken back before the new are given. Only the difference is news.
        with turn.unheard() if points else nullcontext():
            follow(
                turn, mission, f"points {army.id}", inputs, partial(_award, turn, mission, army.id, points)
            )
        if points and any(step.origin for step in turn.entry.steps[earlier:]):
            totals = zip((EARNED, UNSPENT), had, strict=True)
            turn.reply.tell(
                army, ", ".join(f"{r.name} {was} → {r.held(turn.state, army)}" for r, was in totals)
            )


def over_the_limit(turn: Turn, army: Gang) -> list[str]:
    most = number_of(turn, "Saved points limit")
    if (unspent := UNSPENT.held(turn.state, army)) <= most:
        return []
    how = command("character boon")
    return [f"{army.name} has {unspent} points unspent and may save only {most}: use {how}."]


def show_points(turn: Turn, mission: Battle) -> None:
    armies = [turn.gang(number) for number in mission.gangs]
    if mission.status == "reported":
        for army in armies:
            earned = reasons(mission, army.id)
            points = (
                f"+{counted(points_earned(turn, mission, army.id), 'Victory Point')}, for {listed(earned)}"
            )
            turn.reply.show(f"{strong(army.name)}: {points if earned else 'no points'}.")
        if not mission.one_on_one and SLAYERS not in mission.feats:
            turn.reply.show(f"With more than two armies, press {strong('Objectives')} to say who did what.")
    if fallen := mission.feats.get(FALLEN):
        turn.reply.show(f"Lost their Warlord: {listed(gangs_named(turn, fallen))}.")
    if over := [line for army in armies for line in over_the_limit(turn, army)]:
        turn.reply.show("", *over)


def _enter_objectives(turn: Turn, mission: Battle, army: Gang) -> None:
    """A player fills in what the report left out. What has been stated takes an Arbitrator to change."""
    labels = {
        SPECIAL: "Who completed the special mission",
        FALLEN: "Whose Warlord fell",
        SLAYERS: "Who slew an enemy Warlord",
    }
    armies = dict(zip(map(str, mission.gangs), gangs_named(turn, mission.gangs), strict=True))
    may_change = not mission.one_on_one or turn.asker.arbitrates
    feats_here = (SPECIAL, FALLEN) if mission.one_on_one else (SPECIAL, FALLEN, SLAYERS)
    asked = [feat for feat in feats_here if may_change or feat not in mission.feats]
    stated = {feat: tuple(map(str, mission.feats.get(feat, ()))) for feat in asked}
    questions = (
        Question(key=feat, label=labels[feat], options=armies, picked=stated[feat]) for feat in asked
    )
    answers = fill(turn, f"Objectives of mission {mission.id}", turn.call, *questions)
    feats = mission.feats | {feat: tuple(sorted(answers.ids(feat))) for feat in asked}
    for slayer in feats.get(SLAYERS, ()):
        if not set(mission.enemies_of(slayer)) & set(feats[FALLEN]):
            raise Refusal(f"{armies[str(slayer)]} slew a Warlord, so say which enemy's Warlord fell.")
    takes_out = any(set(mission.feats[feat]) - set(feats[feat]) for feat in mission.feats)
    if takes_out and not turn.asker.arbitrates:
        raise Refusal("You can add to what was reported. To take something out, dispute the mission.")
    use(turn, army.id, "objectives", mission.id)
    turn.entry.title = f"Mission {mission.id}: its objectives are entered"
    write(turn, mission.model_copy(update={"feats": feats}))


def _objectives_left(turn: Turn, mission: Battle, army: Gang) -> bool:
    """Whether the objectives still need entering. With more than two armies, each army is asked for itself."""
    if not mission.one_on_one:
        return not times_used(turn, army.id, "objectives", mission.id)
    return SPECIAL not in mission.feats or FALLEN not in mission.feats


OBJECTIVES = BattleStep(
    "objectives", "Objectives", _enter_objectives, _objectives_left, "after", shared=True, redoable=True
)
