import shutil
import subprocess
from pathlib import Path

import pytest

import tetrarium_gpu
from support.display import unavailable

FOLDER = Path(tetrarium_gpu.__file__).parent
PROGRAMS = [("backdrop", "backdrop"), ("quads", "quads"), ("voxels", "cubes"), ("voxels", "figures")]


def files_of(vertex, fragment):
    return FOLDER / f"{vertex}.vert.glsl", FOLDER / f"{fragment}.frag.glsl"


def test_every_shader_is_checked():
    assert set(FOLDER.rglob("*.glsl")) == {path for program in PROGRAMS for path in files_of(*program)}


@pytest.mark.parametrize("program", PROGRAMS, ids="+".join)
def test_a_program_is_strict_glsl_330_core(program):
    if not shutil.which("glslangValidator"):
        unavailable("checking shaders needs glslangValidator")
    for path in files_of(*program):
        assert path.read_text().startswith("#version 330 core\n")
        assert "#extension" not in path.read_text()
    result = subprocess.run(
        ["glslangValidator", "-l", *files_of(*program)], capture_output=True, text=True, check=False
    )
    assert (result.returncode, "WARNING" in result.stdout) == (0, False), result.stdout
