"""What every machine must do, tried on the two built-in ones and on two small games of a plugin's."""

import pytest

from support.scenarios import built_in_catalog
from tetrarium import BasicGame, InputError, Machine, Mode, Outcome, Player, Whole
from tetrarium.core.errors import PluginError, TetrariumError
from tetrarium.core.machine import machine_of
from tetrarium.storage.archive import Archive
from tetrarium.storage.replays import open_replay, verify_replay, write_replay
from tetrarium.storage.saves import SaveSlot
from tetrarium.tools.inspection import mistakes_in
from tetrarium.tools.trials import try_in_a_game


class Dice(BasicGame):
    """Roll until the total reaches the goal. The second revision counts each roll twice."""

    def begin(self):
        return {"total": 0}

    def moves(self):
        return ["roll"]

    def play(self, given):
        if given != "roll":
            return None
        self.state["total"] += self.revision * (1 + self.random(6))
        if self.state["total"] >= self.options["goal"]:
            self.end(Outcome.WON, "Reached")
        return ["rolled"]


class Metronome(BasicGame):
    """A point for each tap, and one less for each second."""

    real_time = True

    def begin(self):
        self.score = 0
        self.set_alarm(1000)

    def play(self, given):
        self.score += 1
        return []

    def wake(self):
        self.score -= 1
        self.set_alarm(self.time + 1000)
        if self.time == 30_000:
            self.end(Outcome.DRAW, "Time")


def catalog_with(revision=1, dice=Dice):
    catalog = built_in_catalog().copy()
    specs = [
        Machine("dice", dice, revision=revision),
        Machine("metronome", Metronome, bots={"steady": lambda view: "tap"}),
        Mode("dice", "Dice", machine="dice", options=(Whole("goal", 3000, 1, 9999),)),
        Mode("metronome", "Metronome", machine="metronome"),
    ]
    catalog.add("toys", specs)
    return catalog


def played(name, until, catalog=None, **options):
    catalog = catalog or catalog_with()
    mode = catalog.get(Mode, name)
    machine = machine_of(catalog, mode)
    game = machine.start(catalog, mode, options, 7, player := Player("Ana", machine.default_bot))
    assert not machine.autoplay(game, player, until)
    return game


GAMES = [("free-for-all", 25_000), ("tetraworld", 300), ("dice", 600), ("metronome", 25_000)]


@pytest.mark.parametrize(("name", "until"), GAMES)
def test_a_replay_verifies_and_seeks_back_to_the_same_state_and_log(name, until, tmp_path):
    game = played(name, until)
    write_replay(tmp_path / "game.replay", game)
    assert verify_replay(tmp_path / "game.replay", catalog_with()).result() == game.result()
    playback, stops = open_replay(tmp_path / "game.replay", catalog_with()), []
    for time in (until // 2, until, until // 2):
        playback.seek(time)
        stops.append((playback.game.digest(), list(playback.game.log)))
    assert stops[0] == stops[2] != stops[1] == (game.digest(), list(game.log))


@pytest.mark.parametrize(("name", "until"), GAMES)
def test_every_listed_move_is_taken_and_a_snapshot_takes_it_back(name, until):
    game = played(name, until // 10)
    snapshot, before = game.snapshot(), (game.digest(), len(game.log))
    for move in game.moves() or ["tap"]:
        game.apply(0, move)
        assert (len(game.log), game.log[-1].input) == (before[1] + 1, move)
        game.restore(snapshot)
        assert (game.digest(), len(game.log)) == before


def test_a_refused_input_takes_no_turn():
    game = played("dice", 3)
    assert (game.apply(0, "cheat"), game.time, game.apply(0, "roll"), game.time) == ((), 3, ["rolled"], 4)


def test_a_game_is_ranked_by_its_score_or_else_by_how_soon_it_was_won(home):
    archive = Archive(home, catalog_with())
    games = played("dice", 99, goal=1), played("dice", 2), played("metronome", 10**6)
    records = [archive.keep(game)[0] for game in games]
    assert [(each.mode, each.variant, each.merit, each.headline) for each in records] == [
        ("toys:dice", "goal=1", -1, "1 move"),
        ("toys:dice", "", None, "2 moves"),
        ("toys:metronome", "", 20, "20 points"),
    ]


def test_a_save_goes_on_under_the_revision_that_it_began_with(tmp_path):
    slot, game = SaveSlot(tmp_path, "dice"), played("dice", 40)
    slot.save(game)
    slot.close()
    resumed = slot.load(catalog_with(revision=2))
    assert (resumed.revision, resumed.digest()) == (1, game.digest())


def test_a_replay_names_the_machine_that_it_lacks(tmp_path):
    write_replay(tmp_path / "game.replay", played("dice", 5, catalog_with(revision=2)))
    for catalog, cause in ((built_in_catalog(), "toys:dice"), (catalog_with(), "newer release of toys")):
        with pytest.raises(InputError, match=cause):
            verify_replay(tmp_path / "game.replay", catalog)


def test_a_machines_failure_names_its_plugin(tmp_path):
    class Broken(Dice):
        def play(self, given):
            return 1 / 0

    write_replay(tmp_path / "game.replay", played("dice", 5))
    with pytest.raises(PluginError, match='machine "dice" of plugin toys failed: ZeroDivisionError'):
        verify_replay(tmp_path / "game.replay", catalog_with(dice=Broken))


def test_a_trial_finds_state_that_is_kept_outside_the_snapshot():
    class Forgetful(Dice):
        rolls = 0

        def play(self, given):
            self.rolls += 1
            self.state["total"] += self.rolls % 2
            return super().play(given)

    def tried(catalog):
        return try_in_a_game(catalog, catalog.get(Mode, "dice"), lambda game: None)

    assert tried(catalog_with())
    with pytest.raises(TetrariumError, match="restored from a snapshot"):
        tried(catalog_with(dice=Forgetful))


def test_a_games_misspelt_method_is_found():
    class Sleepy(Dice):
        def wkae(self):
            return []

    catalog = catalog_with(dice=Sleepy)
    (mistake,) = mistakes_in(catalog, catalog.get(Machine, "dice"))
    assert "did you mean wake?" in mistake
