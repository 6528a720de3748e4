"""Variants: the built-in ones, and those that a user defines."""

import os
import warnings
from typing import Any, TypeAlias

from ._checks import expect
from ._native import VariantCore

Source: TypeAlias = str | bytes | os.PathLike[str] | None
"""Definitions in the syntax of Fairy-Stockfish's `variants.ini`: their text or bytes, or the path of their file."""


def _readable(source: Source) -> Source:
    """Text becomes bytes, so that a str is always a path."""
    expect(source, str | bytes | os.PathLike | None, "the text or the path of a file of variants")
    is_text = isinstance(source, str) and (not source or "\n" in source or source.lstrip().startswith("["))
    return source.encode() if isinstance(source, str) and is_text else source


class Variant(str):
    """A variant's name that also carries its rules. Give it wherever a call takes the name of a variant.

    `Variant(name, source)` reads a definition from the text or the path of a file like Fairy-Stockfish's `variants.ini`.
    Without `source` it is a built-in one. A definition that cannot be played raises `ValueError` with its line and the
    cause, and one that may not mean what it seems to gets a `RuntimeWarning`.

    It equals its name, and another `Variant` if the rules and the start are the same too. A pickle needs no file.
    """

    _core: VariantCore

    def __new__(cls, name: str, source: Source = None) -> "Variant":  # noqa: PYI034
        expect(name, str, "the name of a variant")
        if source is None and "[" in name:
            raise ValueError("give the variant's name first, and then the text that defines it")
        core, notes = VariantCore.find(name, _readable(source))
        for note in notes:
            warnings.warn(f"{core.name()}: {note}", RuntimeWarning, stacklevel=2)
        return cls._of(core)

    @classmethod
    def _of(cls, core: VariantCore) -> "Variant":
        variant = str.__new__(cls, core.name())
        variant._core = core
        return variant

    @staticmethod
    def names(source: Source = None) -> list[str]:
        """The built-in variants, then those of `source` that can be played. Each wrong definition gets a warning."""
        names, mistakes = VariantCore.names(_readable(source))
        for mistake in mistakes:
            warnings.warn(mistake, RuntimeWarning, stacklevel=2)
        return names

    @property
    def definition(self) -> str:
        """A section for a file of variants, for pentachess or Fairy-Stockfish."""
        return self._core.definition()

    @property
    def summary(self) -> str:
        """The rules in one line, as far as they differ from those of chess."""
        return self._core.summary()

    def __eq__(self, other: object) -> bool:
        return self._core == other._core if isinstance(other, Variant) else str(self) == other

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return super().__hash__()

    def __repr__(self) -> str:
        return f"Variant({str(self)!r}{'' if self._core.is_built_in() else f', {self.definition!r}'})"

    def __reduce__(self) -> tuple[Any, ...]:
        return _stored, (1, str(self), self._core.keys())


def _stored(version: int, name: str, keys: str) -> Variant:
    if version != 1:
        raise ValueError(f"this variant was pickled in version {version}, by a later release of pentachess")
    return Variant._of(VariantCore.from_keys(name, keys))
