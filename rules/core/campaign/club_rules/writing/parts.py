"""A draft's parts in words, each read by itself, so that one which no longer fits can be named and mended."""

from collections.abc import Iterator

from rules.core.base.refusals import Refusal
from rules.core.base.report import Question
from rules.core.campaign.club_rules.wording.clauses import clause
from rules.core.campaign.club_rules.writing.boxes import PartForm
from rules.core.campaign.club_rules.writing.draft import PART_NAMES, Draft, Entry, ListKey, read_entry
from rules.core.engine.forms import Answers
from rules.core.engine.turn import Turn

NAME = "Name and moment"
WHO = "Who it is for"
LIMITS = "Limit when"
_BUTTONS = {"name": NAME, "when": NAME, "who": WHO, **dict.fromkeys(("phase", "scenario", "every"), LIMITS)}


def part_name(key: ListKey, at: int) -> str:
    return f"{PART_NAMES[key]} {at + 1}"


def _in_words(turn: Turn, draft: Draft, key: ListKey, at: int) -> str:
    who = "once" if draft.entry.get("who") == "once" else "each"
    try:
        rule = read_entry(turn, {"when": draft.when, "who": who, key: [draft.parts(key)[at]]})
    except Refusal:
        return "does not fit"
    if key == "if":
        return clause(turn, rule.conditions[0], rule.when)
    return rule.outcomes[0].in_words(turn, once=rule.is_done_once(rule.outcomes[0]))


def listed_parts(turn: Turn, draft: Draft) -> Iterator[tuple[ListKey, int, str]]:
    """Each condition and outcome: its list, its index there, and its words."""
    for key in PART_NAMES:
        for at in range(len(draft.parts(key))):
            yield key, at, _in_words(turn, draft, key, at)


def fault_in_words(refusal: Refusal) -> str:
    """What `read_rule` refused, under the name of the button that mends it."""
    outermost = refusal.places[0] if refusal.places else ""
    key, _, number = outermost.partition(" › ")
    names = {list_key: f"{name} {number}".rstrip() for list_key, name in PART_NAMES.items()}
    part = (_BUTTONS | names).get(key)
    return f"{part}: {refusal.cause}" if part else refusal.report.lines[0]


def taking_out_form(turn: Turn, draft: Draft) -> PartForm:
    def read(answers: Answers) -> Draft:
        out = answers.picks("parts")
        kept: Entry = {
            key: [p for at, p in enumerate(draft.parts(key)) if f"{key} {at}" not in out]
            for key in PART_NAMES
        }
        return draft.having(kept)

    options = {
        f"{key} {at}": f"{part_name(key, at)}: {words}" for key, at, words in listed_parts(turn, draft)
    }
    box = Question(key="parts", label="Take out", options=options, required=True, laid_out=True)
    return PartForm(draft.name, [box], read)
