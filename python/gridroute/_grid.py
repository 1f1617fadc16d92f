"""The map."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from threading import RLock
from typing import Any, Literal
from weakref import ref

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._arrays import kept_cells, matrix_in, numbers_in, packed, pairs_in, without_band
from ._asked import Past, Question, last_query
from ._errors import InputError
from ._options import Cells, Direction


class _Editor:
    """A board that changes. The results that are found between two edits share one past."""

    __slots__ = ("board", "_past", "_first", "_edits", "_lock")

    def __init__(self, board: _core.Board) -> None:
        self.board = board
        self._past: Past | None = None
        self._first: ref[Past] | None = None
        self._edits = 0
        self._lock = RLock()

    def edit(self, setter: str, *arguments: Any) -> None:
        with self._lock:
            self._past = None
            self._edits += 1
            if last_query:
                last_query.clear()
            getattr(self.board, setter)(*arguments)

    def now(self) -> tuple[_core.Board, Past]:
        with self._lock:
            if not self._past:
                # To go back through many more edits, a past would need a copy of the grid.
                first = self._first() if self._first and self._edits < 500 else None
                self._past = Past(self.board, first)
                if not first:
                    self._first, self._edits = ref(self._past), 0
            return self.board.copy(), self._past


class Grid:
    """A rectangle of cells, each `(row, col)` from `(0, 0)` at the top left.

    A cell is open, at a cost of entering; a wall, entered by spending a break; or solid. Keep a
    grid for many queries. A change does not reach the searches that have begun, or their results.
    Methods that take `cells` take one, or an N x 2 array such as `np.argwhere(mask)`.

    >>> grid = gridroute.Grid(2, 3)
    >>> grid.set_terrain((0, 1), "wall")
    >>> gridroute.least_cost(grid, (0, 0), (0, 2))
    4.0
    """

    __slots__ = ("_editor", "_files")

    def __init__(self, rows: int, cols: int) -> None:
        """All cells are open, at cost 1."""
        self._editor = _Editor(_core.blank(rows, cols))
        self._files: tuple[Path, ...] = ()

    @classmethod
    def _of(cls, board: _core.Board, files: tuple[Path, ...] = ()) -> Grid:
        """`files` are those that it was read from."""
        grid = cls.__new__(cls)
        grid._editor, grid._files = _Editor(board), files
        return grid

    @classmethod
    def from_costs(cls, costs: ArrayLike, *, zero_is_free: bool = False) -> Grid:
        """Open cells at these costs, from 0 up. Infinite and masked ones are solid.

        For NaN, pass `np.ma.masked_invalid(costs)`. Booleans, and an array of only 0 and one of 1,
        100 and 255, are refused as a mask for `from_walls`, unless `zero_is_free` says that they
        are costs.

        >>> gridroute.Grid.from_costs([[1, 2.5], [np.inf, 0]]).costs.tolist()
        [[1.0, 2.5], [inf, 0.0]]
        """
        array = matrix_in(costs, "costs")
        if not zero_is_free:
            _refuse_mask(array)
        fits_single = array.dtype.kind == "f" and array.itemsize <= 4
        dtype: type = np.float32 if fits_single else np.float64
        if np.ma.is_masked(array):
            array = np.ma.filled(array.astype(dtype), np.inf)
        elif array.dtype == np.uint8:
            dtype = np.uint8
        elif np.can_cast(array.dtype, np.int32):
            dtype = np.int32
        return cls._of(_core.from_costs(packed(array, dtype)))

    @classmethod
    def from_walls(cls, walls: ArrayLike) -> Grid:
        """An open cell for each False or 0, and a wall for any other. Masked cells are solid.

        >>> gridroute.Grid.from_walls(np.eye(2)).walls.tolist()
        [[True, False], [False, True]]
        """
        array = matrix_in(walls, "walls")
        known = np.ma.filled(array, 0)
        if known.dtype.kind == "f" and np.isnan(known).any():
            raise InputError("walls must not hold NaN; mask those cells to make them solid")
        grid = cls._of(_core.from_walls(packed(known, np.bool_).view(np.uint8)))
        if np.ma.is_masked(array):
            grid.set_terrain(np.argwhere(np.ma.getmaskarray(array)), "solid")
        return grid

    @classmethod
    def from_heights(cls, heights: ArrayLike, *, cell_size: ArrayLike = 1) -> Grid:
        """Open cells of cost 1 at these heights. Those where it is NaN or masked are solid.

        >>> hill = gridroute.Grid.from_heights([[0, 4, 1]], cell_size=10)
        >>> gridroute.least_cost(hill, climb_cost=2)
        28.0
        """
        array = matrix_in(heights, "heights")
        grid = cls._of(_core.blank(*array.shape))
        grid.set_heights(array)
        grid.set_cell_size(cell_size)
        return grid

    @property
    def shape(self) -> tuple[int, int]:
        """Rows and columns."""
        return self._editor.board.shape()

    @property
    def costs(self) -> NDArray[np.float64]:
        """A copy of each cell's cost, with infinity for a solid one."""
        return self._editor.board.costs()

    @property
    def heights(self) -> NDArray[np.float64]:
        """A copy of each cell's height, which is 0 where none was given."""
        return self._editor.board.heights()

    @property
    def walls(self) -> NDArray[np.bool_]:
        """A copy of where the walls are."""
        is_wall: NDArray[np.bool_] = self._editor.board.terrain() == 1
        return is_wall

    def __copy__(self) -> Grid:
        return self._of(self._editor.board.copy(), self._files)

    def __deepcopy__(self, memo: object) -> Grid:
        return self.__copy__()

    def __reduce__(self) -> tuple[Any, ...]:
        return self._of, (self._editor.board.copy(), self._files), getattr(self, "__dict__", None)

    def __repr__(self) -> str:
        return "<Grid of {} x {} cells>".format(*self.shape)

    def set_terrain(self, cells: Cells, terrain: Literal["open", "wall", "solid"]) -> None:
        """Blocks or frees cells, which keep their costs but not a key or a door."""
        self._editor.edit("set_terrain", kept_cells(cells, "cells"), terrain)

    def set_cost(self, cells: Cells, cost: float) -> None:
        """Changes the cost alone, also that of a wall."""
        self._editor.edit("set_cost", kept_cells(cells, "cells"), cost)

    def set_key(self, cells: Cells, key: int) -> None:
        """Lays a key, 0 to 31, on cells that become open at cost 1."""
        self._editor.edit("set_lock", kept_cells(cells, "cells"), key, False)

    def set_door(self, cells: Cells, key: int) -> None:
        """Makes doors that only that key opens."""
        self._editor.edit("set_lock", kept_cells(cells, "cells"), key, True)

    def set_exit(self, cells: Cells, way: Direction, is_open: bool) -> None:
        """Says whether a step may leave the cells that way."""
        self._editor.edit("set_exit", kept_cells(cells, "cells"), way, is_open)

    def set_wall_between(self, one: Cells, other: Cells) -> None:
        """Closes the exits by which two neighbours lead to each other."""
        self._editor.edit("set_wall_between", kept_cells(one, "one"), kept_cells(other, "other"))

    def set_portal(self, cells: Cells, group: int | None) -> None:
        """From a portal the walker may jump to any other of its group, for `portal_cost`."""
        self._editor.edit("set_portal", kept_cells(cells, "cells"), group)

    def set_link(self, start: Cells, end: Cells, cost: float = 1) -> None:
        """Adds a jump that leads one way. An infinite cost takes it away."""
        self._editor.edit("set_link", kept_cells(start, "start"), kept_cells(end, "end"), cost)

    def set_times(self, opens: ArrayLike = 0, closes: ArrayLike = np.inf) -> None:
        """Says when each cell may be entered, where time is the cost so far.

        Each is one number, or one for each cell; a `field` makes a hazard that spreads.

        >>> grid = gridroute.Grid(1, 3)
        >>> grid.set_times(opens=[[0, 5, 0]])
        >>> gridroute.solve(grid).waits.tolist()
        [0.0, 5.0, 0.0]
        """
        self._editor.edit("set_times", self._plane(opens, "opens", 0),
                          self._plane(closes, "closes", np.inf))

    def closures(self, cell: Cells) -> list[tuple[float, float]]:
        """When the cell closes and opens again: in order, and merged where they meet."""
        return self._editor.board.closures(cell)

    def add_closure(self, cells: Cells, start: float, until: float = np.inf) -> None:
        """The cells close at `start`, and open again at `until`. With `period`, that repeats.

        >>> grid = gridroute.Grid(1, 3)
        >>> grid.add_closure((0, 1), 1, 4)
        >>> gridroute.solve(grid).times.tolist()
        [0.0, 5.0, 6.0]
        """
        self._editor.edit("set_closures", kept_cells(cells, "cells"), _spans([start, until]), True)

    def set_closures(self, cells: Cells, spans: ArrayLike) -> None:
        """Replaces the cells' closures with pairs of `(start, until)`, in any order."""
        self._editor.edit("set_closures", kept_cells(cells, "cells"), _spans(spans), False)

    def set_heights(self, heights: ArrayLike) -> None:
        """Gives every cell its height. Those where it is NaN or masked become solid."""
        array = numbers_in(heights, "heights")
        dtype = np.float32 if np.can_cast(array.dtype, np.float32) else np.float64
        self._editor.edit("set_heights", self._plane(array, "heights", np.nan, dtype))

    def set_height(self, cells: Cells, height: float) -> None:
        """Raises or lowers some cells. The others are at 0 until they are given a height."""
        number = numbers_in(height, "height")
        if number.ndim != 0:
            raise InputError("height is one number; for an array of them use set_heights")
        self._editor.edit("set_height", kept_cells(cells, "cells"), float(number))

    def set_cell_size(self, size: ArrayLike) -> None:
        """In the heights' unit: one number, `(width, height)`, or such a pair for each row."""
        sides = numbers_in(size, "size")
        if sides.shape not in ((), (2,), (self.shape[0], 2)):
            raise InputError("size must be one number, (width, height), or such a pair for each "
                             f"row, not of the shape {sides.shape}")
        self._editor.edit("set_cell_sizes",
                          packed(np.broadcast_to(sides, (self.shape[0], 2)), np.float64))

    def set_step_prices(self, offset: tuple[int, int], factors: ArrayLike | None = None,
                        surcharges: ArrayLike | None = None) -> None:
        """Prices the steps that go one way, as a wind or a current would.

        A step by `offset`, in rows and columns, has its cost multiplied by the factor of the cell
        that it leaves, and that cell's surcharge added. Each is one number, or one for each cell.
        An infinite or masked one forbids the step.

        >>> river = gridroute.Grid(1, 5)
        >>> river.set_step_prices((0, -1), factors=3)
        >>> gridroute.least_cost(river), gridroute.least_cost(river, (0, 4), (0, 0))
        (4.0, 12.0)
        """
        self._editor.edit("set_step_prices", offset, *(
            np.empty(0) if given is None else self._plane(given, what, np.inf)
            for what, given in (("factors", factors), ("surcharges", surcharges))))

    def _plane(self, given: ArrayLike, what: str, masked: float,
               dtype: type = np.float64) -> NDArray[Any]:
        """One number or one for each cell, as the latter."""
        numbers = without_band(numbers_in(given, what))
        plane: NDArray[Any] = np.ma.filled(numbers.astype(dtype, copy=False), masked)
        if plane.shape not in ((), self.shape):
            raise InputError(f"{what} has the shape {plane.shape}, and the grid {self.shape}")
        return packed(np.broadcast_to(plane, self.shape), dtype)


