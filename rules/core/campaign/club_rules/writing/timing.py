"""The forms for a rule's name, when it runs, and who it is for."""

from rules.core.base.names import fold
from rules.core.base.refusals import Refusal
from rules.core.base.report import Question
from rules.core.base.text import capital
from rules.core.campaign.calendar import CALENDAR
from rules.core.campaign.club_rules.figures import GOING_IN, WEEK
from rules.core.campaign.club_rules.moments import OF_A_BATTLE, WHENS, WITH_AN_OPPONENT
from rules.core.campaign.club_rules.rule import MOST_TIMES, ClubRule, scenario_names
from rules.core.campaign.club_rules.wording.sentences import when_in_words
from rules.core.campaign.club_rules.writing.boxes import (
    PartForm,
    any_of,
    figure_boxes,
    figure_in,
    one_of,
    picked,
    typed,
)
from rules.core.campaign.club_rules.writing.draft import Draft, Entry, fits, read_entry
from rules.core.campaign.gangs import MOST_GANGS
from rules.core.campaign.house.rule import house_rules
from rules.core.campaign.house.rules_file import at_place
from rules.core.campaign.sides.allegiances import allegiances
from rules.core.engine.forms import Answers
from rules.core.engine.turn import Turn

PICKS = ("highest", "lowest", "random")
"""The sorts of `who` that have a form."""


def moments(turn: Turn) -> dict[str, str]:
    """Those that this campaign has, with the commonest first."""
    whens = sorted(WHENS, key=lambda when: when not in ("result", "week closes", "week opens"))
    return {when: capital(when_in_words(turn, when)) for when in whens if fits(turn, when, {})}


def require_free_name(turn: Turn, draft: Draft) -> None:
    others = (rule for rule in house_rules(turn.state, ClubRule) if rule.id != draft.rule)
    with at_place("name"):
        if taken := next((rule for rule in others if fold(rule.name) == fold(draft.name)), None):
            raise Refusal(f"There is a rule called {taken.name} already. Give this one another name.")


def _checked(turn: Turn, draft: Draft, keys: Entry) -> Draft:
    read_entry(turn, {"when": draft.when, **keys})
    return draft.having(keys)


def name_form(turn: Turn, draft: Draft) -> PartForm:
    def read(answers: Answers) -> Draft:
        keys = {"name": answers.text("name"), "when": picked(answers, "when"), "text": answers.text("text")}
        named = _checked(turn, draft, keys)
        require_free_name(turn, named)
        return named

    note = typed("text", "A note (optional)", draft.entry.get("text"), "Players see it under the rule.")
    questions = [
        typed("name", "Name", draft.name, required=True),
        one_of("when", "When it runs", moments(turn), draft.when),
        note.model_copy(update={"long": True}),
    ]
    return PartForm("Name and moment", questions, read)


def limits_form(turn: Turn, draft: Draft) -> PartForm:
    def read(answers: Answers) -> Draft:
        keys: Entry = {key: answers.picks(key) for key in ("phase", "scenario")}
        keys |= {key: answers.number(key, MOST_TIMES, 1) for key in ("every", "times")}
        return _checked(turn, draft, keys)

    words = turn.words
    entry = draft.entry
    calendar = turn.rules[CALENDAR]
    phases = [phase.name for phase in calendar.phases if phase.name] if calendar else []
    in_battle = draft.when in OF_A_BATTLE
    counts = words.battles if in_battle else "weeks"
    whom = "in all" if entry.get("who") == "once" else f"for each {words.gang}"
    scenarios = scenario_names(turn) if draft.when in WITH_AN_OPPONENT else ()
    every = typed(
        "every", f"Only every so many {counts}", entry.get("every"), "2 is every second. Empty for all."
    )
    questions: list[Question | None] = [
        any_of("phase", "Only in these phases", phases, entry.get("phase"), "Pick none for every phase."),
        any_of(
            "scenario", "Only in these scenarios", scenarios, entry.get("scenario"), "Leave it empty for all."
        ),
        every if fits(turn, draft.when, {"every": 2}) else None,
        typed("times", "At most so many times", entry.get("times"), f"{capital(whom)}. Empty for no limit."),
    ]
    return PartForm("Limit when it runs", questions, read)


def who_choices(turn: Turn, draft: Draft) -> dict[str, str]:
    """Each `who` that fits the rule's moment, as a word of a rules file or one of the `PICKS`, with its label."""
    gang = turn.words.gang
    labels = {
        "each": f"Each {gang}",
        **{sort: f"The {sort}" for sort in ("winner", "loser", "attacker", "defender")},
        "opponent": "The opponent that killed them",
        **{side: f"Each {side} {gang}" for side in allegiances(turn)},
        "highest": "Highest in…",
        "lowest": "Lowest in…",
        "random": "At random…",
        "once": "Once, for everyone",
    }
    tried = {who: "random" if who in PICKS else who for who in labels}
    return {who: label for who, label in labels.items() if fits(turn, draft.when, {"who": tried[who]})}


def pick_form(turn: Turn, draft: Draft, sort: str) -> PartForm:
    """For a rule that is for the highest or lowest in a figure, or for gangs picked at random."""

    def read(answers: Answers) -> Draft:
        count = answers.number("count", MOST_GANGS, 1) or 1
        who = {"random": count} if sort == "random" else {sort: figure_in(answers), "count": count}
        return _checked(turn, draft, {"who": who})

    def can_rank(figure: str) -> bool:
        # Gangs are always ranked as they went in.
        return figure != WEEK and not figure.endswith(GOING_IN)

    who = draft.entry.get("who")
    was = who if isinstance(who, dict) else {}
    label = f"How many {turn.words.gangs}"
    if sort == "random":
        return PartForm("Picked at random", [typed("count", label, was.get("random", 1))], read)
    figure = was.get("highest") or was.get("lowest")
    questions = [
        *figure_boxes(turn, draft.when, f"{capital(sort)} in", figure, allowed=can_rank),
        typed("count", label, was.get("count", 1), "A tie takes all who are level."),
    ]
    return PartForm("Who it is for", questions, read)
