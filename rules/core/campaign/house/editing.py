"""Looking up, listing and removing house rules of any sort."""

from rules.core.base.names import fold, lookup
from rules.core.base.refusals import Refusal
from rules.core.base.tables import Article
from rules.core.base.text import command, counted, listed, strong
from rules.core.campaign.calendar import CALENDAR, clock_of
from rules.core.campaign.house.orphans import require_no_orphans
from rules.core.campaign.house.rule import HouseRule, in_order, the_rule
from rules.core.campaign.house.sorts.phases import CalendarRule
from rules.core.campaign.house.sorts.tables.own import TableRule
from rules.core.campaign.house.sorts.triumphs import drop_triumph
from rules.core.campaign.house.sorts.words import in_own_words
from rules.core.campaign.rulings import RULINGS
from rules.core.campaign.table.triumphs import TRIUMPHS
from rules.core.engine.actions import action
from rules.core.engine.points import Hooks
from rules.core.engine.secrets import known_to_asker
from rules.core.engine.turn import Turn

DIFFERENCES = Hooks[[Turn]]("further lines in the list of how a campaign differs from the book")


def _rules_on_show(turn: Turn) -> list[HouseRule]:
    """The house rules, less any that is about something hidden from the asker."""
    known = set(known_to_asker(turn, (rule.name for rule in turn.state.all(HouseRule))))
    return [rule for rule in turn.state.all(HouseRule) if rule.name in known]


def house_articles(turn: Turn) -> list[Article]:
    """What `/rule` can show: each house rule but the tables, and each phase of a club's calendar."""
    own = [
        Article(rule.name, (strong(f"A house {in_own_words(turn, rule.what)}"), *rule.in_words(turn)))
        for rule in _rules_on_show(turn)
        if not isinstance(rule, TableRule)
    ]
    calendar = turn.rules[CALENDAR] if the_rule(turn.state, CalendarRule) else None
    phases = calendar.phases if calendar else ()
    return [*own, *dict.fromkeys(Article(p.name, (strong("A phase"), *p.meaning)) for p in phases)]


def labels(turn: Turn) -> dict[str, HouseRule]:
    return {
        rule.name + ("" if rule.only_one else f" ({in_own_words(turn, rule.what)})"): rule
        for rule in turn.state.all(HouseRule)
    }


@action("drop_house_rule", "any", arbitrators_only=True)
def drop_house_rule(turn: Turn, name: str, reason: str | None = None) -> None:
    known = labels(turn)
    found = [rule for label, rule in known.items() if fold(name) == fold(label)]
    found = found or [rule for rule in known.values() if fold(name) == fold(rule.name)]
    found = found or [rule for rule in known.values() if rule.only_one and fold(name) == rule.what]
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
    found[0].after_removal(turn)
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
    for rule in in_order(_rules_on_show(turn)):
        sort = "" if rule.only_one else f" · {in_own_words(turn, rule.what)}"
        turn.reply.show(strong(rule.name) + sort, *rule.in_words(turn), "")
    if not turn.reply.lines:
        turn.reply.show(f"It does not. An Arbitrator can add house rules with {command('house-rule')}.")
