"""A line-clear score table that the caller defines: a function, a command, a screen and a scoring rule."""

from __future__ import annotations

import tetrarium
from tetrarium import hookimpl

from .calculation import Score, score

__all__ = ["Score", "score"]


@hookimpl
def tetrarium_scoring_rules() -> list[tetrarium.ScoringRule]:
    from .rule import RULE

    return [RULE]


@hookimpl
def tetrarium_commands() -> list[tetrarium.Subcommand]:
    from .command import COMMAND

    return [COMMAND]


def _calculator() -> tetrarium.Screen:
    from .calculator import Calculator

    return Calculator()


@hookimpl
def tetrarium_screens() -> list[tetrarium.MenuItem]:
    about = "Work out a line clear's points from a table of your own, step by step."
    return [tetrarium.MenuItem("score-table", "Score calculator", _calculator, description=about)]
