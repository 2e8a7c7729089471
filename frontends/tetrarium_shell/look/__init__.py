"""Colours, letters and sounds, as both frontends use them."""
