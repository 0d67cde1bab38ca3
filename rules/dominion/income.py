"""What Territories pay, after a battle or at any other time.

After a battle, each Territory's payment is a step of its own in the journal, so a correction redoes only
those that it changes.
"""

from collections.abc import Callable, Sequence
from functools import partial

from rules.core.base.dice import Roll
from rules.core.base.text import aside, strong
from rules.core.campaign.amounts.amount import Quantity
from rules.core.campaign.amounts.named import quantity_of
from rules.core.campaign.battles.kept_rolls import draw, kept_roll, remember
from rules.core.campaign.battles.results import earlier_result, follow
from rules.core.campaign.calendar import is_side_week
from rules.core.campaign.gangs import active_gangs
from rules.core.campaign.house.sorts.amounts.at_the_time import quantity_for
from rules.core.campaign.income import Income, gain
from rules.core.campaign.uses import last_result, times_used, use
from rules.core.engine.decisions import Decision, topic
from rules.core.engine.turn import Turn
from rules.core.ledger.records import Battle, Gang
from rules.dominion.boons.book import KINDS, Boons, boons_for
from rules.dominion.income_dice import IncomeDice
from rules.dominion.points import EARNINGS, GIVES_RECRUITS, PAYS_CREDITS
from rules.dominion.takings import SUITS, Takings, in_week, takings_for, takings_of
from rules.necromunda.basics import CREDITS
from rules.necromunda.battle.injuries import injure, lay_up
from rules.necromunda.fighters.harm import Harm
from rules.necromunda.fighters.hired_guns import is_gang_fighter
from rules.necromunda.fighters.records import GANGER, JUVE, Fighter, people
from rules.necromunda.switches.rulings import and_laid_up, has_recovery
from rules.necromunda.trade.recruits import offer_recruit
from rules.territories.switches.after_battles import dice_keeper
from rules.territories.switches.paydays import Payday, part_of, payday_of, those_that_pay
from rules.territories.territories import Territory

RANKS = (*map(str, range(2, 11)), "Jack", "Queen", "King", "Ace")
FIRST_JOKER = len(RANKS) * len(SUITS)
"""Cards are numbered from 0, and the two Jokers come last."""
DOME_DICE = ("Collapsed Dome fewest dice", "Collapsed Dome most dice")
DOME_STAKE = "Collapsed Dome credits per die"
PER_CAPTIVE = "Mine Workings credits per captive"
NO_BOONS = Boons()
DECIDES_INCOME = ("winners", "week", "unscored")


def _double(roll: Roll) -> bool:
    return len(set(roll.faces)) < len(roll.faces)


def _with_more(dice: str, credits: int) -> str:
    """Dice such as D6x10, and so many credits more."""
    if credits % 10:
        return f"{dice}+{credits}"
    return f"({dice.removesuffix('x10')}+{credits // 10})x10" if credits else dice


def _random_fighter(turn: Turn, gang: Gang) -> Fighter | None:
    fit = [f for f in people(turn, gang.id) if is_gang_fighter(turn, f) and not f.critical]
    return next(iter(turn.dice.pick(fit)), None)


