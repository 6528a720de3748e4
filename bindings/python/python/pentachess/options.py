"""The engine's UCI options."""

import functools
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import TypeAlias

from ._native import uci_declarations

OptionValue: TypeAlias = str | int | bool | os.PathLike[str] | None

_DECLARATION = re.compile(r"option name (.+) type (\w+)(?: default (\S*))?(?: min (\d+) max (\d+))?(.*)")


@dataclass(frozen=True)
class Option:
    """An option as the engine declares it. `type` is `check`, `spin`, `combo`, `button` or `string`."""

    name: str
    type: str
    default: str | int | bool | None
    min: int | None
    max: int | None
    var: list[str]


def _option(declaration: re.Match[str]) -> Option:
    name, kind, default, least, most, choices = declaration.groups()
    if kind == "spin":
        return Option(name, kind, int(default), int(least), int(most), [])
    value = default == "true" if kind == "check" else "" if default == "<empty>" else default
    return Option(name, kind, value, None, None, choices.split(" var ")[1:])


@functools.cache
def declared() -> Mapping[str, Option]:
    options = [_option(found) for line in uci_declarations() if (found := _DECLARATION.match(line))]
    return MappingProxyType({option.name: option for option in options})


def as_text(value: OptionValue) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else os.fspath(value) if isinstance(value, os.PathLike) else str(value)
