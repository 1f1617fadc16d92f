"""The planner, its searches and its fields, against the plain functions."""

import copy
import os
import pickle
import random
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from test_keeping import KNIGHT, edit

import gridroute
from gridroute import Grid, Planner

WADING = 'format = 1\n[[move]]\nby = "step"\ncost = "to == \'3\' ? 7 : 1"\n'
RULES = [{}, {"breaks": 1}, {"turn_cost": 2}, {"diagonal": "octile"}, {"max_run": 2},
         {"holding": [31]}, {"rules": gridroute.RuleFile(KNIGHT)},
         {"rules": gridroute.RuleFile(WADING)}]


def hills(side):
    return Grid.from_costs(np.random.default_rng(1).integers(1, 10, (side, side)))


def cost_of(route):
    return route and pytest.approx(route.cost)


@pytest.mark.parametrize("seed", range(24))
def test_every_question_follows_edits_of_every_kind(seed):
    draw, rules = random.Random(seed), RULES[seed % len(RULES)]
    grid = gridroute.parse_map("......\n" * 6) if seed % 3 else Grid(6, 6)
    planner = Planner(grid, **rules)
    planner.prepare()
    backward = bool(seed % 2)
    kept = planner.field([(0, 0), (5, 5)], backward=backward)
    for _ in range(15):
        search = planner.begin((0, 0), (5, 4))
        has_ended = search.advance(max_explored=1)
        before = gridroute.least_cost(grid, (0, 0), (5, 4), **rules)
        edit(grid, draw)
        fresh = copy.copy(grid)
        cost = gridroute.least_cost(fresh, (0, 0), (5, 4), **rules)
        assert planner.least_cost((0, 0), (5, 4)) == pytest.approx(cost)
        route = planner.solve((0, 0), (5, 4))
        assert cost_of(route) == cost
        assert route is None or planner.check(route, (0, 0), (5, 4)).is_best
        assert (planner.explain((0, 0), (5, 4)) is None) == (cost is not None)
        assert search.advance()
        assert cost_of(search.route) == (before if has_ended else cost)
        assert search.route is None or search.route.costs[-1] == pytest.approx(search.route.cost)

        planner.update(kept)
        costs = gridroute.field(fresh, [(0, 0), (5, 5)], backward=backward, **rules)
        np.testing.assert_allclose(kept, costs)
        assert kept.cells.tolist() == np.argwhere(np.isfinite(costs)).tolist()
        for cell in map(tuple, kept.cells.tolist()):
            route = kept.route(cell)
            path = route.path.tolist()[::1 if backward else -1]
            assert route.costs[-1] == pytest.approx(costs[cell])
            assert kept.source(cell) == kept.sources[cell] == [[0, 0], [5, 5]].index(path[-1])
            assert (kept.next(cell) or cell) == tuple(kept.next_cells[cell])
        matrix = planner.matrix([(0, 0), (5, 5)], [(0, 5), (2, 2), (5, 0)])
        np.testing.assert_allclose(matrix[1], gridroute.batch(
            fresh, (5, 5), [(0, 5), (2, 2), (5, 0)], **rules))


def test_it_explores_less_once_prepared_and_other_rules_do_not_make_it_forget():
    grid = hills(300)
    planner = Planner(grid)
    plain = planner.solve((10, 150), (290, 170))
    assert planner.memory < 1000
    planner.prepare()
    assert planner.least_cost(turn_cost=3) == gridroute.least_cost(grid, turn_cost=3)
    guided = planner.solve((10, 150), (290, 170), blocked=(0, 0))
    assert guided.cost == plain.cost
    assert guided.stats["explored"] < plain.stats["explored"] / 2
    assert 0 < planner.memory <= 32 * 300 * 300
    tight = Planner(grid, max_memory=2e6)
    tight.prepare()
    assert tight.memory <= 1e6
    assert pickle.loads(pickle.dumps(planner)).least_cost() == planner.least_cost()


def test_a_trip_may_be_part_of_the_planner():
    planner = Planner(Grid(3, 3), visit=iter([(2, 2)]), return_to_start=True)
    planner.prepare()
    assert [planner.least_cost((0, 0)), planner.least_cost((1, 1))] == [8, 4]


def test_sources_count_in_the_order_given_and_steps_keep_the_coordinates():
    grid = Grid(2, 5)
    for backward in False, True:
        costs = gridroute.field(grid, [(4, 0), (0, 0)], backward=backward, coordinates="xy",
                                max_cost=1)
        assert costs.sources.tolist() == [[1, 1, -1, 0, 0], [1, -1, -1, -1, 0]]
        assert [costs.next(cell) for cell in [(3, 0), (4, 0), (2, 0)]] == [(4, 0), None, None]


def test_threads_share_it_while_the_grid_changes():
    grid = hills(60)
    planner = Planner(grid)

    def work(seed):
        draw = random.Random(seed)
        for _ in range(100):
            ends = [(draw.randrange(60), draw.randrange(60)) for _ in range(2)]
            if seed == 0:
                grid.set_cost(ends[0], draw.randint(1, 9))
            route = planner.solve(*ends)
            assert route.costs[-1] == route.cost

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(4)))
    assert planner.least_cost() == gridroute.least_cost(grid)


def test_a_search_goes_on_after_ctrl_c():
    grid = hills(1500)
    search = Planner(grid, turn_cost=1, diagonal="octile").begin()
    threading.Timer(0.02, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        search.advance()
        time.sleep(1)
    assert search.advance()
    assert search.route.path[-1].tolist() == [1499, 1499]


def test_mistakes_are_named():
    planner = Planner(Grid(3, 3))
    for call, error, words in [
        (lambda: Planner(Grid(3, 3), turn_cots=1), TypeError, "turn_cost"),
        (lambda: Planner(Grid(3, 3), max_run=1, min_run=2), gridroute.InputError, "min_run"),
        (lambda: Planner([[0]]), gridroute.InputError, "expected a Grid"),
        (lambda: planner.begin((3, 0)), gridroute.InputError, "off the map"),
        (lambda: planner.begin().advance(timeout=-1), gridroute.InputError, "timeout"),
        (lambda: planner.matrix([1, 2, 3], (0, 0)), gridroute.InputError, "starts"),
        (lambda: planner.update(np.ones((3, 3))), gridroute.InputError, "expected a Field"),
        (lambda: planner.update(planner.field().T), gridroute.InputError, "only its numbers"),
        (lambda: planner.update(gridroute.field(Grid(1, 9))), gridroute.InputError, "shape"),
        (lambda: planner.field().next((0, 3)), gridroute.InputError, "off the map"),
    ]:
        with pytest.raises(error, match=words):
            call()
    assert planner.matrix([], (0, 0)).shape == (0, 1)
