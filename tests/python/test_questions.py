"""Every keyword and question."""

import json
import random
import re
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from conftest import ROOT

import gridroute
from gridroute import Grid

LEGEND = {"key": "a", "door": "A", "portal": "p", "right": ">"}
CHOICES = {
    "breaks": [1, "unlimited"], "max_run": [2, 3], "min_run": [2], "no_reverse": [True],
    "facing": ["up", "down", "left", "right"], "step_cost": [0, 3], "break_cost": [4],
    "turn_cost": [2], "diagonal": ["octile", "uniform"], "corners": ["one", "always"],
    "average_costs": [True], "portal_cost": [0, 5], "walker_size": [2], "holding": ["a"],
    "visit": [[(4, 1), (1, 4)]], "via": [[(4, 1), (1, 4)]], "arrive": ["down", "right"],
    "coordinates": ["xy"],
}


def flags_of(options):
    for name, value in options.items():
        flag = "--" + name.replace("_", "-")
        if isinstance(value, list):
            yield from (f"{flag}={row},{col}" for row, col in value)
        else:
            yield flag if value is True else f"{flag}={value}"


def test_keywords_mean_what_the_flags_do(program):
    legend = [f"--legend={kind}={cells}" for kind, cells in LEGEND.items()]
    found = 0
    for seed in range(150):
        draw = random.Random(seed)
        cells = np.array(draw.choices("...........#357aAp>", k=49)).reshape(7, 7)
        cells[:2, :2] = "."
        Path("map").write_text("\n".join(map("".join, cells)))
        options = {name: draw.choice(CHOICES[name]) for name in draw.sample(sorted(CHOICES), 4)}
        words = ["map", "--json", "--from=0,0", *legend, *flags_of(options)]
        grid = gridroute.read_map("map", legend=LEGEND)
        ends = (0, 0), (5, 4)

        expected = json.loads(program("solve", *words, "--to=5,4", "--all-best"))
        route = gridroute.solve(grid, *ends, **options)
        assert (route and route.path.tolist()) == expected.get("path"), options
        assert gridroute.all_best(grid, *ends, **options).tolist() == expected["best_cells"]
        costs = gridroute.field(grid, (0, 0), **options)
        listed = np.where(np.isinf(costs), None, costs).tolist()
        assert listed == json.loads(program("field", *words))["costs"]
        if route:
            found += 1
            assert route.cost == pytest.approx(expected["cost"]) == route.costs[-1]
            assert route.points.tolist() == expected.get("points", expected["path"])
            assert gridroute.check(grid, route, *ends, **options).is_best
    assert found > 75


def test_every_flag_has_a_keyword(program):
    page = program("solve", "--help")
    flags = re.findall(r"^  --([\w-]+)", page[page.index("Rules"):], re.MULTILINE)
    reading = gridroute._maps.Reading.__annotations__
    keywords = {*gridroute.Options.__annotations__, *reading}
    left = {flag for flag in flags if flag.replace("-", "_") not in keywords}
    assert left == {"from", "to", "return", "problem", "case"}
    for keyword in gridroute.Options.__annotations__:
        assert gridroute.least_cost(Grid(1, 2), **{keyword: None}) == 1
        assert keyword in gridroute.Options.__doc__


def test_cells_that_only_the_api_has():
    grid = Grid(2, 4)
    grid.set_wall_between((0, 0), (0, 1))
    assert gridroute.least_cost(grid, (0, 0), (0, 1)) == 3
    assert gridroute.least_cost(grid, (0, 0), (0, 1), blocked=(1, 0)) is None
    grid.set_link((0, 0), (0, 3), 0.5)
    assert gridroute.solve(grid, (0, 0), (0, 2)).by_portal.tolist() == [False, True, False]
    grid.set_link((0, 0), (0, 3), np.inf)
    grid.set_portal([(1, 0), (1, 3)], 7)
    assert gridroute.least_cost(grid) == 2
    grid.set_portal((1, 0), None)
    grid.set_door([(0, 2), (1, 2)], 3)
    assert gridroute.least_cost(grid) is None
    assert gridroute.least_cost(grid, holding=[3]) == 4
    grid.set_key((0, 1), 3)
    assert gridroute.least_cost(grid) == 6
    grid.set_exit((0, 1), "right", False)
    assert gridroute.least_cost(grid, goal=(0, 2)) == 6
    grid.set_times(closes=5)
    assert gridroute.least_cost(grid) is None


