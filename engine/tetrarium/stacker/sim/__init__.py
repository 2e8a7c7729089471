"""Falling blocks in play: seats, their referee and the match."""
