import json
import math
import os

from harness import SHARED, ProgramTest, lines, needs_shared

PLATEAU = "S##G/.##./...."
TWO_CASES = "3 1/o.*/3 1/ox*/0 0"
SWORD_WITHIN = "3 3 {}/0 0 0/0 0 0/0 0 0"


class Answer(ProgramTest):
    def test_founding_problems(self):
        for problem, text, answer in [
            ("boj-1175", "3 3/#.#/CSC/#.#", "5"),
            ("boj-1175", "3 3/.C./.C./S..", "3"),
            ("boj-1175", "1 4/SC#C", "-1"),
            ("boj-2206", "1 1/0", "1"),
            ("boj-2206", "2 4/0011/1010", "5"),
            ("boj-4991", TWO_CASES, "2/-1"),
        ]:
            with self.subTest(text):
                self.assertEqual(
                    self.gridroute(f"answer {problem}", lines(text)), (lines(answer), "")
                )

    def test_stats_leave_the_answer_alone(self):
        out, err = self.gridroute(
            "answer boj-2206 break-a-wall.txt --stats", env={"GRIDROUTE_ISA": "portable"}
        )
        self.assertEqual(out, "27\n")
        self.assertRegex(err, r"^Stats: +kernel .+ \(portable\), [\d.]+ ms, [1-9]\d* states")

    @needs_shared
    def test_a_public_case_of_every_problem(self):
        for problem in self.objects("problems"):
            with self.subTest(problem["id"]):
                case = min((SHARED / "cases" / problem["id"]).glob("*.in"), key=os.path.getsize)
                expected = case.with_suffix(".out").read_text().split()
                out, _ = self.gridroute(["answer", problem["id"], case])
                self.assertEqual(out.split(), expected)


