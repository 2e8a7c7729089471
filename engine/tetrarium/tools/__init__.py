"""Ways to put games to work with no screen: scenarios, tournaments, timing and trials."""
