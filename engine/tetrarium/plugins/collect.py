"""Asks one plugin for its specs, and checks them."""

from collections.abc import Iterable, Mapping

import pluggy

from ..errors import InputError, quoted, unknown
from ..specs import Spec
from ..stacker.part import Part, PartSpec
from .hooks import LISTED, PROJECT, HookSpecs


def collect_specs(plugin: object) -> list[Spec]:
    """Uses a scratch manager, as pluggy keeps the hooks of a plugin that fails half way through registering."""
    manager = pluggy.PluginManager(PROJECT)
    manager.add_hookspecs(HookSpecs)
    _check_hook_names(manager, plugin)
    try:
        manager.register(plugin)
    except pluggy.PluginValidationError as error:
        raise InputError(f"hooks take no arguments: {' '.join(str(error).split())}") from None
    specs = []
    for name in LISTED:
        for listed in getattr(manager.hook, name)():
            if not isinstance(listed, Iterable) or isinstance(listed, str | bytes | Mapping):
                raise InputError(f"{name} must return a list, not {quoted(listed)}")
            specs += [_checked(name, item) for item in listed]
    return specs


def _check_hook_names(manager: pluggy.PluginManager, plugin: object) -> None:
    """pluggy is silent about a hook that is misspelt or not marked."""
    for attribute in dir(plugin):
        marked = manager.parse_hookimpl_opts(plugin, attribute)
        if marked is None and attribute in LISTED:
            raise InputError(f"{attribute} must be marked with @tetrarium.hookimpl")
        if marked is not None and not marked.get("optionalhook"):
            name = marked.get("specname") or attribute
            if name not in LISTED:
                raise unknown("hook", name, LISTED)


def _checked(hook: str, item: object) -> Spec:
    kind = LISTED[hook]
    if kind is Part:
        if not (isinstance(item, type) and issubclass(item, Part)):
            raise InputError(f"{hook} must list subclasses of Part, not {quoted(item)}")
        item = PartSpec.of(item)
    elif not isinstance(item, kind):
        raise InputError(f"{hook} must list instances of {kind.__name__}, not {quoted(item)}")
    assert isinstance(item, Spec)
    try:
        item.validate()
    except (ValueError, TypeError, OverflowError, InputError) as error:
        raise InputError(f"{item.kind} {quoted(item.id)}: {error}") from error
    return item
