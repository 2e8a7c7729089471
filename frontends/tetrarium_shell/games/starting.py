"""The scene that plays a mode, or shows a replay, whichever machine it is for."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from tetrarium.core.game import Mode
from tetrarium.roguelike.specs import RoguelikeMode
from tetrarium.storage.replays import open_replay
from tetrarium.views.screen import Play

from ..context import Context
from ..scene import Scene
from .stacker.play import PlayScene
from .stacker.rounds import fresh_round
from .stacker.watch import WatchScene


def scene_to_play(context: Context, request: Play) -> Scene:
    if context.menu_item is not None:  # a plugin's screen means its own mode first
        request = replace(request, mode=context.catalog.name_for(context.menu_item, Mode, request.mode))
    mode = context.catalog.get(Mode, request.mode)
    if not isinstance(mode, RoguelikeMode):
        return PlayScene(context, partial(fresh_round, context, request))
    from .roguelike.play import RunScene  # it needs NumPy, which the menu does not

    return RunScene(context, mode, request)


def scene_to_watch(context: Context, path: Path) -> Scene:
    playback = open_replay(path, context.catalog)
    if playback.game.real_time:
        return WatchScene(context, playback)
    from .roguelike.watch import RunWatchScene

    return RunWatchScene(context, playback)
