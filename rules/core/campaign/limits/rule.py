"""The house rule that holds a club's limits, from `/house-rule limit` or a rules file."""

from collections.abc import Iterator
from typing import Self, get_args

from pydantic import Field

from rules.core.base.names import choose, fold
from rules.core.base.refusals import Refusal
from rules.core.base.text import capital, counted, quiet
from rules.core.campaign.battles.card import BATTLE_CARD
from rules.core.campaign.battles.results import TAKE_SIDES
from rules.core.campaign.calendar import CALENDAR
from rules.core.campaign.gangs import JOINED
from rules.core.campaign.house.adopting import keep_rule
from rules.core.campaign.house.rule import HouseRule, the_rule
from rules.core.campaign.house.rules_file import at_place, each_of, options_of, read_as
from rules.core.campaign.limits import scoring, warnings
from rules.core.campaign.limits.meetings import check_meeting
from rules.core.campaign.limits.terms import EDITIONS, MOST, Edition, Per, Terms, this_week, week_of
from rules.core.engine.actions import action
from rules.core.engine.points import Rulebook, Ruleset
from rules.core.engine.turn import Turn
from rules.core.engine.undoing.rewind import Rewind
from rules.core.ledger.records import Battle
from rules.core.ledger.state import State

PERIODS: tuple[Per, ...] = get_args(Per)
MOST_EDITIONS = 200
MOST_PHASES = 50


class LimitsRule(HouseRule):
    what: str = "limits"
    file_key = "limits"
    only_one = True
    editions: tuple[Edition, ...] = Field(min_length=1, max_length=MOST_EDITIONS)
    """The last is in force. The earlier ones still decide whether the games of their time score."""

    def details(self, turn: Turn) -> Iterator[str]:
        for terms in self.editions[-1].terms:
            where = f"in {terms.phase}, " if terms.phase else ""
            yield from (capital(where + sentence) for sentence in _sentences(turn, terms))
            if not _is_in_use(turn, terms):
                yield f"But the calendar no longer has {terms.phase}."

    def apply(self, house: Rulebook, book: Ruleset, state: State) -> None:
        house.set(EDITIONS, self.editions)
        house.change(TAKE_SIDES, lambda checks, _: (check_meeting, *checks))
        house.add(BATTLE_CARD, warnings.warn_on_the_card)
        house.add(JOINED, scoring.note_joining)

    def in_place_of(self, turn: Turn, old: HouseRule | None) -> Self:
        editions = _with_edition(
            turn, old.editions if isinstance(old, LimitsRule) else (), self.editions[-1].terms
        )
        return self.model_copy(update={"editions": editions})

    def after_import(self, turn: Turn, old: HouseRule | None) -> None:
        scoring.judge_everyone(turn)

    def after_removal(self, turn: Turn) -> None:
        """This week's games all score, and earlier ones stay as they were."""
        _lift(turn, [battle for battle in _over_the_limit(turn) if week_of(turn, battle) == this_week(turn)])

    @classmethod
    def from_file(cls, turn: Turn, value: object) -> None:
        """It is one table, or a list of them of which each may name a phase."""
        shape = options_of(adopt_limits)
        if not isinstance(value, list):
            _set_limits(turn, read_as(shape, value).model_dump())
            return
        if len(value) > MOST_PHASES:
            raise Refusal(f"There can be up to {MOST_PHASES} of these.")
        seen = set[str]()
        for place, entry in each_of(shape, value):
            with at_place(place):
                given = entry.model_dump()
                if (phase := fold(given["phase"] or "")) in seen:
                    raise Refusal("An earlier one is for the same weeks. Put them together.")
                seen.add(phase)
                _set_limits(turn, given)

    @classmethod
    def to_file(cls, turn: Turn) -> object:
        rule = the_rule(turn.state, cls)
        every = rule.editions[-1].terms if rule else ()
        entries = [{"phase": terms.phase, **terms.given()} for terms in every if _is_in_use(turn, terms)]
        return entries[0] if len(entries) == 1 else entries


def _sentences(turn: Turn, terms: Terms) -> Iterator[str]:
    words = turn.words

    def games(number: int, adjective: str = "") -> str:
        return counted(number, adjective + words.battle, adjective + words.battles)

    each = f"a {terms.period}"
    if terms.scoring_games:
        sort = " of each scenario" if terms.by_scenario else ""
        allowed = games(terms.scoring_games, "scoring ")
        yield f"each {words.gang} has {allowed}{sort} {each}. Any more pay and score nothing for it."
    if terms.scoring_games and terms.banked_games:
        yield f"up to {games(terms.banked_games, 'unused ')} can be saved for later."
    if terms.same_opponent:
        yield f"the limit against the same opponent is {games(terms.same_opponent)} {each}."
    if terms.twice_running is False:
        yield "nobody plays the same opponent twice running."
    if terms.challenges:
        yield f"each {words.gang} may issue {counted(terms.challenges, 'challenge')} {each}."
    if terms.least_games:
        yield f"each {words.gang} should play at least {games(terms.least_games)}."
    if terms.meet_everyone:
        yield f"each {words.gang} should meet every other."
    lifted = {
        "scoring_games": f"scoring {words.battles}",
        "same_opponent": "meeting again",
        "challenges": "challenges",
    }
    yield from (f"there is no limit on {what}." for key, what in lifted.items() if getattr(terms, key) == 0)
    if terms.twice_running:
        yield "the same opponent may be played twice running."


def phases_of(turn: Turn) -> list[str]:
    calendar = turn.rules[CALENDAR]
    return list(dict.fromkeys(phase.name for phase in (calendar.phases if calendar else ()) if phase.name))