class _Collection:
    """Pays one gang for some of its Territories, there and then. `battle` is one that the pay belongs to."""

    def __init__(self, turn: Turn, takings: Takings, paying: dict[int, str], battle: Battle | None) -> None:
        self.turn = turn
        self.takings = takings
        self.paid_for = battle
        self.gang = turn.gang(takings.gang)
        self.pays_credits = turn.rules[PAYS_CREDITS]
        self.boons = {number: self._boons_of(name) for number, name in paying.items()}
        self._drawn: dict[str, int] = {}
        self.payee = self._find_payee()

    def _boons_of(self, name: str) -> Boons:
        if name not in KINDS:
            return boons_for(self.turn.state, self.gang, name)
        terms = self.takings.terms.get(name)
        return (KINDS[name].on_terms(terms) if terms else KINDS[name]).for_gang(self.gang)

    def _find_payee(self) -> Gang:
        """The gang itself, unless a Gambling Den's Joker gives its income to another."""
        dens = [number for number, boons in self.boons.items() if boons.twist == "card and Joker"]
        if not (dens and self.pays_credits):
            return self.gang
        others = [gang.id for gang in active_gangs(self.turn) if gang.id != self.gang.id]
        if others and any(self._card(den) >= FIRST_JOKER for den in dens):
            return self.turn.gang(self._draw(f"{self.gang.id} Joker", others))
        return self.gang

    def _rate(self, name: str) -> Quantity:
        return quantity_for(self.turn, self.paid_for, name)

    def _card(self, number: int) -> int:
        return self._draw(f"{self.gang.id} card {number}", range(FIRST_JOKER + 2))

    def _draw(self, purpose: str, numbers: Sequence[int]) -> int:
        if purpose not in self._drawn:
            self._drawn[purpose] = self.turn.dice.pick(numbers)[0]
        return self._drawn[purpose]

    def _roll(self, purpose: object, dice: str) -> Roll:
        return self.roll_kept(f"{self.gang.id} {purpose}", dice)

    def roll_kept(self, purpose: str, dice: str) -> Roll:
        """Away from a battle there is no correction to keep a roll for."""
        return self.turn.dice.roll(dice)

    def _named_suit(self) -> int:
        return SUITS.index(self.takings.suit)

    def _fought(self, number: int) -> Battle | None:
        """The battle whose dead or winner an income goes by: the gang's latest, unless it has paid for that."""
        turn = self.turn
        battle = turn.state.get(Battle, last_result(turn, self.gang.id))
        if battle is None or times_used(turn, self.gang.id, f"income {number}", battle.id):
            return None
        payday = next(
            (own for own in turn.state.where(Payday, "battle", battle.id) if own.gang == self.gang.id), None
        )
        if payday is None or part_of(turn.state.one(Territory, number)) in payday.parts:
            return None
        use(turn, self.gang.id, f"income {number}", battle.id)
        return battle

    def _follow(self, name: str, inputs: dict[str, object] | None, apply: Callable[[], None]) -> None:
        if inputs:
            apply()

    def _inputs(self, dice: str) -> dict[str, object] | None:
        return {"dice": dice, "to": self.payee.id} if dice else None

    def _due(self, number: int, boons: Boons) -> str:
        """The dice that a Territory pays this gang, or "card" if it draws one, or "" if it pays nothing."""
        takings = self.takings
        dice = boons.dice(takings.territories.values())
        match boons.twist:
            case "card" | "card and Joker":
                return "card"
            case "outlaws" if not takings.outlaw:
                return ""
            case "winners" if not ((battle := self._fought(number)) and self.gang.id in battle.winners):
                return ""
            case "runners":
                return _with_more(dice, takings.runners * int(self._rate("Dome Runner credits")))
            case "bond":
                others = len(takings.territories) - 1
                return _with_more(dice, others * int(self._rate("Guild Bond credits per Racket")))
            case "workers" if workers := takings.workers.get(number):
                each = self._rate(PER_CAPTIVE)
                return each.times(1 + workers) if each == dice else f"{dice}+{each.times(workers)}"
        return dice

    def settle(self, territories: dict[int, str]) -> None:
        """Pay for those of these Territories that the gang held, and take back any pay for the rest."""
        for number, name in territories.items():
            self._settle_one(number, name)

    def _settle_one(self, number: int, name: str) -> None:
        boons = self.boons.get(number, NO_BOONS)
        dice = self._due(number, boons) if self.pays_credits else ""
        usual = self._boons_of(name) if boons is NO_BOONS else boons
        if usual.twist == "corpses":
            battle = self._fought(number)
            for corpse in range(_deaths(self.turn, battle) if battle else 0):
                purpose = f"corpse {corpse} {number}"
                self._follow(purpose, self._inputs(dice), partial(self._collect, purpose, name, dice, ""))
        elif usual.income or usual.by_links or usual.twist:
            collect = self._show_card if dice == "card" else self._collect
            self._follow(
                f"income {number}", self._inputs(dice), partial(collect, number, name, dice, boons.twist)
            )
        if usual.recruit:
            self._settle_recruit(number, name, boons.recruit and self.turn.rules[GIVES_RECRUITS])

    def _settle_recruit(self, number: int, name: str, is_due: bool) -> None:
        if is_due:
            self._recruit(number, name)

    def _collect(self, purpose: object, name: str, dice: str, twist: str) -> None:
        turn = self.turn
        if twist == "gamble":
            each = quantity_of(turn, DOME_STAKE).in_words
            question = f"{self.gang.name}: how many {each} from the {name}? A double pays nothing, and injures someone."
            fewest, most = sorted(int(self._rate(bound)) for bound in DOME_DICE)
            gamble.put(
                turn,
                self.gang.id,
                question,
                default=str(fewest),
                before_battle=True,
                to=self.payee.id,
                name=name,
                fewest=fewest,
                most=most,
            )
            return
        roll = self._roll(purpose, dice)
        credits = 0 if twist == "no doubles" and _double(roll) else Quantity(dice).rolled_as(roll).total
        _pay(turn, self.paid_for, self.payee, name, credits, roll)
        if twist == "sickness" and _double(roll):
            if sick := _random_fighter(turn, self.gang):
                lay_up(turn, sick, "recovery", Harm(self.paid_for))
            otherwise = "falls ill" + and_laid_up(turn, "recovery", ", and is in {}")
            fate = "misses the next battle" if has_recovery(turn) else otherwise
            turn.reply.say(f"A double: {sick.name if sick else 'a random fighter'} {fate}.")

    def _show_card(self, number: int, name: str, *_: str) -> None:
        suit, rank = divmod(card := self._card(number), len(RANKS))
        if card >= FIRST_JOKER:
            lost = f": its income goes to {strong(self.payee.name)}" if self.payee != self.gang else ""
            self.turn.reply.tell(self.gang, f"{name} draws a Joker{lost}.")
            return
        named = self._named_suit()
        rate = "Card credits for the suit" if suit == named else "Card credits for the colour"
        times = int(self._rate(rate)) if suit // 2 == named // 2 else 0
        drawn = f"{SUITS[named]} named, {RANKS[rank]} of {SUITS[suit]} drawn"
        _pay(self.turn, self.paid_for, self.payee, name, (rank + 2) * times, drawn)

    def _recruit(self, number: int, name: str) -> None:
        roll = self._roll(f"recruit {number}", f"{self._rate('Free recruit dice')}D6")
        needs = int(self._rate("Free recruit needs"))
        if hits := sum(face >= needs for face in roll.faces):
            rank = JUVE if hits == 1 else GANGER
            self.turn.reply.tell(self.gang, f"{name}, a free {rank} {aside(roll)}")
            offer_recruit(self.turn, self.gang, name, rank)


