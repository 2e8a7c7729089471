"""The peers on PyPI. Their requirements clash with ours and each other's, so each has its own environment."""

import json
import subprocess
import sys
import venv
from pathlib import Path

from ..rounds import ROOT
from ..samples import require

VERSIONS = {
    "botris-interface": "0.3.1rc0",
    "tetris-tui": "1.0.0",
    "textual-tetris": "0.5.0",
    "tetris-gymnasium": "0.3.1",
}


def programs_of(peer: str) -> Path:
    """The folder with a peer's Python and commands. It is installed on first use."""
    folder = ROOT / "build" / "peers" / f"{peer}-{VERSIONS[peer]}-{sys.implementation.cache_tag}"
    programs = folder / ("Scripts" if sys.platform == "win32" else "bin")
    if not (folder / "ready").exists():
        venv.create(folder, clear=True, symlinks=sys.platform != "win32")
        install = ["install", "--quiet", f"{peer}=={VERSIONS[peer]}"]
        if peer != "tetris-gymnasium":  # which would get a NumPy that this Python cannot run
            # textual-tetris asks for Python 3.12 but runs on 3.11, and a fair race is on one interpreter.
            install.append("--ignore-requires-python")
        done = subprocess.run(
            [sys.executable, "-m", "pip", "--python", folder, *install],
            capture_output=True,
            text=True,
            check=False,
        )
        require(not done.returncode, f"cannot install {peer}: {done.stderr}")
        (folder / "ready").touch()
    return programs


def botris_on(board: str) -> dict[str, float]:
    script = Path(__file__).with_name("botris_rates.py")
    printed = subprocess.check_output([programs_of("botris-interface") / "python", "-P", script, board])
    answers: dict[str, float] = json.loads(printed)
    return answers


def tetris_gymnasium_play(steps: int) -> tuple[float, int]:
    script = Path(__file__).with_name("gymnasium_rate.py")
    printed = subprocess.check_output([programs_of("tetris-gymnasium") / "python", "-P", script, str(steps)])
    seconds, episodes = json.loads(printed)
    return seconds, episodes
