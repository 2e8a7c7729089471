import json
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from support.display import virtual_display
from tetrarium_launcher.main import run_command

settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the player's own files."""
    monkeypatch.setenv("TETRARIUM_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    return tmp_path / "home"


@pytest.fixture
def drop_in(home):
    def write(name, text):
        (home / "plugins").mkdir(parents=True, exist_ok=True)
        (home / "plugins" / name).write_text(text, encoding="utf-8")
        return home / "plugins" / name

    return write


@dataclass
class Done:
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)

    @property
    def refusal(self):
        """The one line that bad input gets."""
        assert (self.status, self.err.count("\n")) == (2, 1), self.err
        return self.err


@pytest.fixture
def cli(capsys):
    """The command line, in this process."""

    def run(*arguments):
        status = run_command([str(argument) for argument in arguments])
        return Done(status, *capsys.readouterr())

    return run


@pytest.fixture
def process():
    """The command line, in a process of its own."""

    def run(*arguments, stdin=b"", env=(), python=sys.executable):
        command = [python, "-m", "tetrarium_launcher", *map(str, arguments)]
        done = subprocess.run(
            command, input=stdin, capture_output=True, env=os.environ | dict(env), check=False
        )
        out, err = (stream.decode().replace(os.linesep, "\n") for stream in (done.stdout, done.stderr))
        assert "Traceback" not in err, err
        return Done(done.returncode, out, err)

    return run


@pytest.fixture(scope="session")
def display():
    with virtual_display() as name:
        yield name


@pytest.fixture(scope="session")
def project():
    return Path(__file__).parent.parent
