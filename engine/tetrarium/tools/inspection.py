"""Finds, by reading a plugin's specs, the mistakes that play would pass over in silence."""

import inspect
import linecache
import re
from collections.abc import Iterator
from difflib import get_close_matches

from ..core.catalog import Catalog
from ..core.errors import either
from ..core.game import Mode
from ..core.machine import Machine
from ..core.specs import Spec
from ..plugins.packs.checking import NEVER_UNLOCKED, requires_itself
from ..plugins.places import place_of_code


def mistakes_in(catalog: Catalog, spec: Spec) -> Iterator[str]:
    classes: list[object] = [type(spec), spec.game if isinstance(spec, Machine) else None]
    classes += [each for machine in catalog.all(Machine) for each in machine._classes_in(catalog, spec)]
    for each in classes:
        if isinstance(each, type):
            yield from _mistakes_in_subclass(each)
    if isinstance(spec, Mode) and requires_itself(catalog, spec):
        yield NEVER_UNLOCKED


def _mistakes_in_subclass(own: type) -> Iterator[str]:
    """Methods that look as if they were meant to override ours, and do not."""
    base = next((each for each in own.__mro__ if each.__module__.startswith("tetrarium.")), own)
    ours = {name: method for name, method in inspect.getmembers(base, inspect.isfunction) if name[0] != "_"}
    unused = [name for name, method in ours.items() if getattr(own, name) is method]
    for name, method in inspect.getmembers(own, inspect.isfunction):
        if name.startswith("__") or method is getattr(base, name, None):
            continue
        label = f"{own.__name__}.{name}"
        if name in ours:
            parameters = list(inspect.signature(ours[name]).parameters)
            is_static = isinstance(inspect.getattr_static(own, name), staticmethod)
            try:
                inspect.signature(method).bind(*parameters[is_static:])
            except TypeError:
                yield f"{label} must take ({', '.join(parameters)}){place_of_code(method)}"
        elif not _is_mentioned(name, own):
            close = get_close_matches(name.lower(), unused, n=1, cutoff=0.7)
            takes_seat = {"seat", "round"} & set(inspect.signature(method).parameters)
            if close or (name[0] != "_" and (takes_seat or len(unused) == len(ours))):
                advice = f"did you mean {close[0]}?" if close else f"it may have {either(ours, 'and')}"
                yield f"{label} is never called{place_of_code(method)}; {advice}"


def _is_mentioned(name: str, own: type) -> bool:
    """Whether the code round a class uses one of its methods, which is then a helper."""
    functions = (function for _, function in inspect.getmembers(own, inspect.isfunction))
    files = {each.__code__.co_filename for each in functions if not each.__module__.startswith("tetrarium.")}
    mention = re.compile(rf"""[.'"]{re.escape(name)}\b""")
    return any(mention.search(line) for file in files for line in linecache.getlines(file))
