"""The engine's UCI options."""

import functools
import os
from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import TypeAlias

from ._native import option_fields

OptionValue: TypeAlias = str | int | bool | os.PathLike[str] | None


@dataclass(frozen=True)
class Option:
    """An option as the engine declares it. `type` is `check`, `spin`, `combo`, `button` or `string`."""

    name: str
    type: str
    default: str | int | bool | None
    min: int | None
    max: int | None
    var: list[str]


@functools.cache
def declared() -> Mapping[str, Option]:
    return MappingProxyType({fields[0]: Option(*fields) for fields in option_fields()})


def as_text(value: OptionValue) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else os.fsdecode(value) if isinstance(value, os.PathLike) else str(value)
