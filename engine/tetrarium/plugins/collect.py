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
    hooks = _hooks_of(manager, plugin)
    if hooks:  # only these, as pluggy takes a millisecond to read them all
        manager.add_hookspecs(type("Hooks", (), {name: vars(HookSpecs)[name] for name in hooks}))
    try:
        manager.register(plugin)
    except pluggy.PluginValidationError as error:
        raise InputError(f"hooks take no arguments: {' '.join(str(error).split())}") from None
    specs = []
    for name in hooks:
        for listed in getattr(manager.hook, name)():
            if not isinstance(listed, Iterable) or isinstance(listed, str | bytes | Mapping):
                raise InputError(f"{name} must return a list, not {quoted(listed)}")
            specs += [_checked(name, item) for item in listed]
    return specs


def _hooks_of(manager: pluggy.PluginManager, plugin: object) -> list[str]:
    """Refuses a hook that is misspelt or not marked, about which pluggy is silent."""
    names = set()
    for attribute in dir(plugin):
        marked = manager.parse_hookimpl_opts(plugin, attribute)
        if marked is None and attribute in LISTED:
            raise InputError(f"{attribute} must be marked with @tetrarium.hookimpl")
        if marked is not None:
            name = marked.get("specname") or attribute
            if name not in LISTED and not marked.get("optionalhook"):
                raise unknown("hook", name, LISTED)
            names.add(name)
    return [name for name in LISTED if name in names]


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
