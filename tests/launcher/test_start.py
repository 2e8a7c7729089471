"""The commands that must start at once import little, and the index that allows it tells the truth."""

import subprocess
import sys

import pytest

from tetrarium import Subcommand
from tetrarium.core.names import released_owner
from tetrarium.plugins.loader import load_plugins
from tetrarium_launcher.index import OWN_COMMANDS, PLUGIN_COMMANDS

FOR_HELP = """
    tetrarium tetrarium.core tetrarium.core.characters tetrarium.core.errors tetrarium.core.names
    tetrarium.plugins tetrarium.plugins.garbage_collection
    tetrarium_launcher tetrarium_launcher.index tetrarium_launcher.main tetrarium_launcher.pipes
    tetrarium_launcher.session click lazy_loader
"""
FOR_SCORE = """
    tetrarium.core.options tetrarium.core.specs tetrarium.plugins.extensions tetrarium.plugins.marker
    tetrarium_launcher.plugin_commands tetrarium_scoretable tetrarium_scoretable.calculation
    tetrarium_scoretable.command tetrarium_scoretable.reading pluggy
"""


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [(["--help"], FOR_HELP), (["score", "--lines", "1"], FOR_HELP + FOR_SCORE)],
    ids=["help", "score"],
)
def test_a_quick_command_imports_only_what_it_needs(arguments, expected):
    program = (
        "import sys; before = set(sys.modules); from tetrarium_launcher.main import run_command;"
        f"assert run_command({arguments}) == 0; print(*set(sys.modules) - before, file=sys.stderr)"
    )
    modules = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=True
    ).stderr.split()
    named = {name if name.startswith("tetrarium") else name.partition(".")[0] for name in modules}
    assert named - sys.stdlib_module_names - {"colorama"} == set(expected.split())  # Click's, on Windows
    assert "importlib.metadata" not in modules  # it brings the email package, and takes half as long as Click


def test_the_index_has_every_command_of_the_built_in_plugins():
    catalog = load_plugins(third_party=False).catalog
    commands = catalog.all(Subcommand)
    assert {
        spec.id: (spec.run.__module__.partition(".")[0], spec.description) for spec in commands
    } == PLUGIN_COMMANDS
    assert all(catalog.owner(spec) == released_owner(spec.kind, spec.id) for spec in commands)


def test_every_command_that_the_help_lists_can_be_run(cli):
    listed = [
        line.split()[0]
        for line in cli("--help").out.partition("Commands:\n")[2].splitlines()
        if line[2] != " "
    ]
    assert listed == [*OWN_COMMANDS, *PLUGIN_COMMANDS]
    for name in listed:
        assert f"Usage: tetrarium {name} " in cli(name, "--help").out
