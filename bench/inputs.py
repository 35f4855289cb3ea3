"""Seeded inputs for the benchmark, each with very many routes."""

import random
from collections.abc import Callable, Iterator

CLEAR_CORNER = 10


def _wall_rows(side: int, share: float, marks: bytes) -> Iterator[bytes]:
    """Rows of marks[0] for open and marks[1] for wall, with both ends left clear."""
    dice = random.Random(side)
    meaning = bytes(marks[byte < 256 * share] for byte in range(256))
    clear = marks[:1] * CLEAR_CORNER
    for index in range(side):
        row = dice.randbytes(side).translate(meaning)
        if index < CLEAR_CORNER:
            row = clear + row[CLEAR_CORNER:]
        if index >= side - CLEAR_CORNER:
            row = row[:-CLEAR_CORNER] + clear
        yield row


def lattice(side: int) -> Iterator[bytes]:
    """A character map with 10% walls."""
    return _wall_rows(side, 0.10, b".#")


def pipes(side: int) -> Iterator[bytes]:
    """A pipe input with 5% walls."""
    yield b"%d" % side
    for row in _wall_rows(side, 0.05, b"01"):
        spaced = bytearray(b" " * (2 * side - 1))
        spaced[::2] = row
        yield bytes(spaced)


def downhill(side: int) -> Iterator[bytes]:
    """A slope of 10 a cell with noise of up to 15, so that routes also go up and left."""
    dice = random.Random(side)
    yield b"%d %d" % (side, side)
    for row in range(side):
        drops = range(2 * side - row, side - row, -1)
        is_smooth = min(row, side - 1 - row) < CLEAR_CORNER
        noise = bytes(side) if is_smooth else dice.randbytes(side)
        yield b" ".join(
            b"%d" % (10 * drop + bump % 16) for drop, bump in zip(drops, noise, strict=True)
        )


def arcades(side: int) -> Iterator[bytes]:
    """100 arcades, numbered by their distance from the start."""
    cells = [divmod(index, side) for index in random.Random(side).sample(range(side * side), 100)]
    yield b"%d %d %d" % (side, side, len(cells))
    for row, col in sorted(cells, key=sum):
        yield b"%d %d" % (row + 1, col + 1)


LINES: dict[str, Callable[[int], Iterator[bytes]]] = {
    make.__name__: make for make in (lattice, pipes, downhill, arcades)
}
