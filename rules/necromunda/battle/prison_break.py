"""Prison Break: in a campaign, as a rescue, or on its own."""

from pydantic import BaseModel

from rules.core.base.notation import parse
from rules.core.base.refusals import Refusal
from rules.core.base.report import Call, Offer, Question
from rules.core.base.text import aside, counted, strong
from rules.core.campaign.amounts.amount import Quantity
from rules.core.campaign.amounts.named import number_of, quantity_of, quote
from rules.core.campaign.battles.lineup import fighting_gang, find_battle, headline, refuse_if_void
from rules.core.campaign.battles.reporting import Result, record_result
from rules.core.campaign.battles.results import follow, reverse_if_outdated
from rules.core.campaign.battles.score import asking
from rules.core.campaign.battles.steps import BattleStep, carry_on
from rules.core.engine.actions import action
from rules.core.engine.asking import ask
from rules.core.engine.forms import fill
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Figures, Gang
from rules.necromunda.basics import SEQUENCES
from rules.necromunda.battle.crews import crew_of, drawable, eligible, members, update_crew
from rules.necromunda.battle.picking import EXTRA_FIGHTER
from rules.necromunda.battle.rewards.paying import pay_out, with_bonuses
from rules.necromunda.battle.scenarios import load_scenarios
from rules.necromunda.challenges.rescues import PRISON_BREAK, end_rescue, prisoners, rescue_in
from rules.necromunda.fighters.hired_guns import is_hired_for, is_on_hire
from rules.necromunda.fighters.records import Fighter, as_options, everyone, give_xp, has_roster, names
from rules.necromunda.fighters.totals import headcount

SCENARIO = load_scenarios(__package__, "prison_break", SEQUENCES)[PRISON_BREAK]
DEFENDERS_REPUTATION = "Prison Break defender Reputation"
ESCAPES = "escapes"


class Escapes(BaseModel):
    """Who escaped, as it is noted in the journal."""

    named: list[int]
    others: int
    captives: int


def attacker_wins(escaped: int, captives: int) -> bool:
    return 2 * escaped >= captives


def _verdict(escaped: int, captives: int) -> str:
    winner = "attacker" if attacker_wins(escaped, captives) else "defender"
    return f"{escaped} of {counted(captives, 'Captive')} escaped, so the {strong(winner)} wins."


def _brief(turn: Turn, *_: object) -> None:
    turn.reply.title = PRISON_BREAK
    for written in SCENARIO.briefing:
        paragraph = quote(turn, written)
        topic, colon, text = paragraph.partition(": ")
        turn.reply.show("", f"{strong(topic + ':')} {text}" if colon else paragraph)


def _search_for_code(turn: Turn) -> None:
    roll = turn.dice.roll("D6")
    needs = number_of(turn, "Prison Break door code needs")
    found = roll.total >= needs
    turn.reply.title = "A door code is found" if found else "No door code"
    outcome = "It opens any one locked door, once." if found else f"That needs a {needs}+."
    turn.reply.say(f"{outcome} {aside(roll)}")


def _call_reinforcements(turn: Turn) -> int:
    number, dice = quantity_of(turn, "Prison Break Reinforcements").roll(turn)
    turn.reply.title = f"Reinforcements: {counted(number, 'random fighter')}"
    turn.reply.say(f"The defender brings on {number}.{dice}")
    return number


# In a campaign


def _defenders(battle: Battle) -> list[int]:
    return battle.enemies_of(battle.teams[battle.attacker or 0].gangs[0])


def _door_code(turn: Turn, battle: Battle, gang: Gang) -> None:
    _search_for_code(turn)
    turn.entry.always_kept = True


def _reinforcements(turn: Turn, battle: Battle, gang: Gang) -> None:
    number = _call_reinforcements(turn)
    turn.entry.always_kept = True
    for defender in _defenders(battle)[:1]:
        if on_table := crew_of(turn, battle, defender).fighters:
            reserves = drawable(turn, (f for f in eligible(turn, battle, defender) if f.id not in on_table))
            arrivals = turn.dice.pick(reserves, number)
            update_crew(turn, battle, defender, fighters=(*on_table, *(fighter.id for fighter in arrivals)))
            if arrivals:
                turn.reply.say(f"Arriving: {strong(names(arrivals))}.")
            else:
                turn.reply.say("The Reinforcements deck is empty.")


