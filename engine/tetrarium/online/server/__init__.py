"""The server: connections, rooms and their rounds."""
