"""A club's own words for gangs, battles, Houses and Territories."""

import re
from collections.abc import Iterator
from dataclasses import replace

from pydantic import BaseModel

from rules.core.base.names import is_blank
from rules.core.base.refusals import Refusal
from rules.core.base.text import listed
from rules.core.campaign.house.adopting import keep_rule
from rules.core.campaign.house.rule import HouseRule, the_rule
from rules.core.campaign.house.rules_file import options_of, read_as
from rules.core.engine.actions import action
from rules.core.engine.points import Items, Rulebook, Ruleset
from rules.core.engine.turn import Turn
from rules.core.engine.words import WORDS
from rules.core.ledger.record import Title
from rules.core.ledger.state import State

TAKES_WORDS = Items[str]("the fields of `Words` that a club can choose")
LONGEST_WORD = 20


class OwnWords(BaseModel, frozen=True):
    gang: Title
    gangs: Title
    battle: Title
    battles: Title
    house: Title
    territory: Title = "Territory"
    territories: Title = "Territories"


class WordsRule(HouseRule):
    what: str = "words"
    file_key = "words"
    only_one = True
    words: OwnWords

    def changed(self, turn: Turn) -> dict[str, str]:
        """The club's words that differ from the book's. A changed singular brings its plural."""
        differs = {key for key, word in self.words if word != getattr(turn.book[WORDS], key)}
        return {key: word for key, word in self.words if key in differs | set(map(_plural, differs))}

    def details(self, turn: Turn) -> Iterator[str]:
        changed = (f"{word} for {key}" for key, word in self.changed(turn).items())
        yield f"I say {listed(changed) or 'what the book does'}."

    def apply(self, house: Rulebook, book: Ruleset, state: State) -> None:
        house.set(WORDS, replace(book[WORDS], **self.words.model_dump()))

    @classmethod
    def from_file(cls, turn: Turn, value: object) -> None:
        adopt_words.run(turn, **read_as(options_of(adopt_words), value).model_dump())

    @classmethod
    def to_file(cls, turn: Turn) -> object:
        rule = the_rule(turn.state, cls)
        return rule and rule.changed(turn)


def in_own_words(turn: Turn, heading: str) -> str:
    """A heading that names a rule's sort, with the club's word for a Territory."""
    # `turn.words` would rebuild the ruleset for each Territory in a rules file.
    rule = the_rule(turn.state, WordsRule)
    return heading.replace("Territory", (rule.words if rule else turn.book[WORDS]).territory, 1)


def _plural(word: str) -> str:
    if re.search("[^aeiou]y$", word):
        return f"{word[:-1]}ies"
    return f"{word}es" if word.endswith(("s", "x", "sh", "ch")) else f"{word}s"


@action("adopt_words", "open", arbitrators_only=True)
def adopt_words(
    turn: Turn,
    gang: str | None = None,
    gangs: str | None = None,
    battle: str | None = None,
    battles: str | None = None,
    house: str | None = None,
    territory: str | None = None,
    territories: str | None = None,
) -> None:
    given = {"gang": gang, "gangs": gangs or (gang and _plural(gang)), "house": house}
    given |= {"battle": battle, "battles": battles or (battle and _plural(battle))}
    given |= {"territory": territory, "territories": territories or (territory and _plural(territory))}
    if not any(given.values()):
        raise Refusal("Give a word for gang, battle, house or territory.")
    if fixed := [key for key, word in given.items() if word and key not in turn.rules[TAKES_WORDS]]:
        raise Refusal(f"{turn.rules.name} has its own word for {fixed[0]}. A custom campaign takes yours.")
    if any(word and (is_blank(word) or len(word) > LONGEST_WORD + 2) for word in given.values()):
        raise Refusal(f"A word has from 1 to {LONGEST_WORD} characters.")
    words = OwnWords(**{key: word or getattr(turn.words, key) for key, word in given.items()})
    keep_rule(turn, WordsRule, "Words", words=words)
    turn.reply.show("The commands keep their names.")
