"""Grids and routes that are kept: across edits, in pickles, and as files."""

import copy
import multiprocessing
import os
import pickle
import random
import resource
import signal
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from conftest import ROOT

import gridroute
from gridroute import Grid

KNIGHT = 'format = 1\n[[move]]\nby = "knight"\n'


def facts(route):
    names = "path", "points", "breaks", "visits", "costs", "waits", "by_portal"
    return route and (route.cost, route.is_nearest, route.stats, route._repr_svg_(),
                      *(getattr(route, name).tolist() for name in names))


def edit(grid, draw):
    cell, other = draw.sample([(row, col) for row in range(1, 5) for col in range(1, 5)], 2)
    draw.choice([
        lambda: grid.set_terrain(np.array([cell, other]), draw.choice(["open", "wall", "solid"])),
        lambda: grid.set_cost(iter([cell]), draw.choice([0, 3, 0.1, 300])),
        lambda: grid.set_key(cell, draw.choice([0, 31])),
        lambda: grid.set_door(cell, draw.choice([0, 31])),
        lambda: grid.set_exit(cell, draw.choice(["up", "down", "left", "right"]), False),
        lambda: grid.set_wall_between(cell, (cell[0], cell[1] + 1)),
        lambda: grid.set_portal([cell, other], draw.choice([0, 65534, None])),
        lambda: grid.set_link(cell, other, 0.5),
    ])()


def copies(value):
    yield copy.copy(value)
    yield copy.deepcopy(value)
    for protocol in 0, pickle.HIGHEST_PROTOCOL:
        yield pickle.loads(pickle.dumps(value, protocol))


@pytest.mark.parametrize("seed", range(20))
def test_a_copy_of_a_grid_has_every_layer(seed):
    draw = random.Random(seed)
    grid = gridroute.parse_map("......\n" * 5)
    for _ in range(seed * 2):
        edit(grid, draw)
    if seed % 2:
        times = np.random.default_rng(seed).random((2, 5, 6))
        grid.set_times(times[0] * 4, times[1] * 30 + 4)

    def seen(grid):
        fields = [gridroute.field(grid, (0, 0), **options).tolist()
                  for options in ({}, {"breaks": 2}, {"holding": [31]})]
        # A solid cell keeps a cost, which shows once it is freed.
        freed = copy.copy(grid)
        freed.set_terrain(np.argwhere(np.isinf(grid.costs)), "open")
        return fields, freed.costs.tolist(), grid.walls.tolist(), gridroute.field(grid)._repr_svg_()

    for twin in copies(grid):
        assert seen(twin) == seen(grid)
        twin.set_cost((0, 1), 77)
        assert grid.costs[0, 1] == 1


def write_ros_map():
    Path("a.png").write_text("P2 3 1 255 254 254 254")
    Path("a.yaml").write_text("image: a.png\nresolution: 0.5\norigin: [1, 2, 0]\n"
                              "occupied_thresh: 0.65\nfree_thresh: 0.196\n")


def test_a_copy_of_a_grid_has_what_its_file_said():
    for twin in copies(gridroute.parse_map("C.SÄ.G..ä", legend={"key": "ä", "door": "Ä"})):
        assert gridroute.least_cost(twin) is None
        assert gridroute.least_cost(twin, holding="ä") == 7
    write_ros_map()
    for twin in copies(gridroute.read_map("a.yaml")):
        assert gridroute.solve(twin, coordinates="metres").points[0].tolist() == [1.25, 2.25]
    ice = gridroute.RuleFile('format = 1\n[cells]\nopen = "~"\n[[move]]\nby = "step"\n'
                             'cost = "to == \'~\' ? 5 : 1"\n')
    for twin, rules in zip(copies(gridroute.parse_map("S~G", rules=ice)), copies(ice), strict=True):
        assert gridroute.least_cost(twin, rules=rules) == 6


def routes_of_every_question():
    grid = gridroute.parse_map("S3#.G\n..#..\n..#.C")
    yield gridroute.solve(gridroute.parse_map("S3#G"), or_nearest=True)
    yield from filter(None, gridroute.tradeoff(grid))
    grid.set_link((2, 0), (2, 3), 2)
    grid.set_times(opens=np.eye(3, 5) * 4)
    yield gridroute.solve(grid, coordinates="xy", via=iter([(1, 1)]), blocked={(0, 1)}, breaks=1)
    yield gridroute.solve(grid, return_to_start=True, breaks=2, holding=iter([1]))
    yield gridroute.field(grid, turn_cost=1).route((0, 3))
    yield gridroute.field(grid, [(0, 3), (1, 4)], backward=True).route((1, 1))
    yield from gridroute.batch_routes(grid, [(0, 0), (1, 1)], (1, 3))
    yield gridroute.solve(Grid(4, 4), rules=ROOT / "problems/boj-1600.toml", set={"K": 1})
    write_ros_map()
    yield gridroute.solve(gridroute.read_map("a.yaml"), (1.1, 2.1), coordinates="metres")


