from support.shell import Player

PLUGIN = """
import tetrarium

class Lobby(tetrarium.MenuScreen):
    def entries(self):
        return [tetrarium.Entry("Go", lambda: tetrarium.Play("sprint"))]

@tetrarium.hookimpl
def tetrarium_modes():
    return [tetrarium.StackerMode("sprint", "Own sprint")]

@tetrarium.hookimpl
def tetrarium_screens():
    return [tetrarium.MenuItem("lobby", "Own lobby", Lobby)]
"""


def test_a_plugins_screen_plays_its_own_mode_of_a_shared_name(drop_in):
    drop_in("own.py", PLUGIN)
    player = Player()
    player.choose("Own lobby", "Go")
    assert player.shell.context.scenes[-1].match.mode.title == "Own sprint"
