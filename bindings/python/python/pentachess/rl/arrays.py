"""The arrays that come in, checked, and those that go out, recycled."""

import math
import sys
from typing import Generic, TypeAlias, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._checks import shown
from .._native import require_memory

NUM_ACTIONS = 1225
OBSERVATION_SHAPE = (5, 5, 115)

Which: TypeAlias = ArrayLike | slice | None
"""Some games of a batch: a mask, indices, a slice, or None for all."""

Item = TypeVar("Item")
Scalar = TypeVar("Scalar", bound=np.generic)


def checked_actions(actions: ArrayLike, count: int) -> NDArray[np.uint16]:
    array = np.asarray(actions)
    if array.shape != (count,):
        raise ValueError(f"the actions must have shape ({count},), one for each game, not {array.shape}")
    if count and array.dtype.kind not in "iu":
        raise ValueError(f"the actions must be integers, not {array.dtype}")
    if count and (array.min() < 0 or array.max() >= NUM_ACTIONS):
        game = np.flatnonzero((array < 0) | (array >= NUM_ACTIONS))[0]
        raise ValueError(f"action {array[game]} of game {game} is out of range; actions are 0 to {NUM_ACTIONS - 1}")
    return array.astype(np.uint16)


def checked_rows(which: Which, count: int) -> NDArray[np.intp]:
    """The indices of the chosen games."""
    if which is None:
        return np.arange(count)
    if isinstance(which, slice):
        try:
            return np.arange(*which.indices(count))
        except TypeError:
            raise ValueError(f"a slice of games is made of whole numbers, unlike {shown(which)}") from None
    array = np.asarray(which)
    if array.dtype == bool and array.shape == (count,):
        return np.flatnonzero(array)
    if array.ndim != 1 or (array.size and array.dtype.kind not in "iu"):
        raise ValueError(f"games are chosen by bool[{count}] or by indices, not by {array.dtype}{list(array.shape)}")
    least, most = (int(array.min()), int(array.max())) if array.size else (0, 0)
    if least < -count or most >= count:
        raise ValueError(f"an index is out of range for {count} games")
    return array.astype(np.intp) % count if least < 0 else array.astype(np.intp)


def is_fit(array: object, shape: tuple[int, ...], dtype: type[np.generic]) -> bool:
    """Whether the native code can fill it."""
    return isinstance(array, np.ndarray) and array.shape == shape and array.dtype == dtype and array.flags.carray


def checked_out(out: NDArray[Scalar], shape: tuple[int, ...], dtype: type[Scalar]) -> NDArray[Scalar]:
    if not is_fit(out, shape, dtype):
        found = f"{out.dtype}{list(out.shape)}" if isinstance(out, np.ndarray) else type(out).__name__
        raise ValueError(f"out must be a writable, contiguous {np.dtype(dtype)}{list(shape)}; this is a {found}")
    return out


def new_array(shape: tuple[int, ...], dtype: type[Scalar]) -> NDArray[Scalar]:
    # NumPy would be granted more than a container has, and the process would be killed as the array was filled.
    require_memory(math.prod(shape) * np.dtype(dtype).itemsize)
    return np.empty(shape, dtype)


def _held(arrays: list[Item], index: int) -> tuple[Item, int]:
    """An array and its references. It is held before they are counted, so two threads cannot both find it free."""
    array = arrays[index]
    return array, sys.getrefcount(array)


# What the interpreter counts for an object that only its list holds.
_UNSHARED = _held([object()], 0)[1]


class Recycler(Generic[Scalar]):
    """Hands out an array again only once nothing refers to it: no name, view, tensor or buffer.

    New memory for each step would cost more in page faults than the step itself.
    """

    # A loop holds the last step's array while it asks for the next, and perhaps the one before.
    _KEPT = 3

    def __init__(self, dtype: type[Scalar]) -> None:
        self._dtype = dtype
        self._arrays: list[NDArray[Scalar]] = []

    def take(self, shape: tuple[int, ...]) -> NDArray[Scalar]:
        for index in range(len(self._arrays)):
            array, references = _held(self._arrays, index)
            if references == _UNSHARED and is_fit(array, shape, self._dtype):
                return array
        array = new_array(shape, self._dtype)
        self._arrays = [array, *self._arrays[: self._KEPT - 1]]
        return array
