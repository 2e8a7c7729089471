"""What the shell knows of a keyboard: its modifiers, its keypad, and the labels of its keys."""

from tetrarium.views.key_names import KEYPAD_OPERATORS, PUNCTUATION

# Each modifier key, and what `KeyEvent.modifiers` calls it. Super is Command on a Mac, and the Windows key.
MODIFIERS = {
    f"{side}_{kind}": kind for side in ("left", "right") for kind in ("shift", "ctrl", "alt", "super")
}
# What the keypad does with Num Lock off.
KEYPAD = {
    "num_7": "home", "num_8": "up", "num_9": "page_up",
    "num_4": "left", "num_6": "right",
    "num_1": "end", "num_2": "down", "num_3": "page_down",
}  # fmt: skip
_MARKS = {name: mark for mark, name in PUNCTUATION.items()}
_SHIFTED = dict(zip("`1234567890-=[]\\;',./", '~!@#$%^&*()_+{}|:"<>?', strict=True))
_LAST_LATIN = "\u02ff"
_LABELS = _MARKS | {
    **{name: f"Num{mark}" for name, mark in KEYPAD_OPERATORS.items()},
    "space": "Space",
    "left": "←",
    "right": "→",
    "up": "↑",
    "down": "↓",
    "escape": "Esc",
}
_BUTTONS = {"leftshoulder": "LB", "rightshoulder": "RB", "leftstick": "LS", "rightstick": "RS"}


def typed_on_a_us_keyboard(key: str, text: str, shifted: bool) -> str:
    """What a key that typed `text` would have typed there. Nothing if the text is Latin already."""
    character = _MARKS.get(key, key)
    if len(character) != 1 or not character.isascii() or len(text) > 1 or "" < text <= _LAST_LATIN:
        return ""
    if character.isalpha():
        return character.upper() if text.isupper() or (shifted and not text.islower()) else character
    return _SHIFTED.get(character, character) if shifted else character


def label_of(key: str) -> str:
    if key.startswith("pad"):
        pad, _, button = key.partition("_")
        return f"{pad.capitalize()} {_BUTTONS.get(button) or label_of(button)}"
    return _LABELS.get(key) or key.replace("_", " ").capitalize()
