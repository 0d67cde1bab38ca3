"""What Territories pay after a battle. Each payment is a consequence of its own, so a correction redoes no other."""

from collections.abc import Callable
from functools import partial

from rules.core.base.dice import Roll
from rules.core.base.text import aside, strong
from rules.core.campaign.amounts.named import number_of
from rules.core.campaign.battles.kept_rolls import draw, kept_roll, remember, roll_once
from rules.core.campaign.battles.results import earlier_result, follow
from rules.core.campaign.battles.steps import battle_of
from rules.core.campaign.calendar import is_side_week
from rules.core.campaign.gangs import active_gangs
from rules.core.campaign.income import Income, gain
from rules.core.campaign.uses import times_used, use
from rules.core.engine.decisions import Decision, topic
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang
from rules.dominion.boons.book import KINDS, Boons, boons_for
from rules.dominion.points import EARNINGS, GIVES_RECRUITS, PAYS_CREDITS
from rules.dominion.takings import SUITS, Takings, takings_of
from rules.necromunda.basics import CREDITS
from rules.necromunda.battle.injuries import injure, lay_up
from rules.necromunda.fighters.harm import Harm
from rules.necromunda.fighters.hired_guns import is_gang_fighter
from rules.necromunda.fighters.records import GANGER, JUVE, Fighter, people
from rules.necromunda.trade.recruits import offer_recruit

RANKS = (*map(str, range(2, 11)), "Jack", "Queen", "King", "Ace")
FIRST_JOKER = len(RANKS) * len(SUITS)
"""Cards are numbered from 0, and the two Jokers come last."""
DOME_DICE = range(2, 7)
NO_BOONS = Boons()


def battle_that_keeps_dice(turn: Turn, battle: Battle, gang: int) -> Battle:
    """A gang's income dice stand until a battle counts, so retracting a report does not roll them again."""
    for earlier in turn.state.latest_first(Battle, ("gang", gang)):
        if earlier.id < battle.id:
            if earlier.status != "void":
                break
            battle = earlier
    return battle


def _double(roll: Roll) -> bool:
    return len(set(roll.faces)) < len(roll.faces)


def _random_fighter(turn: Turn, gang: Gang) -> Fighter | None:
    fit = [f for f in people(turn, gang.id) if is_gang_fighter(turn, f) and not f.critical]
    return next(iter(turn.dice.pick(fit)), None)


