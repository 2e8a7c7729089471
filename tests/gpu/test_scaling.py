import pytest

from support.display import Window, virtual_display, wait_for
from support.shell import Player
from tetrarium.views.widgets import Menu
from tetrarium_gpu.viewport import Viewport, opening_size

# Their games differ.
NO_BOTS = "import tetrarium_shell.games.stacker.demo as demo; demo._flanking = lambda *arguments: []"
# Writes down the label that is selected at every frame.
SELECTION_LOGGED = """
from tetrarium.views.widgets import Menu
from tetrarium_shell.shell import Shell
def frame(self, room, now, real=Shell.frame):
    shown = real(self, room, now)
    with open("selected", "a") as file:
        print(*(p.widget.items[p.widget.selected].label for p in shown.placed if isinstance(p.widget, Menu)), file=file)
    return shown
Shell.frame = frame
"""
# What pyglet does on Windows and macOS when the window moves to an unscaled screen. X11 has one scale for all.
MOVED_BY_THE_WHEEL = """
from tetrarium_gpu.window import GameWindow
def move(self, *wheel):
    self._dpi = 96
    self.set_size(1280, 720)
    self.dispatch_event("_on_internal_scale", 1, 96)
GameWindow.on_mouse_scroll = move
"""


@pytest.mark.parametrize("scale", [1.1, 1.25, 1.5, 1.75, 2, 3])
@pytest.mark.parametrize("size", [(1280, 720), (1001, 803), (500, 300)])
def test_the_layout_is_the_same_at_any_scale_and_fits_the_window(size, scale):
    scaled = Viewport(round(size[0] * scale), round(size[1] * scale), scale)
    assert scaled.room == Viewport(*size).room
    assert scaled.room.columns * scaled.unit / 2 <= scaled.size[0]
    assert 0.85 * scaled.size[1] < scaled.room.rows * scaled.unit <= scaled.size[1]


def test_a_new_window_fits_its_screen():
    assert opening_size((1920, 1080), 1) == opening_size((1440, 900), 2) == (1280, 720)
    assert opening_size((1280, 720), 1.5) == (1152, 648)
    assert opening_size((1024, 768), 1) == (1024, 576)


def test_a_scaled_window_shows_the_whole_picture_and_the_mouse_is_where_it_points(display, home, tmp_path):
    from PIL import ImageChops, ImageStat

    home.mkdir(exist_ok=True)
    (home / "settings.toml").write_text("general.motion = false")
    viewport = Viewport(1920, 1080, 1.5)
    menu = next(p for p in Player().shell.frame(viewport.room, 0).placed if isinstance(p.widget, Menu))
    last_row = viewport.box_of(menu.rect).row(menu.rect.height - 1, viewport.unit)

    def small(window, size):
        return window.screenshot().crop((0, 0, *size)).convert("L").resize((64, 36))

    with Window(display, "--frontend", "gpu", prelude=NO_BOTS) as window:
        usual = small(window, (1280, 720))
    with (
        virtual_display((2160, 1200), dpi="144.0") as dense,
        Window(dense, "--frontend", "gpu", prelude=NO_BOTS + SELECTION_LOGGED + MOVED_BY_THE_WHEEL) as window,
    ):

        def as_usual(size):
            return ImageStat.Stat(ImageChops.difference(usual, small(window, size))).mean[0] < 4

        assert as_usual(viewport.size)
        assert not as_usual((1280, 720))
        window.tool("xdotool", "mousemove", str(int(last_row.right - 5)), str(int(last_row.y + 5)))
        wait_for(lambda: (tmp_path / "selected").read_text().endswith(menu.widget.items[-1].label + "\n"))
        window.tool("xdotool", "click", "4")
        wait_for(lambda: as_usual((1280, 720)))
