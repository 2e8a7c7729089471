"""Finds, by reading a plugin's specs, the mistakes that play would pass over in silence."""

import inspect
import linecache
import re
from collections.abc import Iterator
from difflib import get_close_matches

from tetrarium.core.catalog import Catalog
from tetrarium.core.errors import either
from tetrarium.core.game import Mode
from tetrarium.core.specs import Spec
from tetrarium.plugins.places import place_of_code
from tetrarium.stacker.rules.mode import StackerMode
from tetrarium.stacker.rules.part import Part, PartSpec

_METHODS = {name: method for name, method in vars(Part).items() if name[0] != "_" and callable(method)}


def mistakes_in(catalog: Catalog, spec: Spec) -> Iterator[str]:
    if isinstance(spec, PartSpec):
        yield from _mistakes_in_part(spec.build)
    if isinstance(spec, StackerMode):
        listed = {each.build for each in catalog.every_revision() if isinstance(each, PartSpec)}
        for part in (*spec.parts, *spec.player_parts, *spec.opponent_parts):
            if isinstance(part, Part) and type(part) not in listed:
                yield from _mistakes_in_part(type(part))
    if isinstance(spec, Mode) and _requires_itself(catalog, spec):
        yield "it can never be unlocked, as `requires` leads back to it"


def _mistakes_in_part(part: type[Part]) -> Iterator[str]:
    unused = [name for name, method in _METHODS.items() if getattr(part, name) is method]
    for name, method in inspect.getmembers(part, inspect.isfunction):
        own = f"{part.__name__}.{name}"
        if name in _METHODS:
            parameters = list(inspect.signature(_METHODS[name]).parameters)
            is_static = isinstance(inspect.getattr_static(part, name), staticmethod)
            try:
                inspect.signature(method).bind(*parameters[is_static:])
            except TypeError:
                yield f"{own} must take ({', '.join(parameters)}){place_of_code(method)}"
        elif not name.startswith("__") and not _is_mentioned(name, part):
            close = get_close_matches(name.lower(), unused, n=1, cutoff=0.7)
            takes_seat = {"seat", "round"} & set(inspect.signature(method).parameters)
            if close or (name[0] != "_" and (takes_seat or len(unused) == len(_METHODS))):
                advice = (
                    f"did you mean {close[0]}?" if close else f"a part may have {either(_METHODS, 'and')}"
                )
                yield f"{own} is never called{place_of_code(method)}; {advice}"


def _is_mentioned(name: str, part: type[Part]) -> bool:
    """Whether the code round a part uses one of its methods, which is then a helper."""
    functions = (function for _, function in inspect.getmembers(part, inspect.isfunction))
    files = {function.__code__.co_filename for function in functions}
    mention = re.compile(rf"""[.'"]{re.escape(name)}\b""")
    return any(mention.search(line) for file in files for line in linecache.getlines(file))


def _requires_itself(catalog: Catalog, mode: Mode) -> bool:
    own = catalog.get(Mode, catalog.name(mode))
    reached, ahead = set(), list(own.requires)
    while ahead:
        required = catalog.get(Mode, ahead.pop())
        if required.id not in reached:
            reached.add(required.id)
            ahead += required.requires
    return own.id in reached
