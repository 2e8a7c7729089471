"""Steps a game and drives its bots. It is given the time, and reads no clock."""
