"""A window on a virtual screen, so that figures do not depend on a desktop."""

import os
import shutil
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from ..samples import require


class Window:
    def __init__(self, display: str, process: subprocess.Popen[str]) -> None:
        self.display, self.process = display, process

    def wait_until(self, condition: Callable[[], object], patience: float = 60) -> None:
        end = time.perf_counter() + patience
        while not condition():
            if self.process.poll() is not None:
                require(False, f"the window closed early: {self.process.communicate()[1]}")
            require(time.perf_counter() < end, "waited in vain for the window")
            time.sleep(0.1)

    def is_drawn(self) -> bool:
        from PIL import ImageGrab

        return len(ImageGrab.grab(xdisplay=self.display).getcolors(1 << 24) or ()) > 20


@contextmanager
def window_of(command: Sequence[str], rasterise: bool = True) -> Iterator[Window]:
    """Without `rasterise`, Mesa accepts every OpenGL call and draws nothing, as if a GPU did that."""
    require(shutil.which("Xvfb"), "the window's benchmarks need Xvfb")
    start = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24"]
    with subprocess.Popen(start, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            assert server.stdout is not None
            display = ":" + server.stdout.readline().strip()
            environment = os.environ | {"DISPLAY": display, "GALLIUM_NOOP": str(not rasterise).lower()}
            with subprocess.Popen(
                [*command, "--frontend", "gpu"], env=environment, stderr=subprocess.PIPE, text=True
            ) as process:
                try:
                    yield Window(display, process)
                finally:
                    process.kill()
        finally:
            server.terminate()
