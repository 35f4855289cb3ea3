"""Long work lets other threads run, and stops for Ctrl-C."""

import _thread
import threading
from collections import deque
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from gridways import Routes


def interrupt_soon():
    # The timer can fire only if the work has released the GIL.
    threading.Timer(0.2, _thread.interrupt_main).start()


def test_ctrl_c_stops_a_count_and_leaves_the_routes_usable():
    walls = np.random.default_rng(0).random((6000, 6000), np.float32) < 0.01
    routes = Routes(walls, moves="right-down-diagonal", start="row=0", goal="row=-1", threads=2)
    before = routes.count(mod=1_000_003)
    with pytest.raises(KeyboardInterrupt):
        interrupt_soon()
        routes.count_by("moves", mod=1_000_003)
    assert routes.count(mod=1_000_003) == before


def test_ctrl_c_stops_an_iteration_that_c_code_drives():
    with pytest.raises(KeyboardInterrupt):
        interrupt_soon()
        deque(Routes(size=(30, 30)), maxlen=0)


def test_ctrl_c_spares_other_threads():
    routes = Routes(size=(500, 500), moves="right-down-diagonal")
    with ThreadPoolExecutor(1) as pool:
        other = pool.submit(routes.count_by, "moves", mod=1_000_003)
        with pytest.raises(KeyboardInterrupt):
            interrupt_soon()
            while True:
                routes.count_by("turns")
        assert sum(other.result().values()) % 1_000_003 == routes.count(mod=1_000_003)