def test_trips():
    grid = gridroute.parse_map("S.C#G")
    assert gridroute.solve(grid, return_to_start=True).visits.tolist() == [[0, 2]]
    assert gridroute.solve(grid, [(0, 0), (0, 1)], breaks=1).path[0].tolist() == [0, 1]
    nearest = gridroute.solve(grid, or_nearest=True)
    assert nearest.is_nearest and nearest.costs.tolist() == [0, 1, 2]
    assert not gridroute.solve(grid, breaks=np.inf, or_nearest=True).is_nearest
    back = gridroute.field(grid, backward=True, breaks=1, max_cost=3)
    assert back.route((0, 0)) is None and back.route((0, 1)).costs.tolist() == [0, 1, 2, 3]
    assert "max_run" in gridroute.explain(gridroute.parse_map("S.G"), max_run=1)
    assert gridroute.explain(grid, breaks=1) is None


def test_check():
    grid = gridroute.parse_map("S#\n.G")
    assert gridroute.check(grid, "DUDR") == gridroute.Verdict(True, False, 4, 0, 2, None, "")
    assert not gridroute.check(grid, [(0, 0), (0, 1), (1, 1)], breaks=1).is_best
    assert gridroute.check(grid, np.array([[0, 0], [0, 1]])).step == 1


@pytest.mark.parametrize("threads", [None, 1, 3])
def test_a_batch_is_its_single_queries(threads):
    draw = np.random.default_rng(1)
    grid = Grid.from_costs(np.where(draw.random((40, 40)) < 0.35, np.inf, draw.random((40, 40))))
    starts, goals = draw.choice(np.argwhere(np.isfinite(grid.costs)), (2, 200))
    for ends in goals, goals[0]:
        pairs = zip(starts, np.broadcast_to(ends, starts.shape), strict=True)
        single = [gridroute.least_cost(grid, *pair, turn_cost=1) for pair in pairs]
        expected = pytest.approx([np.inf if cost is None else cost for cost in single])
        assert gridroute.batch(grid, starts, ends, threads=threads, turn_cost=1) == expected
        routes = gridroute.batch_routes(grid, starts, ends, threads=threads, turn_cost=1)
        assert [route.costs[-1] if route else np.inf for route in routes] == expected
    assert gridroute.batch(grid, [], []).shape == (0,)


def test_the_least_worst_step():
    grid = Grid.from_costs([[1, 5, 1], [3, 3, 3]])
    for solve in partial(gridroute.solve, grid), gridroute.Planner(grid).solve:
        route = solve((0, 0), (0, 2), bottleneck=True)
        assert (route.worst_step, route.cost) == (3, 10)


def test_problems_with_pieces_lists_and_numbers_to_find():
    assert gridroute.answer("leetcode-1263", '[["S","B",".","T"]]') == "2"
    assert gridroute.answer("leetcode-1970", "2\n2\n[[1,1],[2,1],[1,2],[2,2]]") == "2"
    assert gridroute.answer("boj-14940", "2 2\n2 0\n1 1\n") == "0 0\n1 2"
    effort = ROOT / "problems/leetcode-1631.toml"
    heights = gridroute.parse_map("1 9 2\n1 2 2", rules=effort)
    gentlest = gridroute.solve(heights, (0, 0), (0, 2), rules=effort)
    assert gentlest.cost == 4


def test_problem_files():
    toggle = re.search(r"<<'END'\n(.*?)END", (ROOT / "README.md").read_text(), re.DOTALL)[1]
    Path("toggle.toml").write_text(toggle)
    for file in "toggle.toml", Path("toggle.toml"), gridroute.RuleFile(toggle):
        assert gridroute.answer(file, "1 4\n?SxG\n") == "4"
        assert gridroute.least_cost(gridroute.parse_map("?SxG", rules=file), rules=file) == 4
    sets = sorted((ROOT / "tests/releases/1.0.0/sets/oj").glob("*/*.in"))
    assert len(sets) > 30
    for path in sets:
        expected = path.with_suffix(".out").read_text().strip()
        assert gridroute.answer(path.parent.name, path.read_bytes()) == expected
    monkey = ROOT / "problems/boj-1600.toml"
    assert [gridroute.least_cost(Grid(4, 4), rules=monkey, set={"K": k}) for k in (0, 1)] == [6, 4]


