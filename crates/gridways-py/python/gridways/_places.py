"""Cells and places, in the many shapes that Python gives them, as text for the native half."""

import operator
from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._arguments import refusal, several, whole

Cell: TypeAlias = Sequence[int] | NDArray[np.integer[Any]]
Cells: TypeAlias = Cell | Iterable[Cell]
Places: TypeAlias = str | Cell | NDArray[np.bool_] | Iterable[str | Cell | NDArray[np.bool_]]

_LONGEST_SIDE = 2**31 - 1


def pair(keyword: str, value: Any, form: str = "(row, col)") -> tuple[int, int]:
    try:
        first, second = value
        return operator.index(first), operator.index(second)
    except (TypeError, ValueError):
        raise refusal(keyword, value, f"give {form} as two ints") from None


def items(keyword: str, value: object) -> list[Any]:
    """Tells one cell, whose items are numbers, from several cells or places."""
    if isinstance(value, np.ndarray) and value.dtype == np.bool_:
        raise ValueError(f"{keyword} takes cells, not booleans; pass numpy.argwhere(array)")
    if isinstance(value, tuple) and value and all(isinstance(axis, np.ndarray) for axis in value):
        raise ValueError(
            "a tuple of arrays could be cells, or rows and columns as numpy.where gives them; "
            "pass a list of cells, or numpy.argwhere(array)"
        )
    found = several(value.tolist() if isinstance(value, np.ndarray) else value)
    is_cell = len(found) > 0 and not isinstance(found[0], Iterable)
    return [tuple(found)] if is_cell else found


def cells(keyword: str, value: object) -> list[str]:
    return [str(pair(keyword, item)) for item in items(keyword, value)]


def places(keyword: str, value: object) -> tuple[list[str], dict[str, Any]]:
    """Those of `start` or `goal`, and the layer that stands for any boolean arrays among them."""
    given = [value] if _is_selection(value) else items(keyword, value)
    if value is not None and not given:
        # An empty collection must not pass for the default.
        raise refusal(keyword, value, "give at least one place, or None for the default")
    texts, layers = [], dict[str, Any]()
    for place in given:
        if _is_selection(place):
            texts.append(f"{keyword}_array" + (f"_{len(layers) + 1}" if layers else ""))
            layers[texts[-1]] = place
        else:
            texts.append(place if isinstance(place, str) else str(pair(keyword, place)))
    return texts, layers


def _is_selection(value: Any) -> bool:
    """Whether it is rows and columns of booleans."""
    if isinstance(value, list) and value and all(isinstance(row, list) and row for row in value):
        return all(isinstance(flag, bool | np.bool_) for row in value for flag in row)
    return getattr(value, "ndim", 0) >= 2 and np.asarray(value).dtype == np.bool_


def moves_text(moves: object) -> str | None:
    """A name as it is, and offsets in the form "0,1 1,0"."""
    if isinstance(moves, str | None):
        return moves
    offsets = (pair("moves", step, "each move's (down, right)") for step in items("moves", moves))
    return " ".join(f"{down},{right}" for down, right in offsets)


def size_text(size: object) -> str | None:
    if size is None:
        return None
    sides = pair("size", size, "(rows, cols)")
    return "x".join(str(whole("size", side, 1, _LONGEST_SIDE)) for side in sides)
