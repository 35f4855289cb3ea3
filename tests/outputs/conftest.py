"""Runs the binary that the GRIDWAYS environment variable names."""

import os
import shlex
import subprocess
from collections.abc import Callable
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def binary() -> Path:
    if "GRIDWAYS" not in os.environ:
        pytest.fail("set GRIDWAYS to the path of the gridways binary")
    return Path(os.environ["GRIDWAYS"]).resolve()


@pytest.fixture
def gridways(binary: Path, tmp_path: Path) -> Callable[[str], str]:
    """Runs a command that must succeed, in the test's own folder, and gives its output."""

    def run(arguments: str) -> str:
        command = [str(binary), *shlex.split(arguments)]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=120)
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run
