"""hunt and gen, on programs as people write them."""

import json
import shutil
import sys

from harness import ROOT, STRIDE, ProgramTest

sys.path.append(str(ROOT / "bench/hunt"))
import people  # noqa: E402

SUBJECTS = {subject.file: subject for subject in people.CONVENTIONS}
KOREAN = "public class 미로 { public static void main(String[] 말) { System.out.println(3); } }"


class Hunting(ProgramTest):
    def hunt(self, problem, command, status=1, inputs=50, **options):
        out, _ = self.gridroute(f"hunt {problem} --json --seed 1 --seconds 600 --time-limit 60 "
                                f"--inputs {inputs} -- {command}", status=status, **options)
        return json.loads(out)

    def test_right_programs_pass_in_every_form(self):
        forms = {subject.right: subject for subject in people.CONVENTIONS}
        for subject in list(forms.values())[::STRIDE]:
            with self.subTest(subject.file):
                if not shutil.which(subject.tool):
                    self.skipTest(f"no {subject.tool}")
                self.write(subject.file, subject.right)
                report = self.hunt(f"{subject.problem} --size 7", subject.file, 0, 10,
                                   env={"LC_ALL": "C"})
                self.assertEqual((report["status"], report["inputs"]), ("passed", 10))

    def test_mistakes_are_named_alone_and_in_pairs(self):
        chosen = [SUBJECTS[name] for name in ("two.cpp", "exactly.cpp", "order.cpp", "day16.py")]
        for subject in [*chosen, people.TWO_SEARCHES][::STRIDE]:
            with self.subTest(subject.file):
                self.write(subject.file, subject.wrong)
                report = self.hunt(f"{subject.problem} --shrink-seconds 600", subject.file)
                self.assertEqual((report["mistake"], report["doubts"]), (subject.mistake, []))

    def test_a_command_finds_its_files_and_its_input(self):
        self.write("day17.py", people.CRUCIBLE_PY.replace(people.CRUCIBLE_FILE,
                                                          "open('input.txt').read()"))
        self.write("input.txt", "mine")
        self.hunt("aoc-2023-17a --size 5", "python3 day17.py", 0, 3)
        self.assertEqual((self.folder / "input.txt").read_text(), "mine")
        self.hunt("boj-2178 --size 2", "sh -c 'test -s $0 && echo 3' {input}", 0, 3)
        self.write("called.py", people.OBSTACLES_PY)
        self.hunt("leetcode-1293 --size 3", "python3 called.py", 0, 3)

    def test_unclear_output_needs_a_pattern(self):
        self.write("day17.py", people.CRUCIBLE_PY.partition("print(")[0]
                   + "print('side', n, 'loss', loss(1, 3), 'ultra', loss(4, 10))")
        _, err = self.gridroute("hunt aoc-2023-17a --size 5 -- day17.py", status=2)
        self.assertIn("--answer-pattern", err)
        self.hunt(r"aoc-2023-17a --size 5 --answer-pattern 'loss (\d+)'", "day17.py", 0, 3)

    def test_a_source_in_another_encoding_names_the_flag(self):
        sources = {"미로.py": "미로 = 3\nprint(미로)\n"}
        if shutil.which("javac"):
            sources["미로.java"] = KOREAN
        for name, text in sources.items():
            for encoding in "CP949", "UTF-16":
                (self.folder / name).write_bytes(text.encode(encoding))
                self.assert_error(f"hunt boj-2178 -- {name}", None, "--encoding")
                self.hunt(f"boj-2178 --size 2 --encoding {encoding}", name, 0, 1)
        self.assert_error("hunt boj-2178 --encoding nonsense -- 미로.py", None, "as nonsense")

    def test_a_program_that_ignores_its_input_is_told_so(self):
        self.assertRegex(self.hunt("boj-2178", "echo -1")["diagnosis"], "never depends.*freopen")
        reads = self.hunt("boj-2178", "sh -c 'cat /dev/stdin >/dev/null; echo -1'")["diagnosis"]
        self.assertIn("never depends", reads)
        self.assertNotIn("freopen", reads)

    def test_a_verdict_beyond_the_habits_names_its_doubt(self):
        self.write("cleaner.py", people.CLEANER.right)
        report = self.hunt("boj-4991 --size 5 --beyond-habits", "cleaner.py", inputs=15)
        self.assertEqual(report["doubts"], ["every room has some dirt"])
        self.gridroute("validate boj-4991", report["input"])
        self.assertRegex(self.gridroute("gen aoc-2023-17a --size 2")[0], r"\A(\d\d?\n){1,2}\Z")

    def test_square_floors_shrink(self):
        self.write("cubes.toml", (ROOT / "problems/boj-6593.toml").read_text()
                   .replace("judge =", 'habits = ["square"]\njudge ='))
        report = self.hunt("cubes.toml --size 8 --shrink-seconds 600", "echo 1")
        self.assertEqual(report["input"].split()[:3], ["2", "1", "1"])

    def test_a_diagnosis_that_is_cut_short_says_so(self):
        # After one time-out the runs get less time than Python needs to start on a busy machine.
        self.write("slow.sh", "read size\n[ \"$size\" = '1 2' ] && echo -1 || sleep 60")
        self.write("corridor.toml", (ROOT / "problems/boj-2206.toml").read_text()
                   .replace("H = [1, 1000], W = [1, 1000]", "H = [1, 1], W = [2, 9]"))
        out, _ = self.gridroute("hunt corridor.toml --json --seed 1 --time-limit 1 --seconds 600 "
                                "--shrink-seconds 0 -- sh slow.sh", status=1)
        report = json.loads(out)
        self.assertEqual((report["mistake"], report["cut_short"]), (None, True))
        self.assertIn("cut short", report["diagnosis"])

    def test_a_forgotten_variable_shows_its_rival(self):
        self.write("order.cpp", SUBJECTS["order.cpp"].wrong)
        out, _ = self.gridroute("hunt boj-14442 --seed 1 --seconds 600 --shrink-seconds 600 "
                                "-o why.svg -- order.cpp", status=1)
        self.assertRegex(" ".join(out.split()),
                         r"Rival: In row \d, column \d, .*breaks left: 0.*breaks left: 1")
        self.assertRegex(out, r"cost (\d); the judge counts cells: \d")
        self.assertIn("The rival arrival", (self.folder / "why.svg").read_text())

    def test_jumps_are_numbered_in_the_terminal(self):
        out, _ = self.gridroute("solve --problem boj-1600 - --draw",
                                "1\n5 2\n0 0 1 1 0\n0 0 0 1 0\n")
        self.assertRegex(out, r":1↓\n.*~1 ")