class Solve(ProgramTest):
    def test_json_has_the_whole_route(self):
        self.assertEqual(
            self.solved("--breaks 1", "SC#G"),
            {"status": "found", "cost": 3, "steps": 3, "path": [[0, 0], [0, 1], [0, 2], [0, 3]],
             "breaks": [[0, 2]], "visits": [[0, 1]]},
        )

    def test_plain_output(self):
        out, err = self.gridroute("solve - --breaks 1", lines("SC#C"))
        self.assertEqual(err, "")
        self.assertRegex(out.splitlines()[0], "^Map: +1 x 4")
        self.assertEqual(out.splitlines()[1:], [
            "Route:    cost 3, 3 steps from 0,0 to 0,3",
            "Moves:    RRR",
            "Breaks:   0,2",
            "Visits:   0,1 then 0,3",
        ])

    def test_each_flag_reaches_the_solver(self):
        for rules, grid, cost in [
            ("--breaks 2", PLATEAU, 3),
            ("--breaks unlimited", "S###G", 4),
            ("--breaks 2 --break-cost 1", PLATEAU, 5),
            ("--step-cost 3", PLATEAU, 21),
            ("--step-cost=0", PLATEAU, 0),
            ("--turn-cost 10", PLATEAU, 27),
            ("--max-run 1", "S.G/...", 4),
            ("--min-run 2", "SG..", 5),
            ("--no-reverse --facing left", "SG/..", 3),
            ("--facing left --turn-cost 10", "S./.G", 22),
            ("--facing up --turn-cost 10", "S/G", 21),
            ("--facing down --turn-cost 10", "S/G", 1),
            ("--facing right --turn-cost 10", "SG", 1),
            ("--diagonal uniform", "S./.G", 1),
            ("--diagonal octile", "S./.G", math.sqrt(2)),
            ("--from 0,2", "S..G", 1),
            ("--to 0,3 --to 0,1", "S..G", 1),
            ("--visit 0,0 --visit 0,4", ".SG..", 7),
            ("--return", "S.C", 4),
            ("--legend key=a --legend door=A --legend start=@", "a@AG", 4),
            ("--format rows", "1 2/1 1", 2),
            ("--problem boj-2206 --breaks 2", "1 4/0110", 3),
            ("--problem boj-1175 --max-run unlimited", "1 3/SCC", 2),
            ("--problem boj-4991 --case 1", TWO_CASES, 2),
        ]:
            with self.subTest(rules):
                self.assertAlmostEqual(self.solved(rules, grid)["cost"], cost, places=12)

    def test_threshold(self):
        image = "P2/3 1/255/255 100 255"
        self.assertEqual(self.solved("--threshold 128", image, 1)["status"], "no_route")
        self.assertEqual(self.solved("--threshold 100", image)["cost"], 2)

    def test_costs_lose_no_digits(self):
        out, _ = self.gridroute("solve - --json --step-cost 123456789012", "S9G\n")
        self.assertIn('"cost": 1234567890120,', out)

    def test_a_long_route_is_whole_in_json_and_short_in_plain(self):
        grid = "S" + "." * 99_999 + "G"
        self.assertEqual(self.solved("", grid)["path"], [[0, col] for col in range(100_001)])
        out, _ = self.gridroute("solve -", grid)
        self.assertLess(len(out), 400)
        self.assertIn("99850 more", out)

    def test_no_route_says_why(self):
        result = self.solved("", "S##G", status=1)
        self.assertEqual(set(result), {"status", "hint"})
        self.assertIn("2 breaks", result["hint"])
        self.assertIn("No route: " + result["hint"], self.gridroute("solve -", "S##G", 1)[0])

    def test_tradeoff_passes_a_plateau_and_stops_at_the_best(self):
        for grid, costs in [(PLATEAU, [7, 7, 3]), ("S#G", [None, 2])]:
            self.assertEqual(
                self.solved("--breaks 9 --tradeoff", grid)["tradeoff"],
                [{"breaks": breaks, "cost": cost} for breaks, cost in enumerate(costs)],
            )

    def test_a_line_for_each_case(self):
        results = self.objects("solve - --problem boj-4991", lines(TWO_CASES), status=1)
        self.assertEqual(
            [(each["status"], each["answer"]) for each in results],
            [("found", "2"), ("no_route", "-1")],
        )
        self.assert_error("solve - --problem boj-4991 -o a.svg", lines(TWO_CASES), "--case")
        self.assert_error("solve - --problem boj-4991 --case 3", lines(TWO_CASES), "2 cases")

    def test_a_route_over_a_problems_time_is_none(self):
        self.assertEqual(self.solved("--problem boj-17836", SWORD_WITHIN.format(4))["answer"], "4")
        late = SWORD_WITHIN.format(3)
        result = self.solved("--problem boj-17836", late, status=1)
        self.assertEqual((result["status"], result["answer"]), ("no_route", "Fail"))
        out, _ = self.gridroute("check - --problem boj-17836 --route RRDD", lines(late), 1)
        self.assertIn("T is 3", out)
        self.write("queries", "0,0 2,2\n0,0 2,1\n")
        replies = self.objects("batch - queries --problem boj-17836", lines(late))
        self.assertEqual([reply["cost"] for reply in replies], [None, 3])

    def test_a_skipped_title_gets_a_note(self):
        out, err = self.gridroute("solve - --json", "My first level\nS..\n..G\n")
        self.assertEqual(json.loads(out)["cost"], 3)
        self.assertRegex(err, "^gridroute: note: standard input: .*title")


