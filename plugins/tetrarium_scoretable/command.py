"""`tetrarium score`."""

import json
import re

from tetrarium import Flag, Host, InputError, Subcommand

from . import reading
from .calculation import (
    AFTER_TETRIS,
    COMBO,
    FACTOR,
    FIELDS,
    HIGHEST_LEVEL,
    LEVEL,
    LINES,
    MOST_LINES,
    TABLE,
    USUAL_FACTOR,
    USUAL_TABLE,
    Score,
    score,
)


def run(host: Host, file: str | None, after_tetris: bool, **flags: str | None) -> int:
    if not after_tetris and all(value is None for value in flags.values()):
        return _run_batch(host, file)
    if file is not None:
        raise InputError("give a file or the flags of one calculation, not both")
    if flags["lines"] is None:
        raise InputError(f"--lines is missing: it gives {LINES}")
    given = {"level": "0", "table": USUAL_TABLE, "factor": USUAL_FACTOR, "combo": "0"}
    given |= {name: value for name, value in flags.items() if value is not None}
    fields = {
        LINES: _number(given["lines"]),
        LEVEL: _number(given["level"]),
        TABLE: [_number(base) for base in given["table"].split(",")],
        AFTER_TETRIS: after_tetris,
        FACTOR: _number(given["factor"]),
        COMBO: _number(given["combo"]),
    }
    _print(score(fields))
    return 0


def _number(text: str) -> object:
    """What is not a number stays text, for `score` to refuse by its field's name."""
    text = text.strip()
    return (
        reading.number(text)
        if re.fullmatch(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?", text, re.ASCII)
        else text
    )


def _run_batch(host: Host, file: str | None) -> int:
    source = "standard input" if file in (None, "-") else file
    count = status = 0
    unprinted = ""  # the first input's error takes a line of output only if there are more inputs
    for count, (line_number, text) in enumerate(
        reading.records(host.read_lines(file, reading.LONGEST_INPUT)), 1
    ):
        print(unprinted, end="")
        unprinted = ""
        try:
            _print(score(reading.fields_of(text)))
        except InputError as error:
            status = 2
            host.warn(f"{source}, line {line_number}: {error}")
            unprinted = json.dumps({"error": f"line {line_number}: {error}"}) + "\n"
            if count > 1:
                print(unprinted, end="", flush=True)
                unprinted = ""
    if not count:
        raise InputError(f"{source} is empty: it must hold a JSON object with the fields {', '.join(FIELDS)}")
    return status


def _print(result: Score) -> None:
    fields = ", ".join(f'"{name}": {value:f}' for name, value in zip(Score._fields, result, strict=True))
    print(f"{{{fields}}}", flush=True)


COMMAND = Subcommand(
    "score",
    run,
    description="Score line clears with a table of your own.",
    help=(
        "The total is base[lines] x (level + 1) x factor + combo; the factor counts only for four lines after "
        "four lines. FILE, or standard input, holds one JSON object, or one a line, with the fields "
        f"{', '.join(FIELDS)}. Flags do a single calculation instead."
    ),
    argument="file",
    flags=(
        Flag("lines", f"Lines cleared, 0 to {MOST_LINES}.", "N"),
        Flag("level", f"The level, from 0 to {HIGHEST_LEVEL}; 0 by default.", "N"),
        Flag("table", f"Base points for 0 to 4 lines; {USUAL_TABLE} by default.", "A,B,C,D,E"),
        Flag("after-tetris", "The clear before this one was of four lines."),
        Flag("factor", f"The back-to-back factor; {USUAL_FACTOR} by default.", "X"),
        Flag("combo", "Combo points to add; 0 by default.", "X"),
    ),
)