def _attacker(turn: Turn, battle: Battle, gang: Gang) -> Gang:
    """The gang whose fighters are the Captives. A battle that was only reported may not say, so that is asked."""
    if battle.attacker is not None:
        return turn.gang(battle.teams[battle.attacker].gangs[0])
    suspects = (turn.gang(team.gangs[0]) for team in battle.teams if team.gangs)
    offers = [
        Offer(label=each.name, call=enter_escapes(battle.id, gang.id, each.id), weight="main", once=True)
        for each in suspects
    ]
    raise Refusal("Whose fighters were the Captives, who tried to break out?", offers=offers)


def _possible_captives(turn: Turn, battle: Battle, attacker: Gang) -> tuple[int, int]:
    """The fewest and the most Captives that there can have been, if their crew was not rolled here."""
    held = prisoners(turn, battle)
    if any(fighter.fate == "sold" for fighter in held):
        fewest, most = _span(quantity_of(turn, "Prison Break Hive Scum"))
        return len(held) + fewest, len(held) + most
    fewest, most = (max(len(held), size) for size in _span(SCENARIO.attacker.size))
    as_attacker = battle.model_copy(update={"attacker": battle.team_of(attacker.id)})
    extras = 1 if EXTRA_FIGHTER(turn, as_attacker, attacker) else 0
    extras += sum(is_hired_for(f, battle) for f in everyone(turn, attacker.id) if is_on_hire(turn, f))
    if has_roster(turn, attacker.id):
        fewest = min(fewest, len(held) + len(drawable(turn, eligible(turn, battle, attacker.id))))
    elif heads := headcount(turn, attacker):
        fewest = min(fewest, heads)
    return max(1, fewest), most + extras


def _span(size: Quantity) -> tuple[int, int]:
    """The least and the most that a crew's dice can come to."""
    dice = parse(size)
    least = most = dice.constant
    for pool in dice.pools:
        ends = [abs(pool.keep or pool.count) * face * pool.times for face in (1, pool.sides)]
        least += min(ends)
        most += max(ends)
    return max(0, least), max(0, most)


def _ask_who_escaped(
    turn: Turn, battle: Battle, attacker: Gang, gang: Gang
) -> tuple[list[Fighter], int, int, Figures]:
    """The named fighters who escaped, how many escaped in all, out of how many, and any score that the club keeps."""
    gangs = asking.own_first(battle.teams, gang.id)
    gives_score = battle.status == "started" and asking.has_a_score(turn, battle.week)
    crew = crew_of(turn, battle, attacker.id)
    known = members(turn, battle, attacker.id)
    if not known:
        known = [*prisoners(turn, battle), *eligible(turn, battle, attacker.id)]
    nameless = not known or (crew.size or 0) > len(crew.fighters) or any(f.fate == "sold" for f in known)
    how_many = "How many Hive Scum escaped" if known else "How many escaped"
    fewest, most = _possible_captives(turn, battle, attacker)
    size = Question(
        key="captives", label="How many Captives were there", hint=f"From {fewest} to {most}.", required=True
    )
    answers = fill(
        turn,
        f"Captives of {attacker.name}",
        turn.call,
        None if crew.size else size,
        Question(key="escaped", label="Who escaped", options=as_options(known)),
        Question(key="others", label=how_many, required=not known) if nameless else None,
        *(asking.score_questions(turn, 1, asking.score_hint(turn, gangs)) if gives_score else ()),
        dice="If no more than one escaped, the defender's Reputation.",
    )
    captives = crew.size or answers.number("captives", most, fewest) or fewest
    named = [fighter for fighter in known if fighter.id in answers.ids("escaped")]
    most_nameless = captives - len(crew.fighters) if crew.size else captives
    escaped = len(named) + (answers.number("others", most_nameless) or 0)
    if escaped > captives:
        raise Refusal(f"{escaped} cannot escape when there were only {counted(captives, 'Captive')}.")
    # The escapes decide the result, so a score that goes against it is not asked about.
    typed = asking.SURE + asking.typed_score(turn, answers, gangs) if gives_score else None
    return named, escaped, captives, asking.read_figures(turn, typed, gangs, "")


def _escapes_step(turn: Turn, battle: Battle, gang: Gang) -> None:
    take_escapes(turn, battle, gang, _attacker(turn, battle, gang))


