"""The names of keys. Each is named for where it sits, by what a US keyboard has there: "z", "7", "comma"."""

import string

PUNCTUATION = {
    " ": "space", ",": "comma", ".": "period", "/": "slash", ";": "semicolon", "'": "apostrophe",
    "[": "left_bracket", "]": "right_bracket", "\\": "backslash", "-": "minus", "=": "equals", "`": "grave",
}  # fmt: skip
KEYPAD_OPERATORS = {
    "num_add": "+", "num_subtract": "-", "num_multiply": "*", "num_divide": "/", "num_decimal": ".", "num_equal": "=",
}  # fmt: skip
_NAMED_KEYS = "left right up down enter tab backspace insert delete home end page_up page_down caps_lock"
_PAD_BUTTONS = "a b x y up down left right leftshoulder rightshoulder leftstick rightstick back"
# Escape and a gamepad's Start are not among them, as they always pause.
BINDABLE_KEYS = (
    *string.ascii_lowercase, *string.digits, *PUNCTUATION.values(), *_NAMED_KEYS.split(),
    *(f"{side}_{key}" for side in ("left", "right") for key in ("shift", "ctrl", "alt")),
    *(f"num_{digit}" for digit in string.digits), *KEYPAD_OPERATORS,
    *(f"{pad}_{name}" for pad in ("pad", "pad2") for name in _PAD_BUTTONS.split()),
)  # fmt: skip

# Where the letters of the Russian, Ukrainian and Greek layouts sit, for terminals that send only the letter.
_PLACES = {
    **dict(zip("ёйцукенгшщзхъфывапролджэячсмитьбюіїє", "`qwertyuiop[]asdfghjkl;'zxcvbnm,.s]'", strict=True)),
    **dict(zip("ςερτυθιοπασδφγηξκλζχψωβνμ", "wertyuiopasdfghjklzxcvbnm", strict=True)),
}


def key_for_character(character: str) -> str:
    character = _PLACES.get(character.lower(), character.lower())
    return PUNCTUATION.get(character, character)
