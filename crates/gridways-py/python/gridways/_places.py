"""Cells and places, checked against a board and counted from its top left."""

import operator
from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arguments import refusal, several

Cell: TypeAlias = Sequence[int] | NDArray[np.integer[Any]]
Cells: TypeAlias = Cell | Iterable[Cell]
Places: TypeAlias = str | Cell | Iterable[str | Cell]

_NAMED = ("all", "edge", "highest", "lowest", "dead-ends")
_FORMS = (
    'give (row, col), "all", "edge", "row=R", "col=C", "value=V", "highest", "lowest", '
    '"xy=X,Y" or, for goal, "dead-ends"'
)


def pair(keyword: str, value: Any, form: str = "(row, col)") -> tuple[int, int]:
    try:
        first, second = value
        return operator.index(first), operator.index(second)
    except (TypeError, ValueError):
        raise refusal(keyword, value, f"give {form} as two ints") from None


def items(value: object) -> list[Any]:
    """Tells one cell, whose items are numbers, from several cells or places."""
    if isinstance(value, tuple) and value and all(isinstance(axis, np.ndarray) for axis in value):
        raise ValueError(
            "a tuple of arrays could be cells, or rows and columns as numpy.where gives them; "
            "pass a list of cells, or numpy.argwhere(array)"
        )
    found = several(value.tolist() if isinstance(value, np.ndarray) else value)
    is_cell = len(found) > 0 and not isinstance(found[0], Iterable)
    return [tuple(found)] if is_cell else found


def cell(keyword: str, value: object, shape: tuple[int, int]) -> tuple[int, int]:
    (row, col), (rows, cols) = pair(keyword, value), shape
    if not (-rows <= row < rows and -cols <= col < cols):
        advice = f"off the map, which runs from (0, 0) to ({rows - 1}, {cols - 1})"
        raise refusal(keyword, (row, col), advice)
    return row % rows, col % cols


def cells(keyword: str, value: object, shape: tuple[int, int]) -> list[tuple[int, int]]:
    _refuse_booleans(keyword, value)
    return [cell(keyword, item, shape) for item in items(value)]


def _refuse_booleans(keyword: str, value: object) -> None:
    if isinstance(value, np.ndarray) and value.dtype == np.bool_:
        raise ValueError(f"{keyword} takes cells, not booleans; pass numpy.argwhere(array)")


def given(keyword: str, value: object) -> list[Any]:
    """The places of `start` or `goal`. An empty collection must not pass for the default."""
    if value is None:
        return []
    _refuse_booleans(keyword, value)
    if places := items(value):
        return places
    raise refusal(keyword, value, "give at least one place, or None for the default")


def moves_text(moves: object) -> str:
    """A name as it is, and offsets in the form "0,1 1,0"."""
    if isinstance(moves, str):
        return moves
    offsets = (pair("moves", offset, "each move's (down, right)") for offset in items(moves))
    return " ".join(f"{down},{right}" for down, right in offsets)


def need_numbers(places: list[Any]) -> bool:
    by_value = ("highest", "lowest", "value")
    return any(isinstance(place, str) and place.startswith(by_value) for place in places)


def resolve(
    keyword: str, places: list[Any], board: _native.Board
) -> list[tuple[int, int] | tuple[str, str]]:
    """Each place as a cell, or as its kind and the text of its number."""
    shape = board.shape
    return [
        _described(keyword, place, board) if isinstance(place, str) else cell(keyword, place, shape)
        for place in places
    ]


def _described(keyword: str, place: str, board: _native.Board) -> tuple[int, int] | tuple[str, str]:
    if place in _NAMED:
        return place, ""
    kind, _, text = place.replace(" ", "").partition("=")
    try:
        if kind == "value":
            return kind, text
        if kind == "xy" and text.count(",") == 1:
            return board.cell_at(*map(float, text.split(",")))
        if kind in ("row", "col") and text.removeprefix("-").isdecimal():
            lines = board.shape[kind == "col"]
            if not -lines <= int(text) < lines:
                raise ValueError(f"off the map, where {kind} runs from 0 to {lines - 1}")
            return kind, str(int(text) % lines)
    except ValueError as error:
        raise refusal(keyword, place, str(error)) from None
    raise refusal(keyword, place, _FORMS)
