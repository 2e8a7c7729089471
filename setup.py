"""Builds the Cython kernels.

With TETRARIUM_CHECKED_KERNELS=1, GCC or clang adds bounds checks and AddressSanitizer; see docs/performance.md.
"""

import os
import shutil
import sys
import sysconfig
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

KERNELS = "engine/tetrarium/kernels"
MSVC = sys.platform == "win32"
CHECKED = bool(os.environ.get("TETRARIUM_CHECKED_KERNELS"))
CHECKS = ["-fsanitize=address,bounds,shift-exponent", "-fno-sanitize-recover=all"] if CHECKED else []
# Some Pythons build extensions with -O2, which leaves the packed generator's word loops rolled up.
# Names and lines, for flame graphs, take a fraction of the time and room that full debugging data does.
FLAGS = [] if MSVC else ["-O1" if CHECKED else "-O3", "-g1", *CHECKS]
AVX2_KERNELS = "perft", "placements", "search"
AVX2_FLAGS = ["/arch:AVX2"] if MSVC else ["-mavx2", "-mbmi", "-mbmi2", "-mpopcnt"]


def extension(name: str, source: str, flags: list[str]) -> Extension:
    headers = [f"{KERNELS}/lanes.h"]
    return Extension(
        name, [source], [KERNELS], extra_compile_args=flags, extra_link_args=CHECKS, depends=headers
    )


def for_avx2(portable: Extension) -> Extension:
    """The same C again. It is copied, as the name of the object file comes from that of the source."""
    source = Path(portable.sources[0])
    copy = source.with_stem(f"{source.stem}_avx2")
    shutil.copy2(source, copy)
    return extension(f"tetrarium.kernels.avx2.{source.stem}", copy.as_posix(), FLAGS + AVX2_FLAGS)


def targets_x86_64() -> bool:
    target = os.environ.get("ARCHFLAGS") or sysconfig.get_platform()  # macOS can build for another processor
    return target.endswith(("x86_64", "amd64")) and "arm64" not in target


kernels = cythonize(
    [extension("*", f"{KERNELS}/*.pyx", FLAGS)],
    include_path=["engine"],
    build_dir="build/cython",
    compiler_directives={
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
    },
)
if targets_x86_64():
    kernels += [for_avx2(kernel) for kernel in kernels if kernel.name.endswith(AVX2_KERNELS)]

setup(ext_modules=kernels, options={"build_ext": {"parallel": os.cpu_count()}})
