"""The questions. Each releases the GIL while it searches, and stops on Ctrl-C."""

from __future__ import annotations

import math
from os import PathLike
from threading import RLock
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._errors import warn
from ._grid import Grid, ask, board_of
from ._options import Cells, Limits, Options
from ._results import Field, Route, Verdict
from ._rule_file import RuleFile, bytes_of, declaration_of
from ._walkers import Plan

if TYPE_CHECKING:
    from typing_extensions import Unpack


def solve(grid: Grid, start: Cells | None = None, goal: Cells | None = None, *,
          or_nearest: bool = False, bottleneck: bool = False,
          **options: Unpack[Options]) -> Route | None:
    """A route of least cost and, among those, of the fewest breaks; None if there is none.

    `start` and `goal` are each a `(row, col)`, or several, of which the best is taken. They default
    to the map's marks, or else to its corners. With `or_nearest`, a route that cannot reach a goal
    comes as near as it can. With `bottleneck`, it is the cheapest of the routes whose `worst_step`
    is least. `help(gridroute.Options)` lists the other keywords.

    >>> grid = gridroute.Grid.from_costs([[1, 9, 1], [1, 2, 1]])
    >>> route = gridroute.solve(grid, (0, 0), (0, 2), diagonal="uniform")
    >>> route.cost, route.path.tolist()
    (3.0, [[0, 0], [1, 1], [0, 2]])
    """
    board, asked = ask(grid, start, goal, options)
    found = _core.solve(board, asked.start, asked.goal, bool(or_nearest), bool(bottleneck),
                        asked.options)
    return Route(found, asked) if found else None


def least_cost(grid: Grid, start: Cells | None = None, goal: Cells | None = None,
               **options: Unpack[Options]) -> float | None:
    """The cost that `solve` would find, in less time and memory.

    >>> gridroute.least_cost(gridroute.Grid(3, 3), (0, 0), (0, 2), max_run=1)
    4.0
    """
    return _core.least_cost(board_of(grid), start, goal, options)


def field(grid: Grid, source: Cells | None = None, *, backward: bool = False,
          max_cost: float = math.inf, **options: Unpack[Options]) -> Field:
    """For every cell, the cost of the route from `source` to it, or `backward` from it to `source`.

    `source` may be several cells. Those dearer than `max_cost` are out of reach, and the search
    goes no further.

    >>> gridroute.field(gridroute.Grid.from_costs([[1, 5, 2]]), (0, 2), backward=True).tolist()
    [[7.0, 2.0, 0.0]]
    """
    board, asked = ask(grid, None if backward else source, source if backward else None, options)
    found = _core.field(board, asked.goal if backward else asked.start, bool(backward), max_cost,
                        asked.options)
    costs = found.costs().view(Field)
    costs._found, costs._asked, costs._lock = found, asked, RLock()
    costs._how = bool(backward), max_cost
    return costs


def reach(grid: Grid, source: Cells | None = None, *, max_cost: float, backward: bool = False,
          **options: Unpack[Options]) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
    """The cells that `field` would give a cost, and those costs, without an array of the map.

    >>> cells, costs = gridroute.reach(gridroute.Grid(900, 900), (0, 0), max_cost=1)
    >>> cells.tolist(), costs.tolist()
    ([[0, 0], [0, 1], [1, 0]], [0.0, 1.0, 1.0])
    """
    return _core.field(board_of(grid), source, bool(backward), max_cost, options).reach()


def batch(grid: Grid, starts: Cells, goals: Cells,
          **options: Unpack[Options]) -> NDArray[np.float64]:
    """The cost from each start to its goal, with infinity for no route, found on all cores.

    One start, or one goal, serves every query. Queries that share an end share a search where that
    is less work. `timeout` is for each query.

    >>> gridroute.batch(gridroute.parse_map("..#."), [(0, 1), (0, 3)], (0, 0)).tolist()
    [1.0, inf]
    """
    return _core.batch(board_of(grid), starts, goals, False, options)[0]


def batch_routes(grid: Grid, starts: Cells, goals: Cells,
                 **options: Unpack[Options]) -> list[Route | None]:
    """As `batch`, with the routes.

    >>> gridroute.batch_routes(gridroute.parse_map("..#."), [(0, 1), (0, 3)], (0, 0))
    [<Route of cost 1 in 1 step from (0, 1) to (0, 0)>, None]
    """
    board, asked = ask(grid, None, None, options)
    _, routes = _core.batch(board, starts, goals, True, asked.options)
    return [Route(found, asked) if found else None for found in routes]


