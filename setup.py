"""Builds the Cython kernels.

With TETRARIUM_CHECKED_KERNELS=1, GCC or clang adds bounds checks and AddressSanitizer; see docs/performance.md.
"""

import os
import platform
import shutil
import sys
import sysconfig
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

KERNELS = "engine/tetrarium/kernels"
SOURCES = "engine/**/*.pyx", "plugins/tetrarium_*/*.pyx"
MSVC = sys.platform == "win32"
WORKERS = min(os.cpu_count() or 1, 12)  # about one for each kernel
CHECKED = bool(os.environ.get("TETRARIUM_CHECKED_KERNELS"))
CHECKS = ["-fsanitize=address,bounds,shift-exponent", "-fno-sanitize-recover=all"] if CHECKED else []
# Some Pythons build extensions with -O2, which leaves the packed generator's word loops rolled up.
# Names and lines, for flame graphs, take a fraction of the time and room that full debugging data does.
FLAGS = [] if MSVC else ["-O1" if CHECKED else "-O3", "-g1", *CHECKS]
AVX2_KERNELS = "lookahead", "perft", "placements", "search"
AVX2_FLAGS = ["/arch:AVX2"] if MSVC else ["-mavx2", "-mbmi", "-mbmi2", "-mpopcnt"]
if sys.platform == "darwin":  # one command may compile for both processors
    AVX2_FLAGS = [word for flag in AVX2_FLAGS for word in ("-Xarch_x86_64", flag)]
DIRECTIVES = {
    "language_level": 3,
    "boundscheck": True,  # it covers what comes from Python, and costs the C arrays nothing
    "show_performance_hints": False,  # they advise turning that off
    "cdivision": True,
    "auto_pickle": False,
    # The interpreter has a short cut for plain C methods of no or one argument, which halves a call.
    "binding": False,
    "always_allow_keywords": False,
    "embedsignature": True,
    "embedsignature.format": "clinic",
}


def extension(name: str, source: str, flags: list[str]) -> Extension:
    headers = [f"{KERNELS}/lanes.h"]
    return Extension(
        name, [source], [KERNELS], extra_compile_args=flags, extra_link_args=CHECKS, depends=headers
    )


def for_avx2(portable: Extension) -> Extension:
    """The same C again, from a folder of its own.

    The object file goes into a folder named after the source's, and so does MSVC's import library. Twins
    that shared one would write the same library at the same time.
    """
    source = Path(portable.sources[0])
    copy = source.parent / "avx2" / source.name
    copy.parent.mkdir(exist_ok=True)
    shutil.copy2(source, copy)
    return extension(f"tetrarium.kernels.avx2.{source.stem}", copy.as_posix(), FLAGS + AVX2_FLAGS)


def targets_x86_64() -> bool:
    target = os.environ.get("ARCHFLAGS") or sysconfig.get_platform()  # macOS can build for another processor
    if target.endswith("universal2"):  # python.org's Python: what counts is the Mac that it runs on
        target = platform.machine()
    return "x86_64" in target or "amd64" in target


def kernels() -> list[Extension]:
    """Translates the kernels into C, and lists the modules to compile."""
    modules = cythonize(
        [extension("*", sources, FLAGS) for sources in SOURCES],
        include_path=["engine"],
        build_dir="build/cython",
        compiler_directives=DIRECTIVES,
        nthreads=WORKERS,
    )
    if targets_x86_64():
        modules += [for_avx2(module) for module in modules if module.name.endswith(AVX2_KERNELS)]
    # The largest first, so that no core is left to finish one alone.
    return sorted(modules, key=lambda module: Path(module.sources[0]).stat().st_size, reverse=True)


if __name__ == "__main__":  # Cython's worker processes may import this file
    setup(ext_modules=kernels(), options={"build_ext": {"parallel": WORKERS}})
