"""What setup.py decides for systems that cannot build here, and what pyproject.toml says of Arcade."""

import platform
import runpy
import sysconfig
import tomllib
from importlib import metadata
from pathlib import Path

import pytest
from packaging.requirements import Requirement


@pytest.fixture
def setup(project):
    pytest.importorskip("Cython", reason="setup.py needs Cython")
    return runpy.run_path(str(project / "setup.py"))


def test_a_kernel_and_its_avx2_twin_are_linked_in_different_folders(setup):
    """MSVC writes perft.lib beside the object file, whatever the source is called."""
    Path("perft.c").write_text("int perft;")
    twin = setup["for_avx2"](setup["extension"]("tetrarium.kernels.perft", "perft.c", []))
    (source,) = map(Path, twin.sources)
    assert source.parent != Path()
    assert source.read_text() == "int perft;"


@pytest.mark.parametrize(
    ("python", "machine", "flags", "expected"),
    [
        ("macosx-10.15-universal2", "x86_64", "", True),
        ("macosx-10.15-universal2", "arm64", "", False),
        ("macosx-10.15-universal2", "arm64", "-arch x86_64", True),
        ("macosx-10.15-universal2", "x86_64", "-arch arm64", False),
        ("win-amd64", "ARM64", "", True),
        ("win-arm64", "ARM64", "", False),
        ("linux-aarch64", "aarch64", "", False),
    ],
)
def test_avx2_kernels_are_built_where_they_may_run(setup, monkeypatch, python, machine, flags, expected):
    monkeypatch.setattr(sysconfig, "get_platform", lambda: python)
    monkeypatch.setattr(platform, "machine", lambda: machine)
    monkeypatch.setenv("ARCHFLAGS", flags)
    assert setup["targets_x86_64"]() == expected


def test_arcades_pins_stand_where_they_have_wheels(project):
    settings = tomllib.loads((project / "pyproject.toml").read_text("utf-8"))
    pins = {need.name: need.specifier for need in map(Requirement, metadata.requires("arcade"))}
    usual = {"python_version": "3.11", "platform_machine": "x86_64"}
    overrides = map(Requirement, settings["tool"]["uv"]["override-dependencies"])
    kept = {need.name: need.specifier for need in overrides if need.marker.evaluate(usual)}
    assert kept == {name: pins[name] for name in ("pillow", "pymunk")}
