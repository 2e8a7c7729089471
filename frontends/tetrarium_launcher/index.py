"""The built-in commands: the line that `--help` gives each, and the module to import when it is used."""

from typing import NamedTuple


class Listing(NamedTuple):
    module: str
    summary: str


# Each module is in this package, and has a Click command of that name.
OWN_COMMANDS = {
    "play": Listing("play", "Go straight into a mode."),
    "modes": Listing("modes", "List the modes, or one mode's options."),
    "run": Listing("run", "Let a bot play a mode at full speed."),
    "simulate": Listing("headless", "Play a scenario file, and print what happened as JSON."),
    "perft": Listing("headless", "Count the ways to place a queue of pieces, such as IOLJSZ."),
    "bench": Listing("bench", "Time a mode, its rules and a bot."),
    "replay": Listing("records", "Watch a replay, or verify it."),
    "review": Listing("review", "Grade a replay's placements, keys and combos."),
    "records": Listing("records", "Show your best results and your progress in the challenges."),
    "tournament": Listing("tournament", "Let bots duel, and show their win rates and ratings."),
    "fumen": Listing("fumen", "Read and write fumen diagrams."),
    "tbp": Listing("tbp", "Offer a bot to another program, by the Tetris Bot Protocol."),
    "serve": Listing("online", "Run a server for online play."),
    "join": Listing("online", "Play online, or let a bot."),
    "plugins": Listing("plugins", "List, install, make and check plugins."),
    "completion": Listing("completion", "Print the script that gives a shell tab completion."),
}
# Each module is a built-in plugin, whose `tetrarium_commands` lists a command of that name.
PLUGIN_COMMANDS = {
    "score": Listing("tetrarium_scoretable", "Score line clears with a table of your own."),
    "tetraworld": Listing(
        "tetrarium_tetraworld", "Play the four-dimensional roguelike, resuming any saved game."
    ),
}
BUILT_IN_COMMANDS = OWN_COMMANDS | PLUGIN_COMMANDS
