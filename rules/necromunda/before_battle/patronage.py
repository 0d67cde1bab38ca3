"""House Patronage: credits that an underdog spends on one battle, in place of extra gang tactics."""

import re
from collections import Counter
from dataclasses import dataclass

from rules.core.base.names import choose
from rules.core.base.refusals import Refusal
from rules.core.base.report import Question
from rules.core.base.text import counted, listed, quoted, strong
from rules.core.campaign.amounts.named import number_of, quote, quoting
from rules.core.campaign.battles.steps import carry_on
from rules.core.campaign.rulings import Ruling
from rules.core.campaign.uses import times_used, use
from rules.core.engine.actions import action
from rules.core.engine.asking import forbid
from rules.core.engine.forms import EMPTY_FORM, Answers, fill
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang
from rules.necromunda.bans import check_ban
from rules.necromunda.basics import SEQUENCES
from rules.necromunda.battle.crews import note_for_the_table, update_crew
from rules.necromunda.battle.underdogs import EXTRA_TACTICS, GANG_RATING, Gap, gap_in, gap_of
from rules.necromunda.before_battle.hiring import AGENT, HUNTER, SCUM, take_on
from rules.necromunda.before_battle.shared import about_to_fight
from rules.necromunda.fighters.records import BRUTE, GANGER, HANGER_ON, JUVE
from rules.necromunda.fighters.roster import check_type

PATRONAGE = "House Patronage"
MOST_LINES = 20
SETTING = Ruling(
    "house-patronage",
    "Do underdogs have House Patronage?",
    {
        "no": "An underdog draws extra gang tactics, however wide the gap.",
        "yes": quoting(
            "At a gap of <Patronage gap> or more, an underdog instead has credits to spend on that battle."
        ),
    },
)


@dataclass(frozen=True)
class Aid:
    name: str
    one: str
    many: str

    def most(self, turn: Turn) -> int:
        return number_of(turn, f"Patronage {self.name} limit")

    def cost(self, turn: Turn) -> int:
        return number_of(turn, f"Patronage {self.name} cost")


BONUS_XP = Aid("XP", "more XP for all who take part", "more XP for all who take part")
TACTICS = tuple(
    Aid(name, name, f"{name}s")
    for name in ("random tactic", "chosen tactic", "random Underdog tactic", "chosen Underdog tactic")
)
AIDS = (*TACTICS, BONUS_XP)
LIMITED = (SCUM, GANGER, HUNTER, "Dramatis Personae", AGENT)
CALLINGS = (*LIMITED, JUVE, BRUTE, HANGER_ON)
LEAST_OF_ANY = 10
"""The least cost that is accepted for a fighter. A smaller number was probably meant as a count."""
_FIGHTER = re.compile(r"(.{0,60}[^\s,;:])[\s,;:]+([0-9]{1,6})(?: ?(?:cr|creds?|credits?))?", re.I)


def _is_spent(turn: Turn, battle: Battle) -> bool:
    return any(times_used(turn, gang, PATRONAGE, battle.id) for gang in battle.gangs)


def _budget(turn: Turn, battle: Battle, gang: int) -> int:
    """A gang's Patronage credits. The gap between the crews decides if it has any, and that in Gang Rating how many."""
    if SETTING.of(turn.campaign) == "no" or _is_spent(turn, battle):
        return 0
    gap = gap_of(turn, battle)
    ratings = gap_in(turn, battle, GANG_RATING)
    is_wide = gap and gap.credits >= number_of(turn, "Patronage gap")
    if not (gap and ratings and is_wide and gap.underdog == ratings.underdog):
        return 0
    step = number_of(turn, "Patronage step")
    return ratings.credits // step * step if gang in gap.underdog.gangs else 0


def in_place_of_tactics(turn: Turn, battle: Battle, gap: Gap) -> str | None:
    if _is_spent(turn, battle):
        return f"{PATRONAGE} has been spent, in place of more tactics."
    if budget := _budget(turn, battle, gap.underdog.gangs[0]):
        return f"It has {strong(f'{budget:,} credits')} of {PATRONAGE} to spend, under My turn."
    return None


