"""The contest problems."""

import json
import os
from typing import Literal, overload

from . import _native
from ._arguments import Path, existing_file, limits, optional_whole, refusal


@overload
def solve(
    problem: Literal["arcades", "1513", 1513],
    text: Path | bytes,
    *,
    mod: int | None = None,
    exact: bool = False,
    strict: bool = False,
    threads: int | None = None,
    max_memory: int | None = None,
) -> list[int]: ...
@overload
def solve(
    problem: Literal["pipes", "downhill", "17069", "17070", "1520", 17069, 17070, 1520],
    text: Path | bytes,
    *,
    mod: int | None = None,
    exact: bool = False,
    strict: bool = False,
    threads: int | None = None,
    max_memory: int | None = None,
) -> int: ...
@overload
def solve(
    problem: str | int,
    text: Path | bytes,
    *,
    mod: int | None = None,
    exact: bool = False,
    strict: bool = False,
    threads: int | None = None,
    max_memory: int | None = None,
) -> int | list[int]: ...
def solve(
    problem: str | int,
    text: Path | bytes,
    *,
    mod: int | None = None,
    exact: bool = False,
    strict: bool = False,
    threads: int | None = None,
    max_memory: int | None = None,
) -> int | list[int]:
    """The contest answer: a count, or for arcades a list of counts by arcades visited.

    Args:
        problem: "arcades" (1513), "pipes" (17069), 17070 or "downhill" (1520).
        text: The contest input itself, or a `pathlib.Path` to it.
        mod: Count modulo this, in place of the problem's arithmetic.
        exact: Count exactly, where the problem asks for a remainder.
        strict: Refuse an input or an answer past the contest's limits.
        threads, max_memory: As for `Routes`.

    Raises:
        ValueError: The input is malformed or past a limit.
        OSError: The file cannot be read.
    """
    source: str | bytes
    if isinstance(text, os.PathLike):
        source = existing_file("text", text)
    elif isinstance(text, str | bytes):
        source = text.encode() if isinstance(text, str) else text
    else:
        raise refusal("text", text, "give the contest input as a str, or a pathlib.Path to it")
    solving = {"mod": optional_whole("mod", mod, 1), "exact": bool(exact), "strict": bool(strict)}
    bounds = limits(threads, max_memory)
    counts, is_list = _native.solve(str(problem), source, json.dumps(solving), bounds)
    return counts if is_list else counts[0]
