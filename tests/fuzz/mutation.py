"""Small changes to decoded data that keep most of its shape, so that it gets past a parser and is used."""

from copy import deepcopy

import msgspec

EDGES = [0, 1, -1, 2, 3, 4, 5, 31, 32, 33, 99, 100, 101, 255, 256, 1000, 60_000, 65_536, 10**6, 10**9]
EDGES += [2**31 - 1, 2**31, -(2**31), 2**32, 2**63 - 1, -(2**63), 2**64 - 1]
TEXTS = [
    "",
    " ",
    "0",
    "-1",
    "1e999",
    "nan",
    "none",
    "*",
    ":",
    "a:b",
    "a.b",
    ",",
    "I",
    "#",
    "../x",
    "%s{0}[red]",
]
TEXTS += ["\x00", "\x1b[2J", "\n", "\u202e", "\u3164", "İß", "👩\u200d💻", "x" * 300, "9" * 40]
OTHERS = [None, True, False, 0.5, float("inf"), float("nan"), b"", [], [[]], {}]


def places(data):
    """Every (container, key) in nested lists and dicts."""
    keys = list(data) if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ()
    for key in keys:
        yield data, key
        yield from places(data[key])


def some_place(random, data):
    """Found by a walk from the top, so that one long list does not draw every change."""
    while True:
        key = random.choice(list(data)) if isinstance(data, dict) else random.randrange(len(data))
        if not (isinstance(data[key], dict | list) and data[key]) or random.random() < 0.15:
            return data, key
        data = data[key]


def mutated(random, data, words=()):
    """A copy of a list or dict with one to four changes. `words` are texts that mean something in it."""
    data = deepcopy(data)
    if random.random() < 0.5 and any(is_quantity(parent[key]) for parent, key in places(data)):
        return nudged(random, data, words)
    for _ in range(random.choice([1, 1, 1, 2, 2, 4])):
        if not data:
            break
        parent, key = some_place(random, data) if random.random() < 0.6 else random.choice(list(places(data)))
        luck = random.random()
        if luck < 0.07:
            del parent[key]
        elif luck < 0.12:
            parent[key] = deepcopy(random.choice([*OTHERS, *TEXTS, *EDGES]))
        elif luck < 0.17 and isinstance(key, str):
            parent[changed(random, key, words)] = parent.pop(key)
        elif luck < 0.3:
            alike = [other[at] for other, at in places(data) if type(other[at]) is type(parent[key])]
            parent[key] = deepcopy(random.choice(alike))
        else:
            parent[key] = changed(random, parent[key], words)
    return data


def nudged(random, data, words):
    """Changes one or two numbers, switches or bytes in place, and so leaves every shape and name as it was."""
    leaves = [(parent, key) for parent, key in places(data) if is_quantity(parent[key])]
    for parent, key in random.sample(leaves, min(len(leaves), random.choice([1, 2]))):
        if isinstance(old := parent[key], bytes):
            parent[key] = changed(random, old, words)[: len(old)].ljust(len(old), b"\0")
        else:
            parent[key] = changed(random, old, words)
    return data


def is_quantity(value):
    return isinstance(value, int | bytes) or (isinstance(value, str) and value.isdigit())


def changed(random, value, words):
    """Mostly another value of the same type."""
    match value:
        case bool():
            return not value
        case int():
            near = value + random.choice([-1, 1, -10, 10, 1000]), -value, 2 * value, random.randrange(12)
            return max(-(2**63), min(random.choice(random.choice([near, EDGES])), 2**64 - 1))
        case str() if value.isascii() and value.isdigit() and len(value) < 19:
            return str(changed(random, int(value), words))
        case str():
            choices = random.choice([TEXTS, words or TEXTS, words or TEXTS, None, None])
            return random.choice(choices) if choices else spliced(random, value, random.choice("#./,;I0 "))
        case bytes():
            return changed_bytes(random, value, words)
        case list() if value:
            return spliced(random, value, deepcopy([random.choice(value)]))
        case dict() if words:
            return value | {random.choice(words): random.choice([*words, *EDGES, *map(str, EDGES)])}
    return deepcopy(random.choice([*OTHERS, *EDGES]))


def changed_bytes(random, data, words):
    """Bytes that are MessagePack themselves, as a save's snapshot is, are changed inside."""
    try:
        inner = msgspec.msgpack.decode(data)
    except msgspec.DecodeError:
        inner = None
    if isinstance(inner, dict | list) and random.random() < 0.95:
        return msgspec.msgpack.encode(mutated(random, inner, words))
    return spliced(random, data, bytes([random.randrange(random.choice([4, 32, 256]))]))


def spliced(random, sequence, item):
    """`item` is a sequence of one."""
    at, count = random.randrange(len(sequence) + 1), random.choice([1, 1, 2, 8, 120])
    return random.choice(
        [
            sequence[:at] + item + sequence[at + 1 :],
            sequence[:at] + item * len(sequence[at : at + count]) + sequence[at + count :],
            sequence[:at] + item * count + sequence[at:],
            sequence[:at] + sequence[at + count :],
            sequence[at:] + sequence[:at],
        ]
    )


def texts_in(*samples):
    """The keys and short texts of some data, as `words` for `mutated`."""
    found = {
        each
        for data in samples
        for parent, key in places(data)
        for each in (key, parent[key])
        if isinstance(each, str)
    }
    return sorted(text for text in found if len(text) < 40)
