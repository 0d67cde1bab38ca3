"""Who fought whom, read from what a player typed."""

from collections.abc import Iterator

from rules.core.base.names import choose, find_several, fold, near_miss, new_name, suggestions
from rules.core.base.refusals import Refusal
from rules.core.base.text import listed, quoted
from rules.core.campaign import gangs
from rules.core.campaign.battles.forgotten import is_forgotten
from rules.core.campaign.gangs import Name
from rules.core.engine.asking import ask
from rules.core.engine.points import Items, Slot
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang, Team, Week

KNOWN_SCENARIOS = Items[str]("the scenarios that are known by name")
PAYING_SCENARIOS = Items[str]("the club's own scenarios that pay something")
NO_SCENARIO = "Another scenario"
"""The answer of a player who is asked which scenario it was, and played none of those offered."""
STAKE_NAME = Slot[[Turn, Battle], str]("what a battle's stake is called, where there are stakes", "")
MOST_OUT_OF_ACTION = 200
WHOSE = ("mine", "theirs", "both", "neither")


def _team(turn: Turn, typed: str, separators: str) -> list[Gang]:
    found = find_several(typed, separators, lambda name: gangs.match_gang(turn, name))
    return [gangs.find_gang(turn, gang) if isinstance(gang, str) else gang for gang in found]


def read_teams(turn: Turn, gang: Gang, opponent: Name, allies: str | None) -> tuple[Team, ...]:
    """The teams, with the gang's own first. Opponents split by commas fight alone; + or & makes a team."""
    teams = [[gang, *_team(turn, allies or "", ",;+&")]]
    if isinstance(opponent, int):
        teams.append([gangs.find_gang(turn, opponent)])
    elif fold(opponent) in ("everyone", "all") and not gangs.match_gang(turn, opponent):
        teams += [[other] for other in gangs.active_gangs(turn) if other not in teams[0]]
    else:
        for found in find_several(opponent, ",;", lambda name: gangs.match_gang(turn, name)):
            teams.append(_team(turn, found, "+&") if isinstance(found, str) else [found])
    if len(teams) < 2 or not all(teams):
        raise Refusal("Name the opponent.")
    seen: set[int] = set()
    for member in (member for team in teams for member in team):
        if member.id == gang.id and seen:
            raise Refusal(f"{gang.name} cannot fight itself. Name another {turn.words.gang}.")
        if member.id in seen:
            raise Refusal(f"{member.name} is named twice.")
        seen.add(member.id)
        gangs.require_active(turn, member)
    return tuple(Team(gangs=tuple(member.id for member in team)) for team in teams)


def refuse_if_void(turn: Turn, battle: Battle) -> None:
    if battle.status == "void":
        raise Refusal(f"{turn.words.numbered(battle.id)} is void.")


def read_week(turn: Turn, week: int | None) -> int:
    now = turn.campaign.week
    if week is not None and not now:
        raise Refusal(f"{turn.campaign.name} has no weeks.")
    if week is not None and not 1 <= week <= now:
        raise Refusal(f"Week {week} {'has not begun' if week > 0 else 'does not exist'}. This is week {now}.")
    return now if week is None else week


def scenario_key(name: str | None) -> str | None:
    """Equal for two ways of writing one scenario, such as “ambush” and “The Ambush”."""
    return fold(name.lower().removeprefix("the ")) if name else None


def _probably_meant(turn: Turn, typed: str) -> str | None:
    """The known scenario that a name is close to. For one that pays, a part of its name or a worse slip will do."""
    if meant := near_miss(typed, turn.rules[KNOWN_SCENARIOS]):
        return meant
    paying = turn.rules[PAYING_SCENARIOS]
    around = (name for name in paying if (scenario_key(name) or name) in fold(typed))
    return next(iter(suggestions(typed, paying)), None) or next(around, None)


def read_scenario(turn: Turn, typed: str | None, *, sure: bool = False) -> str | None:
    """A scenario that the ruleset knows takes its proper spelling, and any other stands as typed.

    A near miss is asked about, unless it is `sure` or in quotation marks.
    """
    if not typed:
        return None
    bare = typed.strip('"“” ')
    for key in (fold, scenario_key):
        for name in (*turn.rules[KNOWN_SCENARIOS], *turn.rules[PAYING_SCENARIOS]):
            if key(name) == key(bare):
                return name
    if bare == typed and not sure and (meant := _probably_meant(turn, typed)):
        answers = {meant: {"scenario": meant}, "No, as I typed it": {"scenario": f'"{typed}"'}}
        ask(turn, f"I know no scenario called {quoted(typed)}. Did you mean {meant}?", answers=answers)
    return new_name(bare if typed[0] in '"“' and typed[-1] in '"”' else typed, (), "scenario")


