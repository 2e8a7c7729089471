"""Tetrarium's public API: the names in `__init__.pyi`, each imported on first use.

Every module inside this package is private, and may change in any release.
"""

import importlib
import os
import re

with open(os.path.splitext(__file__)[0] + ".pyi", encoding="utf-8") as _stub:  # noqa: PTH122, PTH123
    _HOMES = {name: module for module, name in re.findall(r"^from (\S+) import (\w+) as", _stub.read(), re.M)}

__all__ = sorted(_HOMES)  # noqa: PLE0605


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'tetrarium' has no attribute {name!r}")
    value = globals()[name] = getattr(importlib.import_module(_HOMES[name], __name__), name)
    return value


def __dir__() -> list[str]:
    return __all__
