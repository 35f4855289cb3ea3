"""Checks on single arguments. Each refusal is a ValueError that names the keyword."""

import operator
import os
import reprlib
from collections.abc import Iterable
from decimal import Decimal
from numbers import Real
from typing import Any, TypeAlias

import numpy as np

Path: TypeAlias = str | os.PathLike[str]
Number: TypeAlias = float | Decimal | np.integer[Any] | np.floating[Any]
# Threads and bytes.
Limits: TypeAlias = tuple[int | None, int | None]

LARGEST = 2**64 - 1


def refusal(keyword: str, value: object, advice: str) -> ValueError:
    return ValueError(f"{keyword}={reprlib.repr(value)}: {advice}")


def whole(keyword: str, value: Any, least: int = 0, most: int | None = LARGEST) -> int:
    try:
        index = operator.index(value)
    except TypeError:
        index = None
    if index is None or index < least or (most is not None and index > most):
        span = f"from {least}" if most is None else f"from {least} to {most}"
        raise refusal(keyword, value, f"give an int {span}")
    return index


def optional_whole(keyword: str, value: object, least: int = 0) -> int | None:
    return None if value is None else whole(keyword, value, least)


def decimal_text(keyword: str, value: object) -> str:
    """The number as written, so that a float32 of 0.1 means 0.1."""
    if isinstance(value, bool | np.bool_):
        return str(int(value))
    if isinstance(value, Real | Decimal):
        return str(value)
    raise refusal(keyword, value, "give a number")


def check_choice(keyword: str, value: object, *choices: str | None) -> None:
    if not (isinstance(value, str | None) and value in choices):
        raise refusal(keyword, value, "give one of " + ", ".join(map(repr, choices)))


def several(value: Any) -> list[Any]:
    """The items of a collection, or a lone item. None has none."""
    if value is None:
        return []
    is_lone = isinstance(value, str) or getattr(value, "ndim", None) == 0
    return list(value) if isinstance(value, Iterable) and not is_lone else [value]


def file_name(keyword: str, path: object) -> str:
    if not isinstance(path, str | os.PathLike):
        raise refusal(keyword, path, "give the path of a file")
    return os.fsdecode(path)


def existing_file(keyword: str, path: object) -> str:
    name = file_name(keyword, path)
    # Raises the subclass of OSError that Python programs expect, such as FileNotFoundError.
    os.stat(name)
    return name


def problem_name(problem: object) -> str:
    """A built-in problem's name, or a problem file's path or text."""
    is_path = isinstance(problem, str) and problem.lower().endswith(".toml") and "\n" not in problem
    if is_path or isinstance(problem, os.PathLike):
        return existing_file("problem", problem)
    return str(problem)


def limits(threads: object, max_memory: object) -> Limits:
    return optional_whole("threads", threads, 1), optional_whole("max_memory", max_memory, 1)
