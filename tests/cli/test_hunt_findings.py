"""What hunt finds out by experiment, how it judges, and whole folders of programs."""

import json
import os
import shutil
import subprocess
import sys
import unittest

from harness import ROOT, ProgramTest

sys.path.append(str(ROOT / "bench/hunt"))
import explain  # noqa: E402

MAZE = explain.WAYS + explain.RIGHT["boj-2178"]
ESCAPE = explain.WAYS + explain.RIGHT["boj-14923"]
ONE_MARK = ESCAPE.replace("state not in", "(y, x) not in").replace("add(state)", "add((y, x))")
PYTHON = f"{sys.executable} -IS"
TIMES = "--seed 1 --seconds 600 --shrink-seconds 600 --time-limit 60"
# LeetCode 1091, for maps of one cell.
FUNCTIONS = {
    ("rustc", "f.rs"): "impl Solution { pub fn shortest_path_binary_matrix(g: Vec<Vec<i32>>) "
                       "-> i32 { 1 - 2 * g[0][0] } }",
    ("go", "f.go"): "func shortestPathBinaryMatrix(g [][]int) int "
                    "{ return 1 - 2*int(math.Abs(float64(g[0][0]))) }",
    ("node", "f.ts"): "function shortestPathBinaryMatrix(g: number[][]): number "
                      "{ return 1 - 2 * g[0][0]; }",
}


class HuntTest(ProgramTest):
    def hunt(self, problem, source, status=1, inputs=200, command=f"{PYTHON} mine.py", **options):
        self.write("mine.py", source)
        out, _ = self.gridroute(f"hunt {problem} {TIMES} --inputs {inputs} --json -- {command}",
                                status=status, **options)
        return json.loads(out)


class Findings(HuntTest):
    def test_a_step_that_is_never_taken_is_found_and_marked(self):
        wrong = ESCAPE.replace("if state[2] < 2", "if state[2] < 2 and not (used and x < c)")
        report = self.hunt("boj-14923 --size 8 -o report.svg", wrong)
        self.assertRegex(report["findings"][0], r"steps left after a break: \d+ of .* none of")
        self.assertIn("goes wrong here", (self.folder / "report.svg").read_text())

    def test_the_size_at_which_a_failure_begins_is_exact(self):
        report = self.hunt("boj-2178", MAZE.replace("r + a < h", "r + a < min(h, 20)"))
        self.assertIn("of 21 on", report["findings"][0])

    def test_a_constant_error_is_a_finding(self):
        report = self.hunt("boj-2178 --size 8", MAZE.replace("(0, 0, 1)", "(0, 0, 0)"))
        self.assertRegex(" ".join(report["findings"]), r"wrong answers is off by just -1")

    def test_debug_output_hides_no_mistake(self):
        trace = "    print('at', r, c)\n    if (r + 1, c"
        report = self.hunt("boj-14923 --size 8", ONE_MARK.replace("    if (r + 1, c", trace))
        self.assertEqual(report["mistake"], "forgets-breaks")
        self.assertIn("debug output", report["findings"][0])
        right = ESCAPE.replace("    if (r + 1, c", trace)
        report = self.hunt("boj-14923 --size 8", right, inputs=9)
        self.assertEqual((report["mistake"], report["findings"]), (None, []))
        self.assertIn("debug output", report["detail"])


