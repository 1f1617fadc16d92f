"""Boards and routes as plain values. Stored pickles name these functions and their arguments."""

import copyreg
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._arrays import packed


def _narrowed(plane: NDArray[np.float64]) -> NDArray[Any]:
    """In the smallest type that loses nothing."""
    with np.errstate(over="ignore", invalid="ignore"):
        for dtype in np.uint8, np.float32:
            narrow = plane.astype(dtype)
            if np.array_equal(narrow, plane):
                return narrow
    return plane


def board_from(layers: dict[str, Any]) -> _core.Board:
    costs = layers["costs"]
    board = (_core.blank(*layers["terrain"].shape) if costs is None else
             _core.from_costs(packed(costs, np.uint8 if costs.dtype == np.uint8 else np.float64)))
    board.restore(layers)
    if layers["times"] is not None:
        board.set_times(*(packed(plane, np.float64) for plane in layers["times"]))
    return board


def _reduce_board(board: _core.Board) -> tuple[Any, ...]:
    layers = board.layers()
    if layers["costs"] is not None:
        layers["costs"] = _narrowed(layers["costs"])
    if layers["times"] is not None:
        layers["times"] = tuple(map(_narrowed, layers["times"]))
    return board_from, (layers,)


def found_from(parts: dict[str, Any]) -> _core.Found:
    return _core.found_from(parts)


def register() -> None:
    copyreg.pickle(_core.Board, _reduce_board)
    copyreg.pickle(_core.Found, lambda found: (found_from, (found.parts(),)))
