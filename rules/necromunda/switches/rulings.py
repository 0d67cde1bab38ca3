"""The rulings about a gang's own affairs. The first value of each is the book's."""

from dataclasses import replace

from rules.core.campaign.rulings import Ruling
from rules.core.engine.turn import Turn

CAPTIVES = Ruling(
    "captives",
    "What becomes of a fighter who is Captured?",
    {
        "held": "One who fails to escape is held, as the book says.",
        "none": "Nobody is taken captive. Captured counts as an escape, with no roll.",
        "freed": "One who fails to escape goes home after the game, for nothing.",
        "ransom-or-injury": "One who fails to escape goes home after the game. Their gang swaps them, or pays "
        "the Captive ransom percent of their value, or they take a Lasting Injury. "
        "For a marked gang's Leader or Champion it is the Marked captive ransom percent.",
    },
)
CAPTIVE_SALES = Ruling(
    "captive-sales",
    "May a captor be rid of a captive for good?",
    {
        "yes": "A captive can be sold or disposed of, and a bounty claimed.",
        "no": "No captive is sold or disposed of, and none brings a bounty.",
    },
)
CAPTIVES_RETURN = Ruling(
    "captives-return",
    "When do captives who are still held go home?",
    {"downtime": "Captives go home in Downtime.", "weekly": "Captives go home as each week closes."},
)
RECOVERY = Ruling(
    "recovery",
    "Does an injury lay a fighter up?",
    {
        "as-written": "An injury lays a fighter up as its table says.",
        "none": "Nobody goes into Recovery or Convalescence. The rest of an injury still applies.",
        "convalescence": "Recovery counts as Convalescence, so nobody misses a battle. "
        "The rest of an injury still applies.",
    },
)
RECOVERY_WITHOUT_CONVALESCENCE = replace(
    RECOVERY,
    values={
        "as-written": RECOVERY.values["as-written"],
        "none": "Nobody goes into Recovery. The rest of an injury still applies.",
    },
)
SALES = Ruling(
    "sales",
    "What does kit sell for?",
    {
        "as-written": "Kit sells for what the book says.",
        "percent": "Kit sells for the Sale percent of its value, rounded up.",
    },
)
DEAD_KIT = Ruling(
    "dead-kit",
    "What becomes of a dead fighter's kit?",
    {
        "as-written": "A dead fighter's kit is kept or lost as the book says.",
        "lost": "A dead fighter's kit is always lost.",
        "kept": "All of a dead fighter's kit goes to the Stash, whoever held the table.",
        "refunded": "A dead fighter's kit is lost, and the gang gains the Dead kit percent of its value, rounded up.",
    },
)
POST_BATTLE_ACTIONS = Ruling(
    "post-battle-actions",
    "Who takes a gang's actions between battles?",
    {
        "leaders": "The Doc and trade take the action of a fit Leader or Champion.",
        "anyone": "Any fit fighter has an action, which can be one of a Leader's or Champion's.",
        "free": "A visit to the Doc needs nobody, and no action needs a Leader or Champion.",
    },
)
ADVANCEMENTS = Ruling(
    "advancements",
    "Which of the book's Advancements can be taken, beside any of the club's own?",
    {
        "all": "All of the book's Advancements can be taken.",
        "no-characteristics": "The book's Advancements improve no characteristic. Gangers choose as others do.",
        "own-only": "Only the club's own Advancements can be taken. Gangers choose as others do.",
    },
)


def laid_up_as(turn: Turn, state: str) -> str | None:
    """What the book's "recovery" or "convalescence" is in this campaign. None if it is nothing."""
    return {"none": None, "convalescence": "convalescence"}.get(RECOVERY.of(turn.campaign), state)


def has_recovery(turn: Turn) -> bool:
    return laid_up_as(turn, "recovery") == "recovery"


def and_laid_up(turn: Turn, state: str, wording: str) -> str:
    """The end of a sentence, such as ", and is in {}", with that state's name. Empty if nobody is laid up."""
    here = laid_up_as(turn, state)
    return wording.format(here.title()) if here else ""


def layup_ruled(turn: Turn, state: str) -> list[str]:
    """A line to follow a table's row that speaks of Recovery or Convalescence, if that is not so here."""
    if not state or (here := laid_up_as(turn, state)) == state:
        return []
    return [f"House rule: {f'{here.title()} in place of' if here else 'no'} {state.title()}."]


def sells_captives(turn: Turn) -> bool:
    return CAPTIVE_SALES.of(turn.campaign) == "yes"


def actions_are_free(turn: Turn) -> bool:
    return POST_BATTLE_ACTIONS.of(turn.campaign) == "free"


def who_acts(turn: Turn) -> str:
    """Who has a post-battle action, as it reads after "a"."""
    return "Leader or Champion" if POST_BATTLE_ACTIONS.of(turn.campaign) == "leaders" else "fighter"