def _spans(given: ArrayLike) -> Any:
    pairs = pairs_in(numbers_in(given, "the times of a closure"), "spans")
    if pairs is None:
        raise InputError("a closure is a pair of times, (start, until)")
    return pairs.tolist()


def _refuse_mask(array: NDArray[Any]) -> None:
    """As costs, a mask would make either its walls or its open cells free."""
    advice = ("give Grid.from_walls(array) if 0 is open, Grid.from_walls(array == 0) if 0 is a "
              "wall, or zero_is_free=True if they are costs")
    if array.dtype.kind == "b":
        raise InputError(f"the costs are booleans, as in a mask; {advice}")
    # One row shows most maps to be no mask, and saves reading them twice.
    for part in array[len(array) // 2], array:
        known = part.compressed() if isinstance(part, np.ma.MaskedArray) else np.asarray(part)
        high = known.max(initial=0)
        if high not in (0, 1, 100, 255):
            return
        # -1 is the unknown cell of an occupancy grid.
        if not ((known == 0) | (known == high) | ((known == -1) & (high == 100))).all():
            return
    if (known == 0).any():
        levels = " and ".join(f"{level:g}" for level in np.unique(known))
        raise InputError(f"the costs are only {levels}, as in a mask; {advice}")


class KnownGrid(Grid):
    """The very same grid, with what a planner knows of it."""

    __slots__ = ("knowledge",)

    def __init__(self, grid: Grid, knowledge: _core.Knowledge) -> None:
        self._editor, self._files, self.knowledge = _checked(grid)._editor, grid._files, knowledge


def board_of(grid: Grid) -> _core.Board:
    board = _checked(grid)._editor.board
    return grid.knowledge.lend(board) if isinstance(grid, KnownGrid) else board


def ask(grid: Grid, start: Cells | None, goal: Cells | None,
        options: Mapping[str, Any]) -> tuple[_core.Board, Question]:
    """For a question whose results are kept: the board to search, and what they remember."""
    board, past = _checked(grid)._editor.now()
    return (grid.knowledge.lend(board) if isinstance(grid, KnownGrid) else board,
            Question(past, grid._files, start, goal, options))


def _checked(grid: Grid) -> Grid:
    if isinstance(grid, Grid):
        return grid
    raise InputError(f"expected a Grid, not {type(grid).__name__}; "
                     "make one with Grid.from_costs, Grid.from_walls or read_map")
