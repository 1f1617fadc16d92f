"""Exact shortest routes on a grid, with rules.

>>> import gridroute
>>> grid = gridroute.Grid.from_walls([[0, 1, 0], [0, 1, 0]])
>>> gridroute.solve(grid, (0, 0), (0, 2)) is None
True
>>> gridroute.solve(grid, (0, 0), (0, 2), breaks=1).path.tolist()
[[0, 0], [0, 1], [0, 2]]

`help(gridroute.Options)` lists the rules, which all combine.
"""

from . import _pickling
from ._core import version as __version__
from ._errors import Error, InputError, LimitError, MapWarning, MissingLibrary, Stopped
from ._grid import Grid
from ._maps import parse_map, read_map
from ._options import Options
from ._planner import Planner, Search
from ._questions import (
    all_best, answer, batch, batch_routes, check, explain, field, least_cost, problems, reach,
    solve, together,
    tradeoff,
)
from ._results import Field, Route, Verdict
from ._rule_file import RuleFile
from ._walkers import Plan, Reservations

__all__ = [
    "Error", "Field", "Grid", "InputError", "LimitError", "MapWarning", "MissingLibrary", "Options",
    "Plan",
    "Planner",
    "Reservations", "Route", "RuleFile", "Search", "Stopped", "Verdict", "__version__", "all_best",
    "answer", "batch", "batch_routes", "check", "explain", "field", "least_cost", "parse_map",
    "problems", "reach", "read_map", "solve", "together",
    "tradeoff",
]

_pickling.register()
