"""Ranks and Advancements. XP is never spent: each threshold that it reaches gives one roll."""

from rules.core.base.lines import deed
from rules.core.base.names import find, fold
from rules.core.base.profiles import Characteristic, Profile
from rules.core.base.refusals import Refusal
from rules.core.base.report import Question
from rules.core.base.text import aside, counted, shortened, strong
from rules.core.campaign.amounts.named import number_of, thresholds_of
from rules.core.campaign.gangs import acting_gang
from rules.core.campaign.house.rewording import house_wording
from rules.core.campaign.uses import last_result
from rules.core.engine.actions import action
from rules.core.engine.asking import ask, forbid
from rules.core.engine.forms import MOST_OPTIONS, MOST_QUESTIONS, fill
from rules.core.engine.turn import Turn
from rules.core.ledger.record import Record, ids_of
from rules.core.ledger.records import Gang
from rules.dominion_2026.amounts import RANKS, thresholds
from rules.dominion_2026.rulebooks import EDITION_BOOKS
from rules.dominion_2026.tables import ADVANCEMENTS, as_played, effect_of, roll_for, row_at
from rules.dominion_2026.tactics import roll_for_promotion
from rules.necromunda.battle.crews import Crew
from rules.necromunda.books import builder_of, require_books_here
from rules.necromunda.fighters import records
from rules.necromunda.fighters.advancements import Advancing, Option, add_advancement, as_option
from rules.necromunda.fighters.own_advancements import books_stands, is_open_to, own_advancements
from rules.necromunda.fighters.records import (
    CHAMPION,
    GANGER,
    JUVE,
    PROSPECT,
    SPECIALIST,
    Advancement,
    Fighter,
)
from rules.necromunda.fighters.roster import summary
from rules.necromunda.switches import rulings as switches

CHARACTERISTICS = Profile(
    Characteristic("M", "Movement", 1, 12, "″"),
    Characteristic("WS", "Weapon Skill", 6, 2, "+"),
    Characteristic("BS", "Ballistic Skill", 6, 2, "+"),
    Characteristic("S", "Strength", 1, 10),
    Characteristic("T", "Toughness", 1, 10),
    Characteristic("W", "Wounds", 1, 10),
    Characteristic("I", "Initiative", 1, 10),
    Characteristic("A", "Attacks", 1, 10),
    Characteristic("Sv", "Save", 6, 3, "+"),
    Characteristic("Ld", "Leadership", 4, 10),
    Characteristic("Cl", "Cool", 4, 10),
    Characteristic("Wil", "Willpower", 4, 10),
    Characteristic("Int", "Intelligence", 4, 10),
)


class Progress(Record):
    """How far a fighter's XP has been turned into Advancements. Its id is the fighter's."""

    kind = "progress"
    bookkeeping = True
    refers_to = ids_of(id="fighter")

    counted: int
    """No threshold up to this XP gives a roll: it has been rolled for, or the fighter started past it."""
    rolls: tuple[int, ...] = ()
    """The totals of the Advancement rolls for which the player has yet to choose, oldest first."""
    joined_after: int = 0
    """The gang's latest reported battle when the fighter joined it."""


def _progress(turn: Turn, fighter: Fighter) -> Progress:
    return turn.state.get(Progress, fighter.id) or Progress(id=fighter.id, counted=fighter.xp)


def _update_progress(turn: Turn, fighter: Fighter, **changes: object) -> None:
    turn.set(turn.state.get(Progress, fighter.id) or turn.add(_progress(turn, fighter)), **changes)


def _has_fought(turn: Turn, fighter: Fighter) -> bool:
    """Whether a fighter has been in a crew, or their gang has had a result since they joined."""
    in_a_crew = turn.state.linked_to(Crew, (Fighter.kind, fighter.id))
    return bool(in_a_crew) or last_result(turn, fighter.gang) > _progress(turn, fighter).joined_after


def _take_back_starting_xp(turn: Turn, fighter: Fighter, taken: int) -> None:
    """Lower a fighter's starting XP, unless a threshold may have been rolled for. None gives two rolls."""
    progress = _progress(turn, fighter)
    rolled_elsewhere = builder_of(turn, fighter.gang) and _has_fought(turn, fighter)
    if not (progress.rolls or records.advancements(turn, fighter) or rolled_elsewhere):
        starting = max(0, progress.counted - taken)
        _update_progress(turn, fighter, counted=starting)
        turn.reply.say(f"Their starting XP is now {starting}.")


