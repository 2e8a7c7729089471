"""Refuses TOML or JSON whose shape would cost a parser far more time or memory than its size suggests."""

import re

from ..core.errors import InputError

DEEPEST = 16  # parts of a dotted key or table header; and lists and inline tables within each other
LONGEST_KEY = 500  # characters
LONGEST_NUMBER = 10_000
MOST_KEYS = 20_000  # each part of a dotted key or header counts; tomllib spends about 1 kB on one

# Strings and comments are matched only to be stepped over. None needs its end, so nothing is read twice.
_TOKEN = re.compile(
    "|".join(
        [
            r"[][{}=.,\n]",
            r'"""(?:[^"\\]++|\\[\s\S]|"(?!""))*+"{0,5}',
            r"'''(?:[^']++|'(?!''))*+'{0,5}",
            r'"(?:[^"\\\n]++|\\.)*+"?',
            r"'[^'\n]*+'?",
            r"#.*",
            rf"(?<!\w)(?P<long>\w{{{LONGEST_NUMBER + 1}}})",
        ]
    )
)


def check_nesting(text: str, source: str, most_keys: int = MOST_KEYS) -> None:
    """Raises InputError at the first limit that the text passes. Other faults are left to the parser."""
    depth = dots = keys = start = 0
    in_value = False  # outside of which a bracket belongs to a table header
    for token in _TOKEN.finditer(text):
        mark, fault = token[0], ""
        if mark == "=" or (mark == "]" and not in_value):
            keys += dots + 1
            if len(text[start : token.start()].strip()) > LONGEST_KEY:
                fault = f"a key may have at most {LONGEST_KEY} characters"
        dots += mark == "."
        depth += (mark in "[{") - (mark in "]}")
        if dots >= DEEPEST or depth > DEEPEST:
            fault = f"it is nested too deeply: the limit is {DEEPEST} levels"
        elif keys > most_keys:
            fault = f"it has too many keys: the limit is {most_keys:,}"
        elif token["long"]:
            fault = f"a number or word may have at most {LONGEST_NUMBER:,} characters"
        if fault:
            line = text.count("\n", 0, token.start()) + 1
            raise InputError(f"{source}, line {line}: {fault}")
        if mark in "[]{}=,\n":
            dots, start = 0, token.end()
            in_value = mark in "={" or (in_value and (depth > 0 or mark != "\n"))
