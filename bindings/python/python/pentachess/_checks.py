"""Checks of users' arguments, so that a bad one is a `ValueError` that names it."""

import operator
import os
import reprlib
import sys
from collections.abc import Iterable
from numbers import Real
from typing import Any, TypeVar

Item = TypeVar("Item")


def shown(value: object) -> str:
    """A short `repr`, even of a number too long to print."""
    try:
        return reprlib.repr(value)
    except ValueError:
        return f"a huge {type(value).__name__}"


def whole(name: str, value: Any, least: int, most: int) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        # People write 1e6 for a million.
        number = int(value) if isinstance(value, float) and value.is_integer() else least - 1
    if not least <= number <= most:
        raise ValueError(f"{name} must be a whole number from {least} to {most}, not {shown(value)}")
    return number


def real(name: str, value: Any, least: float, most: float) -> float:
    # An int may be too large for a float, so it is compared first.
    if not isinstance(value, Real) or value < least or not value <= most:
        raise ValueError(f"{name} must be a number from {least:g} to {most:g}, not {shown(value)}")
    return float(value) if value <= sys.float_info.max else most


def side(color: Any) -> bool:
    """As in python-chess, 0 and 1 are colours too. NumPy's booleans are not ints."""
    if not (isinstance(color, Real) or getattr(color, "shape", None) == ()) or color not in (False, True):
        raise ValueError(f"{shown(color)} is not pentachess.WHITE or pentachess.BLACK")
    return bool(color)


def expect(value: object, kind: Any, what: str) -> None:
    if not isinstance(value, kind):
        raise ValueError(f"expected {what}, not {shown(value)}")


def listed(items: Iterable[Item], what: str) -> list[Item]:
    # A NumPy array of no dimensions claims to be iterable.
    if isinstance(items, str | bytes) or not isinstance(items, Iterable) or getattr(items, "shape", None) == ():
        raise ValueError(f"expected a list of {what}, not {shown(items)}; put a single one in brackets")
    return list(items)


def seed_or_random(seed: int | None) -> int:
    return int.from_bytes(os.urandom(8), "little") if seed is None else whole("seed", seed, 0, 2**64 - 1)


def threads_or_all_cores(threads: int | None) -> int:
    if threads is not None:
        return whole("threads", threads, 1, 1024)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
