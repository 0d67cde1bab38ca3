"""Which scenario is played, who attacks, and when raids are barred."""

from collections import Counter

from rules.core.base.tables import Table
from rules.core.base.text import aside, strong
from rules.core.campaign.amounts.named import number_of
from rules.core.campaign.battles.kept_rolls import kept_roll, remember
from rules.core.campaign.battles.lineup import KNOWN_SCENARIOS, team_name
from rules.core.campaign.battles.naming import WORTH_NAMING, offer_naming
from rules.core.campaign.battles.results import Claim
from rules.core.campaign.battles.steps import BattleStep, battle_of
from rules.core.campaign.calendar import book_phase, is_side_week
from rules.core.campaign.fixtures.taking_up import attacker_in, challenge_for
from rules.core.campaign.house.rewording import house_wording, row_instead
from rules.core.campaign.table.scores import counted_results
from rules.core.engine.asking import ask, forbid
from rules.core.engine.decisions import Decision, topic
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang
from rules.necromunda.battle.choosing import (
    ANOTHER,
    house_scenario,
    offer_scenarios,
    scenario_left,
    set_scenario,
    who_picks,
)
from rules.necromunda.battle.scenarios import load_scenarios
from rules.outlander.structures import OUTLANDER, has_working, structures_of

DEVELOPMENT = "Development"
EXPANSION = "Expansion"
SCAVENGING = ("Gunk Tank", "Mining Expedition", "The Big Score")
RAIDS = ("Settlement Raid", "Market Mayhem", "Stealth Attack")
SCENARIOS = load_scenarios(__package__, "scenarios", OUTLANDER)
SCENARIO_TABLE = Table.load(__package__, "scenario_table")


def _why_barred(turn: Turn, battle: Battle, scenario: str | None, attacker: int | None) -> str | None:
    if scenario in RAIDS and book_phase(turn, battle.week) == DEVELOPMENT:
        return f"Settlements cannot be raided in Development, so {scenario} waits for Expansion."
    if scenario == "Settlement Raid" and attacker is not None:
        for gang in battle.enemies_of(battle.teams[attacker].gangs[0]):
            if has_working(turn, gang, "Vault"):
                return f"{turn.gang(gang).name} has a Vault, and cannot be the target of a Settlement Raid."
    return None


def check_battle(turn: Turn, battle: Battle, claim: Claim) -> Battle:
    """Forbid a raid that is barred, and ask who attacked in one.

    A raid that was allowed once is not checked again, though a Vault may have been built since.
    """
    stored = turn.state.get(Battle, battle.id)
    known = stored and all(getattr(stored, f) == getattr(battle, f) for f in ("scenario", "week", "attacker"))
    attacker = battle.attacker
    if not (battle.id or claim.proposal) and (challenge := challenge_for(turn, battle)):
        attacker = attacker_in(battle, challenge)
    if not known and (reason := _why_barred(turn, battle, battle.scenario, attacker)):
        forbid(turn, reason)
    if battle.scenario in RAIDS and attacker is None:
        own = team_name(turn, battle.teams[claim.team])
        answers = {"Attacker": {"attacked": True}, "Defender": {"attacked": False}}
        ask(turn, f"In {battle.scenario}, which was {own}?", answers=answers)
    return battle


def _scenario_for(turn: Turn, battle: Battle, total: int) -> str:
    if own := row_instead(turn, SCENARIO_TABLE, total := max(2, min(12, total))):
        return own.name
    row = SCENARIO_TABLE.row(total)
    return row.name.split(" or ")[-1 if book_phase(turn, battle.week) == EXPANSION else 0]


