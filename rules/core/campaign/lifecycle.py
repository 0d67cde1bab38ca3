"""A campaign's life: created, renamed, ended, reopened, deleted."""

from typing import Any

from rules.core.base.names import choose, find, lookup, new_name
from rules.core.base.refusals import Refusal
from rules.core.base.text import command, counted, quiet, strong, who
from rules.core.base.timing.schedule import UsualClock
from rules.core.campaign.arbitrators import change_ruling
from rules.core.campaign.house.editing import list_differences
from rules.core.campaign.house.rule import HouseRule
from rules.core.campaign.house.rules_file import Rules, adopt_file, played_as
from rules.core.campaign.house.sequels import keep_rules_of, tell_what_is_kept
from rules.core.campaign.namesakes import check_distinct
from rules.core.campaign.people.join_form import offer_joining
from rules.core.campaign.rulings import BOOKS, RULINGS, without_books
from rules.core.campaign.weeks.clock import hold_clock, start_campaign
from rules.core.campaign.weeks.closing import disputes, end_week, finish_announcement
from rules.core.campaign.weeks.concluding import end_without_weeks
from rules.core.campaign.weeks.ending import DECIDED, REOPENED, finish_campaign, wait_for_battles
from rules.core.engine.actions import NEEDS_START, action
from rules.core.engine.asking import ask, confirm
from rules.core.engine.catalogue import System
from rules.core.engine.decisions import take_defaults
from rules.core.engine.points import Hooks, Value
from rules.core.engine.turn import Turn
from rules.core.engine.undoing.past import recall_entry
from rules.core.engine.undoing.rewind import Rewind
from rules.core.ledger.effects import Set
from rules.core.ledger.journal import Query, field_tag
from rules.core.ledger.records import Battle, Campaign, Gang, Week

RULES_EDITION = Value("which edition is played", "")
HAS_SEQUELS = Value("whether a campaign can follow a finished one", False)
CREATED = Hooks[[Turn]]("what follows a campaign's creation")
MOST_CAMPAIGNS = 200
MOST_VARIANTS = 2
ENDING = "ending"
"""The step at which an action turned into the end of the campaign. Reopening leaves what came before it."""


def _campaign_to_follow(turn: Turn, system: str, typed: str) -> Turn:
    """A turn for reading the finished campaign that a new one is to follow."""
    earlier = find(typed, turn.around.campaigns, "campaign")
    rules = turn.catalogue.by_default(system)
    if not rules[HAS_SEQUELS]:
        raise Refusal(f"{rules.name} carries nothing over, so leave out follows.")
    if earlier.system != system or not earlier.ended:
        rule = f"A campaign can follow only a finished one of {rules.name}"
        raise Refusal(f"{rule}, and {earlier.name} is not.")
    return turn.looking_at(earlier.id)


def _variants_with(turn: Turn, rules: Rules, chosen: System, typed: list[str]) -> list[str]:
    """The variants that were typed, and those of a rules file, which must be for the chosen system."""
    system, variants = played_as(turn.catalogue, rules)
    if system and system.rulebooks != chosen.rulebooks:
        question = f"That rules file is for {system.name}, and you chose {chosen.name}."
        ask(turn, question, answers={f"Play {system.name}": {"system": system.key}})
    if len(variants := [*dict.fromkeys((*variants, *typed))]) > MOST_VARIANTS:
        raise Refusal(f"A campaign has up to {MOST_VARIANTS} variants, with those of its rules file.")
    return variants


def may_found(turn: Turn) -> bool:
    actor = turn.person
    return actor is not None and (actor.manages_server or turn.server.arbitrator_role in actor.roles)


def require_founder(turn: Turn) -> None:
    if not may_found(turn):
        raise Refusal("Creating a campaign needs Manage Server, or this server's Arbitrator role.")
    if len(turn.around.campaigns) >= MOST_CAMPAIGNS:
        raise Refusal(f"A server holds up to {MOST_CAMPAIGNS} campaigns. Delete an old one first.")


