"""The problem files and the test sets that were stored with commit bfaf0ad.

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


class Stored(unittest.TestCase):
    def out(self, *words, status=0):
        done = subprocess.run([PROGRAM, *words], capture_output=True, text=True, timeout=300)
        self.assertEqual(done.returncode, status, f"{done.args}\n{done.stdout}{done.stderr}")
        return done.stdout

    def test_each_file_takes_the_tests_that_its_manifest_lists(self):
        files = sorted(HERE.glob("problems/*.toml"))
        self.assertEqual(len(files), 14)
        for file in files:
            folder = HERE / "sets" / file.stem
            tests = json.loads((folder / "gridroute-manifest").read_text())["tests"]
            self.assertEqual(len(tests), 3)
            for test in tests:
                with self.subTest(f"{file.stem} {test['name']}"):
                    given = folder / f"{test['name']}.in"
                    self.out("validate", file, given)
                    # Where the answer is a route, any that is as good will do.
                    lines = 2 if "{moves}" in file.read_text() else None
                    self.assertEqual(self.out("answer", file, given).splitlines()[:lines],
                                     given.with_suffix(".out").read_text().splitlines()[:lines])

    def test_gen_knows_its_set_and_replaces_only_that(self):
        with tempfile.TemporaryDirectory() as scratch:
            folder = shutil.copytree(HERE / "sets/robot", Path(scratch, "set"))
            (folder / "notes.txt").write_text("mine")
            words = "gen", HERE / "problems/robot.toml", "--size=6", "--count=2", "--out", folder
            self.out(*words, status=2)
            self.out(*words, "--force")
            self.assertEqual(len(list(folder.glob("*.in"))), 2)
            self.assertEqual((folder / "notes.txt").read_text(), "mine")


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
