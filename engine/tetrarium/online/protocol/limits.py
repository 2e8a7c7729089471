"""What a server allows. Times are in milliseconds, sizes in bytes."""

DEFAULT_PORT = 4744

LARGEST_REQUEST = 128_000  # room for a rule pack
LARGEST_NEWS = 4_000_000
LARGEST_BACKLOG = 1_000_000  # that a client may leave unread
REQUEST_RATE, REQUEST_BURST = 60, 300  # a second, and at once
INPUT_RATE, INPUT_BURST = 250, 500  # a second of the seat's clock, and at once
ENTRY_RATE, ENTRY_BURST = 1, 8  # making a room is work, and passwords should not be guessed
CHAT_RATE, CHAT_BURST = 1, 5

MOST_CONNECTIONS = 1000
MOST_ROOMS = 250
MOST_MEMBERS = 100
MOST_ROOM_BOTS = 15
MOST_BOTS = 60  # in all of a worker's rooms
FASTEST_BOT = 300  # pieces a minute
MOST_SEAT_INPUTS = 100_000
MOST_ROUND_INPUTS = 1_200_000  # so that the replay fits its file
MOST_STRIKES = 3

# What one address may hold of a busy worker.
ADDRESS_CONNECTIONS = 64
ADDRESS_ROOMS = 16
ADDRESS_BOTS = MOST_ROOM_BOTS

ADDRESS_SOCKETS = MOST_CONNECTIONS // 2 + 50  # with those that are still shaking hands, or parting
ADDRESS_NAMES = 100  # new ones a day, on all workers together

LONGEST_NAME = 20
LONGEST_PASSWORD = 64
LONGEST_CHAT = 200

COUNTDOWN = 3000
PATIENCE = 15_000  # for the last players to be ready, once most are
LONGEST_ROUND = 20 * 60_000
BEAT = 50  # between a client's reports, and between the server's relays
WINDOW = 2000  # that a seat's clock may lag, and that garbage may wait to be accepted
MOST_AHEAD = 500
GRACE = 20_000  # for a seat or a member to come back
PULSE = 2000  # between a client's signs of life, which the server echoes
SILENCE = 6000  # after which a client takes its connection to be lost
LONGEST_HELLO = 10_000


def is_fair_share(held: int, allowance: int, used: int, capacity: int) -> bool:
    """Whether an address may hold so much of what a worker has, with `used` the total that would be in use.

    It may go past its allowance while half of the capacity stays free, so that a big party still fits.
    """
    return held <= allowance or used <= capacity // 2


class RateLimit:
    """A token bucket: so many a second, and a burst at once."""

    def __init__(self, rate: int, burst: int, now: int) -> None:
        self._rate = rate
        self._full = self._left = burst * 1000  # in thousandths
        self._time = now

    def spend(self, now: int, cost: int = 1) -> bool:
        if now > self._time:
            left, self._time = self._left + (now - self._time) * self._rate, now
            self._left = left if left < self._full else self._full  # `min` costs several times as much
        if self._left < cost * 1000:
            return False
        self._left -= cost * 1000
        return True
