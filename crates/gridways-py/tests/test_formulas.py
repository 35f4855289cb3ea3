"""The forms in which formulas, constants and places may be given, and the types of the answers."""

import math
from collections import Counter
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

from gridways import Routes


@pytest.mark.parametrize(
    ("keywords", "count"),
    [
        ({"where": "col >= row"}, 2),
        ({"require": ("turns >= 2", "turns <= 2")}, 2),
        ({"fences": ((0, 0), (0, 1))}, 3),
        ({"fences": np.array([[(0, 0), (0, 1)], [(-1, -1), (-1, -2)]])}, 1),
        ({"steps": np.int8(2), "goal": "all"}, 4),
        ({"steps": [0, 1], "goal": "all"}, 3),
        ({"weight": 2}, 96),
        ({"weight": Fraction(1, 2)}, Decimal("0.375")),
        ({"weight": "p", "constants": {"p": np.float32(0.1)}}, Decimal("0.0006")),
        ({"where": "w[row] == '\\'' or col == 2", "constants": {"w": "'é\\"}}, 1),
        ({"where": "col >= first_open[row]", "constants": {"first_open": np.arange(3)}}, 2),
        ({"goal": np.eye(3, dtype=bool)}, 9),
        ({"goal": np.eye(3, dtype=bool).tolist()}, 9),
        ({"goal": np.eye(3, dtype=bool)[None]}, 9),
        ({"goal": np.ma.array(np.ones((3, 3), bool), mask=1 - np.eye(3))}, 9),
        ({"goal": [np.eye(3, dtype=bool), (0, 2), "row == 2 and col == 0"]}, 11),
        ({"goal": np.zeros((3, 3), bool)}, 0),
        ({"layers": {"wet": [[0, 0, 0], [0, None, 0], [0, 0, 0]]}, "where": "not wet"}, 2),
    ],
)
def test_forms(keywords, count):
    assert Routes(size=(3, 3), **keywords).count() == count


def test_a_split_by_value_needs_the_numbers():
    grid = [[0, 2], [3, 5]]
    assert Routes(grid, values=True).count_by("sum(value)") == {7: 1, 8: 1}
    assert Routes(grid, require="sum(value) > 7").count_by("max(value)") == {5: 1}
    with pytest.raises(ValueError, match="values=True"):
        Routes(grid)
    with pytest.raises(ValueError, match="values=True"):
        Routes([[0, 0]]).count_by("sum(value)")


@pytest.mark.parametrize("power", [-900, 900])
def test_totals_of_any_size(power):
    routes = Routes(size=(4, 7), weight=f"1e{power // 9}")
    total = math.comb(9, 3) * Decimal(10) ** power
    assert routes.count() == routes.table()[-1, -1] == routes.table(backward=True)[0, 0] == total
    assert routes.heatmap(counts=True)[0, 0] == routes.count_by("moves")[9] == total
    np.testing.assert_allclose(routes.heatmap(), Routes(size=(4, 7)).heatmap())


def test_the_types_of_tables():
    routes = Routes(size=(40, 40), least="moves")
    assert routes.table()[-1, -1] == math.comb(78, 39)
    assert routes.table(mod=2**64 - 1).tolist()[-1][-1] == math.comb(78, 39) % (2**64 - 1)
    floats = [routes.table(approx=True), routes.table(best=True), routes.corridor(within="5%")]
    assert {(array.dtype.name, array.shape) for array in floats} == {("float64", (40, 40))}


@pytest.mark.parametrize(
    ("keywords", "weigh"),
    [
        ({"weight": "1 + row * dc"}, lambda row, col, dc: 1 + row * dc),
        (
            {"weight": "1e-200 * (1 + prev.col * dr / 3)"},
            lambda row, col, dc: 1 + col * (1 - dc) / 3,
        ),
        ({"odds": "1 + 2 * dc"}, lambda row, col, dc: (1 + 2 * dc) / 4 if row < 3 > col else 1),
    ],
)
def test_samples_follow_the_weights(keywords, weigh):
    """`weigh` takes the cell that a move leaves and its dc. It may omit a constant factor."""
    routes, drawn = Routes(size=(4, 4), **keywords), 20_000
    weights = {
        route.tobytes(): math.prod(
            weigh(row, col, dc)
            for (row, col), dc in zip(route[:-1], np.diff(route[:, 1]), strict=True)
        )
        for route in routes
    }
    seen = Counter(route.tobytes() for route in routes.sample(drawn, seed=1))
    expected = np.array(list(weights.values())) * drawn / sum(weights.values())
    chi_square = (([seen[route] for route in weights] - expected) ** 2 / expected).sum()
    # The middle 99% for 19 degrees of freedom.
    assert len(weights) == 20 and 6.84 < chi_square < 38.58