class _AfterBattle(_Collection):
    """Pays one gang after one battle, with dice and steps that a correction can go back to."""

    def __init__(self, turn: Turn, battle: Battle, takings: Takings) -> None:
        self.battle = battle
        payday = payday_of(turn, battle, takings.gang)
        self.dice = IncomeDice(turn, dice_keeper(turn, battle, takings.gang, payday, "others"))
        self._dice_of_others = self.dice
        self._dice_of_home = self.dice
        if (
            payday
            and (keeper := dice_keeper(turn, battle, takings.gang, payday, "home")).id != self.dice.keeper.id
        ):
            self._dice_of_home = IncomeDice(turn, keeper)
        paying = takings.territories
        if is_side_week(turn, battle.week) or takings.gang in battle.unscored:
            paying = {}
        elif payday:
            held = turn.state.several(Territory, paying)
            paying = {territory.id: paying[territory.id] for territory in those_that_pay(turn, payday, held)}
        super().__init__(turn, takings, paying, battle)

    def _draw(self, purpose: str, numbers: Sequence[int]) -> int:
        return draw(self.turn, self.dice.keeper, purpose, numbers)

    def roll_kept(self, purpose: str, dice: str) -> Roll:
        return self.dice.roll_kept(purpose, dice)

    def _named_suit(self) -> int:
        """The card outlasts a retraction, so the suit that was named for it must too."""
        purpose = f"{self.gang.id} suit"
        kept = kept_roll(self.turn, self.dice.keeper, purpose)
        named = Roll("draw", (), super()._named_suit())
        return (kept or remember(self.turn, self.dice.keeper, purpose, named)).total

    def _fought(self, number: int) -> Battle:
        return self.battle

    def _due(self, number: int, boons: Boons) -> str:
        dice = super()._due(number, boons)
        if dice and self.takings.territories[number] not in KINDS and earlier_result(self.turn, self.battle):
            # A club's own Territory pays as it did when the result came in, however it has been edited since.
            rolled = self.dice.earlier(f"{self.gang.id} {number}")
            return rolled.notation if rolled else dice
        return dice

    def _inputs(self, dice: str) -> dict[str, object] | None:
        return {"dice": dice, "to": self.payee.id, "week": self.battle.week} if dice else None

    def _follow(self, name: str, inputs: dict[str, object] | None, apply: Callable[[], None]) -> None:
        follow(self.turn, self.battle, f"{name} {self.gang.id}", inputs, apply)

    def _settle_recruit(self, number: int, name: str, is_due: bool) -> None:
        inputs = {"dice": "2D6"} if is_due else None
        recruit = partial(self._recruit, number, name)
        follow(self.turn, self.battle, f"recruit {number} {self.gang.id}", inputs, recruit)

    def _settle_one(self, number: int, name: str) -> None:
        if self._dice_of_home is not self._dice_of_others:
            territory = self.turn.state.get(Territory, number)
            self.dice = self._dice_of_home if territory and territory.home else self._dice_of_others
        super()._settle_one(number, name)

    def settle(self, territories: dict[int, str]) -> None:
        super().settle(territories)
        for dice in dict.fromkeys((self._dice_of_others, self._dice_of_home)):
            dice.keep()


