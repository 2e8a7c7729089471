"""The scene that plays a mode, or shows or reviews a replay."""

from dataclasses import replace
from pathlib import Path

from tetrarium.core.game import Mode
from tetrarium.storage.playback import Playback
from tetrarium.storage.replays import open_replay
from tetrarium.views.screen import Play

from ..context import Context
from ..scene import Scene
from .presenters import presenter_for
from .watch import WatchScene


def scene_to_play(context: Context, request: Play) -> Scene:
    if context.menu_item is not None:  # a plugin's screen means its own mode first
        request = replace(request, mode=context.catalog.name_for(context.menu_item, Mode, request.mode))
    mode = context.catalog.get(Mode, request.mode)
    return presenter_for(context.catalog, mode).play_scene(context, mode, request)


def scene_to_watch(context: Context, path: Path) -> Scene:
    return scene_of_playback(context, open_replay(path, context.catalog))


def scene_of_playback(context: Context, playback: Playback) -> WatchScene:
    game = playback.game
    return WatchScene(context, playback, presenter_for(game.catalog, game.mode).viewer(context, game))


def scene_to_review(context: Context, playback: Playback, seat: int | None = None) -> Scene:
    game = playback.game
    return presenter_for(game.catalog, game.mode).review_scene(context, playback, seat)
