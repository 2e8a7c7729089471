"""Seeded fuzzing. A fuzzer is a test that hands the `fuzz` fixture two functions:

    def test_keys(fuzz):
        fuzz(lambda random: random.randbytes(20), decode, cases=500)

The first makes an input from a `random.Random`, and the second uses it. Whatever the second raises is a failure,
so it catches the errors that bad input should give.

| Variable     | Effect                                                                       |
|--------------|------------------------------------------------------------------------------|
| none         | the seeds from 0 to `cases`, which should take a few seconds                 |
| FUZZ_SECONDS | new seeds for that long, under a cap on memory and on each case's CPU time   |
| FUZZ_SEED    | that seed alone, under the same caps                                         |
"""

import os
import secrets
import signal
import sys
import time
from collections import Counter
from contextlib import contextmanager, nullcontext
from random import Random
from traceback import extract_tb, format_exception

import psutil
import pytest

SPARE_MEMORY = 1_000_000_000  # bytes of address space, beyond what the process has at the start
LONGEST_CASE = 20  # seconds of CPU time


class Hang(BaseException):
    """Not an Exception, so that the code under test cannot take it for a plugin's failure."""


@contextmanager
def caps():
    """Gives a function that starts a case's time. Only Linux enforces a cap on memory."""
    if sys.platform != "linux":
        pytest.skip("the long form caps memory, which needs Linux")
    import resource

    def overrun(*_):
        raise Hang(f"the case took over {LONGEST_CASE} s")

    limits, handler = resource.getrlimit(resource.RLIMIT_AS), signal.signal(signal.SIGPROF, overrun)
    cap = psutil.Process().memory_info().vms + SPARE_MEMORY
    resource.setrlimit(resource.RLIMIT_AS, (cap if limits[1] < 0 else min(cap, limits[1]), limits[1]))
    try:
        yield lambda: signal.setitimer(signal.ITIMER_PROF, LONGEST_CASE)
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, handler)
        resource.setrlimit(resource.RLIMIT_AS, limits)


def seeds_for(seconds, note):
    """Each is written to `note` first, since a crash in a kernel leaves no report."""
    seed, end = secrets.randbelow(10**12), time.monotonic() + seconds
    print(f"\nthe seed in hand is kept in {note}")
    while time.monotonic() < end:
        seed += 1
        note.write_text(f"{seed}\n")
        yield seed


def place_of(error):
    """Where a failure began. The long form goes on after one, and reports the first from each place."""
    while error.__cause__ and error.__cause__.__traceback__:
        error = error.__cause__
    frame = extract_tb(error.__traceback__)[-1]
    return type(error), frame.filename, frame.lineno


@pytest.fixture
def fuzz(request, tmp_path):
    def run(make, use, cases=200):
        """Counts the words that `use` returns, by which a fuzzer shows how far its inputs get."""
        seconds, only = os.environ.get("FUZZ_SECONDS"), os.environ.get("FUZZ_SEED")
        seeds = range(cases)
        if only or seconds:
            seeds = [int(only)] if only else seeds_for(float(seconds), tmp_path / "seed.txt")
        outcomes, failures = Counter(), {}
        with caps() if only or seconds else nullcontext(lambda: None) as start_case:
            for seed in seeds:
                start_case()
                given = make(Random(seed))
                shown = ascii(given)[:4000]
                try:
                    outcome = use(given)
                except (Exception, Hang, pytest.fail.Exception) as error:
                    again = f"FUZZ_SEED={seed} pytest -n0 {request.node.nodeid}"
                    report = f"seed {seed}: {error!r}\ninput: {shown}\nagain: {again}"
                    if only or not seconds:
                        raise AssertionError(report) from error
                    failures.setdefault(place_of(error), f"{report}\n{''.join(format_exception(error))}")
                    outcome = "failed"
                outcomes[outcome if isinstance(outcome, str) else "ran"] += 1
        print(f"{request.node.name}: {outcomes.total():,} cases: {dict(outcomes.most_common())}")
        if failures:
            pytest.fail("\n".join(failures.values()), pytrace=False)
        if only:
            pytest.skip(f"seed {only} passes, and no other was run")
        return outcomes

    return run
