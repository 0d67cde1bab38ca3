"""Who is at stake in a rescue, and what its result does for them."""

from rules.core.base.text import strong
from rules.core.campaign.battles.results import follow
from rules.core.campaign.fixtures.records import Challenge
from rules.core.engine.points import Hooks, Value
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle
from rules.necromunda.captives.holding import free, pass_rescue
from rules.necromunda.fighters.records import Captivity, Fighter

RESCUE_SCENARIO = Value("the scenario of a rescue", "Rescue Mission")
NOT_RESCUED = Hooks[[Turn, Fighter]]("what becomes of a captive whose rescue is defeated")
PRISON_BREAK = "Prison Break"
GUILDERS = "the Guilders"


def to_rescue(turn: Turn, challenge: Challenge) -> list[Fighter]:
    return [turn.state.one(Fighter, number) for number in challenge.rescue]


def rescue_tried(turn: Turn, fighter: Fighter, held: Captivity) -> bool:
    attempts = turn.state.linked_to(Challenge, (Fighter.kind, fighter.id))
    return any(c.pending or (c.battle or 0) > (held.battle or 0) for c in attempts if c.week >= held.week)


def rescue_in(turn: Turn, battle: Battle) -> Challenge | None:
    return next((c for c in turn.state.where(Challenge, "battle", battle.id) if c.rescue), None)


def still_held(turn: Turn, challenge: Challenge) -> list[Fighter]:
    fighters = to_rescue(turn, challenge)
    if challenge.opponent is None:
        return [fighter for fighter in fighters if fighter.fate == "sold"]
    return [f for f in fighters if f.captivity and f.captivity.captor == challenge.opponent]


def prisoners(turn: Turn, battle: Battle) -> list[Fighter]:
    challenge = rescue_in(turn, battle)
    return still_held(turn, challenge) if challenge else []


def bring_back(turn: Turn, fighters: list[Fighter]) -> None:
    for fighter in fighters:
        free(turn, fighter)
        turn.reply.say(f"{strong(fighter.name)} is back with {turn.gang(fighter.gang).name}.")


def end_rescue(turn: Turn, battle: Battle, freed: list[Fighter]) -> None:
    """Free these prisoners. For the rest, the chance of a rescue has passed."""
    bring_back(turn, freed)
    for fighter in prisoners(turn, battle):
        turn.reply.say(f"{fighter.name} is not rescued.")
        if fighter.captivity:
            pass_rescue(turn, fighter)


def settle_rescue(turn: Turn, battle: Battle) -> None:
    """Free the prisoners if their rescue was won. A Prison Break is settled elsewhere, by who escaped."""
    if (challenge := rescue_in(turn, battle)) is None or battle.scenario == PRISON_BREAK:
        return
    result = battle.result_for(challenge.challenger)

    def apply() -> None:
        held = prisoners(turn, battle)
        end_rescue(turn, battle, held if result == "win" else [])
        for fighter in held:
            if result == "loss" and fighter.captivity:
                NOT_RESCUED(turn, turn.latest(fighter))

    follow(turn, battle, "rescue", {"result": result}, apply)
