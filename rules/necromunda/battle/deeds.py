"""Reading what a fighter did in a battle, as in “melee kill on a Leader, 2 ranged kills” or “m l, 2 r”.

Words that describe one deed count once, so “melee kill” is one kill. Whatever could be read two ways is refused.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from rules.necromunda.fighters.records import VEHICLE


@dataclass(frozen=True)
class Deed:
    name: str
    amount: str | None
    """The named amount that gives the deed's XP. A deed with none earns 1 XP."""


DEEDS = {
    "melee": Deed("melee kill", "Out of Action XP"),
    "ranged": Deed("ranged kill", "Out of Action XP"),
    "out": Deed("kill", "Out of Action XP"),
    "wreck": Deed("wreck", "Wreck XP"),
    "leader": Deed("worthy foe", "Worthy foe XP"),
    "serious": Deed("Serious Injury", "Serious Injury XP"),
    "rally": Deed("rallying", "Rally XP"),
    "assist": Deed("assisting", "Assist XP"),
    "death": Deed("Memorable Death", "Memorable Death XP"),
    "other": Deed("other XP", None),
}
WAYS = ("melee", "ranged")
TAKEDOWNS = (*WAYS, "out")
LONGEST_LINE = 400
ONLY_FOR_A_KILL = "The extra XP for that foe goes with a kill, as in: melee kill on a Leader."

_LETTERS = {
    "m": "melee",
    "r": "ranged",
    "l": "leader",
    "c": "leader",
    "s": "serious",
    "w": "wreck",
    "o": "out",
}
_SERIOUS = r"serious(?:ly)? injur(?:y|ies|ed)|si"
_WAY = r"melee|close combat|cc|ranged|range|shooting"
_WORDS = {
    # How a Serious Injury was caused changes nothing, so that is part of its phrase.
    "serious": rf"(?:{_WAY}) (?:{_SERIOUS})|serious(?! injur)|injured"
    rf"|(?:{_SERIOUS})(?:(?: an enemy)? (?:in|at|by) (?:{_WAY}))?",
    "melee": r"melee|close combat|cc",
    "ranged": r"ranged|range|(?:by )?shooting|shots?",
    "out": r"taken out(?: of action)?|out of actions?|takedowns?|kill(?:s|ed)?|ooas?|out",
    "wreck": r"wreck(?:s|ed)?(?: a)?(?: vehicles?)?|vehicles? wreck(?:s|ed)?",
    "foe": r"leader or champion|leaders?|champions?|champs?|brutes?|vehicles?",
    "rally": r"rall(?:y|ies|ied)",
    "assist": r"assist(?:s|ed)?",
    "death": r"(?:memorable )?deaths?",
    "xp": r"e?xp",
    "filler": r"an?|the|their|enem(?:y|ies)|fighters?|gangers?|juves?|in|at|on|against|vs|none|nothing",
    "letters": r"[mrlcs]+|[wo]",
}
_TOKEN = re.compile(
    r"(?P<dice>[1-9]?d[36](?![0-9]))"
    r"|[x×*] ?(?P<times>[0-9]{1,3})(?![0-9])"
    r"|(?P<number>[0-9]{1,3})(?![0-9])(?: ?[x×*](?!p| ?[0-9]))?"
    + "".join(rf"|(?P<{kind}>{words})(?=x[0-9]|[^a-z]|$)" for kind, words in _WORDS.items())
    + r"|(?P<gap>[ ().!=]|[-–—](?![0-9]))"
)
_BETWEEN_DEEDS = re.compile(r"[,;+&]|\band\b|\bplus\b")
_ORDINARY_FOE = re.compile(r"gangers?|juves?|fighters?|enem(?:y|ies)(?! leader| champ)")
_ANY_FOE = re.compile(rf"gangers?|juves?|{_WORDS['foe']}")
_TOOK_OUT = re.compile(r"\btook ([a-z0-9 ]{0,30}?)\bout(?: of action)?\b")
_VERB_AND_COUNT = re.compile(r"\b(killed|shot|wrecked|seriously injured) ([0-9]+)\b(?! ?e?xp)")
_COUNTS = {"one": "1", "two": "2", "three": "3", "four": "4", "five": "5", "twice": "x2"}


class UnclearError(ValueError):
    """The deeds could not be read in just one way. Any message says what to write instead."""


@dataclass(frozen=True)
class _Word:
    kind: str
    text: str
    spelt_out: bool = True


@dataclass
class _Phrase:
    """One deed, or several that are alike: a count, and the words that describe it."""

    count: int | None = None
    words: list[_Word] = field(default_factory=list)
    repeated: bool = False
    """Whether the count came last, as in “x2”, and so multiplies the whole phrase."""

    def has(self, *kinds: str) -> bool:
        return any(word.kind in kinds for word in self.words)

    def takes(self, word: _Word) -> bool:
        """Whether the word says more about this deed, and does not begin another."""
        if not self.words:
            return True
        if self.has("serious", "rally", "assist", "death", "xp", "letters"):
            return False
        if word.kind in WAYS:
            return not self.has(*WAYS, "wreck")
        if word.kind == "out":
            return not self.has("out", "wreck")
        return word.kind == "leader" and not self.has("leader")


def _words(clause: str, worthy: Collection[str]) -> Iterator[_Word]:
    at = 0
    while at < len(clause):
        if (token := _TOKEN.match(clause, at)) is None:
            raise UnclearError()
        at = token.end()
        kind = token.lastgroup or ""
        text = token[kind]
        if kind == "letters" and text in _LETTERS:
            yield _Word(_LETTERS[text], text, spelt_out=False)
        elif kind == "foe":
            if not any(rank.lower().startswith(text.split()[0].removesuffix("s")) for rank in worthy):
                raise UnclearError(f"A {text.removesuffix('s')} is worth no extra XP, so leave that out.")
            yield _Word("leader", text)
        elif kind not in ("gap", "filler"):
            yield _Word(kind, text)


