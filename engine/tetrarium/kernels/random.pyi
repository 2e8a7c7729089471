from typing import final

@final
class Random:
    state: int
    def __init__(self, seed: int, stream: str = "") -> None: ...
    def below(self, limit: int, /) -> int: ...
