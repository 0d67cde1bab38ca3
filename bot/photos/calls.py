"""What the bot and the process that decodes pictures both need. Neither then has to import what the other does."""

from importlib import import_module
from typing import Any


class Unfit(Exception):
    """A picture cannot be kept. The message says why, for whoever sent it."""


def call_imaging(function: str, *args: object) -> Any:
    return getattr(import_module("bot.photos.imaging"), function)(*args)
