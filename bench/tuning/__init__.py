"""Tunes the styles of the look-ahead search by self-play. See __main__.py."""
