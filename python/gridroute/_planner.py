"""Many queries on one map, which may change between them."""

from __future__ import annotations

import math
from collections.abc import Mapping
from threading import RLock
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import _core, _questions
from ._arrays import pairs_in
from ._asked import kept_options
from ._errors import InputError
from ._grid import Grid, KnownGrid, ask, board_of
from ._options import Cells, Limits, Options
from ._results import Field, Route, Verdict
from ._walkers import Plan

if TYPE_CHECKING:
    from typing_extensions import Unpack

# What a planner learns holds for any trip, and whichever way the walker faces.
_RULES = {name for name, _, is_rule, _, _ in _core.keywords() if is_rule} - {"facing"} | {"rules"}


class Planner:
    """Answers as the functions of the same names do, for one grid, and gets quicker as it goes.

    It follows the grid's edits by itself, and threads may share it. A question may add keywords to
    the planner's own. One that changes a rule is answered without what the planner has learned.

    >>> grid = gridroute.Grid(3, 3)
    >>> planner = gridroute.Planner(grid, turn_cost=1)
    >>> planner.least_cost((0, 0), (0, 2))
    2.0
    >>> grid.set_terrain((0, 1), "wall")
    >>> planner.least_cost((0, 0), (0, 2))
    6.0
    """

    __slots__ = ("_grid", "_known", "_options")

    def __init__(self, grid: Grid, **options: Unpack[Options]) -> None:
        self._grid, self._options = grid, kept_options(options)
        self._known = KnownGrid(grid, _core.Knowledge({"max_memory": options.get("max_memory")}))
        self._look(learns=False)

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy learns anew."""
        return planner_from, (self._grid, self._options)

    def _with(self, options: Mapping[str, Any]) -> tuple[Grid, Any]:
        if not options:
            return self._known, self._options
        grid = self._known if _RULES.isdisjoint(options) else self._grid
        return grid, self._options | {**options}

    def _look(self, *, learns: bool) -> None:
        """Raises for bad keywords. There is no start yet to return to."""
        _core.prepare(board_of(self._known), self._options | {"return_to_start": None}, learns)

    @property
    def memory(self) -> int:
        """The bytes that it holds of what it has learned: at most half of `max_memory`."""
        return self._known.knowledge.memory()

    def prepare(self) -> None:
        """Learns the map at once, as for a loading screen."""
        self._look(learns=True)

    def solve(self, start: Cells | None = None, goal: Cells | None = None, *,
              or_nearest: bool = False, bottleneck: bool = False,
              **options: Unpack[Options]) -> Route | None:
        """As `gridroute.solve`. Which of several best routes it is depends on the calls before."""
        grid, merged = self._with(options)
        return _questions.solve(grid, start, goal, or_nearest=or_nearest, bottleneck=bottleneck,
                                **merged)

    def least_cost(self, start: Cells | None = None, goal: Cells | None = None,
                   **options: Unpack[Options]) -> float | None:
        """As `gridroute.least_cost`."""
        grid, merged = self._with(options)
        return _questions.least_cost(grid, start, goal, **merged)

    def field(self, source: Cells | None = None, *, backward: bool = False,
              max_cost: float = math.inf, **options: Unpack[Options]) -> Field:
        """As `gridroute.field`."""
        grid, merged = self._with(options)
        return _questions.field(grid, source, backward=backward, max_cost=max_cost, **merged)

    def reach(self, source: Cells | None = None, *, max_cost: float, backward: bool = False,
              **options: Unpack[Options]) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
        """As `gridroute.reach`."""
        grid, merged = self._with(options)
        return _questions.reach(grid, source, max_cost=max_cost, backward=backward, **merged)

    def all_best(self, start: Cells | None = None, goal: Cells | None = None,
                 **options: Unpack[Options]) -> NDArray[np.int64]:
        """As `gridroute.all_best`."""
        grid, merged = self._with(options)
        return _questions.all_best(grid, start, goal, **merged)

    def tradeoff(self, start: Cells | None = None, goal: Cells | None = None,
                 **options: Unpack[Options]) -> list[Route | None]:
        """As `gridroute.tradeoff`."""
        return _questions.tradeoff(self._grid, start, goal, **self._with(options)[1])

    def explain(self, start: Cells | None = None, goal: Cells | None = None,
                **options: Unpack[Options]) -> str | None:
        """As `gridroute.explain`."""
        return _questions.explain(self._grid, start, goal, **self._with(options)[1])

    def check(self, route: Route | Cells | str, start: Cells | None = None,
              goal: Cells | None = None, **options: Unpack[Options]) -> Verdict:
        """As `gridroute.check`."""
        grid, merged = self._with(options)
        return _questions.check(grid, route, start, goal, **merged)

    def matrix(self, starts: Cells, goals: Cells,
               **options: Unpack[Options]) -> NDArray[np.float64]:
        """The cost from each start to each goal: a row for each start, and infinity for no route.

        >>> gridroute.Planner(gridroute.Grid(1, 4)).matrix([(0, 0), (0, 1)], [(0, 1), (0, 3)])
        array([[1., 3.],
               [0., 2.]])
        """
        rows, columns = pairs_in(starts, "starts"), pairs_in(goals, "goals")
        if rows is None or columns is None:
            raise InputError(f"{'starts' if rows is None else 'goals'} must be a pair, or several")
        grid, merged = self._with(options)
        costs = _questions.batch(grid, np.repeat(rows, len(columns), axis=0),
                                 np.tile(columns, (len(rows), 1)), **merged)
        return costs.reshape(len(rows), len(columns))

    def together(self, starts: Cells, goals: Cells, **options: Unpack[Options]) -> Plan:
        """As `gridroute.together`."""
        grid, merged = self._with(options)
        return _questions.together(grid, starts, goals, **merged)

    def update(self, field: Field) -> None:
        """Makes a field that of the grid as it is now, in place and under the field's own rules.

        After a few edits, only the cells whose costs change take time, and only they are written.

        >>> grid = gridroute.Grid(1, 3)
        >>> planner = gridroute.Planner(grid)
        >>> costs = planner.field((0, 0))
        >>> grid.set_cost((0, 1), 5)
        >>> planner.update(costs)
        >>> costs.tolist()
        [[0.0, 5.0, 6.0]]
        """
        if not isinstance(field, Field):
            raise InputError(f"expected a Field, not {type(field).__name__}")
        with field._whole() as found:
            if field.shape != self._grid.shape:
                raise InputError(f"the field has the shape {field.shape}, and the grid "
                                 f"{self._grid.shape}")
            old = field._asked
            board, asked = ask(self._known, old.start, old.goal, old.options)
            if asked.options.get("rules"):
                # A file's moves are worked out for the cells as they were.
                backward, max_cost = field._how
                field._found = _core.field(board, asked.goal if backward else asked.start, backward,
                                           max_cost, asked.options)
                field[...] = field._found.costs()
            else:
                found.update(found.query(board, asked.start, asked.goal, asked.options), field)
            field._asked = asked

    def begin(self, start: Cells | None = None, goal: Cells | None = None,
              **options: Unpack[Options]) -> Search:
        """A search that does no work until it is advanced."""
        grid, merged = self._with(options)
        return Search(grid, start, goal, merged)


def planner_from(grid: Grid, options: Any) -> Planner:
    """Stored pickles name this function."""
    return Planner(grid, **options)


class Search:
    """A search for a route that is done a little at a time, as in the frames of a game.

    If an edit could change the answer, the search starts again. So its route is the best on the
    grid as it is when the search ends.

    >>> search = gridroute.Planner(gridroute.Grid(50, 50), turn_cost=1).begin((0, 0), (49, 49))
    >>> while not search.advance(timeout=0.002):
    ...     pass
    >>> search.route.cost
    99.0
    """

    __slots__ = ("_grid", "_asked", "_search", "_has_ended", "_lock")

    def __init__(self, grid: Grid, start: Cells | None, goal: Cells | None,
                 options: Mapping[str, Any]) -> None:
        board, self._asked = ask(grid, start, goal, options)
        self._search = _core.Search(board, self._asked.start, self._asked.goal, self._asked.options)
        self._grid, self._has_ended, self._lock = grid, False, RLock()

    def advance(self, **budget: Unpack[Limits]) -> bool:
        """Goes on for about `timeout` seconds or `max_explored` states. True once it has ended."""
        with self._lock:
            if not self._has_ended:
                old = self._asked
                board, self._asked = ask(self._grid, old.start, old.goal, old.options)
                has_file = bool(old.options.get("rules"))
                if has_file and self._asked.past is not old.past:
                    self._search = _core.Search(board, old.start, old.goal, old.options)
                self._has_ended = self._search.advance(None if has_file else board, budget)
            return self._has_ended

    @property
    def route(self) -> Route | None:
        """None until the search has ended, or if there is no route."""
        with self._lock:
            found = self._search.found()
            return Route(found, self._asked) if found else None
