"""Any kind of map as the native half takes it, without changing a number on the way."""

import os
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._arguments import decimal_text, existing_file, several

# Every whole number below this has a float64 of its own.
_EXACT_IN_A_FLOAT = 2**53


def source(
    keyword: str, given: object
) -> tuple[str | bytes | NDArray[Any] | None, list[NDArray[Any]]]:
    """A file's name, its contents or an array; and the masked cells, if there are any."""
    if isinstance(given, bytes | None):
        return given, []
    if isinstance(given, str) and "\n" in given:
        return given.encode(), []
    if isinstance(given, str | os.PathLike):
        return existing_file(keyword, given), []
    values, missing = _values(keyword, given)
    cells = _lines(keyword, values) if values.dtype.kind in "SU" else _storable(keyword, values)
    return cells, [] if missing is None else [_storable(keyword, missing)]


def wall_values(given: object) -> list[str]:
    """NaN, a raster's usual no-data value, is a wall without being named."""
    # A narrow float is widened first, as it would be in comparing it with a map of wider ones.
    values = (float(each) if isinstance(each, np.floating) else each for each in several(given))
    texts = (decimal_text("wall_values", value) for value in values)
    return [text for text in texts if text != "nan"]


def _values(keyword: str, given: Any) -> tuple[NDArray[Any], NDArray[np.bool_] | None]:
    """The cells, and which are masked."""
    if isinstance(given, list | tuple) and any(map(np.ma.isMaskedArray, given)):
        given = np.ma.stack(given)
    try:
        values = np.asarray(given)
    except ValueError:
        raise ValueError(f"the rows of {keyword} differ in length") from None
    is_text = values.dtype.kind in "SU" and values.ndim == 1
    if values.size == 0 or not (values.ndim == 2 or is_text):
        raise ValueError(
            f"{keyword} has the shape {values.shape}; give a path, or rows and columns with at "
            "least one cell (for an open board, use size=(rows, cols))"
        )
    if isinstance(given, list | tuple) and values.dtype.kind == "f" and _are_huge(values):
        # NumPy has perhaps rounded some ints.
        values = np.array(given, dtype=object)
    if np.ma.is_masked(given):
        return np.asarray(given.filled("." if values.dtype.kind in "SU" else 0)), given.mask
    return values, None


def _are_huge(floats: NDArray[Any]) -> bool:
    return bool((np.abs(floats.astype(np.float64, copy=False)) >= _EXACT_IN_A_FLOAT).any())


def _lines(keyword: str, values: NDArray[Any]) -> bytes:
    rows = values.astype(str).tolist()
    if values.ndim == 2 and any(len(cell) != 1 for row in rows for cell in row):
        raise ValueError(f"each cell of {keyword} must be a number or one character")
    return "\n".join("".join(row).rstrip("\r\n") for row in rows).encode()


def _storable(keyword: str, values: NDArray[Any]) -> NDArray[Any]:
    """The same numbers row by row, aligned, in a native type of 8 to 64 bits."""
    kind, size = values.dtype.kind, values.dtype.itemsize
    if kind == "O" or (kind == "f" and size > 8):
        return np.ascontiguousarray(_narrowed(keyword, values))
    if kind not in "biuf":
        raise ValueError(f"{keyword} holds {values.dtype}; give real numbers or booleans")
    native = {"b": "u1", "f": f"f{max(size, 4)}"}.get(kind, f"{kind}{size}")
    return np.require(values, native, ["C_CONTIGUOUS", "ALIGNED"])


def _narrowed(keyword: str, values: NDArray[Any]) -> NDArray[Any]:
    """Python objects or long doubles in 64 bits, unless that would change a count."""
    if all(isinstance(value, int | np.integer) for value in values.flat):
        for dtype in (np.int64, np.uint64):
            if np.iinfo(dtype).min <= values.min() and values.max() <= np.iinfo(dtype).max:
                return values.astype(dtype)
    try:
        floats = values.astype(np.float64)
    except (TypeError, ValueError, OverflowError) as error:
        raise ValueError(f"{keyword} must hold real numbers of at most 64 bits: {error}") from None
    present = ~np.isnan(floats)
    before, after = values[present], floats[present]
    rounded = after[before != after.astype(before.dtype)]
    if len(rounded) and (_are_huge(rounded) or len(set(before)) > len(set(after))):
        raise ValueError(
            f"{keyword} holds numbers that 64 bits cannot keep apart; round or rescale them"
        )
    return floats
