"""Menus, key bindings, pausing and layout: all that the frontends have in common. It uses no toolkit."""
