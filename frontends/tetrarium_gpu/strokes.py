"""The display face: slanted capitals with cut corners, drawn as strokes on a grid six high."""

from PIL import Image, ImageDraw

# Each stroke is a run of points, each a digit for x and one for y, which runs down.
_LETTERS = {
    "A": "060110304146 0444", "B": "0333444536060030414233", "C": "401001051646", "D": "00304145360600",
    "E": "40000646 0333", "F": "400006 0333", "G": "4010010516464323", "H": "0006 4046 0343", "I": "0006",
    "J": "4045361605", "K": "0006 402303 2346", "L": "000646", "M": "0600346066", "N": "06004640",
    "O": "103041453616050110", "P": "06003041433404", "Q": "103041453616050110 3457", "R": "06003041423303 2346",
    "S": "40100102133344453606", "T": "0040 2026", "U": "000516364540", "V": "0003264340", "W": "0006326660",
    "X": "00014546 40410506", "Y": "0001234140 2326", "Z": "004041050646",
    "0": "103041453616050110", "1": "112026", "2": "0030414233130406 0646", "3": "003041423344453606 1333",
    "4": "00031444 4046", "5": "4000033344453606", "6": "301001051636454433 0333", "7": "00404116",
    "8": "103041423313020110 1304051636454433", "9": "163645413010010213 1343",
    ".": "06", ",": "1607", ":": "02 05", "-": "0333", "+": "0343 2125", "/": "0630", "×": "0235 3205",
    "!": "0003 06", "?": "003041422324 26", "'": "0001", "’": "0001", "·": "03", " ": "",
    "←": "0363 210325", "→": "0363 416345", "↑": "2026 022042", "↓": "2026 042644",
}  # fmt: skip
ARROWS = "←→↑↓"  # they stand upright, and serve every face: the font's own are hard to see
_WEIGHT, _GAP, _SLANT = 1.2, 0.85, 0.14
_DIGIT_WIDTH = 4  # for all of them, so that a running number stands still
_OVERSAMPLING = 4


def can_draw(text: str) -> bool:
    return all(letter in _LETTERS for letter in text)


def drawn(letter: str, height: float) -> tuple[Image.Image, int, float]:
    """A capital of this height in pixels, with its top from the baseline and its advance."""
    strokes = [
        [(int(x), int(y)) for x, y in zip(s[::2], s[1::2], strict=True)] for s in _LETTERS[letter].split()
    ]
    wide = _DIGIT_WIDTH if letter.isdigit() else max((x for stroke in strokes for x, _ in stroke), default=1)
    top = round(height)
    step = top / (6 + _WEIGHT)
    size = round((wide + _WEIGHT + 8 * _SLANT) * step) + 2, round((7 + _WEIGHT) * step) + 2
    image = Image.new("L", (size[0] * _OVERSAMPLING, size[1] * _OVERSAMPLING))
    pen, scale, radius = ImageDraw.Draw(image), step * _OVERSAMPLING, _WEIGHT / 2
    for stroke in strokes:
        points = [
            ((x + radius + (0.4 if letter in ARROWS else (6.5 - y) * _SLANT)) * scale, (y + radius) * scale)
            for x, y in stroke
        ]
        pen.line(points, 255, round(_WEIGHT * scale))
        for x, y in points:
            pen.circle((x, y), radius * scale - 0.5, 255)
    return image.reduce(_OVERSAMPLING), -top, (wide + _WEIGHT + _GAP) * step
