"""Every query, under random combinations of the rules."""

import random
from collections import Counter

import numpy as np
import pytest

from brute_force import MOVES, Puzzle, turns
from gridways import Routes


def random_case(seed):
    rng = random.Random(seed)
    moves = rng.choice(list(MOVES))
    heights = rng.choice([None, "downhill", "uphill"])
    bounded = heights or moves.startswith("right")
    bests = (
        ["shortest", "fewest-moves"] + [None, None] * bool(bounded) + ["cheapest"] * (not heights)
    )
    best = rng.choice(bests)
    rows, cols = (rng.randint(1, 5), rng.randint(2, 5)) if bounded else (3, rng.randint(2, 3))
    cells = [(row, col) for row in range(rows) for col in range(cols)]
    values = {cell: rng.randint(1, 6 if heights else 2) for cell in cells if rng.random() < 0.85}
    checkpoints = rng.sample(cells, rng.randint(0, 2 if bounded else 0))
    rules = {
        "moves": moves,
        "stop_at_goal": rng.random() < 0.3,
        "heights": heights,
        "max_change": rng.choice([None, 2]) if heights else None,
        "checkpoints": checkpoints,
        "visits": rng.choice([None, rng.randint(0, len(checkpoints))]) if checkpoints else None,
        "best": best,
    }
    starts, goals = (rng.choices(cells, k=rng.randint(1, 6 if bounded else 2)) for _ in range(2))
    grid = np.ma.masked_all((rows, cols), int)
    for cell, value in values.items():
        grid[cell] = value if heights or best == "cheapest" else 0
    puzzle = Puzzle(values=values, starts=starts, goals=goals, **rules)
    return puzzle, Routes(grid, start=starts, goal=goals, **rules)


def plain(route):
    return tuple(map(tuple, route.tolist()))


@pytest.mark.parametrize("seed", range(400))
def test_queries_agree(seed):
    puzzle, routes = random_case(seed)
    expected = puzzle.routes()
    assert [plain(route) for route in routes] == expected
    assert routes.count() == routes.count(approx=True) == len(expected)
    assert routes.count(mod=3) == len(expected) % 3
    assert bool(routes) == bool(expected)
    assert routes.count_by("moves") == Counter(len(route) - 1 for route in expected)
    assert routes.count_by("turns", approx=True) == Counter(map(turns, expected))
    met = Counter(len(puzzle.met(route)) for route in expected)
    assert routes.count_by("checkpoints", mod=2) == {k: 1 for k, n in met.items() if n % 2}
    for part in (slice(1, 4), slice(-2, None), slice(5, 0, -2), slice(3, 1)):
        assert [plain(route) for route in routes[part]] == expected[part]
    if not expected:
        assert routes.best() is None
        for query in (routes.sample, routes.central, routes.heatmap):
            with pytest.raises(ValueError, match="no route"):
                query()
        return
    for position in {0, len(expected) // 2, len(expected) - 1}:
        assert plain(routes[position]) == plain(routes[position - len(expected)])
        assert plain(routes[position]) == expected[position]
        assert routes.index(expected[position]) == position
    assert {plain(route) for route in [*routes.sample(5, seed=seed), routes.central()]} <= {
        *expected
    }
    visits = np.zeros(routes.shape, int)
    for route in expected:
        np.add.at(visits, tuple(np.transpose(route)), 1)
    assert routes.heatmap(counts=True).tolist() == visits.tolist()
    np.testing.assert_allclose(routes.heatmap(), visits / len(expected), rtol=1e-9)
    if puzzle.best:
        assert routes.best() == pytest.approx(float(puzzle.cost(expected[0])))


def test_most_cases_have_routes():
    assert sum(bool(random_case(seed)[0].routes()) for seed in range(100)) > 50
