"""The online server under load."""

from ..server_load import measure

__all__ = ["measure"]
