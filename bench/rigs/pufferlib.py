"""Builds PufferLib's Tetris with the kernels' flags, and runs it on given keys."""

import subprocess
import tempfile
from pathlib import Path

from ..samples import require

_FLAGS = "-O3", "-DNDEBUG", "-fwrapv"
_DRAWING = "Client *make_client"  # the rest of its header needs raylib, and stepping does not
_COLOUR = "typedef struct { unsigned char r, g, b, a; } Color;\n#include <stdbool.h>\n"


def pufferlib_run(folder: str, keys: bytes, boards: int) -> tuple[float, int]:
    """The CPU seconds that the steps took, and the episodes that they ended. `folder` is 3.0.0's ocean/tetris."""
    require(Path(folder, "tetris.h").is_file(), f"{folder} has no tetris.h: name PufferLib's ocean/tetris")
    with tempfile.TemporaryDirectory() as scratch:
        header = Path(folder, "tetris.h").read_text(encoding="utf-8")
        Path(scratch, "tetris.h").write_text(header.partition(_DRAWING)[0], encoding="utf-8")
        Path(scratch, "raylib.h").write_text(f"#pragma once\n{_COLOUR}", encoding="utf-8")
        program, source = Path(scratch, "race"), Path(__file__).with_name("pufferlib_race.c")
        command = ["cc", *_FLAGS, f"-I{scratch}", f"-I{folder}", str(source), "-o", str(program), "-lm"]
        built = subprocess.run(command, capture_output=True, text=True, check=False)
        require(not built.returncode, f"cannot build PufferLib's Tetris from {folder}: {built.stderr}")
        printed = subprocess.check_output([program, str(boards), str(len(keys) // boards)], input=keys)
    seconds, episodes = printed.split()
    return float(seconds), int(episodes)