@action("enter_escapes", of=SEQUENCES)
def enter_escapes(
    turn: Turn,
    battle: int,
    gang: int | None = None,
    attacker: int | None = None,
    result: str | None = None,
    side: str | None = None,
    winning_side: str | None = None,
) -> None:
    """Who escaped, from a player who has just said who the Captives were, or pressed a `result`."""
    fought = find_battle(turn, battle)
    own = fighting_gang(turn, fought, gang, "For which gang?")
    refuse_if_void(turn, fought)
    if not _escapes_left(turn, fought, own):
        raise Refusal(f"Who escaped is done already, or is not part of battle {battle}.")
    turn.form.about = [headline(turn, fought)]
    is_open = fought.attacker is None and attacker in fought.gangs
    captives_of = turn.gang(attacker) if attacker and is_open else _attacker(turn, fought, own)
    with turn.step(ESCAPES, battle):
        take_escapes(turn, fought, own, captives_of, result)
    if not turn.reply.subject:
        carry_on(turn, fought, None)


def take_escapes(
    turn: Turn, battle: Battle, gang: Gang, attacker: Gang, pressed: str | None = None
) -> Escapes:
    reverse_if_outdated(turn, battle, "rescue", None)
    named, escaped, captives, figures = _ask_who_escaped(turn, battle, attacker, gang)
    won = attacker_wins(escaped, captives)
    result = "win" if won == (battle.team_of(gang.id) == battle.team_of(attacker.id)) else "loss"
    if battle.status == "started" and pressed not in (None, result):
        ask(
            turn,
            f"You pressed a {pressed} for {gang.name}, but {_verdict(escaped, captives)} Which is right?",
            answers={f"It is a {result}": {"result": result}},
            also=[turn.reply.if_refused] if turn.reply.if_refused else [],
        )
    if battle.status == "reported" and won != (attacker.id in battle.winners):
        raise Refusal(
            f"With {attacker.name} as the Captives: {_verdict(escaped, captives)}",
            f"That is not how battle {battle.id} was reported. Retract it, or have an Arbitrator correct it.",
        )
    battle = turn.set(battle, attacker=battle.team_of(attacker.id))
    update_crew(turn, battle, attacker.id, broke_out=won)
    entered = Escapes(named=[fighter.id for fighter in named], others=escaped - len(named), captives=captives)
    with turn.step(ESCAPES, battle.id, inputs=entered.model_dump()):
        pass
    turn.reply.say(_verdict(escaped, captives))
    end_rescue(turn, battle, [fighter for fighter in prisoners(turn, battle) if fighter in named])
    xp = number_of(turn, "Prison Break escape XP")
    if earners := [fighter for fighter in named if give_xp(turn, fighter, xp)]:
        turn.reply.say(f"+{xp} XP: {names(earners)}.")
    if escaped:
        pay_out(turn, battle, attacker, with_bonuses(turn, battle, attacker, {"reputation": escaped}))
    for defender in (turn.gang(number) for number in _defenders(battle) if escaped <= 1):
        reputation, dice = quantity_of(turn, DEFENDERS_REPUTATION).roll_once(turn, battle, "prison held")
        turn.reply.say(f"No more than one got out, which is worth {reputation} Reputation{dice}.")
        pay_out(turn, battle, defender, with_bonuses(turn, battle, defender, {"reputation": reputation}))
    if battle.status == "started":
        defending_team = next(n for n in range(len(battle.teams)) if n != battle.attacker)
        winning_team = battle.attacker if won else defending_team
        result = "win" if battle.team_of(gang.id) == winning_team else "loss"
        winner = None if len(battle.teams) == 2 else attacker.id if won else _defenders(battle)[0]
        sides = turn.call.args.get("side"), turn.call.args.get("winning_side")
        record_result(turn, battle, Result(gang, result, winner, *sides, figures=figures))
    else:
        turn.reply.title = f"Battle {battle.id}: {escaped} of {captives} escaped"
    return entered