class Pictures(ProgramTest):
    def test_each_kind_is_written(self):
        for more in ("", "--tradeoff"):
            self.gridroute(f"solve break-a-wall.txt --breaks 2 -o a.svg -o a.png -o a.html {more}")
            for name, sign in [("a.svg", b"</svg>"), ("a.png", b"\x89PNG"), ("a.html", b"</html>")]:
                self.assertIn(sign, (self.folder / name).read_bytes())
                (self.folder / name).unlink()

    def test_no_route_still_gives_a_picture(self):
        self.gridroute("solve - -o stuck.svg", "S.#G", status=1)
        self.assertIn("</svg>", (self.folder / "stuck.svg").read_text())

    def test_a_bad_path_is_reported_before_the_map_is_read(self):
        self.assert_error("solve missing.txt -o route.gif", None, "route.gif")
        self.assert_error("solve missing.txt -o nowhere/route.svg", None, "nowhere/route.svg")

    def test_the_map_is_never_overwritten(self):
        self.write("map.png", "S.G\n")
        self.assert_error("solve map.png -o ./map.png", None, "give the output another name")
        self.assertEqual((self.folder / "map.png").read_text(), "S.G\n")

    def test_a_failed_run_keeps_the_old_picture(self):
        self.write("route.svg", "old")
        before = set(self.folder.iterdir())
        self.assert_error("solve - -o route.svg", "S?G\n")
        self.assertEqual((self.folder / "route.svg").read_text(), "old")
        self.assertEqual(set(self.folder.iterdir()), before)

    def test_colour_only_on_a_terminal(self):
        command = "solve delivery.txt --max-run 1 --draw"
        self.assertIn("\x1b[", self.on_terminal(command, "stdout"))
        self.assertNotIn("\x1b", self.on_terminal(command, "stdout", {"NO_COLOR": "1"}))
        piped, _ = self.gridroute(command)
        self.assertNotIn("\x1b", piped)
        self.assertFalse(piped.isascii())
        for locale, is_ascii in [("C", True), ("en_GB.UTF-8", False), ("", False)]:
            env = {"LC_ALL": locale, "LC_CTYPE": "", "LANG": "ko_KR.utf8"}
            self.assertEqual(self.gridroute(command, env=env)[0].isascii(), is_ascii, locale)

    def test_a_drawing_leaves_json_alone(self):
        out, err = self.gridroute("solve delivery.txt --max-run 1 --draw --json")
        self.assertEqual(json.loads(out)["cost"], 25)
        self.assertGreaterEqual(len(err.splitlines()), 6)


class Check(ProgramTest):
    def test_what_solve_prints_is_the_best(self):
        for rules in ("delivery.txt --problem boj-1175", "break-a-wall.txt --diagonal octile"):
            route, _ = self.gridroute(f"solve {rules} --json")
            out, _ = self.gridroute(f"check {rules} --route -", route)
            self.assertRegex(out, "^Legal, and the best")

    def test_faults(self):
        for rules, grid, route, sentence, fields in [
            ("--breaks 1", PLATEAU, "RRR", "Illegal at step 2: the step from 0,1 to 0,2",
             {"status": "illegal", "step": 2}),
            ("", PLATEAU, "U", "Illegal at step 1", {"status": "illegal", "step": 1}),
            ("", PLATEAU, "DD", "Illegal: ", {"status": "illegal", "step": 3}),
            ("--breaks 2", PLATEAU, "DDRRRUU", "cost 7 is 4 more than the least, 3",
             {"status": "not_best", "cost": 7, "best_cost": 3}),
            ("--breaks 1", "S#/.G", "RD", "cost 2 is the least, with 1 break where 0 will do",
             {"status": "not_best", "best_cost": 2, "breaks": 1, "best_breaks": 0}),
        ]:
            with self.subTest(route):
                self.write("route", route + "\n")
                out, _ = self.gridroute(f"check - {rules} --route route", lines(grid), 1)
                self.assertIn(sentence, out)
                (result,) = self.objects(f"check - {rules} --route {route}", lines(grid), 1)
                self.assertEqual({key: result[key] for key in fields}, fields)

    def test_octile_does_not_ask_for_the_fewest_breaks(self):
        self.gridroute("check - --breaks 1 --diagonal octile --route RD", lines("S#/.G"))

    def test_a_route_that_cannot_be_read_is_bad_input(self):
        self.write("route", "RR\nRQ\n")
        self.assert_error("check delivery.txt --route route", None, "route: line 2, column 2")
        self.assert_error("check delivery.txt", None, "--route is missing")
        self.assert_error("check - --route -", "", "both")


class Problems(ProgramTest):
    def test_all_are_listed_with_their_layouts(self):
        problems = self.objects("problems")
        self.assertEqual(len({problem["id"] for problem in problems}), 66)
        listing = " ".join(self.gridroute("problems")[0].split())
        for problem in problems:
            self.assertIn(f"{problem['id']}: {problem['title']} Input: {problem['input']}", listing)

    def test_validate_is_strict_where_answer_is_not(self):
        self.assertRegex(self.gridroute("validate boj-2206 break-a-wall.txt")[0], "^Valid")
        sloppy = "1 2\n00 \n"
        self.assertEqual(self.gridroute("answer boj-2206", sloppy)[0], "2\n")
        out, _ = self.gridroute("validate boj-2206", sloppy, status=1)
        self.assertRegex(out, "^Invalid: standard input: line 2, column 3")
        self.assert_error("validate boj-2206 missing.txt", None, "missing.txt")
