"""Tunes one of the search's styles by CMA-ES: `python -m bench.tuning COMBO_DUEL --jobs 8`.

A generation's candidates all play the same seeds, and each generation plays new ones, from 1000 up: the `strength`
benchmark keeps below that. It prints the style so far after each generation, to paste into analysis/styles.py.
"""

import argparse

import cma
import joblib

from tetrarium import Style
from tetrarium.stacker.analysis import styles

from .trials import TRIALS, mean_mark

_FIRST_SEED = 1000
# The first step for each weight: a share of its size, but at least this.
_SHARE = 0.3
_LEAST_STEPS = {
    "margin": 1.2, "spawn_margin": 1.2, "haste": 1.5, "hits": 5, "doubles": 8, "running": 10, "waiting": 10,
    **dict.fromkeys(["back_to_back", "full_slot", "opening", "gap1", "gap2", "gap3", "gap4", "gap5", "buried"], 15),
    **dict.fromkeys(["landing", "height", "danger", "crowding", "edges", "cover", "top_cover", "slot_wait"], 30),
    **dict.fromkeys(["well_depth", "cliff_row", "hole_side", "step", "fuel"], 60),
    **dict.fromkeys(["start", "stale", "perfect"], 600),
}  # fmt: skip
_PERCENTAGES = {
    "hits",
    "doubles",
    "running",
    "waiting",
    "full_slot",
    "opening",
    "gap1",
    "gap2",
    "gap3",
    "gap4",
}
_USUAL_STEP = 180


def step_of(name: str, weight: int) -> float:
    least = _LEAST_STEPS.get(name, _USUAL_STEP)
    return least if name in _PERCENTAGES or "margin" in name else max(least, _SHARE * abs(weight))


def written(style: Style) -> str:
    return ", ".join(f"{name}={weight}" for name, weight in style._asdict().items() if weight)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.tuning", description=__doc__)
    parser.add_argument("style", choices=TRIALS)
    parser.add_argument("--generations", type=int, default=30)
    parser.add_argument("--population", type=int, default=24)
    parser.add_argument("--games", type=int, default=8, help="for each candidate")
    parser.add_argument("--budget", type=int, default=3000, help="placements to weigh for each piece")
    parser.add_argument("--bpm", type=int, help="in place of the trial's own pace")
    parser.add_argument("--sigma", type=float, default=1, help="scales the first steps")
    parser.add_argument("--seed", type=int, default=1, help="from 1; each has game seeds of its own")
    parser.add_argument("--jobs", type=int, default=1, help="processes to play on")
    given = parser.parse_args()
    trial, first = TRIALS[given.style], getattr(styles, given.style)
    trial = trial._replace(bpm=given.bpm or trial.bpm)
    steps = {name: step_of(name, getattr(first, name)) for name in trial.weights.split()}

    def style_at(point: list[float]) -> Style:
        moved = zip(steps.items(), point, strict=True)
        style: Style = first._replace(
            **{name: round(getattr(first, name) + step * x) for (name, step), x in moved}
        )
        return style

    options = {"popsize": given.population, "CMA_diagonal": True, "seed": given.seed, "verbose": -9}
    strategy = cma.CMAEvolutionStrategy([0] * len(steps), given.sigma, options)
    with joblib.Parallel(given.jobs) as parallel:
        for generation in range(given.generations):
            start = _FIRST_SEED * given.seed**2 * 100 + generation * given.games
            seeds, points = range(start, start + given.games), strategy.ask()
            marks = parallel(
                joblib.delayed(mean_mark)(trial, style_at(x), given.budget, seeds) for x in points
            )
            strategy.tell(points, [-mark for mark in marks])
            print(
                f"{generation + 1}: {sum(marks) / len(marks):.3f} {written(style_at(strategy.mean))}",
                flush=True,
            )


if __name__ == "__main__":
    main()
