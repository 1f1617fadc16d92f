import json
import random
import time

from harness import SHARED, ProgramTest, lines, needs_shared


class Batch(ProgramTest):
    def write_noise(self, side, queries):
        rng = random.Random(1)
        rows = ["".join(rng.choices(".#", (2, 1), k=side)) for _ in range(side)]
        cells = [f"{r},{c}" for r in range(side) for c in range(side) if rows[r][c] == "."]
        pairs = [rng.sample(cells, 2) for _ in range(queries)]
        self.write("map", "\n".join(rows))
        self.write("queries", "".join(f"{start} {goal}\n" for start, goal in pairs))
        return pairs

    def test_plain_lines(self):
        self.write("map", lines("..#./..#."))
        self.assertEqual(
            self.gridroute("batch map -", "0,0 1,1\n0,0 0,3\n1,3 1,3\n"),
            ("0,0 1,1 2\n0,0 0,3 no_route\n1,3 1,3 0\n", ""),
        )
        self.assertEqual(self.objects("batch map -", "0,0 0,3\n"),
                         [{"status": "no_route", "cost": None, "from": [0, 0], "to": [0, 3]}])

    def test_a_problem_keeps_its_cells_but_not_its_ends(self):
        self.write("escape", "2 3\n1 2\n2 3\n0 1 1\n1 1 0\n")
        self.assertEqual(self.gridroute("batch escape - --problem boj-14923", "0,0 1,2\n")[0],
                         "0,0 1,2 3\n")
        self.write("ducts", lines("#####/#0.1#/#####"))
        self.assertEqual(self.gridroute("batch ducts - --problem aoc-2016-24b", "1,1 1,2\n")[0],
                         "1,1 1,2 3\n")

    def test_any_number_of_threads_gives_the_same_lines_in_order(self):
        pairs = self.write_noise(24, 3000)
        for flags in ("", "--paths"):
            alone, _ = self.gridroute(f"batch map queries --breaks 1 --threads 1 {flags}")
            for threads in (2, 7):
                out, _ = self.gridroute(f"batch map queries --breaks 1 --threads {threads} {flags}")
                self.assertTrue(out == alone, f"{threads} threads differ")
        replies = [json.loads(line) for line in alone.splitlines()]
        self.assertEqual([["{},{}".format(*each[end]) for end in ("from", "to")]
                          for each in replies], pairs)
        for (start, goal), reply in zip(pairs[:5], replies):
            (solved,) = self.objects(f"solve map --breaks 1 --from {start} --to {goal}",
                                     status=int(reply["cost"] is None))
            self.assertEqual(reply["cost"], solved.get("cost"))

    def test_what_it_learns_changes_no_cost_and_does_not_depend_on_the_threads(self):
        rng = random.Random(2)
        self.write("map", "\n".join("".join(rng.choices("123456789", k=130)) for _ in range(130)))
        queries = ["{},{} {},{}\n".format(*rng.choices(range(130), k=4)) for _ in range(900)]
        one, three = (self.objects(f"batch map - --paths --threads {count}", "".join(queries))
                      for count in (1, 3))
        self.assertEqual(one, three)
        few = self.objects("batch map - --paths", "".join(queries[-15:]))
        self.assertEqual([it["cost"] for it in few], [it["cost"] for it in one[-15:]])

    def test_targets_are_visited(self):
        self.write("map", "...C.\n")
        out, err = self.gridroute("batch map -", "0,0 0,1\n")
        self.assertEqual(out, "0,0 0,1 5\n")
        self.assertIn("1 target", err)
        self.assertEqual(self.gridroute("batch map - --visit 0,4", "0,0 0,1\n")[0], "0,0 0,1 7\n")

    def test_a_blocked_start_fails_its_own_line_alone(self):
        self.write("map", "..#.\n")
        out, err = self.gridroute("batch map -", "0,0 0,1\n0,2 0,1\n0,1 0,0\n", status=2)
        self.assertEqual(out, "0,0 0,1 1\n0,2 0,1 error\n0,1 0,0 1\n")
        self.assertRegex(err, r"\Agridroute: error: standard input: line 2: .*0,2.*\n\Z")
        _, err = self.gridroute("batch map -", "0,2 0,1\n" * 500, status=2)
        self.assertEqual(len(err.splitlines()), 11)
        self.assertIn("500 of 500 queries failed", err)

    def test_the_rules_say_where_one_may_start(self):
        self.write("map", lines("AB../..../...."))
        rules = "--legend key=ab --legend door=AB --holding b --walker-size 2"
        out, _ = self.gridroute(f"batch map - {rules}", "0,0 1,1\n0,1 1,1\n0,3 1,1\n", status=2)
        self.assertEqual([line.split()[-1] for line in out.splitlines()], ["error", "1", "error"])

    def test_faults_of_the_whole_batch_come_before_any_answer(self):
        self.write("map", "....\n")
        self.assert_error("batch map -", "0,0 0,1\n0,0 0,9\n", "standard input: line 2")
        self.assert_error("batch map - --min-run 4 --max-run 2", "0,0 0,1\n")
        self.assert_error("batch map - --visit 5,5", "0,0 0,1\n" * 9, "5,5")
        self.assert_error("batch - -", "", "both")

    def test_a_query_may_use_the_whole_memory_limit(self):
        self.write_noise(150, 16)
        rules = "--breaks 2 --turn-cost 3"
        expected, err = self.gridroute(f"batch map queries {rules} --threads 1 --stats")
        needed = max(float(line.split()[-2]) for line in err.splitlines())
        out, _ = self.gridroute(
            f"batch map queries {rules} --threads 16 --max-memory {needed * 2:.2f}M"
        )
        self.assertEqual(out, expected)
        out, err = self.gridroute(f"batch map queries {rules} --max-memory 1K", status=3)
        self.assertEqual([line.split()[-1] for line in out.splitlines()], ["error"] * 16)
        self.assertIn("queries: line 1: ", err)

    def test_progress_shows_on_a_terminal_and_is_erased(self):
        self.write_noise(8, 40_000)
        # The batch stalls on a full pipe for longer than the bar waits before it appears.
        shown = self.on_terminal("batch map queries", "stderr", read_after=0.5)
        self.assertRegex(shown, r"Queries \[=* *\] +\d+% +\d+ of 40000")
        self.assertTrue(shown.endswith("\r\x1b[K"))
        with self.start("batch map queries") as process:
            time.sleep(0.5)
            self.assertEqual(process.communicate()[1], "")

    @needs_shared
    def test_a_published_scenario(self):
        scenario = min((SHARED / "maps/movingai").glob("*.scen"), key=lambda f: f.stat().st_size)
        replies = self.objects(f"batch '{scenario.with_suffix('')}' '{scenario}' --diagonal octile")
        self.assertEqual(len(replies), len(scenario.read_text().strip().splitlines()) - 1)
        for reply in replies:
            self.assertAlmostEqual(reply["cost"], reply["published"], delta=0.006)