def check_result(turn: Turn, battle: Battle) -> None:
    """Keep a Prison Break in line with its result.

    If a corrected result contradicts who escaped, take back what the escapes gave, so that they are entered again.
    """
    if battle.scenario == PRISON_BREAK and battle.winner is None:
        raise Refusal(f"{PRISON_BREAK} has no draws: unless half of the Captives escape, the defender wins.")
    for gang in battle.gangs:
        broke_out = crew_of(turn, battle, gang).broke_out
        still_fits = battle.scenario == PRISON_BREAK and broke_out == (gang in battle.winners)
        if broke_out is not None and not still_fits:
            reverse_if_outdated(turn, battle, ESCAPES, None)
    if (rescue := rescue_in(turn, battle)) and _escapes_left(turn, battle, turn.gang(rescue.challenger)):
        won = rescue.challenger in battle.winners

        def go_by_the_result() -> None:
            """Until somebody says who escaped, a win frees all of the prisoners and a loss none."""
            end_rescue(turn, battle, prisoners(turn, battle) if won else [])

        follow(turn, battle, "rescue", {"won": won}, go_by_the_result)


def result_form(turn: Turn, battle: Battle) -> Call | None:
    """The form takes over the result that was pressed, to check it against who escaped."""
    pressed = {name: turn.call.args.get(name) for name in ("gang", "result")}
    return enter_escapes(battle.id, **pressed) if battle.scenario == PRISON_BREAK else None


def _being_played(turn: Turn, battle: Battle, gang: Gang) -> bool:
    return battle.scenario == PRISON_BREAK and battle.status == "started"


def _escapes_left(turn: Turn, battle: Battle, gang: Gang) -> bool:
    crews = (crew_of(turn, battle, number) for number in battle.gangs)
    return battle.scenario == PRISON_BREAK and all(crew.broke_out is None for crew in crews)


STEPS = (
    BattleStep("briefing", "Briefing", _brief, _being_played, "during", shared=True),
    BattleStep("code", "Door code", _door_code, _being_played, "during", shared=True),
    BattleStep("reinforcements", "Reinforcements", _reinforcements, _being_played, "during", shared=True),
    BattleStep(ESCAPES, "Who escaped", _escapes_step, _escapes_left, "either", shared=True),
)


# On its own: nothing is recorded, so the buttons carry all that there is to know.


def _offer_rolls(turn: Turn, captives: int) -> None:
    turn.reply.offer("Door code", free_door_code(captives))
    turn.reply.offer("Reinforcements", free_reinforcements(captives))
    turn.reply.offer("Who escaped", free_escapes(captives), "main")


@action("play_prison_break", "nothing")
def play_prison_break(turn: Turn) -> None:
    winner, rolls = turn.dice.roll_off()
    captives = turn.dice.roll(SCENARIO.attacker.size)
    chooser = "Your opponent chooses" if winner else "You choose"
    turn.reply.footer = "Necromunda, 2023 edition"
    turn.reply.show(
        f"Roll-off: {rolls[0].total} against {rolls[1].total}. {chooser} who attacks.",
        f"The attacker draws {strong(counted(captives.total, 'Captive'))} at random {aside(captives)}, "
        f"and the defender {strong(f'{SCENARIO.defender.size} Sentries')}.",
    )
    _brief(turn)
    _offer_rolls(turn, captives.total)


@action("free_door_code", "nothing")
def free_door_code(turn: Turn, captives: int) -> None:
    _search_for_code(turn)
    _offer_rolls(turn, captives)


@action("free_reinforcements", "nothing")
def free_reinforcements(turn: Turn, captives: int) -> None:
    _call_reinforcements(turn)
    _offer_rolls(turn, captives)


@action("free_escapes", "nothing")
def free_escapes(turn: Turn, captives: int) -> None:
    question = Question(key="escaped", label=f"How many of the {captives} Captives escaped", required=True)
    answers = fill(
        turn,
        PRISON_BREAK,
        free_escapes(captives),
        question,
        dice="If no more than one escaped, the defender's Reputation.",
    )
    escaped = answers.number("escaped", captives) or 0
    turn.reply.title = f"{PRISON_BREAK}: the result"
    turn.reply.show(
        _verdict(escaped, captives),
        quote(
            turn, f"Attacker: +{escaped} Reputation, and <Prison Break escape XP> XP for each who escaped."
        ),
    )
    if escaped <= 1:
        reputation, dice = quantity_of(turn, DEFENDERS_REPUTATION).roll(turn)
        turn.reply.show(f"Defender: +{reputation} Reputation.{dice}")
    xp = number_of(turn, "Prison Break defender XP")
    turn.reply.show(f"Defending fighters earn {xp} XP for each Captive that they took Out of Action.")
