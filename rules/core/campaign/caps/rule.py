"""The house rule that holds a club's caps, from `/house-rule cap` or a rules file."""

from collections.abc import Iterator, Mapping

from rules.core.base.names import fold
from rules.core.base.refusals import Refusal
from rules.core.base.text import capital, first_few, listed, quiet
from rules.core.campaign.amounts.earnings import (
    EARNING_CAPS,
)
from rules.core.campaign.battles.card import BATTLE_CARD
from rules.core.campaign.caps import rating
from rules.core.campaign.caps.earning import earning_caps
from rules.core.campaign.caps.reading import GivenCaps, changed
from rules.core.campaign.caps.terms import CAPS, Caps, RatingCap
from rules.core.campaign.club_rules.figures import WATCHED, note_opening
from rules.core.campaign.fixtures.challenges.issuing import CHALLENGE_CARD
from rules.core.campaign.fixtures.playing import FIXTURE_BUTTONS
from rules.core.campaign.gangs import GANG_CARD, JOINED, active_gangs
from rules.core.campaign.house.adopting import keep_rule
from rules.core.campaign.house.rule import HouseRule, house_rules, rules_behind, the_rule
from rules.core.campaign.house.rules_file import read_as
from rules.core.campaign.house.sorts.scenarios import ScenarioRule
from rules.core.campaign.income import RESOURCES
from rules.core.campaign.limits.rule import phases_of
from rules.core.campaign.weeks.closing import WEEK_START
from rules.core.campaign.weeks.late_start import PAST_WEEK_START
from rules.core.engine.actions import action
from rules.core.engine.points import Rulebook, Ruleset
from rules.core.engine.turn import Turn
from rules.core.ledger.state import State

MOST_TOLD = 10


class CapsRule(HouseRule):
    what: str = "caps"
    file_key = "caps"
    only_one = True
    caps: Caps

    def details(self, turn: Turn) -> Iterator[str]:
        caps = self.caps
        words = turn.words
        yield from _rating_in_words(turn, caps.rating)
        if caps.territories:
            home = "" if caps.count_home else " beside its home"
            most = words.so_many_territories(caps.territories)
            yield f"Each {words.gang} holds at most {most}{home}, and drops one if it gains another."
        if caps.battle:
            yield f"One {words.battle} pays each {words.gang} at most {listed(_sizes(turn, caps.battle))}."
        for scenario, sizes in caps.scenarios.items():
            yield f"{scenario} pays each {words.gang} at most {listed(_sizes(turn, sizes))}."
        if caps.week:
            yield f"Each {words.gang} earns at most {listed(_sizes(turn, caps.week))} a week."
        if caps.count_rules:
            yield "What the club's rules and deeds pay counts against caps."

    def apply(self, house: Rulebook, book: Ruleset, state: State) -> None:
        house.set(CAPS, self.caps)
        house.add(EARNING_CAPS, *earning_caps(self.caps))
        if self.caps.rating != RatingCap():
            house.add(BATTLE_CARD, rating.show_on_the_card)
            house.add(CHALLENGE_CARD, rating.show_on_a_challenge)
            house.add(FIXTURE_BUTTONS, lambda turn, fixture, _: rating.show_on_a_challenge(turn, fixture))
            house.add(GANG_CARD, rating.show_to_the_gang)
            house.add(JOINED, rating.show_to_the_gang)
        if self.caps.rating.rise:
            house.add(WATCHED, rating.RATING)
            house.change(WEEK_START, lambda hooks, _: (note_opening, *hooks))
            house.add(PAST_WEEK_START, note_opening)

    def after_import(self, turn: Turn, old: HouseRule | None) -> None:
        if self.caps.rating.rise:
            rating.note_ratings(turn)

    @classmethod
    def from_file(cls, turn: Turn, value: object) -> None:
        _keep(turn, changed(turn, Caps(), read_as(GivenCaps, value)))

    @classmethod
    def to_file(cls, turn: Turn) -> object:
        if (rule := the_rule(turn.state, cls)) is None:
            return None
        caps = rule.caps
        phases = {name: start for name, start in caps.rating.phases.items() if name in phases_of(turn)}
        return caps.model_dump(exclude_defaults=True) | {
            "rating": caps.rating.model_copy(update={"phases": phases}),
            "battle": ", ".join(_sizes(turn, caps.battle)),
            "scenarios": {name: ", ".join(_sizes(turn, sizes)) for name, sizes in caps.scenarios.items()},
            "week": ", ".join(_sizes(turn, caps.week)),
        }


