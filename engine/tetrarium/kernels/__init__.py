"""The compiled kernels. Where the processor can run the builds in `avx2`, they shadow the portable ones."""

import os

from .processor import has_avx2

if has_avx2() and not os.environ.get("TETRARIUM_PORTABLE_KERNELS"):
    __path__.insert(0, os.path.join(__path__[0], "avx2"))  # noqa: PTH118
