"""Keeps the garbage collector out of the way while the program loads."""

import gc
from functools import cache

_OBJECTS = 100_000  # more than the plugins, the shell and Textual bring between them


@cache
def postpone_collection() -> None:
    """Puts off the next collection, once in a process.

    What is loaded at the start lives until the end, and searching it again and again takes a sixth of the time.
    """
    usual = gc.get_threshold()

    def resume(phase: str, details: object) -> None:
        gc.callbacks.remove(resume)
        gc.set_threshold(*usual)

    gc.callbacks.append(resume)
    gc.set_threshold(_OBJECTS)
