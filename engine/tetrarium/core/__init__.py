"""What everything else builds on: errors, specs, options, the catalog, and what a game is."""
