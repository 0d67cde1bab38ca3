"""Whether a table's row says nothing but what every gang gains or loses.

A row is free text, so it is taken at its word only if all of it is understood, its name included.
"""

import re

from rules.core.base.names import fold
from rules.core.base.prose.marks import words_of
from rules.core.base.refusals import Refusal
from rules.core.base.tables import MOST_PAYMENTS, Row, with_whole_dice
from rules.core.campaign.amounts.amount import Amount, Quantity
from rules.core.campaign.calendar import CALENDAR
from rules.core.campaign.gangs import KNOWN_HOUSES, active_gangs
from rules.core.campaign.income import RESOURCES, Resource
from rules.core.engine.points import Sources
from rules.core.engine.turn import Turn

GROUP_NAMES = Sources[[Turn], str]("names of groups of gangs, which stop an event's row from paying everyone")
LONGEST_TITLE = 6
_SENTENCE_END = re.compile(r"[.!;·] |: ")
_LOSING = ("lose", "pay")
_VERB = r"(?P<verb>gain|get|receive|earn|collect|lose|pay)s? "
_AMOUNT = r"(?P<amount>\{[^{}]++\}|[0-9d(](?:[-+0-9dx×*,()]| ?[x×*+] ?(?=[0-9]))*+)"
_PAYMENT = re.compile(rf"(?:{_VERB})?(?P<sign>\+ ?|[-−–])?{_AMOUNT} (?P<resource>[^?*%(\[]+)", re.I)
_ANYWHERE = re.compile(rf"(?:\b{_VERB}(?=[-+−–0-9d({{])|(?<!\S)(?=[-+−–][0-9d{{]))", re.I)
_A_PRICE = re.compile(
    r"(?<!\S)pays? d?[0-9{(].{1,60}?(?<!but )(?:gain|get|receive|earn|collect| \+[0-9d{])", re.I
)
"""“Pay 5 Gold: gain 1 Morale” is an offer, which a gang may turn down. With “but”, it is not."""
_NUMBERED = re.compile(r"(?:result|event) [-+0-9]+(?: or less)?", re.I)
_JOINERS = ("a", "an", "and", "at", "from", "in", "of", "on", "the", "to")
_CONDITION = re.compile(
    r"\b(?:if|only|unless|when(?:ever)?|while|whoever|who|whose|those|any(?:one|body)?|either|or|else|otherwise"
    r"|except|instead|until|during|per|each|every|option(?:al(?:ly)?)?|choose|choice|pick|select|(?:re-?)?roll"
    r"|random(?:ly)?|you|your|most|least|fewest|(?:high|low|rich|poor|strong|weak|small|larg|bigg)est|win|wins"
    r"|winners?|winning|won|victors?|losers?|losing|defeated|attack(?:ers?|ing)|defend(?:ers?|ing)|challengers?"
    r"|underdogs?|holders?|owners?|players?|sides?|teams?|(?:un)?painted|(?:first|last|next) (?:place|week|game))\b"
    r"|^(?:on|in|at|for|to|after|before|with(?:out)?) |[0-9{?]",
    re.I,
)
"""Words that, in a row's name, may limit who is paid or when. Such a row is not paid automatically."""
_PERHAPS_A_CONDITION = re.compile(
    r"\b(?:after|before|for|with(?:out)?|may|can|must|one|next|first|last|top|bottom|best|worst|victory|loss|lost"
    r"|defeat|draw|leader|leading|no|not|none|played|fought|missed|absent|champion|mvp|runner|spoon|award|prize"
    r"|veteran|rookie|newcomer|outlaw|\w+[^\Wsui]s|\w+['’]s|\w+men)\b|^\w+ an? |[^e]ed$",
    re.I,
)
"""Words that may be a condition, but are as often part of a title, such as Lost Caravan or Heavy Rains.

They include any plural, and a last word such as Undefeated. They stop a row from being paid automatically, unless
its text says that every gang is paid.
"""


class Unbraced(Amount):
    """An amount that a row writes outside braces, so that its dice are not rolled in the row's text."""


