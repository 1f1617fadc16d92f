"""What a file means on an ordinary map, and where problem files meet the flags."""

import csv
import shlex
import shutil

from harness import ROOT, ProgramTest, lines

INPUTS = ROOT / "tests/cli/inputs/rules"
LAYOUT = "input = 'map'\nlimits = {H = [1, 9], W = [1, 9]}\n"


class Index(ProgramTest):
    def test_each_case_has_its_right_result(self):
        shutil.copytree(INPUTS, self.folder, dirs_exist_ok=True)
        with open(INPUTS / "INDEX.tsv", newline="") as index:
            cases = list(csv.reader(index, delimiter="\t", quoting=csv.QUOTE_NONE))[1:]
        for command, status, result in cases:
            with self.subTest(command):
                out, err = self.gridroute(shlex.split(command), status=int(status))
                self.assertIn(result, out + err)
                self.assertNotIn("note", err)


class OnAnOrdinaryMap(ProgramTest):
    def cost(self, declared, grid, flags="", status=0):
        self.write("file.toml", "format = 1\n" + declared)
        return self.solved(f"--rules file.toml {flags}", grid, status).get("cost")

    def assert_costs(self, *cases):
        for declared, grid, flags, cost in cases:
            with self.subTest(f"{declared} on {grid} {flags}"):
                self.assertEqual(self.cost(declared, grid, flags, status=int(cost is None)), cost)

    def assert_refused(self, declared, grid, flags, *parts):
        self.write("file.toml", "format = 1\n" + declared)
        self.assert_error(f"solve - --rules file.toml {flags}", lines(grid), *parts)

    def test_moves_see_the_numbers_as_they_were_written(self):
        by_to = "move = [{by = 'step', cost = 'to'}]"
        gentle = "move = [{by = 'step', when = 'abs(to - from) <= 0.5'}]"
        self.assert_costs(
            (by_to, "1,0.25,1.5", "", 1.75),
            (by_to, "1,5000000000,1", "", 5000000001),
            (by_to, "1,250,7", "--values open=0..1000", 257),
            (by_to, "1,-1,1/2,30,4", "--values wall=-1 --format rows", 36),
            (gentle, "1,1.5,2", "", 3.5),
            (gentle, "1,1.75,2", "", None),
            ("move = [{by = 'step', when = 'to > 100'}]", "1,500,101", "", 601),
            ("move = [{by = 'step', when = 'to > 100'}]", "1,500,100", "", None),
            (
                "move = [{by = 'step'}, {by = 'wait', cost = 5}]",
                "1,9,1/1,3,1",
                "--walker-size 2 --format rows",
                9,
            ),
        )
        self.assert_refused(
            "state.a.values = 9\nmove = [{by = 'step', set.a = 'to'}]", "1,1.5", "", "comes to 1.5"
        )
        self.assert_refused(
            "move = [{by = 'step', when = \"to != 'G'\"}]", "S,71,G", "", "71", "'G'"
        )

    def test_moves_to_a_neighbour_keep_to_the_exits_and_longer_ones_leap(self):
        fence = "+--+--+--+/|S    |G |/+--+--+--+"
        self.assert_costs(
            *[
                (f"move = [{{by = {by}}}]", fence, "--format lines", cost)
                for by, cost in [
                    ("'king'", None),
                    ("[[0, 1]]", None),
                    ("'dash'", None),
                    ("[[0, 2]]", 1),
                ]
            ]
        )
        self.assert_costs(
            ("move = [{by = 'slide'}]", "+--+--+--+/|S  G |  |/+--+--+--+", "--format lines", 1)
        )

    def test_dashes_and_slides_go_every_way_that_a_step_does(self):
        self.assert_costs(
            ("move = [{by = 'dash'}]", "S../.../..G", "", 2),
            ("move = [{by = 'dash'}]", "S../.../..G", "--diagonal uniform", 1),
            ("move = [{by = 'slide'}]", "S#./#G#/.#.", "--diagonal uniform --corners always", None),
            ("move = [{by = 'slide'}]", "S../.G#/...", "--diagonal uniform", 1),
        )

    def test_while_guards_the_first_cell_but_does_not_hold_the_walker_back(self):
        cells = "cells.open = '.~x'\n"
        self.assert_costs(
            (cells + "move = [{by = 'dash', while = \"to != 'x'\"}]", "Sx.G", "", None),
            (cells + "move = [{by = 'slide', while = \"from == '~'\"}]", "S~~.G", "", 2),
            (cells + "move = [{by = 'slide', while = \"from == '~' && to != 'x'\"}]", "S~G", "", 1),
            (
                cells + "move = [{by = 'slide', while = \"from == '~' && to != 'x'\"}]",
                "SxG",
                "",
                None,
            ),
        )

    def test_all_that_the_file_says_applies_and_flags_take_precedence(self):
        budget = "limits.K = [0, 9]\nrules.breaks = 'K'\n"
        self.assert_costs(
            ("rules.breaks = 1", "S#G", "--breaks 0", None),
            (budget, "S#G", "--set K=1", 2),
            (budget, "S#G", "--breaks 1", 2),
            ("rules = {arrive = 'up'}", "SG/..", "", 3),
            ("rules = {arrive = 'up'}", "SG/..", "--arrive right", 1),
            ("rules = {walker-size = 2}", ".../.../...", "", 2),
            ("trip.return = true", "S.C.", "--to 0,3", 3),
            ("trip.to = 'border'", "...../..S../...../.....", "", 1),
            ("trip.to = 'farthest'", ".S...", "", 3),
            ("cells = {open = '.', hazard = '*'}", "S.G/.*.", "", None),
            ("cells = {open = '.', hazard = '*'}", "S.G/.*.", "--legend solid=*", 2),
            ("cells = {open = '1', wall = '0'}", "101/111", "--to 0,2", 4),
            ("cells = {open = '0-9'}", "1991", "", 3),
            ("cells = {opens = '0-9'}", "1234", "--legend cost=0-9", 9),
            ("cells = {opens = [0, 99], solid = -1}", "0,40.5,-1/0,70,0", "--format rows", 72),
            ("cells = {open = '.', ends = 'L'}", "L..L.", "", 3),
            (
                "cells = {open = '.', key = 'ab', door = 'AB'}\nrules.holding = 'b'",
                "SBG",
                "--legend key=z --legend door=Z",
                2,
            ),
        )
        self.assert_costs(
            (
                "cells = {open = '.', hazard = 'F'}",
                "+-+-+-+/|S   G|/+-+-+-+/|  F  |/+-+-+-+",
                "--format lines",
                2,
            )
        )

    def test_a_built_in_problem_serves_as_rules(self):
        def solved(problem, flags, grid, status=0):
            return self.solved(f"--rules {ROOT}/problems/{problem}.toml {flags}", grid, status)

        self.assertEqual(solved("boj-2206", "", "0100")["cost"], 3)
        self.assertEqual(solved("boj-7576", "", "1 0 0 0 0 1")["cost"], 2)
        self.assertEqual(
            solved("leetcode-505", "--set r=0 --set c=1 --set R=0 --set C=3", "0000")["cost"], 2
        )
        self.assertIn("T is 2", solved("boj-17836", "--set T=2", "0000", status=1)["hint"])

    def test_what_cannot_apply_is_an_error(self):
        self.assert_refused("move = [{by = 'slide'}]", "S.G", "--turn-cost 1", "--turn-cost")
        self.assert_refused("move = [{by = 'dash'}]", "S.G", "--diagonal octile", "--diagonal")
        self.assert_refused(
            "move = [{by = 'step', cost = 2}]", "S.G", "--average-costs", "--average-costs"
        )
        self.assert_refused("cells.opens = '0-9'", "1,12,1", "", "12", "--values")
        self.assert_refused("limits.K = [0, 9]\nrules.breaks = 'K'", "S.G", "", "--set")
        for problem, flag in (("boj-6593", "--problem"), ("leetcode-505", "--from")):
            self.assert_error(f"solve - --rules {ROOT}/problems/{problem}.toml", "000", flag)

    def test_a_wide_walker_ends_where_it_covers_the_corner(self):
        self.assertEqual(self.solved("--walker-size 2", ".../.../...")["path"][-1], [1, 1])


