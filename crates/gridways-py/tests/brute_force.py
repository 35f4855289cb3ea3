"""Every route, found by walking. It shares nothing with the package."""

from dataclasses import dataclass
from decimal import Decimal
from itertools import pairwise

Cell = tuple[int, int]
Route = tuple[Cell, ...]

SIDES = [(-1, 0), (0, -1), (0, 1), (1, 0)]
CORNERS = [(-1, -1), (-1, 1), (1, -1), (1, 1)]
MOVES = {
    "right-down": [(0, 1), (1, 0)],
    "right-down-diagonal": [(0, 1), (1, 0), (1, 1)],
    "four": SIDES,
    "eight": SIDES + CORNERS,
    "king": SIDES + CORNERS,
    "knight": [(r, c) for r in range(-2, 3) for c in range(-2, 3) if abs(r * c) == 2],
}


@dataclass
class Puzzle:
    values: dict[Cell, int]  # The open cells; as costs they must be above 0.
    moves: str
    starts: list[Cell]
    goals: list[Cell]
    stop_at_goal: bool
    heights: str | None
    max_change: int | None
    checkpoints: list[Cell]
    visits: int | None
    best: str | None

    def routes(self) -> list[Route]:
        found = []
        walks: list[Route] = [(start,) for start in set(self.starts) if start in self.values]
        while walks:
            walk = walks.pop()
            ends = walk[-1] in self.goals and self.visits in (None, len(self.met(walk)))
            if ends:
                found.append(walk)
            if not (ends and self.stop_at_goal):
                walks.extend((*walk, cell) for cell in self.next_cells(walk))
        if self.best and found:
            least = min(map(self.cost, found))
            found = [route for route in found if self.cost(route) - least < Decimal("1e-20")]
        return sorted(found)

    def met(self, walk: Route) -> list[int]:
        return [self.checkpoints.index(cell) for cell in walk if cell in self.checkpoints]

    def next_cells(self, walk: Route) -> list[Cell]:
        row, col = walk[-1]
        landings = ((row + down, col + right) for down, right in MOVES[self.moves])
        return [cell for cell in landings if cell in self.values and self.may_step(walk, cell)]

    def may_step(self, walk: Route, to: Cell) -> bool:
        at = walk[-1]
        if self.moves == "eight" and not {(at[0], to[1]), (to[0], at[1])} <= self.values.keys():
            return False
        rise = self.values[to] - self.values[at]
        if (self.heights == "uphill" and rise <= 0) or (self.heights == "downhill" and rise >= 0):
            return False
        if self.max_change is not None and abs(rise) > self.max_change:
            return False
        met = self.met((*walk, to))
        if any(a >= b for a, b in pairwise(met)):
            return False
        # Coming back to a cell with no checkpoint met in between is never best.
        since = max((i for i, cell in enumerate(walk) if cell in self.checkpoints), default=0)
        return to not in walk[since:]

    def cost(self, route: Route) -> Decimal:
        total = Decimal(0)
        for a, b in pairwise(route):
            length = Decimal((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2).sqrt()
            mean = Decimal(self.values[a] + self.values[b]) / 2
            total += {"fewest-moves": 1, "shortest": length, "cheapest": length * mean}[self.best]
        return total


def turns(route: Route) -> int:
    steps = [(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(route)]
    return sum(a != b for a, b in pairwise(steps))
