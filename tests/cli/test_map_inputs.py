"""Maps that are easily misread. inputs/maps/INDEX.tsv has each command, its result and why."""

import shutil
import unittest

from harness import ROOT, ProgramTest

FOLDER = ROOT / "tests/cli/inputs/maps"


class MapInputs(ProgramTest):
    def test_each_gives_its_result(self) -> None:
        shutil.copytree(FOLDER, self.folder, dirs_exist_ok=True)
        for row in (FOLDER / "INDEX.tsv").read_text().splitlines()[1:]:
            command, result = row.split("\t")[:2]
            with self.subTest(command):
                if result.startswith("error naming "):
                    out, err = self.gridroute(command.split(), status=2)
                    self.assertEqual(out, "")
                    self.assertIn(result.removeprefix("error naming "), err.splitlines()[-1])
                else:
                    out, _ = self.gridroute(command.split())
                    wanted = result.removeprefix("prints ")
                    self.assertIn(wanted + ("," if result.startswith("cost ") else ""), out)


if __name__ == "__main__":
    unittest.main()
