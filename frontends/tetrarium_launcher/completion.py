"""Tab completion in bash, zsh and fish."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import click
from click.shell_completion import CompletionItem, get_completion_class

from tetrarium.core.errors import TetrariumError, plain

from .session import Session

VARIABLE = "_TETRARIUM_COMPLETE"
_FILES = ("file", "record", "profile", "database", "what")
# The kinds of spec whose ids a parameter takes, by the parameter's name.
_KINDS = {
    "mode": ("mode",),
    "bots": ("bot",),
    "rotation": ("rotation system",),
    "pieces": ("piece set",),
}


@click.command()
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def completion(ctx: click.Context, shell: str) -> None:
    """Print the script that gives a shell tab completion."""
    writer = get_completion_class(shell)
    assert writer is not None
    print(writer(ctx.find_root().command, {}, "tetrarium", VARIABLE).source())


def complete_values_of(command: click.Command, parent: str = "") -> None:
    """Going by their names gives every command's parameters completion, a plugin's too."""
    for parameter in command.params:
        name = str(parameter.name)
        if name in (*_FILES, *_KINDS, "bot", "options") or (name, parent) == ("name", "plugins"):
            parameter.type = _Completing(parameter.type)
    if isinstance(command, click.Group):
        for each in command.commands.values():
            complete_values_of(each, str(command.name))


class _Completing(click.ParamType):  # type: ignore[type-arg]  # it is generic only in the newest Click
    name = "text"

    def __init__(self, inner: Any) -> None:
        self._inner = inner

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        return self._inner.convert(value, param, ctx)

    def shell_complete(
        self, ctx: click.Context, param: click.Parameter, incomplete: str
    ) -> list[CompletionItem]:
        if param.name in _FILES:
            return [CompletionItem(incomplete, type="file")]
        with suppress(TetrariumError):
            found = _candidates(ctx, str(param.name), incomplete)
            return [
                CompletionItem(plain(text), help=plain(about) or None)
                for text, about in found
                if text.startswith(incomplete)
            ]
        return []


def _candidates(ctx: click.Context, name: str, incomplete: str) -> Iterable[tuple[str, str]]:
    from tetrarium.core.game import Mode
    from tetrarium.core.machine import Machine, machine_of

    installation = ctx.ensure_object(Session).installation
    catalog = installation.catalog
    if name == "name":
        return [(plugin.source.name, "") for plugin in installation.plugins if not plugin.source.built_in]
    if name in _KINDS:
        return [
            (spec.id, " ".join(spec.description.split())) for spec in catalog if spec.kind in _KINDS[name]
        ]
    named = ctx.params.get("mode") or next(iter(ctx.args), str(ctx.info_name))
    if name == "bot":
        known = catalog.find(Mode, named)
        machines = [machine_of(catalog, known)] if known else catalog.all(Machine)
        return [
            (bot, " ".join(about.split()))
            for each in machines
            for bot, about in each._bot_names(catalog).items()
        ]
    mode = catalog.get(Mode, named)
    schema = mode.schema(catalog, {})
    if "=" not in incomplete:
        return [(f"{option.name}=", option.help) for option in schema]
    return [(f"{option.name}={choice}", "") for option in schema for choice in getattr(option, "choices", ())]