@action("create_campaign", "server")
def create_campaign(
    turn: Turn,
    name: str,
    system: str,
    home: int,
    variant: str | None = None,
    second_variant: str | None = None,
    follows: str | None = None,
    rules: dict[str, Any] | None = None,
    distinct: bool = False,
    keep_rules: bool | None = None,
) -> None:
    """`rules` is a rules file. It takes the place of any that the system comes with, or that a sequel would keep."""
    require_founder(turn)
    chosen = turn.catalogue.systems[choose(system, turn.catalogue.systems, "campaign system")]
    system = chosen.key
    variants = [*filter(None, (variant, second_variant))]
    past = _campaign_to_follow(turn, system, follows) if follows else None
    if keep_rules and (past is None or rules is not None):
        raise Refusal("keep-rules is for a campaign that follows another, and has no rules file.")
    model = past if rules is None and keep_rules is not False else None
    if model:
        variants = variants or list(model.campaign.variants)
    elif (rules := chosen.rules_file if rules is None else rules) is not None:
        variants = _variants_with(turn, rules, chosen, variants)
    turn.server = turn.server.model_copy(update={"campaigns_created": turn.server.campaigns_created + 1})
    campaign = Campaign(
        id=turn.server.campaigns_created,
        name=new_name(name, turn.around.campaigns, "campaign"),
        system=system,
        variants=turn.catalogue.read_variants(system, variants),
        follows=past.campaign.id if past else None,
        channel=home,
        arbitrators=(turn.asker.enrol(),),
    )
    if not distinct:
        check_distinct(turn, name, turn.around.campaigns, "campaign")
    turn.add(campaign)
    if model:
        keep_rules_of(turn, model)
    elif rules is not None:
        adopt_file(turn, rules)
    turn.reply.title = f"New campaign: {name}"
    turn.reply.say(
        f"{turn.rules.name}. {quiet(turn.rules[RULES_EDITION])}",
        f"Arbitrated by {who(turn.asker.enrol())}. Announcements come to this channel.",
    )
    if past:
        tell_what_is_kept(turn, past, kept=model is not None)
    if turn.campaign.usual_clock != UsualClock():
        turn.reply.say(str(turn.campaign.usual_clock))
    if own := turn.state.count(HouseRule):
        turn.reply.say(f"It begins with {counted(own, 'house rule')}.")
        turn.reply.offer("House rules", list_differences())
    CREATED(turn)
    turn.reply.show("", f"{strong('Players:')} press Join, or use {turn.words.gang_command('join')}.")
    offer_joining(turn)
    if turn.rules[NEEDS_START]:
        start = command("campaign start")
        turn.reply.show(f"{strong('Arbitrator:')} press Start, or use {start} to choose when weeks close.")
        turn.reply.offer("Start", start_campaign(), "main")
    if BOOKS in turn.rules[RULINGS] and not without_books(turn.campaign):
        ruling = strong("Results only")
        turn.reply.show(f"Keep your books elsewhere? With {ruling}, I just track battles and weeks.")
        turn.reply.offer("Results only", change_ruling(BOOKS.name, "results-only"))


@action("rename_campaign", "any", arbitrators_only=True)
def rename_campaign(turn: Turn, name: str, reason: str | None = None, distinct: bool = False) -> None:
    old = turn.campaign
    if name == old.name:
        raise Refusal(f"It is called {name} already.")
    others = [other for other in turn.around.campaigns if other.id != old.id]
    turn.set(old, name=new_name(name, others, "campaign"))
    if not distinct:
        check_distinct(turn, name, others, "campaign")
    turn.reply.title = f"{old.name} is now called {name}"


def keep_name_free(turn: Turn, rewind: Rewind) -> None:
    """Refuse to undo a renaming once another campaign has taken the old name."""
    if turn.campaign.name != turn.before.campaign.name:
        others = (other for other in turn.around.campaigns if other.id != turn.campaign.id)
        if other := lookup(turn.campaign.name, others):
            raise Refusal(f"That would leave two campaigns called {other.name}. Rename the other first.")


