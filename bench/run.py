#!/usr/bin/env python3
"""Times gridways beside C++, each a whole process from file to answer, and prints a table.

Needs Linux, cargo, g++ and GMP. About 450 MB of inputs are kept in target/bench.
"""

import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple

import inputs

ROOT = Path(__file__).resolve().parent.parent
WORK = ROOT / "target" / "bench"
ROUNDS = 9


class Workload(NamedTuple):
    problem: str
    side: int
    arithmetic: str


class Run(NamedTuple):
    seconds: float
    mebibytes: float
    answer: list[bytes]


WORKLOADS = [
    Workload("lattice", 12000, "mod"),
    Workload("lattice", 4000, "exact"),
    Workload("pipes", 8000, "mod"),
    Workload("pipes", 3000, "exact"),
    Workload("downhill", 4000, "mod"),
    Workload("downhill", 1500, "exact"),
    Workload("arcades", 600, "mod"),
]


def measure(command: list[str]) -> Run:
    start = time.monotonic()
    reading, writing = os.pipe()
    child = os.posix_spawn(
        command[0], command, os.environ, file_actions=[(os.POSIX_SPAWN_DUP2, writing, 1)]
    )
    os.close(writing)
    with open(reading, "rb") as output:
        answer = output.read().split()
    _, status, resources = os.wait4(child, 0)
    if status != 0:
        sys.exit(f"{command} failed")
    return Run(time.monotonic() - start, resources.ru_maxrss / 1024, answer)


def input_file(workload: Workload) -> str:
    path = WORK / f"{workload.problem}-{workload.side}.txt"
    if not path.exists():
        draft = path.with_suffix(".draft")
        with draft.open("wb") as file:
            file.writelines(line + b"\n" for line in inputs.LINES[workload.problem](workload.side))
        draft.rename(path)
    return str(path)


def table_row(workload: Workload) -> str:
    problem, side, arithmetic = workload
    path, baseline = input_file(workload), str(WORK / "baseline")
    ours = [str(ROOT / "target" / "release" / "gridways")]
    ours += ["count", path] if problem == "lattice" else ["solve", problem, path]
    if arithmetic == "mod" and problem != "arcades":
        ours += ["--mod", "1000000007"]
    commands = [
        [baseline, problem, arithmetic, path],
        [*ours, "--threads", "1"],
        [*ours, "--threads", "2"],
        [baseline, "read", "-", path],
    ]
    # Taking turns lets a noisy moment slow both sides of a ratio.
    rounds = [[measure(command) for command in commands] for _ in range(ROUNDS)]
    cpp, one, two, read = zip(*rounds, strict=True)
    if any(run.answer != cpp[0].answer for run in one + two) or cpp[0].answer == [b"0"]:
        sys.exit(f"{workload}: the answers differ, or are 0")

    def ratio(slow: tuple[Run, ...], fast: tuple[Run, ...]) -> str:
        return f"{median(a.seconds / b.seconds for a, b in zip(slow, fast, strict=True)):.1f}x"

    def typical(runs: tuple[Run, ...]) -> str:
        return f"{1000 * median(run.seconds for run in runs):.0f} ms"

    peak = f"{max(run.mebibytes for run in two):.0f}"
    cells = [typical(cpp), typical(two), ratio(cpp, one), ratio(cpp, two), ratio(two, read), peak]
    return f"| {problem} {side}², {arithmetic} | {' | '.join(cells)} |"


def main() -> None:
    WORK.mkdir(parents=True, exist_ok=True)
    build = [
        "cargo",
        "build",
        "--release",
        "--locked",
        "--target-dir",
        "target",
        "-p",
        "gridways-cli",
    ]
    subprocess.run(build, cwd=ROOT, check=True)
    compile_baseline = [
        "g++",
        "-std=c++17",
        "-O3",
        "-march=native",
        "bench/baseline.cpp",
        "-lgmpxx",
        "-lgmp",
    ]
    subprocess.run([*compile_baseline, "-o", WORK / "baseline"], cwd=ROOT, check=True)
    print("| Workload | C++ | gridways | 1 thread | 2 threads | Over reading | Peak MiB |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for workload in WORKLOADS:
        print(table_row(workload), flush=True)


if __name__ == "__main__":
    main()
