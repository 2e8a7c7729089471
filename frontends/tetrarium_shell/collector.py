"""Keeps Python's garbage collector off what a frontend loads."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def kept_for_good() -> Iterator[None]:
    """A full collection over a toolkit's classes takes 25 ms: of the start, or later of a frame."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
