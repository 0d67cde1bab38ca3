"""What people are told when not every photo could go with a campaign as it was."""

from rules.core.base.report import Report
from rules.core.base.text import counted


def tell_of_fitting(report: Report, photos: int, sent: int, smaller: bool) -> None:
    if sent and smaller:
        report.lines.append("Its photos are smaller than those that I keep, so that Discord takes the file.")
    if sent < photos:
        report.lines.append(f"Left out for lack of room: the oldest {counted(photos - sent, 'photo')}.")


def tell_of_photos_not_imported(report: Report, unreadable: int, without_room: int) -> None:
    if unreadable:
        report.lines.append(f"Left out, as I cannot read the picture: {counted(unreadable, 'photo')}.")
    if without_room:
        report.lines.append(
            f"Left out, as this server's room for them is used: {counted(without_room, 'photo')}."
        )
