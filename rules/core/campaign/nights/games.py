"""A night's games: which fixtures they are, pairing those who came, and mending the pairs as people come and go."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from rules.core.base.pairing.methods import Method
from rules.core.base.refusals import Refusal
from rules.core.base.text import first_few, listed, quiet, when
from rules.core.base.timing.schedule import GAME_NIGHT
from rules.core.campaign.calendar import is_side_week
from rules.core.campaign.fixtures.arranging import movable_fixtures, replace_fixtures
from rules.core.campaign.fixtures.drawing import FIT_TO_PAIR, propose
from rules.core.campaign.fixtures.preview import Company
from rules.core.campaign.fixtures.records import Challenge, fixtures_for, open_fixtures, pending_challenges
from rules.core.campaign.fixtures.rule import method_for
from rules.core.campaign.fixtures.taking_up import can_be_played
from rules.core.campaign.fixtures.upkeep import settle_bye
from rules.core.campaign.gangs import gangs_named
from rules.core.campaign.house.sorts.phase_pairing import KNOCKOUT
from rules.core.campaign.nights.records import (
    Night,
    Paired,
    open_night,
    reply_with,
    this_weeks_night,
    turnout,
)
from rules.core.engine.asking import forbid
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang

MOST_ABSENTEES = 6


def _present(turn: Turn, night: Night) -> set[int]:
    return {gang.id for gang in turnout(turn.state, night).seated if night.status == "open"}


def _battles_under_way(turn: Turn) -> list[Battle]:
    started = turn.state.where(Battle, "status", "started")
    return [battle for battle in started if turn.now < battle.begun + GAME_NIGHT]


def _begun(turn: Turn, night: Night, present: set[int]) -> Iterator[Challenge]:
    """The night's games that are under way or played. One stays a game even if a player has left since."""
    first = night.paired.first_battle if night.paired else turn.state.next_id(Battle)
    battles = {*range(first, turn.state.next_id(Battle)), *(b.id for b in _battles_under_way(turn))}
    made = night.paired.made if night.paired else ()
    for battle in sorted(battles, reverse=True):
        for fixture in turn.state.where(Challenge, "battle", battle):
            if present.issuperset(fixture.gangs) or fixture.id in made:
                yield fixture


def _is_due(turn: Turn, night: Night, fixture: Challenge) -> bool:
    week = turn.campaign.week
    is_due = fixture.due <= night.ends if fixture.due else fixture.week <= week
    return is_due and (fixture.is_bye or can_be_played(turn, fixture, week))


def _agreed_challenges(turn: Turn, present: set[int]) -> list[Challenge]:
    """The accepted challenges between two who came, that can be played this week."""
    no_stakes = is_side_week(turn, turn.campaign.week)
    accepted = (game for game in pending_challenges(turn) if game.status == "accepted" and game.opponent)
    return [game for game in accepted if present.issuperset(game.gangs) and not (game.stake and no_stakes)]


def games_at(turn: Turn, night: Night) -> list[Challenge]:
    """At most one game for each gang that came: one that has begun, or else a fixture, a challenge or a bye."""
    present = _present(turn, night)
    made = night.paired.made if night.paired else ()
    standing = [f for f in open_fixtures(turn) if present.issuperset(f.gangs) and _is_due(turn, night, f)]
    standing.sort(key=lambda f: (f.round is None, f.id not in made, f.due is None, -f.week))
    standing = sorted([*standing, *_agreed_challenges(turn, present)], key=lambda game: game.is_bye)
    games: list[Challenge] = []
    taken: set[int] = set()
    for fixture in (*_begun(turn, night, present), *standing):
        if taken.isdisjoint(fixture.gangs):
            games.append(fixture)
            taken.update(fixture.gangs)
    return sorted(games, key=lambda game: game.id)


def _free(turn: Turn, night: Night, games: list[Challenge]) -> list[Gang]:
    """Those who came, and are neither in one of these games nor in any battle that is under way."""
    busy = {gang for game in games for gang in game.gangs}
    busy.update(gang for battle in _battles_under_way(turn) for gang in battle.gangs)
    present = _present(turn, night)
    return FIT_TO_PAIR(turn, [turn.gang(gang) for gang in sorted(present - busy)])


def without_a_game(turn: Turn, night: Night) -> list[Gang]:
    return _free(turn, night, [game for game in games_at(turn, night) if not game.is_bye])


def byes_of(turn: Turn, gangs: list[Gang]) -> list[Challenge]:
    numbers = {gang.id for gang in gangs}
    return [fixture for fixture in movable_fixtures(turn) if fixture.is_bye and fixture.challenger in numbers]


def may_have_byes(turn: Turn, gangs: list[Gang], replacing: list[Challenge]) -> set[int]:
    """A bye scores, so it is only for a gang that has no other fixture this week, and never beside a knockout."""
    week = turn.campaign.week
    if method_for(turn, week) == KNOCKOUT:
        return set()
    others = (f for f in fixtures_for(turn, week) if f not in replacing and (week or f.pending))
    return {gang.id for gang in gangs} - {gang for fixture in others for gang in fixture.gangs}


def _with_absentees(turn: Turn, night: Night) -> list[Challenge]:
    """This week's fixtures between a gang that came and one that did not, but for those that the night made."""
    present = _present(turn, night)
    deserted = _deserted(turn, night)
    fixtures = (f for f in movable_fixtures(turn) if f not in deserted and _is_due(turn, night, f))
    return [f for f in fixtures if present.intersection(f.gangs) and not present.issuperset(f.gangs)]


