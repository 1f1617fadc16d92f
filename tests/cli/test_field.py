import ast
import json
import math
import struct

from harness import ProgramTest, lines


class Field(ProgramTest):
    def costs(self, flags, grid):
        (result,) = self.objects("field - " + flags, lines(grid))
        return result["costs"]

    def test_json_is_the_costs_alone(self):
        self.assertEqual(self.gridroute("field - --json", lines("S3#/..X")),
                         ('{"costs": [[0,3,null],[1,2,null]]}\n', ""))

    def test_each_cell_has_the_cost_that_solve_gives(self):
        for rules, text, cols in [
            ("--breaks 1 --turn-cost 1 --diagonal octile", "S#3/C#G", 3),
            ("--problem aoc-2016-24b", "0.1/#.2", 3),
            ("--problem boj-4991", "2 2/o./x./0 0", 2),
            ("--problem boj-14923", "2 2/1 1/2 2/1 0/1 0", 2),
            ("--problem boj-17836", "2 3 2/0 0 0/0 1 0", 3),
        ]:
            for direction, end in ("", "--to"), ("--backward", "--from"):
                with self.subTest(rules=rules, direction=direction):
                    solved = []
                    for cell in range(2 * cols):
                        flags = f"{rules} {end} {cell // cols},{cell % cols}"
                        with self.start(f"solve - {flags} --json") as process:
                            out, _ = process.communicate(lines(text))
                        solved.append(json.loads(out or "{}").get("cost"))
                    field = sum(self.costs(f"{rules} {direction}", text), [])
                    self.assertEqual(*([cost and round(cost, 9) for cost in costs]
                                       for costs in (field, solved)))

    def test_a_map_needs_only_the_end_that_is_used(self):
        for flags, grid, costs in [
            ("", ".S.", [1, 0, 1]),
            ("", "000", [0, 1, 2]),
            ("--from 0,0 --from 0,3", "....", [0, 1, 1, 0]),
            ("--backward", ".G.", [1, 0, 1]),
            ("--backward", "SSG", [2, 1, 0]),
            ("--backward", "100", [None, 1, 0]),
            ("--backward --to 0,0 --to 0,3", "....", [0, 1, 1, 0]),
            ("--backward --return", "..C", [4, 2, 0]),
            ("--max-cost 1.5", "S..", [0, 1, None]),
            ("--max-cost 0 --backward", "..G", [None, None, 0]),
            ("", "S#C", [None, None, None]),
        ]:
            with self.subTest(flags=flags, grid=grid):
                self.assertEqual(self.costs(flags, grid), [costs])
        self.assert_error("field -", "..G\n", "no start")
        self.assert_error("field - --backward", "S..\n", "no goal")
        self.assert_error("field - --return", "S.C\n", "--backward")

    def test_the_end_that_is_not_used_gets_a_note(self):
        for flags, costs in ("--to 0,1", [0, 1, 2]), ("--from 0,1 --backward", [2, 1, 0]):
            out, err = self.gridroute(f"field - --json {flags}", "S.G\n")
            self.assertEqual(json.loads(out)["costs"], [costs])
            self.assertIn(f"note: {flags.split()[0]} has no effect", err)

    def test_plain_output_shows_the_part_that_is_in_reach(self):
        grid = lines("/".join(["." * 300] * 199 + ["." * 150 + "#" + "." * 149]))
        out, _ = self.gridroute("field - --from 198,150 --max-cost 1", grid)
        self.assertEqual(out.splitlines()[1:], [
            "Field:    from 198,150 to each cell, up to cost 1",
            "In reach: 4 of 60000 cells",
            "Dearest:  cost 1 at 197,150",
            "",
            "       149  150  151",
            " 197:    .    1    .",
            " 198:    1    0    1",
        ])
        out, _ = self.gridroute("field -", grid)
        self.assertEqual(len(out.splitlines()), 5)
        self.assertIn("--json", out)

    def test_sources_count_as_they_were_given(self):
        for ends in "--from 0,4 --from 0,4 --from 0,0", "--backward --to 0,4 --to 0,4 --to 0,0":
            found = self.objects(f"field - {ends} --sources -o a.csv -o a.svg", "..#..\n")[0]
            self.assertEqual(found["sources"], [[2, 2, None, 0, 0]])
            self.assertEqual((self.folder / "a.csv").read_text(), "2,2,inf,0,0\n")
            self.assertNotIn("The cost", (self.folder / "a.svg").read_text())

    def test_files(self):
        out, _ = self.gridroute("field - --average-costs -o a.csv -o a.NPY -o a.svg -o a.png "
                                "-o a.html", lines("S2#/..X"))
        self.assertEqual(out.count("Written:"), 5)
        self.assertEqual((self.folder / "a.csv").read_text(), "0,1.5,inf\n1,2,inf\n")
        for name, sign in [("a.svg", b"</svg>"), ("a.png", b"\x89PNG"), ("a.html", b"</html>")]:
            self.assertIn(sign, (self.folder / name).read_bytes())

        npy = (self.folder / "a.NPY").read_bytes()
        magic, length = struct.unpack_from("<8sH", npy)
        header, data = npy[10:10 + length].decode(), npy[10 + length:]
        self.assertEqual((magic, (10 + length) % 64, header[-1]), (b"\x93NUMPY\1\0", 0, "\n"))
        self.assertEqual(ast.literal_eval(header),
                         {"descr": "<f8", "fortran_order": False, "shape": (2, 3)})
        self.assertEqual(struct.unpack("<6d", data), (0, 1.5, math.inf, 1, 2, math.inf))

    def test_a_failed_run_writes_nothing(self):
        self.write("map.csv", "S,G\n")
        self.assert_error("field map.csv -o map.csv", None, "this run reads it")
        self.assert_error("field missing -o costs.txt", None, "costs.txt", ".npy")
        self.assert_error("field - -o map.csv --max-memory 1", "S.G\n", "--max-memory", status=3)
        self.assertEqual((self.folder / "map.csv").read_text(), "S,G\n")

    def test_a_drawing_and_stats_leave_json_whole(self):
        out, err = self.gridroute("field delivery.txt --draw --stats --json")
        result = json.loads(out)
        self.assertEqual((len(result["costs"]), set(result)), (6, {"costs", "stats"}))
        self.assertRegex(err, "^Stats: ")
        self.assertGreaterEqual(len(err.splitlines()), 7)
