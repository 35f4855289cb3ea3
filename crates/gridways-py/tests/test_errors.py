"""Refusals speak of keywords, and of cells from 0."""

import numpy as np
import pytest

from gridways import Routes, solve

BOARD = {"size": (3, 4)}


@pytest.mark.parametrize(
    ("keywords", "words"),
    [
        ({}, "either a map or size"),
        ({"map": [[0]], **BOARD}, "either a map or size"),
        ({"size": (0, 4)}, "size=0"),
        ({"size": 5}, "size=5"),
        ({"map": []}, "shape (0,)"),
        ({"map": np.zeros((2, 2, 2))}, "shape (2, 2, 2)"),
        ({"map": [[0, 0], [0]]}, "differ in length"),
        ({"map": np.zeros((2, 2), complex)}, "complex128"),
        ({"map": [["10", "2"]]}, "one character"),
        ({"map": [[0, 0], [0, 7]]}, "(1, 1)"),
        ({"map": [[0, 0], [0, 7]]}, "wall_values"),
        ({"map": [[0]], "skip_rows": 1}, "not a file"),
        ({"map": "..\n..", "format": "jpeg"}, "jpeg"),
        ({"map": [[0.5, 1]], "best": "cheapest"}, "cost_scale"),
        ({"map": [[2, 1]], "best": "cheapest", "heights": "uphill"}, 'heights="uphill"'),
        ({**BOARD, "mask": [[0]]}, "same size"),
        ({**BOARD, "start": (3, 0)}, "start=(3, 0): off the map, which runs from (0, 0) to (2, 3)"),
        ({**BOARD, "goal": (0, -5)}, "goal=(0, -5)"),
        ({**BOARD, "goal": (0.5, 1)}, "two ints"),
        ({**BOARD, "goal": []}, "at least one place"),
        ({**BOARD, "goal": "middle"}, "dead-ends"),
        ({**BOARD, "goal": "row=x"}, "row=R"),
        ({**BOARD, "goal": "row=3"}, "0 to 2"),
        ({**BOARD, "goal": "xy=1,2"}, "no coordinates"),
        ({**BOARD, "start": "dead-ends"}, 'goal="dead-ends"'),
        ({**BOARD, "walls": np.eye(2, dtype=bool)}, "argwhere"),
        ({**BOARD, "walls": np.where(np.eye(2))}, "argwhere"),
        ({**BOARD, "moves": "dragon"}, "dragon"),
        ({**BOARD, "moves": [(0, 0)]}, "goes nowhere"),
        ({**BOARD, "moves": "four"}, "infinitely many"),
        ({**BOARD, "moves": "four"}, 'best="shortest"'),
        ({**BOARD, "heights": "down"}, "'downhill'"),
        ({**BOARD, "max_change": 1}, "max_change needs heights"),
        ({**BOARD, "visits": -1}, "visits=-1"),
        ({**BOARD, "via": (1, 1), "checkpoints": (2, 2)}, "via and checkpoints"),
        ({**BOARD, "where": "rwo > 1"}, "row"),
        ({**BOARD, "where": np.eye(3, 4)}, "layers="),
        ({**BOARD, "weight": np.eye(3, 4)}, "layers="),
        ({**BOARD, "weight": -1}, "negative"),
        ({**BOARD, "weight": 2, "odds": 1}, "weight and odds"),
        ({**BOARD, "allow": "1 // (col - 2)"}, "(0, 2)"),
        ({**BOARD, "steps": -1}, "steps=-1"),
        ({**BOARD, "steps": (1, 2, 3)}, "(least, most)"),
        ({**BOARD, "fences": [[(0, 0)]]}, "two cells"),
        ({**BOARD, "fences": [((0, 0), (9, 9))]}, "off the map"),
        ({**BOARD, "constants": {"a=b": 1}}, "a name"),
        ({**BOARD, "constants": {"k": np.nan}}, "finite"),
        ({**BOARD, "layers": [[0]]}, "a dict"),
        ({**BOARD, "layers": {"h": [[0]]}}, "1x1"),
        ({**BOARD, "start": np.eye(2, dtype=bool)}, "2x2"),
        ({**BOARD, "nodata": 0}, "array of numbers"),
        ({"map": [[0]], "crs": 4326}, "transform="),
        ({"map": [[0]], "transform": (1, 2)}, "six numbers"),
        ({"map": [[0]], "transform": (30, 0, 500, 0, -30, 900)}, "Affine's order"),
        ({"map": [[0]], "transform": (5, 1, 0, 5, 0, 0)}, "above 0"),
        ({"map": [[0]], "transform": (5, 1, 0, 5, 0, 1), "crs": "utm"}, "EPSG:"),
        ({**BOARD, "threads": 0}, "threads=0"),
        ({"size": (900, 900), "best": "shortest", "max_memory": 1000}, "max_memory"),
    ],
)
def test_bad_input(keywords, words):
    with pytest.raises(ValueError) as refusal:
        Routes(**keywords).count()
    assert words in str(refusal.value)
    assert "--" not in str(refusal.value)


@pytest.mark.parametrize(
    ("query", "words"),
    [
        (lambda routes: routes.count(mod=0), "mod=0"),
        (lambda routes: routes.count(mod=2**64), "to 18446744073709551615"),
        (lambda routes: routes.count(mod=7, approx=True), "choose one"),
        (lambda routes: routes.count_by("colour"), "'turns'"),
        (lambda routes: routes.table(best=True), 'best="shortest"'),
        (lambda routes: routes.table(best=True, mod=7), "best=True and mod"),
        (lambda routes: routes.corridor(within="wide"), "10%"),
        (lambda routes: routes.save_table("table.npy", mod=2**64 - 1), "csv"),
        (lambda routes: routes.sample(-1), "n=-1"),
        (lambda routes: routes.sample(10**15), "max_memory"),
        (lambda routes: routes[:], "max_memory"),
        (lambda routes: routes[::2], "max_memory"),
        (lambda routes: routes.index([(0, 0), (1, 1)]), r"from \(0, 0\) to \(1, 1\)"),
        (lambda routes: routes.save_heatmap("heat.bmp"), "png"),
        (lambda routes: solve("chess", "1"), "arcades"),
        (lambda routes: solve("pipes", "3\n0 0 0\n0 x 0\n0 0 0"), "line 3"),
        (lambda routes: solve("arcades", "51 1 0", strict=True), "50"),
    ],
)
def test_bad_query(query, words):
    with pytest.raises(ValueError, match=words):
        query(Routes(size=(40, 40)))


def test_missing_files(tmp_path):
    for keywords in ({"map": tmp_path / "none"}, {**BOARD, "piece": tmp_path / "none"}):
        with pytest.raises(FileNotFoundError):
            Routes(**keywords)
    with pytest.raises(FileNotFoundError):
        solve(tmp_path / "none.toml", "1")
    with pytest.raises(OSError):
        Routes(tmp_path)
    with pytest.raises(OSError):
        Routes(**BOARD).save_heatmap(tmp_path / "none" / "heat.png")


@pytest.mark.parametrize("position", [10, -11, 10**5000], ids=["next", "negative", "huge"])
def test_no_such_position(position):
    with pytest.raises(IndexError):
        Routes(**BOARD)[position]


def test_membership():
    routes = Routes(size=(2, 2))
    assert [(0, 0), (0, 1), (1, 1)] in routes
    assert not any(other in routes for other in ([(0, 0), (1, 1)], [(9, 9)], [], "text", None))
