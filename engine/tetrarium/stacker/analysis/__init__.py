"""Weighs a bot's moves by looking ahead under the rules in force."""
