"""Hexagons, edges that wrap, cells that close, and several walkers, as the program has them."""

import json
from itertools import combinations

from harness import ProgramTest, lines

CORRIDOR = lines("S...G")
DASH = "format = 1\n[[move]]\nby = 'dash'\nlength = 4\ncost = 1\ncost-per-cell = 1\n"


class Shapes(ProgramTest):
    def test_each_layout_has_its_own_neighbours(self):
        costs = [self.solved(f"--shape hex-{layout}", "S./.G")["cost"]
                 for layout in ("odd-r", "even-r", "odd-q", "even-q")]
        self.assertEqual(costs, [2, 1, 2, 1])

    def test_hexagons_are_drawn_where_they_lie(self):
        for layout, picture in (("odd-r", "S → G\n ⬡ ⬢ ⬡\n"),
                                ("even-q", "  ↘\nS   G\n  ⬢\n⬡   ⬡\n")):
            out, _ = self.gridroute(f"solve - --shape hex-{layout} --draw", lines("S.G/.#."))
            self.assertIn(picture, out)
            self.assertNotIn("Moves", out)

    def test_letters_lead_round_the_map_and_are_read_back(self):
        self.write("map", lines(".S#G."))
        out, _ = self.gridroute("solve map --wrap x --draw")
        self.assertIn("Moves:    LLL\n", out)
        self.assertIn("|1 leaves the map, and comes back", out)
        self.gridroute("check map --wrap x --route LLL")
        self.gridroute("check map --route LLL", status=1)

    def test_a_walker_may_be_a_rectangle(self):
        self.assertEqual(self.solved("--walker-size 1x2", "S.G./#..#")["cost"], 2)
        self.solved("--walker-size 2x1 --from 0,1 --to 0,3", "..../#..#", status=1)

    def tiled(self, axis, index, objects=()):
        layers = [{"type": "tilelayer", "name": "walls", "width": 3, "height": 2,
                   "data": [0, 0, 0, 1, 0, 0]},
                  {"type": "objectgroup", "name": "collisions", "objects": list(objects)}]
        return json.dumps({"orientation": "hexagonal", "staggeraxis": axis, "staggerindex": index,
                           "tilewidth": 32, "tileheight": 32, "hexsidelength": 16, "width": 3,
                           "height": 2, "layers": layers})

    def test_a_tiled_map_brings_its_shape(self):
        costs = [self.objects("solve -", self.tiled(axis, index))[0]["cost"]
                 for axis in "yx" for index in ("odd", "even")]
        self.assertEqual(costs, [3, 2, 2, 2])
        (on_squares,) = self.objects("solve - --shape square", self.tiled("y", "even"))
        self.assertEqual(on_squares["cost"], 3)

    def test_an_object_covers_the_hexagons_whose_centres_it_holds(self):
        for axis, x, y in ("y", 64, 40), ("x", 40, 64):
            box = {"x": x - 3, "y": y - 3, "width": 6, "height": 6}
            (field,) = self.objects("field -", self.tiled(axis, "odd", [box]))
            self.assertEqual([[cost is None for cost in row] for row in field["costs"]],
                             [[False] * 3, [True, True, False]])
            self.assert_error("solve -", self.tiled(axis, "odd", [{**box, "x": x + 5}]),
                              "'collisions'", "covers the centre of no hexagon")

    def test_a_shape_that_a_rule_cannot_take_is_refused(self):
        self.write("knight.toml", "format = 1\n[[move]]\nby = 'knight'\n")
        for flags, words in (("--diagonal octile", "--diagonal octile cannot go with --shape"),
                             ("--walker-size 1x2", "a walker covers one hexagon"),
                             ("--wrap y", "on a map of 3 rows"),
                             ("--rules knight.toml", "is for squares")):
            self.assert_error(f"solve - --shape hex-odd-r {flags}", lines("S../.../..G"), words)