def together(grid: Grid, starts: Cells, goals: Cells, **options: Unpack[Options]) -> Plan:
    """Routes for walkers that set out at once, stay on their goals, and never meet.

    Each in turn gets the best route that keeps clear of those before it. If one has none, other
    orders are tried. That is not the least sum, and may miss a plan that exists.

    >>> plan = gridroute.together(gridroute.Grid(2, 3), [(0, 0), (0, 2)], [(0, 2), (0, 0)])
    >>> [route.cost for route in plan.routes]
    [2.0, 4.0]
    """
    board, asked = ask(grid, None, None, options)
    routes, stuck, reason = _core.together(board, starts, goals, asked.options)
    return Plan([Route(found, asked) for found in routes], stuck, reason)


def all_best(grid: Grid, start: Cells | None = None, goal: Cells | None = None,
             **options: Unpack[Options]) -> NDArray[np.int64]:
    """N x 2: every cell that lies on some route of least cost, in reading order.

    >>> gridroute.all_best(gridroute.parse_map("S..\\n.G.")).tolist()
    [[0, 0], [0, 1], [1, 0], [1, 1]]
    """
    return _core.all_best(board_of(grid), start, goal, options)


def tradeoff(grid: Grid, start: Cells | None = None, goal: Cells | None = None,
             **options: Unpack[Options]) -> list[Route | None]:
    """The best route with 0 breaks, 1 and so on, until `breaks` or until more would gain nothing.

    >>> [route and route.cost for route in gridroute.tradeoff(gridroute.parse_map("S#.#G\\n.#..."))]
    [None, 6.0, 4.0]
    """
    options.setdefault("breaks", "unlimited")
    board, asked = ask(grid, start, goal, options)
    routes = _core.tradeoff(board, asked.start, asked.goal, asked.options)
    return [Route(found, asked) if found else None for found in routes]


def explain(grid: Grid, start: Cells | None = None, goal: Cells | None = None,
            **options: Unpack[Options]) -> str | None:
    """Why there is no route; None if there is one.

    >>> gridroute.explain(gridroute.parse_map("S#G"))
    'the goal at 0,2 is walled in; with 1 break there is a route of cost 2'
    """
    reason = _core.explain(board_of(grid), start, goal, options)
    return None if reason is None else reason or "no simple reason was found"


def check(grid: Grid, route: Route | Cells | str, start: Cells | None = None,
          goal: Cells | None = None, **options: Unpack[Options]) -> Verdict:
    """Whether a route, its cells or its letters UDLR are legal, and the best.

    >>> gridroute.check(gridroute.parse_map("S#G"), "RR").reason
    'the step from 0,0 to 0,1 enters a wall with no break left (breaks)'
    """
    times = route._found.times() if isinstance(route, Route) else []
    if isinstance(route, Route):
        route = route.path if options.get("coordinates") in (None, "rows") else route.points
    legal, is_best, cost, breaks, lower, step, reason = _core.check(
        board_of(grid), route, times, start, goal, options)
    best_cost = (cost if lower is None else lower) if legal else None
    return Verdict(legal, is_best, cost, breaks, best_cost, None if legal else step, reason)


def problems() -> list[str]:
    """The ids of the built-in judge problems.

    >>> gridroute.problems()[:2]
    ['boj-1175', 'boj-2206']
    """
    return _core.problems()


def answer(problem: str | RuleFile | PathLike[str], text: str | bytes,
           **limits: Unpack[Limits]) -> str:
    """What the judge of a problem expects for an input: a line for each case.

    `problem` is an id, a `RuleFile`, or the path of one.

    >>> gridroute.answer("boj-2206", "1 3\\n010\\n")
    '3'
    """
    data = bytes_of(text, "the input")
    if isinstance(problem, str) and not {".", "/", "\n"} & set(problem):
        answers, notes = _core.answer(problem, data, limits)
    else:
        answers, notes = _core.answer(declaration_of(problem), data, limits)
    warn(notes, stacklevel=2)
    return "\n".join(answers)
