"""Where a player's files live: the platform's usual folders, or all under $TETRARIUM_HOME."""

import os
from pathlib import Path

from .writing import remove_leftovers


def _home() -> Path | None:
    home = os.environ.get("TETRARIUM_HOME")
    return Path(home).expanduser().absolute() if home else None


def data_folder() -> Path:
    import platformdirs

    return _home() or platformdirs.user_data_path("tetrarium", appauthor=False)


def config_folder() -> Path:
    import platformdirs

    return _home() or platformdirs.user_config_path("tetrarium", appauthor=False)


def plugins_folder() -> Path:
    return data_folder() / "plugins"


def server_database() -> Path:
    return data_folder() / "server.db"


def log_file() -> Path:
    return data_folder() / "errors.log"


def tidy_folders() -> None:
    """Deletes the temporary files that a killed copy left in any folder of ours."""
    data = data_folder()
    for folder in {data, config_folder(), plugins_folder(), data / "replays", data / "saves"}:
        remove_leftovers(folder, own=True)
