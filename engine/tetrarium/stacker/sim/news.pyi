from typing import final

@final
class News: ...
