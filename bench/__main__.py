"""The command line of the benchmarks."""

import sys
from pathlib import Path

import click

from tetrarium.core.errors import TetrariumError
from tetrarium_launcher.profiling import WITH_KERNELS, write_flame_graph

from .figures import FEWEST_ROUNDS, Figure, verdict
from .parts import OTHER_PROCESSES, PARTS, SLOW
from .report import print_heading, print_part, write_json
from .rounds import run_part, worker_command
from .samples import BenchError, Terms

_PROGRAM = click.Path(exists=True, dir_okay=False, executable=True)
_FOLDER = click.Path(exists=True, file_okay=False, resolve_path=True)
_CHILDREN = "--subprocesses", "--nonblocking"  # stopping a frontend for each sample would starve it


@click.command(context_settings={"help_option_names": ["-h", "--help"]}, epilog=f"Parts: {', '.join(PARTS)}.")
@click.argument("parts", nargs=-1, type=click.Choice(PARTS), metavar="[PART]...")
@click.option("--quick", is_flag=True, help="One small round, which only checks the answers.")
@click.option("--rounds", type=click.IntRange(1), metavar="N", help="5 by default, or 9 with --against.")
@click.option("--json", "document", type=Path, metavar="FILE", help="Also write every sample here.")
@click.option("--against", type=_PROGRAM, metavar="PYTHON", help="Compare with the build in this Python.")
@click.option(
    "--peers", is_flag=True, help="Install the peers from PyPI under build/peers, and run them too."
)
@click.option("--cold-clear", type=_PROGRAM, metavar="PROGRAM", help="Play Cold Clear 2 too.")
@click.option("--cobra", type=_PROGRAM, metavar="PROGRAM", help="Run Cobra's perft too.")
@click.option(
    "--pufferlib", type=_FOLDER, metavar="FOLDER", help="Build PufferLib's ocean/tetris, and run it too."
)
@click.option("--profile", type=Path, metavar="FOLDER", help="Also write a flame graph of each part here.")
def main(
    parts: tuple[str, ...],
    quick: bool,
    rounds: int | None,
    document: Path | None,
    against: str | None,
    peers: bool,
    cobra: str | None,
    cold_clear: str | None,
    pufferlib: str | None,
    profile: Path | None,
) -> None:
    """Runs the benchmarks, or some parts of them. Exits with 1 on a wrong answer or a regression."""
    if against and rounds and rounds < FEWEST_ROUNDS:
        raise click.UsageError(f"--against needs {FEWEST_ROUNDS} rounds or more to tell a change from noise")
    cobra, cold_clear = (program and str(Path(program).absolute()) for program in (cobra, cold_clear))
    terms = Terms(quick, peers, cobra, cold_clear=cold_clear, pufferlib=pufferlib)
    pythons = [sys.executable, *([against] if against else [])]
    builds: list[list[Figure]] = [[] for _ in pythons]
    failures = []
    print_heading(comparing=against is not None)
    for part in parts or PARTS:
        usual_rounds = 1 if quick or part in SLOW else 9 if against else 5
        try:
            own, *others = run_part(part, terms, pythons, rounds or usual_rounds)
            if profile is not None:
                profile.mkdir(parents=True, exist_ok=True)
                alone = worker_command(sys.executable, part, Terms(quick))
                write_flame_graph(
                    profile / f"{part}.svg", alone, _CHILDREN if part in OTHER_PROCESSES else WITH_KERNELS
                )
        except (BenchError, TetrariumError, OSError) as error:
            failures.append(str(error))
            continue
        old = others[0] if others else {}
        print_part(part, own, old)
        worse = [name for name in own if name in old and verdict(own[name], old[name]) == "worse"]
        failures += [f"{part}: {name} is worse" for name in worse]
        for figures, new in zip(builds, (own, *others), strict=True):
            figures.extend(new.values())
    if document is not None:
        try:
            write_json(document, terms, pythons, builds)
        except OSError as error:
            raise click.UsageError(f"cannot write {document}: {error.strerror}") from None
    if failures:
        sys.exit("\n".join(failures))


if __name__ == "__main__":
    main(prog_name="python -m bench")
