"""The boards, pieces and maps that several parts share."""

from functools import cache

from tetrarium import Field, Piece, PieceSet, RotationSystem
from tetrarium.core.catalog import Catalog
from tetrarium.plugins.loader import load_plugins

BOARDS = {
    "empty": "",
    "slots": "##......../#.......##/#..###...#/##.####.##/#...###..#/##.#####.#",
    "caves": "...##...../#...#..##./#.......#./###..#..../#....##..#/#.##...#.#/#..#.#...#",
    "tower": "..###...../....#...##/.#..#....#/.#.....#../.###..##../......#.../##.#....##/#..###.###"
    "/#.####..##/#.#####.##",
}


@cache
def catalog() -> Catalog:
    return load_plugins(third_party=False).catalog


@cache
def pieces(rotation: str = "srs") -> dict[str, Piece]:
    system = catalog().get(RotationSystem, rotation)
    return {shape.name: system.compile(shape, 10) for shape in catalog().get(PieceSet, "tetrominoes").shapes}


def field_of(board: str, piece: str = "") -> Field:
    """Rows from the top, joined by "/", and a piece to spawn."""
    field = Field()
    field.load(board.split("/") if board else [])
    if piece:
        field.spawn(pieces()[piece])
    return field