class TestSets(ProgramTest):
    def test_the_manifest_says_what_each_test_catches(self):
        self.write("exactly.cpp", SUBJECTS["exactly.cpp"].wrong)
        self.write("right.cpp", people.WALLS.right)
        out, _ = self.gridroute("gen boj-14442 --seed 1 --count 20 --size 40 --out set "
                                "--format kattis --wrong exactly.cpp --wrong right.cpp")
        self.assertRegex(out, r"1 of 2 caught\n +exactly.cpp +fails.*\n +right.cpp +passes")
        tests = json.loads((self.folder / "set/gridroute-manifest").read_text())["tests"]
        for test in tests:
            folder = "sample" if test["sample"] else "secret"
            self.assertTrue((self.folder / "set/data" / folder / f"{test['name']}.in").exists())
            if test["cells"] <= 120:
                self.assertEqual("exact-budget" in test["mistakes"], test["programs"] != [])
        self.assertEqual([test["mistakes"] for test in tests if test["sample"]], [[], []])
        self.assertEqual(sum(test["cells"] == 40 * 40 for test in tests), 3)

    def test_the_only_test_is_secret_and_of_the_largest_size(self):
        self.gridroute("gen boj-2178 --seed 1 --count 1 --out set --format kattis")
        (test,) = (self.folder / "set").glob("data/*/*.in")
        self.assertEqual((test.parent.name, test.read_text()[:8]), ("secret", "100 100\n"))

    def test_a_wrong_program_that_does_not_compile_writes_nothing(self):
        self.write("broken.py", "def (")
        self.assert_error("gen boj-2178 --out set --wrong broken.py", None, "does not compile")
        self.assertFalse((self.folder / "set").exists())
