"""The mark on a plugin's hooks. It stands apart from `hooks`, which imports every kind of spec."""

import pluggy

PROJECT = "tetrarium"
hookimpl = pluggy.HookimplMarker(PROJECT)