class Judging(HuntTest):
    def passes(self, source, problem="boj-2178", command="mine.py"):
        return self.hunt(f"{problem} --size 5", source, 0, 4, command)

    def test_the_input_is_wherever_the_program_looks_and_old_files_stay(self):
        old = "2 2\n11\n11\n"
        (self.folder / "data").mkdir()
        for name in "data/day.txt", "input.txt", "result.txt":
            self.write(name, old)
        self.write("helper.py", "import pathlib\n"
                   "TEXT = (pathlib.Path(__file__).resolve().parent / 'input.txt').read_text()")
        for reading in ["open('data/day.txt').read()", "open(f'new/day{3 * 4}.txt').read()",
                        f"open('{self.folder}/input.txt').read()"]:
            with self.subTest(reading):
                self.passes(MAZE.replace("open(0).read()", reading))
        self.passes("import helper\n" + MAZE.replace("open(0).read()", "helper.TEXT"))
        self.passes(MAZE.replace("(0).read", "('input.txt').read")
                    .replace("(answer)", "(answer, file=open('result.txt', 'w'))"))
        for name in "data/day.txt", "input.txt", "result.txt":
            self.assertEqual((self.folder / name).read_text(), old)

    def test_a_file_that_cannot_be_found_is_asked_for_and_no_fault(self):
        self.write("maze", "2 2\n11\n11\n")
        self.write("mine.py", MAZE.replace("open(0)", "open('maze')"))
        _, err = self.gridroute("hunt boj-2178 --seed 1 -- mine.py", status=2)
        self.assertIn("--input-file", err)
        self.gridroute("hunt boj-2178 --inputs 4 --size 5 --input-file maze -- mine.py")

    def test_functions_and_projects_run_in_other_languages(self):
        tools = {"PATH": f"{ROOT}/node_modules/.bin:" + os.environ["PATH"]}
        for (tool, name), source in FUNCTIONS.items():
            with self.subTest(name):
                if not shutil.which("tsc" if name == "f.ts" else tool, path=tools["PATH"]):
                    self.skipTest(f"nothing compiles {name}")
                self.write(name, source)
                self.hunt("leetcode-1091 --size 1", "", 0, 2, name, env=tools)
        if shutil.which("rustc"):
            self.write("old.txt", "1 1\n1\n")
            self.write("late.rs", 'const MAP: &str = include_str!("old.txt");\n'
                       'fn main() { println!("{}", MAP.lines().count()); }')
            self.hunt("boj-2178 --size 2", "", 0, 2, "late.rs")
        if shutil.which("cargo"):
            (self.folder / "maze/src").mkdir(parents=True)
            self.write("maze/Cargo.toml", '[package]\nname = "maze"\nversion = "0.1.0"\n')
            self.write("maze/src/main.rs", 'fn main() { println!("3"); }')
            self.hunt("boj-2178 --size 2", "", 0, 2, "maze")

    def test_slowness_is_timed_alone(self):
        def hunt(script, status):
            out, _ = self.gridroute("hunt boj-2178 --size 2 --inputs 1 --jobs 1 --time-limit 1 "
                                    f"--shrink-seconds 0 --json -- sh -c '{script}; echo 3'",
                                    status=status)
            return json.loads(out)

        self.assertEqual(hunt("mkdir once && sleep 9", 0)["status"], "passed")
        self.assertEqual(hunt("mkdir twice && sleep 9; echo 7; exit", 1)["verdict"], "wrong_answer")
        self.assertRegex(hunt("sleep 9", 1)["detail"], r"alone .* 1\.\d+ s, and the limit is 1 s")

    @unittest.skipUnless(shutil.which("taskset"), "it needs to share one core")
    def test_a_busy_machine_is_no_slow_program(self):
        (self.folder / "large").mkdir()
        self.write("large/1.in", "40 40\n" + ("1" * 40 + "\n") * 40)
        self.write("mine.sh", "read h w; [ $h = 2 ] || while :; do :; done; echo 3")
        on_one_core = f"taskset -c {min(os.sched_getaffinity(0))}"
        for _ in range(2):
            rival = subprocess.Popen([*on_one_core.split(), "sh", "-c", "while :; do :; done"])
            self.addCleanup(rival.wait)
            self.addCleanup(rival.kill)
        out, _ = self.gridroute("hunt boj-2178 --size 2 --inputs 1 --cases large --time-limit 0.2 "
                                f"--json -- {on_one_core} sh mine.sh")
        self.assertTrue(json.loads(out)["too_busy"])

    def test_a_file_too_slow_to_solve_ends_with_the_seconds(self):
        self.write("slow.toml", """format = 1\ninput = "H W\\nmap"\nanswer.found = "{cost}"
            limits = { H = [900, 1000], W = [900, 1000] }\ncells = { open = "." }
            state.a = { values = 3000, end = 2999 }
            move = [{ by = "step", set.a = "(a * 7 + row + dc + 2) % 2999" }]""")
        self.assert_error("hunt slow.toml --seed 1 --seconds 1 -- true", None, "no input in time")

    def test_a_pass_tells_its_depth_and_packs_cases(self):
        report = self.hunt("boj-4485 --size 5", explain.WAYS + explain.RIGHT["boj-4485"], 0, 8)
        self.assertGreater(report["cases"], 4 * report["inputs"])
        self.assertRegex(report["depth"], r"cases on maps of up to 5 x 5.* known mistakes")


class Classes(ProgramTest):
    def test_a_folder_is_grouped_by_mistake(self):
        (self.folder / "class/kim").mkdir(parents=True)
        (self.folder / "samples").mkdir()
        for name, source in [("a.py", ESCAPE), ("b<i>.py", ONE_MARK), ("kim/main.py", ONE_MARK),
                             ("kim/helper.py", ""), ("d.py", "def (")]:
            self.write(f"class/{name}", source)
        self.write("samples/1.in", "2 2\r\n1 1\r\n2 2\r\n0 0\r\n0 0")
        self.write("samples/1.out", "2\n")
        command = f"hunt boj-14923 class {TIMES} --size 6 --inputs 12 --cases samples"
        (report,) = self.objects(command + " -o class.html", status=1)
        self.assertEqual(report["groups"], [
            {"outcome": "forgets-breaks", "files": ["class/b<i>.py", "class/kim/main.py"]},
            {"outcome": "not run", "files": ["class/d.py"]},
            {"outcome": "passed", "files": ["class/a.py"]}])
        # The second is caught by the first one's input, which comes after the sample.
        self.assertEqual(report["programs"][3]["sources"]["given"], report["programs"][3]["inputs"])
        self.assertIn("b&lt;i&gt;.py", (self.folder / "class.html").read_text())
        self.write("samples/1.out", "3\n")
        self.assert_error(command, None, "1.out")
