"""NumPy arrays, other coordinates, and advice that must work."""

import functools
import json
import re
import resource
import shutil
import signal
import struct
import time
import unittest

from harness import ROOT, ProgramTest, capped, needs_memory_cap


class Formats(ProgramTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(ROOT / "tests/cli/images", self.folder, dirs_exist_ok=True)

    def save(self, name, data):
        (self.folder / name).write_bytes(data)

    def costs(self, words):
        return self.objects(f"field {words} --from 0,0")[0]["costs"]

    def advised(self, words, pattern, text=None):
        """The cost after following the advice that matches `pattern`."""
        with self.start("solve " + words) as process:
            _, err = process.communicate(text)
        advice = re.search(f"give [^;]*?({pattern})", err)
        self.assertTrue(advice, err)
        return self.objects(f"solve {words} {advice[1]}", text)[0]["cost"]


class FlagsInTheFile(Formats):
    MAP = "# gridroute --legend 'wall=w' --breaks 1 --from 0,0 --to 0,2\n.w.\n...\n"

    def test_they_count_however_the_file_was_saved(self):
        for encoding in "utf-8", "utf-8-sig", "utf-16":
            for line_end in "\n", "\r\n":
                self.save("m.txt", self.MAP.replace("\n", line_end).encode(encoding))
                self.assertEqual(self.objects("solve m.txt")[0]["cost"], 2, encoding)

    def test_a_given_flag_takes_the_place_of_the_file_s(self):
        self.assertEqual(self.objects("solve - --breaks 0", self.MAP)[0]["cost"], 4)
        self.assertEqual(self.objects("solve - --to 1,0", self.MAP)[0]["cost"], 1)

    def test_they_name_no_file(self):
        for flag in "--output", "--rules", "--closed":
            self.assert_error("solve -", f"# gridroute {flag} a.txt\nS.G\n", flag, "is no flag")


class NumPy(Formats):
    def array(self, kind, data, shape="(2, 3)", by_column=False):
        header = f"{{'descr': '{kind}', 'fortran_order': {by_column}, 'shape': {shape}, }}\n"
        size = struct.pack("<H", len(header))
        self.save("a.npy", b"\x93NUMPY\1\0" + size + header.encode() + data)

    def test_every_type_and_order(self):
        for kind, code in ("|u1", "B"), ("<i2", "h"), (">i4", "i"), ("<u8", "Q"), ("<f2", "e"), \
                (">f4", "f"), ("<f8", "d"):
            layout = f"{kind[0].replace('|', '<')}6{code}"
            for by_column, cells in (False, (1, 200, 3, 20, 1, 4)), (True, (1, 20, 200, 1, 3, 4)):
                self.array(kind, struct.pack(layout, *cells), by_column=by_column)
                self.assertEqual(self.costs("a.npy"), [[0, 200, 28], [20, 21, 25]], kind)
        self.array("|b1", bytes([0, 1, 0, 0, 0, 0]), "(2, 3, 1)")
        self.assertEqual(self.costs("a.npy"), [[0, None, 4], [1, 2, 3]])
        self.array("|i1", struct.pack("6b", 1, -1, 1, 1, 1, 1))
        self.assertEqual(self.costs("a.npy --values wall=-1"), [[0, None, 4], [1, 2, 3]])
        for kind, code in ("<f2", "e"), ("<f4", "f"):
            self.array(kind, struct.pack(f"<6{code}", 1, 0.1, 1, 1, 1, 1))
            self.assertEqual(self.costs("a.npy --values wall=0.1"), [[0, None, 4], [1, 2, 3]])

    def test_a_field_can_be_read_again(self):
        self.gridroute("field - -o a.npy", "S5#\n999\n")
        self.assertEqual(self.costs("a.npy --values cost=0"), [[0, 5, None], [9, 19, 42]])

    def test_refusals(self):
        for kind, shape, words, status in (
            ("<c8", "(2, 3)", "type is '<c8'", 2), ("|u1", "(1, 2, 3, 4)", "shape", 2),
            ("|u1", "(9000, 9000)", "its shape needs 81000000", 2),
            ("|u1", "(99999999999, 99999999999)", "passes the limit", 3),
        ):
            self.array(kind, bytes(6), shape)
            self.assert_error("solve a.npy", None, words, status=status)


class Advice(Formats):
    def test_it_works_when_followed(self):
        flags = r"(?:--[\w-]+ [^ ;\n]+?(?= |;|\n|, ) ?)+"
        for words, text, pattern, cost in (
            ("-", "[[1, 1, 0], [0, 1, 1]]", "--legend open=1 --legend wall=0", 3),
            ("- --from 0,1", "110\n011\n", "--legend open=1 --legend wall=0", 2),
            ("-", "0 255 0\n0 0 0\n", flags, 3),
            ("-", "255 255 0\n0 255 255\n", "--values wall=0 --values open=255", 3),
            ("-", "3 3 1\n1 2 3\n4 5 6\n7 8 9\n", flags, 20),
            ("- --to 0,2", "2 3 1\n010\n000\n", "--breaks 1", 2),
            ("-", "1,5,5\n2,7,7\n3,9,9\n4,2,2\n", flags, 20),
            ("-", "0 100 -1\n0 0 0\n", flags, 3),
            ("-", "S # #\n    G\n", flags, 3),
            ("-", "g = \'\'\'\n2 2\n4 5\n6 7\'\'\'\n", flags, 12),
            ("-", "0,1,2\n0,1,0\n0,0,0\n", "--skip-lines 1", 3),
            ("-", "+-+-+\n|S|G|\n+ + +\n|   |\n+-+-+\n", flags, 3),
            ("-", "o-o-o\n|S|G|\no o o\n|   |\no-o-o\n", flags, 3),
            ("- --to 0,2", "-1,212,-1\n-1,-1,-1\n", "--format tiled", 4),
            ("margin.png --from 1,2 --to 9,8", None, flags, 30),
            ("margin.png --margin solid", None, flags, 30),
            ("coloured-marks.png", None, flags, 14),
        ):
            with self.subTest(words, text=text):
                self.assertEqual(self.advised(words, pattern, text), cost)

    def test_a_scenario_shows_its_moves(self):
        self.write("a.scen", "version 1\n0\ta.map\t2\t2\t0\t0\t1\t1\t1.414\n")
        self.write("four.scen", "version 1\n0\ta.map\t2\t2\t0\t0\t1\t1\t2\n")
        for words, cost in ("a.scen", "1.414"), ("a.scen --diagonal none", "2"), ("four.scen", "2"):
            self.assertEqual(self.gridroute("batch - " + words, "..\n..\n")[0], f"0,0 1,1 {cost}\n")

    @needs_memory_cap
    def test_too_many_queries_for_the_memory(self):
        self.write("queries", "0,0 0,1\n" * 4_000_000)
        self.assert_error("batch - queries", "..\n", "too many queries", "split the file", status=3,
                          preexec_fn=capped(resource.RLIMIT_AS, 150 << 20))


class Coordinates(Formats):
    MAP = "..#.\n....\n"

    def test_x_comes_first_everywhere_but_in_json_paths(self):
        trip = "- --coordinates xy --from 1,0 --to 3,0"
        (result,) = self.objects("solve " + trip, self.MAP)
        self.assertEqual(result["points"], [[col, row] for row, col in result["path"]])
        self.assertEqual(result["points"][-1], [3, 0])
        self.assertIn("from 1,0 to 3,0", self.gridroute("solve " + trip, self.MAP)[0])
        self.write("route.json", json.dumps(result))
        self.write("route.py", str([tuple(point) for point in result["points"]]))
        for route in "route.json", "route.py":
            self.gridroute(f"check {trip} --route {route}", self.MAP)
        self.assertIn("from 1,0 to 2,0", self.gridroute(f"check {trip} --route RR", self.MAP, 1)[0])
        solve = "solve - --coordinates xy --to "
        self.assertIn("goal at 2,0", self.gridroute(solve + "2,0", self.MAP, 1)[0])
        self.assert_error(solve + "1,3", self.MAP, "1,3 is off", "x comes first")

    def test_the_flag_overrules_a_heading(self):
        self.write("queries", "x1,y1,x2,y2\n0,0,0,1\n")
        for order, goal in ("", [1, 0]), ("xy", [1, 0]), ("rows", [0, 1]):
            flag = order and "--coordinates " + order
            (result,) = self.objects(f"batch - queries {flag}", self.MAP)
            self.assertEqual((result["to"], "notes" in result), (goal, False))


class Interrupts(Formats):
    def assert_leaves_nothing(self, words):
        """Stops the program while a hidden file exists, and interrupts it there."""
        for _ in range(20):
            shutil.rmtree(self.folder / "out", ignore_errors=True)
            (self.folder / "out").mkdir()
            # A shell's background job starts with the signal ignored.
            heed = functools.partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
            with self.start(words, preexec_fn=heed) as process:
                while process.poll() is None and not self.hidden():
                    pass
                process.send_signal(signal.SIGSTOP)
                time.sleep(0.05)
                was_caught = bool(self.hidden())
                process.send_signal(signal.SIGINT)
                process.send_signal(signal.SIGCONT)
                process.communicate()
            self.assertEqual(self.hidden(), [])
            if was_caught:
                return self.assertEqual(process.returncode, -signal.SIGINT)
        self.skipTest("the machine is too busy to catch the program while it writes")

    def hidden(self):
        return [path for path in (self.folder / "out").iterdir() if path.name.startswith(".")]

    def test_gen(self):
        self.assert_leaves_nothing("gen boj-2178 --seed 1 --size 7 --count 60 --out out")

    def test_output(self):
        self.write("wide", ("." * 1000 + "\n") * 1000)
        self.assert_leaves_nothing("field wide -o out/a.npy")


if __name__ == "__main__":
    unittest.main()
