"""Menus, key bindings, pausing and layout: all that the frontends have in common. It uses no toolkit.

This package is private, and may change in any release.
"""
