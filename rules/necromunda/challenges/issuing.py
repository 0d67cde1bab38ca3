"""Issuing and answering a challenge, on its card. A rescue is a challenge with fighters at stake."""

from rules.core.base.refusals import Refusal
from rules.core.base.report import Report
from rules.core.base.text import capital, command, quiet, strong, who
from rules.core.campaign.battles.card import show_card
from rules.core.campaign.battles.lineup import read_scenario, read_stake, read_teams
from rules.core.campaign.battles.results import TAKE_SIDES, Claim
from rules.core.campaign.battles.starting import begin_battle
from rules.core.campaign.calendar import is_side_week, phase_name
from rules.core.campaign.gangs import Name, acting_gang, gang_of
from rules.core.campaign.rulings import Ruling
from rules.core.engine.actions import AFTER_ACTION, action
from rules.core.engine.asker import Person, in_office
from rules.core.engine.asking import confirm, forbid
from rules.core.engine.points import Hooks, Slot
from rules.core.engine.turn import Turn
from rules.core.engine.undoing.limits import limit
from rules.core.ledger.journal import record_tag
from rules.core.ledger.records import Battle, Gang, Team
from rules.necromunda.bans import check_ban
from rules.necromunda.basics import BOOKKEEPING, SEQUENCES
from rules.necromunda.captives.holding import captives, rescue_passed
from rules.necromunda.challenges.records import PENDING, Challenge
from rules.necromunda.challenges.rescues import (
    GUILDERS,
    PRISON_BREAK,
    RESCUE_SCENARIO,
    bring_back,
    still_held,
    to_rescue,
)
from rules.necromunda.fighters.records import FATES, everyone, find_fighter, names
from rules.territories.territories import Territory, territory_line

CHALLENGE_ACCEPTED = Hooks[[Turn, Challenge, str | None]](
    "what happens when a challenge is accepted, given any stake that was named"
)
FORFEIT = Slot[[Turn, Challenge], str | None]("what declining a week's first challenge costs, in words", None)
TAKE_FORFEIT = Hooks[[Turn, Challenge]]("how a gang pays the forfeit for declining a challenge")
MOST_SHOWN = 10
LATER_CHALLENGES = Ruling(
    "later-challenges",
    "May a gang decline the second and later challenges of a week for nothing?",
    {
        "free": "A gang declines the second and later challenges of a week for nothing.",
        "after-its-own": "Later challenges are free to decline only once a gang has issued its own that week.",
    },
)


def pending_challenges(turn: Turn) -> list[Challenge]:
    return [c for status in PENDING for c in turn.state.where(Challenge, "status", status)]


def parties(turn: Turn, challenge: Challenge) -> str:
    opponent = turn.state.get(Gang, challenge.opponent)
    return f"{turn.gang(challenge.challenger).name} challenges {opponent.name if opponent else GUILDERS}"


def _offer_next(turn: Turn, challenge: Challenge) -> None:
    if challenge.status == "needs leave":
        turn.reply.show(f"{PRISON_BREAK} needs an Arbitrator's leave.")
        turn.reply.offer("Give leave", give_leave(challenge.id), "main")
    elif challenge.status == "open":
        turn.reply.offer("Accept", accept_challenge(challenge.id), "good")
        turn.reply.offer("Decline", decline_challenge(challenge.id))
    else:
        turn.reply.show("When you are both at the table, start the battle.")
        turn.reply.offer("Start the battle", fight_challenge(challenge.id), "main")
        turn.reply.offer("Start, with our own dice", fight_challenge(challenge.id, own_dice=True))
    turn.reply.offer("Withdraw", withdraw_challenge(challenge.id))


def forfeit_for(turn: Turn, challenge: Challenge) -> str | None:
    """What declining a challenge costs, in words, or None if it is free.

    Only the first that a gang receives in a week costs anything, and not if its challenger was declined already.
    """
    received = turn.state.where(Challenge, "opponent", challenge.opponent)
    earlier = any(c.id < challenge.id and c.week == challenge.week and c.status != "lapsed" for c in received)
    if earlier and LATER_CHALLENGES.of(turn.campaign) == "after-its-own":
        own = turn.state.where(Challenge, "challenger", challenge.opponent)
        earlier = any(c.week == challenge.week and c.status != "lapsed" for c in own)
    issued = turn.state.where(Challenge, "challenger", challenge.challenger)
    earlier = earlier or any(c.week == challenge.week and c.status == "declined" for c in issued)
    free = earlier or challenge.rescue or is_side_week(turn, challenge.week)
    return None if free else FORFEIT(turn, challenge)


def _require_none_pending(turn: Turn, challenger: int) -> None:
    """Refuse a challenge from a gang whose last one is still pending."""
    if mine := next((c for c in pending_challenges(turn) if c.challenger == challenger), None):
        forbid(turn, f"A challenge is pending already: {parties(turn, mine)}. Fight or withdraw it first.")


