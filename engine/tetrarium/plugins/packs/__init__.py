"""Rule packs: TOML files that declare rules and modes. They hold no code, and every size is bounded."""

from pathlib import Path

from ...core.catalog import PackSpecs
from ...files.text import read_text

LARGEST_PACK = 64_000


def read_pack(path: Path) -> PackSpecs:
    return parse_pack(read_text(path, LARGEST_PACK), path.name)


def parse_pack(text: str, source: str) -> PackSpecs:
    """A spec that has a base is a `Derived`, until the catalog has found that base."""
    from .sections import specs_in  # most replays and rooms have no pack

    specs = PackSpecs(specs_in(text, source))
    specs.text = text
    return specs
