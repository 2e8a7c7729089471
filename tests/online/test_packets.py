"""Modern versus in a room: each packet reaches its one target whole, the cap holds, and the replay agrees."""

from types import SimpleNamespace

from support.network import Network
from tetrarium import Action, Garbage, Lock, PieceSet, Shape, hookimpl
from tetrarium.stacker.rules.inputs import Incoming, Key
from tetrarium.stacker.sim.match import Match
from tetrarium.storage.replays import verify_replay, write_replay
from tetrarium.tools.testing import catalog_of

# In a field four wide, each of these is an all clear, which is a packet of its own.
BARS = PieceSet("bars", [Shape("I", "..../####/..../....")])


def test_packets_go_whole_to_each_opponent_in_turn(tmp_path):
    catalog = catalog_of([SimpleNamespace(tetrarium_piece_sets=hookimpl(lambda: [BARS]))])
    network = Network(1, catalog=catalog, step=50)
    attacker, *others = everyone = [network.join(name, delay=120, jitter=60) for name in ("a", "b", "c")]
    network.gather(*everyone, mode="modern-versus", least=3, options={"width": "4", "pieces": "bars"})
    network.start(*everyone)

    def press(remotes, *actions):
        for remote in remotes:
            for action in actions * bool(remote.client.round):
                remote.client.round.press(Key(action), remote.now)
        network.run(1000)

    press([attacker], *[Action.HARD_DROP] * 4)
    for _ in range(8):
        press(others, Action.CW, Action.HARD_DROP)
    network.until(lambda: all(remote.rounds for remote in everyone), limit=5000)

    match = attacker.rounds[0].match
    assert {remote.rounds[0].match.digest() for remote in everyone} == {match.digest()}
    first, second = ((match.setup.viewpoint + turn) % 3 for turn in (1, 2))
    got = [(entry.seat, entry.input.lines) for entry in match.log if isinstance(entry.input, Incoming)]
    assert [lines for seat, lines in got if seat == first][:3] == [5, 1, 5]
    assert [lines for seat, lines in got if seat == second][:4] == [1, 5, 1, 5]
    events = [e for e in Match(catalog, match.setup).play(match.log, match.time) if e.seat == second]
    times = [event.t for event in events if isinstance(event, Lock)]
    risen = [event.t for event in events if isinstance(event, Garbage)]
    assert [risen.count(time) for time in times[:3]] == [8, 4, 0]
    write_replay(tmp_path / "round.replay", match)
    assert verify_replay(tmp_path / "round.replay", catalog).digest() == match.digest()
