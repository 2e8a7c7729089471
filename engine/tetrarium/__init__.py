"""Tetrarium's public API: the names in `__init__.pyi`, each imported on first use.

Every module inside this package is private, and may change in any release.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
