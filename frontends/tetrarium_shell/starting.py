"""The scene that plays a mode, or shows a replay, whichever machine it is for."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from tetrarium.game import Mode
from tetrarium.roguelike.specs import RoguelikeMode
from tetrarium.storage.replays import RunReplay, open_run_replay, read_replay
from tetrarium.views.screen import Play

from .context import Context
from .play import PlayScene
from .rounds import fresh_round
from .scene import Scene
from .watch import WatchScene


def scene_to_play(context: Context, request: Play) -> Scene:
    if context.menu_item is not None:  # a plugin's screen means its own mode first
        request = replace(request, mode=context.catalog.name_for(context.menu_item, Mode, request.mode))
    mode = context.catalog.get(Mode, request.mode)
    if not isinstance(mode, RoguelikeMode):
        return PlayScene(context, partial(fresh_round, context, request))
    from .roaming.scene import RoamScene  # it needs NumPy, which the menu does not

    return RoamScene(context, mode, request)


def scene_to_watch(context: Context, path: Path) -> Scene:
    replay = read_replay(path)
    if not isinstance(replay, RunReplay):
        return WatchScene(context, path)
    from .roaming.watch import RunWatchScene

    return RunWatchScene(context, open_run_replay(path, replay, context.catalog))