def _tell_of_absentees(turn: Turn, night: Night, fixtures: list[Challenge]) -> None:
    if fixtures:
        away = {gang for fixture in fixtures for gang in fixture.gangs} - _present(turn, night)
        names = listed(first_few(gangs_named(turn, sorted(away)), MOST_ABSENTEES))
        turn.reply.show(
            quiet(f"Not coming: {names}. Their fixtures stand, so their opponents have an extra game.")
        )


def company_at(turn: Turn, number: int | None, afresh: bool) -> Company | None:
    """Whom to pair at a night, by default this week's. A fixture or challenge between two who came stands."""
    night = this_weeks_night(turn) if number is None else open_night(turn, number)
    if night is None:
        return None
    if len(_present(turn, night)) < 2:
        raise Refusal(f"Fewer than two {turn.words.gangs} are in for the club night of {when(night.starts)}.")
    if (closes := turn.campaign.due) and closes <= night.starts:
        forbid(
            turn, f"That night is after week {turn.campaign.week} closes. Pair it once its week has opened."
        )
    if not (turn.campaign.week or night.paired) and all(game.is_bye for game in movable_fixtures(turn)):
        # With no weeks, an earlier round's bye becomes a result at the next pairing.
        for bye in movable_fixtures(turn):
            settle_bye(turn, bye)
    at_night = games_at(turn, night)
    games = [game for game in at_night if not game.is_bye]
    battles = [turn.state.get(Battle, game.battle) for game in games]
    if is_a_new_round := bool(games) and all(battle and battle.status == "reported" for battle in battles):
        for bye in (game for game in at_night if game.is_bye and game.pending):
            settle_bye(turn, bye)
        turn.reply.say("Every game so far has been played, so this is a further round.")
        games = games_at(turn, night.model_copy(update={"paired": None}))
    away = _with_absentees(turn, night)
    changeable = [f for f in movable_fixtures(turn) if (f in games or f in away) and not f.by_hand]
    replacing = [*changeable] if afresh else []
    _tell_of_absentees(turn, night, [fixture for fixture in away if fixture not in replacing])
    gangs = _free(turn, night, [game for game in games if game not in replacing])
    unplayed = [game for game in games if game.pending and game not in replacing]
    standing = [game for game in unplayed if game.is_fixture and game.round is None]
    replacing += [*byes_of(turn, gangs), *_deserted(turn, night)]
    return Company(
        occasion="the club night",
        gangs=gangs,
        standing=standing,
        replacing=replacing,
        may_have_byes=may_have_byes(turn, gangs, replacing),
        may_start_afresh=bool(changeable),
        fixed=[game for game in unplayed if game not in standing],
        on_confirming=partial(_note_pairing, turn, night, is_a_new_round),
    )


def _note_pairing(
    turn: Turn,
    night: Night,
    is_a_new_round: bool,
    method: Method,
    scenario: str | None,
    made: list[Challenge],
) -> None:
    earlier = None if is_a_new_round else night.paired
    paired = Paired(
        entry=turn.state.revision + 1,
        week=turn.campaign.week,
        method=method,
        scenario=scenario or (earlier.scenario if earlier else None),
        made=(*(earlier.made if earlier else ()), *(fixture.id for fixture in made)),
        first_battle=earlier.first_battle if earlier else turn.state.next_id(Battle),
    )
    reply_with(turn, turn.set(night, paired=paired), "The club night is paired")


def _deserted(turn: Turn, night: Night) -> list[Challenge]:
    """The unplayed fixtures that were made for the night, and have someone who is no longer coming."""
    present = _present(turn, night)
    made = night.paired.made if night.paired else ()
    fixtures = (fixture for fixture in open_fixtures(turn) if fixture.id in made and not fixture.by_hand)
    return [fixture for fixture in fixtures if not present.issuperset(fixture.gangs)]


@contextmanager
def changing_pairs(turn: Turn, night: Night) -> Iterator[None]:
    """Make changes that are undone with the night's pairing. New fixtures count as made for the night."""
    assert night.paired
    first = turn.state.next_id(Challenge)
    with turn.step("", follows=night.paired.entry):
        yield
        made = (*night.paired.made, *range(first, turn.state.next_id(Challenge)))
        turn.set(night, paired=night.paired.model_copy(update={"made": made}))


def _part_three_way_games(turn: Turn, night: Night, made: tuple[int, ...]) -> None:
    """If one of three has dropped out, the other two play on. A fixture from before the night is as it was."""
    present = _present(turn, night)
    answered = {gang.id for some in turnout(turn.state, night) for gang in some}
    for game in open_fixtures(turn):
        if game.others and not game.by_hand and answered & set(game.others):
            staying = [gang for gang in game.gangs if gang in present]
            if len(staying) == 2 and game.id in made:
                turn.set(game, challenger=staying[0], opponent=staying[1], others=())
            elif len(staying) < len(game.gangs):
                turn.set(game, others=())


def mend_pairs(turn: Turn, night: Night) -> None:
    """Pair whoever has no game. No game between two who are still coming is touched, but a third may leave one."""
    paired = night.paired
    if paired is None or paired.week != turn.campaign.week or turn.campaign.ending or turn.campaign.ended:
        return
    with changing_pairs(turn, night):
        _part_three_way_games(turn, night, paired.made)
        replace_fixtures(turn, _deserted(turn, night), [])
        if len(without_a_game(turn, night)) % 2:
            games = (game for game in games_at(turn, night) if game.pending and not game.by_hand)
            if three_way := next((game for game in games if game.others), None):
                turn.set(three_way, others=())
        if not (gangs := without_a_game(turn, night)):
            return
        byes = byes_of(turn, gangs)
        pairing = propose(turn, paired.method, gangs, byes)
        bye = [[pairing.bye]] if pairing.bye and pairing.bye in may_have_byes(turn, gangs, byes) else []
        replace_fixtures(turn, byes, [*pairing.pairs, *bye], paired.scenario)
