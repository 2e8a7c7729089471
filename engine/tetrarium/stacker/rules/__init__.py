"""What plugins declare for falling blocks, and the one rule set that a match makes of it."""
