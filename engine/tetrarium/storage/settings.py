"""A TOML file of settings that a person may edit. Our own edits keep their comments and unknown keys."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any

from ..core.errors import InputError, TetrariumError, os_reason, quoted, unknown
from ..core.options import Option, flattened
from ..files.documents import parse_toml
from ..files.nesting import check_nesting
from ..files.text import read_text
from ..files.writing import write_whole
from .engines import Command, read_engine

FORMAT_VERSION = 1
_LARGEST_FILE = 200_000
_MOST_PROBLEMS = 20
_MOST_KEYS_TO_EDIT = 2000  # tomlkit takes seconds over more
_ENGINES = "engines."
_HEADER = "Tetrarium's settings. Edit them here or on the Settings screen; what is left out has its default."


def _standard(name: str) -> str:
    return re.sub(r"[-\s]+", "_", name.strip().lower())


class Settings:
    """Options are named "section.key". A wrong one falls back to its default, and is listed in `problems`.

    A section whose name starts with `optional` may belong to a plugin that is not loaded, and is no problem.
    The section `engines` has no fixed names, and is read into `engines`.
    """

    def __init__(self, path: Path, schema: Sequence[Option], optional: str) -> None:
        self.path, self._optional = path, optional
        self.schema: dict[str, Option] = {}
        self._values: dict[str, Any] = {}
        self.extend(schema)

    def extend(self, schema: Sequence[Option]) -> None:
        """Adds options, and reads them from the file. Those that are here already keep their values."""
        kept = self._values
        self.schema |= {option.name: option for option in schema}
        self.problems: list[str] = []
        self.engines: dict[str, Command] = {}
        self._values = {name: option.parse(option.default) for name, option in self.schema.items()}
        try:
            self._apply(self._read())
        except InputError as error:
            self.problems.append(str(error))
        self._values |= kept
        del self.problems[_MOST_PROBLEMS:]

    def __getitem__(self, name: str) -> Any:
        return self._values[name]

    def section(self, section: str) -> dict[str, Any]:
        split = ((*name.rpartition("."), value) for name, value in self._values.items())
        return {key: value for own, _, key, value in split if own == section}

    def override(self, name: str, value: object) -> None:
        """Changes a setting without saving it."""
        self._values[name] = self.schema[name].parse(value)

    def change(self, name: str, value: Any) -> None:
        """Takes effect in any case. Raises TetrariumError if it could not be saved."""
        import filelock

        self._values[name] = value
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            # The file is read afresh, so that what a person or another copy has changed since is kept.
            with filelock.FileLock(self.path.with_name(f".{self.path.name}.lock"), timeout=2):
                write_whole(self.path, self._edited(self._read(), name).encode())
        except OSError as error:
            cause = "it is in use" if isinstance(error, filelock.Timeout) else os_reason(error)
            raise TetrariumError(f"Not saved: cannot write {self.path}: {cause}") from error
        except InputError as error:
            raise TetrariumError(f"Not saved: {error}") from error

    def _read(self) -> str:
        try:
            self.path.stat()
        except (FileNotFoundError, NotADirectoryError):
            return ""
        except OSError as error:
            raise InputError(f"cannot read {self.path}: {os_reason(error)}") from None
        return read_text(self.path, _LARGEST_FILE)

    def _parsed(self, text: str) -> dict[str, object]:
        found = flattened(parse_toml(text, str(self.path)))
        version = found.pop("version", FORMAT_VERSION)
        if isinstance(version, int) and version > FORMAT_VERSION:
            raise InputError(f"{self.path} is from a newer Tetrarium, and is left as it is")
        return found

    def _apply(self, text: str) -> None:
        seen, sections = set(), {name.rpartition(".")[0] for name in self.schema}
        for written, raw in self._parsed(text).items():
            name = _standard(written)
            if (
                name.startswith(self._optional)
                and name.count(".") > 1
                and name.rpartition(".")[0] not in sections
            ):
                continue
            if name not in self.schema and len(self.problems) >= _MOST_PROBLEMS:
                continue  # looking for a likely spelling is slow
            try:
                if name.startswith(_ENGINES):
                    self._add_engine(written.partition(".")[2], raw)
                    continue
                if name not in self.schema:
                    raise unknown("setting", written, self.schema)
                if name in seen:
                    raise InputError(f"{quoted(written)} is set twice")
                seen.add(name)
                self._values[name] = self.schema[name].parse(raw)
            except InputError as error:
                if len(self.problems) < _MOST_PROBLEMS:
                    self.problems.append(f"{self.path}, line {_line_of(text, written)}: {error}")

    def _add_engine(self, written: str, raw: object) -> None:
        name, command = read_engine(written, raw)
        if name in self.engines:
            raise InputError(f"engine {name} is set twice")
        self.engines[name] = command

    def _edited(self, text: str, name: str) -> str:
        import tomlkit

        self._parsed(text)
        check_nesting(text, str(self.path), _MOST_KEYS_TO_EDIT)
        document = tomlkit.parse(text if text.strip() else self._commented_defaults())
        table: Any = document
        *sections, key = name.split(".")
        for section in sections:
            table = table.setdefault(_spelling(table, section), tomlkit.table())
            if not isinstance(table, Mapping):
                raise InputError(f"{self.path}: {section} must be a table")
        table[_spelling(table, key)] = _plain(self.schema[name], self._values[name])
        return document.as_string()

    def _commented_defaults(self) -> str:
        import tomlkit

        sections: dict[str, list[str]] = {}
        for name, option in self.schema.items():
            section, _, key = name.rpartition(".")
            default = tomlkit.item(_plain(option, option.parse(option.default))).as_string()
            line = f"{key} = {default}" + f"  # {option.help}" * bool(option.help)
            sections.setdefault(section, ["", f"[{section}]"]).append(line)
        return "\n".join([f"# {_HEADER}", f"version = {FORMAT_VERSION}", *chain(*sections.values()), ""])


def in_section(section: str, options: Sequence[Option]) -> list[Option]:
    return [replace(option, name=f"{section}.{option.name}") for option in options]


def _plain(option: Option, value: Any) -> Any:
    return (
        list(value) if isinstance(value, tuple) else value if isinstance(value, int) else option.text(value)
    )


def _spelling(table: Mapping[str, object], name: str) -> str:
    return next((key for key in table if _standard(key) == name), name)


def _line_of(text: str, dotted: str) -> int:
    """tomllib keeps no places. This finds the line that starts the key, or the inline table that holds it."""
    section = ""
    for number, line in enumerate(text.split("\n"), 1):
        if "=" not in line and "[" not in line:
            continue
        bare = re.sub(r"""["']|(?<!\s)\s++(?=[.=\]])|(?<=[.\[])\s+""", "", line.strip())
        if header := re.match(r"\[+([^\]]*)\]", bare):
            section = header[1] + "."
        elif "=" in bare and f"{dotted}.".startswith(f"{section}{bare.partition('=')[0]}."):
            return number
    return 1
