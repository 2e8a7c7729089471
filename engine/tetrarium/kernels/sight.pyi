from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike, NDArray

def field_of_view(opaque: ArrayLike, eye: Iterable[int], radius: int) -> NDArray[np.uint8]: ...
def lines_of_sight(opaque: ArrayLike, eye: Iterable[int], cells: ArrayLike) -> NDArray[np.bool_]: ...
