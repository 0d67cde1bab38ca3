"""The Curse of Defeat, and how wounds worsen and heal from mission to mission."""

from collections.abc import Iterator

from rules.core.base.refusals import Refusal
from rules.core.base.report import Question
from rules.core.base.text import aside, command, listed, quiet, strong
from rules.core.base.timing.schedule import GAME_NIGHT
from rules.core.campaign.amounts.named import number_of
from rules.core.campaign.battles.aftermath import Outcome
from rules.core.campaign.battles.lineup import battles_of, headline
from rules.core.campaign.battles.results import write
from rules.core.campaign.battles.steps import BattleStep
from rules.core.campaign.battles.taken.parts import do_parts, earlier_parts
from rules.core.campaign.battles.taken.taking import being_changed
from rules.core.campaign.gangs import Name, gangs_named
from rules.core.campaign.house.rewording import house_wording, row_instead
from rules.core.campaign.members import MEMBER_DIED
from rules.core.engine.actions import action
from rules.core.engine.asking import ask, forbid
from rules.core.engine.decisions import drop_decisions
from rules.core.engine.forms import fill
from rules.core.engine.turn import Turn
from rules.core.ledger.record import id_of
from rules.core.ledger.records import Battle, Gang
from rules.entara import characters
from rules.entara.characters import ETERNAL_WARRIOR, Boon, Character, boons_of, characters_of, condition
from rules.entara.story import exemption
from rules.entara.tables import CURSE_OF_DEFEAT, ENTARA
from rules.entara.victory_points import FALLEN, SLAYERS, award_points, is_settled, state_feats
from rules.entara.wounds import HEALTH, Chapter, health_of


def _why_spared(turn: Turn, character: Character, mission: Battle | None, warlord: bool) -> str | None:
    """Why the Curse does not apply, if it does not."""
    if rule := exemption(turn, character, "curse", mission):
        return f"{character.name} never rolls on the Curse of Defeat, by the story rule {rule.name}."
    if not (warlord or boons_of(turn, character, mission)):
        only = "The Curse of Defeat is only for a Warlord or a character with a Boon"
        return f"{only}, and {character.name} fell as neither."
    return None


def _record_fate(
    turn: Turn,
    character: Character,
    event: str,
    told: str,
    mission: Battle | None,
    *,
    warlord_fell: bool = False,
) -> None:
    was = condition(turn, character)
    when = {"mission": mission.id, "fate": True} if mission else {"same_game_until": turn.now + GAME_NIGHT}
    characters.add_chapter(turn, character, told, event=event, warlord_fell=warlord_fell, **when)
    now = f" Now: {condition(turn, character)}." if condition(turn, character) != was else ""
    if not character.present(turn.state):
        boons = {(Boon.kind, boon.id) for boon in boons_of(turn, character)}
        drop_decisions(turn, lambda decision: decision.about in boons)
    elif now:
        now += f" Modifiers: {characters.describe_modifiers(turn, character)}."
    turn.reply.say(f"{strong(character.name)}: {told}{now}")
    if now and health_of(turn.state, character.id) == "dead":
        enemies = mission.enemies_of(character.gang) if mission else ()
        MEMBER_DIED(turn, turn.gang(character.gang), character.type, enemies, character.id)


def _curse(turn: Turn, character: Character, mission: Battle | None, *, led: bool) -> None:
    roll = turn.dice.roll("D6")
    eternal = ETERNAL_WARRIOR in characters.special_rules(turn, character, mission)
    bonus = number_of(turn, "Eternal Warrior bonus") if eternal else 0
    total = min(6, roll.total + bonus)
    row = CURSE_OF_DEFEAT.row(total)
    working = f"{roll}; +{bonus} {ETERNAL_WARRIOR}" if eternal else roll
    own = row_instead(turn, CURSE_OF_DEFEAT, total)
    told = f"Fell. {(own or row).name} {aside(working)}."
    _record_fate(turn, character, "" if own else row.name, told, mission, warlord_fell=led)
    turn.reply.say(*(own.meaning(None, turn.dice) if own else house_wording(turn, CURSE_OF_DEFEAT, total)))


def _fates(turn: Turn, mission: Battle, army: int) -> list[Chapter]:
    """What has been entered for an army's characters in a mission: who fell, survived or sat out."""
    own = {character.id for character in characters_of(turn, army)}
    return [c for c in turn.state.where(Chapter, "mission", mission.id) if c.fate and c.character in own]


def _with_recorded_falls(turn: Turn, mission: Battle) -> Battle:
    """A copy of the mission whose fallen Warlords include any whose fall is in their character's story."""
    stated = mission.feats.get(FALLEN)
    recorded = {army for army in mission.gangs if any(c.warlord_fell for c in _fates(turn, mission, army))}
    if stated is None or not (missing := sorted(recorded - set(stated))):
        return mission
    turn.reply.say(
        f"The Warlord of {listed(gangs_named(turn, missing))} is recorded as fallen, so that counts."
    )
    return mission.model_copy(update={"feats": mission.feats | {FALLEN: tuple(sorted((*stated, *missing)))}})


