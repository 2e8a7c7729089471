"""Keys and buttons, on their way from a frontend to a scene."""
