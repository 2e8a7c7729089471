"""The fuzzing fixture itself."""

import sys

import pytest


@pytest.fixture(autouse=True)
def quick_form(monkeypatch):
    monkeypatch.delenv("FUZZ_SECONDS", raising=False)
    monkeypatch.delenv("FUZZ_SEED", raising=False)


def test_a_failure_names_its_seed_and_input(fuzz):
    with pytest.raises(AssertionError, match=r"seed 1: ZeroDivisionError.*\ninput: 0\nagain: FUZZ_SEED=1 "):
        fuzz(lambda random: random.randrange(2), lambda number: 1 / number)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on memory")
def test_the_long_form_caps_memory(fuzz, monkeypatch):
    monkeypatch.setenv("FUZZ_SECONDS", "0.2")
    with pytest.raises(pytest.fail.Exception, match="MemoryError"):
        fuzz(lambda _: 2_000_000_000, bytes)
