"""Asks one plugin for its specs, and checks them."""

from collections.abc import Iterable, Mapping
from types import ModuleType

import pluggy

from ..core.errors import InputError, quoted, unknown
from ..core.specs import Spec
from ..stacker.rules.part import Part, PartSpec
from .hooks import LISTED, SPECIFICATIONS
from .marker import PROJECT
from .places import place_of_code


def collect_specs(plugin: object) -> list[Spec]:
    """Uses a scratch manager, as pluggy keeps the hooks of a plugin that fails half way through registering."""
    manager = pluggy.PluginManager(PROJECT)
    manager.register(plugin)
    hooks = _hooks_of(manager, plugin)
    specifications = ModuleType("hooks")  # only these, as pluggy takes a millisecond to read them all
    vars(specifications).update({name: SPECIFICATIONS[name] for name in hooks})
    try:
        if hooks:
            manager.add_hookspecs(specifications)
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
    for attribute in dir(plugin):
        if attribute in LISTED and manager.parse_hookimpl_opts(plugin, attribute) is None:
            place = place_of_code(getattr(plugin, attribute))
            raise InputError(f"{attribute} must be marked with @tetrarium.hookimpl{place}")
    marked = {hook.name: hook.get_hookimpls() for hook in manager.get_hookcallers(plugin) or ()}
    for name, implementations in marked.items():
        for each in implementations:
            if name not in LISTED and not each.optionalhook:
                raise InputError(f"{unknown('hook', name, LISTED)}{place_of_code(each.function)}")
    return [name for name in LISTED if name in marked]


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
