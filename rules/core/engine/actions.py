"""Actions by name, and the one gate that they all pass, whether from a command, a button or the clock."""

import inspect
from collections.abc import Callable, Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Concatenate, Generic, Literal, NoReturn, ParamSpec

from rules.core.base.dice import Dice
from rules.core.base.names import find
from rules.core.base.refusals import Forbidden, Interruption, NeedsConfirming, Refusal
from rules.core.base.report import Asked, Call
from rules.core.base.text import channel, clean, command, first_few, listed, quiet, who
from rules.core.engine.asker import in_office, presides
from rules.core.engine.points import Hooks, Items, Rulebook, Value
from rules.core.engine.screens import add_fingerprints, check_screen, fingerprint, no_longer_asked
from rules.core.engine.secrets import keep_secrets
from rules.core.engine.showing import Shown, own_arguments, show_as
from rules.core.engine.turn import Turn
from rules.core.engine.undoing.act_dice import dice_of_the_act
from rules.core.ledger.journal import Entry
from rules.core.ledger.records import Campaign

OWN_COMMANDS = Items[str]("the slash commands that are a system's own")
NEEDS_START = Value("whether an Arbitrator must start the campaign before play", True)
AFTER_ACTION = Hooks[[Turn]]("what runs after every action in a campaign")
DONE_OTHERWISE = Value[dict[str, str]](
    "the actions that this edition refuses, by name, each with what to do instead", {}
)
LONGEST_REASON = 300
P = ParamSpec("P")
Needs = Literal["nothing", "server", "optional", "any", "ended", "open", "running"]
"""What an action runs on: no stored data, the server alone, a campaign if there is one, any campaign,
an ended one, one that has not ended, or one that has started and not ended."""

STALE = "That button is out of date. Use the command again."
MOST_LISTED = 10


@dataclass(frozen=True)
class Action(Generic[P]):
    name: str
    run: Callable[Concatenate[Turn, P], None]
    needs: Needs
    arbitrators_only: bool
    rulebook: Rulebook | None
    shown: Shown
    instead: Callable[[Turn], str] | None
    signature: inspect.Signature

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> Call:
        """A call to be performed now, or put on a button."""
        given = dict(zip(self._needed, args, strict=False), **kwargs)
        if len(args) + len(kwargs) != len(given) or not self.takes(given):
            raise TypeError(f"{self.name}{self.signature} cannot be given {args} and {kwargs}")
        named = {name: given[name] for name in self._needed if given.get(name) is not None}
        return Call(action=self.name, args=named)

    @cached_property
    def _needed(self) -> dict[str, bool]:
        """For each argument after the turn, whether it is required. `Signature.bind` would be too slow."""
        _turn, *arguments = self.signature.parameters.values()
        return {each.name: each.default is each.empty for each in arguments}

    def takes(self, args: dict[str, Any]) -> bool:
        """Whether these arguments include every required one, and none that the action lacks."""
        missing = (name for name, needed in self._needed.items() if needed and name not in args)
        return args.keys() <= self._needed.keys() and not any(missing)


ACTIONS: dict[str, Action[...]] = {}


def action(
    name: str,
    needs: Needs = "running",
    *,
    of: Rulebook | None = None,
    arbitrators_only: bool = False,
    shown: Shown = "public",
    instead: Callable[[Turn], str] | None = None,
) -> Callable[[Callable[Concatenate[Turn, P], None]], Action[P]]:
    """Register a function as an action. Its name and arguments are stored in buttons, so they must last.

    With `of`, only campaigns that play by that rulebook can use it. `instead` words the refusal in any other.
    """

    def register(run: Callable[Concatenate[Turn, P], None]) -> Action[P]:
        assert name not in ACTIONS
        made = Action(name, run, needs, arbitrators_only, of, shown, instead, inspect.signature(run))
        ACTIONS[name] = made
        return made

    return register


def action_for(call: Call) -> Action[...]:
    found = ACTIONS.get(call.action)
    if found is None or not found.takes(own_arguments(call)):
        raise Refusal(STALE)
    return found