def _phrases(words: list[_Word]) -> list[_Phrase]:
    phrases: list[_Phrase] = []
    for word in words:
        last = phrases[-1] if phrases else None
        if word.kind == "number":
            phrases.append(_Phrase(int(word.text)))
        elif word.kind == "times":
            if last is None or last.count is not None or (len(phrases) > 1 and last.has("leader")):
                raise UnclearError(
                    "Put each count before its deed, with commas between: 2 melee kills, 1 Leader."
                )
            last.count = int(word.text)
            last.repeated = True
        elif last and last.takes(word):
            last.words.append(word)
        else:
            phrases.append(_Phrase(words=[word]))
    return phrases


def _require_one_meaning(phrases: list[_Phrase]) -> None:
    """Raise UnclearError if the phrases between two commas could be read in more than one way."""
    if len(phrases) > 1 and any(not phrase.words or phrase.has("xp") for phrase in phrases):
        raise UnclearError("Put a count before its deed, and a comma before other XP: 2 melee kills, 1 XP.")
    spelt = {word.kind for phrase in phrases for word in phrase.words if word.spelt_out}
    if {"serious", "leader"} <= spelt and "out" not in spelt:
        raise UnclearError(ONLY_FOR_A_KILL)
    set_apart = "out" in spelt or all(phrase.count is not None for phrase in phrases)
    if spelt & {*WAYS} and len(spelt & {*WAYS, "serious", "wreck"}) > 1 and not set_apart:
        raise UnclearError(
            "That could be one deed or two. Put a comma between two, or leave out how it was done."
        )
    for phrase in phrases:
        plurals = (word for word in phrase.words if word.spelt_out and word.kind != "letters")
        if phrase.count is None and any(re.search(r"(?<!u)s$", word.text) for word in plurals):
            raise UnclearError("Say how many, as in: 2 melee kills.")


def _deeds_in(phrase: _Phrase, worthy: Collection[str]) -> Counter[str]:
    count = 1 if phrase.count is None else phrase.count
    if not phrase.words or phrase.has("xp"):
        return Counter(other=count)
    if phrase.has("letters"):
        return Counter([_LETTERS[letter] for letter in phrase.words[0].text] * count)
    deeds = Counter({word.kind: count for word in phrase.words})
    if phrase.has(*WAYS):
        del deeds["out"]
    if phrase.has("wreck") and VEHICLE in worthy:
        deeds["leader"] = count
    elif phrase.has("leader") and _only_one_was_worthy(phrase):
        deeds["leader"] = min(count, 1)
    return deeds


def _only_one_was_worthy(phrase: _Phrase) -> bool:
    """Whether just one of several kills was of a worthy foe, as in “2 m l”.

    In “2 Leader kills”, “killed 2 Champions” and “m l x2”, every kill was.
    """
    last = phrase.words[-1]
    counted_first = phrase.words[0].kind != "leader" and not phrase.repeated
    return counted_first and last.kind == "leader" and not last.text.endswith("s")


def _require_a_deed_for_each_foe(clause: str, words: list[_Word], earlier: str) -> None:
    """Raise UnclearError for a foe who is named with no deed, if that might be a further kill.

    “Killed a Juve and a Leader” is two kills, while “a kill, and a Leader” may be one.
    """
    if any(word.kind not in ("number", "times", "leader") for word in words):
        return
    if _ORDINARY_FOE.search(clause) or (_ANY_FOE.search(clause) and _ANY_FOE.search(earlier)):
        raise UnclearError("Give each foe its own deed, as in: melee kill, ranged kill on a Leader.")


def read_deeds(typed: str, worthy: Collection[str]) -> tuple[Counter[str], list[str]]:
    """How often each deed was done, and any dice to roll for more XP. `worthy` has the types worth 1 more."""
    if len(typed) > LONGEST_LINE or re.search(r"[0-9][.,][0-9]", typed):
        raise UnclearError()
    text = re.sub(r"[a-z]+", lambda word: _COUNTS.get(word[0], word[0]), typed.lower())
    text = _VERB_AND_COUNT.sub(r"\2 \1", " ".join(_TOOK_OUT.sub(r"killed \1", text).split()))
    deeds: Counter[str] = Counter()
    dice: list[str] = []
    for earlier, clause in pairwise(["", *_BETWEEN_DEEDS.split(text)]):
        words = list(_words(clause, worthy))
        _require_a_deed_for_each_foe(clause, words, earlier)
        if rolled := [word.text for word in words if word.kind == "dice"]:
            if any(word.kind in ("number", "times") for word in words):
                raise UnclearError("Put a comma between dice and a number: D3, 2 melee kills.")
            dice += rolled
            words = [word for word in words if word.kind not in ("dice", "xp")]
        phrases = _phrases(words)
        _require_one_meaning(phrases)
        for phrase in phrases:
            deeds += _deeds_in(phrase, worthy)
    if deeds["out"] and any(deeds[way] for way in WAYS):
        raise UnclearError("Say of every kill whether it was melee or ranged, so that none counts twice.")
    if deeds["leader"] > sum(deeds[deed] for deed in (*TAKEDOWNS, "wreck")):
        raise UnclearError(ONLY_FOR_A_KILL)
    return deeds, dice
