"""Wargame dice notation, read into a sum of dice pools and a constant."""

import re
import unicodedata
from dataclasses import dataclass, replace
from functools import lru_cache

from rules.core.base.refusals import Refusal
from rules.core.base.text import quoted

MOST_DICE = 1000
MOST_SIDES = 1000
LARGEST_NUMBER = 1_000_000
LONGEST_EXPRESSION = 300
D66 = 66

_POOL = re.compile(
    r"\s*+([0-9]*)\s*d\s*([0-9]+)(?:\s*r([0-9]+))?"
    r"(?:\s*k([hl]|(?=[0-9]))\s*([0-9]*)(?![0-9]*\+(?:\s|$)))?",
    re.I,
)
_NUMBER = re.compile(r"\s*([0-9]+)")
_SIGN = re.compile(r"\s*([-+−–])(?=\s*(?:[0-9(]|d\s*[0-9]))", re.I)
_TIMES = re.compile(r"\s*[x×*](?=\s*(?:[0-9(]|d\s*[0-9]))", re.I)
_OPEN = re.compile(r"\s*\(")
_CLOSE = re.compile(r"\s*\)")
_TARGET = re.compile(r"\s+([0-9]+)\s*\+(?=\s|$)")
_MORE_NOTATION = re.compile(r"[-+−–x×*/)]$|[+×*/)<>=]|[0-9]*\s*d[0-9]|[0-9]+\s*(?:$|[-+x×*/])|k[hl]\b", re.I)
_OTHER_MODIFIER = re.compile(
    r"(?:i?e|i?rg?|r[ro]|k[hlm]?|d[hl]|t[ls]?|c[sf]?|f|b|min|max)[<>=]*[0-9]|(?:i?e|k|d[hl]|adv|dis)(?:\s|$)|!|explod"
    r"|(?:re-?roll|keep|drop)\w* (?:the )?(?:[0-9]|ones|high|low|best|worst)",
    re.I,
)
"""Modifiers that we do not support, such as exploding dice. They are refused, and not taken for a comment."""


@dataclass(frozen=True, slots=True)
class Pool:
    count: int
    sides: int
    keep: int | None = None
    """How many of the dice count: that many of the highest if positive, or of the lowest if negative."""
    times: int = 1
    reroll: int = 0
    """Each die that shows this or less is rolled again, once."""

    def kept(self, faces: list[int]) -> list[int]:
        """The faces that count, given the first throw and then any re-rolls."""
        if self.reroll:
            faces = [face for face in faces[: self.count] if face > self.reroll] + faces[self.count :]
        if self.keep is None:
            return faces
        return sorted(faces, reverse=self.keep > 0)[: abs(self.keep)]


@dataclass(frozen=True, slots=True)
class Expression:
    pools: tuple[Pool, ...] = ()
    constant: int = 0
    target: int | None = None
    text: str = ""
    comment: str = ""

    def scaled(self, times: int) -> "Expression":
        pools = tuple(replace(pool, times=pool.times * times) for pool in self.pools)
        if any(abs(n) > LARGEST_NUMBER for n in (self.constant * times, *(pool.times for pool in pools))):
            raise Refusal(f"That multiplies by too much. Numbers go up to {LARGEST_NUMBER:,}.")
        return Expression(pools, self.constant * times)

    @property
    def counts_successes(self) -> bool:
        """Whether the target is tested against each die, as in 6D6 4+, and not against the total."""
        pool = self.pools[0]
        plain = self.pools == (Pool(pool.count, pool.sides, reroll=pool.reroll),) and not self.constant
        return plain and self.target is not None and self.target <= pool.sides and pool.count > 1


