"""Input past a limit is refused, and input within it is read."""

import io
import json
import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tetrarium import InputError, Whole
from tetrarium.files.documents import parse_toml, parse_toml_or_json
from tetrarium.files.text import decode, read_lines
from tetrarium.storage.settings import Settings

SHAPES = {
    "dotted key": lambda depth: ".".join("a" * depth) + " = 1.5",
    "quoted key": lambda depth: " . ".join(['"a"', "'b'"][level % 2] for level in range(depth)) + " = 1",
    "header": lambda depth: f"[{'.'.join('a' * depth)}]",
    "list's header": lambda depth: f"[[{'.'.join('a' * depth)}]]",
    "inline key": lambda depth: f"x = {{ y = 1, {'.'.join('a' * depth)} = 1 }}",
    "inline table": lambda depth: "x = " + "{ a = " * depth + "1" + " }" * depth,
    "list": lambda depth: "x = " + "[\n" * depth + "]" * depth,
}


@pytest.mark.parametrize("shape", SHAPES)
def test_nesting_is_read_up_to_its_limit(shape):
    assert parse_toml(SHAPES[shape](16), "file") == tomllib.loads(SHAPES[shape](16))
    with pytest.raises(InputError, match=r"file, line \d+: it is nested too deeply: the limit is 16"):
        parse_toml(SHAPES[shape](17), "file")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (SHAPES["dotted key"](31_000), "nested too deeply"),
        (f"[{'a' * 501}]", "at most 500 characters"),
        (f"x = {{ '{'a' * 501}' = 1 }}", "at most 500 characters"),
        (f"x = 0.{'1' * 10_001}", "at most 10,000 characters"),
    ],
    ids=["deep", "long header", "long key", "long number"],
)
def test_every_kind_of_file_has_the_limits(cli, home, drop_in, text, cause):
    pack = drop_in("pack.toml", f"\n{text}")
    (home / "settings.toml").write_text(f"\n{text}")
    assert cause in cli("--safe-mode", "simulate", pack).refusal
    done = cli("run", "practice", "--bot", "idle", "--limit", 1)
    assert (done.status, done.err.count(cause), done.err.count("line 2")) == (0, 2, 2)


def test_keys_are_counted_but_values_are_not():
    with pytest.raises(InputError, match="too many keys"):
        parse_toml("".join(f"a{number}.b.c = 1\n" for number in range(7000)), "file")
    assert len(parse_toml("x = [" + "[1.5, 'a.b'],\n" * 30_000 + "]", "file")["x"]) == 30_000


def test_json_has_the_same_depth():
    with pytest.raises(InputError, match="nested too deeply"):
        parse_toml_or_json('{"a": ' * 17 + "1" + "}" * 17, "file")


AWKWARD = st.lists(st.sampled_from(['"', "'", '"""', "'''", "\\", "#", "\n", "[{" * 20, "a." * 20, "="])).map(
    "".join
)


@given(AWKWARD)
def test_strings_and_comments_neither_count_nor_hide_anything(inside):
    for written in (
        f'"{inside}"',
        f"'{inside}'",
        f'"""{inside}"""',
        f"'''{inside}'''",
        json.dumps(inside),
        f"1 #{inside}",
    ):
        try:
            expected = tomllib.loads(f"x = {written}\n")
        except ValueError:
            continue
        if len(expected) == 1:
            assert parse_toml(f"x = {written}\n", "file") == expected
        with pytest.raises(InputError, match="nested too deeply"):
            parse_toml(f"x = {written}\n{SHAPES['dotted key'](17)}", "file")


def test_the_deepest_settings_can_still_be_edited(tmp_path):
    key, path = ".".join("a" * 16), tmp_path / "settings.toml"
    path.write_text(f"[{key}]\n{key} = " + f"{{ {key} = " * 16 + "1" + " }" * 16)
    schema = [Whole("handling.das", 100, 0, 1000)]
    Settings(path, schema, "game_keys.").change("handling.das", 70)
    assert Settings(path, schema, "game_keys.")["handling.das"] == 70


class Endless(io.RawIOBase):
    def readable(self):
        return True

    def readinto(self, buffer):
        buffer[:] = b"x" * len(buffer)
        return len(buffer)


def test_a_line_without_end_is_refused():
    with pytest.raises(InputError, match="the pipe, line 1: it has not ended"):
        next(read_lines(Endless(), 100, "the pipe"))


def test_a_long_line_spoils_only_itself():
    lines = read_lines(io.BytesIO(b"abc\nabcd\nabcde\n" + b"x" * 99_999 + b"\nend"), 3, "file")
    assert list(lines) == ["abc", "abcd", "abcd", "xxxx", "end"]


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_every_unicode_encoding_is_read(encoding, mark):
    data = f"{mark}# é 漢\r\nx = 1".encode(encoding)
    assert (
        decode(data, "file").split("\n")
        == list(read_lines(io.BytesIO(data), 99, "file"))
        == ["# é 漢", "x = 1"]
    )
