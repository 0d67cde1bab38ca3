"""Actions by name, and the one gate that they all pass, whether from a command, a button or the clock."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Concatenate, Generic, Literal, ParamSpec

from rules.core.journal import Entry
from rules.core.names import find
from rules.core.records import Campaign
from rules.core.report import Call, Refusal
from rules.core.text import channel, clean, command, listed, quiet, who
from rules.core.turn import Turn, presides

P = ParamSpec("P")
Needs = Literal["nothing", "server", "optional", "any", "ended", "open", "running"]
"""No stored data; the server but no campaign; a campaign if there is one; then a campaign at a stage."""

STALE = "That button is out of date. Use the command again."


@dataclass(frozen=True)
class Action(Generic[P]):
    run: Callable[Concatenate[Turn, P], None]
    needs: Needs
    arbitrators_only: bool
    signature: inspect.Signature

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> Call:
        """A call to be performed now, or put on a button."""
        given = self.signature.bind(None, *args, **kwargs).arguments
        named = {name: value for name, value in given.items() if value is not None}
        return Call(action=self.run.__name__, args=named)


ACTIONS: dict[str, Action[...]] = {}


def action(
    needs: Needs = "running", *, arbitrators_only: bool = False
) -> Callable[[Callable[Concatenate[Turn, P], None]], Action[P]]:
    """Register a function as an action. Its name and arguments appear in buttons, so they must last."""

    def register(function: Callable[Concatenate[Turn, P], None]) -> Action[P]:
        assert function.__name__ not in ACTIONS
        registered = Action(function, needs, arbitrators_only, inspect.signature(function))
        ACTIONS[function.__name__] = registered
        return registered

    return register


def action_for(call: Call) -> Action[...]:
    try:
        found = ACTIONS[call.action]
        found.signature.bind(None, **call.args)
    except (KeyError, TypeError):
        raise Refusal(STALE) from None
    return found


def choose_campaign(
    campaigns: Sequence[Campaign], needs: Needs, place: Sequence[int], named: str | int | None = None
) -> Campaign | None:
    """The campaign meant by a command in a place: a channel, or a thread and then its parent."""
    if needs in ("nothing", "server"):
        return None
    if isinstance(named, str):
        return find(clean(named), campaigns, "campaign")
    if named:
        if found := next((campaign for campaign in campaigns if campaign.id == named), None):
            return found
        raise Refusal("That campaign has been deleted.")
    running = [campaign for campaign in campaigns if not campaign.ended]
    finished = [campaign for campaign in reversed(campaigns) if campaign.ended]
    here, finished_here = (
        [c for spot in place for c in cs if c.channel == spot] for cs in (running, finished)
    )
    if needs == "ended" and (finished_here or (finished and not here)):
        return (finished_here or finished)[0]
    if here or len(running) == 1:
        return (here or running)[0]
    if needs == "optional":
        return None
    if finished_here or (finished and not running):
        return (finished_here or finished)[0]
    if running:
        homes = listed((f"{c.name} in {channel(c.channel)}" for c in running), "or")
        raise Refusal(
            f"This channel has no campaign, and the server has several. Go to {homes}, "
            "or name one in the campaign option where there is one."
        )
    raise Refusal(
        f"This server has no campaign yet. Someone with Manage Server can use {command('campaign create')}."
    )


def require_arbitrator(turn: Turn) -> None:
    if not presides(turn.actor, turn.state, turn.server):
        ask = listed(map(who, turn.campaign.arbitrators), "or")
        raise Refusal(f"Only an Arbitrator of {turn.campaign.name} can do that. Ask {ask}.")
    turn.presiding = True


def _check_system(turn: Turn, chosen: Action[...]) -> None:
    rules, typed_as = turn.rules, turn.call.typed_as
    foreign = typed_as not in rules.commands and any(
        typed_as in r.commands for r in turn.catalogue.systems.values()
    )
    if foreign or not chosen.run.__module__.startswith(("rules.core.", *rules.packages)):
        raise Refusal(
            f"That is from another system or variant. {turn.campaign.name} plays {rules.name}, "
            f"with {listed(map(command, rules.commands))}."
        )


def _check_stage(turn: Turn, needs: Needs) -> None:
    campaign = turn.campaign
    if campaign.ended and needs in ("open", "running"):
        raise Refusal(f"{campaign.name} has ended. An Arbitrator can use {command('arbitrator reopen')}.")
    if campaign.stage == "founding" and needs == "running" and turn.rules.needs_start:
        raise Refusal(f"{campaign.name} has not started. An Arbitrator uses {command('campaign start')}.")
    if not campaign.ended and needs == "ended":
        raise Refusal(f"{campaign.name} has not ended. For another, use the campaign option.")


def _check_channel(turn: Turn) -> None:
    """However a campaign came to be running in a channel, it is the only one there."""
    campaign = turn.campaign
    for other in turn.campaigns:
        if (
            other.id != campaign.id
            and other.channel == campaign.channel
            and not (other.ended or campaign.ended)
        ):
            raise Refusal(
                f"{other.name} is running in {channel(other.channel)}, and a channel holds one campaign. "
                f"Use another channel, or move one with {command('arbitrator channel')}."
            )


def signature(entry: Entry) -> list[str]:
    """The rules that an Arbitrator set aside, and the reason given."""
    lines = [quiet(f"Overridden: {rule}") for rule in entry.overrode]
    if entry.reason and entry.player:
        lines.append(quiet(f"Reason, from {who(entry.player)}: {entry.reason}"))
    return lines


def play(turn: Turn) -> Entry | None:
    """Authorise the turn's call, run it, and give its journal entry if it changed anything."""
    chosen = action_for(turn.call)
    if turn.in_campaign:
        if chosen.arbitrators_only and turn.actor:
            require_arbitrator(turn)
        _check_system(turn, chosen)
        _check_stage(turn, chosen.needs)
    args: dict[str, Any] = {k: clean(v) if isinstance(v, str) else v for k, v in turn.call.args.items()}
    if not args.get("reason", True) and chosen.signature.parameters["reason"].default is not None:
        raise Refusal("Give a reason: it goes in the history.")
    turn.because(args.get("reason"))
    try:
        chosen.run(turn, **args)
        for last_word in turn.last_words:
            last_word()
        for hook in turn.rules.after_action if turn.in_campaign else ():
            hook(turn)
        entry = turn.finish()
    except Refusal as refusal:
        if turn.if_refused and not refusal.report.offers:
            refusal.report.offers.append(turn.if_refused)
        raise
    finally:
        # They refer to the turn, and that cycle would keep its whole state in memory.
        turn.last_words.clear()
    if entry:
        _check_channel(turn)
        turn.show(*signature(entry))
    if turn.in_campaign and not turn.report.footer:
        turn.report.footer = turn.campaign.name + (f" · entry {entry.number}" if entry else "")
    return entry