def score_mission(turn: Turn, mission: Battle) -> None:
    """Award a mission's Victory Points.

    When it is first reported whose Warlord fell, any Warlord who has already rolled on the Curse of Defeat is
    added to the fallen.
    """
    before = turn.before.get(Battle, mission.id)
    if before is None or FALLEN not in before.feats:
        with turn.outside_any_battle():
            mission = turn.set(mission, feats=_with_recorded_falls(turn, mission).feats)
    award_points(turn, mission)


def _unsettled(turn: Turn, mission: Battle, army: int) -> list[Character]:
    """The characters whose fate in a mission has yet to be entered."""
    settled = {chapter.character for chapter in _fates(turn, mission, army)}
    return [c for c in characters.in_play(turn, army) if c.id not in settled and c.since <= mission.id]


def _awaiting_mission(turn: Turn, army: int) -> list[Chapter]:
    """Each character's latest Curse roll that was made tonight, for a mission that is not entered yet."""
    falls = (
        chapter
        for character in characters_of(turn, army)
        for chapter in turn.state.where(Chapter, "character", character.id)
        if chapter.same_game_until and turn.now <= chapter.same_game_until
    )
    return list({chapter.character: chapter for chapter in falls}.values())


@action("curse_character", "open", of=ENTARA)
def curse_character(
    turn: Turn, character: Name, army: Name | None = None, same_mission: bool | None = None
) -> None:
    """Roll on the Curse of Defeat for the mission under way, which may have yet to be reported."""
    fallen, owner = characters.own_character(turn, character, army)
    mission = next(battles_of(turn, owner.id), None) if same_mission is not False else None
    may_be_later = mission and mission.status == "reported" and same_mission is None
    reason = _why_spared(turn, fallen, mission, fallen.warlord)
    if reason and (not may_be_later or _why_spared(turn, fallen, None, fallen.warlord)):
        forbid(turn, reason)
    once = "The Curse is rolled once a mission"
    if mission and any(chapter.character == fallen.id for chapter in _awaiting_mission(turn, owner.id)):
        forbid(turn, f"{once}, and {fallen.name} has rolled. Report that one first.")
    elif mission and fallen not in _unsettled(turn, mission, owner.id):
        entered = f"{fallen.name}'s fate in mission {mission.id} is entered already"
        forbid(turn, f"{once}, and {entered}. If this is for a later one, report that first.")
    elif mission and may_be_later:
        question = f"Did {fallen.name} fall in mission {mission.id}, {headline(turn, mission)}?"
        this = {"same_mission": True}
        later = {"same_mission": False}
        ask(turn, question, answers={f"Mission {mission.id}": this, "A later mission": later})
    led = [c for c in characters.in_play(turn, owner.id) if c.warlord] == [fallen]
    with turn.step("fates", id_of(mission)):
        when = f"In mission {mission.id}" if mission else "In the next mission that is reported"
        turn.reply.say(quiet(when))
        _curse(turn, fallen, mission, led=led)
    may_change_points = led and mission and not mission.arbitrated
    if mission and may_change_points and (agreed := _with_recorded_falls(turn, mission)) != mission:
        write(turn, agreed)
    turn.reply.title = f"Curse of Defeat for {fallen.name}: {condition(turn, fallen)}"


def file_early_falls(turn: Turn, mission: Battle) -> None:
    """Attach to a new mission the Curse rolls that were made for it before it was entered."""
    with turn.step("fates", mission.id):
        for army in mission.gangs:
            for chapter in _awaiting_mission(turn, army):
                turn.set(chapter, mission=mission.id, fate=True)
            while filed := _awaiting_mission(turn, army):
                turn.set(filed[0], same_game_until=None)


def _check_warlord(turn: Turn, mission: Battle, army: Gang, warlords: list[int], fell: list[int]) -> None:
    """Refuse a form that disagrees with the report on whether the Warlord fell, since Victory Points depend on that."""
    if FALLEN not in mission.feats or not warlords:
        return
    slain = army.id in mission.feats[FALLEN]
    reported = is_settled(turn, mission, FALLEN)
    if (slain or reported) and all((warlord in fell) != slain for warlord in warlords):
        source = "The report says" if reported else "The Objectives say"
        raise Refusal(
            f"{source} that the Warlord of {army.name} {'fell' if slain else 'did not fall'}.",
            f"If someone else led, use {command('character add')} and name them as Warlord here. "
            "If that is wrong, dispute the mission.",
        )


