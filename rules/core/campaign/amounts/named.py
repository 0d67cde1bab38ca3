"""The numbers in the books that a club might change. Each has a name, and is read through the campaign's rules.

A system keeps them in its `data/amounts.toml`. Each is a `Value` point, so a later rulebook, such as a club's
house rules, changes one by setting it. Its `data/meanings.toml` says what each is for, in groups.
"""

import re
from collections.abc import Callable, Mapping
from typing import Annotated, Any, Self

from pydantic import NonNegativeInt, Strict, TypeAdapter, model_validator

from rules.core.base.tables import Article, Data, load_articles, load_toml
from rules.core.campaign.amounts.amount import Quantity
from rules.core.engine.points import Items, Rulebook, Ruleset, Value
from rules.core.engine.turn import Turn

Number = Annotated[NonNegativeInt, Strict()]
Worth = Number | Quantity | tuple[Number, ...]
"""A whole number, a quantity that may be dice, or a list of thresholds."""
LARGEST = 10_000
LARGEST_ROLL = 1_000_000


class _Bounded(Data):
    """A number that cannot be 0, such as one that the rules divide by, or cannot be large, such as a hand's size."""

    value: Number | Quantity
    least: Number = 0
    most: Number | None = None

    @model_validator(mode="after")
    def _has_a_bound(self) -> Self:
        if not (self.least or self.most):
            raise ValueError("give least or most, or else the bare value")
        return self


class NamedAmount(Value[Worth]):
    """One named number of the books. Its default is the first book's value, and every other must be of that type."""

    def __init__(self, name: str, default: Worth, least: int = 0, most: int | None = None) -> None:
        super().__init__(name, default)
        self.name = name
        self.least = least
        self.most = most or (LARGEST_ROLL if isinstance(default, Quantity) else LARGEST)

    @property
    def group(self) -> str:
        return _MEANINGS.get(self.name, _UNEXPLAINED)[0]

    @property
    def means(self) -> str:
        return _MEANINGS.get(self.name, _UNEXPLAINED)[1]


AMOUNTS = Items[NamedAmount]("the named amounts of a campaign's books")
BY_NAME: dict[str, NamedAmount] = {}
_MEANINGS: dict[str, tuple[str, str]] = {}
_UNEXPLAINED = ("Others", "")
_IN_A_FILE = TypeAdapter(dict[str, Worth | _Bounded])
_QUOTED = re.compile(r"<([A-Z][^<>]*)>")
_PLURAL = re.compile(r"<([A-Z][^<>]*)>([^<>]*)<s>")


def add_amounts(rulebook: Rulebook, amounts: Mapping[str, Any]) -> None:
    """Give a rulebook its amounts. Books that use the same name set the same point, each to its own value."""
    for name, given in _IN_A_FILE.validate_python(amounts).items():
        bounds = (given.least, given.most) if isinstance(given, _Bounded) else (0, None)
        worth = given.value if isinstance(given, _Bounded) else given
        amount = BY_NAME.setdefault(name, NamedAmount(name, worth, *bounds))
        if type(worth) is not type(amount.default):
            raise ValueError(f"{rulebook.name} gives {name} as {worth}, which is unlike {amount.default}")
        rulebook.set(amount, worth)
    own = [BY_NAME[name] for name in amounts]
    rulebook.change(AMOUNTS, lambda earlier, _: tuple(dict.fromkeys((*earlier, *own))))


def explain(group: str, meanings: Mapping[str, str]) -> None:
    """Say what each of these amounts is for, and under which heading it is listed."""
    _MEANINGS.update({name: (group, means) for name, means in meanings.items()})


def load_meanings(package: str) -> None:
    for group, meanings in load_toml(package, "meanings").items():
        explain(group, meanings)


def in_words(worth: Worth) -> str:
    return ", ".join(map(str, worth)) if isinstance(worth, tuple) else Quantity(worth).in_words


def set_amount(house: Rulebook, name: str, kept: str) -> None:
    """Set an amount to a house rule's stored text. Text with no number, as from an edited file, changes nothing."""
    numbers = tuple(int(digits) for digits in re.findall("[0-9]{1,7}", kept))
    if (amount := BY_NAME.get(name)) is None or amount in house.values or not numbers:
        return
    if isinstance(amount.default, int):
        house.set(amount, min(max(amount.least, numbers[0]), amount.most))
    else:
        house.set(amount, numbers if isinstance(amount.default, tuple) else Quantity(kept))


def worth_of(turn: Turn, amount: NamedAmount) -> Worth:
    """The campaign's value for an amount. Outside any campaign, as in a lone Prison Break, it is the book's."""
    return turn.rules[amount] if turn.in_campaign else amount.default


def number_of(turn: Turn, name: str) -> int:
    number = worth_of(turn, BY_NAME[name])
    assert isinstance(number, int)
    return number


def number_in(rules: Ruleset, name: str) -> int:
    number = rules[BY_NAME[name]]
    assert isinstance(number, int)
    return number


def quantity_of(turn: Turn, name: str) -> Quantity:
    return Quantity(worth_of(turn, BY_NAME[name]))


def thresholds_of(rules: Ruleset, name: str) -> tuple[int, ...]:
    thresholds = rules[BY_NAME[name]]
    assert isinstance(thresholds, tuple)
    return thresholds


def _filled(text: str, look_up: Callable[[NamedAmount], Worth]) -> str:
    def value_of(quoted: re.Match[str]) -> str:
        name = quoted[1] if quoted[1] in BY_NAME else quoted[1].removesuffix("+1")
        worth = look_up(BY_NAME[name])
        words = in_words(worth + 1 if name != quoted[1] and isinstance(worth, int) else worth)
        is_rolled = text.endswith("{", 0, quoted.start())
        return words.replace(",", "") if is_rolled else words

    def agreeing(noun: re.Match[str]) -> str:
        return f"<{noun[1]}>{noun[2]}{'' if in_words(look_up(BY_NAME[noun[1]])) == '1' else 's'}"

    text = _PLURAL.sub(agreeing, text)
    return _QUOTED.sub(value_of, text)


def quote(turn: Turn, text: str) -> str:
    """Replace each <Name> in the bot's own text with the campaign's value of that amount.

    <Name+1> adds one, and an <s> that follows is an s unless the amount is 1.
    """
    return _filled(text, lambda amount: worth_of(turn, amount))


class _Quoting(str):
    template: str
    if_none: str


def quoting(text: str, book: Rulebook | None = None, if_none: str = "") -> str:
    """Replace each <Name> with the book's value, and keep the template so that `as_played_here` can redo it.

    `if_none` is said in its place where a club has made each of those amounts 0.
    """
    own = book.values if book else {}
    if not _QUOTED.search(text):
        return text
    filled = _Quoting(_filled(text, lambda amount: own.get(amount, amount.default)))
    filled.template = text
    filled.if_none = if_none
    return filled


def as_played_here(turn: Turn, text: str) -> str:
    """Text from `quoting`, with this campaign's amounts. Any other text, such as a player's, is left alone."""
    if not (isinstance(text, _Quoting) and turn.in_campaign):
        return text
    if text.if_none and not any(number_of(turn, name) for name in _QUOTED.findall(text.template)):
        return text.if_none
    return quote(turn, text.template)


def quoting_articles(package: str, book: Rulebook) -> tuple[Article, ...]:
    """A package's articles, whose lines may quote amounts."""
    articles = load_articles(package)
    return tuple(Article(a.name, tuple(quoting(line, book) for line in a.lines)) for a in articles)
