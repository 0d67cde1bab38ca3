"""What a server's data holds about the person who asks, and erasing it."""

import json
from typing import Any

from rules.core.actions import action
from rules.core.records import FORGOTTEN
from rules.core.report import Download
from rules.core.text import command, counted, listed, strong
from rules.core.turn import Turn


@action("server")
def show_my_data(turn: Turn) -> None:
    turn.errand, turn.report.private = "dossier", True
    turn.title("What I hold about you on this server")


def tell_what_is_held(turn: Turn, held: list[dict[str, Any]]) -> None:
    """Once the errand has found it, campaign by campaign."""
    for known in held:
        plays = [f"that you play {listed(gang['name'] for gang in known['plays'])}"] * bool(known["plays"])
        did = f"{counted(len(known['did']), 'entry', 'entries')} of yours in the history"
        facts = [
            f"your Discord id, the name {known['display_name']}",
            *plays,
            *["that you arbitrate"] * known["arbitrator"],
            did,
        ]
        turn.show(f"{strong(known['campaign'])}: {listed(facts)}.")
    if held:
        turn.show("", f"The file has all of it. {command('privacy forget')} erases it.")
        data = json.dumps(held, ensure_ascii=False, indent=1).encode()
        turn.report.download = Download(name="about you", suffix="json", data=data)
    else:
        turn.show("Nothing, beyond any question that I have put to you in the last seven days.")


@action("server")
def forget_me(turn: Turn) -> None:
    turn.confirm(
        "Erase what I hold about you on this server?",
        "Your Discord id and name, the reasons that you typed and the links to your rosters go from every "
        f"campaign here, from its history and from the backups. {strong('It cannot be undone.')}",
        "",
        f"Gangs, armies and results stay, as those of {FORGOTTEN}. You stop playing and arbitrating; "
        f"an Arbitrator can hand yours on with {command('arbitrator transfer')}.",
        "",
        f"If you are a campaign's only Arbitrator, use {command('arbitrator appoint')} first. "
        "Otherwise it has none until someone with Manage Server does.",
        "",
        "Messages that are already in Discord, and files that people have downloaded, are beyond my reach.",
    )
    turn.errand, turn.report.private = "forget", True
    turn.title("You are forgotten on this server")
    turn.show("If you join or act in a campaign again, I store your id and name afresh.")
