"""Usage: python_peers.py [SIDE]

Races the Python package against its peers, from the array to the path or the field. On every row a
step pays for the cell that it enters, diagonal or not, and may cut corners: all peers can do that.
The two octile rows are for scikit-image alone, and count for no mean.
"""

import statistics
import sys
import time
import timeit
from collections.abc import Callable, Iterator
from typing import Any

import dijkstra3d
import numpy as np
import pyastar2d
import skimage.graph
import tcod.path
from numpy.typing import NDArray

import gridroute

Array = NDArray[Any]
Racers = dict[str, Callable[[], Any]]
# Peers add up in single precision.
TOLERANCE = 1e-3


def maze(side: int, draw: np.random.Generator) -> Array:
    """Depth-first, with corridors of one cell. The last row and column are open."""
    cells = side // 2
    walls = np.ones((side, side), bool)
    walls[0, 0] = walls[-1, -2:] = False
    stack = [(0, 0)]
    while stack:
        row, col = stack[-1]
        ways = [(r, c) for r, c in ((row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1))
                if 0 <= r < cells and 0 <= c < cells and walls[2 * r, 2 * c]]
        if not ways:
            stack.pop()
            continue
        r, c = ways[int(draw.random() * len(ways))]
        walls[2 * r, 2 * c] = walls[row + r, col + c] = False
        stack.append((r, c))
    return walls


