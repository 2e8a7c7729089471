"""Online play. Only `server`, `sockets` and `link` touch sockets; the rest takes messages and the time."""