class _Payday:
    """Pays one gang for its Territories after one battle."""

    def __init__(self, turn: Turn, battle: Battle, takings: Takings) -> None:
        self.turn = turn
        self.battle = battle
        self.takings = takings
        self.gang = turn.gang(takings.gang)
        self.keeper = battle_that_keeps_dice(turn, battle, takings.gang)
        paying = {} if is_side_week(turn, battle.week) else takings.territories
        self.boons = {number: boons_for(turn.state, self.gang, name) for number, name in paying.items()}
        self.payee = self.gang
        dens = (number for number, boons in self.boons.items() if boons.twist == "card and Joker")
        others = [gang.id for gang in active_gangs(turn) if gang.id != self.gang.id]
        if turn.rules[PAYS_CREDITS] and others and any(self._card(den) >= FIRST_JOKER for den in dens):
            self.payee = turn.gang(draw(turn, self.keeper, f"{self.gang.id} Joker", others))

    def _card(self, number: int) -> int:
        return draw(self.turn, self.keeper, f"{self.gang.id} card {number}", range(FIRST_JOKER + 2))

    def _roll(self, purpose: object, dice: str) -> Roll:
        return roll_once(self.turn, self.keeper, f"{self.gang.id} {purpose}", dice)

    def _dice(self, number: int, boons: Boons) -> str:
        takings = self.takings
        more = {"runners": takings.runners, "bond": len(takings.territories) - 1}.get(boons.twist)
        barred = {"outlaws": not takings.outlaw, "winners": self.gang.id not in self.battle.winners}
        if barred.get(boons.twist):
            return ""
        if boons.twist == "workers":
            return f"{1 + takings.workers.get(number, 0)}D6x10"
        dice = boons.dice(takings.territories.values())
        if dice and (rolled := self._rolled_as_a_house_rule(number)):
            return rolled.notation
        return f"({dice.removesuffix('x10')}+{more})x10" if more else dice

    def _rolled_as_a_house_rule(self, number: int) -> Roll | None:
        """A house Territory pays as it did when the result came in, however it has been edited since."""
        if self.takings.territories[number] in KINDS or not earlier_result(self.turn, self.battle):
            return None
        return kept_roll(self.turn, self.keeper, f"{self.gang.id} {number}")

    def _follow(self, name: str, dice: str, apply: Callable[[], None]) -> None:
        inputs = {"dice": dice, "to": self.payee.id, "week": self.battle.week} if dice else None
        follow(self.turn, self.battle, f"{name} {self.gang.id}", inputs, apply)

    def settle(self, number: int, name: str) -> None:
        """Pay for a Territory that the gang held, or take the pay back if a correction says that it did not."""
        boons = self.boons.get(number, NO_BOONS)
        rules = self.turn.rules
        dice = ""
        if rules[PAYS_CREDITS]:
            dice = "card" if "card" in boons.twist else self._dice(number, boons)
        usual = boons_for(self.turn.state, self.gang, name) if boons is NO_BOONS else boons
        if usual.twist == "corpses":
            for corpse in range(_deaths(self.turn, self.battle)):
                purpose = f"corpse {corpse} {number}"
                self._follow(purpose, dice, partial(self._collect, purpose, name, dice, ""))
        elif usual.income or usual.by_links or usual.twist:
            collect = self._show_card if dice == "card" else self._collect
            self._follow(f"income {number}", dice, partial(collect, number, name, dice, boons.twist))
        if usual.recruit:
            inputs = {"dice": "2D6"} if boons.recruit and rules[GIVES_RECRUITS] else None
            recruit = partial(self._recruit, number, name)
            follow(self.turn, self.battle, f"recruit {number} {self.gang.id}", inputs, recruit)

    def _collect(self, purpose: object, name: str, dice: str, twist: str) -> None:
        turn = self.turn
        if twist == "gamble":
            question = f"{self.gang.name}: how many D6×10 from the {name}? A double pays nothing, and injures someone."
            gamble.put(
                turn, self.gang.id, question, default="2", before_battle=True, to=self.payee.id, name=name
            )
            return
        roll = self._roll(purpose, dice)
        credits = 0 if twist == "no doubles" and _double(roll) else max(0, roll.total)
        _pay(turn, self.battle, self.payee, name, credits, roll)
        if twist == "sickness" and _double(roll):
            if sick := _random_fighter(turn, self.gang):
                lay_up(turn, sick, "recovery", Harm(self.battle))
            turn.reply.say(f"A double: {sick.name if sick else 'a random fighter'} misses the next battle.")

    def _show_card(self, number: int, name: str, *_: str) -> None:
        suit, rank = divmod(card := self._card(number), len(RANKS))
        if card >= FIRST_JOKER:
            lost = f": its income goes to {strong(self.payee.name)}" if self.payee != self.gang else ""
            self.turn.reply.tell(self.gang, f"{name} draws a Joker{lost}.")
            return
        # The card outlasts a retraction, so the suit that was named for it must too.
        drawn_for = kept_roll(self.turn, self.keeper, purpose := f"{self.gang.id} suit") or remember(
            self.turn, self.keeper, purpose, Roll("draw", (), SUITS.index(self.takings.suit))
        )
        named = drawn_for.total
        rate = "Card credits for the suit" if suit == named else "Card credits for the colour"
        times = number_of(self.turn, rate) if suit // 2 == named // 2 else 0
        drawn = f"{SUITS[named]} named, {RANKS[rank]} of {SUITS[suit]} drawn"
        _pay(self.turn, self.battle, self.payee, name, (rank + 2) * times, drawn)

    def _recruit(self, number: int, name: str) -> None:
        roll = self._roll(f"recruit {number}", "2D6")
        if sixes := roll.faces.count(6):
            rank = JUVE if sixes == 1 else GANGER
            self.turn.reply.tell(self.gang, f"{name}, a free {rank} {aside(roll)}")
            offer_recruit(self.turn, self.gang, name, rank)


def _pay(turn: Turn, battle: Battle, gang: Gang, name: str, credits: int, working: object) -> None:
    got = gain(turn, gang, CREDITS, credits, "territory", battle)
    turn.reply.tell(gang, f"{name} {got} {aside(working)}")


@topic("Collapsed Dome", lambda *_: {str(count): f"{count} dice" for count in DOME_DICE})
def gamble(turn: Turn, decision: Decision, choice: str) -> None:
    battle = battle_of(turn, decision)
    roll = turn.dice.roll(f"{choice}D6x10")
    payee = turn.gang(decision.data["to"])
    _pay(turn, battle, payee, decision.data["name"], 0 if _double(roll) else roll.total, roll)
    if _double(roll) and (hurt := _random_fighter(turn, turn.gang(decision.gang))):
        injure(turn, hurt, Harm(battle, accident=True))
    elif _double(roll):
        turn.reply.say("A double: a random fighter rolls a Lasting Injury.")


def pay_income(turn: Turn, battle: Battle) -> None:
    before = earlier_result(turn, battle)
    same_result = before and (before.winners, before.week) == (battle.winners, battle.week)
    for takings in takings_of(turn, battle):
        earlier = turn.before.get(Takings, takings.id)
        if not (same_result and earlier == takings):
            payday = _Payday(turn, battle, takings)
            for number, name in ((earlier.territories if earlier else {}) | takings.territories).items():
                payday.settle(number, name)


def apply_earnings(turn: Turn, income: Income) -> Income:
    for rule in turn.rules[EARNINGS]:
        income = rule(turn, income)
    return income


def _deaths(turn: Turn, battle: Battle) -> int:
    return sum(times_used(turn, gang, "death", battle.id) for gang in battle.gangs)


def count_the_dead(turn: Turn, gang: Gang, dead: int, battle: Battle) -> None:
    """Deaths come in after the result, from either player, so Corpse Farms pay as they do."""
    for _ in range(dead):
        use(turn, gang.id, "death", battle.id)
    for takings in takings_of(turn, battle):
        for number, name in takings.territories.items():
            if name == "Corpse Farm":
                with turn.dice.own_rolls():
                    _Payday(turn, turn.latest(battle), takings).settle(number, name)
