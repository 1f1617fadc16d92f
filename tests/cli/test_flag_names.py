"""The program names options by their flags, and cells as the user does."""

import re
import unittest

from harness import ROOT, ProgramTest, lines


class FlagNames(ProgramTest):
    def assert_says(self, command, grid, status, words):
        out, err = self.gridroute(command, lines(grid), status)
        self.assertIn(words, out + err)
        self.assertNotIn("::", out + err)

    def test_each_way_to_the_user_is_translated(self):
        self.write("queries", "0,0 0,2\n")
        for command, grid, status, words in [
            ("solve - --min-run 3 --max-run 2", "S.G", 2, "--min-run 3 is more than --max-run 2"),
            ("solve -", "S?G", 2, "'?'; --legend can give it a meaning"),
            ("solve -", "002/000", 2, "with --legend, such as --legend cost=0-9"),
            ("solve -", "2 2/1 1/1 1", 2, "give --format sized or --format rows"),
            ("solve -", "2 2 7/00/00", 2, "give --problem for a judge's input, --breaks 7"),
            ("solve - --max-run 1", "S.G", 1, "without --max-run"),
            ("solve - --max-run 1 --json", "S.G", 1, "without --max-run"),
            ("solve - --max-memory 1", "S.G", 3, "raise --max-memory"),
            ("answer boj-2206 --max-memory 1", "1 3/000", 3, "raise --max-memory"),
            ("check - --route RR", "S#G", 1, "no break left (--breaks)"),
            ("check - --route RR --json", "S#G", 1, "no break left (--breaks)"),
            ("check - --route RR --max-memory 1", "S.G", 3, "raise --max-memory"),
            ("batch - queries --max-memory 1 --json", "...", 3, 'raise --max-memory"}'),
            ("gen nonsense", "", 2, "'gridroute problems' lists them"),
        ]:
            with self.subTest(command):
                self.assert_says(command, grid, status, words)

    def test_a_caption_is_translated(self):
        self.gridroute("solve - --max-run 1 -o none.svg", "S.G\n", 1)
        self.assertIn("--max-run", (self.folder / "none.svg").read_text())

    def test_the_users_own_text_is_left_alone(self):
        self.write("Marks::from", "..G\n")
        self.assert_error("solve Marks::from", None, "error: Marks::from: ", "give --from")
        self.assert_error("solve Rules::breaks", None, "cannot read Rules::breaks")
        self.assert_error("answer Marks::to", None, "'Marks::to'", "'gridroute problems'")
        _, err = self.gridroute("solve -", "Ann's map of 'Marks::to' and Rules::breaks\nS.G\n")
        self.assertIn("Ann's map of 'Marks::to' and Rules::", err)

    def test_a_picture_has_one_kind_of_coordinates(self):
        command = "solve - --coordinates xy --from 0,0 --to 3,1 --or-nearest -o near.svg"
        out, _ = self.gridroute(command, lines("..#./..#."), 1)
        self.assertIn("the goal at 3,1 ", out)
        picture = (self.folder / "near.svg").read_text()
        self.assertEqual(set(re.findall(r"at (\d+,\d+)", picture)), {"1,3", "1,1"})
        self.assertIn("row,col", picture)

    def test_numbers_that_are_no_cells_are_left_alone(self):
        self.write("map 1,2.txt", "S?G\n")
        self.assert_error("solve 'map 1,2.txt' --coordinates xy", None, "map 1,2.txt: line 1")

    def test_no_message_spells_an_option_out(self):
        sources = {*ROOT.glob("src/**/*.[ch]pp")} - {*ROOT.glob("src/core/messages/*")}
        fields = {
            field
            for source in sources
            for literal in re.findall(r'"(?:[^"\\\n]|\\.)*"', source.read_text())
            for field in re.findall(r"\b[A-Z]\w+::\w+", literal)
        }
        # One is for RuleFile::add_to, which only C++ has, and the other is Rust's.
        self.assertEqual(fields, {"Grid::set_times", "Box::leak"})


if __name__ == "__main__":
    unittest.main()
