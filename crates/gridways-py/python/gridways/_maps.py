"""From any kind of map to a board."""

import os
import warnings

import numpy as np

from . import _arrays, _native
from ._arguments import decimal_text, existing_file, refusal, several, whole
from ._places import pair

_LONGEST_SIDE = 2**31 - 1
_OF_FILES = ("format", "size_line", "skip_rows", "skip_cols", "band")


def board(
    given: object, size: object, problem: object, mask: object, reading: "_native.Reading"
) -> _native.Board:
    """The map with the walls of its mask."""
    if (given is None) == (size is None):
        raise ValueError("give either a map or size=(rows, cols)")
    if size is not None:
        if problem is not None:
            raise ValueError("problem needs its input as the map, not size")
        sides = pair("size", size, "(rows, cols)")
        made = _native.Board.open(*(whole("size", side, 1, _LONGEST_SIDE) for side in sides))
    elif problem is not None:
        _refuse_file_options(reading, "a contest input has one form")
        made = _native.Board.contest(str(problem), _contest_source(given), reading)
    else:
        made = _read("map", given, reading)
    if mask is not None:
        made.add_mask(_read("mask", mask, _for_mask(reading, has_map=size is None)))
    for note in made.notes:
        warnings.warn(note, stacklevel=3)
    return made


def wall_values(given: object) -> list[str]:
    """NaN, a raster's usual no-data value, is a wall without being named."""
    # A narrow float is widened first, as it would be in comparing it with a map of wider ones.
    values = (float(each) if isinstance(each, np.floating) else each for each in several(given))
    texts = (decimal_text("wall_values", value) for value in values)
    return [text for text in texts if text != "nan"]


def _read(keyword: str, given: object, reading: "_native.Reading") -> _native.Board:
    if isinstance(given, str | os.PathLike | bytes):
        return _native.Board.read(_source(keyword, given), reading)
    _refuse_file_options(reading, f"{keyword} is not a file")
    return _arrays.board(keyword, given, reading)


def _source(keyword: str, given: object) -> str | bytes:
    """A file's name, or its contents: bytes, or a str of several lines."""
    if isinstance(given, str) and "\n" in given:
        return given.encode()
    return given if isinstance(given, bytes) else existing_file(keyword, given)


def _contest_source(given: object) -> str | bytes:
    if not isinstance(given, str | os.PathLike | bytes):
        raise refusal("map", given, "with problem, give a contest input or its path")
    return _source("map", given)


def _refuse_file_options(reading: "_native.Reading", reason: str) -> None:
    for keyword in _OF_FILES:
        if reading.get(keyword) is not None:
            raise refusal(keyword, reading.get(keyword), f"{reason}; leave this out")


def _for_mask(reading: "_native.Reading", has_map: bool) -> "_native.Reading":
    """The reading options describe the map. Only where there is none do they describe the mask."""
    if not has_map:
        return {**reading, "role": "mask-over-board", "meaning": "walls"}
    return {
        **reading,
        "role": "mask-over-map",
        "meaning": "walls",
        "wall_values": [],
        "format": None,
        "size_line": None,
        "skip_rows": None,
        "skip_cols": None,
        "band": None,
    }
