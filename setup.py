"""Builds the Cython kernels. TETRARIUM_CHECKED=1 builds them with AddressSanitizer and UBSan."""

import os
import sys

from Cython.Build import cythonize
from setuptools import Extension, setup

SANITIZERS = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-g"]
CHECKED = os.environ.get("TETRARIUM_CHECKED") == "1"
# Some Pythons build extensions with -O2, which leaves the packed generator's word loops rolled up.
FLAGS = [] if sys.platform == "win32" else ["-O1", *SANITIZERS] if CHECKED else ["-O3"]

setup(
    ext_modules=cythonize(
        [Extension("*", ["engine/tetrarium/kernels/*.pyx"], extra_compile_args=FLAGS, extra_link_args=FLAGS)],
        include_path=["engine"],
        build_dir="build/cython",
        # Bounds checks stay on: they cover lists and tuples from Python, and cost the C arrays nothing.
        compiler_directives={"language_level": 3, "cdivision": True, "auto_pickle": False},
    ),
    options={"build_ext": {"parallel": os.cpu_count()}},
)