def _without_mistaken_fall(turn: Turn, mission: Battle, army: Gang) -> Battle:
    """In a Change, take back a Warlord's fall that this form gave the mission. What was reported stands."""
    had_fallen = being_changed() and any(fate.warlord_fell for fate in _fates(turn, mission, army.id))
    if not had_fallen or is_settled(turn, mission, FALLEN) or army.id not in mission.feats.get(FALLEN, ()):
        return mission
    fallen = tuple(other for other in mission.feats[FALLEN] if other != army.id)
    feats = mission.feats | {FALLEN: fallen}
    if SLAYERS in feats:
        feats[SLAYERS] = tuple(one for one in feats[SLAYERS] if set(mission.enemies_of(one)) & set(fallen))
    state_feats(turn, mission, feats)
    return turn.latest(mission)


def _enter_fates(turn: Turn, mission: Battle, army: Gang) -> None:
    if not (being_changed() or _unsettled(turn, mission, army.id)):
        for redone in _fates(turn, mission, army.id):
            turn.remove(redone)
    entered = [turn.state.one(Character, number) for number in earlier_parts("fate")]
    unsettled = sorted(
        {c.id: c for c in (*entered, *_unsettled(turn, mission, army.id))}.values(), key=lambda c: c.id
    )
    if not unsettled:
        raise Refusal(f"{army.name} had no characters in mission {mission.id}.")
    options = {str(character.id): character.name for character in unsettled}
    usual = tuple(str(character.id) for character in unsettled if character.warlord)
    led = usual if len(usual) == 1 else ()
    slain = led if army.id in mission.feats.get(FALLEN, ()) else ()
    questions = [
        Question(key="fell", label="Fell", hint="Lost their last wound.", options=options, picked=slain),
        Question(key="absent", label="Sat out", hint="Everyone else survived.", options=options),
    ]
    if len(options) > 1:
        label = "Warlord in this mission"
        questions.append(Question(key="warlord", label=label, options=options, picked=led, most=1))
    answers = fill(
        turn,
        f"Characters of {army.name}",
        turn.call,
        *questions,
        dice="The Curse of Defeat for each who fell, in the order of the list.",
    )
    fell = answers.ids("fell")
    absent = answers.ids("absent")
    warlords = answers.ids("warlord") or list(map(int, usual))
    if both := [c.name for c in unsettled if c.id in fell and c.id in absent]:
        raise Refusal(f"{listed(both)} cannot both fall and sit out. Pick one.")
    if not set(warlords) & set(fell):
        mission = _without_mistaken_fall(turn, mission, army)
    _check_warlord(turn, mission, army, warlords, fell)
    turn.reply.title = f"Mission {mission.id}: the characters of {army.name}"

    def record(number: int) -> None:
        character = turn.state.one(Character, number)
        warlord = warlords == [character.id]
        if character.id not in fell:
            event = "Sat out" if character.id in absent else "Survived"
            _record_fate(turn, character, event, f"{event}.", mission)
        elif _why_spared(turn, character, mission, character.id in warlords):
            _record_fate(turn, character, "", "Fell, and is spared the Curse.", mission, warlord_fell=warlord)
        else:
            _curse(turn, character, mission, led=warlord)

    facts = {c.id: [c.id in fell, c.id in absent, c.id in fell and c.id in warlords] for c in unsettled}
    do_parts(turn, "fate", facts, record)
    if not is_settled(turn, mission, FALLEN) and (agreed := _with_recorded_falls(turn, mission)) != mission:
        state_feats(turn, mission, agreed.feats)


def _fates_left(turn: Turn, mission: Battle, army: Gang) -> bool:
    return bool(_unsettled(turn, mission, army.id))


FATES = BattleStep("fates", "Characters", _enter_fates, _fates_left, "after", redoable=True)


def note_stale_fates(turn: Turn, mission: Battle) -> None:
    """Warn that a correction to whose Warlord fell leaves the characters' fates as they were entered."""
    before = turn.before.get(Battle, mission.id)
    fallen = set(turn.latest(mission).feats.get(FALLEN, ()))
    changed = set(before.feats.get(FALLEN, ())) ^ fallen if before else ()
    entered = {army: fates for army in changed if (fates := _fates(turn, mission, army))}
    agreeing = {army for army in fallen if any(fate.warlord_fell for fate in entered.get(army, ()))}
    if stale := entered.keys() - agreeing:
        turn.reply.say(
            f"What was entered for the characters of {listed(gangs_named(turn, sorted(stale)))} stands. "
            f"An Arbitrator can redo it with {command('mission step')}."
        )


def tell_wounds_undone(turn: Turn, mission: Battle) -> None:
    for character in (c for army in mission.gangs for c in characters_of(turn, army)):
        if (was := HEALTH[health_of(turn.before, character.id)]) != condition(turn, character):
            turn.reply.say(f"{strong(character.name)}: {was} → {condition(turn, character)}")


def fates_told(turn: Turn, army: Gang, outcome: Outcome) -> Iterator[str]:
    """The army's characters who fell, for the aftermath on a mission's card."""
    for chapter in outcome.new(turn, Chapter):
        character = turn.state.one(Character, chapter.character)
        if character.gang == army.id and chapter.event not in ("Survived", "Sat out"):
            yield f"{character.name} fell" + (f" ({chapter.event})" if chapter.event else "")
