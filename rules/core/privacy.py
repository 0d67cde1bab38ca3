"""What a server's data holds about the person who asks, and erasing it."""

from rules.core.actions import action
from rules.core.records import FORGOTTEN
from rules.core.text import command, strong
from rules.core.turn import Turn


@action("server")
def show_my_data(turn: Turn) -> None:
    turn.errand, turn.report.private = "dossier", True
    turn.title("What I hold about you on this server")


@action("server")
def forget_me(turn: Turn) -> None:
    turn.confirm(
        "Erase what I hold about you on this server?",
        "Your Discord id and name, the reasons that you typed and the links to your rosters go from every "
        f"campaign here, from its history and from the backups. {strong('It cannot be undone.')}",
        f"Gangs, armies and results stay, as those of {FORGOTTEN}. You stop playing and arbitrating; "
        f"an Arbitrator can hand yours on with {command('arbitrator transfer')}.",
        f"If you are a campaign's only Arbitrator, use {command('arbitrator appoint')} first. "
        "Otherwise it has none until someone with Manage Server does.",
        "Messages that are already in Discord, and files that people have downloaded, are beyond my reach.",
    )
    turn.errand, turn.report.private = "forget", True
    turn.title("You are forgotten on this server")
    turn.show("If you join or act in a campaign again, I store your id and name afresh.")
