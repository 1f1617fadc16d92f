"""No output replaces a file that the run read, and several outputs are written all or none."""

import os
import resource
import shutil
import subprocess

from harness import ROOT, ProgramTest, capped

STEPS = 'format = 1\n[[move]]\nby = "step"\n'
# It has several cases, and more than one best route.
ERRANDS = '''format = 1
input = """
H W
map
"""
cases = "counted"
limits = { H = [1, 6], W = [1, 6] }
cells = { open = ".", wall = "#", start = "A", goal = "B" }
answer = { found = "Case {case}: {moves}", none = "Case {case}: stuck" }
'''
ALWAYS_WRONG = "hunt boj-2178 --seed 1 --shrink-seconds 0 --time-limit 60"


class Outputs(ProgramTest):
    def files(self):
        return {path: path.is_file() and path.read_bytes() for path in self.folder.rglob("*")}

    def assert_refused(self, command, part, **options):
        before = self.files()
        _, err = self.gridroute(command, status=2, **options)
        self.assertIn(part, err)
        self.assertEqual(self.files(), before, command)


class Files(Outputs):
    def test_nothing_that_was_read_is_replaced(self):
        self.write("room.png", "P2 3 1 255 254 254 254")
        self.write("room.yaml", "image: room.png\nresolution: 0.5\norigin: [0, 0, 0]\n"
                                "occupied_thresh: 0.65\nfree_thresh: 0.196\n")
        self.write("rules.svg", STEPS)
        self.write("problem.svg", (ROOT / "problems/boj-2178.toml").read_text())
        self.write("input.txt", "2 2\n11\n11\n")
        self.write("mine.sh", "echo 0")
        self.write("brute.sh", "echo 1")
        (self.folder / "link.png").symlink_to("room.png")
        os.link(self.folder / "room.png", self.folder / "twin.png")
        for command in (
            "solve room.yaml -o new.svg -o room.png", "field room.yaml -o new.csv -o link.png",
            "solve room.yaml -o twin.png", f"solve link.png -o {self.folder}/./room.png",
            "solve delivery.txt --rules rules.svg -o rules.svg",
            "solve input.txt --problem problem.svg -o problem.svg",
            "hunt problem.svg --save problem.svg -- sh mine.sh",
            "hunt boj-2178 --save mine.sh -- sh mine.sh",
            "hunt boj-2178 --save mine.sh -- sh -c 'sh mine.sh'",
            "hunt boj-2178 --reference 'sh brute.sh' --save brute.sh -- sh mine.sh",
        ):
            self.assert_refused(command, "this run reads it")
        with (self.folder / "room.png").open() as image:
            self.assert_refused("solve - -o room.png", "as standard input", stdin=image)

    def test_one_file_is_not_two_outputs(self):
        (self.folder / "link.png").symlink_to("a.svg")
        for command in ("solve delivery.txt -o a.svg -o link.png",
                        "field delivery.txt -o a.csv -o ./a.csv",
                        f"{ALWAYS_WRONG} --save a.svg -o a.svg -- echo 0"):
            self.assert_refused(command, "it is also the output")
        with (self.folder / "a.csv").open("w") as out:
            self.assert_refused("field delivery.txt -o a.csv", "standard output", stdout=out)

    def test_all_outputs_are_written_or_none(self):
        for name in "old.svg", "old.csv", "old.in":
            self.write(name, "old")
        self.gridroute("gen boj-2178 --seed 1 --count 2 --size 3 --out set")
        # Only a page, the largest test and a validator are past this size.
        full = {"preexec_fn": capped(resource.RLIMIT_FSIZE, 9_000)}
        for command in ("solve delivery.txt -o new.png -o old.svg -o a.html",
                        "field delivery.txt -o new.npy -o old.csv -o a.html",
                        f"{ALWAYS_WRONG} --size 3 --save old.in -o a.html -- echo 0",
                        "gen boj-2178 --seed 1 --count 2 --out set --force",
                        "gen boj-2178 --seed 1 --count 2 --size 3 --out new/set --format kattis"):
            self.assert_refused(command, "File too large", **full)


