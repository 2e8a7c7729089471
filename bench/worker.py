"""Does one round of one part, in a process of its own, with the build that its Python has installed."""

import importlib
import json
import os
import sys
import tempfile
from contextlib import redirect_stdout

from .samples import BenchError, Terms


def main(part: str, terms: str) -> None:
    with tempfile.TemporaryDirectory() as home, redirect_stdout(sys.stderr):
        os.environ["TETRARIUM_HOME"] = home  # never the player's own files
        module = importlib.import_module(f"bench.parts.{part}")
        try:
            samples = list(module.measure(Terms(*json.loads(terms))))
        except BenchError as error:
            sys.exit(str(error))
    print(json.dumps(samples))


if __name__ == "__main__":
    main(*sys.argv[1:])
