import os
import resource
import unittest

from harness import ProgramTest, capped, lines, needs_memory_cap

EVERY_COMMAND = [
    "--help",
    "--version",
    "solve break-a-wall.txt",
    "solve break-a-wall.txt --json",
    "answer boj-2206 break-a-wall.txt",
    "answer boj-2206 break-a-wall.txt --stats",
    "field break-a-wall.txt",
    "field break-a-wall.txt --json",
    "check break-a-wall.txt --route DD",
    "batch break-a-wall.txt queries",
    "gen boj-2206 --seed 1",
    "validate boj-2206 break-a-wall.txt",
    "problems",
    "manual",
]


class BadUsage(ProgramTest):
    def test_messages_name_the_word_at_fault(self):
        for command, part in [
            ("slove map", "did you mean solve?"),
            ("solve", "MAP is missing"),
            ("solve a b", "unexpected argument 'b'"),
            ("solve - --braeks 1", "did you mean --breaks?"),
            ("solve - --breaks", "--breaks needs a value"),
            ("solve - -o", "-o needs a value"),
            ("solve - --breaks 1 --breaks 2", "--breaks is given more than once"),
            ("solve - --breaks -1", "not '-1'"),
            ("solve - --breaks 1.5", "not '1.5'"),
            ("solve - --breaks ''", "not ''"),
            ("solve - --max-run 0", "1 or more"),
            ("solve - --min-run 99999999999999999999", "to 9223372036854775807"),
            ("solve - --json=no", "--json takes no value"),
            ("solve - --facing north", "up, down, left, right"),
            ("solve - --from 3", "--from"),
            ("solve - --to 0,1 --return", "--return"),
            ("solve - --from 0,1 --from 0,2 --return", "only one --from"),
            ("solve - --via 3", "--via"),
            ("solve - --arrive north", "up, down, left, right"),
            ("solve - --corners two", "never, one, always"),
            ("solve - --walker-size 0", "or two as in 2x3"),
            ("solve - --portal-cost -1", "not '-1'"),
            ("solve - --holding a", "not a key"),
            ("solve - --timeout 1s", "--timeout takes a number of 0 or more"),
            ("field - --max-cost nan", "not 'nan'"),
            ("solve - --legend walls", "--legend"),
            ("solve - --threshold 256", "from 0 to 255"),
            ("solve - --max-memory 4X", "not '4X'"),
            ("solve - --max-memory 0", "not '0'"),
            ("solve - --problem boj-2206 --legend wall=x", "cannot go with --problem"),
            ("answer boj-2260", "did you mean boj-2206?"),
            ("batch - q --threads 0", "--threads"),
            ("hunt boj-2206 mine.py", "hunt boj-2206 -- mine.py"),
            ("completion tcsh", "bash, zsh, fish"),
        ]:
            # Standard input stays open and empty: the error must not wait for the map.
            reader, writer = os.pipe()
            with self.subTest(command):
                self.assert_error(command, None, part, stdin=reader)
            os.close(reader)
            os.close(writer)

    def test_no_arguments_give_help_on_standard_error(self):
        self.assertEqual(self.gridroute("", status=2), ("", self.gridroute("--help")[0]))

    def test_two_dashes_end_the_options(self):
        self.write("--json", "S.G\n")
        self.assertIn("Route:", self.gridroute("solve -- --json")[0])

    def test_an_unknown_instruction_set(self):
        self.write("queries", "0,0 1,1\n" * 9)
        for command in ("solve break-a-wall.txt", "batch break-a-wall.txt queries"):
            self.assert_error(command, None, "error: GRIDROUTE_ISA", env={"GRIDROUTE_ISA": "mmx"})


class BadInput(ProgramTest):
    def test_one_message_gives_the_file_and_the_place(self):
        for command, text, place in [
            ("solve bad.txt", "S../.?./..G", "line 2, column 2"),
            ("solve bad.txt", "S../.S./..G", "line 2, column 2"),
            ("solve bad.txt", "S.../../...G", "line 2"),
            ("answer boj-2206 bad.txt", "2 2/00/0x", "line 3, column 2"),
            ("answer boj-2206 bad.txt", "3 2/000/000", "line "),
            ("answer boj-1175 bad.txt", "1 4/SCCC", "line 2, column 4"),
        ]:
            with self.subTest(text):
                self.write("bad.txt", lines(text))
                self.assert_error(command, None, "bad.txt", "bad.txt: " + place)

    def test_files_that_hold_no_map(self):
        self.write("nothing", "")
        (self.folder / "maps").mkdir()
        for name in ("nothing", "maps", "missing.txt"):
            self.assert_error(f"solve {name}", None, name)

    def test_senseless_requests(self):
        for rules in ("--min-run 4 --max-run 2", "--to 5,5", "--from 0,1",
                      "--step-cost 9223372036854775807"):
            with self.subTest(rules):
                self.assert_error(f"solve - {rules}", "S#G\n")

    def test_users_text_cannot_drive_the_terminal(self):
        for words in (["solve", "\x1b[2J\n"], ["\x1b[2J\n"], ["solve", "-", "--to", "\x1b[2J\n"]):
            self.assert_error(words, "", r"\x1b[2J")
        out, _ = self.gridroute(["solve", "-", "-o", "\x1b[2J.svg"], "SG\n")
        self.assertNotIn("\x1b", out)


class Limits(ProgramTest):
    def test_too_many_targets(self):
        self.assert_error("solve -", "S" + "C" * 40, "40 targets", status=3)

    def test_memory_sizes(self):
        grid = lines("/".join(["." * 300] * 300))
        for size in ("1K", "1024", "0.001MiB"):
            self.assert_error(f"solve - --turn-cost 1 --max-memory {size}", grid, status=3)
        for size in ("256M", "1GiB", "0.5gb"):
            self.gridroute(f"solve - --turn-cost 1 --max-memory {size}", grid)

    @needs_memory_cap
    def test_running_out_of_memory(self):
        grid = lines("/".join(["." * 2000] * 2000))
        self.assert_error("solve - --turn-cost 1 --max-run 9 --diagonal octile", grid, "memory",
                          status=3, preexec_fn=capped(resource.RLIMIT_AS, 48 << 20))

    @needs_memory_cap
    def test_an_endless_input(self):
        with open("/dev/zero") as zeros:
            self.assert_error("solve -", None, status=3, stdin=zeros,
                              preexec_fn=capped(resource.RLIMIT_AS, 128 << 20))


class LostOutput(ProgramTest):
    def assert_every_command_fails(self, cause, **options):
        self.write("queries", "0,0 1,1\n" * 2000)
        for command in EVERY_COMMAND:
            with self.subTest(command):
                _, err = self.gridroute(command, status=2, **options)
                self.assertEqual(err.count("cannot write to standard output: " + cause), 1)

    @unittest.skipUnless(os.path.exists("/dev/full"), "there is no /dev/full")
    def test_a_full_disk(self):
        with open("/dev/full", "w") as full:
            self.assert_every_command_fails("No space left", stdout=full)

    def test_a_closed_pipe(self):
        reader, writer = os.pipe()
        os.close(reader)
        self.assert_every_command_fails("Broken pipe", stdout=writer)
        os.close(writer)

    def test_a_picture_that_does_not_fit_keeps_the_old_one(self):
        self.write("route.svg", "old")
        self.assert_error("solve delivery.txt -o route.svg", None, "route.svg",
                          preexec_fn=capped(resource.RLIMIT_FSIZE, 100))
        self.assertEqual((self.folder / "route.svg").read_text(), "old")