def _is_in_use(turn: Turn, terms: Terms) -> bool:
    return not terms.phase or fold(terms.phase) in map(fold, phases_of(turn))


def _read_phase(turn: Turn, typed: str | None) -> str:
    if not typed:
        return ""
    if not (names := phases_of(turn)):
        raise Refusal(f"{turn.campaign.name} has no phases, so leave phase out.")
    return choose(typed, names, "phase")


def _changed(turn: Turn, old: Terms, given: dict[str, object]) -> Terms:
    """The terms with what was given. Outside a phase, what sets no limit is not kept."""
    if any(isinstance(value, int) and not 0 <= value <= MOST for value in given.values()):
        raise Refusal(f"A limit is from 1 to {MOST}. Give 0 for none.")
    if per := given.get("per"):
        given["per"] = choose(str(per), PERIODS, "period")
    if given.get("per") == "phase" and turn.rules[CALENDAR] is None:
        raise Refusal(f"{turn.campaign.name} has no phases. Count by the week or the campaign.")
    terms = old.model_copy(update=given)
    if not terms.scoring_games and (given.get("banked_games") or given.get("by_scenario")):
        raise Refusal("Banked games and games by scenario need a number of scoring games with them.")
    if terms.banked_games and terms.scoring_games and terms.per == "campaign":
        raise Refusal("No game can be banked for later when the limit is for the whole campaign.")
    counts = (terms.scoring_games, terms.same_opponent, terms.challenges)
    if given.get("per") and not any(counts):
        raise Refusal("Say what is limited in that period: scoring games, the same opponent or challenges.")
    idle = {"banked_games": 0, "by_scenario": False, "least_games": 0, "meet_everyone": False, "per": "week"}
    if not terms.phase:
        idle |= {"scoring_games": 0, "same_opponent": 0, "challenges": 0, "twice_running": True}
    kept = {key: value for key, value in terms.given().items() if value != idle.get(key)}
    if not terms.scoring_games:
        kept = {key: value for key, value in kept.items() if key not in ("banked_games", "by_scenario")}
    if not any(counts):
        kept.pop("per", None)
    return Terms.model_validate({"phase": terms.phase, **kept})


def _set_limits(turn: Turn, options: dict[str, object]) -> bool:
    """Keep a new edition of the limits, if these options change them. Returns whether they do."""
    given = {key: value for key, value in options.items() if value is not None}
    phase = _read_phase(turn, str(given.pop("phase", "")))
    rule = the_rule(turn.state, LimitsRule)
    editions = rule.editions if rule else ()
    last = editions[-1] if editions else Edition(entry=0, week=0, terms=())
    old = last.of_phase(phase)
    if (new := _changed(turn, old, given)) == old:
        return False
    every = sorted(
        (new, *(terms for terms in last.terms if terms != old)), key=lambda terms: bool(terms.phase)
    )
    editions = _with_edition(turn, editions, tuple(terms for terms in every if terms.given()))
    keep_rule(turn, LimitsRule, "Limits", editions=editions)
    return True


def _with_edition(turn: Turn, editions: tuple[Edition, ...], terms: tuple[Terms, ...]) -> tuple[Edition, ...]:
    """The editions, with one more that holds from now on."""
    entry = 0 if turn.campaign.stage == "founding" else turn.state.revision + 1
    edition = Edition(entry=entry, week=this_week(turn), terms=terms)
    editions = (*(earlier for earlier in editions if earlier.entry != entry), edition)
    if len(editions) > MOST_EDITIONS:
        raise Refusal(
            f"The limits have been changed {MOST_EDITIONS} times. Remove them, and set them afresh."
        )
    return editions


@action("adopt_limits", "open", arbitrators_only=True)
def adopt_limits(
    turn: Turn,
    scoring_games: int | None = None,
    banked_games: int | None = None,
    same_opponent: int | None = None,
    challenges: int | None = None,
    by_scenario: bool | None = None,
    twice_running: bool | None = None,
    least_games: int | None = None,
    per: str | None = None,
    phase: str | None = None,
    meet_everyone: bool | None = None,
) -> None:
    options: dict[str, object] = {
        "scoring_games": scoring_games,
        "banked_games": banked_games,
        "same_opponent": same_opponent,
        "challenges": challenges,
        "by_scenario": by_scenario,
        "twice_running": twice_running,
        "least_games": least_games,
        "meet_everyone": meet_everyone,
        "per": per,
    }
    if all(value is None for value in options.values()):
        raise Refusal("Give a limit, such as scoring-games or same-opponent.")
    if not _set_limits(turn, options | {"phase": phase}):
        raise Refusal("That is how the limits are already.")
    scoring.judge_everyone(turn)
    if turn.campaign.stage == "running" and scoring_games:
        turn.reply.show(quiet("A game that has scored already still does."))


def _over_the_limit(turn: Turn) -> list[Battle]:
    numbers = {
        number for result, battles in turn.state.results().items() if not result.scores for number in battles
    }
    return turn.state.several(Battle, sorted(numbers))


def _lift(turn: Turn, battles: list[Battle]) -> None:
    scoring.mark_afresh(turn, {battle.id: set() for battle in battles})


def follow_an_undo(turn: Turn, rewind: Rewind) -> None:
    """When the setting of a limit is undone, the games that were reported under it are judged without it."""
    if not any(effect.kind == HouseRule.kind for effect in rewind.applied):
        return
    was, now = (the_rule(state, LimitsRule) for state in (turn.before, turn.state))
    if now and now != was:
        scoring.judge_everyone(turn)
    elif was and not now:
        since = was.editions[0].entry
        _lift(turn, [battle for battle in _over_the_limit(turn) if (battle.report_entry or 0) >= since])
