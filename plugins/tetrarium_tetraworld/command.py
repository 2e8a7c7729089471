"""`tetrarium tetraworld`."""

from datetime import UTC, datetime

from tetrarium import Choice, Flag, Host, Subcommand, Whole

_SETTINGS = {
    "smoothscroll": ("tetraworld.scroll_time", Whole("--smoothscroll", 80, 0, 1000)),
    "mapstyle": ("tetraworld.map_style", Choice("--mapstyle", "isometric", ("isometric", "straight"))),
}


def run(host: Host, hiscore: str | None, daily: bool, **flags: str | None) -> None:
    settings = {
        name: option.parse(flags[flag])
        for flag, (name, option) in _SETTINGS.items()
        if flags[flag] is not None
    }
    if flags["mapstyle"] is not None:
        settings["tetraworld.view"] = "slices"
    options = {"daily": f"{datetime.now(UTC):%Y%m%d}"} if daily else {}
    if hiscore is None:
        host.play("tetraworld", settings=settings, options=options)
    else:
        host.print_scores("tetraworld", Whole("--hiscore", 5, 1, 10_000).parse(hiscore), options=options)


COMMAND = Subcommand(
    "tetraworld",
    run,
    description="Play the four-dimensional roguelike, resuming any saved game.",
    plays=True,
    flags=(
        Flag("hiscore", "Show the best N games, 5 by default, and exit.", "[N]", short="H", bare="5"),
        Flag(
            "smoothscroll",
            "How long the view takes to follow a step; 80 by default.",
            "MS",
            short="S",
        ),
        Flag("daily", "The day's world, the same for everyone, with a save and scores of its own."),
        Flag("mapstyle", "Show flat slices: isometric, the default, or straight.", "STYLE", short="m"),
    ),
)