class AsAProblem(ProgramTest):
    def answer(self, declared, text):
        self.write("file.toml", "format = 1\n" + declared)
        return self.gridroute("answer file.toml", lines(text))[0].strip()

    def test_a_route_needs_somewhere_to_end(self):
        marked = LAYOUT + "answer.found = '{cost}'\ncells = {open = '.', start = 'S'"
        self.assertEqual(self.answer(marked + ", goal = 'G'}\ncounts.G = [0, 2]", "S.."), "-1")
        self.assertEqual(
            self.solved("--problem file.toml", "S..", 1)["hint"], "the map has no goal"
        )
        self.write("file.toml", f"format = 1\n{marked}}}")
        self.assert_error("answer file.toml", "S..", "where the route ends")
        self.assertEqual(self.solved("--problem file.toml --to 0,2", "S..")["answer"], "2")
        given = LAYOUT.replace("'map'", '"r c\\nmap"') + "cells.open = '.'\ntrip.from = 'r c'\n"
        self.assertEqual(self.answer(given + "answer.found = '{cost}'", "1 2/.../..."), "2")

    def test_a_wide_walker_has_room_at_the_ends_that_the_file_chooses(self):
        wide = LAYOUT + "answer.found = '{cost}'\nrules.walker-size = 2\ncells = {open = '.'"
        self.assertEqual(self.answer(wide + "}", ".../.../..."), "2")
        wide += ", start = 'S'}\ntrip.to = "
        self.assertEqual(self.answer(wide + "'farthest'", "S../.../..."), "2")
        self.assertEqual(self.answer(wide + "'border'", "...../...../..S../...../....."), "1")

    def test_reached_counts_the_cells_that_a_slide_passes_and_needs_no_route(self):
        counting = LAYOUT + "answer.found = '{reached}'\ncells = {open = '.', start = 'S'}\n"
        self.assertEqual(self.answer(counting + "move = [{by = 'slide'}]", "S../.../..."), "8")
        odd = "state.a = {values = 2, end = 1}\nmove = [{by = 'step', set.a = '1 - a'}]"
        self.assertEqual(self.answer(counting + odd, "S..."), "2")

    def test_an_answer_prints_a_character_as_one(self):
        choice = LAYOUT + "cells.open = '.'\nanswer.found = \"{cost > 1 ? 'y' : cost ? 'n' : 0}\""
        self.assertEqual(
            [self.answer(choice, text) for text in ("...", "..", ".")], ["y", "n", "0"]
        )
        self.write("file.toml", "format = 1\n" + choice.replace("'n'", "'a' + cost"))
        self.assert_error("answer file.toml", "..", "line 5", "quoted character")

    def test_an_answer_keeps_the_fraction_that_a_flag_brings(self):
        self.assertEqual(
            self.solved("--problem boj-2206 --diagonal octile", "2 2/00/00")["answer"], "2.414"
        )

    def test_a_batch_replaces_all_the_starts(self):
        self.write("map", lines("4 1/1 0 0 1"))
        self.assertEqual(
            self.gridroute("batch map - --problem boj-7576", "0,0 0,2\n")[0], "0,0 0,2 2\n"
        )

    def test_the_limits_hold_while_a_case_is_set_up(self):
        self.write("fire", lines("2 3/J.F/..."))
        self.write("heights.toml", "format = 1\nmove = [{by = 'step', when = 'to > from'}]")
        self.assert_error(
            "check fire --problem boj-4179 --route D --timeout 0", None, "--timeout", status=3
        )
        self.assert_error(
            "check - --rules heights.toml --route R --timeout 0", "23", "--timeout", status=3
        )
        self.assert_error(
            "check - --rules heights.toml --route D --max-memory 5", "234", "--max-memory", status=3
        )
