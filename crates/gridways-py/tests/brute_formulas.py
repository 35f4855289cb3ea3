"""Every route under formulas, found by walking. Python itself works the formulas out."""

import math
import re
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from types import SimpleNamespace

from brute_force import MOVES, Cell, Route, turns


@dataclass
class Written:
    values: dict[Cell, int]  # The cells that have data.
    extra: list[list[int]]  # A layer.
    constants: dict[str, object]
    moves: str
    where: list[str]
    allow: list[str]
    require: list[str]
    fences: list[tuple[Cell, Cell]]
    steps: tuple[int, int] | None
    least: list[str] | None
    most: list[str] | None
    weight: str | None
    odds: str | None

    def names(self, cell: Cell) -> dict[str, object]:
        row, col = cell
        own = {"row": row, "col": col, "value": self.values[cell], "extra": self.extra[row][col]}
        return own | self.constants

    def on_cell(self, formula: str, cell: Cell):
        return eval(formula, self.names(cell))

    def on_move(self, formula: str, a: Cell, b: Cell):
        move = {"dr": b[0] - a[0], "dc": b[1] - a[1], "prev": SimpleNamespace(**self.names(a))}
        return eval(formula, self.names(b) | move)

    def terms(self, formula: str, route: Route) -> list:
        if re.search(r"\b(dr|dc|prev)\b", formula) or not re.search("[a-z]{3}", formula):
            return [self.on_move(formula, a, b) for a, b in pairwise(route)]
        return [self.on_cell(formula, cell) for cell in route]

    def on_route(self, formula: str, route: Route):
        def total(match):
            return f"({ {'sum': sum, 'max': max}[match[1]](self.terms(match[2], route) or [0]) })"

        totals = {"moves": len(route) - 1, "turns": turns(route)}
        return eval(re.sub(r"(sum|max)\(([^()]*)\)", total, formula), totals | self.constants)

    def is_open(self, cell: Cell) -> bool:
        return cell in self.values and all(self.on_cell(test, cell) for test in self.where)

    def next_cells(self, at: Cell) -> list[Cell]:
        landings = ((at[0] + down, at[1] + right) for down, right in MOVES[self.moves])
        return [
            to
            for to in filter(self.is_open, landings)
            if {(at, to), (to, at)}.isdisjoint(self.fences)
            and all(self.on_move(test, at, to) for test in self.allow)
        ]

    def weigh(self, route: Route) -> Fraction:
        if self.odds is None:
            return math.prod(map(Fraction, self.terms(self.weight or "1", route)))
        return math.prod(
            Fraction(self.on_move(self.odds, a, b))
            / sum(self.on_move(self.odds, a, to) for to in self.next_cells(a))
            for a, b in pairwise(route)
        )

    def scores(self, route: Route) -> tuple[int, ...]:
        return tuple(self.on_route(score, route) for score in self.least or self.most or [])

    def walks(self) -> list[Route]:
        """From any cell to any cell, whatever their scores."""
        found, (least, most) = [], self.steps or (0, math.inf)
        walks: list[Route] = [(cell,) for cell in self.values if self.is_open(cell)]
        while walks:
            walk = walks.pop()
            if len(walk) > least and all(self.on_route(test, walk) for test in self.require):
                found.append(walk)
            if len(walk) <= most:
                walks.extend((*walk, cell) for cell in self.next_cells(walk[-1]))
        return sorted(walk for walk in found if self.weigh(walk))

    def best_of(self, routes: list[Route]) -> list[Route]:
        best = (max if self.most else min)(map(self.scores, routes), default=None)
        return [route for route in routes if self.scores(route) == best]
