"""The keywords that every question takes."""

from collections.abc import Iterable
from os import PathLike
from textwrap import fill
from typing import TYPE_CHECKING, Literal, TypedDict

from numpy.typing import ArrayLike

from . import _core
from ._rule_file import RuleFile

if TYPE_CHECKING:
    from ._walkers import Reservations

Cells = ArrayLike | Iterable[tuple[float, float]]
Direction = Literal["up", "down", "left", "right"]
Heading = Direction | Literal["up-left", "down-right", "up-right", "down-left"]
Budget = int | Literal["unlimited"]


class Limits(TypedDict, total=False):
    max_memory: float
    max_explored: float
    threads: int | None
    timeout: float


class Options(Limits, total=False):
    """The rules, the trip and the limits. They all combine, and None is the default of each.

    >>> robot = gridroute.Options(turn_cost=2, facing="down")
    >>> gridroute.least_cost(gridroute.Grid(3, 3), **robot)
    6.0

    A cell R,C is a pair, or several; `set` is a dict; and `holding` may list the numbers of keys.
    """

    breaks: Budget
    max_run: Budget
    min_run: int
    no_reverse: bool
    facing: Heading | None
    step_cost: float
    break_cost: float
    turn_cost: float
    diagonal: Literal["none", "octile", "uniform", "sixteen"] | None
    corners: Literal["never", "one", "always"]
    average_costs: bool
    portal_cost: float
    shape: Literal["square", "hex-odd-r", "hex-even-r", "hex-odd-q", "hex-even-q"]
    wrap: Literal["none", "x", "y", "both"]
    period: float | None
    walker_size: int | tuple[int, int] | str
    holding: str | Iterable[int]
    cell_size: float | None
    max_slope: float | None
    climb_cost: float
    pace: Literal["even", "tobler"]
    rules: RuleFile | str | PathLike[str]
    set: dict[str, int]
    visit: Cells
    via: Cells
    arrive: Heading | None
    return_to_start: bool
    blocked: Cells
    reserved: "Reservations | None"
    coordinates: Literal["rows", "xy", "map", "metres"]


Options.__doc__ = (Options.__doc__ or "") + "".join(
    "\n" + fill(f"{name}={value or True}: {sentence}.", 96, initial_indent=" " * 4,
                subsequent_indent=" " * 8)
    for name, is_for_reading, _, value, sentence in _core.keywords() if not is_for_reading)
