"""One whole game between two gangs with rosters, played by the buttons alone, with every tap and message counted."""

from collections import Counter
from dataclasses import dataclass, field

from tests.support.club import is_board

SAINTS, HARVEST = "Iron Saints", "Red Harvest"
GAMES = {
    "Uprising": ("uprising", 0),
    "Uprising, in Damnation": ("uprising", 4),
    "Outlander": ("outlander", 0),
    "Dominion": ("dominion", 0),
    "Dominion, 2026 edition": ("dominion-2026", 1),
    "Entara": ("entara", 0),
}
"""Each one's system, and how many weeks have passed."""
RANKS = (
    "leader",
    "champion",
    "champion",
    "specialist",
    "ganger",
    "ganger",
    "ganger",
    "ganger",
    "juve",
    "juve",
)
ALWAYS_THERE = ("My turn", "I won")


@dataclass
class Count:
    messages: int = 0
    presses: Counter = field(default_factory=Counter)
    forms: Counter = field(default_factory=Counter)
    """Both by player, from the challenge to the rewards."""
    shopping_forms: int = 0


async def set_up(club, system, weeks):
    await club.arbitrator.does("campaign create", name="Game night", system=system)
    for player, name, side in ((club.order, SAINTS, "Order"), (club.chaos, HARVEST, "Chaos")):
        if system == "entara":
            await player.does("army join", name=name, faction="Eldar")
            await player.does("character add", name=f"{side} Warlord", warlord=True)
            continue
        joined = await player.does("gang join", name=name)
        for label in {side, "Boneyard"} & set(joined.buttons):
            await player.press(joined, label)
        await player.enlists(**{f"{side} {n}": (rank, 100, 3) for n, rank in enumerate(RANKS, 1)})
        await player.gets(credits=500)
        for number in (2, 3):
            await player.does("fighter xp", fighter=f"{side} {number}", amount=20)
    if system != "entara":
        await club.arbitrator.does("campaign start", timezone="UTC", weekday="thursday", time="00:00")
    if weeks:
        await club.advance(weeks)
    await club.wait(days=1)


def _usual_answers(form):
    """The most of a crew that may be picked, one fighter Out of Action, and 1 for any number that is required."""
    answers = {}
    for control in (label["component"] for label in form.form["components"]):
        key, labels = control["custom_id"], [option["label"] for option in control.get("options", ())]
        picked = any(option.get("default") for option in control.get("options", ()))
        if key == "crew":
            answers[key] = labels[: control["max_values"]]
        elif out := [label for label in labels if key == "out" or label.endswith(": Out of Action")]:
            answers[key] = out[:1]
        elif key.endswith(("chosen", "looted")) or (
            control.get("required") and not (picked or control.get("value"))
        ):
            # Those two are needed once the count is 1.
            answers[key] = labels[:1] or 1
    return answers


def _an_advancement(form, side):
    """From the list or, where that would be too long, typed."""
    controls = {label["component"]["custom_id"]: label["component"] for label in form.form["components"]}
    if "advance" in controls:
        return {"advance": [controls["advance"]["options"][0]["label"]]}
    return {"advancements": f"{side} 3, Willpower"}


class GameNight:
    def __init__(self, club):
        self.club, self.count = club, Count()

    async def press(self, player, on, label):
        self.count.presses[player] += 1
        assert self.count.presses[player] < 20, f"the game does not move on: {on}"
        reply = await player.press(on, label)
        if reply.form:
            self.count.forms[player] += 1
            reply = await player.fill(reply, **_usual_answers(reply))
        assert not reply.stopped, reply
        return reply

    async def make_choices(self):
        """Those on the card, such as of a scenario, each by the player whose it is."""
        while (label := (card := self.club.card()).buttons[0]) not in ALWAYS_THERE:
            theirs = f"{HARVEST} picks" in card
            await self.press(self.club.chaos if theirs else self.club.order, card, label)

    async def take_turn(self, player, on):
        while "My turn" in on.buttons:
            on = await self.press(player, on, "My turn")
        return on

    async def shop(self, player, own_turn, side):
        """Three purchases, a hire and an Advancement."""
        form = await player.press(own_turn, "Shop")
        self.count.shopping_forms = 1
        goods = {"trading post": f"Lasgun 15 for {side} 10\nMesh armour 15\nStimm-slug stash 30"}
        goods |= {"hire": "Recruit, Juve, 20"} if "hire" in form.asks else {}
        bought = await player.fill(form, **goods, **_an_advancement(form, side))
        if "Confirm" in bought.buttons:
            bought = await player.press(bought, "Confirm")
        assert not bought.stopped, bought

    async def play(self, system):
        club, saints, harvest = self.club, self.club.order, self.club.chaos
        before = {message.id for message in club.channel.history()}
        if system == "entara":
            await saints.does("mission start", opponent=HARVEST)
        else:
            challenge = await saints("battle challenge", opponent=HARVEST)
            if challenge.stopped:
                # A stake can be named in the command, which suggests them.
                stake = challenge.buttons[0]
                challenge = await saints.does("battle challenge", opponent=HARVEST, stake=stake)
            await self.press(saints, await self.press(harvest, challenge, "Accept"), "Start the battle")
        await self.make_choices()
        for player in (saints, harvest):
            if f"{SAINTS if player is saints else HARVEST}: " in club.card().text.partition("Left to do")[2]:
                await self.take_turn(player, club.card())
        await self.press(saints, club.card(), "I won")
        await self.press(harvest, club.card(), "Confirm")
        for player, side in ((saints, "Order"), (harvest, "Chaos")):
            own_turn = await self.take_turn(player, club.card())
            if "Shop" in own_turn.buttons:
                await self.shop(player, own_turn, side)
        left = club.card().text.partition("Left to do")[2].splitlines()[1:-1]
        assert all("choice" in line for line in left), club.card()
        new = [m for m in club.channel.history() if m.id not in before and not m.flags.ephemeral]
        self.count.messages = sum(not is_board(message) for message in new)
        return self.count


async def count_a_game(club, name):
    """The set-up is on fixed dice. The game is on seeded ones."""
    system, weeks = GAMES[name]
    await set_up(club, system, weeks)
    club.dice.always = None
    return await GameNight(club).play(system)
