"""Checks of users' arguments, so that a bad one is a `ValueError` that names it."""

import operator
import os
import reprlib
from collections.abc import Iterable
from typing import Any, TypeVar

Item = TypeVar("Item")


def whole(name: str, value: Any, least: int, most: int) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        # People write 1e6 for a million.
        number = int(value) if isinstance(value, float) and value.is_integer() else least - 1
    if not least <= number <= most:
        raise ValueError(f"{name} must be a whole number from {least} to {most}, not {value!r}")
    return number


def expect(value: object, kind: Any, what: str) -> None:
    if not isinstance(value, kind):
        raise ValueError(f"expected {what}, not {reprlib.repr(value)}")


def listed(items: Iterable[Item], what: str) -> list[Item]:
    if isinstance(items, str | bytes) or not isinstance(items, Iterable):
        raise ValueError(f"expected a list of {what}, not {reprlib.repr(items)}; put a single one in brackets")
    return list(items)


def seed_or_random(seed: int | None) -> int:
    return int.from_bytes(os.urandom(8), "little") if seed is None else whole("seed", seed, 0, 2**64 - 1)


def threads_or_all_cores(threads: int | None) -> int:
    if threads is not None:
        return whole("threads", threads, 1, 1024)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