class _Reader:
    def __init__(self, text: str) -> None:
        self.text = text
        self.at = 0

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if match := pattern.match(self.text, self.at):
            self.at = match.end()
        return match

    def stuck(self) -> Refusal:
        rest = self.text[self.at :].strip()
        return Refusal(
            f"I cannot read {quoted(self.text)} as dice: "
            + (f"the trouble starts at {quoted(rest)}." if rest else "it stops short."),
            "Try D6, 2D6, D3+1, D6x10, D66, 3D3kh1 or 6D6 r1 4+. Put # before a comment that looks like dice.",
        )

    def sum(self) -> Expression:
        total = self.product()
        while sign := self.take(_SIGN):
            term = self.product().scaled(1 if sign[1] == "+" else -1)
            total = Expression(total.pools + term.pools, total.constant + term.constant)
        return total

    def product(self) -> Expression:
        left = self.term()
        while self.take(_TIMES):
            right = self.term()
            if left.pools and right.pools:
                raise Refusal("Dice can be multiplied by a number, as in D6x10, but not by other dice.")
            left = right.scaled(left.constant) if right.pools else left.scaled(right.constant)
        return left

    def term(self) -> Expression:
        if pool := self.take(_POOL):
            return Expression((_pool(*pool.groups()),))
        if number := self.take(_NUMBER):
            if int(number[1]) > LARGEST_NUMBER:
                raise Refusal(f"{quoted(number[1])} is too large. Numbers go up to {LARGEST_NUMBER:,}.")
            return Expression(constant=int(number[1]))
        if self.take(_OPEN):
            inner = self.sum()
            if self.take(_CLOSE):
                return inner
        raise self.stuck()


def _pool(count: str, sides: str, reroll: str | None, end: str | None, keep: str | None) -> Pool:
    pool = Pool(int(count or 1), int(sides), reroll=int(reroll or 0))
    if not pool.count:
        raise Refusal("Roll at least one die.")
    if not 2 <= pool.sides <= MOST_SIDES:
        raise Refusal(f"A die has from 2 to {MOST_SIDES:,} sides, not {quoted(sides)}.")
    if pool.reroll >= pool.sides:
        raise Refusal(f"That would re-roll every D{pool.sides}. To re-roll 1s and 2s, write r2.")
    if end is None:
        return pool
    if not 1 <= (kept := int(keep or 1)) <= pool.count:
        raise Refusal(f"You cannot keep {quoted(str(kept))} of {pool.count:,} dice.")
    return replace(pool, keep=-kept if end.lower() == "l" else kept)


@lru_cache(maxsize=512)
def parse(typed: str) -> Expression:
    """Read dice notation, with any target and comment. A flat number gives an expression with no pools."""
    if len(typed) > LONGEST_EXPRESSION:
        raise Refusal(f"That is too long. Dice and comment can take {LONGEST_EXPRESSION} characters.")
    reader = _Reader(unicodedata.normalize("NFKC", typed).strip())
    if reader.text.count("(") > 20:
        raise Refusal("That has too many brackets. The limit is 20.")
    expression = reader.sum()
    text = re.sub(r"[X*]", "×", "".join(reader.text[: reader.at].upper().split()))
    target = reader.take(_TARGET)
    rest = reader.text[reader.at :]
    looks_like_dice = _MORE_NOTATION.match(rest.strip(" ,")) or _OTHER_MODIFIER.match(rest.strip(" ,"))
    if rest and (rest[0] not in " #,:" or looks_like_dice):
        raise reader.stuck()
    if sum(pool.count for pool in expression.pools) > MOST_DICE:
        raise Refusal(f"That is too many dice. The limit is {MOST_DICE:,} in one roll.")
    return replace(
        expression,
        target=int(target[1]) if target else None,
        text=re.sub("K[HL]?|R", lambda modifier: modifier[0].lower(), text),
        comment=rest.lstrip(" #,:-–"),
    )


def parse_dice(typed: str) -> Expression:
    if not (expression := parse(typed)).pools:
        raise Refusal(f"There are no dice in {quoted(typed)}. Try D6 or 2D6.")
    return expression
