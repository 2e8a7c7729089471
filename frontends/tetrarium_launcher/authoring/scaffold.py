"""Makes a new plugin from the template."""

import os
from importlib.resources import files
from pathlib import Path
from string import Template

from tetrarium.core.catalog import Catalog
from tetrarium.core.errors import InputError, quoted
from tetrarium.core.names import is_reserved, same_name
from tetrarium.core.specs import ID_PATTERN, MAX_ID_LENGTH


def make_plugin(folder: Path, built_in: Catalog) -> str:
    """Returns the plugin's name, which is also the id of its mode and of its rule."""
    name = same_name(folder.name)
    if not ID_PATTERN.fullmatch(name) or len(name) > MAX_ID_LENGTH:
        raise InputError(
            f"a plugin's name must be ASCII letters and digits joined by hyphens, not {quoted(folder.name)}"
        )
    taken = {spec.id for spec in built_in if not built_in.is_later_built_in(spec)}
    if name == "tetrarium" or name in taken or is_reserved(name):
        raise InputError(f"{name} is a name that Tetrarium uses itself: choose another")
    if os.path.lexists(folder):
        raise InputError(f"{folder} exists already")
    # The suffix keeps a name such as "random" or "my" from hiding, or being hidden by, another module.
    module = f"{name.replace('-', '_')}_plugin" if name[0].isalpha() else f"plugin_{name.replace('-', '_')}"
    values = {"name": name, "module": module, "title": name.replace("-", " ").capitalize()}
    folder.mkdir(parents=True)
    for template in (files(__package__) / "template").iterdir():
        target = folder / template.name.removesuffix(".template").replace("module", module)
        target.write_text(Template(template.read_text(encoding="utf-8")).substitute(values), encoding="utf-8")
    return name
