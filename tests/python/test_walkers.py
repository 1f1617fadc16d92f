"""Shapes, closures and several walkers."""

import pickle

import pytest

import gridroute
from gridroute import Grid, InputError, Reservations


def test_shapes_are_keywords():
    grid = Grid(2, 5)
    assert gridroute.least_cost(grid, shape="hex-even-r") == 4
    assert gridroute.least_cost(grid, wrap="x") == 2
    assert gridroute.least_cost(grid, shape="hex-odd-q", facing="down-right", turn_cost=9) == 13
    for size in (1, 3), [1, 3], "1x3":
        assert gridroute.solve(grid, walker_size=size).path[-1].tolist() == [1, 2]
    with pytest.raises(InputError, match=r"walker_size takes .* \(rows, cols\)"):
        gridroute.solve(grid, walker_size=(1, 2, 3))
    with pytest.raises(InputError, match='diagonal="octile" cannot go with shape="hex-odd-r"'):
        gridroute.solve(grid, shape="hex-odd-r", diagonal="octile")


def test_closures_are_set_read_and_stored(tmp_path):
    (tmp_path / "closed.csv").write_text("row,col,from,until\n0,1,3,5\n")
    grid = gridroute.parse_map("S.G", closed=tmp_path / "closed.csv")
    grid.add_closure((0, 1), 1, 3)
    route = gridroute.solve(grid)
    grid.set_closures([(0, 1), (0, 2)], [(9, float("inf"))])
    assert pickle.loads(pickle.dumps(grid)).closures((0, 2)) == [(9, float("inf"))]
    assert pickle.loads(pickle.dumps(route)).times.tolist() == route.times.tolist() == [0, 6, 7]
    assert not gridroute.check(grid, route).is_best
    with pytest.raises(InputError, match="cell 0,1 would open again at 1"):
        grid.add_closure((0, 1), 2, 1)
    with pytest.raises(InputError, match="a pair of times"):
        grid.set_closures((0, 1), [1, 2, 3])


def test_a_planner_follows_its_reservations():
    grid, taken = Grid(3, 3), Reservations()
    planner = gridroute.Planner(grid, reserved=taken)
    first = planner.solve((1, 0), (1, 2))
    taken.reserve(first)
    second = planner.solve((0, 1), (2, 1))
    taken.reserve(second)
    assert second.times.tolist() == [0, 2, 3]
    assert planner.least_cost((0, 0), (1, 2)) is None
    assert planner.matrix([(0, 0)] * 40, (0, 2)).tolist() == [[3]] * 40
    with pytest.raises(InputError, match="reserved"):
        taken.reserve(first)
    copy = pickle.loads(pickle.dumps(taken))
    taken.release(first)
    # The second walker still holds 0,1 at time 1 and 1,1 at time 2.
    assert planner.least_cost((0, 0), (1, 2)) == 4
    assert gridroute.least_cost(grid, (0, 0), (1, 2), reserved=copy) is None
    with pytest.raises(InputError, match="reserved takes a Reservations"):
        gridroute.solve(grid, reserved=[first])


def test_a_plan_is_drawn_or_names_a_walker(tmp_path):
    plan = gridroute.together(Grid(2, 3), [(0, 0), (0, 2)], [(0, 2), (0, 0)], turn_cost=1)
    assert [route.cost for route in plan.routes] == [2, 6]
    plan.save(tmp_path / "plan.svg")
    assert "clear of 1 other walker" in (tmp_path / "plan.svg").read_text()
    failed = gridroute.together(Grid(1, 3), [(0, 0), (0, 2)], [(0, 2), (0, 0)])
    assert (bool(failed), failed.routes, failed.stuck) == (False, [], 1)
    assert "in its way" in failed.reason
