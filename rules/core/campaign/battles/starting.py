"""Starting a battle, with every roll that needs no choice, and calling one off."""

from rules.core.base.refusals import Refusal
from rules.core.base.text import strong, who
from rules.core.base.timing.schedule import GAME_NIGHT
from rules.core.campaign.battles import card, lineup
from rules.core.campaign.battles.results import TAKE_SIDES, Claim, open_battle, take_back
from rules.core.campaign.battles.steps import BATTLE_STARTED, roll_on
from rules.core.campaign.gangs import Name, acting_gang, gang_of
from rules.core.engine.actions import action
from rules.core.engine.asking import confirm, forbid
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Player, Team


@action("start_battle")
def start_battle(
    turn: Turn,
    opponent: Name,
    scenario: str | None = None,
    side: str | None = None,
    gang: Name | None = None,
    allies: str | None = None,
    stake: str | None = None,
    for_challenge: bool | None = None,
    own_dice: bool = False,
) -> None:
    teams = lineup.read_teams(turn, acting_gang(turn, gang), opponent, allies)
    this_week = lineup.same_gangs(turn, teams, turn.campaign.week)
    if (battle := next((b for b in this_week if b.status == "started"), None)) is None:
        scenario = lineup.read_scenario(turn, scenario)
        stake = lineup.read_stake(turn, stake)
        battle = begin_battle(turn, teams, scenario, own_dice=own_dice, claim=Claim(0, side, stake=stake))
    elif battle.rolling == "by step" or turn.dice.has_typed:
        BATTLE_STARTED(turn, battle)
    nothing_was_rolled = turn.state.touched <= {(Player.kind, turn.asker.player)}
    if nothing_was_rolled:
        turn.reply.lines = [strong(f"This {turn.words.battle} has already started, and its rolls stand.")]
        card.show_card(turn, battle)
        raise Refusal(*turn.reply.lines, title=turn.reply.title, offers=turn.reply.offers)
    card.show_card(turn, battle)


def begin_battle(
    turn: Turn, teams: tuple[Team, ...], scenario: str | None, *, own_dice: bool, claim: Claim | None = None
) -> Battle:
    """Add a battle and make its opening rolls.

    If dice faces were typed, they are for the challenger's own roll, and each further roll waits for its button.
    """
    typed = turn.dice.has_typed
    draft = Battle(
        id=0,
        week=turn.campaign.week,
        begun=turn.now,
        teams=teams,
        scenario=scenario,
        attacker=0,
        seen_starting=True,
        rolling="own dice" if own_dice else "by step" if typed else "all",
    )
    battle = open_battle(turn, TAKE_SIDES(turn, draft, claim or Claim(0)))
    if typed:
        BATTLE_STARTED(turn, battle)
    roll_on(turn, battle)
    return battle


def offer_cancelling(turn: Turn, battle: Battle) -> None:
    turn.reply.offer("Cancel", cancel_battle(battle.id))


@action("cancel_battle")
def cancel_battle(turn: Turn, battle: int) -> None:
    """The same gangs may call off one battle a night, so that this is no way to roll again."""
    started = lineup.find_battle(turn, battle)
    name = turn.words.numbered(battle)
    if not turn.asker.arbitrates:
        own = gang_of(turn, turn.asker.player, started.gangs)
        lineup.fighting_gang(turn, started, own.id if own else None, "")
    if started.status != "started":
        raise Refusal(
            f"{name} is {'void' if started.status == 'void' else 'over'}, so it cannot be called off."
        )
    void = (
        b for b in turn.state.where(Battle, "status", "void") if b.week == started.week and not b.reporter
    )
    if any(set(b.gangs) == set(started.gangs) and turn.now < b.begun + GAME_NIGHT for b in void):
        forbid(turn, f"These {turn.words.gangs} have called one off already, so the rolls of this one stand.")
    turn.reply.title = f"{name} is called off"
    turn.reply.say(f"Called off by {who(turn.asker.enrol())}.")
    take_back(turn, started)
    confirm(
        turn, f"Call off {turn.words.battle} {battle}?", "Its rolls, and all that was entered for it, go."
    )
    card.show_card(turn, started)