def maps(side: int) -> Iterator[tuple[str, Array]]:
    """Costs in single precision, or walls."""
    draw = np.random.default_rng(1)
    frequency = np.hypot(*np.meshgrid(np.fft.fftfreq(side), np.fft.fftfreq(side)))
    hills = np.fft.ifft2(np.fft.fft2(draw.random((side, side))) * np.exp(-(150 * frequency) ** 2))
    yield "smooth", (1 + 9 * (hills.real - hills.real.min()) / np.ptp(hills.real)).astype("f4")
    yield "rough", draw.uniform(1, 10, (side, side)).astype("f4")
    blocks = np.kron(draw.random((side // 20, side // 20)) < 0.25, np.ones((20, 20), bool))
    blocks[:60, :60] = blocks[-60:, -60:] = False
    yield "occupancy", blocks
    yield "maze", maze(side, draw)


def weights_of(array: Array, wall: float = np.inf) -> Array:
    return np.where(array, np.float32(wall), np.float32(1)) if array.dtype == bool else array


def whole_weights(array: Array) -> Array:
    """tcod's integers, in which 0 is a wall. It has no field over other costs."""
    return (~array).astype(np.int8)


def our_search(array: Array, ways: int) -> tuple[gridroute.Grid, gridroute.Options]:
    make = gridroute.Grid.from_walls if array.dtype == bool else gridroute.Grid.from_costs
    if ways == 4:
        return make(array), {"threads": 1}
    return make(array), {"threads": 1, "diagonal": "uniform", "corners": "always"}


def route_racers(array: Array, ways: int) -> Racers:
    start, goal = (0, 0), (len(array) - 1, len(array) - 1)

    def ours() -> Any:
        grid, options = our_search(array, ways)
        route = gridroute.solve(grid, start, goal, **options)
        return route and route.path

    def dijkstra(**how: bool) -> Callable[[], Any]:
        # The transpose is the order in which it works, and spares it a copy.
        return lambda: dijkstra3d.dijkstra(
            weights_of(array).T, start, goal, connectivity=ways, **how)[:, 1::-1]

    def pathfinder() -> Any:
        graph = tcod.path.SimpleGraph(cost=whole_weights(array), cardinal=1, diagonal=ways // 8)
        finder = tcod.path.Pathfinder(graph)
        finder.add_root(start)
        return finder.path_to(goal)

    racers: Racers = {
        "gridroute": ours,
        "scikit-image": lambda: skimage.graph.route_through_array(
            weights_of(array), start, goal, fully_connected=ways == 8, geometric=False)[0],
        "pyastar2d": lambda: pyastar2d.astar_path(
            weights_of(array), start, goal, allow_diagonal=ways == 8),
        "dijkstra3d": dijkstra(),
        "dijkstra3d compass": dijkstra(compass=True),
        "dijkstra3d bidirectional": dijkstra(bidirectional=True),
        "tcod AStar": lambda: [start, *tcod.path.AStar(
            weights_of(array, 0), diagonal=ways // 8).get_path(*start, *goal)],
    }
    return racers | ({"tcod": pathfinder} if array.dtype == bool else {})


def field_racers(array: Array, ways: int) -> Racers:
    def ours() -> Any:
        grid, options = our_search(array, ways)
        return gridroute.field(grid, (0, 0), **options)

    def scikit_image() -> Any:
        weights = weights_of(array)
        costs, _ = skimage.graph.MCP(weights, fully_connected=ways == 8).find_costs([(0, 0)])
        return np.subtract(costs, weights[0, 0], out=costs)

    def dijkstra2d() -> Any:
        costs = tcod.path.maxarray(array.shape, np.int32)
        costs[0, 0] = 0
        return tcod.path.dijkstra2d(costs, whole_weights(array), 1, ways // 8, out=costs)

    racers: Racers = {
        "gridroute": ours,
        "scikit-image": scikit_image,
        "dijkstra3d": lambda: dijkstra3d.distance_field(
            weights_of(array).T, (0, 0), connectivity=ways).T.reshape(array.shape),
    }
    return racers | ({"tcod": dijkstra2d} if array.dtype == bool else {})


def terrain_racers(array: Array) -> Racers:
    """The model of GIS tools, which scikit-image alone shares. Each gives its route's cost."""
    start, goal = (0, 0), (len(array) - 1, len(array) - 1)

    def ours() -> Any:
        route = gridroute.solve(gridroute.Grid.from_costs(array), start, goal, diagonal="octile",
                                corners="always", average_costs=True, threads=1)
        return route and (route.path, route.cost)

    return {"gridroute": ours,
            "scikit-image": lambda: skimage.graph.route_through_array(array, start, goal)}


def best_time(run: Callable[[], Any]) -> tuple[float, Any]:
    """The best of five, or of as many as fit in a second."""
    times: list[float] = []
    while len(times) < 5 and sum(times) < 1:
        began = time.perf_counter()
        result = run()
        times.append(time.perf_counter() - began)
    return min(times), result


def race(name: str, racers: Racers, cost_of: Callable[[Any], Any]) -> tuple[float, float]:
    """Prints a row, and returns the speed-ups over scikit-image and over the fastest other peer."""
    times = {}
    expected = None
    for racer, run in racers.items():
        times[racer], result = best_time(run)
        expected = cost_of(result) if expected is None else expected
        if not np.allclose(cost_of(result), expected, rtol=TOLERANCE):
            print(f"{racer} has another answer on '{name}'", file=sys.stderr)
    ours, theirs = times.pop("gridroute"), times.pop("scikit-image")
    best = min(times, key=times.__getitem__, default="")
    lead = times.get(best, np.nan) / ours
    others = f"{lead:.2f} | {best}" if best else "|"
    print(f"| {name} | {1000 * ours:.1f} | {theirs / ours:.1f} | {others} |", flush=True)
    return theirs / ours, lead


def short_query() -> None:
    grid = gridroute.Grid.from_costs(np.random.default_rng(1).uniform(1, 10, (2000, 2000)))
    extra = []
    for _ in range(20000):
        began = time.perf_counter()
        route = gridroute.solve(grid, (1000, 1000), (1003, 1004), diagonal="octile")
        assert route is not None and route.cost and len(route.path)
        extra.append(time.perf_counter() - began - float(route.stats["seconds"]))
    clock = min(timeit.repeat(time.perf_counter, number=1000)) / 1000
    print(f"A short query, with its cost and path, adds "
          f"{1e6 * (statistics.median(extra) - clock):.1f} microseconds to the C++ call.")


def main(side: int) -> None:
    short_query()
    print("| map, ways, question | gridroute, ms | scikit-image | fastest other | which is |")
    ratios = []
    for name, array in maps(side):
        weights = weights_of(array).astype(np.float64)

        def path_cost(path: Any, weights: Array = weights) -> Any:
            return weights[tuple(np.transpose(path))][1:].sum()

        for ways in 4, 8:
            ratios.append(race(f"{name}, {ways}, route", route_racers(array, ways), path_cost))
            ratios.append(race(f"{name}, {ways}, field", field_racers(array, ways),
                               lambda costs: np.minimum(np.asarray(costs, np.float64), 2e9)))
        if array.dtype != bool:
            race(f"{name}, octile, averaged", terrain_racers(array), lambda found: found[1])
    noise = np.random.default_rng(1).lognormal(size=(1000, 1000))
    race("log-normal, 1000 x 1000, octile, averaged", terrain_racers(noise), lambda found: found[1])
    # One row that is far above the others would inflate the mean.
    means = [statistics.geometric_mean(x for x in column if x < 50 * statistics.median(column))
             for column in zip(*ratios, strict=True)]
    print("| geometric mean | | {:.1f} | {:.2f} | |".format(*means))


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 2000)
