"""Boards and routes as plain values. Stored pickles name these functions and their arguments."""

import copyreg
from dataclasses import dataclass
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
    for cell, spans in layers["closures"]:
        board.set_closures(cell, spans, False)
    if layers["heights"] is not None:
        heights = layers["heights"]
        board.set_heights(packed(heights, np.float64 if heights.itemsize == 8 else np.float32))
    board.set_cell_sizes(packed(layers["cell_sizes"], np.float64))
    for offset, *planes in layers["step_prices"]:
        board.set_step_prices(offset, *(packed(plane, np.float64) for plane in planes))
    return board


def _reduce_board(board: _core.Board) -> tuple[Any, ...]:
    layers = board.layers()
    for name in "costs", "heights":
        if layers[name] is not None:
            layers[name] = _narrowed(layers[name])
    if layers["times"] is not None:
        layers["times"] = tuple(map(_narrowed, layers["times"]))
    return board_from, (layers,)


def _planes_of(board: _core.Board) -> dict[str, Any]:
    """Its layers, with all that is as large as the map as an array."""
    layers = board.layers()
    return layers | {"cells": np.frombuffer(layers["cells"], np.uint8).copy(),
                     "numbers": np.array(layers["numbers"]),
                     "times": layers["times"] and np.stack(layers["times"])}


def differences(first: _core.Board, board: _core.Board) -> tuple[dict[str, Any], dict[str, Any]]:
    """The layers to store whole, and for each other one its changed places and values."""
    layers, changes = _planes_of(board), {}
    for name, old in _planes_of(first).items():
        new = layers[name]
        if isinstance(old, np.ndarray) and isinstance(new, np.ndarray) and old.shape == new.shape:
            places = np.flatnonzero((old != new) & ~(np.isnan(old) & np.isnan(new)))
            changes[name] = places, layers.pop(name).flat[places]
    return layers, changes


@dataclass
class StoredPast:
    """A board, as it differs from an earlier one. So the routes of one pickle share a grid."""

    first: _core.Board
    layers: dict[str, Any]
    changes: dict[str, Any]

    def board(self) -> _core.Board:
        layers = _planes_of(self.first) | self.layers
        for name, (places, values) in self.changes.items():
            layers[name].flat[places] = values
        return board_from(layers | {"cells": layers["cells"].tobytes(),
                                    "numbers": layers["numbers"].tolist()})


def found_from(parts: dict[str, Any]) -> _core.Found:
    return _core.found_from(parts)


def register() -> None:
    copyreg.pickle(_core.Board, _reduce_board)
    copyreg.pickle(_core.Found, lambda found: (found_from, (found.parts(),)))
