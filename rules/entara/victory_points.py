"""Campaign Victory Points: for the win, the special mission, and slaying a Warlord while one's own survives."""

from contextlib import nullcontext
from functools import partial

from rules.core.base.refusals import Refusal
from rules.core.base.report import Question
from rules.core.base.text import command, counted, listed, strong
from rules.core.campaign.amounts.named import number_of
from rules.core.campaign.battles.aftermath import Outcome, resources_gained
from rules.core.campaign.battles.results import follow, write
from rules.core.campaign.battles.steps import BattleStep
from rules.core.campaign.battles.taken.taking import Taken, as_first_found, being_changed
from rules.core.campaign.gangs import gangs_named
from rules.core.campaign.income import Resource, gain
from rules.core.campaign.uses import times_used, use
from rules.core.engine.forms import fill
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang
from rules.entara.characters import in_play

EARNED = Resource(
    "cvp_earned",
    "Victory Points earned",
    singular="Victory Point earned",
    other_names=("victory points", "campaign victory points", "points", "vp", "cvp"),
    players_adjust=False,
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
_LABELS = {
    SPECIAL: "Who completed the special mission",
    FALLEN: "Whose Warlord fell",
    SLAYERS: "Who slew an enemy Warlord",
}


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
    return 0 if army in mission.unscored else _points_due(turn, mission, army)


def _points_due(turn: Turn, mission: Battle, army: int) -> int:
    return sum(number_of(turn, f"Points for {reason}") for reason in reasons(mission, army))


def _award(turn: Turn, mission: Battle, army: int, points: int) -> None:
    for resource in (EARNED, UNSPENT):
        gain(turn, turn.gang(army), resource, points, "mission", mission)


def award_points(turn: Turn, mission: Battle) -> None:
    for army in map(turn.gang, mission.gangs):
        points = _points_due(turn, mission, army.id)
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


def award_a_walkover(turn: Turn, mission: Battle) -> None:
    """A walkover or a bye earns the points for a win."""
    award_points(turn, mission)
    for army in map(turn.gang, mission.scoring_winners):
        turn.reply.tell(
            army, f"+{counted(points_earned(turn, mission, army.id), 'Victory Point')}, as for a win."
        )


def other_gains(turn: Turn, army: Gang, outcome: Outcome) -> list[str]:
    """What a mission has paid besides its own Victory Points, which the card has already, with their reasons."""
    return resources_gained(turn, army, outcome, apart_from=f"points {army.id}")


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
            earned = [] if army.id in mission.unscored else reasons(mission, army.id)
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


def is_settled(turn: Turn, mission: Battle, feat: str) -> bool:
    """Whether a report or an Arbitrator has stated a feat. What an army enters as Objectives, others may add to."""
    entered = any(times_used(turn, army, f"objective {feat}", mission.id) for army in mission.gangs)
    return feat in mission.feats and (mission.arbitrated or not entered)


def state_feats(turn: Turn, mission: Battle, feats: dict[str, tuple[int, ...]]) -> None:
    """Store a mission's feats and score them. My turn has several steps that may, so it scores after the last."""
    if turn.form.part is None:
        write(turn, mission.model_copy(update={"feats": feats}))
    else:
        with turn.outside_any_battle():
            turn.set(mission, feats=feats)


def score_stated_feats(turn: Turn, mission: Battle, army: Gang) -> None:
    if mission.feats != turn.before.one(Battle, mission.id).feats:
        write(turn, mission)


def _open_feats(turn: Turn, mission: Battle) -> list[str]:
    if not mission.one_on_one:
        return [SPECIAL, FALLEN, SLAYERS]
    return [feat for feat in (SPECIAL, FALLEN) if not is_settled(turn, mission, feat)]


def _told_with_characters(turn: Turn, mission: Battle, army: Gang) -> bool:
    """An army that has a Warlord among its characters says there whether they fell, and is not asked twice."""
    has_warlord = any(one.warlord and one.since <= mission.id for one in in_play(turn, army.id))
    return has_warlord and (army.player == turn.asker.player or not turn.asker.arbitrates)


def _objective_question(turn: Turn, mission: Battle, army: Gang, feat: str) -> Question:
    armies = dict(zip(map(str, mission.gangs), gangs_named(turn, mission.gangs), strict=True))
    hint = ""
    if feat == FALLEN and _told_with_characters(turn, mission, army):
        del armies[str(army.id)]
        hint = "Your own Warlord's fall goes with your characters."
    stated = tuple(key for key in map(str, mission.feats.get(feat, ())) if key in armies)
    return Question(key=feat, label=_LABELS[feat], hint=hint, options=armies, picked=stated)


def _enter_objectives(turn: Turn, mission: Battle, army: Gang) -> None:
    """Each army adds what has been left out. Taking out what another said needs an Arbitrator."""
    asked = _open_feats(turn, mission)
    if (earlier := being_changed()) and not mission.arbitrated:
        asked = [feat for feat in _LABELS if feat in earlier.answers]
    if turn.asker.arbitrates and mission.one_on_one:
        asked = [SPECIAL, FALLEN]
    if not asked:
        raise Refusal(f"An Arbitrator has settled the Objectives of mission {mission.id}, so ask them.")
    questions = [_objective_question(turn, mission, army, feat) for feat in asked]
    answers = fill(turn, f"Objectives of mission {mission.id}", turn.call, *questions)
    feats = dict(mission.feats)
    for question in questions:
        unasked = (one for one in feats.get(question.key, ()) if str(one) not in (question.options or {}))
        feats[question.key] = tuple(sorted((*unasked, *answers.ids(question.key))))
    for slayer in feats.get(SLAYERS, ()):
        may_have_fallen = {*feats[FALLEN], *([army.id] if _told_with_characters(turn, mission, army) else [])}
        if not set(mission.enemies_of(slayer)) & may_have_fallen:
            raise Refusal(f"{turn.gang(slayer).name} slew a Warlord, so say which enemy's Warlord fell.")
    added: dict[str, list[int]] = as_first_found("added", {})
    own = {} if mission.arbitrated else added
    takes_out = any(set(mission.feats[feat]) - {*feats[feat], *own.get(feat, ())} for feat in mission.feats)
    if takes_out and not turn.asker.arbitrates:
        raise Refusal("You can add to what was reported. To take something out, dispute the mission.")
    for feat, armies in feats.items():
        others = set(mission.feats.get(feat, ())) - set(added.get(feat, ()))
        added[feat] = sorted(set(armies) - others)
    use(turn, army.id, "objectives", mission.id)
    for feat in as_first_found("opened", sorted(feats.keys() - mission.feats.keys())):
        use(turn, army.id, f"objective {feat}", mission.id)
    turn.entry.title = f"Mission {mission.id}: its objectives are entered"
    state_feats(turn, mission, feats)


def as_they_stand(turn: Turn, mission: Battle, earlier: Taken) -> Battle:
    """Change opens the Objectives with whatever another army has added since, or taken out."""
    if earlier.step == OBJECTIVES.key:
        earlier.answers = {feat: [*map(str, mission.feats.get(feat, ()))] for feat in earlier.answers}
    return mission


def _objectives_left(turn: Turn, mission: Battle, army: Gang) -> bool:
    """Each army is asked once, about whatever the report left open."""
    return bool(_open_feats(turn, mission)) and not times_used(turn, army.id, "objectives", mission.id)


OBJECTIVES = BattleStep(
    "objectives",
    "Objectives",
    _enter_objectives,
    _objectives_left,
    "after",
    shared=True,
    redoable=True,
    by_each=True,
)
