"""Mending a battle's Out of Action counts. One player proposes them, and they stand once each enemy agrees."""

from rules.core.base.refusals import Refusal
from rules.core.base.report import Question
from rules.core.campaign.battles.lineup import MOST_OUT_OF_ACTION, counts_in_words, fighting_gang, find_battle
from rules.core.campaign.battles.proposals import keep_current
from rules.core.campaign.battles.results import CHECK_COUNTS, amend
from rules.core.campaign.battles.steps import battle_of
from rules.core.campaign.battles.verdict.answering import PROPOSED_COUNTS, drop_proposed_counts
from rules.core.campaign.battles.verdict.retracting import retractable
from rules.core.engine.actions import action
from rules.core.engine.decisions import Decision, topic
from rules.core.engine.forms import fill
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle


def _may_mend(turn: Turn, battle: Battle) -> bool:
    return battle.status == "reported" and retractable(turn, battle)


def _ask(turn: Turn, battle: Battle, waiting: list[int], counts: list[int | None]) -> None:
    """Ask the first of the waiting gangs to agree. `counts` is a gang's id, and what it took out and lost."""
    asked = turn.gang(waiting[0]).name
    mended = _mended(battle, counts)
    question = f"{asked}: were these the fighters Out of Action? {counts_in_words(turn, mended.lost)}."
    if not battle.one_on_one:
        question += f" Taken out by each: {counts_in_words(turn, mended.took_out)}."
    keep_current(
        turn, agreement.put(turn, waiting[0], question, default="no", counts=counts, waiting=waiting[1:])
    )


def _mended(battle: Battle, counts: list[int | None]) -> Battle:
    gang, took_out, lost = counts
    return battle.counting(gang or 0, took_out, lost)


@action("mend_counts")
def mend_counts(turn: Turn, battle: int, gang: int | None = None) -> None:
    fought = find_battle(turn, battle)
    own = fighting_gang(turn, fought, gang, "For which gang?")
    if not _may_mend(turn, fought):
        raise Refusal(f"Only an Arbitrator can now change battle {battle}.")
    labels = {"took_out": "Enemies you took Out of Action", "lost": "Your fighters Out of Action"}
    questions = (
        Question(key=key, label=label, text=str(getattr(fought, key).get(own.id, "")))
        for key, label in labels.items()
    )
    answers = fill(turn, f"Counts of battle {battle}", mend_counts(battle, own.id), *questions)
    counts = [own.id, *(answers.number(key, MOST_OUT_OF_ACTION) for key in labels)]
    if (mended := _mended(fought, counts)) == fought:
        raise Refusal("Those are the counts already.")
    CHECK_COUNTS(turn, fought, mended)
    if not (enemies := fought.enemies_of(own.id)):
        raise Refusal("No other gang is there to agree, so ask an Arbitrator.")
    turn.reply.title = f"Battle {battle}: {own.name} asks to mend the counts"
    with turn.step("counts", battle):
        drop_proposed_counts(turn, fought)
        _ask(turn, fought, enemies, counts)


def _answers(turn: Turn, decision: Decision) -> dict[str, str]:
    agreeing = {"yes": "Agree to the counts"} if _may_mend(turn, battle_of(turn, decision)) else {}
    return {**agreeing, "no": "Keep the counts"}


@topic(PROPOSED_COUNTS, _answers, public=True)
def agreement(turn: Turn, decision: Decision, choice: str) -> None:
    battle = battle_of(turn, decision)
    if choice != "yes":
        turn.reply.say(f"{turn.gang(decision.gang).name} keeps the counts of battle {battle.id}.")
    elif decision.data["waiting"]:
        _ask(turn, battle, decision.data["waiting"], decision.data["counts"])
    else:
        amend(turn, _mended(battle, decision.data["counts"]))


def offer_mending(turn: Turn, battle: Battle) -> None:
    if battle.lost or battle.took_out:
        turn.reply.offer("Mend counts", mend_counts(battle.id))
