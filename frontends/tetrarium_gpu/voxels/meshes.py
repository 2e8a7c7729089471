"""A small mesh for each model, built of boxes and turned shapes. Each fits a cell, and faces +z."""

import math
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tetrarium.views.voxels import Model

Floats = NDArray[np.float32]
CHUNK = 36  # corners in one instance; a cube is one, and a model is drawn as several
_NUMBERS = 12  # for a corner: place and glow, normal and share of the voxel's colour, own colour and alpha


class Paint(NamedTuple):
    """The voxel's colour times `share`, plus a colour of its own."""

    share: float = 1
    colour: tuple[float, float, float] = (0, 0, 0)
    glow: float = 0
    alpha: float = 1


_OWN, _DARK, _PALE = Paint(), Paint(0.55), Paint(0.55, (0.45, 0.45, 0.45))
_BRIGHT, _HAZE = Paint(0.85, (0.15, 0.15, 0.15), 1), Paint(1, glow=1, alpha=0.4)
_WHITE, _BLACK = Paint(0, (1, 1, 1), 0.7), Paint(0, (0.04, 0.04, 0.1))
_SKIN, _IRON = Paint(0, (1, 0.82, 0.66), 0.35), Paint(0, (0.4, 0.42, 0.5))
_SHADOW = Paint(0, alpha=0.38)
_FLOOR = -0.5


def _painted(places: NDArray[np.floating], normals: NDArray[np.floating], paint: Paint) -> Floats:
    corners = np.empty((len(places), _NUMBERS), np.float32)
    corners[:, :3], corners[:, 3], corners[:, 4:7] = places, paint.glow, normals
    corners[:, 7:] = paint.share, *paint.colour, paint.alpha
    return corners


def _moved(part: Floats, x: float = 0, y: float = 0, z: float = 0, **angles: float) -> Floats:
    """Turned by degrees, in the order given, about any of `pitch`, `yaw` and `roll`; and then shifted."""
    part = part.copy()
    for name, degrees in angles.items():
        one, other = {"pitch": (1, 2), "yaw": (2, 0), "roll": (0, 1)}[name]
        cosine, sine = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        for first in (0, 4):
            columns = [first + one, first + other]
            part[:, columns] = part[:, columns] @ np.array([[cosine, sine], [-sine, cosine]])
    part[:, :3] += x, y, z
    return part


def _box(size: Sequence[float], at: Sequence[float] = (0, 0, 0), paint: Paint = _OWN) -> Floats:
    square = np.array([(-1, -1), (1, -1), (1, 1), (-1, -1), (1, 1), (-1, 1)])
    places, normals = np.zeros((2, 6, 6, 3), np.float32)
    for face in range(6):
        axis, sign = face // 2, 1 - 2 * (face % 2)
        places[face, :, axis] = normals[face, :, axis] = sign
        places[face, :, (axis + 1) % 3], places[face, :, (axis + 2) % 3] = square[::sign].T
    return _painted(places.reshape(-1, 3) * size / 2 + at, normals.reshape(-1, 3), paint)


def _turned(profile: Sequence[tuple[float, float]], paint: Paint = _OWN, sides: int = 10) -> Floats:
    """As on a lathe: the profile's points are a radius and a height, from the bottom up. Few sides show as facets."""
    radii, heights = np.array(profile).T[:, :, None]
    angles = np.linspace(0, math.tau, sides + 1)
    sines, cosines = np.sin(angles), np.cos(angles)
    grid = np.stack(np.broadcast_arrays(radii * sines, heights, radii * cosines), axis=-1)
    rise, spread = np.gradient(heights, axis=0), np.gradient(radii, axis=0)
    smooth = np.stack(np.broadcast_arrays(rise * sines, -spread, rise * cosines), axis=-1)
    places, normals = (
        np.stack([g[:-1, :-1], g[:-1, 1:], g[1:, 1:], g[:-1, :-1], g[1:, 1:], g[1:, :-1]], axis=2).reshape(
            -1, 3, 3
        )
        for g in (grid, smooth)
    )
    flat = np.cross(places[:, 1] - places[:, 0], places[:, 2] - places[:, 0])
    if sides < 7 or len(profile) == 2:
        normals = flat[:, None].repeat(3, axis=1)
    real = np.abs(flat).sum(axis=1) > 1e-9
    normals = normals[real].reshape(-1, 3)
    return _painted(places[real].reshape(-1, 3), normals / np.linalg.norm(normals, axis=1)[:, None], paint)


