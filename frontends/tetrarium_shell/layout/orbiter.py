"""The eye that looks at a scene's voxels: the player moves it, and it follows the game smoothly."""

import math

from msgspec.structs import replace

from tetrarium.views.frames import Placed
from tetrarium.views.voxels import Voxels, in_four, level_axes

from .perspective import CLOSE_UP, Orbit, SeenVoxels, Vector, seen

_TURN_TIME = 550  # ms
_LONGEST_GLIDE = 5  # cells
_LONGEST_FRAME = 100  # ms that count for a stick
_STICK_SPEED = 0.0028  # radians a ms
_LOWEST, _HIGHEST = math.radians(5), math.radians(88)
_NEAREST, _FARTHEST = 2.0, 0.5


class Orbiter:
    def __init__(self) -> None:
        self._moved: Orbit | None = None  # where the player has put it
        self._usual = CLOSE_UP  # where the main view would have it
        self._time = 0
        self._leaning = False
        self._turn: float | None = None
        self._turning_to: bool | None = None
        self._focus: list[int] | None = None
        self._glide: tuple[Vector, int] = (0, 0, 0), 0  # from where, and when it ends
        self.shown: SeenVoxels | None = None  # the main view of the last frame
        self.lively = False  # it wants more frames

    @property
    def orbit(self) -> Orbit:
        return self._moved or self._usual

    def move(self, right: float, up: float = 0, zoom: float = 1) -> None:
        yaw, pitch, size = self.orbit
        self._moved = Orbit(
            (yaw + right) % math.tau,
            max(_LOWEST, min(_HIGHEST, pitch + up)),
            max(_FARTHEST, min(_NEAREST, size * zoom)),
        )

    def reset(self) -> None:
        self._moved = None

    @property
    def quarters(self) -> int:
        """The whole quarter turns by which the view is nearest to having been turned."""
        return round(4 * self.orbit.yaw / math.tau) % 4

    def look(
        self, placed: list[Placed], now: int, stick: tuple[float, float], motion: bool, glides: bool
    ) -> list[Placed]:
        """The same widgets, with all voxels as they are seen now. The game never waits for the eye."""
        views = [index for index, each in enumerate(placed) if isinstance(each.widget, Voxels)]
        elapsed, self._time, self.lively = now - self._time, now, False
        if not views:
            self._turn = self._focus = self.shown = None
            return placed
        placed, main = list(placed), max(views, key=lambda i: placed[i].rect.width * placed[i].rect.height)
        for index in (main, *(each for each in views if each != main)):
            widget = placed[index].widget
            assert isinstance(widget, Voxels)
            voxels = seen(widget)
            if index == main:
                self._usual = voxels.orbit
                self._lean(stick, elapsed)
                voxels = self._followed(
                    voxels if glides else replace(voxels, glide_time=0), now, elapsed, motion
                )
                self.shown = voxels = replace(voxels, orbit=self.orbit)
            else:
                voxels = replace(voxels, orbit=voxels.orbit._replace(yaw=self.orbit.yaw))
            placed[index] = placed[index]._replace(widget=voxels)
        return placed

    def _lean(self, stick: tuple[float, float], elapsed: int) -> None:
        if self._leaning:
            angle = _STICK_SPEED * min(elapsed, _LONGEST_FRAME)
            self.move(-stick[0] * angle, -stick[1] * angle / 2)
        self.lively = self._leaning = any(stick)

    def _followed(self, voxels: SeenVoxels, now: int, elapsed: int, motion: bool) -> SeenVoxels:
        across = level_axes(voxels)[0]
        goal = across == 1
        if voxels.focus is None or not motion:
            self._turn = self._focus = None
            return replace(voxels, turn=goal)
        if self._turn is None:
            self._turn = goal
        elif self._turning_to == goal:  # time counts from the frame in which the turn was asked for
            self._turn = max(0, min(1, self._turn + (2 * goal - 1) * elapsed / _TURN_TIME))
        self._turning_to = goal
        focus = [own + first for own, first in zip(in_four(voxels.focus), voxels.origin, strict=True)]
        start, end = self._glide
        left = min(1, max(0, end - now) / max(1, voxels.glide_time))
        glide = start[0] * left, start[1] * left, start[2] * left
        if voxels.glide_time and self._focus is not None and focus != self._focus:
            step = [was - own for was, own in zip(self._focus, focus, strict=True)]
            glide = glide[0] + step[across], glide[1] - step[0], glide[2] + step[2]
            glide = glide if math.hypot(*glide) <= _LONGEST_GLIDE else (0, 0, 0)
            self._glide = glide, now + voxels.glide_time
        self._focus = focus
        self.lively |= self._turn != goal or any(glide)
        return replace(voxels, turn=self._turn**2 * (3 - 2 * self._turn), glide=glide)
