"""A user's script for release 1.0.0: every command, flag and JSON field, and the stored files.

Usage: cli.py PROGRAM. Frozen: see ../README.md.
"""
import json
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
PROGRAM = os.path.abspath(sys.argv[1])
NUMBER = (int, float)
SIGNATURES = {"svg": b"<svg", "png": b"\x89PNG", "html": b"<html"}
SOURCES = ("mistake", "hard", "edge", "large", "tiny", "random")
LEGEND = ("open=_", "cost=0-9", "wall=W", "solid=~", "start=@", "goal=$", "key=a-b", "door=AB",
          "target=b")

# The name in routes/: the map with its options, the ends (which batch does not take), the cost.
QUERIES = {
    "plain": ("yard.txt", "", 15),
    "breaks": ("yard.txt --breaks 1", "", 11),
    "break-cost": ("yard.txt --breaks unlimited --break-cost 1", "", 12),
    "max-run": ("yard.txt --max-run 1", "", 21),
    "min-run": ("yard.txt --min-run 3", "", 21),
    "no-reverse": ("yard.txt --no-reverse --facing left", "--to 0,1", 5),
    "step-cost": ("yard.txt --step-cost=3", "", 45),
    "facing-up": ("yard.txt --turn-cost 10 --facing up", "--to 4,0", 24),
    "facing-down": ("yard.txt --turn-cost 10 --facing down", "--to 4,0", 4),
    "facing-right": ("yard.txt --turn-cost 10 --facing right", "", 45),
    "octile": ("yard.txt --diagonal octile", "", 9 + 3 * 2 ** 0.5),
    "uniform": ("yard.txt --diagonal uniform", "", 12),
    "visit": ("yard.txt --visit 4,0 --visit 0,7", "", 25),
    "ends": ("yard.txt", "--from 2,2 --to 4,2 --to 0,7", 2),
    "return": ("yard.txt --visit 2,2", "--return", 8),
    "legend": ("keys.txt --legend " + " --legend ".join(LEGEND), "", 11),
    "threshold": ("shades.pgm --format pgm --threshold 100", "--to 0,2", 2),
    "problem": ("delivery.txt --problem boj-1175", "", 3),
    "adjusted": ("delivery.txt --problem boj-1175 --max-run unlimited --step-cost 2", "", 6),
    "case": ("rooms.txt --problem boj-4991 --case 2", "", 6),
}

# One map in every format, with the values of --format that read it.
FORMATS = {
    "rows.txt": "auto text rows", "sized.txt": "text sized", "spaced.txt": "rows",
    "maze.txt": "text maze", "commas.csv": "csv", "tabs.tsv": "text", "lists.json": "json",
    "strings.json": "json", "numpy.txt": "json", "utf8.txt": "", "utf16.txt": "", "utf32.txt": "",
    "movingai.map": "movingai", "grey.png": "png", "binary.pgm": "pgm", "plain.pbm": "pgm",
    "plain.ppm": "pgm",
}
# Its costs from the top left, with a dash for a wall.
DISTANCES = ("012-8", "1-3-7", "2-456", "34--7")

# A right solution of boj-2206, unless BREAKS is changed.
SOLUTION = """
BREAKS = 1
rows, cols = map(int, input().split())
grid = [input() for _ in range(rows)]
cells = {(0, 0, 0): 1}
queue = list(cells)
for row, col, used in queue:
    for r, c in (row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1):
        if 0 <= r < rows and 0 <= c < cols:
            state = r, c, used + int(grid[r][c])
            if state[2] <= BREAKS and state not in cells:
                cells[state] = cells[row, col, used] + 1
                queue.append(state)
print(min((n for s, n in cells.items() if s[:2] == (rows - 1, cols - 1)), default=-1))
"""


def cell_text(cell):
    return "{},{}".format(*cell)


