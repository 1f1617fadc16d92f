"""Arrays in, and arrays out."""

import copy
import pickle

import numpy as np
import pytest

import gridroute
from gridroute import Grid

COSTS = np.array([[1, 9, 1, 4], [0, 2, 100, 1], [3, 1, 1, 7]])
TYPES = ["u1", "i1", "u2", ">i2", "i4", ">i4", "u4", "i8", "u8", "f2", "f4", ">f4", "f8", ">f8",
         "g", "O"]


def layouts(array):
    yield array
    yield np.asfortranarray(array)
    yield np.repeat(np.repeat(array, 2, 0), 3, 1)[::2, ::3]
    yield array[::-1, ::-1].copy()[::-1, ::-1]
    yield np.ma.array(array)
    yield array.tolist()
    if array.dtype != object:
        yield np.frombuffer(b"\0" + array.tobytes(), array.dtype, offset=1).reshape(array.shape)


@pytest.mark.parametrize("dtype", TYPES)
def test_every_type_and_layout(dtype):
    for costs in layouts(COSTS.astype(dtype)):
        assert np.array_equal(Grid.from_costs(costs).costs, COSTS)
    for walls in layouts((COSTS % 2 * 4).astype(dtype)):
        assert np.array_equal(Grid.from_walls(walls).walls, COSTS % 2 == 1)


def test_no_number_is_cut_to_fit():
    for cost in np.uint32(2 ** 32 - 1), np.int64(2 ** 40 + 1), 0.1, np.float32(0.1), np.int16(256):
        assert Grid.from_costs(np.full((1, 1), cost)).costs[0, 0] == float(cost)
    assert Grid.from_walls([[256, 0.25, -1, 0]]).walls.tolist() == [[True, True, True, False]]


def test_masked_cells_are_solid():
    mask = COSTS == 100
    expected = np.where(mask, np.inf, COSTS)
    for costs in (np.ma.array(COSTS, mask=mask, dtype="u1"), list(np.ma.array(COSTS, mask=mask)),
                  np.ma.masked_invalid(np.where(mask, np.nan, COSTS))):
        assert np.array_equal(Grid.from_costs(costs).costs, expected)
    grid = Grid.from_walls(np.ma.array([[0, 1, 0]], mask=[[0, 1, 0]]))
    assert gridroute.solve(grid, breaks=1) is None


@pytest.mark.parametrize("make, given, words", [
    (Grid.from_costs, [[1, -2]], "0,1"), (Grid.from_costs, [[1, np.nan]], "0,1"),
    (Grid.from_costs, [1, 2], r"shape \(2,\)"), (Grid.from_costs, [[]], "shape"),
    (Grid.from_costs, [[1, 2], [3]], "equal length"), (Grid.from_costs, [[1j]], "complex"),
    (Grid.from_costs, [["1"]], "real numbers"), (Grid.from_costs, [[True]], "from_walls"),
    (Grid.from_costs, None, "shape"), (Grid.from_walls, [[np.nan]], "NaN"),
    (Grid.from_walls, np.zeros((2, 2, 3)), "shape"),
    (Grid.from_walls, np.zeros((1, 3, 1)), "shape"),
])
def test_bad_arrays(make, given, words):
    with pytest.raises(ValueError, match=words):
        make(given)


@pytest.mark.parametrize("shape", [(1, 3, 4), (3, 4, 1), (1, 1, 3, 4), (1, 3, 4, 1)])
def test_a_single_band(shape):
    band = np.ma.masked_equal(COSTS, 100).reshape(shape)
    assert np.array_equal(Grid.from_costs(band).costs, np.where(COSTS == 100, np.inf, COSTS))
    assert np.array_equal(Grid.from_walls((COSTS > 3).reshape(shape)).walls, COSTS > 3)
    grid = Grid(3, 4)
    grid.set_times(opens=COSTS.reshape(shape))
    assert gridroute.least_cost(grid, (0, 0), (0, 1)) == 10


