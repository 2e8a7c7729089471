"""Keeps the garbage collector out of the way while the program loads."""

import gc
from functools import cache

_OBJECTS = 60_000  # about what the plugins, the shell and Textual bring between them


@cache
def postpone_collection() -> None:
    """What is loaded at the start lives until the end, and looking through it for garbage takes a sixth of the time.

    So, once in a process, the next collection is put off, and what exists by then is left out of all later ones.
    """
    usual = gc.get_threshold()

    def resume(phase: str, details: object) -> None:
        gc.callbacks.remove(resume)
        gc.freeze()
        gc.set_threshold(*usual)

    gc.callbacks.append(resume)
    gc.set_threshold(_OBJECTS)
