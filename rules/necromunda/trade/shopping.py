"""All of a gang's shopping on one form: selling, hiring, buying and Advancements."""

from collections.abc import Sequence

from rules.core.base.lines import deed, what_was_done
from rules.core.base.names import Named
from rules.core.base.refusals import Refusal
from rules.core.base.report import Call, Question
from rules.core.base.text import listed, quoted, strong
from rules.core.campaign.gangs import acting_gang
from rules.core.engine.actions import action, action_for
from rules.core.engine.asking import ask
from rules.core.engine.forms import EMPTY_FORM, MOST_OPTIONS, fill
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang
from rules.necromunda.bans import BANS, Dealing
from rules.necromunda.basics import BOOKKEEPING, CREDITS
from rules.necromunda.books import builder_of, require_books_here
from rules.necromunda.fighters.advancements import ADVANCING, advance_fighter, rolls_to_advance
from rules.necromunda.fighters.records import find_fighter, gains_xp, roster, stash
from rules.necromunda.trade.allowances import allowances
from rules.necromunda.trade.buying import CHECK_STOCK, buy_item, hire_fighter, sell_item
from rules.necromunda.trade.shopping_lines import (
    ItemLine,
    RecruitLine,
    read_advancement,
    read_item,
    read_recruit,
)

MOST_LINES = 20


def offer_shopping(turn: Turn, battle: Battle, gang: Gang) -> None:
    if not builder_of(turn, gang.id) and _questions(turn, gang):
        turn.reply.offer("Shop", go_shopping(gang.id), "main")


def _advancements(turn: Turn, gang: Gang) -> dict[str, str]:
    """Options for the Advancements that fighters can afford. A key is a fighter's id, then the name unless rolled."""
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
    if BANS(turn, gang, "legal item"):
        del typed["trading post"]
    if BANS(turn, gang, "fighter") and BANS(turn, gang, "hanger-on"):
        del typed["hire"]
    elif BANS(turn, gang, "fighter"):
        typed["hire"] = ("Hire Hangers-on and Brutes", "One to a line: Bo, Hanger-on, 50.")
    questions = [
        Question(key=dealing, label=label, hint=f"{hint} {credits}", long=True)
        for dealing, (label, hint) in typed.items()
        if not BANS(turn, gang, dealing)
    ]
    if BANS(turn, gang, "gang list") and (found := allowances(turn, gang.id, "kit", "one item")):
        worth = CREDITS.amount(sum(allowance.credits for allowance in found))
        hint = f"{typed['gang list'][1]} You have {worth} of it to claim."
        questions.insert(0, Question(key="gang list", label="Free gang-list kit", hint=hint, long=True))
    if len(options := _advancements(turn, gang)) > MOST_OPTIONS:
        hint = "One to a line: Abel, Weapon Skill. For a Ganger's roll, just the name."
        questions.append(Question(key="advancements", label="Advancements", hint=hint, long=True))
    elif options:
        questions.append(Question(key="advance", label="Advancements", options=options))
    if (items := stash(turn, gang.id)) and not BANS(turn, gang, "sale"):
        options = {str(item.id): item.with_value for item in items[:MOST_OPTIONS]}
        hint = (
            f"The first {MOST_OPTIONS}. Sell any other with /gang sell." if len(items) > MOST_OPTIONS else ""
        )
        questions.append(Question(key="sell", label="Sell from the Stash", hint=hint, options=options))
    return questions


def _ask_about_names(turn: Turn, lines: Sequence[ItemLine | RecruitLine]) -> None:
    if names := [quoted(line.name) for line in lines if line.doubtful]:
        ask(
            turn,
            f"I would take {'each of ' if len(names) > 1 else ''}{listed(names)} as one thing, at one price.",
            "For two things, go back and give each a line. For a fighter's kit, write it as in: Lasgun 15 for Abel",
            answers={"That is its name": {"as_typed": True}},
            also=[turn.reply.if_refused] if turn.reply.if_refused else [],
        )


def _typed_advancement(turn: Turn, gang: Gang, line: str) -> Call:
    name, advancement = read_advancement(line)
    learner = find_fighter(turn, name, gang.id)
    if not advancement and not rolls_to_advance(turn, learner):
        raise Refusal(f"Name the Advancement too, as in: {learner.name}, Weapon Skill")
    return advance_fighter(learner.id, advancement)


@action("go_shopping", "open", of=BOOKKEEPING, shown="receipt")
def go_shopping(
    turn: Turn,
    gang: int,
    one_item: bool | None = None,
    keep_roster: bool | None = None,
    as_typed: bool = False,
    distinct: bool = False,
    on_sale: bool | None = None,
) -> None:
    """Do everything on the shopping form, or nothing if any line is refused.

    Sales come first and hires next, so that the credits and the fighter are there when kit is bought.
    """
    shopper = acting_gang(turn, gang)
    done = []
    require_books_here(turn, shopper, "shop")
    if not (questions := _questions(turn, shopper)):
        raise Refusal(f"{shopper.name} can buy nothing now.")
    answers = fill(turn, f"Shopping for {shopper.name}", go_shopping(gang), *questions)

    def do(call: Call) -> None:
        turn.reply.say("")
        at = len(turn.reply.lines)
        action_for(call).run(turn, **call.args)
        turn.reply.lines.insert(at, strong(turn.reply.title))
        done.append(what_was_done(turn.reply.title))

    recruits = [read_recruit(line) for line in answers.lines("hire", MOST_LINES)]
    bearers: list[Named] = [*roster(turn, gang), *recruits]
    purchases = [
        (source, read_item(line, bearers))
        for source in ("gang list", "trading post")
        for line in answers.lines(source, MOST_LINES)
    ]
    if not as_typed:
        _ask_about_names(turn, [*recruits, *(item for _, item in purchases)])
    if traded := [item.name for source, item in purchases if source == "trading post"]:
        CHECK_STOCK(turn, traded, on_sale)
    for number in answers.ids("sell"):
        do(sell_item(number, gang=gang))
    for new in recruits:
        do(hire_fighter(new.name, new.type, new.cost, gang=gang, keep_roster=keep_roster, distinct=distinct))
    for source, item in purchases:
        do(buy_item(item.name, item.price, source, item.bearer, gang, one_item, on_sale))
    for picked in answers.picks("advance"):
        fighter, _, advancement = picked.partition(" ")
        do(advance_fighter(int(fighter), advancement or None))
    for line in answers.lines("advancements", MOST_LINES):
        do(_typed_advancement(turn, shopper, line))
    if not done:
        raise Refusal(EMPTY_FORM)
    turn.reply.title = f"{shopper.name} goes shopping"
    turn.entry.title = deed(shopper.name, "; ".join(done))
