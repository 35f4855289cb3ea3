"""Times gridways beside rustworkx, from a NumPy array of walls to the number of shortest routes.

Run `pip install . rustworkx`, then `python bench/python.py`.
"""

import argparse
import sys
import time
from collections.abc import Callable
from typing import TypeVar

import numpy as np
import rustworkx
from numpy.typing import NDArray

import gridways

Walls = NDArray[np.bool_]
Result = TypeVar("Result")


def board(side: int, wall_share: float) -> Walls:
    """Random walls, with clear corners and some route that only goes right and down."""
    for seed in range(100):
        walls = np.random.default_rng(seed).random((side, side)) < wall_share
        walls[:3, :3] = walls[-3:, -3:] = False
        if gridways.Routes(walls):
            return walls
    sys.exit("no such board has a route; lower --walls")


def graph_of(walls: Walls, directed: bool) -> "rustworkx.PyGraph | rustworkx.PyDiGraph":
    """Built in bulk, with edges to the right and down."""
    numbers, free = np.arange(walls.size).reshape(walls.shape), ~walls
    graph = rustworkx.PyDiGraph() if directed else rustworkx.PyGraph()
    graph.add_nodes_from([None] * walls.size)
    for tails, step in (
        (numbers[:, :-1][free[:, :-1] & free[:, 1:]], 1),
        (numbers[:-1][free[:-1] & free[1:]], walls.shape[1]),
    ):
        graph.add_edges_from_no_data(
            list(zip(tails.tolist(), (tails + step).tolist(), strict=True))
        )
    return graph


def fastest(runs: int, work: Callable[[], Result]) -> tuple[float, Result]:
    times = []
    for _ in range(runs):
        began = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - began)
    return min(times), result


def compare(walls: Walls, directed: bool, runs: int) -> None:
    building, graph = fastest(runs, lambda: graph_of(walls, directed))
    counting, expected = fastest(
        runs, lambda: rustworkx.num_shortest_paths_unweighted(graph, 0)[walls.size - 1]
    )
    ours, count = fastest(
        runs, lambda: gridways.Routes(walls, best=None if directed else "fewest-moves").count()
    )
    if count != expected:
        sys.exit("the counts differ")
    moves = "right and down" if directed else "four ways, fewest moves"
    print(
        f"| {moves} | {building * 1e3:.0f} + {counting * 1e3:.0f} ms | {ours * 1e3:.1f} ms "
        f"| {(building + counting) / ours:.0f} |"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--side", type=int, default=1000)
    parser.add_argument("--walls", type=float, default=0.1, help="the share of cells")
    parser.add_argument("--runs", type=int, default=5, help="the fastest one counts")
    options = parser.parse_args()
    walls = board(options.side, options.walls)
    print("| Moves | rustworkx, graph + count | gridways | Times faster |\n|---|---|---|---|")
    for directed in (True, False):
        compare(walls, directed, options.runs)


if __name__ == "__main__":
    main()