def note_starting_xp(turn: Turn) -> None:
    """Note each new fighter's starting XP, which gives no Advancement.

    That is the XP that they join with or, if they join with none, the first XP given by hand before any battle.
    """
    if turn.call.action == "undo_entry":
        return
    by_hand = turn.call.action == "award_xp"
    for fighter in turn.state.changed(Fighter):
        if (was := turn.before.get(Fighter, fighter.id)) is None:
            _update_progress(turn, fighter, counted=fighter.xp, joined_after=last_result(turn, fighter.gang))
        elif by_hand and not was.xp and not _has_fought(turn, fighter):
            _update_progress(turn, fighter, counted=fighter.xp)
            turn.reply.say("That is their starting XP, which gives no Advancement.")
        elif by_hand and fighter.xp < min(was.xp, _progress(turn, fighter).counted):
            _take_back_starting_xp(turn, fighter, was.xp - fighter.xp)


def carry_rolls_over(turn: Turn, veteran: Fighter, past: Turn, old: Fighter) -> None:
    """Give a veteran the Advancement rolls that were still to be chosen when the earlier campaign ended."""
    if rolls := _progress(past, old).rolls:
        _update_progress(turn, veteran, rolls=rolls)
        turn.afterwards.append(lambda: offer_advancing(turn, turn.gang(veteran.gang)))


def in_words(turn: Turn) -> list[str]:
    return [f"{rank}: {', '.join(map(str, thresholds_of(turn.rules, f'{rank} XP')))}" for rank in RANKS]


def thresholds_due(turn: Turn, fighter: Fighter) -> list[int]:
    """The thresholds that a fighter has reached, and not yet rolled for."""
    done = _progress(turn, fighter).counted
    return [xp for xp in thresholds(turn) if done < xp <= fighter.xp] if fighter.xp > done else []


def _promote(turn: Turn, fighter: Fighter, rank: str, cost: int) -> None:
    turn.set(fighter, type=rank)
    turn.add(Advancement(id=0, fighter=fighter.id, name=f"Promotion to {rank}", cost=cost))
    turn.reply.say(f"{strong(fighter.name)} is now a {rank}." + (f" Cost +{cost}." if cost else ""))
    roll_for_promotion(turn, turn.latest(fighter))


def _roll(turn: Turn, fighter: Fighter, threshold: int) -> None:
    _update_progress(turn, fighter, counted=threshold)
    if fighter.type in (PROSPECT, JUVE) and threshold >= number_of(turn, "Prospect promotion XP"):
        _promote(turn, fighter, SPECIALIST, number_of(turn, "Prospect promotion cost"))
        return
    roll = roll_for(turn, ADVANCEMENTS)
    _update_progress(turn, fighter, rolls=(*_progress(turn, fighter).rolls, roll.total))
    rolled = f"{strong(row_at(turn, ADVANCEMENTS, roll.total).name)}, or anything lower {aside(roll)}"
    if switches.ADVANCEMENTS.of(turn.campaign) != "all":
        rolled = f"an Advancement to choose {aside(roll)}"
    turn.reply.say(
        f"{strong(fighter.name)}, at {threshold} XP: {rolled}", *house_wording(turn, ADVANCEMENTS, roll.total)
    )
    if fighter.type in (GANGER, SPECIALIST) and threshold >= number_of(turn, "Ganger promotion XP"):
        _promote(turn, fighter, CHAMPION, 0)


def roll_advancements(turn: Turn, fighter: Fighter) -> None:
    """Roll for each threshold that a fighter has reached. A gang that is kept in a builder is told to roll there."""
    reached = thresholds_due(turn, fighter)
    if reached and (builder := builder_of(turn, fighter.gang)):
        _update_progress(turn, fighter, counted=reached[-1])
        turn.reply.say(
            f"{strong(fighter.name)} has {counted(len(reached), 'Advancement')} to take in {builder}."
        )
        return
    for threshold in reached:
        _roll(turn, turn.latest(fighter), threshold)


def choices(turn: Turn, fighter: Fighter) -> list[Option]:
    """The Advancements open to a fighter for their oldest roll: its row's and every lower row's, best first."""
    rolls = _progress(turn, fighter).rolls
    table = as_played(turn, ADVANCEMENTS)
    found = list[Option]()
    reached = [total for total in table.totals if total <= max(rolls[0], table.totals[0])] if rolls else []
    for row in {row.name: row for row in map(table.row, reversed(reached))}.values():
        if (effect := effect_of(ADVANCEMENTS, row)) is None:
            found.append(Option(row.name, cost=0))
            continue
        cost = number_of(turn, f"Advancement {effect.roll} cost")
        open_keys = records.within_limits(turn, fighter, dict.fromkeys(effect.raises, 1))
        found += [Option(CHARACTERISTICS[key].name, cost=cost, raises=key) for key in open_keys]
        found += [Option(skill, cost=cost) for skill in effect.skills]
    if not rolls:
        return []
    own = [
        as_option(one)
        for one in own_advancements(turn)
        if one.roll <= rolls[0] and is_open_to(turn, fighter, one)
    ]
    books = [option for option in found if books_stands(turn, option.name, option.raises)]
    return [*own, *books][:MOST_OPTIONS] or [Option("Nothing, for want of a higher roll", cost=0)]