def _sizes(turn: Turn, sizes: Mapping[str, int]) -> list[str]:
    return [f"{sizes[kept.key]:,} {kept.name}" for kept in turn.rules[RESOURCES] if kept.key in sizes]


def _rating_in_words(turn: Turn, cap: RatingCap) -> Iterator[str]:
    what = "Gang Rating" if rating.has_ratings(turn) else "the game size"
    limit = "is capped at" if rating.has_ratings(turn) else "is"
    downtime = "" if cap.downtime is None else f" ({cap.downtime:,} in Downtime)"
    starts = [f"{cap.start:,}"] if cap.start else []
    starts += [f"{start:,} from {phase}" for phase, start in cap.phases.items()]
    steps = [f"{cap.per_game:,} for each {turn.words.battle} played"] if cap.per_game else []
    steps += [f"{cap.per_week:,} a week{downtime}"] if cap.per_week else []
    if starts:
        yield capital(f"{what} {limit} {listed(starts)}") + (
            f", rising by {listed(steps)}." if steps else "."
        )
    if cap.rise:
        yield f"Gang Rating may rise by at most {cap.rise:,} a week{downtime}."
    if cap.highest:
        yield capital(f"{what} is at most {cap.highest:,} in any case.")
    yield from (
        f"But the calendar no longer has {name}." for name in cap.phases if name not in phases_of(turn)
    )


def _keep(turn: Turn, caps: Caps) -> bool:
    """Make these the campaign's caps, and return whether that is a change."""
    rule = the_rule(turn.state, CapsRule)
    if caps == (rule.caps if rule else Caps()):
        return False
    if rule and caps == Caps():
        turn.remove(rule)
        turn.reply.title = rule.heading("removed")
        return True
    resources = {key for sizes in (caps.battle, caps.week, *caps.scenarios.values()) for key in sizes}
    named = set(map(fold, caps.scenarios))
    scenarios = (own.id for own in house_rules(turn.state, ScenarioRule) if fold(own.name) in named)
    keep_rule(turn, CapsRule, "Caps", caps=caps, needs=(*rules_behind(turn.state, resources), *scenarios))
    if caps.rating.rise:
        rating.note_ratings(turn)
    return True


@action("adopt_caps", "open", arbitrators_only=True)
def adopt_caps(
    turn: Turn,
    rating: int | None = None,
    per_game: int | None = None,
    per_week: int | None = None,
    rise: int | None = None,
    downtime: int | None = None,
    highest: int | None = None,
    phase: str | None = None,
    territories: int | None = None,
    count_home: bool | None = None,
    battle: str | None = None,
    scenario: str | None = None,
    week: str | None = None,
    count_rules: bool | None = None,
) -> None:
    if phase and rating is None:
        raise Refusal("Give the rating that the ceiling starts from in that phase.")
    if scenario and battle is None:
        raise Refusal("Give the most that the scenario pays, in the battle option.")
    ceiling = {
        **({"phases": {phase: rating}} if phase else {"start": rating}),
        "per_game": per_game,
        "per_week": per_week,
        "rise": rise,
        "downtime": downtime,
        "highest": highest,
    }
    given = {
        "rating": {key: value for key, value in ceiling.items() if value is not None} or None,
        "territories": territories,
        "count_home": count_home,
        **({"scenarios": {scenario: battle}} if scenario else {"battle": battle}),
        "week": week,
        "count_rules": count_rules,
    }
    if all(value is None for value in given.values()):
        raise Refusal("Give a cap, such as rating, territories or week.")
    if not _keep(turn, changed(turn, turn.rules[CAPS], read_as(GivenCaps, given))):
        raise Refusal("That is how the caps are already.")
    _show_effects(turn, on_ratings=bool(given["rating"]), on_earnings=bool(battle or week))


def _show_effects(turn: Turn, *, on_ratings: bool, on_earnings: bool) -> None:
    if on_ratings:
        over = (rating.over_the_cap(turn, gang) for gang in active_gangs(turn))
        turn.reply.show(*first_few(list(filter(None, over)), MOST_TOLD))
    if on_earnings and turn.campaign.stage == "running":
        turn.reply.show(
            quiet("What has been paid stays as it was. A new cap counts what is paid from now on.")
        )
