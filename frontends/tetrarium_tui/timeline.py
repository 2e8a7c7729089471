"""Draws a timeline as characters."""

from tetrarium.views.frames import Rect
from tetrarium.views.timeline import LABEL_WIDTH, Timeline

from .canvas import BLANK
from .gauges import labelled
from .inks import Ink, Look
from .lines import Line, padded, text_line


def timeline_lines(timeline: Timeline, rect: Rect, look: Look) -> list[Line]:
    scheme, width = look.scheme, max(1, rect.width - LABEL_WIDTH)
    rows = (rect.height - 1) // max(1, len(timeline.tracks))
    levels = " ▁▂▃▄▅▆▇█" if look.unicode else " ...::::#"

    def column(share: float) -> int:
        return round(max(0, min(1, share)) * (width - 1))

    cursor = -1 if timeline.cursor is None else column(timeline.cursor)
    lines: list[Line] = []
    for track in timeline.tracks:
        colour = scheme.tones[track.tone]
        heights = [max(share > 0, round((8 * rows - 1) * share)) for share in track.shares(width)]
        inks = Ink(colour, scheme.panel), Ink(scheme.text, scheme.selection)
        for row in reversed(range(rows)):
            name = labelled(track.label, track.caption, track.tone, LABEL_WIDTH - 1, look)
            bars = [
                (levels[max(0, min(8, high - 8 * row))], inks[x == cursor]) for x, high in enumerate(heights)
            ]
            lines.append(padded(name if row == 0 else [], LABEL_WIDTH, BLANK) + bars)
    axis = [("━", Ink(scheme.accent)) if x < cursor else ("─", Ink(scheme.edge)) for x in range(width)]
    for share, sign, tone in timeline.marks:
        axis[column(share)] = text_line(sign[:1] or "·", Ink(scheme.tones[tone], bold=True), 2)[0]
    if cursor >= 0:
        axis[cursor] = "●", Ink(scheme.text, bold=True)
    label = text_line(timeline.label, Ink(scheme.quiet), LABEL_WIDTH - 1)
    return [*lines, padded(label, LABEL_WIDTH, BLANK) + axis]
