"""Online play. Only `server` and `link` touch sockets; the rest takes messages and the time."""
