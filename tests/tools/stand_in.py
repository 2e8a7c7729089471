"""An engine for the tests, with the habits of Cold Clear 2 and the MisaMino port: stand_in.py LOG QUIRK...

It shares no code with Tetrarium, keeps its own board, and fails on any message that one of those two cannot take.
"""

import json
import os
import subprocess
import sys
import time

LOG, *QUIRKS = sys.argv[1:]
SHAPES = {
    "I": [(-1, 0), (0, 0), (1, 0), (2, 0)], "O": [(0, 0), (1, 0), (0, 1), (1, 1)],
    "T": [(-1, 0), (0, 0), (1, 0), (0, 1)], "J": [(-1, 0), (0, 0), (1, 0), (-1, 1)],
    "L": [(-1, 0), (0, 0), (1, 0), (1, 1)], "S": [(-1, 0), (0, 0), (0, 1), (1, 1)],
    "Z": [(1, 0), (0, 0), (0, 1), (-1, 1)],
}  # fmt: skip
ORIENTATIONS = ["north", "east", "south", "west"]


def say(**message):
    print(json.dumps(message), flush=True)


def note(**entry):
    with open(LOG, "a", encoding="utf-8") as log:  # noqa: PTH123  (pathlib is slow to import)
        print(json.dumps(entry), file=log)


def cells(location):
    shape = SHAPES[location["type"]]
    for _ in range(ORIENTATIONS.index(location["orientation"])):
        shape = [(y, -x) for x, y in shape]
    return [(location["x"] + x, location["y"] + y) for x, y in shape]


class Game:
    def __init__(self, start):
        assert [len(row) for row in start["board"]] == [10] * 40
        assert start["combo"] >= 0
        assert start["back_to_back"] in (True, False)
        assert not any(all(row) for row in start["board"])
        self.board, self.queue, self.hold = start["board"], start["queue"], start["hold"]
        self.bag = start["randomizer"].get("bag_state")
        assert self.bag != []
        self.asked = 0

    def best(self):
        heights = [max((y + 1 for y in range(40) if self.board[y][x]), default=0) for x in range(10)]
        found = []
        for kind in (self.queue[0], self.hold or self.queue[1]):
            for orientation in ORIENTATIONS:
                shape = cells({"type": kind, "orientation": orientation, "x": 0, "y": 0})
                for x in range(-min(shape)[0], 10 - max(shape)[0]):
                    y = max(heights[x + right] - up for right, up in shape)
                    gaps = sum(
                        y + up - heights[x + right] for right, up in shape if (right, up - 1) not in shape
                    )
                    found.append(
                        (20 * gaps + sum(y + up for _, up in shape), len(found), kind, orientation, x, y)
                    )
        return dict(zip(("type", "orientation", "x", "y"), min(found)[2:], strict=True))

    def play(self, location):
        first = self.queue.pop(0)
        if location["type"] != first:
            assert location["type"] == (self.hold or self.queue.pop(0))
            self.hold = first
        for x, y in cells(location):
            assert self.board[y][x] is None
            self.board[y][x] = location["type"]
        self.board = ([row for row in self.board if not all(row)] + [[None] * 10 for _ in range(4)])[:40]

    def new_piece(self, piece):
        self.queue.append(piece)
        if self.bag is not None:
            self.bag.remove(piece)
            self.bag = self.bag or list(SHAPES)


def suggest(game):
    game.asked += 1
    if "no-move" in QUIRKS or ("slow-start" in QUIRKS and game.asked == 1):
        return []
    moves = [{"location": game.best(), "spin": "full" if "misa" in QUIRKS else "none"}]
    if "misa" in QUIRKS:
        game.play(moves[0]["location"])
        say(type="debug", isAlive=True)
    if "afloat" in QUIRKS:
        moves[0]["location"]["y"] += 3
    if "second-best" in QUIRKS:
        moves.insert(0, {"location": {**moves[0]["location"], "x": 99}, "spin": "none"})
    if "no-kind" in QUIRKS:
        moves[0]["location"]["type"] = "N"
    return moves


def misbehave():
    if "crash" in QUIRKS:
        sys.exit("thread 'main' panicked \x1b[31m")
    if "prose" in QUIRKS:
        print("thinking...", flush=True)
    if "no-list" in QUIRKS:
        say(type="suggestion")
    if "chatter" in QUIRKS:
        print("x" * 100_000, file=sys.stderr, flush=True)
    while "flood" in QUIRKS:
        sys.stdout.write('{"type": "debug"}\n' * 1000)
    while "endless-line" in QUIRKS:
        sys.stdout.write("x" * 100_000)
    if "hang" in QUIRKS:
        time.sleep(60)


def main():
    pids = [os.getpid()]
    if "child" in QUIRKS:
        pids.append(subprocess.Popen([sys.executable, "-I", "-S", "-c", "import time; time.sleep(60)"]).pid)
    note(type="born", pids=pids)
    say(type="info", name="Stand-in", version="1", author="", features=None if "misa" in QUIRKS else [])
    game = None
    for line in sys.stdin:
        message = json.loads(line)
        note(**message)
        kind = message["type"]
        if kind == "rules":
            say(type="error", reason="unsupported_rules") if "refuse" in QUIRKS else say(type="ready")
        elif kind == "start":
            assert game is None
            game = Game(message)
        elif kind == "suggest" and game:
            misbehave()
            say(type="suggestion", moves=suggest(game), run_id=1)
        elif kind == "play" and "misa" not in QUIRKS:
            assert message["move"]["spin"] == "none"
            game.play(message["move"]["location"])
        elif kind == "new_piece":
            game.new_piece(message["piece"])
        elif kind == "stop":
            game = None
        elif kind == "quit" and "misa" not in QUIRKS:
            return
    time.sleep(60)  # only a kill ends it


if __name__ == "__main__":
    main()
