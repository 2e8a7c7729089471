"""Learns an instinct for the Cultris combo timer by self-play: `python -m bench.tuning.instincts duel`.

It goes on from the weights that the search has, unless told to start afresh, and writes them back as it goes.
"""

import argparse
import importlib
import sys
from pathlib import Path
from typing import Any, NamedTuple

from Cython.Build import cythonize
from setuptools import Distribution

import setup
from tetrarium import Style
from tetrarium.kernels.lookahead import Planner
from tetrarium.kernels.processor import has_avx2
from tetrarium.stacker.analysis import styles

from .sparring import Rules

_BUILD = "build/tuning"
_PIECES = 50_000  # in a lesson


class Course(NamedTuple):
    style: Style
    paces: tuple[int, ...]  # in BPM; one that comes twice is played twice as often
    fire: tuple[float, float]  # the least and most lines that arrive for each piece
    death: int  # the lines that a top-out costs
    discount: float  # for each piece


COURSES = {
    "duel": Course(styles.TAUGHT_DUEL, (50, 55, 60, 65, 65, 80, 100, 140), (0.15, 0.55), 20, 0.99),
    "solo": Course(styles.TAUGHT_SOLO, (100, 150, 150, 150, 150, 150, 200), (0, 0), 30, 0.995),
}


def compiled_practice() -> Any:
    source = Path(__file__).with_name("practice.pyx").relative_to(Path.cwd())
    module = setup.extension("practice", source.as_posix(), setup.FLAGS + setup.AVX2_FLAGS * has_avx2())
    modules = cythonize(
        [module], include_path=["engine"], build_dir=_BUILD, compiler_directives=setup.DIRECTIVES
    )
    options = {"build_ext": {"build_lib": _BUILD, "build_temp": _BUILD}}
    Distribution({"ext_modules": modules, "options": options}).run_command("build_ext")
    sys.path.insert(0, _BUILD)
    return importlib.import_module("practice").Practice


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.tuning.instincts", description=__doc__)
    parser.add_argument("course", choices=COURSES)
    parser.add_argument("--lessons", type=int, default=20, help=f"of {_PIECES} pieces each")
    parser.add_argument(
        "--rates", type=float, nargs=2, default=(0.006, 0.0012), help="of learning, first and last"
    )
    parser.add_argument("--afresh", action="store_true")
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    course, rules = COURSES[given.course], Rules("free-for-all", {})
    file = (
        Path(styles.__file__).with_name("instincts")
        / f"{rules.book.names['combo']}-{course.style.instinct}.bin"
    )
    planners = [
        Planner(course.style, rules.rewards(0, 0, 0), rules.survey.supply, 60_000 // bpm)
        for bpm in course.paces
    ]
    garbage = rules.set.garbage.delay, rules.set.garbage.interval
    start = None if given.afresh else file.read_bytes()
    practice = compiled_practice()(
        planners, course.fire, garbage, course.death, course.discount, given.seed, start
    )
    first, last = given.rates
    for lesson in range(given.lessons):
        rate = first * (last / first) ** (lesson / max(1, given.lessons - 1))
        error, earned, deaths, combos = practice.play(_PIECES, rate)
        file.write_bytes(practice.weights())
        print(
            f"{lesson + 1}: error {error:.3f}, earned {earned:.3f}, deaths {deaths:.4f}",
            combos[1:],
            flush=True,
        )


if __name__ == "__main__":
    main()