def _card_of(challenge: Challenge) -> str:
    return record_tag((Challenge.kind, challenge.id))


def show_challenge_card(turn: Turn, challenge: Challenge) -> None:
    """Make the reply the challenge's card. Once the battle starts, the same message becomes the battle's card."""
    challenge = turn.latest(challenge)
    reply = turn.reply
    if battle := turn.state.get(Battle, challenge.battle):
        show_card(turn, battle)
        return
    turn.entry.title = turn.entry.title or reply.title
    reply.title = parties(turn, challenge)
    reply.subject = _card_of(challenge)
    reply.in_place = True
    reply.show(*filter(None, [challenge.scenario]))
    if stake := turn.state.get(Territory, challenge.stake):
        reply.show(f"At stake: {territory_line(turn, stake)}")
    if challenge.rescue:
        reply.show(f"To rescue {strong(names(to_rescue(turn, challenge)))}.")
    if challenge.opponent is None:
        reply.show(f"{who(challenge.guilders_player or 0)} plays {GUILDERS}.")
    if challenge.status == "open":
        cost = (
            "gives up the captive"
            if challenge.rescue
            else f"costs {forfeit_for(turn, challenge) or 'nothing'}"
        )
        reply.show(f"Declining {cost}.")
    elif challenge.status != "needs leave":
        reply.show(strong(f"{capital(challenge.status)}."))
    if challenge.pending:
        _offer_next(turn, challenge)


def show_live_challenge(turn: Turn, subject: str) -> None:
    show_challenge_card(turn, turn.state.one(Challenge, int(subject.split()[1])))


def take_over_card(turn: Turn, battle: Battle) -> None:
    for challenge in turn.state.where(Challenge, "battle", battle.id):
        turn.reply.formerly = _card_of(challenge)


@BOOKKEEPING.on(AFTER_ACTION)
def post_reopened_cards(turn: Turn) -> None:
    """Post a new card for each challenge whose battle was taken back, since its old card now shows that battle."""
    for kind, number in turn.state.touched:
        if kind == Challenge.kind:
            before = turn.before.get(Challenge, number)
            challenge = turn.state.get(Challenge, number)
            if before and before.battle and challenge and not challenge.battle:
                turn.orders.live.append(_card_of(challenge))


def _publish(turn: Turn, challenge: Challenge) -> None:
    """Show a challenge's card, and notify whoever must answer it."""
    show_challenge_card(turn, challenge)
    if challenge.status == "needs leave":
        turn.reply.ping(*turn.campaign.arbitrators)
    elif challenge.opponent is None:
        turn.reply.ping(*filter(None, [challenge.guilders_player]))
    else:
        turn.reply.ping(turn.gang(challenge.opponent).player)


def _without_challenges(turn: Turn) -> str:
    start = turn.words.command("start")
    report = turn.words.command("report")
    return f"I keep no challenges in {turn.campaign.name}. Agree a game, then use {start} before it or {report} after."


@action("issue_challenge", of=BOOKKEEPING, instead=_without_challenges)
def issue_challenge(
    turn: Turn,
    opponent: Name,
    scenario: str | None = None,
    gang: Name | None = None,
    stake: str | None = None,
) -> None:
    challenger = acting_gang(turn, gang)
    check_ban(turn, challenger, "challenge")
    _require_none_pending(turn, challenger.id)
    _, *others = read_teams(turn, challenger, opponent, None)
    if len(others) > 1 or len(others[0].gangs) > 1:
        raise Refusal(f"A challenge names one gang. For a bigger battle, use {command('battle start')}.")
    rival = others[0].gangs[0]
    week = turn.campaign.week
    teams = (Team(gangs=(challenger.id,)), others[0])
    proposed = Battle(
        id=0, week=week, begun=turn.now, teams=teams, scenario=read_scenario(turn, scenario), attacker=0
    )
    agreed = TAKE_SIDES(turn, proposed, Claim(0, stake=read_stake(turn, stake), proposal=True))
    challenge = Challenge(
        id=0,
        week=week,
        challenger=challenger.id,
        opponent=rival,
        scenario=agreed.scenario,
        stake=agreed.stake,
    )
    _publish(turn, turn.add(challenge))


