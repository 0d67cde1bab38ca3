"""All of a gang's shopping on one form: selling, hiring, buying and Advancements."""

import re
from collections.abc import Iterator

from rules.core.base.names import lookup
from rules.core.base.refusals import Refusal
from rules.core.base.report import Call, Question
from rules.core.base.text import quoted, strong
from rules.core.campaign.gangs import acting_gang
from rules.core.engine.actions import action, action_for
from rules.core.engine.forms import EMPTY_FORM, MOST_OPTIONS, Answers, fill
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang
from rules.necromunda.bans import BANS, Dealing
from rules.necromunda.basics import BOOKKEEPING, CREDITS
from rules.necromunda.books import builder_of, require_books_here
from rules.necromunda.fighters.advancements import ADVANCING, advance_fighter
from rules.necromunda.fighters.records import Item, gains_xp, roster, stash
from rules.necromunda.trade.buying import buy_item, hire_fighter, sell_item

MOST_LINES, LONGEST_LINE = 20, 200
_AMOUNT = r"(?: [-–—])?[\s,;:]+\(?([1-9][0-9]{0,2}(?:,[0-9]{3}){1,2}|[1-9][0-9]{0,6}|0)(?: ?cr[a-z]*)?\)?"
_BULLET = re.compile(r"^[-–—•*]\s*")
_SEVERAL = re.compile(r"^[0-9]+ ?[x×] | [x×] ?[0-9]+$", re.I)
_PURCHASE = re.compile(rf"(.*?[^\s,;:]){_AMOUNT}(?:(?:\s*[,;] ?(?:for )?| for )(.*[^\W\d].*))?", re.I)
_ADVANCEMENT = re.compile(r"([^,;:]*[^\s,;:])(?: ?[,;:] ?(.+))?")
_RECRUIT = re.compile(rf"(.+?) ?[,;] ?([^,;]*[^\s,;:]){_AMOUNT}", re.I)


def offer_shopping(turn: Turn, battle: Battle, gang: Gang) -> None:
    if not builder_of(turn, gang.id) and _questions(turn, gang):
        turn.reply.offer("Shop", go_shopping(gang.id), "main")


def _advancements(turn: Turn, gang: Gang) -> dict[str, str]:
    """Those that can be afforded, by a fighter's id and then the Advancement. A Ganger's is rolled."""
    learners = (f for f in roster(turn, gang.id) if f.xp and f.with_gang and gains_xp(turn, f))
    return {
        f"{fighter.id} {name}".rstrip(): f"{fighter.name}: {label}"
        for fighter in learners
        for name, label in turn.rules[ADVANCING].on_sale(turn, fighter).items()
    }


def _questions(turn: Turn, gang: Gang) -> list[Question]:
    credits = f"You have {CREDITS.amount(CREDITS.held(turn.state, gang))}."
    bearer = " for Abel" if roster(turn, gang.id) else ""
    typed: dict[Dealing, tuple[str, str]] = {
        "gang list": ("Buy from your gang list", f"One to a line: Lasgun 15{bearer}."),
        "trading post": ("Buy at the Trading Post", "One to a line: Stimm-slug stash 30."),
        "hire": ("Hire", "One to a line: Bo, Ganger, 55."),
    }
    questions = [
        Question(key=dealing, label=label, hint=f"{hint} {credits}", long=True)
        for dealing, (label, hint) in typed.items()
        if not BANS(turn, gang, dealing)
    ]
    if len(options := _advancements(turn, gang)) > MOST_OPTIONS:
        hint = "One to a line: Abel, Weapon Skill. For a Ganger's roll, just the name."
        questions.append(Question(key="advancements", label="Advancements", hint=hint, long=True))
    elif options:
        questions.append(Question(key="advance", label="Advancements", options=options))
    if (items := stash(turn, gang.id)[:MOST_OPTIONS]) and not BANS(turn, gang, "sale"):
        options = {str(item.id): f"{item.name} ({item.value:,})" for item in items}
        questions.append(Question(key="sell", label="Sell from the Stash", options=options))
    return questions


def _read(answers: Answers, key: str, shape: re.Pattern[str], example: str) -> Iterator[tuple[str, ...]]:
    for line in answers.lines(key, MOST_LINES):
        if len(line) > LONGEST_LINE or not (parts := shape.fullmatch(_BULLET.sub("", line))):
            raise Refusal(f"I cannot read {quoted(line)}. Write it as in: {example}")
        yield parts.groups()


def _credits(typed: str) -> int:
    return int(typed.replace(",", ""))


def _item_and_bearer(turn: Turn, gang: Gang, item: str, bearer: str | None) -> tuple[str, str | None]:
    """The fighter may be named before the price."""
    before, _, after = item.rpartition(" for ")
    if before and not bearer and lookup(after, roster(turn, gang.id)):
        item, bearer = before, after
    if _SEVERAL.search(item):
        raise Refusal(f"{quoted(item)} is several items. Give each its own line, with its own price.")
    return item, bearer


@action("go_shopping", "open", of=BOOKKEEPING, shown="receipt")
def go_shopping(turn: Turn, gang: int, one_item: bool | None = None, keep_roster: bool | None = None) -> None:
    """All or nothing. Sales come first and hires next, so that the money and the fighter are there for kit."""
    shopper, done = acting_gang(turn, gang), []
    require_books_here(turn, shopper, "shop")
    if not (questions := _questions(turn, shopper)):
        raise Refusal(f"{shopper.name} can buy nothing now.")
    answers = fill(turn, f"Shopping for {shopper.name}", go_shopping(gang), *questions)

    def do(call: Call) -> None:
        turn.reply.say("")
        at = len(turn.reply.lines)
        action_for(call).run(turn, **call.args)
        turn.reply.lines.insert(at, strong(turn.reply.title))
        done.append(turn.reply.title.removeprefix(f"{shopper.name} "))

    for item in [turn.state.one(Item, number) for number in answers.ids("sell")]:
        do(sell_item(item.name, gang=gang))
    for name, rank, cost in _read(answers, "hire", _RECRUIT, "Bo, Ganger, 55"):
        do(hire_fighter(name, rank, _credits(cost), gang=gang, keep_roster=keep_roster))
    for source in ("gang list", "trading post"):
        for name, price, bearer in _read(answers, source, _PURCHASE, "Lasgun 15 for Abel"):
            bought, carrier = _item_and_bearer(turn, shopper, name, bearer)
            do(buy_item(bought, _credits(price), source, carrier, gang, one_item))
    for picked in answers.picks("advance"):
        fighter, _, advancement = picked.partition(" ")
        do(advance_fighter(int(fighter), advancement or None))
    for name, advancement in _read(answers, "advancements", _ADVANCEMENT, "Abel, Weapon Skill"):
        do(advance_fighter(name, advancement, gang=gang))
    if not done:
        raise Refusal(EMPTY_FORM)
    turn.reply.title = f"{shopper.name} goes shopping"
    turn.entry.title = f"{shopper.name} {'; '.join(done)}"