@pytest.mark.parametrize("mask", [
    np.eye(3), np.eye(3, dtype=bool), np.eye(3, dtype="u1") * 255, [[0, 1], [1, 1]], [[0, 0]],
    np.ma.masked_less([[0, 100, -1]], 0), np.eye(2, dtype="f2")[None],
])
def test_a_mask_is_not_taken_for_costs(mask):
    with pytest.raises(ValueError, match="from_walls.*zero_is_free"):
        Grid.from_costs(mask)
    costs = Grid.from_costs(mask, zero_is_free=True).costs
    assert np.array_equal(costs.ravel(), np.ma.array(mask, float).filled(np.inf).ravel())


def test_costs_that_are_no_mask():
    for costs in [[1, 1]], [[0, 1, 2]], [[0, 1, np.inf]], [[0, 0.5, 1]], [[2, 2], [0, 1], [0, 1]]:
        assert Grid.from_costs(costs).costs.tolist() == costs
    with pytest.raises(ValueError, match="only -1 and 0 and 100.*from_walls"):
        Grid.from_costs([[0, 100, -1]])


@pytest.mark.parametrize("count", range(4))
@pytest.mark.parametrize("use", [
    lambda grid, cells: gridroute.solve(grid, cells),
    lambda grid, cells: gridroute.least_cost(grid, goal=cells, coordinates="xy"),
    lambda grid, cells: gridroute.solve(grid, visit=cells),
    lambda grid, cells: gridroute.all_best(grid, via=cells),
    lambda grid, cells: gridroute.field(grid, blocked=cells),
    lambda grid, cells: gridroute.batch(grid, (0, 0), cells),
    lambda grid, cells: gridroute.check(grid, cells),
    lambda grid, cells: grid.set_terrain(cells, "wall"),
])
def test_rows_and_columns_are_not_taken_for_cells(use, count):
    with pytest.raises(ValueError, match="np.argwhere"):
        use(Grid(4, 4), np.where(np.diag(np.arange(3) < count, 1)))


@pytest.mark.parametrize("dtype", ["f2", "f4", "f8"])
def test_values_are_compared_in_the_arrays_type(dtype):
    for number in 0.1, np.finfo(dtype).min:
        array = np.array([[1, number, 2]], dtype)
        np.save("map.npy", array)
        for value in number, array[0, 1], float(array[0, 1]), str(array[0, 1]):
            assert gridroute.read_map("map.npy", values={"wall": value}).walls[0, 1]


def test_cells_in_any_form():
    grid = Grid(4, 5)
    for goal in ((3, 2), [3, 2], np.array([3, 2], "u1"), (np.int64(3), np.int8(2)), (3.0, 2.0),
                 [(3, 2), (3, 4)], {(3, 2)}, ((3, 2), (3, 4)), zip([3], [2], strict=True)):
        assert gridroute.least_cost(grid, (0, 0), goal) == 5


def test_results_are_arrays_that_outlive_their_sources():
    route = gridroute.solve(Grid.from_costs(COSTS))
    path = route.path
    assert COSTS[tuple(path.T)][1:].cumsum().tolist() == route.costs[1:].tolist()
    assert route.breaks.shape == (0, 2)
    del route
    assert path.shape == (6, 2) and path[-1].tolist() == [2, 3]


def test_a_field_is_an_array():
    costs = gridroute.field(Grid.from_costs(COSTS))
    assert {type(result) for result in (costs + 1, costs[1:], np.isfinite(costs))} == {np.ndarray}
    assert isinstance(costs.max(), float) and isinstance(costs[2, 3], float)
    assert np.array_equal(pickle.loads(pickle.dumps(costs)), costs)
    with pytest.raises(ValueError, match="only its numbers"):
        costs.T.route((0, 0))


def test_changes_reach_neither_copies_nor_results():
    grid = Grid(1, 3)
    twin, costs = copy.copy(grid), gridroute.field(grid)
    grid.set_terrain((0, 1), "solid")
    assert gridroute.solve(grid) is None
    assert gridroute.least_cost(twin) == costs.route((0, 2)).cost == 2
    with pytest.raises(ValueError, match="off the map"):
        twin.set_cost([(0, 1), (0, 3)], 5)
    assert gridroute.least_cost(twin) == 2
