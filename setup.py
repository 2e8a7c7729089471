"""Builds the Cython kernels. TETRARIUM_CHECKED=1 turns Cython's bounds checks on."""

import os
import sys

from Cython.Build import cythonize
from setuptools import Extension, setup

CHECKED = os.environ.get("TETRARIUM_CHECKED") == "1"
# Some Pythons build extensions with -O2, which leaves the packed generator's word loops rolled up.
FLAGS = [] if sys.platform == "win32" else ["-O3"]

setup(
    ext_modules=cythonize(
        [Extension("*", ["engine/tetrarium/kernels/*.pyx"], extra_compile_args=FLAGS)],
        include_path=["engine"],
        build_dir="build/cython-checked" if CHECKED else "build/cython",
        compiler_directives={
            "language_level": 3,
            "boundscheck": CHECKED,
            "wraparound": False,
            "cdivision": True,
            "auto_pickle": False,
        },
    ),
    options={"build_ext": {"parallel": os.cpu_count()}},
)