def read_stake(turn: Turn, typed: str | None) -> str | None:
    """The stake as typed, if this campaign has stakes. The system looks it up when it checks the battle."""
    if typed and turn.rules[STAKE_NAME] is None:
        raise Refusal(f"I keep no stakes in {turn.campaign.name}, so leave that out.")
    return typed or None


def team_name(turn: Turn, team: Team) -> str:
    return team.stand_in or " + ".join(gangs.gangs_named(turn, team.gangs))


def headline(turn: Turn, battle: Battle) -> str:
    names = [team_name(turn, team) for team in battle.teams]
    if battle.reporter is None:
        return " v ".join(names)
    if battle.is_bye:
        return f"{names[0]} had a bye"
    if battle.unplayed and battle.winner is None:
        return f"{listed(names)} {'both' if len(names) == 2 else 'all'} forfeited"
    if battle.unplayed and battle.winner is not None:
        present = names.pop(battle.winner)
        return f"{listed(names)} forfeited to {present}"
    if battle.winner is None:
        return f"{names[0]} drew with {listed(names[1:])}"
    return f"{names.pop(battle.winner)} beat {listed(names)}"


def counts_in_words(turn: Turn, counts: dict[int, int]) -> str:
    return listed(f"{turn.gang(gang).name} {count}" for gang, count in sorted(counts.items()))


def same_gangs(turn: Turn, teams: tuple[Team, ...], week: int) -> list[Battle]:
    """A week's battles between exactly these gangs, latest first. With no calendar, only the recent ones."""
    fighting = {gang for team in teams for gang in team.gangs}
    links = [(Gang.kind, gang) for gang in fighting] + ([(Week.kind, week)] if week else [])
    return [
        battle
        for battle in turn.state.latest_first(Battle, *links)
        if battle.week == week
        and battle.status != "void"
        and set(battle.gangs) == fighting
        and (week or (turn.now - battle.begun).days < (7 if battle.status == "started" else 1))
    ]


def find_battle(turn: Turn, number: int) -> Battle:
    if (battle := turn.state.get(Battle, number)) is None:
        words = turn.words
        raise Refusal(f"{turn.campaign.name} has no {words.battle} {number}. See {words.command('list')}.")
    return battle


def read_counts(battle: Battle, gang: int, took_out: int | None, lost: int | None) -> Battle:
    if not all(0 <= count <= MOST_OUT_OF_ACTION for count in (took_out or 0, lost or 0)):
        raise Refusal(f"A count of fighters Out of Action is from 0 to {MOST_OUT_OF_ACTION}.")
    return battle.counting(gang, took_out, lost)


def battles_of(turn: Turn, gang: int) -> Iterator[Battle]:
    """A gang's battles, latest first, but no void, unplayed or forgotten one. Those from a file are the oldest."""
    from_a_file = []
    for battle in turn.state.latest_first(Battle, (Gang.kind, gang)):
        if battle.status == "void" or battle.unplayed or is_forgotten(battle):
            continue
        if battle.moved_in:
            from_a_file.append(battle)
        else:
            yield battle
    yield from from_a_file


def fighting_gang(turn: Turn, battle: Battle, gang: Name | None, question: str) -> Gang:
    """The gang that the asker acts for in a battle. If that could be several, they are asked `question`."""
    if gang is None:
        everyone = [turn.gang(number) for number in battle.gangs]
        own = [each for each in everyone if each.player == turn.asker.player]
        if not (own or turn.asker.arbitrates):
            names = listed((each.name for each in everyone), "or")
            raise Refusal(f"Only {names} can do that for {turn.words.battle} {battle.id}.")
        fielded = [each for each in everyone if gangs.is_fielded_by_asker(turn, each)]
        gang = gangs.one_of_gangs(turn, fielded if own else everyone, question).id
    acting = gangs.acting_gang(turn, gang)
    if acting.id not in battle.gangs:
        raise Refusal(f"{acting.name} was not in {turn.words.battle} {battle.id}.")
    return acting


def read_feats(battle: Battle, gang: int, feats: dict[str, str] | None) -> Battle:
    """A copy of the battle with the feats that a gang reports. “Theirs” credits nobody if there are several enemies."""
    enemies = battle.enemies_of(gang)
    stated = dict(battle.feats)
    for feat, typed in (feats or {}).items():
        whose = choose(typed, WHOSE, "answer")
        holders = set() if battle.one_on_one or whose == "neither" else set(stated.get(feat, ())) - {gang}
        if whose in ("mine", "both"):
            holders.add(gang)
        if whose in ("theirs", "both") and len(enemies) == 1:
            holders.update(enemies)
        stated[feat] = tuple(sorted(holders))
    return battle.model_copy(update={"feats": stated})
