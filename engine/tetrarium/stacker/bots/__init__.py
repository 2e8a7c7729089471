"""Lets bots play falling blocks, by pressing keys."""
