from collections.abc import Callable, Mapping
from typing import Any, final

from ...core.catalog import Catalog
from ...core.errors import PluginError
from ..rules.events import Event
from ..rules.inputs import Input, Key
from ..sim.match_loop import MatchLoop
from ..sim.seat import Seat
from .situation import SituationBuilder
from .thinking import BotTask

@final
class Driver:
    thinker: Callable[[BotTask], None]
    def __init__(
        self,
        catalog: Catalog,
        seat: Seat,
        seed: int,
        situations: SituationBuilder,
        thinker: Callable[[BotTask], None],
    ) -> None: ...
    @property
    def due(self) -> int: ...
    def new_piece(self, now: int) -> None: ...
    def act(self, now: int, /) -> Key | None: ...
    def close(self) -> None: ...
    def snapshot(self) -> Any: ...
    def restore(self, snapshot: Any, /) -> None: ...

@final
class Drivers:
    def __init__(
        self, match: MatchLoop, drivers: Mapping[int, Driver], failures: list[PluginError]
    ) -> None: ...
    def look_again(self) -> None: ...
    def play(
        self, time: int, seat: int | None = None, given: Input | None = None, quietly: bool = False
    ) -> list[Event]: ...
