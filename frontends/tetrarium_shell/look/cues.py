"""The music, and the sounds of menus."""

from enum import Enum, auto

from tetrarium.views.screen import Command
from tetrarium.views.sounds import Cue, Sound


class Tune(Enum):
    MENU = auto()
    ROUND = auto()
    DEPTHS = auto()


def click_for_command(command: Command) -> Cue:
    return Cue({Command.ACCEPT: Sound.ACCEPT, Command.BACK: Sound.BACK}.get(command, Sound.CHOOSE))