def choose_campaign(
    campaigns: Sequence[Campaign], needs: Needs, place: Sequence[int], named: str | int | None = None
) -> Campaign | None:
    """The campaign that is named, or else that of the channel, or else the only one that can be meant.

    `place` is a channel, or a thread and then its parent. Of several there, a running one comes first
    (an ended one, for an action that needs that), and then the newest.
    """
    if needs in ("nothing", "server"):
        return None
    if isinstance(named, str):
        return find(clean(named), campaigns, "campaign")
    if named:
        if found := next((campaign for campaign in campaigns if campaign.id == named), None):
            return found
        raise Refusal("That campaign has been deleted.")
    fitting = [campaign for campaign in campaigns if campaign.ended == (needs == "ended")]
    for spot in place:
        if here := [campaign for campaign in campaigns if spot in campaign.channels]:
            return max(here, key=lambda campaign: (campaign in fitting, campaign.id))
    if needs == "optional":
        return fitting[0] if len(fitting) == 1 else None
    candidates = fitting or campaigns
    if len(candidates) == 1:
        return candidates[0]
    if candidates:
        homes = [f"{c.name} in {channel(c.channel)}" for c in reversed(candidates)]
        raise Refusal(
            "This channel has no campaign, and the server has several. "
            "Go to one's channel, or name it in the campaign option where there is one.",
            *first_few(homes, MOST_LISTED),
        )
    raise Refusal(
        "There is no campaign yet in any channel that you can view. "
        f"Someone with Manage Server can use {command('campaign create')}."
    )


def require_arbitrator(turn: Turn) -> None:
    if not presides(turn.person, turn.state, turn.server):
        ask = listed(map(who, in_office(turn.state)), "or")
        ask = ask or f"someone with Manage Server to {command('arbitrator appoint')} one"
        raise Refusal(f"Only an Arbitrator of {turn.campaign.name} can do that. Ask {ask}.")
    turn.asker.presiding = True


def _check_system(turn: Turn, chosen: Action[...]) -> None:
    """Refuse a command or an action that belongs to a system or variant which this campaign does not play."""
    book = chosen.rulebook
    if chosen.instead and book and (book not in turn.rules.rulebooks or book.why_not(turn.campaign)):
        raise Refusal(chosen.instead(turn))
    if way := turn.rules[DONE_OTHERWISE].get(chosen.name):
        raise Refusal(way)
    own = turn.rules[OWN_COMMANDS]
    typed_as = turn.call.typed_as
    in_some_system = (typed_as in rules[OWN_COMMANDS] for rules in turn.catalogue.rulesets)
    foreign = typed_as not in (None, *own) and any(in_some_system)
    if foreign or chosen.rulebook not in (None, *turn.rules.rulebooks):
        raise Refusal(
            f"That is from another system or variant. {turn.campaign.name} plays {turn.rules.name}, "
            f"with {listed(map(command, own))}."
        )


def _check_stage(turn: Turn, needs: Needs) -> None:
    campaign = turn.campaign
    if campaign.ended and needs in ("open", "running"):
        raise Refusal(f"{campaign.name} has ended. An Arbitrator can use {command('arbitrator reopen')}.")
    if campaign.stage == "founding" and needs == "running" and turn.rules[NEEDS_START]:
        raise Refusal(f"{campaign.name} has not started. An Arbitrator uses {command('campaign start')}.")
    if not campaign.ended and needs == "ended":
        raise Refusal(f"{campaign.name} has not ended. For another, use the campaign option.")


def _check_channel(turn: Turn) -> None:
    """Refuse a change that would leave two campaigns running in one channel."""
    campaign = turn.campaign
    if campaign.ended:
        return
    for other in (*turn.around.campaigns, *turn.around.hidden):
        shared = [place for place in other.channels if place in campaign.channels]
        if other.id != campaign.id and shared and not other.ended:
            name = "Another campaign" if other in turn.around.hidden else other.name
            raise Refusal(
                f"{name} is running in {channel(shared[0])}, and a channel holds one campaign. "
                f"Use another channel, or move one with {command('arbitrator channel')}."
            )


def reason_lines(entry: Entry) -> list[str]:
    """The rules that an Arbitrator set aside, and the reason given."""
    lines = [quiet(f"Overridden: {rule}") for rule in entry.overrode]
    if entry.reason and entry.player:
        lines.append(quiet(f"Reason, from {who(entry.player)}: {entry.reason}"))
    return lines


def roll_nothing(sides: int) -> NoReturn:
    raise Interruption


