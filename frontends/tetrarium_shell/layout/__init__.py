"""Decides where each widget goes, in units that frontends scale to characters or pixels."""
