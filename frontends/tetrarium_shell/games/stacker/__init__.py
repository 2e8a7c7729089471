"""How falling blocks are shown and played."""
