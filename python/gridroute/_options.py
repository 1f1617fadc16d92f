"""The keywords that every question takes."""

from collections.abc import Iterable
from os import PathLike
from typing import Literal, TypedDict

from numpy.typing import ArrayLike

from ._rule_file import RuleFile

Cells = ArrayLike | Iterable[tuple[float, float]]
Direction = Literal["up", "down", "left", "right"]
Budget = int | Literal["unlimited"]


class Limits(TypedDict, total=False):
    max_memory: float
    max_explored: float
    timeout: float


class Options(Limits, total=False):
    """The rules, the trip and the limits. They all combine, and None is the default of each.

    Rules:
        breaks: At most so many steps into walls, or "unlimited". By default 0.
        max_run, min_run: The most and the fewest steps in a straight run.
        no_reverse: No step is opposite to the heading.
        facing: The heading before the first step.
        step_cost: Multiplies the cost of each cell.
        break_cost, turn_cost: Added for each step into a wall, and each 90 degrees turned.
        diagonal: Allows diagonal steps, at sqrt 2 times the cell's cost or at the same.
        corners: Whether such a step may pass no blocked cell (the default), one, or two.
        average_costs: A step pays the mean of the cell left and the cell entered.
        portal_cost: The cost of a jump between portals. By default 1.
        walker_size: The walker is a square of this side, and its cell is the top left one.
        holding: The keys held from the start, as the legend's characters or as numbers.
        rules, set: A problem file, all of which applies, and the numbers that it reads.
    The trip:
        visit: Cells to visit, in any order. They replace a map's own targets.
        via: Cells to pass in this order.
        arrive: The heading of the last step.
        return_to_start: The route ends where it began.
        blocked: Cells that are solid for this query alone.
        coordinates: Cells are given as (row, col), as (x, y), or in a ROS map's frame.
    Limits:
        max_memory: Bytes, by default 4 GiB. Past them a search raises LimitError.
        timeout, max_explored: Seconds, and states. Past them a search raises Stopped.

    >>> robot = gridroute.Options(turn_cost=2, facing="down")
    >>> gridroute.least_cost(gridroute.Grid(3, 3), **robot)
    6.0
    """

    breaks: Budget
    max_run: Budget
    min_run: int
    no_reverse: bool
    facing: Direction | None
    step_cost: int
    break_cost: int
    turn_cost: int
    diagonal: Literal["none", "octile", "uniform"] | None
    corners: Literal["never", "one", "always"]
    average_costs: bool
    portal_cost: int
    walker_size: int
    holding: str | Iterable[int]
    rules: RuleFile | str | PathLike[str]
    set: dict[str, int]
    visit: Cells
    via: Cells
    arrive: Direction | None
    return_to_start: bool
    blocked: Cells
    coordinates: Literal["rows", "xy", "metres"]