def offer_patronage(turn: Turn, battle: Battle, gang: Gang) -> None:
    if _budget(turn, battle, gang.id):
        turn.reply.offer(PATRONAGE, spend_patronage(battle.id, gang.id), "main")


def _aid_question(turn: Turn, budget: int) -> Question:
    options = {
        f"{AIDS.index(aid)} {n}": f"{counted(n, aid.one, aid.many)} ({n * aid.cost(turn):,})"
        for aid in (AIDS if turn.rules[EXTRA_TACTICS] else (BONUS_XP,))
        for n in range(1, min(aid.most(turn), budget // aid.cost(turn)) + 1)
    }
    hint = f"You have {budget:,} credits in all, and what you leave is lost."
    return Question(key="aid", label="Tactics and XP", hint=hint, options=options)


def _aid_picked(turn: Turn, answers: Answers) -> Counter[Aid]:
    picked: Counter[Aid] = Counter()
    for which, number in map(str.split, answers.picks("aid")):
        picked[AIDS[int(which)]] += int(number)
    for aid, total in picked.items():
        if total > aid.most(turn):
            forbid(turn, f"{PATRONAGE} buys at most {counted(aid.most(turn), aid.one, aid.many)}.")
    return picked


def _fighters_named(turn: Turn, gang: Gang, answers: Answers) -> list[tuple[str, int]]:
    fighters = []
    for line in answers.lines("fighters", MOST_LINES):
        if not (parts := _FIGHTER.fullmatch(line)):
            raise Refusal(f"I cannot read {quoted(line)}. Write it as in: Hive Scum 45")
        check_ban(turn, gang, "hire")
        check_type(turn, calling := choose(parts[1], CALLINGS, "fighter that a patron sends"))
        least = number_of(turn, f"{calling} cost") if calling in (SCUM, HUNTER, AGENT) else LEAST_OF_ANY
        if (cost := int(parts[2])) < least:
            raise Refusal(
                f"{quoted(line)}: the number is one fighter's cost, which is at least {least}. Give each a line."
            )
        fighters.append((calling, cost))
    limits = {calling: number_of(turn, f"Patronage {calling} limit") for calling in LIMITED}
    limits |= {JUVE: 1} if gang.house == "Palanite Enforcers" else {}
    for calling, number in Counter(calling for calling, _ in fighters).items():
        if number > limits.get(calling, number):
            forbid(turn, f"{PATRONAGE} sends at most {limits[calling]} of those: {calling}.")
    return fighters


@action("spend_patronage", of=SEQUENCES)
def spend_patronage(turn: Turn, battle: int, gang: int) -> None:
    started, own = about_to_fight(turn, battle, gang)
    if not (budget := _budget(turn, started, gang)):
        raise Refusal(f"{own.name} has no {PATRONAGE} to spend in battle {battle}.")
    hint = quote(turn, "One to a line, with kit: Hive Scum 45. A House Agent is <House Agent cost> and kit.")
    box = Question(key="fighters", label="Fighters for this battle", hint=hint, long=True)
    title = f"{PATRONAGE}: {budget:,} credits"
    call = spend_patronage(battle, gang)
    answers = fill(turn, title, call, _aid_question(turn, budget), box)
    aid = _aid_picked(turn, answers)
    fighters = _fighters_named(turn, own, answers)
    if not (aid or fighters):
        raise Refusal(EMPTY_FORM)
    spent = sum(kind.cost(turn) * number for kind, number in aid.items()) + sum(cost for _, cost in fighters)
    if spent > budget:
        forbid(turn, f"That comes to {spent:,} credits, and {PATRONAGE} gives {own.name} {budget:,}.")
    with turn.step("patronage", battle):
        use(turn, gang, PATRONAGE, battle)
        update_crew(turn, started, gang, bonus_xp=aid[BONUS_XP])
        if bought := listed(counted(number, kind.one, kind.many) for kind, number in aid.items()):
            note_for_the_table(turn, started, gang, f"{PATRONAGE} gives {own.name} {bought}.")
        for calling, cost in fighters:
            take_on(turn, started, own, calling, cost, PATRONAGE)
    turn.reply.title = f"Battle {battle}: {own.name} spends {spent:,} credits of {PATRONAGE}"
    carry_on(turn, started, own)
