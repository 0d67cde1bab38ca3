"""What a server's data holds about the person who asks, and erasing it."""

import json
from typing import Any

from rules.core.base.report import Download
from rules.core.base.text import command, counted, listed, strong
from rules.core.engine.actions import action
from rules.core.engine.asking import confirm
from rules.core.engine.turn import Turn
from rules.core.ledger.records import FORGOTTEN


@action("show_my_data", "server")
def show_my_data(turn: Turn) -> None:
    turn.orders.errand = "dossier"
    turn.reply.private = True
    turn.reply.title = "What I hold about you on this server"


def tell_what_is_held(turn: Turn, held: list[dict[str, Any]]) -> None:
    """Show what the server's file was found to hold about the asker, campaign by campaign."""
    for known in held:
        facts = [f"your Discord id, the name {known['display_name']}"]
        if known["plays"]:
            facts.append(f"that you play {listed(gang['name'] for gang in known['plays'])}")
        if known["arbitrator"]:
            facts.append("that you arbitrate")
        if photos := known.get("photos"):
            facts.append(counted(len(photos), "photo"))
        facts.append(f"{counted(len(known['did']), 'entry', 'entries')} of yours in the history")
        where = ", as the host's backups still have it" if known.get("only_in_backups") else ""
        turn.reply.show(f"{strong(known['campaign'])}{where}: {listed(facts)}.")
    if held:
        forget = command("privacy forget")
        turn.reply.show("", f"The file has all of it. {forget} erases it, from the backups too.")
        data = json.dumps(held, ensure_ascii=False, indent=1).encode()
        turn.reply.download = Download(name="about you", suffix="json", data=data)
    else:
        turn.reply.show(
            "Nothing, here or in the backups, beyond any mention of you that someone has typed "
            "and any question that I have put to you in the last seven days."
        )


def tell_whether_ids_are_in(turn: Turn, with_ids: bool) -> None:
    """Say whether an export holds the players' Discord ids."""
    if with_ids:
        turn.reply.show("It holds the players' Discord ids, so take care who gets it.")
    else:
        turn.reply.show(
            "Only an Arbitrator's export holds Discord ids. Whoever imports this one must hand each "
            f"{turn.words.gang} to its player with {command('arbitrator transfer')}."
        )


def tell_of_damaged_backup(turn: Turn) -> None:
    """Say that an erasure could not reach a damaged backup."""
    turn.reply.show(
        "", "One or more of the host's backups is damaged, so I could not change it. Ask them to delete it."
    )


@action("forget_me", "server")
def forget_me(turn: Turn) -> None:
    confirm(
        turn,
        "Erase what I hold about you on this server?",
        "Your Discord id and name, your photos, the reasons that you typed and the links to your rosters go from every "
        f"campaign here, from its history and from the backups. {strong('It cannot be undone.')}",
        "",
        f"Gangs, armies and results stay, as those of {FORGOTTEN}. You stop playing and arbitrating; "
        f"an Arbitrator can hand yours on with {command('arbitrator transfer')}. "
        "Until they do, or retire it, only they can add a new player to that campaign, you included.",
        "",
        "What other people wrote stays as it is, but for your id in any mention of you.",
        "",
        f"If you are a campaign's only Arbitrator, use {command('arbitrator appoint')} first. "
        "Otherwise it has none until someone with Manage Server does.",
        "",
        "Your photos come off my public messages too. Otherwise, "
        "messages that are already in Discord, and files that people have downloaded, are beyond my reach.",
    )
    turn.orders.errand = "forget"
    turn.reply.private = True
    turn.reply.title = "You are forgotten on this server"
    turn.reply.show("If you join or act in a campaign again, I store your id and name afresh.")
