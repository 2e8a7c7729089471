"""Says where in a plugin's files something is, as " (FILE, line N)", or "" if that is not known."""

import inspect
import linecache
import re
import sys
import traceback
from functools import partial
from pathlib import Path

from ..core.specs import Spec

_OURS = ("tetrarium", "tetrarium_launcher", "tetrarium_shell", "tetrarium_gpu", "tetrarium_tui", "pluggy")


def _place(file: str | Path, line: int | None) -> str:
    return f" ({Path(file).name}, line {line})"


def place_of_error(error: BaseException) -> str:
    """The last line of a plugin's own that the error, or its cause, passed through."""
    while error.__cause__ is not None:
        error = error.__cause__
    own = [
        (frame.f_code.co_filename, line)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if _is_a_plugins(frame.f_globals.get("__name__", ""))
    ]
    return _place(*own[-1]) if own else ""


def _is_a_plugins(module: str) -> bool:
    return module.partition(".")[0] not in (*_OURS, *sys.stdlib_module_names, "__main__", "")


def place_of_code(code: object) -> str:
    """Where a function begins, or a class's first method."""
    while isinstance(code, partial):
        code = code.func
    functions = vars(code).values() if isinstance(code, type) else [code]
    for function in filter(inspect.isfunction, functions):
        if _is_a_plugins(function.__module__ or "") and not function.__code__.co_filename.startswith("<"):
            return _place(function.__code__.co_filename, function.__code__.co_firstlineno)
    return ""


def place_of_spec(spec: Spec, file: Path | None) -> str:
    """Where a spec's code begins, or else the line of a script or a pack that names it."""
    if place := next(filter(None, map(place_of_code, vars(spec).values())), ""):
        return place
    section = spec.kind.replace(" ", "_")
    naming = re.compile(
        rf"""{section}s\.["']?{spec.id}["'\].]|{type(spec).__name__}\(\s*(id=)?["']{spec.id}["']"""
    )
    text = "".join(linecache.getlines(str(file))) if file else ""
    found = naming.search(text)
    return _place(file, text.count("\n", 0, found.start()) + 1) if file and found else ""
