"""Every query, under random combinations of the formula keywords, before and after pickling."""

import pickle
import random
from collections import Counter
from decimal import Decimal

import numpy as np
import pytest

from brute_force import SIDES
from brute_formulas import Written
from gridways import Routes

WHERE = ["extra != 4", "row <= col + 1", "value != marks[0]"]
ALLOW = ["value - prev.value <= 2", "dr == 0 or extra != k", "word[row % 2] != 'b' or dc >= 0"]
REQUIRE = ["sum(value) % k != 1", "turns <= 1", "max(extra) >= 2"]
SCORES = ["sum(value)", "turns", "sum(extra * dc) - moves", "max(value)"]
WEIGHTS = ["value", "2", "1 + dr * dr", "extra", "value / 4"]
ODDS = ["value", "1", "prev.extra + value * value"]


def random_place(rng, puzzle, cells):
    """As `Routes` takes it, and its cells."""
    kind = rng.choice(["array", "formula", "border", "cells"])
    if kind == "formula":
        formula = rng.choice(["value >= 2", "extra % 2 == 0", "row == 0 or col == 1"])
        return formula, {cell for cell in puzzle.values if puzzle.on_cell(formula, cell)}
    if kind == "border":
        sides = [(cell, (cell[0] + r, cell[1] + c)) for cell in cells for r, c in SIDES]
        return kind, {cell for cell, beside in sides if beside not in puzzle.values}
    chosen = rng.sample(cells, len(cells) // 2)
    array = np.zeros(np.shape(puzzle.extra), bool)
    array[tuple(np.transpose(chosen))] = True
    return array if kind == "array" else chosen, set(chosen)


def random_case(seed):
    rng = random.Random(seed)
    rows, cols = rng.randint(2, 4), rng.randint(2, 4)
    cells = [(row, col) for row in range(rows) for col in range(cols)]
    moves = rng.choice(["right-down", "right-down-diagonal", "four"])
    values = {cell: rng.randint(2, 6) for cell in cells if rng.random() < 0.9}
    extra = [[rng.randint(0, 4) for _ in range(cols)] for _ in range(rows)]
    rules = {
        "constants": {"k": rng.randint(2, 3), "marks": [6, 2], "word": "ab"},
        "moves": moves,
        "where": rng.sample(WHERE, rng.choice([0, 0, 1, 2])),
        "allow": rng.sample(ALLOW, rng.choice([0, 0, 1, 2])),
        "require": rng.sample(REQUIRE, rng.choice([0, 0, 1, 2])),
        "fences": [((row, 0), (row, 1)) for row in range(rows) if rng.random() < 0.2],
        "steps": rng.choice([(1, 3), (2, 2)] + [None, None] * (moves != "four")),
    } | dict.fromkeys(["least", "most", "weight", "odds"])
    if rng.random() < 0.5:
        rules[rng.choice(["least", "most"])] = rng.sample(SCORES, rng.choice([1, 1, 2]))
    if rng.random() < 0.6:
        rules |= rng.choice([{"weight": rng.choice(WEIGHTS)}, {"odds": rng.choice(ODDS)}])
    puzzle = Written(values, extra, **rules)
    (start, starts), (goal, goals) = (random_place(rng, puzzle, cells) for _ in range(2))
    grid = np.ma.masked_all((rows, cols), int)
    for cell, value in values.items():
        grid[cell] = value
    routes = Routes(grid, values=True, layers={"extra": extra}, start=start, goal=goal, **rules)
    return puzzle, starts, goals, pickle.loads(pickle.dumps(routes)) if seed % 2 else routes


def for_each_cell(shape, work):
    return [[float(work((row, col))) for col in range(shape[1])] for row in range(shape[0])]


def assert_close(found, expected):
    np.testing.assert_allclose(np.array(found, float), np.array(expected, float), rtol=1e-8)


@pytest.mark.parametrize("seed", range(300))
def test_queries_agree(seed):
    puzzle, starts, goals, routes = random_case(seed)
    walks = puzzle.walks()
    between = [walk for walk in walks if walk[0] in starts and walk[-1] in goals]
    expected = puzzle.best_of(between)
    assert [tuple(map(tuple, route.tolist())) for route in routes] == expected

    is_whole = puzzle.odds is None and "/" not in (puzzle.weight or "")
    total = sum(map(puzzle.weigh, expected))
    assert type(routes.count()) is (int if is_whole else Decimal)
    assert_close(routes.count(), total)
    if is_whole:
        assert (routes.count(), routes.count(mod=7)) == (total, total % 7)
    parts = Counter()
    for route in expected:
        parts[puzzle.on_route("sum(value) % 3 - turns", route)] += float(puzzle.weigh(route))
    split = routes.count_by("sum(value) % 3 - turns")
    assert {key: float(part) for key, part in split.items()} == pytest.approx(parts, rel=1e-8)

    def visits(cell):
        return sum(puzzle.weigh(route) * route.count(cell) for route in expected)

    if expected:
        assert_close(routes.heatmap(counts=True), for_each_cell(routes.shape, visits))
        assert_close(routes.heatmap() * float(total), for_each_cell(routes.shape, visits))
        scores = puzzle.scores(expected[0])
        assert routes.best() == (scores[0] if len(scores) == 1 else scores or None)
    check_table(puzzle, routes, [walk for walk in walks if walk[0] in starts], backward=False)
    check_table(puzzle, routes, [walk for walk in walks if walk[-1] in goals], backward=True)
    if expected and len(scores) == 1:
        through = for_each_cell(
            routes.shape, lambda cell: best(puzzle, [walk for walk in between if cell in walk])
        )
        gaps = abs(np.array(through) - scores[0])
        assert_close(routes.corridor(), gaps)
        assert_close(routes.corridor(within=2), np.where(gaps <= 2, gaps, np.nan))


def best(puzzle, walks):
    return puzzle.scores(puzzle.best_of(walks)[0])[0] if walks else np.nan


def check_table(puzzle, routes, walks, backward):
    def of(cell):
        return [walk for walk in walks if walk[0 if backward else -1] == cell]

    def weight(cell):
        return sum(map(puzzle.weigh, puzzle.best_of(of(cell))))

    assert_close(routes.table(backward=backward), for_each_cell(routes.shape, weight))
    if len(puzzle.least or puzzle.most or []) == 1:
        bests = for_each_cell(routes.shape, lambda cell: best(puzzle, of(cell)))
        assert_close(routes.table(backward=backward, best=True), bests)


def test_most_cases_have_routes():
    assert sum(bool(random_case(seed)[-1]) for seed in range(100)) > 60