def _gain(turn: Turn, fighter: Fighter, choice: Option, skill: str | None = None) -> None:
    add_advancement(turn, fighter, choice, skill)
    _update_progress(turn, fighter, rolls=_progress(turn, fighter).rolls[1:])


def standing(turn: Turn, fighter: Fighter) -> str:
    ranks = thresholds(turn)
    rank = next((rank for xp, rank in reversed(list(ranks.items())) if xp <= fighter.xp), RANKS[0])
    if waiting := len(thresholds_due(turn, fighter)):
        return f"{rank}, with {counted(waiting, 'Advancement')} to roll in the Post-cycle step."
    following = next((xp for xp in ranks if xp > max(fighter.xp, _progress(turn, fighter).counted)), None)
    return f"{rank}. The next Advancement is at {following} XP." if following else f"{rank}."


def show_standing(turn: Turn, fighter: Fighter) -> None:
    if fighter.fate == "alive" and records.gains_xp(turn, fighter):
        turn.reply.show(standing(turn, fighter))


def _advance(turn: Turn, fighter: Fighter, advancement: str | None, skill: str | None) -> None:
    turn.reply.title = f"{fighter.name} gains an Advancement"
    if not _progress(turn, fighter).rolls:
        if not (reached := thresholds_due(turn, fighter)):
            raise Refusal(
                f"{fighter.name} has {fighter.xp} XP, and no Advancement waiting. {standing(turn, fighter)}"
            )
        forbid(turn, f"I roll for {fighter.name}'s Advancement in the Post-cycle step, as this cycle closes.")
        _roll(turn, fighter, reached[0])
        offer_advancing(turn, turn.gang(fighter.gang))
        return
    open_to = choices(turn, fighter)
    if not advancement:
        answers = {f"{choice.name} (+{choice.cost})": {"advancement": choice.name} for choice in open_to}
        ask(turn, f"Choose an Advancement for {fighter.name}.", answers=answers)
    by_key = {fold(choice.raises): choice for choice in open_to if choice.raises}
    what = f"Advancement open to {fighter.name}"
    _gain(turn, fighter, by_key.get(fold(advancement)) or find(advancement, open_to, what), skill)
    turn.reply.say(summary(turn, turn.latest(fighter)))


def _choosing(turn: Turn, gang: Gang) -> list[Fighter]:
    fighters = [] if builder_of(turn, gang.id) else records.roster(turn, gang.id)
    return [fighter for fighter in fighters if fighter.with_gang and choices(turn, fighter)]


def offer_advancing(turn: Turn, gang: Gang) -> None:
    offered = any(offer.call == choose_advancements(gang.id) for offer in turn.reply.offers)
    if not offered and (fighters := _choosing(turn, gang)):
        turn.reply.show("", f"With an Advancement to choose: {records.names(fighters)}.")
        turn.reply.offer("Advancements", choose_advancements(gang.id), "main")


def _key(choice: Option) -> str:
    """A choice's value in a form. It is not a position, so it means the same if the list of choices changes."""
    return shortened(f"{choice.cost} {choice.name}", 100)


@action("choose_advancements", "open", of=EDITION_BOOKS, shown="receipt")
def choose_advancements(turn: Turn, gang: int) -> None:
    owner = acting_gang(turn, gang)
    require_books_here(turn, owner, "take Advancements")
    if not (fighters := _choosing(turn, owner)[:MOST_QUESTIONS]):
        raise Refusal(f"Nobody in {owner.name} has an Advancement to choose.")
    open_to = {
        fighter.id: {_key(choice): choice for choice in choices(turn, fighter)} for fighter in fighters
    }
    questions = (
        Question(
            key=f"fighter {fighter.id}",
            label=fighter.name,
            options={key: f"{choice.name} (+{choice.cost})" for key, choice in open_to[fighter.id].items()},
            most=1,
        )
        for fighter in fighters
    )
    answers = fill(turn, f"Advancements of {owner.name}", choose_advancements(gang), *questions)
    chosen = [(f, open_to[f.id][key]) for f in fighters for key in answers.picks(f"fighter {f.id}")]
    if not chosen:
        raise Refusal("Nothing was picked, so nothing was changed.")
    for fighter, choice in chosen:
        _gain(turn, fighter, choice)
    turn.reply.title = deed(owner.name, f"advances {records.names(fighter for fighter, _ in chosen)}")
    offer_advancing(turn, owner)


ADVANCING = Advancing(
    advance=_advance,
    names=lambda turn, fighter: [choice.name for choice in choices(turn, fighter)],
    on_sale=lambda *_: {},
    remind=offer_advancing,
)


def line_of_succession(turn: Turn, roster: list[Fighter]) -> list[Fighter]:
    """Champions, or else anyone who may lead: the best Leadership first, and then the most XP."""
    heirs = [f for f in roster if f.type == CHAMPION] or roster
    return sorted(heirs, key=lambda heir: (-(records.current(turn, heir, "Ld") or 0), -heir.xp))
