"""Colour appears on a terminal, and only where it is wanted."""

import os
import pty
import subprocess

import pytest


def on_a_terminal(binary, arguments, **settings):
    screen, terminal = pty.openpty()
    environment = {"TERM": "xterm", **settings}
    subprocess.run([binary, *arguments.split()], stdout=terminal, env=environment, check=True)
    os.write(terminal, b"\0")
    shown = b""
    while not shown.endswith(b"\0"):
        shown += os.read(screen, 4096)
    os.close(terminal)
    os.close(screen)
    return shown.decode()


@pytest.mark.parametrize("command", ["heatmap --size 2x2", "central --size 2x2 --draw"])
def test_colour_follows_the_environment(binary, gridways, command):
    assert "\x1b[38;5;" in on_a_terminal(binary, command)
    assert "\x1b[38;5;" in on_a_terminal(binary, command, NO_COLOR="")
    assert "\x1b[38;2;" in on_a_terminal(binary, command, COLORTERM="truecolor")
    for settings in ({"NO_COLOR": "1"}, {"TERM": "dumb"}):
        plain = on_a_terminal(binary, command, **settings)
        assert "\x1b" not in plain
        assert "S " in plain
    assert "\x1b" not in gridways(command)
