"""House scenarios, notes and words; removing any house rule; and how a campaign differs from the book."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from rules.core.base.names import fold, is_blank, lookup
from rules.core.base.refusals import Refusal
from rules.core.base.tables import DICE_IN_TEXT, Article, with_whole_dice
from rules.core.base.text import capital, command, counted, listed, quoted, strong
from rules.core.campaign.battles.lineup import KNOWN_SCENARIOS
from rules.core.campaign.calendar import CALENDAR, clock_of
from rules.core.campaign.gangs import find_resource
from rules.core.campaign.house.adopting import adopt, checked_amount, describe, keep_rule, or_none
from rules.core.campaign.house.applying import figure_name
from rules.core.campaign.house.orphans import require_no_orphans
from rules.core.campaign.house.records import (
    DROPPED,
    ONE_OF_A_SORT,
    HouseRule,
    OwnWords,
    Prize,
    house_rule,
    house_rules,
)
from rules.core.campaign.house.resources import resource_ids
from rules.core.campaign.house.triumphs import drop_triumph
from rules.core.campaign.income import RESOURCES
from rules.core.campaign.rulings import RULINGS
from rules.core.campaign.triumphs import TRIUMPHS
from rules.core.engine.actions import action
from rules.core.engine.points import Hooks, Items, Value
from rules.core.engine.turn import Turn
from rules.core.engine.words import WORDS

HOUSE_RULE_DROPPED = Items[Callable[[Turn, HouseRule], object]]("what follows a house rule's removal")
PAYS_REWARDS = Value("whether the bot pays a house scenario's rewards", False)
PICKS_CREWS = Value("whether the bot keeps a battle's crews", False)
TAKES_WORDS = Items[str]("the fields of `Words` that a club can choose")
DIFFERENCES = Hooks[[Turn]]("what else of the book a campaign can change")
LARGEST_CREW = 50
LONGEST_WORD = 20
_PRIZE = re.compile(r"([-+−]?[-+0-9dDxX×* ,()]*[0-9]\)?)\s*(\D.*)?")
_RESULTS = {
    "win": "for the win",
    "draw": "for the draw",
    "loss": "for the loss",
    "held": "as each week opens",
}


def describe_scenario(turn: Turn, rule: HouseRule) -> Iterator[str]:
    if rule.crew:
        yield f"Crews of up to {rule.crew}."
    for prize in rule.prizes:
        yield f"{prize.amount} {figure_name(turn.rules, prize.resource)} {_RESULTS[prize.result]}."


def in_own_words(turn: Turn, heading: str) -> str:
    """A heading that names a rule's sort, with the club's word for a Territory."""
    return heading.replace("Territory", turn.words.territory, 1)


def house_articles(turn: Turn) -> list[Article]:
    """What `/rule` can show: each house rule but the tables, and each phase of a club's calendar."""
    own = [
        Article(rule.name, (strong(f"A house {in_own_words(turn, rule.what)}"), *describe(turn, rule)))
        for rule in turn.state.all(HouseRule)
        if rule.what != "table"
    ]
    calendar = turn.rules[CALENDAR] if house_rules(turn.state, "calendar") else None
    phases = calendar.phases if calendar else ()
    return [*own, *dict.fromkeys(Article(p.name, (strong("A phase"), *p.meaning)) for p in phases)]


def read_prizes(turn: Turn, old: HouseRule | None, result: Any, typed: str | None) -> list[Prize]:
    """A rule's prizes for one result, as typed. If none are typed, it keeps those that it has."""
    if typed is None:
        return [prize for prize in old.prizes if prize.result == result] if old else []
    prizes = {}
    typed = DICE_IN_TEXT.sub(r"\1", with_whole_dice(or_none(typed)))
    for part in filter(str.strip, re.split(r"[;&]|,(?![0-9]{3}\b)|\band\b", typed)):
        if not (match := _PRIZE.fullmatch(part.strip())):
            example = "2D6x10 credits, 1 Reputation"
            raise Refusal(f"I cannot read {quoted(part.strip())}. Write rewards as in: {example}.")
        if not (known := turn.rules[RESOURCES]):
            raise Refusal(f"There is nothing to pay in. First use {command('house-rule resource')}.")
        resource = find_resource(turn, match[2] or (known[0].key if len(known) == 1 else "credits"))
        if resource.key in prizes:
            raise Refusal(f"{capital(resource.name)} is named twice {_RESULTS[result]}.")
        prizes[resource.key] = Prize(result=result, resource=resource.key, amount=checked_amount(match[1]))
    return list(prizes.values())