def test_all_that_a_file_says_applies_and_keywords_take_precedence():
    def file(text):
        return gridroute.RuleFile("format = 1\n" + text)

    budget = file("rules.breaks = 1\ntrip.to = 'farthest'")
    grid = gridroute.parse_map("S#..", rules=budget)
    assert gridroute.least_cost(grid, rules=budget) == 3
    assert gridroute.least_cost(grid, rules=budget, breaks=0) is None
    with pytest.raises(ValueError, match="needs a source"):
        gridroute.field(grid, backward=True, rules=budget)
    late = file("cells.opens = '0-9'")
    assert gridroute.solve(gridroute.parse_map("1234", rules=late), rules=late).waits.sum() == 2
    with pytest.raises(ValueError, match="read the map with the file"):
        gridroute.solve(gridroute.parse_map("1234"), rules=late)
    slide = file("move = [{by = 'slide'}]")
    assert gridroute.least_cost(Grid(1, 5), (0, 0), (0, 2), blocked=(0, 3), rules=slide) == 1
    assert gridroute.solve(Grid(3, 3), walker_size=2).path[-1].tolist() == [1, 1]
    sword = ROOT / "problems/boj-17836.toml"
    costs = [gridroute.least_cost(Grid(1, 4), rules=sword, set={"T": t}) for t in (2, 3)]
    assert costs == [None, 3]


def test_a_file_sees_the_numbers_that_the_cells_have_now():
    climb = gridroute.RuleFile("format = 1\nmove = [{by = 'step', cost = 'abs(to - from)'}]")
    for grid in Grid.from_costs([[1, 12.5, 300]]), gridroute.parse_map("1,12.5,300"):
        route = gridroute.solve(grid, rules=climb)
        grid.set_cost((0, 1), 400)
        assert (route.costs[-1], gridroute.least_cost(grid, rules=climb)) == (299, 499)
        with pytest.raises(TimeoutError):
            gridroute.check(grid, "D", rules=climb, timeout=0)


def test_maps():
    images = ROOT / "tests/cli/images"
    marks = {"start": "#00ff00", "goal": "#ff0000"}
    for name in "coloured-marks.png", "marks.gif":
        assert gridroute.least_cost(gridroute.read_map(images / name, values=marks)) == 14
    with pytest.raises(ValueError, match='margin="solid"'):
        gridroute.read_map(images / "margin.png")
    with pytest.warns(gridroute.MapWarning, match="title") as caught:
        gridroute.parse_map("A small map\n\nS.G")
    assert caught[0].filename == __file__
    tiled = '<map><layer width="2" height="1"><data encoding="csv">0,3</data></layer></map>'
    assert gridroute.parse_map(tiled).walls.tolist() == [[False, True]]
    Path("maps").mkdir()
    Path("maps/a.pgm").write_text("P2 3 1 255 254 205 254")
    Path("maps/a.yaml").write_text("image: a.pgm\nresolution: 0.5\norigin: [1, 2, 0]\n"
                                   "occupied_thresh: 0.65\nfree_thresh: 0.196\n")
    assert gridroute.solve(gridroute.read_map("maps/a.yaml")) is None
    route = gridroute.solve(gridroute.read_map("maps/a.yaml", unknown="open"), (1.1, 2.1),
                            (1.6, 2.4), coordinates="metres")
    assert route.points.tolist() == [[1.25, 2.25], [1.75, 2.25]]


@pytest.mark.filterwarnings("ignore::gridroute.MapWarning")
def test_the_corners_do_not_stand_in_for_ends_that_the_file_gives():
    grid = gridroute.read_map(ROOT / "tests/cli/inputs/maps/ends-beside.py")
    with pytest.raises(ValueError, match="an end beside the map"):
        gridroute.solve(grid)
    assert gridroute.least_cost(grid, (0, 0), (0, 0)) == 0


def test_pictures():
    grid = gridroute.parse_map("S3#G")
    for result in gridroute.solve(grid, breaks=1), gridroute.field(grid):
        assert "<svg" in result._repr_svg_()
        for name, signature in ("a.svg", b"<svg"), ("a.png", b"\x89PNG"), ("a.html", b"<html"):
            result.save(Path(name))
            assert signature in Path(name).read_bytes()
        with pytest.raises(ValueError, match=".svg"):
            result.save("a.txt")
        with pytest.raises(FileNotFoundError, match="absent/a.svg"):
            result.save("absent/a.svg")
    assert len(list(Path().iterdir())) == 3