@action("attempt_rescue", of=SEQUENCES)
def attempt_rescue(
    turn: Turn, fighter: Name, prison_break: bool = False, user: int | None = None, user_name: str = ""
) -> None:
    """Challenge a captor, or the Guilders, for this fighter and all others of the gang that they hold."""
    wanted = find_fighter(turn, fighter)
    owner = acting_gang(turn, wanted.gang)
    held = wanted.captivity
    if held is None and wanted.fate != "sold":
        raise Refusal(f"{wanted.name} needs no rescue: they are {FATES[wanted.fate]}.")
    if held and rescue_passed(turn, wanted):
        forbid(turn, f"The chance to rescue {wanted.name} has passed.")
    if held:
        fighters = [f for f, theirs in captives(turn) if f.gang == owner.id and theirs.captor == held.captor]
    else:
        fighters = [f for f in everyone(turn, owner.id) if f.fate == "sold"]
    breaking_out = prison_break or held is None
    guilders = turn.asker.enrol(Person(user, user_name)) if user else next(iter(in_office(turn.state)), None)
    if held is None and guilders is None:
        raise Refusal(f"There is no Arbitrator to play {GUILDERS}, so name someone in the guilders option.")
    needs_leave = breaking_out and not turn.asker.arbitrates
    once_allowed = "open" if held else "accepted"
    challenge = Challenge(
        id=0,
        week=turn.campaign.week,
        challenger=owner.id,
        opponent=held and held.captor,
        guilders_player=None if held else guilders,
        scenario=PRISON_BREAK if breaking_out else turn.rules[RESCUE_SCENARIO],
        rescue=tuple(fighter.id for fighter in fighters),
        status="needs leave" if needs_leave else once_allowed,
    )
    _require_none_pending(turn, owner.id)
    _publish(turn, turn.add(challenge))


def with_status(turn: Turn, number: int, *statuses: str) -> Challenge:
    challenge = turn.state.one(Challenge, number)
    if challenge.status not in statuses:
        states = {"needs leave": "still needs leave", "ignored": "lapsed unanswered when its week closed"}
        raise Refusal(f"That challenge {states.get(challenge.status, f'is {challenge.status} now')}.")
    return challenge


@action("give_leave", of=BOOKKEEPING, arbitrators_only=True)
def give_leave(turn: Turn, challenge: int) -> None:
    asked = with_status(turn, challenge, "needs leave")
    _publish(turn, turn.set(asked, status="open" if asked.opponent else "accepted"))
    turn.reply.say(quiet(f"With the leave of {who(turn.asker.enrol())}."))
    turn.reply.notice = Report(title=f"Leave was given: {parties(turn, asked)}")
    turn.reply.ping(turn.gang(asked.challenger).player)


@action("accept_challenge", of=BOOKKEEPING)
def accept_challenge(turn: Turn, challenge: int, stake: str | None = None) -> None:
    accepted = with_status(turn, challenge, "open")
    opponent = acting_gang(turn, accepted.opponent)
    challenger = turn.gang(accepted.challenger)
    turn.reply.title = f"{opponent.name} accepts the challenge of {challenger.name}"
    CHALLENGE_ACCEPTED(turn, accepted, stake)
    show_challenge_card(turn, turn.set(accepted, status="accepted"))


@action("decline_challenge", of=BOOKKEEPING)
def decline_challenge(turn: Turn, challenge: int) -> None:
    declined = with_status(turn, challenge, "open")
    refuser = acting_gang(turn, declined.opponent)
    challenger = turn.gang(declined.challenger)
    turn.reply.title = f"{refuser.name} declines the challenge of {challenger.name}"
    turn.reply.ping(challenger.player)

    if held := still_held(turn, declined):
        confirm(turn, "Decline the rescue?", f"{names(held)} will go free.")
        bring_back(turn, held)
    elif forfeit := forfeit_for(turn, declined):
        confirm(turn, "Decline the challenge?", f"That costs {forfeit}, which goes to {challenger.name}.")
        TAKE_FORFEIT(turn, declined)
    else:
        turn.reply.say("It costs nothing.")
    turn.set(declined, status="declined")


@action("withdraw_challenge", of=BOOKKEEPING)
def withdraw_challenge(turn: Turn, challenge: int) -> None:
    withdrawn = with_status(turn, challenge, *PENDING)
    turn.reply.title = f"{acting_gang(turn, withdrawn.challenger).name} withdraws its challenge"
    show_challenge_card(turn, turn.set(withdrawn, status="lapsed"))


@action("fight_challenge", of=BOOKKEEPING)
def fight_challenge(turn: Turn, challenge: int, own_dice: bool = False) -> None:
    agreed = with_status(turn, challenge, "accepted")
    own = gang_of(turn, turn.asker.player, [agreed.opponent])
    if turn.asker.player is None or turn.asker.player != agreed.guilders_player:
        acting_gang(turn, own.id if own else agreed.challenger)
    if agreed.stake and is_side_week(turn, turn.campaign.week):
        raise Refusal(
            f"Nothing is at stake in {phase_name(turn)}. If you played this in week {agreed.week}, "
            f"give {command('battle report')} that week."
        )
    if agreed.opponent:
        defenders = Team(gangs=(agreed.opponent,))
    else:
        defenders = Team(gangs=(), stand_in=GUILDERS, player=agreed.guilders_player)
    teams = (Team(gangs=(agreed.challenger,)), defenders)
    show_card(turn, begin_battle(turn, teams, agreed.scenario, own_dice=own_dice))


limit(
    Challenge,
    lambda state, challenge: challenge.pending and challenge.challenger,
    lambda turn, challenge: f"{turn.gang(challenge.challenger).name} with two challenges pending",
    overridable=True,
)
