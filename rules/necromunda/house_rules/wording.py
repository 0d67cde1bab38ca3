"""What `/rule` says of the book's rules where a ruling has changed them, and reminders for those with no roster."""

from collections.abc import Iterator

from rules.core.base.text import command, listed, strong
from rules.core.campaign.amounts.named import quote
from rules.core.campaign.rulings import RULINGS, Ruling
from rules.core.engine.turn import Turn
from rules.core.views.look_ups.amendments import Amendment
from rules.necromunda.fighters.injury_table import BY_NAME, INJURY_TABLE
from rules.necromunda.fighters.own_advancements import own_advancements
from rules.necromunda.switches import rulings
from rules.necromunda.switches.rulings import CAPTIVES, DEAD_KIT, RECOVERY, SALES

_CAPTURE = ("Capture and Escape", "Captured")
_CHANGED_BY = {
    CAPTIVES.name: (*_CAPTURE, "Post-cycle step", "Escape (2026)", "Held to Ransom"),
    rulings.CAPTIVE_SALES.name: (
        *_CAPTURE,
        "Post-battle Actions",
        "Outlaws",
        "Bounty Hunters",
        "End of Days",
    ),
    rulings.CAPTIVES_RETURN.name: (*_CAPTURE, "Downtime"),
    RECOVERY.name: (
        *("Recovery and Convalescence", "Medical Escort", "Capture and Escape", "Old Battle Wound"),
        *("Downtime", "Refuse Drift", "Thermal Vent", "Doc Clinic"),
        *("Post-cycle step", "Escape (2026)", "Medical Escort (2026)"),
        *(name for name, row in BY_NAME.items() if row.lays_up),
    ),
    SALES.name: ("Trading Post",),
    DEAD_KIT.name: ("Post-battle Sequence", "Capture and Escape", "Critical Injury", "Memorable Death"),
    rulings.POST_BATTLE_ACTIONS.name: (
        "Post-battle Actions",
        "Post-cycle step",
        "Medical Escort",
        "Rare Trade",
        "Bionics",
    ),
    rulings.ADVANCEMENTS.name: ("Experience", "Ganger Advancements", "Advancements (2026)"),
}
"""The articles and tables that each ruling changes, in either edition."""
_WITH_AMOUNTS = {
    (CAPTIVES.name, "ransom-or-injury"): "A captive goes home after the game. Their gang swaps them, or pays "
    "<Captive ransom percent>% of their value (<Marked captive ransom percent>% for a marked gang's Leader or "
    "Champion), rounded up to 5, or they take a Lasting Injury.",
    (SALES.name, "percent"): "Kit sells for <Sale percent>% of its value, rounded up.",
    (
        DEAD_KIT.name,
        "refunded",
    ): "A dead fighter's kit is lost, and the gang gains <Dead kit percent>% of its value, rounded up.",
}


def _changed(turn: Turn) -> Iterator[tuple[Ruling, str]]:
    """Each of these rulings that is not the book's, and what it says with the campaign's own numbers."""
    for ruling in turn.rules[RULINGS]:
        if ruling.name in _CHANGED_BY and (value := ruling.of(turn.campaign)) != next(iter(ruling.values)):
            yield ruling, quote(turn, _WITH_AMOUNTS.get((ruling.name, value), ruling.values[value]))


def amendments(turn: Turn) -> Iterator[Amendment]:
    for ruling, line in _changed(turn):
        table = [turn.rules[INJURY_TABLE].name] if ruling.name in (RECOVERY.name, CAPTIVES.name) else []
        for article in (*_CHANGED_BY[ruling.name], *table):
            yield Amendment(article, f"{strong('In this campaign:')} {line}")
    if own := own_advancements(turn):
        line = f"the club's own Advancements are {listed(one.name for one in own)}. Look each up by its name."
        for article in _CHANGED_BY[rulings.ADVANCEMENTS.name]:
            yield Amendment(article, f"{strong('In this campaign,')} {line}")


def injury_reminders(turn: Turn, week: int) -> Iterator[str]:
    about_injuries = (RECOVERY.name, CAPTIVES.name, DEAD_KIT.name)
    yield from (f"House rule: {line}" for ruling, line in _changed(turn) if ruling.name in about_injuries)
    if DEAD_KIT.of(turn.campaign) == "refunded":
        yield f"Add those credits with {command('gang adjust')}."
