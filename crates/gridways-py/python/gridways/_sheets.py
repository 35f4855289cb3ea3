"""The answers that are a number for each cell."""

import json
import warnings
from typing import Any, Literal, overload

import numpy as np
from numpy.typing import NDArray

from . import _arguments, _native
from ._arguments import Number, Path, decimal_text, optional_whole

# A notebook draws whatever a cell ends with, so the picture must never be long in coming.
_MOST_CELLS_PICTURED = 4_000_000


class Sheets:
    """The heat maps, tables and corridors of a `Routes`."""

    __slots__ = ()
    _native: _native.Routes

    @property
    def shape(self) -> tuple[int, int]:
        """The map's (rows, cols)."""
        return self._native.shape

    @overload
    def heatmap(self, *, counts: Literal[False] = False) -> NDArray[np.float64]: ...
    @overload
    def heatmap(self, *, counts: Literal[True]) -> NDArray[Any]: ...
    def heatmap(self, *, counts: bool = False) -> NDArray[Any]:
        """Each cell's visits per route, and 0 for walls; ValueError without routes.

        That is the share of routes through the cell, unless a route can come back to it.

        Args:
            counts: Give the numbers of visits, or their total weights, in the types of `table`.
        """
        return self._native.sheet(("visits" if counts else "shares", "")).reshape(self.shape)

    def table(
        self,
        *,
        backward: bool = False,
        best: bool = False,
        mod: int | None = None,
        approx: bool = False,
    ) -> NDArray[Any]:
        """For each cell, what `count` would give with that cell as the only goal.

        Exact counts are Python ints, and remainders are uint64. Approximate counts, and weights
        that are not whole, are float64, or Decimals if one is too large or too small for that.

        Args:
            backward: Take each cell as the only start instead.
            best: Give the best length, cost or score, with NaN where there is no route.
            mod, approx: As for `count`.
        """
        return self._native.sheet(_table(backward, best, mod, approx)).reshape(self.shape)

    def corridor(self, *, within: Number | str | None = None) -> NDArray[np.float64]:
        """For each cell, by how much the best route through it is worse than the best of all.

        A cell on no route gets NaN. ValueError without routes or without a best-route rule.

        Args:
            within: Also give NaN past this amount, or past a share of the best such as "10%".
        """
        return self._native.sheet(_corridor(within)).reshape(self.shape)

    def save_heatmap(self, path: Path, *, log: bool = False) -> None:
        """Write the heat map to a .png, .csv, .npy, .asc or .tif file, georeferenced as the map is.

        The file is written whole or not at all, and never over an input.

        Args:
            log: Colour a picture on a logarithmic scale.
        """
        self._save(("shares", ""), path, log)

    def save_table(
        self,
        path: Path,
        *,
        backward: bool = False,
        best: bool = False,
        mod: int | None = None,
        approx: bool = False,
        log: bool = False,
    ) -> None:
        """Write `table` to a file, as `save_heatmap` does. Only a .csv holds counts of any size."""
        self._save(_table(backward, best, mod, approx), path, log)

    def save_corridor(
        self, path: Path, *, within: Number | str | None = None, log: bool = False
    ) -> None:
        """Write `corridor` to a file, as `save_heatmap` does."""
        self._save(_corridor(within), path, log)

    def _save(self, wanted: tuple[str, str], path: Path, log: bool) -> None:
        for note in self._native.save_sheet(wanted, _arguments.file_name("path", path), bool(log)):
            warnings.warn(note, stacklevel=3)

    def _repr_png_(self) -> bytes | None:
        """The heat map, for a notebook."""
        rows, cols = self.shape
        try:
            return self._native.picture() if rows * cols <= _MOST_CELLS_PICTURED else None
        except ValueError:
            return None


def _table(backward: object, best: object, mod: object, approx: object) -> tuple[str, str]:
    flags = {"backward": bool(backward), "best": bool(best), "approx": bool(approx)}
    return "table", json.dumps({**flags, "mod": optional_whole("mod", mod, 1)})


def _corridor(within: object) -> tuple[str, str]:
    margin = within if isinstance(within, str | None) else decimal_text("within", within)
    return "corridor", json.dumps({"within": margin})
