"""Heights and step prices."""

import heapq
import json
import math
import pickle
from pathlib import Path

import numpy as np
import pytest
from conftest import ROOT

import gridroute
from gridroute import Grid

HILLS = ROOT / "examples/maps/hills.asc"
STEPS = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right]


def plain_field(heights, price):
    best, queue = np.full(heights.shape, np.inf), [(0.0, (0, 0))]
    while queue:
        cost, cell = heapq.heappop(queue)
        if best[cell] <= cost:
            continue
        best[cell] = cost
        for step in STEPS:
            to = cell[0] + step[0], cell[1] + step[1]
            if min(to) >= 0 and to[0] < len(best) and to[1] < len(best[0]):
                rise = float(heights[to]) - float(heights[cell])
                heapq.heappush(queue, (cost + price(cell, step, rise), to))
    return best


@pytest.mark.parametrize("dtype", ["i2", "f4", "f8"])
def test_slopes_and_a_wind_follow_the_formula(dtype):
    draw = np.random.default_rng(3)
    heights = draw.uniform(-9, 9, (20, 37)).astype(dtype)
    wind = draw.uniform(0.2, 3, heights.shape)
    grid = Grid.from_heights(heights, cell_size=(30, 20))
    grid.set_step_prices((0, 1), wind, surcharges=1.5)

    def price(cell, step, rise):
        length = math.hypot(20 * step[0], 30 * step[1])
        seconds = length * 0.6 * math.exp(3.5 * abs(rise / length + 0.05))
        seconds = seconds * wind[cell] + 1.5 if step == (0, 1) else seconds
        return seconds + 0.5 * max(rise, 0) if abs(rise) <= 0.51 * length else np.inf

    rules = gridroute.Options(diagonal="octile", pace="tobler", climb_cost=0.5, max_slope=0.51)
    for twin in grid, pickle.loads(pickle.dumps(grid)):
        assert np.allclose(gridroute.field(twin, (0, 0), **rules), plain_field(heights, price))


def test_a_planner_follows_a_height_and_a_kept_route_does_not():
    grid = Grid.from_heights(np.ma.masked_equal([[0, 1, 0], [0, -1, 0]], -1))
    planner = gridroute.Planner(grid, climb_cost=10)
    before = planner.solve((0, 0), (0, 2))
    grid.set_height((0, 1), 2.5)
    after = planner.solve((0, 0), (0, 2))
    for routes in (before, after), pickle.loads(pickle.dumps((before, after))):
        assert [route.costs.tolist() for route in routes] == [[0, 11, 12], [0, 26, 27]]
    assert grid.heights[0, 1] == 2.5 and grid.costs[1, 1] == np.inf


def test_files_are_those_of_the_program(program):
    grid = pickle.loads(pickle.dumps(gridroute.read_map(HILLS, heights=HILLS)))
    gridroute.solve(grid, pace="tobler").save("ours.geojson")
    gridroute.field(grid, (0, 0), pace="tobler").save("ours.asc")
    program("solve", HILLS, "--heights", HILLS, "--pace", "tobler", "-o", "theirs.geojson")
    program("field", HILLS, "--heights", HILLS, "--pace", "tobler", "-o", "theirs.asc")
    assert "crs" in json.loads(Path("ours.geojson").read_text())
    for ending in "geojson", "asc":
        assert Path(f"ours.{ending}").read_text() == Path(f"theirs.{ending}").read_text()


def test_heights_beside_a_map():
    Path("dem.csv").write_text("0,7,3\n")
    grid = gridroute.parse_map("S2G", heights="dem.csv", cell_size=10)
    assert gridroute.least_cost(grid, climb_cost=1) == 37
    with pytest.raises(gridroute.InputError, match="were read from"):
        gridroute.field(grid).save("dem.csv")


@pytest.mark.parametrize(("call", "cause"), [
    (lambda grid: grid.set_heights(np.zeros((3, 2))), "heights has the shape"),
    (lambda grid: grid.set_heights(np.inf), "height of the cell"),
    (lambda grid: grid.set_cell_size(0), "sides of a cell"),
    (lambda grid: grid.set_step_prices((0, 2), 1), "no step has the offset"),
    (lambda grid: grid.set_step_prices((0, 1), -1), "factor of the cell"),
    (lambda grid: gridroute.solve(grid, cell_size=0), "cell_size"),
    (lambda grid: gridroute.parse_map("SG", heights=np.zeros((1, 2))), "set_heights"),
])
def test_bad_input(call, cause):
    with pytest.raises(gridroute.InputError, match=cause):
        call(Grid(2, 3))
