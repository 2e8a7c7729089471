from .piece import Placement
from .playfield import Field

def best_placement(
    field: Field,
    *,
    landing_height: int = 0,
    eroded_cells: int = 0,
    row_transitions: int = 0,
    column_transitions: int = 0,
    holes: int = 0,
    wells: int = 0,
) -> Placement: ...
