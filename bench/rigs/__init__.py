"""What the parts measure with: terminals, displays, clocks and peers."""
