"""The contest problems."""

import json
import os
import re
from decimal import Decimal
from typing import Any, Literal, overload

from . import _native
from ._arguments import Path, existing_file, limits, optional_whole, problem_name, refusal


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
    problem: Path | int,
    text: Path | bytes,
    *,
    mod: int | None = None,
    exact: bool = False,
    strict: bool = False,
    threads: int | None = None,
    max_memory: int | None = None,
) -> Any: ...
def solve(
    problem: Path | int,
    text: Path | bytes,
    *,
    mod: int | None = None,
    exact: bool = False,
    strict: bool = False,
    threads: int | None = None,
    max_memory: int | None = None,
) -> Any:
    """The contest answer.

    It is a number if the problem prints just a count or one whole number, a list of counts if it
    prints just a split (as arcades does), and otherwise the output's text. A problem with cases
    gives a list, with one of these for each.

    Args:
        problem: A name that `gridways problems` lists, such as "arcades" (1513), "pipes" (17069) or
            "downhill" (1520); the path of a problem file, which ends in .toml; or its text.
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
    cases, has_cases = _native.solve(problem_name(problem), source, json.dumps(solving), bounds)
    answers = [_answer(*case) for case in cases]
    return answers if has_cases else answers[0]


def _answer(text: str, count: int | Decimal | None, parts: list[int | Decimal] | None) -> object:
    if count is not None or parts is not None:
        return count if parts is None else parts
    # Through Decimal, since Python limits the digits that int parses.
    return int(Decimal(text)) if re.fullmatch("-?[0-9]+", text) else text