def _name_further_rules(turn: Turn, refusal: Forbidden) -> None:
    """Add to a refusal the other rules that its Override would set aside, up to the first roll of the dice."""
    override = refusal.report.offers[0].call
    assert override is not None
    dice = Dice(roll_nothing, override.faces, override.rolled)
    trial = replace(turn, state=turn.before, call=override, dice=dice)
    trial.form.was_read = turn.form.was_read
    with suppress(Interruption):
        play(trial)
    rules = dict.fromkeys([*refusal.report.lines, *trial.entry.overrode])
    refusal.report.lines = first_few(list(rules), MOST_LISTED)


def _drop_closed_buttons(turn: Turn) -> None:
    """Once a campaign has ended, offer nothing that only a running one can do."""
    reply = turn.reply
    reply.offers = [
        offer
        for offer in reply.offers
        if offer.campaign or not offer.call or ACTIONS[offer.call.action].needs not in ("open", "running")
    ]


def play(turn: Turn) -> Entry | None:
    """Authorise the turn's call, run it, and give its journal entry if it changed anything."""
    chosen = action_for(turn.call)
    asked = turn.call
    if turn.in_campaign:
        if chosen.arbitrators_only and turn.person:
            require_arbitrator(turn)
        _check_system(turn, chosen)
        _check_stage(turn, chosen.needs)
        if chosen.rulebook and (reasons := chosen.rulebook.why_not(turn.campaign)):
            raise Refusal(*reasons)
    args: dict[str, Any] = {
        k: clean(v) if isinstance(v, str) else v for k, v in own_arguments(turn.call).items()
    }
    if not args.get("reason", True) and chosen.signature.parameters["reason"].default is not None:
        raise Refusal("Give a reason: it goes in the history.")
    if len(reason := args.get("reason") or "") > LONGEST_REASON:
        raise Refusal(f"That reason has {len(reason):,} characters, and the limit is {LONGEST_REASON}.")
    turn.entry.reason = reason or None
    try:
        check_screen(turn)
        with dice_of_the_act(turn, chosen.name) if chosen.shown == "receipt" else nullcontext():
            chosen.run(turn, **args)
        if asked.answers is not None and asked.seen and not turn.form.was_read:
            raise no_longer_asked("form", Call(action=asked.action, args=asked.args))
        for ending in turn.afterwards:
            ending()
        if turn.in_campaign:
            AFTER_ACTION(turn)
        show_as(turn, chosen.shown, asked)
        keep_secrets(turn, turn.reply, of_the_books=chosen.needs == "optional")
        entry = turn.finish()
    except Interruption as refusal:
        if isinstance(refusal, Forbidden):
            _name_further_rules(turn, refusal)
        if turn.reply.if_refused and not refusal.report.offers:
            refusal.report.offers.append(turn.reply.if_refused)
        keep_secrets(turn, refusal.report, of_the_books=chosen.needs == "optional")
        add_fingerprints(turn, refusal.report.offers, refused=True)
        again = turn.call.model_copy(update={"rolled": tuple(turn.dice.rolled)})
        seen = None if isinstance(refusal, NeedsConfirming) else fingerprint(refusal.report.lines)
        refusal.report.asked = Asked(call=again, revision=turn.before.revision, seen=seen)
        raise
    finally:
        # These functions refer to the turn, and that cycle would keep its whole state in memory.
        turn.afterwards.clear()
    if turn.in_campaign and turn.campaign.ended:
        _drop_closed_buttons(turn)
    add_fingerprints(turn, turn.reply.offers, turn.reply.notice.offers if turn.reply.notice else [])
    turn.reply.pings = [player for player in turn.reply.pings if player != turn.asker.player]
    if entry:
        _check_channel(turn)
        if entry.overrode or not turn.entry.reason_shown:
            (turn.reply.notice or turn.reply).lines.extend(reason_lines(entry))
    if turn.in_campaign and not turn.reply.footer:
        turn.reply.footer = turn.campaign.name + (f" · entry {entry.number}" if entry else "")
    if turn.reply.notice:
        turn.reply.notice.footer = turn.reply.footer
    return entry


def go_on_as(turn: Turn, call: Call) -> None:
    """Hand the turn over to another action. Any question that it asks is then answered by running that action."""
    turn.call = call
    action_for(call).run(turn, **call.args)
