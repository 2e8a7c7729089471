"""`tetrarium modes`."""

import click

from tetrarium.core.game import Mode

from .session import Session, json_option, pass_session, print_json
from .tables import print_table


@click.command()
@click.argument("mode", required=False)
@json_option
@pass_session
def modes(session: Session, mode: str | None, as_json: bool) -> None:
    """List the modes, or one mode's options."""
    catalog = session.catalog
    found = catalog.all(Mode) if mode is None else [catalog.get(Mode, mode)]
    if as_json:
        print_json(
            [
                {
                    "id": each.id,
                    "title": each.title,
                    "description": each.description,
                    "plugin": catalog.owner(each),
                    "options": {
                        option.name: {
                            "default": option.default,
                            "allowed": option.expected,
                            "help": option.help,
                        }
                        for option in each.schema(catalog, {})
                    },
                    "requires": each.requires,
                }
                for each in found
            ]
        )
    elif mode is None:
        print_table(
            ("Mode", "Plugin", "About"), ((m.id, catalog.owner(m), m.description or m.title) for m in found)
        )
    else:
        rows = ((o.name, o.text(o.default), o.expected, o.help) for o in found[0].schema(catalog, {}))
        print_table(("Option", "Default", "Allowed", "Sets"), rows)