def size_in_words(turn: Turn, gangs: int, battles: int) -> str:
    words = turn.words
    return f"{counted(gangs, words.gang, words.gangs)}, {counted(battles, words.battle, words.battles)}"


@action("end_campaign", arbitrators_only=True)
def end_campaign(turn: Turn, reason: str | None = None) -> None:
    week = turn.campaign.week
    confirm(
        turn,
        f"End {turn.campaign.name} now?",
        *([f"Week {week} closes as it stands, and no more follow."] if week else []),
        *disputes(turn),
        "Open choices take their defaults, and the final results are announced.",
        f"{command('arbitrator reopen')} takes all of this back.",
    )
    turn.orders.announce = True
    turn.reply.title = f"{turn.campaign.name} ends" + (f" in week {week}" if week else "")
    turn.reply.say(quiet(f"Ended by {who(turn.asker.enrol())}."))
    if week:
        end_week(turn, last=True)
    take_defaults(turn, lambda _: True)
    turn.reply.say(*disputes(turn))
    finish_campaign(turn)
    finish_announcement(turn)


def end_if_decided(turn: Turn) -> None:
    """End a campaign that this action has decided, for systems with no weeks. An undo never ends one."""
    running = turn.before.revision > 0 and turn.before.campaign.stage == turn.campaign.stage == "running"
    if not running or not turn.state.touched or turn.call.action == "undo_entry":
        return
    if DECIDED(turn, turn.state) and not DECIDED(turn, turn.before):
        turn.orders.announce = True
        with turn.step(ENDING):
            if not wait_for_battles(turn):
                end_without_weeks(turn)


@action("reopen_campaign", "ended", arbitrators_only=True)
def reopen_campaign(turn: Turn, reason: str | None = None) -> None:
    """Reopen an ended campaign. Whatever its ending let lapse or decided by default is open again."""
    stage = field_tag(Set(kind=Campaign.kind, id=turn.campaign.id, field="stage", old=None, new=None))
    (ending,) = turn.recall(Query(frozenset({stage}), most=1))
    past = recall_entry(turn, ending)
    first = next((index for index, step in enumerate(ending.steps) if step.name == ENDING), 0)
    steps = [(ending.number, at) for at, step in enumerate(ending.steps) if step.matters and at >= first]
    rewind = Rewind(turn).reverse(past, list(filter(past.in_force, steps)))
    rewind.settle()
    campaign = turn.set(turn.campaign, stage="running", ending=None)
    turn.reply.title = f"{campaign.name} is reopened"
    if campaign.week:
        turn.set(turn.state.one(Week, campaign.week), closed=None)
        turn.reply.say(f"Week {campaign.week} is open again. The final results will be worked out afresh.")
    turn.reply.say(*rewind.notes())
    turn.orders.withdraw = ending.number
    REOPENED(turn)
    hold_clock(turn)


@action("delete_campaign", "any", arbitrators_only=True)
def delete_campaign(turn: Turn, reason: str | None = None) -> None:
    name = turn.campaign.name
    state = turn.state
    size = size_in_words(turn, len(state.all(Gang)), state.count(Battle))
    confirm(
        turn,
        f"Delete {name}?",
        f"This erases {size} and the whole history. {strong('It cannot be undone from Discord.')}",
        "Any backups that the host has made keep a copy until they are replaced, usually within 30 days, "
        "but not of its photos. "
        f"{command('privacy forget')} erases a person from those too.",
        f"To finish a campaign and keep its record, use {command('arbitrator end')}.",
    )
    turn.orders.delete = True
    turn.entry.always_kept = True
    turn.reply.title = f"{name} is deleted"
    turn.reply.footer = name
    turn.reply.say(f"{who(turn.asker.enrol())} erased it: {size} and its history.")