def earning_for(turn: Turn, gang: Gang) -> list[Territory]:
    return in_week(turn, gang, turn.campaign.week)


def collect(turn: Turn, gang: Gang, due: list[Territory], battle: Battle | None) -> None:
    paying = {territory.id: territory.name for territory in due}
    _Collection(turn, takings_for(turn, gang, earning_for(turn, gang)), paying, battle).settle(paying)


def _pay(turn: Turn, battle: Battle | None, gang: Gang, name: str, credits: int, working: object) -> None:
    got = gain(turn, gang, CREDITS, credits, "territory", battle)
    turn.reply.tell(gang, f"{name} {got} {aside(working)}")


def _dice_to_risk(_: Turn, decision: Decision) -> dict[str, str]:
    """The range as it was when the question was put. One that names none has the book's."""
    counts = range(decision.data.get("fewest", 2), decision.data.get("most", 6) + 1)
    return {str(count): "1 die" if count == 1 else f"{count} dice" for count in counts}


@topic("Collapsed Dome", _dice_to_risk)
def gamble(turn: Turn, decision: Decision, choice: str) -> None:
    battle = turn.state.get(Battle, decision.battle)
    roll = turn.dice.roll(quantity_of(turn, DOME_STAKE).times(int(choice)))
    payee = turn.gang(decision.data["to"])
    _pay(turn, battle, payee, decision.data["name"], 0 if _double(roll) else roll.total, roll)
    if _double(roll) and (hurt := _random_fighter(turn, turn.gang(decision.gang))):
        injure(turn, hurt, Harm(battle, accident=True))
    elif _double(roll):
        turn.reply.say("A double: a random fighter rolls a Lasting Injury.")


def pay_income(turn: Turn, battle: Battle) -> None:
    before = earlier_result(turn, battle)
    same_result = before and all(getattr(before, name) == getattr(battle, name) for name in DECIDES_INCOME)
    for takings in takings_of(turn, battle):
        earlier = turn.before.get(Takings, takings.id)
        payday = payday_of(turn, battle, takings.gang)
        same_payday = payday is None or payday == turn.before.get(Payday, payday.id)
        if not (same_result and earlier == takings and same_payday):
            held_before = earlier.territories if earlier else {}
            _AfterBattle(turn, battle, takings).settle(held_before | takings.territories)


def apply_earnings(turn: Turn, income: Income) -> Income:
    for rule in turn.rules[EARNINGS]:
        income = rule(turn, income)
    return income


def _deaths(turn: Turn, battle: Battle) -> int:
    return sum(times_used(turn, gang, "death", battle.id) for gang in battle.gangs)


def count_the_dead(turn: Turn, gang: Gang, dead: int, battle: Battle) -> None:
    """Note a gang's deaths in a battle, and pay each Corpse Farm for them.

    Deaths are entered after the result, and by either player, so this income cannot be paid with the rest.
    """
    for _ in range(dead):
        use(turn, gang.id, "death", battle.id)
    for takings in takings_of(turn, battle):
        if farms := {number: name for number, name in takings.territories.items() if name == "Corpse Farm"}:
            with turn.dice.own_rolls():
                _AfterBattle(turn, turn.latest(battle), takings).settle(farms)
