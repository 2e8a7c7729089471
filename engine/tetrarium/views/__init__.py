"""What frontends are asked to draw, and the screens that ask. Views say what a thing is, not how it looks."""
