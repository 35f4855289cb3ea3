"""A map and rules, and the questions that can be asked about their routes."""

import json
import operator
import secrets
import warnings
from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import Any, Literal, SupportsIndex, TypeAlias, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments, _maps, _native, _places
from ._arguments import Number, Path, check_choice, decimal_text, optional_whole, several, whole
from ._places import Cell, Cells, Places

Route: TypeAlias = NDArray[np.int64]
Split: TypeAlias = Literal["checkpoints", "moves", "turns"]

# A notebook draws whatever a cell ends with, so the picture must never be long in coming.
_MOST_CELLS_PICTURED = 4_000_000


class Routes:
    """All the routes that some rules allow on a map.

    Cells are (row, col) from 0 at the top left; a negative number counts from the end. A route is
    an array with a (row, col) for each of its cells. Routes are ordered by comparing their cells,
    a prefix first; they iterate lazily, and `routes[k]` jumps to any position. There is no `len`,
    which Python limits to 63 bits: use `count`.

    Nothing is counted until it is asked for. Long work releases the GIL and obeys Ctrl-C.

    Args:
        map: A path, a file's contents, nested lists, rows of characters, or a 2-D array, which is
            copied. Its numbers are heights with `heights`, costs with best="cheapest", and
            otherwise 0 for open and 1 for a wall. Masked, NaN and None cells are walls.
        size: (rows, cols) of an open board, in place of a map.
        problem: Read the map as this contest problem's input, and take its rules: a name or a
            problem file, as for `solve`.
        walls: Cells to make walls.
        mask: Another map of the same size, whose walls are added.
        moves: "right-down", "right-down-diagonal", "four", "eight", "king", "knight", "pipe", or
            (down, right) offsets. By default "right-down", or "four" with `heights` or `best`.
        piece: The path of a piece file, in place of `moves`.
        start: A cell, "all", "edge", "row=R", "col=C", "value=V", "highest", "lowest", "xy=X,Y",
            or several of these. By default the map's S, or else the top left.
        goal: As `start`, or "dead-ends". By default the map's G, or else the bottom right.
        stop_at_goal: End each route the first time it could end.
        heights: Each move goes strictly lower ("downhill") or higher ("uphill").
        max_change: The most that a move may change height.
        checkpoints: Cells that a route may meet only in the order given.
        visits: Keep the routes that meet exactly this many checkpoints, or "all".
        via: Cells that every route meets, in order.
        best: Keep the routes that tie, exactly, for "shortest", "fewest-moves" or "cheapest".
        cost_scale: Multiply costs by this and round them, since they must be whole.
        wall_values: Make exactly these numbers the walls.
        wall_chars: More characters that are walls.
        format: The file's format, where its content does not tell.
        size_line: Whether the file's first line is its size, where both readings fit.
        skip_rows, skip_cols: Lines above and fields left of a table, in place of guessing.
        band: The band of a raster, from 1 as in GDAL.
        threads: Use at most this many threads. By default, every processor.
        max_memory: Refuse work that needs more bytes. By default, 3/4 of the machine's memory.

    Raises:
        ValueError: The map or the rules are wrong. Any query also raises it if the routes are
            infinitely many, or if the work would pass `max_memory`.
        OSError: A file cannot be read.
    """

    __slots__ = ("_native",)

    def __init__(
        self,
        map: Path | bytes | ArrayLike | None = None,
        *,
        size: tuple[int, int] | None = None,
        problem: Path | int | None = None,
        walls: Cells | None = None,
        mask: Path | bytes | ArrayLike | None = None,
        moves: str | Cells | None = None,
        piece: Path | None = None,
        start: Places | None = None,
        goal: Places | None = None,
        stop_at_goal: bool = False,
        heights: Literal["downhill", "uphill"] | None = None,
        max_change: Number | None = None,
        checkpoints: Cells | None = None,
        visits: int | Literal["all"] | None = None,
        via: Cells | None = None,
        best: Literal["shortest", "fewest-moves", "cheapest"] | None = None,
        cost_scale: Number | None = None,
        wall_values: Number | Iterable[Number] | None = None,
        wall_chars: str | None = None,
        format: str | None = None,
        size_line: bool | None = None,
        skip_rows: int | None = None,
        skip_cols: int | None = None,
        band: int | None = None,
        threads: int | None = None,
        max_memory: int | None = None,
    ) -> None:
        check_choice("heights", heights, "downhill", "uphill", None)
        check_choice("best", best, "shortest", "fewest-moves", "cheapest", None)
        options: dict[str, object] = {
            "from-zero": True,
            "size": _places.size_text(size),
            "problem": None if problem is None else str(problem),
            "wall": _places.cells("walls", walls),
            "wall-value": _maps.wall_values(wall_values),
            "wall-char": [char for text in several(wall_chars) for char in str(text)],
            "format": None if format is None else str(format),
            "size-line" if size_line else "no-size-line": size_line is not None,
            "skip-rows": optional_whole("skip_rows", skip_rows),
            "skip-cols": optional_whole("skip_cols", skip_cols),
            "band": optional_whole("band", band, 1),
            "moves": _places.moves_text(moves),
            "from": _places.places("start", start),
            "to": _places.places("goal", goal),
            "stop-at-goal": bool(stop_at_goal),
            "max-change": None if max_change is None else decimal_text("max_change", max_change),
            "checkpoints": (
                None
                if checkpoints is None
                else {"cells": _places.cells("checkpoints", checkpoints)}
            ),
            "visits": visits if isinstance(visits, str) else optional_whole("visits", visits),
            "via": _places.cells("via", via),
            "cost-scale": None if cost_scale is None else decimal_text("cost_scale", cost_scale),
            **{flag: True for flag in (heights, best) if flag},
        }
        (cells, masked), (cover, also_masked) = _maps.source("map", map), _maps.source("mask", mask)
        file = None if piece is None else _arguments.existing_file("piece", piece)
        limits = _arguments.limits(threads, max_memory)
        self._native = _native.Routes(
            json.dumps(options), cells, cover, masked + also_masked, file, limits
        )
        for note in self._native.notes:
            warnings.warn(note, stacklevel=2)

    @property
    def shape(self) -> tuple[int, int]:
        """The map's (rows, cols)."""
        return self._native.shape

    def walls(self) -> NDArray[np.bool_]:
        """The map as it was read, with every added wall: True where a cell is a wall."""
        return self._native.walls().reshape(self.shape)

    @overload
    def count(self, *, mod: int | None = None, approx: Literal[False] = False) -> int: ...
    @overload
    def count(self, *, approx: Literal[True]) -> Decimal: ...
    def count(self, *, mod: int | None = None, approx: bool = False) -> int | Decimal:
        """The exact number of routes.

        Args:
            mod: Give the remainder by this, from 1 to 2**64 - 1, prime or not.
            approx: Give a Decimal that is right to 1 part in 10**8, at any size.
        """
        return self._native.count(_counting(mod, approx))

    @overload
    def count_by(
        self, what: Split, *, mod: int | None = None, approx: Literal[False] = False
    ) -> dict[int, int]: ...
    @overload
    def count_by(self, what: Split, *, approx: Literal[True]) -> dict[int, Decimal]: ...
    def count_by(
        self, what: Split, *, mod: int | None = None, approx: bool = False
    ) -> dict[int, int] | dict[int, Decimal]:
        """The count for each number of "checkpoints", "moves" or "turns", ascending.

        Counts of 0 are left out. `mod` and `approx` are as for `count`.
        """
        return self._native.count_by(_counting(mod, approx, str(what)))

    def best(self) -> float | None:
        """The length, moves or cost that the best routes share; None without `best` or routes."""
        return self._native.best()

    def __bool__(self) -> bool:
        """Whether there is a route. If not, `explain` says why."""
        return self._native.has_route()

    def __iter__(self) -> Iterator[Route]:
        return self.iter()

    def iter(self, skip: int = 0) -> Iterator[Route]:
        """The routes in order, lazily, after a jump over the first `skip`."""
        # In a generator, even `list(routes)` passes through the interpreter, which hears Ctrl-C
        # and lets other threads run.
        return (route for route in self._native.iter(whole("skip", skip, most=None)))

    @overload
    def __getitem__(self, position: SupportsIndex) -> Route: ...
    @overload
    def __getitem__(self, position: slice) -> list[Route]: ...
    def __getitem__(self, position: SupportsIndex | slice) -> Route | list[Route]:
        """The route at a position of any size, or a list of those in a slice."""
        if isinstance(position, slice):
            first, stop, step = position.indices(self.count())
            amount = min(max(-((first - stop) // step), 0), _arguments.LARGEST)
            self._native.require_room(amount)
            if step == 1:
                return self._native.take(first, amount)
            return [self[index] for index in range(first, stop, step)]
        index = operator.index(position)
        if index < 0:
            index += self.count()
        route = next(self.iter(index), None) if index >= 0 else None
        if route is None:
            raise IndexError("there is no route at that position; count() gives their number")
        return route

    def index(self, route: Cells) -> int:
        """The position of a route. The ValueError for any other cells names the broken rule."""
        rank = self._native.rank(_places.cells("route", route))
        if isinstance(rank, str):
            raise ValueError(rank)
        return rank

    def __contains__(self, route: Any) -> bool:
        try:
            cells = _places.cells("route", route)
        except ValueError:
            return False
        return not isinstance(self._native.rank(cells), str)

    def sample(self, n: int = 1, *, seed: int | None = None) -> list[Route]:
        """`n` independent routes, each exactly as likely as any other; ValueError without routes.

        A seed, from 0 to 2**64 - 1, gives the routes that it gives on the command line, on any
        machine and in any release. A larger `n` extends a smaller one.
        """
        chosen = secrets.randbits(64) if seed is None else whole("seed", seed)
        return self._native.sample(whole("n", n), chosen)

    def central(self) -> Route:
        """The route that always steps to where most routes pass; ValueError without routes.

        Of many tied shortest routes, this is the one that looks straight.
        """
        return self._native.central()

    @overload
    def heatmap(self, *, counts: Literal[False] = False) -> NDArray[np.float64]: ...
    @overload
    def heatmap(self, *, counts: Literal[True]) -> NDArray[np.object_]: ...
    def heatmap(self, *, counts: bool = False) -> NDArray[Any]:
        """Each cell's visits per route, and 0 for walls; ValueError without routes.

        That is the share of routes through the cell, unless a route can come back to it.

        Args:
            counts: Give the exact numbers of visits, as an array of Python ints.
        """
        if counts:
            return np.array(self._native.visit_counts(), dtype=object).reshape(self.shape)
        return self._native.heatmap().reshape(self.shape)

    def explain(
        self, cell: Cell | None = None, *, backward: bool = False, html: bool = False
    ) -> str:
        """The recurrence that the rules give and its filled table, or why there is no route.

        Args:
            cell: Also show the terms that sum to this cell, and put the window around it.
            backward: Count the routes from each cell to the goal, as a memoised search does.
            html: Give one self-contained web page that steps through the fill.
        """
        focus = None if cell is None else str(_places.pair("cell", cell))
        return self._native.explain(focus, bool(backward), bool(html))

    def save_heatmap(self, path: Path, *, log: bool = False) -> None:
        """Write the heat map to a .png, .csv, .npy, .asc or .tif file, georeferenced as the map is.

        The file is written whole or not at all, and never over an input.

        Args:
            log: Colour a picture on a logarithmic scale.
        """
        for note in self._native.save_heatmap(_arguments.file_name("path", path), bool(log)):
            warnings.warn(note, stacklevel=2)

    def save_routes(self, path: Path, routes: Cells | Iterable[Cells]) -> None:
        """Write one route or several on the map, to a .png, .svg or .geojson file."""
        given = several(routes)
        if given and any(isinstance(part, int | np.integer) for part in several(given[0])):
            given = [given]
        drawn = [_places.cells("routes", route) for route in given]
        if not all(drawn):
            raise ValueError("routes holds a route with no cells")
        self._native.save_routes(_arguments.file_name("path", path), drawn)

    def __repr__(self) -> str:
        rows, cols = self.shape
        return f"<gridways.Routes on a {rows}x{cols} map>"

    def _repr_png_(self) -> bytes | None:
        """The heat map, for a notebook."""
        rows, cols = self.shape
        try:
            return self._native.picture() if rows * cols <= _MOST_CELLS_PICTURED else None
        except ValueError:
            return None


def _counting(mod: object, approx: object, by: str | None = None) -> str:
    return json.dumps({"mod": optional_whole("mod", mod, 1), "approx": bool(approx), "by": by})
