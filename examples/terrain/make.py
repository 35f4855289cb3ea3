"""Makes the maps of docs/terrain.md in the folder given, or beside this file."""

import heapq
import math
import random
import sys
from collections.abc import Callable
from pathlib import Path

ROWS, COLS = 70, 120
HEADER = f"""ncols {COLS}
nrows {ROWS}
xllcorner 500000
yllcorner 4800000
cellsize 30
NODATA_value -9999
"""
CELLS = [(row, col) for row in range(ROWS) for col in range(COLS)]
AROUND = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right]
PATCHES = {1: (36, 9), 2: (8, 44), 3: (32, 110)}
QUARRY = (37, 96)

Cell = tuple[int, int]


def noise(seed: int, spacing: int) -> Callable[[Cell], float]:
    """A surface from 0 to 1, with a random height every `spacing` cells."""
    rng = random.Random(seed)
    knots = [[rng.random() for _ in range(COLS // spacing + 2)] for _ in range(ROWS // spacing + 2)]

    def height(cell: Cell) -> float:
        (row, down), (col, right) = (divmod(index, spacing) for index in cell)
        above, below = (
            line[col] * (spacing - right) + line[col + 1] * right for line in knots[row : row + 2]
        )
        return (above * (spacing - down) + below * down) / spacing**2

    return height


def habitat() -> tuple[dict[Cell, int], dict[Cell, int]]:
    """The resistance of forest, fields, a town, a lake and a road; and three patches of habitat."""
    broad, fine = noise(10, 13), noise(5, 4)
    resistance, patches = {}, {}
    for cell in CELLS:
        row, col = cell
        rough = fine(cell) * 4
        near = (number for number, at in PATCHES.items() if math.dist(cell, at) + rough < 6)
        patches[cell] = next(near, 0)
        is_road = 0 <= col - 72 - row // 6 < 2 and not (11 <= row < 14 or 55 <= row < 58)
        if is_road:
            resistance[cell] = 100
        elif math.dist(cell, (35, 46)) + 2 * rough < 15:
            resistance[cell] = -9999
        elif math.dist(cell, (35, 88)) + 2 * rough < 13:
            resistance[cell] = 60
        else:
            openness = 0 if patches[cell] else 0.7 * broad(cell) + 0.3 * fine(cell)
            resistance[cell] = 2 + round(16 * openness * openness)
    return resistance, patches


def flooded(height: dict[Cell, float]) -> dict[Cell, Cell]:
    """The cells in the order that water rising from the south meets them, and whence it comes."""
    source = {(ROWS - 1, col): (ROWS - 1, col) for col in range(COLS)}
    shore = sorted((height[cell], cell) for cell in source)
    while shore:
        _, (row, col) = heapq.heappop(shore)
        for cell in ((row + down, col + right) for down, right in AROUND):
            if cell in height and cell not in source:
                source[cell] = row, col
                heapq.heappush(shore, (height[cell], cell))
    return source


def smoothed(height: dict[Cell, float]) -> dict[Cell, float]:
    def mean(row: int, col: int) -> float:
        near = [height.get((row + down, col + right), height[row, col]) for down, right in AROUND]
        return (math.fsum(near) + 2 * height[row, col]) / 10

    return {cell: mean(*cell) for cell in CELLS}


def hills() -> dict[Cell, float]:
    """Valleys that all drain to the south, and a quarry that has no outlet."""
    broad, fine = noise(1, 20), noise(2, 4)
    height = {cell: 3 * broad(cell) + fine(cell) - cell[0] / 12 for cell in CELLS}
    for _ in range(3):
        downstream = flooded(height)
        drained = dict.fromkeys(CELLS, 1)
        for cell, below in reversed(downstream.items()):
            drained[below] += drained[cell]
        # The more land a stream drains, the more gently it falls.
        for cell, below in downstream.items():
            fall = 20 * math.dist(cell, below) / math.sqrt(drained[cell])
            height[cell] = 200 if cell == below else height[below] + fall
        height = smoothed(height)
    for cell, below in flooded(height).items():
        height[cell] = max(height[cell], height[below] + 0.2)
    for cell in CELLS:
        height[cell] -= max(0, 40 - 12 * math.dist(cell, QUARRY))
    return {cell: round(metres, 1) for cell, metres in height.items()}


def write(path: Path, values: dict[Cell, int] | dict[Cell, float]) -> None:
    lines = (" ".join(str(values[row, col]) for col in range(COLS)) + "\n" for row in range(ROWS))
    path.write_text(HEADER + "".join(lines), newline="\n")


if __name__ == "__main__":
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent
    resistance, patches = habitat()
    write(folder / "resistance.asc", resistance)
    write(folder / "patches.asc", patches)
    write(folder / "heights.asc", hills())