class Case(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.scratch = Path(folder.name)

    def call(self, words, *more, stdin="", status=0, env=None):
        """Runs the program in maps/. `words` is split at spaces, and `more` is not."""
        done = subprocess.run([PROGRAM, *words.split(), *more], input=stdin, cwd=HERE / "maps",
                              env={**os.environ, **(env or {})}, capture_output=True,
                              encoding="utf-8", timeout=300)
        self.assertEqual(done.returncode, status, f"{done.args}\n{done.stdout}{done.stderr}")
        return done

    def out(self, *words, **how):
        return self.call(*words, **how).stdout

    def objects(self, *words, **how):
        return [json.loads(line) for line in self.out(*words, **how).splitlines()]

    def object(self, *words, **how):
        [only] = self.objects(*words, **how)
        return only

    def assert_fields(self, found, expected):
        """Each expected field is a value, a type or a tuple of types. More fields may be found."""
        for name, wanted in expected.items():
            self.assertIn(name, found)
            if isinstance(wanted, (type, tuple)):
                self.assertIsInstance(found[name], wanted, name)
            elif isinstance(wanted, float):
                self.assertAlmostEqual(found[name], wanted, 6, name)
            else:
                # As text, since 3.0 equals 3 here but not for a reader that wants an integer.
                self.assertEqual(json.dumps(found[name]), json.dumps(wanted), name)

    def assert_pictures(self, words, *more, **how):
        paths = {kind: self.scratch / f"picture.{kind}" for kind in SIGNATURES}
        self.call(words, "-o", paths["svg"], "-o", paths["png"], "--output", paths["html"], *more,
                  **how)
        for kind, path in paths.items():
            self.assertIn(SIGNATURES[kind], path.read_bytes())

    def assert_test_set(self, problem, folder, suffix, count):
        inputs = sorted(folder.rglob("*.in"))
        self.assertEqual(len(inputs), count)
        for path in inputs:
            self.call("validate", problem, path)
            self.assertEqual(self.out("answer", problem, path),
                             path.with_suffix(suffix).read_text(), path)


class Stored(Case):
    def test_routes(self):
        for name, (options, ends, cost) in QUERIES.items():
            with self.subTest(name):
                path = HERE / "routes" / f"{name}.json"
                breaks = len(json.loads(path.read_text())["breaks"])
                self.assert_fields(
                    self.object(f"check {options} {ends} --json --route", path),
                    {"status": "best", "cost": cost, "best_cost": cost, "breaks": breaks})

    def test_routes_with_further_fields(self):
        for name in "tradeoff-stats.json", "batch.json":
            self.call("check yard.txt --breaks 1 --route", HERE / "routes" / name)

    def test_oj_sets(self):
        folders = sorted((HERE / "sets" / "oj").iterdir())
        self.assertEqual(len(folders), 19)
        for folder in folders:
            with self.subTest(folder.name):
                self.assert_test_set(folder.name, folder, ".out", 2)
                path = max(folder.glob("*.in"))
                solved = self.objects("solve --json --problem", folder.name, path)
                self.assertEqual([case["answer"] for case in solved],
                                 path.with_suffix(".out").read_text().split())

    def test_kattis_set(self):
        self.assert_test_set("boj-4991", HERE / "sets" / "kattis" / "boj-4991", ".ans", 4)

    def test_gen_recognises_its_sets(self):
        for layout, suffix in ("oj", ".out"), ("kattis", ".ans"):
            folder = self.scratch / layout
            shutil.copytree(HERE / "sets" / layout / "boj-4991", folder)
            (folder / "notes.txt").write_text("mine")
            words = f"gen boj-4991 --seed 3 --size 7 --count 3 --format {layout} --out"
            self.call(words, folder, status=2)
            self.call(words, folder, "--force")
            self.assert_test_set("boj-4991", folder, suffix, 3)
            self.assertEqual((folder / "notes.txt").read_text(), "mine")

    def test_every_cell_of_every_map_format(self):
        cells = {f"0,0 {r},{c}": cost.replace("-", "no_route")
                 for r, row in enumerate(DISTANCES) for c, cost in enumerate(row)}
        expected = "".join(f"{query} {cost}\n" for query, cost in cells.items())
        for name, formats in FORMATS.items():
            for flag in "", *(f"--format {value}" for value in formats.split()):
                with self.subTest(name, flag=flag):
                    self.assertEqual(self.out(f"batch {name} - {flag}", stdin="\n".join(cells)),
                                     expected)
            with self.subTest(name):
                route = self.object(f"solve {name} --breaks 1 --from 0,0 --to 0,4 --json")
                self.assert_fields(route, {"cost": 4, "breaks": [[0, 3]]})

    def test_scenario(self):
        self.assert_fields(
            self.object("batch movingai.map movingai.scen --diagonal octile --json"),
            {"status": "found", "cost": 7, "from": [0, 0], "to": [3, 4], "published": 7})


class Routes(Case):
    def test_shared_options(self):
        for name, (options, ends, cost) in QUERIES.items():
            with self.subTest(name):
                route = self.object(f"solve {options} {ends} --json")
                path = route["path"]
                self.assert_fields(route, {"status": "found", "cost": cost, "steps": len(path) - 1})
                self.call(f"check {options} {ends} --route -", stdin=json.dumps(route))
                query = f"{cell_text(path[0])} {cell_text(path[-1])}"
                self.assert_fields(self.object(f"batch {options} - --json", stdin=query),
                                   {"status": "found", "cost": cost})

    def test_solve_fields(self):
        self.assert_fields(self.object("solve - --breaks 1 --json", stdin="SC#G"), {
            "status": "found", "cost": 3, "steps": 3, "path": [[0, 0], [0, 1], [0, 2], [0, 3]],
            "breaks": [[0, 2]], "visits": [[0, 1]]})
        self.assert_fields(self.object("solve - --json", stdin="S#G", status=1),
                           {"status": "no_route", "hint": str})
        self.assertTrue(self.out("solve -", stdin="S#G", status=1))

    def test_solve_several_cases(self):
        cases = self.objects("solve rooms.txt --problem boj-4991 --json", status=1)
        self.assertEqual([(case["status"], case["answer"]) for case in cases],
                         [("found", "2"), ("found", "6"), ("no_route", "-1")])

    def test_tradeoff(self):
        found = self.object("solve - --breaks unlimited --tradeoff --json", stdin="S#.#G\n.#...")
        self.assertEqual([(entry["breaks"], entry["cost"]) for entry in found["tradeoff"]],
                         [(0, None), (1, 6), (2, 4)])

    def test_drawing(self):
        plain = self.out("solve yard.txt")
        drawn = self.out("solve yard.txt --draw", env={"NO_COLOR": "1", "COLUMNS": "60"})
        self.assertGreater(len(drawn), len(plain))
        self.assertNotIn("\x1b", drawn)
        done = self.call("solve yard.txt --draw --json")
        self.assert_fields(json.loads(done.stdout), {"cost": 15})
        self.assertTrue(done.stderr)

    def test_pictures(self):
        self.assert_pictures("solve yard.txt")

    def test_stats(self):
        found = self.object("solve yard.txt --stats --json", env={"GRIDROUTE_ISA": "portable"})
        self.assert_fields(found["stats"], {"kernel": str, "instruction_set": str,
                                            "seconds": NUMBER, "explored": int, "memory": int})

    def test_search_options(self):
        # Large enough that no search can do without memory.
        path = self.scratch / "costs.txt"
        path.write_text(("12" * 50 + "\n") * 100)
        best = "D" * 99 + "R" * 99
        for words in (["solve", path], ["batch", path, "-"], ["check", path, "--route", best],
                      ["answer", "aoc-2023-17a", path]):
            with self.subTest(words[0]):
                query = "0,0 99,99"
                self.assertTrue(self.call(*words, "--stats", stdin=query).stderr)
                for size in "268435456", "262144K", "256M", "1.5GiB", "1T":
                    self.call(*words, "--max-memory", size, stdin=query)
                self.call(*words, "--max-memory", "1", stdin=query, status=3)

    def test_check_fields(self):
        def check(route, status):
            return self.object("check - --breaks 1 --json --route", route, stdin="S#\n.G",
                               status=status)

        self.assert_fields(check("DR", 0),
                           {"status": "best", "cost": 2, "breaks": 0, "best_cost": 2})
        self.assert_fields(check("DUDR", 1),
                           {"status": "not_best", "cost": 4, "breaks": 0, "best_cost": 2})
        self.assert_fields(check("RD", 1), {"status": "not_best", "cost": 2, "breaks": 1,
                                            "best_cost": 2, "best_breaks": 0})
        self.assert_fields(check("RLRD", 1), {"status": "illegal", "step": 3, "reason": str})
        self.assert_fields(check("D", 1), {"status": "illegal", "step": 2, "reason": str})

    def test_check_reads_cells_and_letters(self):
        words = "check rows.txt --to 0,2 --json --route -"
        for route in "[[0,0],[0,1],[0,2]]", "rr\n":
            self.assert_fields(self.object(words, stdin=route), {"status": "best"})
        self.assert_fields(self.object(words, stdin="[[0,1],[0,2]]", status=1),
                           {"status": "illegal", "step": 0})

    def test_batch_fields(self):
        queries = "0,0 0,2\n0,0 0,3\n0,3 0,0\n"
        self.assertEqual(self.out("batch rows.txt - --threads 2", stdin=queries, status=2),
                         "0,0 0,2 2\n0,0 0,3 no_route\n0,3 0,0 error\n")
        found, none, error = self.objects("batch rows.txt - --json", stdin=queries, status=2)
        self.assert_fields(found, {"status": "found", "cost": 2, "from": [0, 0], "to": [0, 2]})
        self.assert_fields(none, {"status": "no_route", "cost": None, "from": [0, 0], "to": [0, 3]})
        self.assert_fields(error, {"status": "error", "cost": None, "from": [0, 3], "to": [0, 0],
                                   "error": str})
        self.assert_fields(
            self.object("batch rows.txt - --paths --breaks 1 --visit 0,2", stdin="0,1 0,3"),
            {"status": "found", "cost": 2, "from": [0, 1], "to": [0, 3], "steps": 2,
             "path": [[0, 1], [0, 2], [0, 3]], "breaks": [[0, 3]], "visits": [[0, 2]]})
        self.assertEqual(self.out("batch yard.txt - --diagonal octile", stdin="1,2 2,3"),
                         "1,2 2,3 1.414\n")


class Problems(Case):
    def test_answer(self):
        self.assertEqual(self.out("answer boj-4991 rooms.txt"), "2\n6\n-1\n")
        self.assertEqual(self.out("answer boj-2206", stdin="1 3\n010\n"), "3\n")
        self.assertEqual(self.out("answer boj-17836 -", stdin="3 3 3\n0 0 0\n0 2 0\n0 0 0\n"),
                         "Fail\n")

    def test_validate(self):
        self.call("validate boj-2206", stdin="1 2\n00\n")
        self.call("validate boj-2206 -", stdin="1 2\n00 \n", status=1)

    def test_problems(self):
        listed = {problem["id"]: problem for problem in self.objects("problems --json")}
        plain = self.out("problems")
        for folder in (HERE / "sets" / "oj").iterdir():
            self.assert_fields(listed[folder.name],
                               {"title": str, "input": str, "answer": str, "limits": str})
            self.assertIn(folder.name, plain)
        self.assert_fields(self.object("problems boj-1175 --json"), {"id": "boj-1175"})

    def test_gen_prints_an_input(self):
        text = self.out("gen boj-2206 --seed 7 --size 8")
        self.assertEqual(self.out("gen boj-2206 --seed 7 --size 8"), text)
        self.assertEqual(max(map(int, text.split()[:2])), 8)
        self.call("validate boj-2206", stdin=text)

    def test_gen_writes_a_set(self):
        words = "gen boj-2178 --seed 1 --size 7 --count 4 --out"
        self.call(words, self.scratch / "oj")
        self.assertEqual(len(list(self.scratch.glob("oj/*.out"))), 4)
        self.assert_test_set("boj-2178", self.scratch / "oj", ".out", 4)
        self.call(words, self.scratch / "kattis", "--format", "kattis")
        self.assert_test_set("boj-2178", self.scratch / "kattis", ".ans", 4)
        for part in "sample", "secret":
            self.assertTrue(list(self.scratch.glob(f"kattis/data/{part}/*.ans")), part)


class Hunt(Case):
    # The generous times keep a busy machine from deciding the outcome.
    WORDS = "hunt boj-2206 --seed 5 --size 4 --seconds 100"

    def hunt(self, words, *more, source, status):
        return self.object(f"{self.WORDS} --json {words}", *more, "--", sys.executable, "-S", "-c",
                           source, status=status)

    def assert_search(self, report):
        self.assert_fields(report, {"problem": "boj-2206", "seed": 5, "inputs": int})
        self.assert_fields(report["sources"], dict.fromkeys(SOURCES, int))
        self.assertEqual(sum(report["sources"].values()), report["inputs"])

    def test_pass(self):
        source = self.scratch / "right.py"
        source.write_text(SOLUTION)
        report = self.object(f"{self.WORDS} --json --inputs 3 --jobs 1 --time-limit 60",
                             "--memory-limit", "1GiB", "--", source)
        self.assert_fields(report, {"status": "passed", "inputs": 3})
        self.assert_search(report)

    def test_wrong_answer(self):
        saved = self.scratch / "saved.in"
        report = self.hunt("--time-limit 60 --shrink-seconds 0.1 --save", saved, status=1,
                           source=SOLUTION.replace("BREAKS = 1", "BREAKS = 0"))
        self.assert_fields(report, {
            "status": "counterexample", "verdict": "wrong_answer", "detail": str,
            "input": saved.read_text(), "expected": self.out("answer boj-2206", saved).strip(),
            "got": str, "diagnosis": (str, type(None)), "mistake": (str, type(None))})
        self.assertNotEqual(int(report["got"]), int(report["expected"]))
        self.assert_search(report)

    def test_crash(self):
        report = self.hunt("--time-limit 60 --shrink-seconds 0", source="1 / 0", status=1)
        self.assert_fields(report, {"status": "counterexample", "verdict": "crash", "got": "",
                                    "mistake": None})

    def test_time_limit(self):
        report = self.hunt("--time-limit 0.05 --inputs 1 --shrink-seconds 0", status=1,
                           source="import time; time.sleep(30)")
        self.assert_fields(report, {"status": "counterexample", "verdict": "time_limit"})

    def test_pictures(self):
        self.assert_pictures(f"{self.WORDS} --shrink-seconds 0", "--", "false", status=1)

    def test_program_that_does_not_start(self):
        self.assertTrue(self.call(f"{self.WORDS} --", self.scratch / "absent", status=2).stderr)


class Usage(Case):
    def test_version(self):
        self.assertRegex(self.out("--version"), r"^gridroute \d+\.\d+\.\d+")

    def test_help(self):
        for flag in "--help", "-h", "help":
            self.assertIn("solve", self.out(flag))
        for command in ("solve", "answer", "check", "batch", "hunt", "gen", "validate", "problems",
                        "completion", "manual"):
            for words in f"{command} --help", f"{command} -h", f"help {command}":
                self.assertIn(command, self.out(words))

    def test_completion_and_manual(self):
        for shell in "bash", "zsh", "fish":
            self.assertIn("gridroute", self.out("completion", shell))
        self.assertIn(".TH", self.out("manual"))

    def test_bad_usage(self):
        for words in ("no-such-command", "solve yard.txt --no-such-flag", "solve no-such-file",
                      "solve yard.txt --breaks=-1", "solve yard.txt --to 9,9",
                      "answer no-such-problem"):
            done = self.call(words, status=2)
            self.assertEqual(done.stdout, "")
            self.assertTrue(done.stderr)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
