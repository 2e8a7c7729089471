"""Modern versus in a room: each packet reaches its one target whole, and the replay agrees."""

from support.network import Network
from tetrarium.stacker.rules.events import Lock
from tetrarium.stacker.rules.inputs import Incoming
from tetrarium.stacker.sim.match import Match
from tetrarium.storage.replays import verify_replay, write_replay


def test_packets_go_whole_to_each_opponent_in_turn(tmp_path):
    network = Network(1, step=50)
    attacker = network.join("attacker", "greedy", 400, delay=120, jitter=60)
    others = [network.join(name, delay=80) for name in ("one", "two")]
    everyone = network.gather(attacker, *others, mode="modern-versus", least=3, options={"width": "4"})
    network.start(*everyone)
    network.until(lambda: all(remote.rounds for remote in everyone))

    match = attacker.rounds[0].match
    assert {remote.rounds[0].match.digest() for remote in everyone} == {match.digest()}
    events = Match(network.catalog, match.setup).play(match.log, match.time)
    attacks = [event.packets for event in events if isinstance(event, Lock) and event.packets][:8]
    assert max(map(len, attacks)) > 1
    seat = match.setup.viewpoint
    for turn in (0, 1):
        target, sent = (seat + 1 + turn) % 3, [lines for attack in attacks[turn::2] for lines in attack]
        got = [e.input.lines for e in match.log if e.seat == target and isinstance(e.input, Incoming)]
        assert got[: len(sent)] == sent
    write_replay(tmp_path / "round.replay", match)
    assert verify_replay(tmp_path / "round.replay", network.catalog).digest() == match.digest()