def _roll(turn: Turn, battle: Battle, gang: Gang) -> None:
    roll = remember(turn, battle, "scenario", turn.dice.roll(SCENARIO_TABLE.dice))
    turn.reply.say(f"Scenario roll: {strong(roll.total)} {aside(roll)}")
    turn.reply.say(*house_wording(turn, SCENARIO_TABLE, roll.total))
    outposts = [
        team.gangs[0] for team in battle.teams if any(has_working(turn, g, "Outpost") for g in team.gangs)
    ]
    if len(outposts) == 1:
        shift = number_of(turn, "Outpost shift")
        question = f"The Outpost of {turn.gang(outposts[0]).name} may shift the roll by {shift}."
        outpost.put(turn, outposts[0], question, default="", until_result=True, total=roll.total)
        return
    if outposts:
        turn.reply.say("The Outposts cancel out.")
    _settle_scenario(turn, battle, gang, roll.total)


def _settle_scenario(turn: Turn, battle: Battle, gang: Gang, total: int) -> None:
    rolled = kept_roll(turn, battle, "scenario")
    if rolled and house_scenario(turn, battle, SCENARIO_TABLE, rolled._replace(total=max(2, min(12, total)))):
        return
    name = _scenario_for(turn, battle, total)
    if name not in SCENARIOS:
        best = max if name == "Most Structures" else min
        chooser = who_picks(turn, battle, "Structures", structures_of, best)
        choices = [
            known for known in turn.rules[KNOWN_SCENARIOS] if not _why_barred(turn, battle, known, chooser)
        ]
        offer_scenarios(turn, battle, chooser, [*choices, ANOTHER], attacks=True)
    elif reason := _why_barred(turn, battle, name, battle.attacker):
        turn.reply.say(f"{reason} Roll again.")
        _roll(turn, battle, gang)
    else:
        turn.reply.say(f"Scenario: {strong(name)}")
        set_scenario(turn, battle, name)


def _shifts(turn: Turn, decision: Decision) -> dict[str, str]:
    battle = battle_of(turn, decision)
    total = decision.data["total"]
    most = number_of(turn, "Outpost shift")
    shifts = {-most: f"-{most}", 0: "Keep", most: f"+{most}"}
    names = {shift: _scenario_for(turn, battle, total + shift) for shift in shifts}
    allowed = (
        shift for shift in shifts if not (shift and _why_barred(turn, battle, names[shift], battle.attacker))
    )
    return {str(shift): f"{shifts[shift]}: {names[shift]}" for shift in allowed}


@topic("Outpost", _shifts)
def outpost(turn: Turn, decision: Decision, choice: str) -> None:
    if choice:
        battle = battle_of(turn, decision)
        _settle_scenario(turn, battle, turn.gang(decision.gang), decision.data["total"] + int(choice))


def _roll_left(turn: Turn, battle: Battle, gang: Gang) -> bool:
    return scenario_left(turn, battle, gang) and not is_side_week(turn, battle.week)


SCENARIO_STEP = BattleStep("scenario", "Roll scenario", _roll, _roll_left, "before", shared=True)


def show_roles(turn: Turn, battle: Battle) -> None:
    if is_side_week(turn, battle.week):
        turn.reply.show("A side battle gives XP and injuries, but no rewards, and is not in the standings.")
    elif battle.status == "reported" and battle.scenario in RAIDS and battle.attacker is not None:
        turn.reply.show(f"{team_name(turn, battle.teams[battle.attacker])} attacked.")
    elif battle.status == "reported" and battle.scenario is None:
        turn.reply.show("With no scenario named, it counts for no Triumph.")
        offer_naming(turn, battle)


@OUTLANDER.on(WORTH_NAMING)
def _open_scenarios(turn: Turn, battle: Battle) -> list[str]:
    return [name for name in SCENARIOS if not _why_barred(turn, battle, name, battle.attacker)]


def wins(turn: Turn, scenarios: tuple[str, ...], role: str | None = None) -> dict[int, int]:
    won: Counter[int] = Counter()
    played = {battle for name in scenarios for battle in turn.state.ids(Battle, "scenario", name)}
    for result, battles in counted_results(turn).items():
        if result.outcome == "win" and (role is None or result.attacked == (role == "attacker")):
            won[result.gang] += len(battles & played)
    return {gang.id: won[gang.id] for gang in turn.state.all(Gang)}