class RowReader:
    """Reads payments from the text of rows, using one campaign's words for gangs, resources, sides and Houses."""

    def __init__(self, turn: Turn) -> None:
        gang = "|".join(map(re.escape, ("gang", "gangs", turn.words.gang, turn.words.gangs)))
        self._everyone = rf"(?:(?:every|each|all) (?:players?|{gang})|everyone|everybody)"
        self._resources = {fold(name): r for r in turn.rules[RESOURCES] for name in _other_names(r) if name}
        self._resources |= {fold(resource.name): resource for resource in turn.rules[RESOURCES]}
        calendar = turn.rules[CALENDAR]
        phases = (phase.name for phase in calendar.phases) if calendar else ()
        houses = (house.removeprefix("House ") for house in turn.rules[KNOWN_HOUSES])
        in_play = (name for gang in active_gangs(turn) for name in (gang.name, gang.house))
        groups = (*GROUP_NAMES(turn), *houses, *in_play, *phases, turn.words.gang, turn.words.gangs)
        self._groups = {_stem(group) for group in groups if group}

    def mentions_an_amount(self, row: Row) -> bool:
        text = _folded(f"{row.name} {words_of(row.wording)}")
        return bool(re.search("[0-9]", text)) and any(name in text for name in self._resources)

    def payments_in(self, text: str) -> list[Amount] | None:
        """What some sentences give every gang, or None if they say anything else."""
        return self._all_of(self._sentences(text))

    def plain_payments(self, row: Row) -> list[Amount]:
        """What a row gives every gang. Empty unless the row has only payments and, at most, a title."""
        if _A_PRICE.search(f"{row.name} {words_of(row.wording)}"):
            return []
        name = self._sentences(row.name)
        rest = [*name[1:], *self._sentences(row.wording)]
        if (whole := self._all_of([*name[:1], *rest])) or not name:
            return whole or []
        first = name[0]
        names_who = bool(rest and re.search(self._everyone, rest[0], re.I))
        return (self._all_of(rest) or []) if self._is_a_title(first, names_who=names_who) else []

    def likely_payments(self, row: Row) -> list[Amount]:
        """What a row would pay if its other words changed nothing. It is only ever offered to an Arbitrator."""
        found: list[Amount] = []
        for sentence in (*self._sentences(row.name), *self._sentences(row.wording)):
            start = _ANYWHERE.search(sentence)
            words = sentence[start.start() :].split()[:20] if start else []
            leads = (" ".join(words[:count]).rstrip(",") for count in range(len(words), 1, -1))
            found += next(filter(None, map(self._paid_by, leads)), [])
        one_each = len({payment.resource.key for payment in found}) == len(found)
        return found if one_each and len(found) <= MOST_PAYMENTS else []

    def _sentences(self, text: str) -> list[str]:
        parts = (part.strip(" .!:") for part in _SENTENCE_END.split(with_whole_dice(words_of(text))))
        return [part for part in parts if part and not re.fullmatch(self._everyone, part, re.I)]

    def _all_of(self, sentences: list[str]) -> list[Amount] | None:
        payments: list[Amount] = []
        for sentence in sentences:
            if not (paid := self._paid_by(sentence)):
                return None
            payments += paid
        return payments if len(payments) <= MOST_PAYMENTS else None

    def _is_a_title(self, name: str, *, names_who: bool) -> bool:
        """Whether a row's name is only a title. “Ravens” may say who is paid, unless the text does (`names_who`)."""
        if _NUMBERED.fullmatch(name):
            return True
        words = name.split()
        phrases = (" ".join(words[at : at + size]) for at in range(len(words)) for size in (1, 2, 3))
        if len(words) > LONGEST_TITLE or _CONDITION.search(name) or self._groups & set(map(_stem, phrases)):
            return False
        in_title_case = not any(word[0].islower() and word not in _JOINERS for word in words[1:])
        if names_who and in_title_case:
            return True
        is_a_short_phrase = len(words) <= 3 and not set(words[1:]) & set(_JOINERS)
        is_plain = not _PERHAPS_A_CONDITION.search(name.removesuffix("s") if names_who else name)
        return is_plain and (in_title_case or is_a_short_phrase)

    def _paid_by(self, sentence: str) -> list[Amount]:
        """What a sentence gives every gang, if that is all that it says."""
        around = rf"^(?:and |but )?(?:{self._everyone} )?|(?: each)?(?: this week)?$"
        sentence = re.sub(around, "", sentence, flags=re.I)
        # After a verb, these would be a payment between gangs, or a sum for each gang that there is.
        if not re.match(_VERB, sentence, re.I):
            sentence = re.sub(rf" (?:for|to|from) {self._everyone}$", "", sentence, flags=re.I)
        payments: list[Amount] = []
        carried: str | None = None
        for part in re.split(r",? (?:and|but|&) |, ", sentence):
            if not (found := _PAYMENT.fullmatch(part)):
                return []
            verb = (found["verb"] or "").lower()
            sign = (found["sign"] or "").strip()
            resource = self._resources.get(fold(found["resource"]))
            if resource is None or (verb in _LOSING and sign == "+"):
                return []
            if verb in _LOSING:
                minus = carried = "-"
            elif sign not in ("", "+"):
                # “Lose 2 Gold and 1 Favour” loses both, but “-2 Gold, 1 Favour” may not.
                minus = "-"
                carried = None
            elif verb or sign:
                minus = carried = ""
            elif carried is None:
                return []
            else:
                minus = carried
            try:
                quantity = Quantity.read(found["amount"].strip("{}"))
            except Refusal:
                return []
            if quantity.is_loss:
                return []
            written = Amount if found["amount"].startswith("{") else Unbraced
            payments.append(written(-quantity if minus else quantity, resource))
        return payments


def _other_names(resource: Resource) -> tuple[str, ...]:
    return resource.name.removesuffix("s"), f"{resource.name}s", resource.singular, resource.key


def _stem(name: str) -> str:
    return fold(re.sub("['’]s$", "", name)).removesuffix("s")


def _folded(text: str) -> str:
    return "".join(map(fold, text.split()))
