"""Hyperwell: falling blocks in four dimensions."""

from typing import TYPE_CHECKING

import tetrarium as t

from .modes import MODES, TutorialMode
from .presenter import WellPresenter

if TYPE_CHECKING:
    from .view import View


# Every command loads this file, so the rules and their kernel wait until a game starts.
def _new_game(catalog: t.Catalog, setup: t.GameSetup, revision: int) -> t.Game:
    from .game import Hyperwell
    from .tutorial import Tutorial

    kind = Tutorial if isinstance(catalog.get(t.Mode, setup.mode), TutorialMode) else Hyperwell
    return kind(catalog, setup, revision)


def _packer(view: "View") -> str | None:
    from .bot import packer

    return packer(view)


@t.hookimpl
def tetrarium_machines() -> list[t.Machine]:
    return [t.Machine("hyperwell", _new_game, bots={"packer": _packer})]


@t.hookimpl
def tetrarium_modes() -> list[t.Mode]:
    return [*MODES]


@t.hookimpl
def tetrarium_presenters() -> list[t.Presenter]:
    return [WellPresenter("hyperwell")]