class Closures(ProgramTest):
    def times(self, closures, flags=""):
        (self.folder / "closed.csv").write_bytes(closures.encode())
        return self.objects(f"solve - --closed closed.csv {flags}", CORRIDOR)[0]["times"]

    def test_a_file_is_read_as_people_save_it(self):
        for text in ("0,2,1,5.5\n", "\ufeffrow,col,from,until\r\n0,2,1,5.5\r\n\r\n", "0;2;1;5,5\n",
                     "# the gate\n0 2 3 5.5\n0 2 1 4\n", "x\ty\tstart\tend\n2\t0\t1\t5.5\n",
                     '"name","until","from","col","row"\n"gate, east",5.5,1,2,0\n',
                     "(0, 2, 1, 5.5),\n", "0.0,2.0,1.0,5.5\n0,0,9,inf"):
            with self.subTest(text):
                self.assertEqual(self.times(text), [0, 1, 6.5, 7.5, 8.5])
        self.assertEqual(self.times("2,0,1,5\n", "--coordinates xy"), [0, 1, 6, 7, 8])

    def test_a_malformed_span_names_its_place_and_its_cause(self):
        for line, *words in (("0,2,5,1", "column 5", "open again at 1, before it closes at 5"),
                             ("0,2,5", "'row,col,from,until'"), ("0,2,1,2,3", "column 9"),
                             ("0,2,soon,9", "column 5", "'soon'"), ("0,2,-1,9", "from 0 to 1e15"),
                             ("0,2,1,nan", "column 7"), ("0,9,1,2", "column 1", "off the map")):
            self.write("closed.csv", f"0,1,0,1\n{line}\n")
            self.assert_error("solve - --closed closed.csv", CORRIDOR, "closed.csv: line 2", *words)
        self.write("closed.csv", "hello\n")
        self.assert_error("solve - --closed closed.csv", CORRIDOR, "'hello'")

    def test_a_period_repeats_the_spans(self):
        self.assertEqual(self.times("0,3,0,1\n"), [0, 1, 2, 3, 4])
        self.assertEqual(self.times("0,3,0,1\n", "--period 3"), [0, 1, 2, 5, 6])

    def test_a_rule_file_and_a_problem_wait_too(self):
        self.write("dash.toml", DASH)
        self.assertEqual(self.times("0,2,1,5\n", "--rules dash.toml"), [0, 2, 6, 7, 8])
        (solved,) = self.objects("solve - --problem boj-2206 --closed closed.csv", "1 4\n0000\n")
        self.assertEqual(solved["answer"], "8")

    def test_a_route_is_checked_at_its_own_times(self):
        self.write("map", CORRIDOR)
        self.write("closed.csv", "0,2,1,5\n")
        (route,) = self.objects("solve map --closed closed.csv")
        check = "check map --closed closed.csv --route -"
        self.gridroute(check, json.dumps(route))
        self.gridroute(check, "RRRR")
        for times, words in ([0, 1, 2, 3, 4], "at step 2"), ([0, 1, 6, 7, 9], "not the best"):
            self.assertIn(words, self.gridroute(check, json.dumps({**route, "times": times}), 1)[0])
        self.assert_error(check, json.dumps({**route, "times": [0, 1]}), "one for each cell")


class Together(ProgramTest):
    def test_walkers_never_meet_and_a_page_plays_them(self):
        self.write("map", lines("...../.X.X./....."))
        queries = "0,0 0,4\n0,4 0,0\n2,2 0,2\n2,0 2,4\n"
        routes = self.objects("batch map - --together --paths -o plan.html -o plan.svg", queries)
        self.assertEqual([route["path"][-1] for route in routes], [[0, 4], [0, 0], [0, 2], [2, 4]])

        def at(route, time):
            return route["path"][sum(arrival <= time for arrival in route["times"]) - 1]

        for one, other in combinations(routes, 2):
            for time in range(20):
                self.assertNotEqual(at(one, time), at(other, time))
                self.assertNotEqual((at(one, time), at(one, time + 1)),
                                    (at(other, time + 1), at(other, time)))
        self.assertIn("clear of 3 other walkers", (self.folder / "plan.svg").read_text())

    def test_without_a_plan_the_walker_is_named_and_no_route_is_printed(self):
        self.write("map", lines("...."))
        out, _ = self.gridroute("batch map - --together -o plan.svg", "0,0 0,3\n\n0,3 0,0\n", 1)
        self.assertRegex(out, r"\ANo plan: +walker 2, from 0,3 .*line 3.: the others.*\n\Z")
        self.assertFalse((self.folder / "plan.svg").exists())
        (failure,) = self.objects("batch map - --together", "0,0 0,3\n0,1 0,3\n", 1)
        self.assertEqual((failure["status"], failure["walker"]), ("no_plan", 2))

    def test_a_blocked_start_names_its_line(self):
        self.write("map", lines("..#."))
        self.assert_error("batch map - --together", "0,0 0,1\n0,2 0,3\n", "line 2")
