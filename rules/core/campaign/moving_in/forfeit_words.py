"""What a cell says of a forfeit. Who forfeited is taken only from words that say so."""

import re

from rules.core.base.names import fold
from rules.core.campaign.moving_in.papers import ListedForfeit

_FORFEIT = r"(?:forfeit(?:ed|s|ure)?|conced(?:ed?|es)|concession|default(?:ed)?|no[- ]?show|did(?: not|n['’]t) show|ff)"
_WALKOVER = r"(?:walk[- ]?over|w ?/ ?o|w\.o\.?|wo)"
_EITHER = rf"(?:{_FORFEIT}|{_WALKOVER})"
_AWARDED = re.compile(r"\b[0-9]{1,3} ?[-–:] ?[0-9]{1,3}\b")
_BOTH = re.compile(rf"(?:both|double|mutual)(?: teams| sides)?[- ]{_EITHER}", re.I)
_BARE = re.compile(rf"(?:by )?{_EITHER}", re.I)
_WON = r"(?:wins?|won|w|victory)"
_LOST = r"(?:loss|lost|l|loses?|defeat)"
_WITH_A_RESULT = tuple(
    (word, re.compile(rf"{said}(?: by| on)? {_EITHER}|{_EITHER} {said}", re.I))
    for word, said in (("win", _WON), ("loss", _LOST))
)
_NAMING_THE_WINNER = re.compile(
    rf"(.+) {_WON}(?: by| on)? {_EITHER}|{_EITHER} to (.+)|{_WALKOVER} for (.+)|(.+) (?:by {_EITHER}|walk[- ]?over)",
    re.I,
)
_NAMING_THE_ABSENT = re.compile(rf"{_FORFEIT} by (.+)|(.+) {_FORFEIT}", re.I)
_ANYWHERE = re.compile(rf"\b{_EITHER}(?!\w)", re.I)
_IN_A_NOTE = re.compile(
    r"\b(?:forfeit|walk[- ]?over|no[- ]?show)|\bconceded\W*$|^(?:w/o|conceded) (?:to|by)\b", re.I
)
_LONGEST = 200


def read_forfeit(cell: str, *, is_a_note: bool = False) -> ListedForfeit | None:
    """What a cell says of a forfeit, or None. In a note, “conceded two” and “w/o their Leader” say nothing of one."""
    said = cell[:_LONGEST]
    if not _ANYWHERE.search(said):
        return None
    text = " ".join(re.sub(r"[(),:*]| [-–] ", " ", _AWARDED.sub(" ", said)).split())
    if _BOTH.fullmatch(text):
        return ListedForfeit(said=said, by_both=True)
    if _BARE.fullmatch(text):
        return ListedForfeit(said=said)
    for word, pattern in _WITH_A_RESULT:
        if pattern.fullmatch(text):
            return ListedForfeit(said=said, result=word)
    if is_a_note and not _IN_A_NOTE.search(said):
        return None
    if found := _NAMING_THE_WINNER.fullmatch(text):
        return ListedForfeit(said=said, winner=next(filter(None, found.groups())))
    if found := _NAMING_THE_ABSENT.fullmatch(text):
        return ListedForfeit(said=said, absent=found[1] or found[2])
    return ListedForfeit(said=said, is_unclear=True)


def is_a_bye(cell: str) -> bool:
    return fold(cell) in ("bye", "byeweek", "byeround")