def _ball(radius: float, paint: Paint = _OWN, squash: float = 1, sides: int = 10) -> Floats:
    angles = np.linspace(0, math.pi, sides // 2 + 1)
    return _turned([(radius * math.sin(a), -radius * squash * math.cos(a)) for a in angles], paint, sides)


def _spike(radius: float, height: float, paint: Paint = _OWN, sides: int = 4) -> Floats:
    return _turned([(radius, 0), (0, height)], paint, sides)


def _disc(radius: float, paint: Paint, sides: int = 12) -> Floats:
    return _turned([(radius, 0), (0, 0)], paint, sides)


def _hoop(radius: float, girth: float, paint: Paint) -> Floats:
    angles = np.linspace(0, math.tau, 5)
    return _turned([(radius + girth * math.cos(a), girth * math.sin(a)) for a in angles], paint, 18)


def _shadow(radius: float) -> Floats:
    return _moved(_disc(radius, _SHADOW), y=_FLOOR + 0.03)


def _eyes(apart: float, y: float, z: float, size: float) -> list[Floats]:
    return [
        part
        for x in (-apart, apart)
        for part in (
            _moved(_ball(size, _WHITE, sides=8), x, y, z),
            _moved(_ball(0.55 * size, _BLACK, sides=6), x, y + 0.35 * size, z + 0.55 * size),
        )
    ]


def _round(count: int, part: Floats, first: float = 0) -> list[Floats]:
    return [_moved(part, yaw=first + 360 * index / count) for index in range(count)]


def _person() -> list[Floats]:
    return [
        _shadow(0.34),
        _moved(_turned([(0.46, 0), (0.39, 0)], _BRIGHT, 20), y=_FLOOR + 0.035),
        *(_box((0.11, 0.22, 0.15), (x, -0.39, 0.02), Paint(0.25)) for x in (-0.09, 0.09)),
        _turned([(0.25, -0.32), (0.22, -0.1), (0.16, 0.12), (0.05, 0.2)], Paint(glow=0.45)),
        *(_moved(_ball(0.07, _SKIN, sides=6), x, -0.1, 0.1) for x in (-0.27, 0.27)),
        _moved(_ball(0.19, _SKIN), y=0.33),
        _moved(
            _turned([(0.205, 0), (0.17, 0.11), (0.09, 0.18), (0, 0.2)], _WHITE), y=0.37, z=-0.03, pitch=-32
        ),
        *(_box((0.045, 0.07, 0.03), (x, 0.355, 0.175), _BLACK) for x in (-0.07, 0.07)),
        _moved(_ball(0.085, Paint(0, (1, 0.9, 0.5), 1), 1.3, 6), 0.33, -0.17, 0.17),
    ]


def _frame() -> list[Floats]:
    """Of a doorway. It stands at the back of its cell, so as not to hide whoever is in it."""
    stone = Paint(glow=0.6)
    posts = (_box((0.13, 0.62, 0.16), (x, -0.19, -0.22), stone) for x in (-0.36, 0.36))
    bow = (
        _moved(_box((0.26, 0.13, 0.16), (0, 0.36, -0.22), stone), y=0.1, roll=roll)
        for roll in range(-72, 73, 36)
    )
    return [_moved(_disc(0.48, _HAZE, 16), y=_FLOOR + 0.02), *posts, *bow]


def _parts_of(model: Model) -> list[Floats]:
    match model:
        case Model.BLOCK | Model.GHOST | Model.LIQUID:
            return [_box((1, 1, 1))]
        case Model.TILE:
            rim = _box((0.88, 0.03, 0.06), (0, _FLOOR + 0.025, 0.41), _BRIGHT)
            return [
                _moved(_disc(0.6, Paint(0.9, glow=1, alpha=0.6), 4), y=_FLOOR + 0.015, yaw=45),
                *_round(4, rim),
            ]
        case Model.DOT:
            return [_ball(0.17, Paint(glow=0.6), sides=8)]
        case Model.LADDER:
            return [
                *(_box((0.08, 1, 0.08), (x, 0, -0.2)) for x in (-0.27, 0.27)),
                *(_box((0.5, 0.06, 0.06), (0, y, -0.2), _PALE) for y in (-0.33, 0, 0.33)),
            ]
        case Model.ARCH:
            return _frame()
        case Model.GATE:
            bars = (_box((0.06, 0.92, 0.06), (x, -0.04, -0.22), _PALE) for x in (-0.18, 0, 0.18))
            return [*_frame(), *bars, _box((0.26, 0.24, 0.14), (0, -0.05, -0.18), _BRIGHT)]
        case Model.GRASS:
            blade = _moved(_spike(0.045, 0.36, sides=3), pitch=22)
            tuft = np.concatenate([*_round(3, blade), _spike(0.045, 0.46, _PALE, 3)])
            return _round(3, _moved(tuft, 0, _FLOOR, 0.25), 20)
        case Model.BUSH:
            low = _moved(_ball(0.29, _DARK, sides=6), 0, -0.24, 0.2)
            return [_shadow(0.48), *_round(3, low), _moved(_ball(0.35, sides=6), y=0.08)]
        case Model.PERSON:
            return _person()
        case Model.CONE:
            arm = _moved(_spike(0.09, 0.34, _DARK), 0, -0.44, 0.2, pitch=68)
            body = _turned([(0.33, -0.45), (0.27, -0.2), (0.15, 0.2), (0, 0.62)], Paint(glow=0.3))
            return [_shadow(0.44), body, *_round(7, arm), *_eyes(0.1, 0.06, 0.17, 0.09)]
        case Model.FISH:
            spines = (_round(6, _moved(_spike(0.06, 0.5, _PALE), pitch=tilt), tilt) for tilt in (35, 85))
            tail = _moved(_spike(0.2, 0.3, _DARK), -0.52, roll=-90)
            return [
                _ball(0.3, Paint(glow=0.3)),
                *(s for ring in spines for s in ring),
                tail,
                *_eyes(0.11, 0.12, 0.24, 0.09),
            ]
        case Model.CRAB:
            legs = _round(6, _moved(_spike(0.06, 0.3, _DARK), 0, -0.3, 0.28, pitch=125), 30)
            claws = (_moved(_ball(0.14, _PALE, 1.4, 6), x, -0.14, 0.33, pitch=50) for x in (-0.34, 0.34))
            shell = _moved(_ball(0.37, Paint(glow=0.25), 0.7), y=-0.2)
            return [_shadow(0.46), shell, *legs, *claws, *_eyes(0.11, 0.06, 0.24, 0.08)]
        case Model.COIN:
            edge = _turned([(0.24, -0.04), (0.24, 0.04)], Paint(0.8, glow=0.3), 14)
            faces = (
                _moved(_disc(0.24, Paint(glow=1), 14), y=0.04),
                _moved(_disc(0.16, _BRIGHT._replace(colour=(0.3,) * 3), 4), y=0.046),
            )
            return [_shadow(0.22), _moved(np.concatenate([edge, *faces]), y=-0.14, pitch=68, yaw=-18)]
        case Model.ROCK:
            return [
                _shadow(0.26),
                _moved(_ball(0.21, squash=0.8, sides=6), y=-0.35, roll=20),
                _moved(_ball(0.1, _DARK, sides=5), 0.22, -0.43, 0.1),
            ]
        case Model.FLASK:
            body = _turned([(0.17, -0.5), (0.2, -0.25), (0.16, -0.08), (0.06, 0)], Paint(glow=0.5))
            return [_shadow(0.26), body, _box((0.16, 0.1, 0.16), (0, 0.04, 0), _PALE)]
        case Model.RING:
            ring = np.concatenate(
                [
                    _hoop(0.42, 0.075, _BRIGHT),
                    _disc(0.4, _HAZE._replace(alpha=0.6), 18),
                    _moved(_hoop(0.2, 0.025, _WHITE), y=0.03),
                ]
            )
            return [_moved(_disc(0.48, _HAZE, 18), y=_FLOOR + 0.03), _moved(ring, y=0.05, z=-0.1, pitch=78)]
        case Model.LEVER:
            handle = np.concatenate(
                [_box((0.06, 0.55, 0.06), (0, 0.27, 0), _PALE), _moved(_ball(0.12, _BRIGHT), y=0.58)]
            )
            return [_box((0.5, 0.16, 0.32), (0, -0.42, 0), _IRON), _moved(handle, y=-0.4, roll=24)]
        case Model.SPIKES:
            spike = _spike(0.1, 0.34, Paint(glow=0.5))
            plate = _box((0.8, 0.04, 0.8), (0, _FLOOR + 0.02, 0), Paint(0.35))
            return [plate, _moved(spike, y=_FLOOR), *_round(4, _moved(spike, 0.24, _FLOOR, 0.24))]


class Meshes(NamedTuple):
    """`first` and `counts` give the chunks of each model, by its value."""

    corners: Floats  # by chunk, corner and number
    first: NDArray[np.intp]
    counts: NDArray[np.intp]


@cache
def meshes() -> Meshes:
    chunks = []
    for model in Model:
        corners = np.concatenate(_parts_of(model))
        chunks.append(np.pad(corners, ((0, -len(corners) % CHUNK), (0, 0))).reshape(-1, CHUNK, _NUMBERS))
    count = np.array([0, *map(len, chunks)])
    return Meshes(np.concatenate(chunks), count.cumsum() - count, count)
