"""What the terminal can show, going by the environment."""

import os
import sys

from rich.console import COLOR_SYSTEMS, Console

from .inks import Look


def look_of_terminal() -> Look:
    """It asks Rich for the colours as Textual does, so that the two agree."""
    asked = os.environ.get("TEXTUAL_COLOR_SYSTEM", "auto")
    console = Console(color_system=asked, force_terminal=True, legacy_windows=False)  # type: ignore[arg-type]
    colours = None if "NO_COLOR" in os.environ else COLOR_SYSTEMS.get(console.color_system or "")
    return Look(colours, unicode=_speaks_unicode())


def _speaks_unicode() -> bool:
    """Python writes UTF-8 in the C locale regardless, so the variables are what tell."""
    chosen = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_CTYPE", "LANG"))), None)
    encoding = getattr(sys.__stderr__, "encoding", "")
    return "utf" in encoding.lower() and (chosen is None or chosen not in ("C", "POSIX"))
