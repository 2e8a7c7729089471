"""The time of a timer that is not set."""

NEVER = 2**62
