"""Gathers the user's engines, from the flags and the settings. Nothing else may name a command."""

from collections.abc import Callable, Mapping, Sequence

from tetrarium.core.catalog import Catalog
from tetrarium.core.errors import InputError, quoted
from tetrarium.storage.engines import Command, read_engine
from tetrarium.tools.tbp.engines import Engine


def add_engines(
    catalog: Catalog,
    flags: Sequence[str],
    kept: Mapping[str, Command],
    time: int,
    warn: Callable[[str], None],
) -> list[Engine]:
    """A flag overrides the setting of its name. A wrong flag raises InputError; a wrong setting is left out."""
    given: dict[str, Command] = {}
    for flag in flags:
        written, equals, text = flag.partition("=")
        if not equals:
            raise InputError(f"--engine takes NAME=COMMAND, not {quoted(flag)}")
        name, command = read_engine(written, text)
        if given.setdefault(name, command) != command:
            raise InputError(f"--engine {name} is given twice")
    engines = []
    for name, command in {**kept, **given}.items():
        engine = Engine(name, command, time)
        try:
            engine.add_to(catalog)
        except InputError as error:
            if name in given:
                raise
            warn(f"settings.toml: {error}")
        else:
            engines.append(engine)
    return engines
