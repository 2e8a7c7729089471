"""What a terminal may send, well formed or not, cut into reads at any point."""

from itertools import pairwise

from support.shell import Player
from tetrarium.views.frames import KeyEvent
from tetrarium.views.strokes import Stroke
from tetrarium_tui.keyboard import KeyDecoder
from tetrarium_tui.messages import Keyboard
from tetrarium_tui.reading import Reader

RELEASES_ON = "\x1b[?31u\x1b[?62c"
SAMPLES = (
    RELEASES_ON, "\x1b[?0u", "\x1b[?62;22c", "\x1b[122;65;90u", "\x1b[44:60;2:3u", "\x1b[1103::122;;1103u",
    "\x1b[1;5:2D", "\x1b[57442;5u", "\x1b[57427~", "\x1b[0;;12354:8205:128187u", "\x1bOA", "\x1b[[A", "\x1b[Z",
    "\x1b[200~a\npaste\x1b[201~", "\x1b[<0;10;5M", "\x1b[<64;-3;999m", "\x1b[I", "\x1b[O", "\x1b[?2048;1$y",
    "\x1b[48;24;80;480;800t", "\x1b[3;7R", "\x1b]11;rgb:00/00/00\x07", "\x1b", "\x03", "\r", "aЯ漢\u200d?",
)  # fmt: skip
NUMBERS = "", "0", "1", "27", "99", "304", "55296", "57399", "1114111", "1114112", "9" * 30, "٣", "-1"
PIECES = *"\x1b\x1b[[;;::?<u~ABmt$ \0\x7f\x9b", *NUMBERS


def fragment(random):
    kind = random.random()
    if kind < 0.002:
        return f"\x1b[0;;{random.choice(('12354:', '9')) * random.choice((500, 5000, 70_000))}u"
    if kind < 0.3:
        fields = (
            ":".join(random.choices(NUMBERS, k=random.randint(1, 3))) for _ in range(random.randint(0, 5))
        )
        return (
            f"\x1b[{random.choice(('', '', '?', '<', '48;'))}{';'.join(fields)}{random.choice('uuu~AEMtc')}"
        )
    letters = list(random.choice(SAMPLES))
    for _ in range(random.choice((0, 0, 1, 3))):
        at = random.randint(0, len(letters))
        letters[at : at + random.randint(0, 2)] = random.choice(PIECES)
    return "".join(letters)


def reads(random):
    text = RELEASES_ON * random.randint(0, 1) + "".join(
        fragment(random) for _ in range(random.randint(1, 12))
    )
    cuts = sorted(random.randint(0, len(text)) for _ in range(random.randint(0, 8)))
    return [text[start:end] for start, end in pairwise([0, *cuts, len(text)])]


def decoded(pieces):
    """Reports, and the characters that are left for Textual."""
    decoder = KeyDecoder()
    items = [item for piece in pieces for item in decoder.feed(piece, 0)]
    return [each for item in items for each in (item if isinstance(item, str) else [item])]


def test_any_input_reads_alike_however_it_is_cut_and_the_next_key_still_counts(fuzz):
    def use(pieces):
        assert decoded(pieces) == decoded(["".join(pieces)])
        messages = []
        reader = Reader(messages.append)
        for piece in pieces:
            reader.feed(piece)
        reader.feed(f"{RELEASES_ON}\x1b[D")
        keys = [
            each.report
            for each in messages
            if isinstance(each, Keyboard) and isinstance(each.report, KeyEvent)
        ]
        assert keys[-1][:2] == ("left", Stroke.PRESS)
        for key in keys:
            (key.key + key.text).encode()
            keyboard.read(key, scene)
        return "keys" if len(keys) > 1 else "none"

    shell = Player().shell
    keyboard, scene = shell._keyboard, shell.context.scenes[-1]
    outcomes = fuzz(reads, use, cases=2000)
    assert outcomes["keys"] > outcomes["none"]
