"""An example plugin: a new creature for Tetraworld, and a mode that it lives in.

Install it with: tetrarium plugins install wisps.py
"""

import tetrarium

WISP = tetrarium.Creature(
    "wisp",
    "wisp",
    "W",
    colour="#b6e64f",
    description="Frail and short-sighted, but twice as fast as you.",
    hit_points=1,
    ticks=5,
    range=2,
    climbs=True,
    lungs=0,
    leaves="sharp-rock",
    numbers={"maze": (2, 3), "vault": (5, 7)},
)


@tetrarium.hookimpl
def tetrarium_creatures() -> list[tetrarium.Creature]:
    return [WISP]


@tetrarium.hookimpl
def tetrarium_modes() -> list[tetrarium.Mode]:
    return [
        tetrarium.RoguelikeMode(
            "wisps",
            "Wisps",
            description="Two levels of Tetraworld, haunted.",
            levels=["maze", "vault"],
            creatures=["wisp", "shelled-crawler"],
            items=["rock", "sharp-rock"],
        )
    ]