@action("adopt_scenario", "open", arbitrators_only=True)
def adopt_scenario(
    turn: Turn,
    name: str,
    text: str | None = None,
    win: str | None = None,
    draw: str | None = None,
    loss: str | None = None,
    crew: int | None = None,
) -> None:
    if (win or draw or loss or crew) and not turn.rules[PAYS_REWARDS]:
        raise Refusal(f"I pay no rewards and pick no crews in {turn.campaign.name}. Put them in the text.")
    if crew and not turn.rules[PICKS_CREWS]:
        raise Refusal(f"I pick no crews in {turn.campaign.name}. Put their size in the text.")
    if crew is not None and not 0 <= crew <= LARGEST_CREW:
        raise Refusal(f"A crew has from 1 to {LARGEST_CREW} fighters. Give 0 for the usual.")
    typed = {"win": win, "draw": draw, "loss": loss}
    old = house_rule(turn.state, "scenario", name)
    prizes = tuple(prize for result in typed for prize in read_prizes(turn, old, result, typed[result]))
    needs = resource_ids(turn, [prize.resource for prize in prizes])
    adopt(turn, "scenario", name, text, turn.book[KNOWN_SCENARIOS], prizes=prizes, crew=crew, needs=needs)


@action("adopt_note", "open", arbitrators_only=True)
def adopt_note(turn: Turn, name: str, text: str | None) -> None:
    """A rule that players apply themselves."""
    if not (text and or_none(text)):
        raise Refusal("A note needs its text.")
    adopt(turn, "note", name, text)
    turn.reply.show(f"Anyone can look it up with {command('rule')}.")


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
    keep_rule(turn, "words", "Words", words=words)
    turn.reply.show("The commands keep their names.")


def describe_words(turn: Turn, rule: HouseRule) -> Iterator[str]:
    if rule.words:
        changed = (f"{word} for {key}" for key, word in changed_words(turn, rule.words).items())
        yield f"I say {listed(changed) or 'what the book does'}."


def changed_words(turn: Turn, words: OwnWords | None) -> dict[str, str]:
    """The club's words that differ from the book's. A changed singular brings its plural."""
    book = turn.book[WORDS]
    differs = {key for key, word in words or () if word != getattr(book, key)}
    return {key: word for key, word in words or () if key in differs | set(map(_plural, differs))}


def labels(turn: Turn) -> dict[str, HouseRule]:
    return {
        rule.name + ("" if rule.what in ONE_OF_A_SORT else f" ({in_own_words(turn, rule.what)})"): rule
        for rule in turn.state.all(HouseRule)
    }


@action("drop_house_rule", "any", arbitrators_only=True)
def drop_house_rule(turn: Turn, name: str, reason: str | None = None) -> None:
    known = labels(turn)
    found = [rule for label, rule in known.items() if fold(name) in (fold(label), fold(rule.name))]
    found = found or [
        rule for rule in known.values() if rule.what in ONE_OF_A_SORT and fold(name) == rule.what
    ]
    if not found and lookup(name, turn.book[TRIUMPHS]):
        drop_triumph(turn, name)
        return
    if len(found) != 1:
        options = listed((label for label, rule in known.items() if not found or rule in found), "or")
        raise Refusal(f"Name one of the house rules: {options}." if known else "There are no house rules.")
    if users := turn.state.relying_on((HouseRule.kind, found[0].id)):
        user = in_own_words(turn, users[0].label(turn.state))
        raise Refusal(f"{found[0].name} cannot go while {user} needs it.")
    turn.remove(found[0])
    if found[0].what == DROPPED and house_rule(turn.state, "Triumph", found[0].name):
        raise Refusal(f"There is a house Triumph called {found[0].name}. Remove that first.")
    for follow_up in turn.rules[HOUSE_RULE_DROPPED]:
        follow_up(turn, found[0])
    require_no_orphans(turn)
    turn.reply.title = in_own_words(turn, found[0].heading("removed"))


@action("list_differences", "any", shown="lookup")
def list_differences(turn: Turn) -> None:
    campaign = turn.campaign
    turn.reply.title = f"How {campaign.name} differs from the book"
    for variant in (turn.catalogue.variants[key] for key in campaign.variants):
        turn.reply.show(f"{strong(variant.name)} · variant", *variant.summary, "")
    for ruling in turn.rules[RULINGS]:
        if (value := ruling.of(campaign)) != next(iter(ruling.values)):
            turn.reply.show(f"{strong(ruling.name)} · ruling", ruling.values[value], "")
    if (days := clock_of(turn).days) != 7:
        turn.reply.show(f"A campaign week lasts {counted(days, 'day')}.", "")
    DIFFERENCES(turn)
    for rule in turn.state.all(HouseRule):
        sort = "" if rule.what in ONE_OF_A_SORT else f" · {in_own_words(turn, rule.what)}"
        turn.reply.show(strong(rule.name) + sort, *describe(turn, rule), "")
    if not turn.reply.lines:
        turn.reply.show(f"It does not. An Arbitrator can add house rules with {command('house-rule')}.")