def test_a_copy_of_a_route_is_whole():
    for route in routes_of_every_question():
        assert route.costs[-1] == route.cost
        for twin in copies(route):
            assert facts(twin) == facts(route)


def test_grids_rules_and_routes_pass_between_processes():
    search = partial(gridroute.solve, Grid(8, 8), (0, 0), rules=gridroute.RuleFile(KNIGHT))
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        routes = list(pool.map(search, [(1, 2), (7, 7)]))
    assert [route.costs.tolist() for route in routes] == [[0, 1], [0, 1, 2, 3, 4, 5, 6]]


@pytest.mark.parametrize("side", [6, 60])
def test_a_kept_route_keeps_the_map_that_it_was_found_on(side):
    draw, grid, kept = random.Random(side), Grid(side, side), []
    for turn in range(80):
        route = gridroute.solve(grid, (0, 0), (5, 5), breaks=1, via=(0, 1))
        kept.append((route, facts(route)))
        edit(grid, draw)
        if turn % 25 == 24:
            grid.set_times(opens=turn)
            with pytest.raises(ValueError, match="off the map"):
                grid.set_cost((side, 0), 1)
    routes, expected = zip(*kept, strict=True)
    assert tuple(map(facts, routes)) == expected
    assert tuple(map(facts, pickle.loads(pickle.dumps(routes)))) == expected


def test_a_kept_route_outlives_what_it_was_given():
    Path("knight.toml").write_text(KNIGHT)
    start, blocked, grid = np.array([0.0, 0.0]), [(3, 3)], Grid(40, 40)
    first = gridroute.solve(grid, (0, 0), (0, 1))
    cell = np.array([[1.0, 2.0]])
    grid.set_cost(cell, 7)
    route = gridroute.solve(grid, start, (1, 2), blocked=blocked, rules="knight.toml")
    start[0], blocked[0], cell[0] = 5, (1, 2), (9, 9)
    Path("knight.toml").unlink()
    grid.set_terrain((1, 2), "solid")
    assert (first.costs.tolist(), route.costs.tolist()) == ([0, 1], [0, 7])


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_kept_routes_share_one_grid():
    script = """
import gridroute, numpy, pathlib, pickle, resource
def held():
    return int(pathlib.Path("/proc/self/statm").read_text().split()[1]) * resource.getpagesize()
grid = gridroute.Grid.from_costs(numpy.full((1000, 1000), 1.1))
before, routes = held(), []
for at in range(40):
    routes.append(gridroute.solve(grid, (at, 0), (at, 5)))
    assert routes[-1].costs[-1] == routes[-1].cost
    grid.set_cost((at, 2), 9)
print(held() - before, len(pickle.dumps(routes)))
"""
    sizes = subprocess.check_output([sys.executable, "-c", script]).split()
    assert len(sizes) == 2 and all(int(size) < 4 * 8_000_000 for size in sizes)


def test_a_picture_replaces_no_file_that_was_read():
    write_ros_map()
    Path("rules.svg").write_text('format = 1\n[[move]]\nby = "step"\n')
    Path("link.png").symlink_to("a.png")
    os.link("a.png", "twin.png")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    for name in "a.yaml", "a.png":
        grid = pickle.loads(pickle.dumps(gridroute.read_map(name)))
        for result in (gridroute.solve(grid, rules="rules.svg"),
                       gridroute.field(grid, rules="rules.svg")):
            for path in "a.png", Path("a.png").absolute(), "link.png", "twin.png", "rules.svg":
                with pytest.raises(ValueError, match="another name"):
                    result.save(path)
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_a_picture_is_saved_whole_or_not_at_all():
    route, old = gridroute.solve(Grid(2, 2)), Path("old.svg")
    old.write_text("old")
    old.chmod(0o600)
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    handler = signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (16, limits[1]))
    try:
        with pytest.raises(OSError, match="old.svg"):
            route.save(old)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        signal.signal(signal.SIGXFSZ, handler)
    assert list(Path().iterdir()) == [old] and old.read_text() == "old"
    route.save(old)
    assert "<svg" in old.read_text() and old.stat().st_mode & 0o777 == 0o600
