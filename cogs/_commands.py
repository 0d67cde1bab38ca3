"""Builds a slash command from an action and its options.

    group.add("sell", "Sell an item", sell_item, Option("item", "Which item"), FACES, GANG)

An option's type and default, and whether it is required, come from the action's parameter of the same name.
A command that has more to do, such as reading a file, gives a function that returns a call in place of the
action. If that function has a parameter named `interaction`, it is given the interaction.
"""

import inspect
from collections.abc import Awaitable, Callable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from inspect import Parameter
from typing import Any, Self, get_args

from discord import Attachment, app_commands
from discord.app_commands import Choice

from bot.clerk import Wanted
from bot.discord.client import Ascendancy
from bot.discord.replies import perform
from bot.discord.responding import Interaction
from cogs._suggestions import Suggester
from rules.core.engine.actions import Action

CallMaker = Callable[..., Wanted | Awaitable[Wanted]]
"""An action, or a function that returns a call of one."""

ON_ANY_COMMAND = ("faces", "campaign")
"""Options that say how an action is performed, and are not passed to it."""


@dataclass(frozen=True)
class Option:
    name: str
    description: str
    suggest: Suggester | None = None
    _: KW_ONLY
    choices: list[Choice[str]] = field(default_factory=list)
    argument: str | None = None
    """The name of the action's parameter, where that differs from the option's."""
    key: str | None = None
    """Where the argument is a dict, the entry that this option fills."""
    default: object = None
    """A default, where the action has none."""
    required: bool = False
    """Whether to require it even though the action does not."""
    explained: bool = False
    """Whether its suggestions read "value: what it means". Discord may send that whole label for the value."""
    upload: bool = False
    """Whether it takes a picture. The action is given that picture's token."""

    @property
    def identifier(self) -> str:
        return self.name.replace("-", "_")

    @property
    def target(self) -> str:
        """The name of the action's parameter that receives it."""
        return self.argument or self.identifier

    def renamed(self, name: str) -> Self:
        """The same option under another game's word for it."""
        return replace(self, name=name, argument=self.target)


def choices_of(words: Iterable[str]) -> list[Choice[str]]:
    return [Choice(name=word.replace("-", " ").capitalize(), value=word.lower()) for word in words]


def _parameter_for(option: Option, parameters: Mapping[str, Parameter]) -> Parameter:
    """The option as discord.py reads it: a parameter of the command's callback."""
    if option.name in ON_ANY_COMMAND or option.key:
        return Parameter(option.identifier, Parameter.KEYWORD_ONLY, annotation=str, default=None)
    if option.upload:
        return Parameter(option.identifier, Parameter.KEYWORD_ONLY, annotation=Attachment, default=None)
    declared = parameters[option.target]
    # An option has one type. An action that takes a name or an id is given the name.
    simple_types = (kind for kind in (str, int, bool) if kind in get_args(declared.annotation))
    annotation = next(simple_types, declared.annotation)
    default = declared.default if option.default is None else option.default
    if option.required:
        default = Parameter.empty
    return Parameter(option.identifier, Parameter.KEYWORD_ONLY, annotation=annotation, default=default)


def _arguments(options: Iterable[Option], values: Mapping[str, Any]) -> dict[str, Any]:
    """What was typed, under the action's names."""
    arguments: dict[str, Any] = {}
    for option in options:
        value = values[option.identifier]
        if option.explained and value:
            value = value.partition(":")[0]
        if option.key is None:
            arguments[option.target] = value
        elif value is not None:
            arguments.setdefault(option.target, {})[option.key] = value
    return arguments


def command(
    name: str, description: str, action: CallMaker, *options: Option
) -> app_commands.Command[Any, ..., None]:
    """Raises TypeError if the action does not take one of the options, or needs one that is not there."""
    signature = action.signature if isinstance(action, Action) else inspect.signature(action)
    parameters = signature.parameters
    passed_on = [option for option in options if option.name not in ON_ANY_COMMAND]
    targets = {option.target for option in passed_on}
    offered = parameters.keys() - {"turn", "interaction"}
    if unknown := targets - offered:
        raise TypeError(f"The action of the command {name} does not take {', '.join(sorted(unknown))}")
    if missing := [each for each in offered - targets if parameters[each].default is Parameter.empty]:
        raise TypeError(f"The command {name} needs an option for {', '.join(sorted(missing))}")

    async def callback(interaction: Interaction, **values: Any) -> None:
        for name in (option.identifier for option in options if option.upload and values[option.identifier]):
            values[name] = interaction.client.uploads.note(interaction, values[name])
        arguments = _arguments(passed_on, values)
        if "interaction" in parameters:
            arguments["interaction"] = interaction
        call = action(**arguments)
        await perform(interaction, call, faces=values.get("faces"), campaign=values.get("campaign"))

    first = Parameter("interaction", Parameter.POSITIONAL_OR_KEYWORD)
    rest = [_parameter_for(option, parameters) for option in options]
    callback.__signature__ = inspect.Signature([first, *rest])  # type: ignore[attr-defined]
    app_commands.describe(**{o.identifier: o.description for o in options})(callback)
    app_commands.rename(**{o.identifier: o.name for o in options if o.name != o.identifier})(callback)
    app_commands.choices(**{o.identifier: o.choices for o in options if o.choices})(callback)
    app_commands.autocomplete(**{o.identifier: o.suggest for o in options if o.suggest})(callback)
    return app_commands.command(name=name, description=description)(callback)


class Group(app_commands.Group):
    """The commands that share a first word, for use on a server."""

    def __init__(self, name: str, description: str, *, guild_only: bool = True) -> None:
        super().__init__(name=name, description=description)
        if guild_only:
            app_commands.guild_only(self)

    def add(
        self, name: str, description: str, action: CallMaker, *options: Option, any_system: bool = False
    ) -> None:
        """`any_system` allows the command even in a campaign whose system does not use this group."""
        added = command(name, description, action, *options)
        added.extras["any_system"] = any_system
        self.add_command(added)

    async def setup(self, bot: Ascendancy) -> None:
        """discord.py calls a file's `setup` to load it."""
        bot.tree.add_command(self)
