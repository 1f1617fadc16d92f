"""From whatever NumPy takes to the arrays that the extension reads."""

from collections.abc import Iterator, Set
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._errors import InputError


def numbers_in(given: ArrayLike, what: str) -> NDArray[Any]:
    """Real numbers or booleans, with no copy where they already are an array. Masks are kept."""
    try:
        has_masked_rows = isinstance(given, (list, tuple)) and any(map(np.ma.isMA, given))
        array = np.ma.array(given) if has_masked_rows else np.asanyarray(given)
        if array.dtype.kind == "O":
            array = array.astype(np.float64)
    except (TypeError, ValueError, OverflowError):
        raise InputError(f"{what} must be numbers, in rows of equal length") from None
    if array.dtype.kind not in "biuf":
        raise InputError(f"{what} must be real numbers, not {array.dtype}")
    return array


def without_band(array: NDArray[Any]) -> NDArray[Any]:
    """Drops the axes of length 1 that rasters and tensors have before or after rows and columns."""
    if array.ndim <= 2:
        return array
    shape = array.shape
    readings = {shape[at:at + 2] for at in range(array.ndim - 1)
                if shape[at] * shape[at + 1] == array.size}
    # (1, N, 1) may be a row or a column.
    return array.reshape(readings.pop()) if len(readings) == 1 else array


def matrix_in(given: ArrayLike, what: str) -> NDArray[Any]:
    array = without_band(numbers_in(given, what))
    if array.ndim != 2 or array.size == 0:
        raise InputError(f"{what} must have rows and columns, not the shape {array.shape}")
    return array


def packed(array: NDArray[Any], dtype: type) -> NDArray[Any]:
    """In rows, aligned, and in this machine's byte order."""
    return np.require(array, dtype, ["C_CONTIGUOUS", "ALIGNED", "ENSUREARRAY"])


def pairs_in(given: Any, what: str) -> NDArray[np.float64] | None:
    """N x 2, or None if `given` is neither one pair of numbers nor several."""
    # With two cells, np.where(mask) and tuple(np.argwhere(mask)) differ in nothing but meaning.
    # Every length is refused, so that a program does not fail only on the day that it has two.
    if isinstance(given, tuple) and len(given) == 2 and all(
            getattr(part, "ndim", 0) == 1 for part in given):
        raise InputError(
            f"{what} is a tuple of two arrays, which may be rows and columns, as from np.where or "
            "nonzero, or two cells; give np.argwhere(mask) or np.column_stack(arrays) for the "
            "first, and a list for the second")
    try:
        array = numbers_in(list(given) if isinstance(given, (Set, Iterator)) else given, "cells")
    except InputError:
        return None
    is_pairs = array.ndim in (1, 2) and array.shape[-1] == 2 or array.shape == (0,)
    if not is_pairs or array.dtype.kind == "b" or np.ma.is_masked(array):
        return None
    return packed(array, np.float64).reshape(-1, 2)


def kept_cells(given: Any, what: str) -> Any:
    """The same cells in a form that cannot change or run out. Anything else is left as it is."""
    if given is None or type(given) is tuple and all(type(part) is int for part in given):
        return given
    listed = list(given) if isinstance(given, Iterator) else given
    pairs = pairs_in(listed, what)
    if pairs is None:
        return listed
    return pairs.copy() if pairs.size else []