@pytest.mark.parametrize("call, words", [
    (lambda grid: gridroute.solve(grid, (0, 0), (3, 1)), "with the two swapped, 1,3"),
    (lambda grid: gridroute.solve(grid, (0, 0), (-1, -1)), "off the map"),
    (lambda grid: gridroute.solve(grid, (0, 0), (0, 2 ** 70)), "off the map"),
    (lambda grid: gridroute.solve(grid, (0, 0), (0, 1.5)), "whole numbers"),
    (lambda grid: gridroute.solve(grid, (0, 0), (0, np.nan)), "whole numbers"),
    (lambda grid: gridroute.solve(grid, (0, 0, 0)), r"start takes a pair \(row,col\)"),
    (lambda grid: gridroute.solve(grid, goal=[]), "at least one cell"),
    (lambda grid: gridroute.solve(grid, (0, 1)), "in a wall"),
    (lambda grid: gridroute.solve(grid, breaks=-1), "breaks takes a whole number"),
    (lambda grid: gridroute.solve(grid, min_run=0.5), "min_run takes a whole number"),
    (lambda grid: gridroute.solve(grid, diagonal=True), '"uniform", "sixteen", not True'),
    (lambda grid: gridroute.solve(grid, no_reverse="no"), "True or False"),
    (lambda grid: gridroute.solve(grid, min_run=3, max_run=2), "min_run=3 is more than max_run=2"),
    (lambda grid: gridroute.solve(grid, coordinates="metres"), 'coordinates="map" needs'),
    (lambda grid: gridroute.solve(grid, rules=7), "RuleFile"),
    (lambda grid: gridroute.solve(grid.costs), "Grid.from_costs"),
    (lambda grid: gridroute.batch(grid, [(0, 0), (0, 1)], (0, 0)), "query 1: the start 0,1"),
    (lambda grid: gridroute.batch(grid, [(0, 0)] * 2, [(0, 0)] * 3), "2 starts and 3 goals"),
    (lambda grid: gridroute.batch(grid, None, (0, 0)), "needs its starts"),
    (lambda grid: Grid(None, 3), "rows takes a whole number"),
    (lambda grid: grid.set_times(opens=[1, 2]), r"shape \(2,\)"),
    (lambda grid: grid.set_terrain(None, "wall"), "cells takes"),
    (lambda grid: gridroute.parse_map("0 255"), 'values={"wall": "0", "open": "255"}'),
    (lambda grid: gridroute.parse_map("S?G"), "line 1, column 2.*legend can give"),
    (lambda grid: gridroute.read_map("S.\n.G"), "parse_map"),
    (lambda grid: gridroute.answer("boj-2207", ""), "did you mean boj-2206"),
    (lambda grid: gridroute.RuleFile("format = 1\ntitel = ''"), "line 2.*did you mean title"),
])
def test_bad_input_is_a_value_error_in_pythons_terms(call, words):
    with pytest.raises(ValueError, match=words) as raised:
        call(gridroute.parse_map(".#..\n...."))
    assert not re.search("::|--", str(raised.value))


def test_other_errors():
    grid = Grid.from_costs(np.random.default_rng(1).random((200, 200)))
    with pytest.raises(TypeError, match="did you mean breaks"):
        gridroute.solve(grid, breakes=1)
    with pytest.raises(gridroute.LimitError, match="raise max_memory"):
        gridroute.solve(grid, max_memory=1)
    for limit in {"timeout": 0}, {"max_explored": 1}:
        with pytest.raises(gridroute.Stopped, match=next(iter(limit))):
            gridroute.solve(grid, **limit)
    assert gridroute.solve(grid).stats["explored"] > 0


def test_an_error_names_cells_and_options_as_the_query_does():
    grid = gridroute.parse_map("..#\n...")
    with pytest.raises(gridroute.InputError, match="the start 2,0 is in a wall"):
        gridroute.solve(grid, (2, 0), (0, 0), coordinates="xy")
    with pytest.raises(gridroute.InputError, match="^min_run=3 is more than max_run=2$"):
        gridroute.solve(grid, min_run=3, max_run=2)
