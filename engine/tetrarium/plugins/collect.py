"""Asks one plugin for its specs, and checks them."""

from collections.abc import Iterable, Mapping

import pluggy

from ..core.errors import InputError, quoted, unknown
from ..core.specs import Spec
from ..stacker.rules.part import Part, PartSpec
from .hooks import LISTED, PROJECT, SPECIFICATIONS
from .places import place_of_code


def collect_specs(plugin: object) -> list[Spec]:
    """Uses a scratch manager, as pluggy keeps the hooks of a plugin that fails half way through registering."""
    manager = pluggy.PluginManager(PROJECT)
    hooks = _hooks_of(manager, plugin)
    if hooks:  # only these, as pluggy takes a millisecond to read them all
        manager.add_hookspecs(type("Hooks", (), {name: staticmethod(SPECIFICATIONS[name]) for name in hooks}))
    try:
        manager.register(plugin)
    except pluggy.PluginValidationError as error:
        raise InputError(f"hooks take no arguments: {' '.join(str(error).split())}") from None
    specs = []
    for name in hooks:
        hook = getattr(manager.hook, name)
        for listed in hook():
            try:
                if not isinstance(listed, Iterable) or isinstance(listed, str | bytes | Mapping):
                    raise InputError(f"{name} must return a list, not {quoted(listed)}")
                specs += [_checked(name, item) for item in listed]
            except InputError as error:
                raise InputError(f"{error}{place_of_code(hook.get_hookimpls()[0].function)}") from error
    return specs


def _hooks_of(manager: pluggy.PluginManager, plugin: object) -> list[str]:
    """Refuses a hook that is misspelt or not marked, about which pluggy is silent."""
    names = set()
    for attribute in dir(plugin):
        marked = manager.parse_hookimpl_opts(plugin, attribute)
        if marked is None and attribute in LISTED:
            place = place_of_code(getattr(plugin, attribute))
            raise InputError(f"{attribute} must be marked with @tetrarium.hookimpl{place}")
        if marked is not None:
            name = marked.get("specname") or attribute
            if name not in LISTED and not marked.get("optionalhook"):
                raise InputError(
                    f"{unknown('hook', name, LISTED)}{place_of_code(getattr(plugin, attribute))}"
                )
            names.add(name)
    return [name for name in LISTED if name in names]


def _checked(hook: str, item: object) -> Spec:
    kind = LISTED[hook]
    if kind == type[Part]:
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
