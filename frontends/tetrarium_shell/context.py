"""What the shell's screens and scenes share."""

from dataclasses import dataclass

from tetrarium.catalog import Catalog
from tetrarium.plugins.loader import Installation


@dataclass
class Context:
    installation: Installation
    taps_only: bool = False  # the frontend cannot report that a key was released

    @property
    def catalog(self) -> Catalog:
        return self.installation.catalog
