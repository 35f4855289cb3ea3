"""Under a limit on its address space, the interpreter gets an exception and lives on."""

import subprocess
import sys

import pytest

PROGRAM = """
import resource
import numpy as np
from gridways import Routes

heights, text = np.ones((6000, 6000)), b"0" * (200 << 20)
with open("/proc/self/statm") as sizes:
    used = int(sizes.read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + (150 << 20), resource.RLIM_INFINITY))
try:
    {work}
except (ValueError, MemoryError):
    print("refused", Routes(size=(3, 3)).count())
"""


@pytest.mark.skipif(sys.platform != "linux", reason="other systems do not enforce the limit")
@pytest.mark.parametrize(
    "work",
    [
        'Routes(heights, heights="downhill")',
        "Routes(text)",
        "Routes(size=(20000, 20000)).walls()",
        "Routes(size=(9000, 9000)).sample()",
        "Routes(size=(9000, 9000)).heatmap()",
        "Routes(size=(14, 14))[:]",
    ],
)
def test_too_little_memory(work):
    command = [sys.executable, "-c", PROGRAM.format(work=work)]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stdout) == (0, "refused 6\n"), done.stderr
