"""Builds the Cython kernels."""

import os
import sys

from Cython.Build import cythonize
from setuptools import Extension, setup

# Some Pythons build extensions with -O2, which leaves the packed generator's word loops rolled up.
FLAGS = [] if sys.platform == "win32" else ["-O3"]

setup(
    ext_modules=cythonize(
        [Extension("*", ["engine/tetrarium/kernels/*.pyx"], extra_compile_args=FLAGS)],
        include_path=["engine"],
        build_dir="build/cython",
        # Bounds checks stay on: they cover lists and tuples from Python, and cost the C arrays nothing.
        compiler_directives={"language_level": 3, "cdivision": True, "auto_pickle": False},
    ),
    options={"build_ext": {"parallel": os.cpu_count()}},
)