class Packages(Outputs):
    def gen(self, problem, more=""):
        return f"gen {problem} --seed 1 --count 3 --size 4 --out set --format kattis {more}"

    def status(self, validator, text, *words):
        """Of a copy of the validator, which can reach nothing else of the package."""
        copy = self.folder / "copy"
        if not (copy / validator).exists():
            shutil.copytree(self.folder / "set" / validator, copy / validator)
            subprocess.run([copy / validator / "build"], check=True, capture_output=True)
        return subprocess.run([copy / validator / "run", *words], input=text, text=True,
                              cwd=self.folder, capture_output=True).returncode

    def test_the_validators_judge_as_the_format_asks(self):
        self.write("errands.toml", ERRANDS)
        self.gridroute(self.gen("errands.toml"))
        (self.folder / "errands.toml").unlink()
        self.assertEqual((self.folder / "set/problem.yaml").read_text(), "validation: custom\n")
        valid = "2\n2 3\nA.#\n.B.\n1 3\nA#B\n"
        for text, status in (valid, 42), (valid + " ", 43), (valid.replace("B", "."), 43), ("", 43):
            self.assertEqual(self.status("input_validators/gridroute", text), status, text)

        self.write("a.in", valid)
        self.write("a.ans", "Case 1: RD\nCase 2: stuck\n")
        checker = "output_validators/gridroute"
        for route, status in ("RD", 42), ("DR\r\n", 42), ("DRRL", 43), ("RR", 43), ("", 43):
            self.assertEqual(self.status(checker, f"Case 1: {route} Case 2: stuck", "a.in", "a.ans",
                                         "./"), status, route)
        self.assertIn("route", (self.folder / "judgemessage.txt").read_text())
        for output in "", "Case 1: DR", "Case 1: DR Case 2: RR", "Case 1: DR Case 2: stuck 1":
            self.assertEqual(self.status(checker, output, "a.in", "a.ans", "./"), 43, output)
        self.assertEqual(self.status(checker, "", "a.ans", "a.ans", "./"), 2)

    def test_validate_judges_an_output_without_an_answer_file(self):
        self.write("a.in", "2 2\nA.\n.B\n")
        for output, status in ("YES 2 RD", 0), ("YES 2 DR", 0), ("YES 4 DURD", 1), ("NO", 1):
            self.gridroute("validate cses-1193 a.in --got -", output, status)
        self.assert_error("validate cses-1193 --got -", "", "standard input")
        self.assert_error("validate cses-1193 a.in --expected a.in", None, "needs --got")

    def test_another_set_is_replaced_only_when_asked(self):
        self.gridroute("gen boj-2206 --seed 1 --count 2 --size 3 --out set")
        self.assert_refused(self.gen("cses-1193"), "gridroute-manifest exists")
        for test in self.folder.glob("set/0*"):
            test.unlink()
        self.gridroute(self.gen("cses-1193", "--force"))
        self.assert_refused("gen boj-2206 --count 2 --size 3 --out set", "manifest exists")
        self.assert_refused(self.gen("set/input_validators/gridroute/problem.toml", "--force"),
                            "this run reads it")
        self.gridroute(self.gen("boj-2178", "--force"))
        self.assertEqual(list(self.folder.glob("set/output_validators/*")), [])
        self.assertEqual((self.folder / "set/problem.yaml").read_text(), "validation: default\n")

    def test_the_setters_own_files_stay(self):
        (self.folder / "set").mkdir()
        self.write("set/problem.yaml", "name: Mine\n# validation: custom\n")
        self.assert_refused(self.gen("cses-1193"), "needs the line 'validation: custom'")
        self.write("set/problem.yaml", "name: Mine\nproblem_format_version: 2023-07-draft\n")
        self.gridroute(self.gen("cses-1193"))
        self.assertTrue((self.folder / "set/output_validator/run").exists())

        self.write("set/problem.yaml", "name: Mine\nvalidation: custom\n")
        (self.folder / "set/output_validators").mkdir()
        self.write("set/output_validators/mine.cpp", "")
        self.gridroute(self.gen("cses-1193", "--force"))
        self.assertEqual([path.name for path in self.folder.glob("set/output_validator*/*")],
                         ["mine.cpp"])
        self.assertIn("Mine", (self.folder / "set/problem.yaml").read_text())
