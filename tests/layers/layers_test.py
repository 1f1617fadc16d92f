"""Holds the build to the layers: which part sees which, and which may use the system."""

import os
import re
import subprocess
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

MAY_USE = {
    "core": set(),
    "text": {"core"},
    "io": {"core", "text"},
    "formats": {"core", "text"},
    "batch": {"core", "text", "formats"},
    "language": {"core", "text"},
    "problems": {"core", "text", "formats", "language"},
    "pictures": {"core", "text"},
    "hunt": {"core", "io", "language", "problems", "text"},
    "request": {"core", "text", "formats", "language", "problems", "pictures"},
}
REQUEST = MAY_USE["request"] | {"request"}
MAY_USE["program"] = REQUEST | {"io", "batch", "hunt"}
# Not every build has all the fronts, so these are checked in their sources.
FRONTS = {
    "app": MAY_USE["program"],
    "python": REQUEST | {"batch"},
    "wasm": REQUEST | {"wasm"},
    "javascript": REQUEST | {"batch", "wasm"},
    "playground": REQUEST | {"hunt", "wasm"},
}
USE_THE_SYSTEM = {"io", "hunt"}

FILES_AND_STREAMS = re.compile(
    r"(__)?(f?open|f?read|f?write|f?puts|v?f?printf|[fl]?stat|mmap|isatty|ioctl)(64|_chk)?$"
    r"|std(in|out|err)$|std::(cin|cout|cerr|clog)$|std::(filesystem|basic_([io]?fstream|filebuf))"
)


def sources_of(*folders):
    return [source for folder in folders for source in ROOT.glob(f"{folder}/**/*.[ch]pp")]


def built_targets():
    """Each part's name, its built file and its include path."""
    rows = Path(os.environ["GRIDROUTE_TARGETS"]).read_text().splitlines()
    for head, folders in zip(rows[::2], rows[1::2]):
        target, file = head.split(";")
        yield target.partition("_")[2] or "core", file, [Path(f) for f in folders.split(";") if f]


class Layers(unittest.TestCase):
    def test_every_part_has_a_layer(self):
        parts = {file.parent.name for file in ROOT.glob("src/*/CMakeLists.txt")} | {"program"}
        self.assertEqual(set(MAY_USE), parts)
        self.assertEqual({part for part, _, _ in built_targets()}, parts)

    def test_a_part_sees_only_those_that_it_may_use(self):
        for part, _, folders in built_targets():
            seen = {other for other in MAY_USE if any((f / other).is_dir() for f in folders)}
            self.assertEqual(seen - {part}, MAY_USE[part], part)
            sees_inside_core = any(folder.resolve() == ROOT / "src/core" for folder in folders)
            self.assertEqual(sees_inside_core, part == "core", part)

    def test_a_front_uses_only_its_parts_and_no_other_front(self):
        for front, parts in FRONTS.items():
            for source in sources_of(front):
                for header in re.findall(r'#include "(.*)"', source.read_text()):
                    is_own = (source.parent / header).exists() or (ROOT / front / header).exists()
                    is_allowed = header.split("/")[0] in {*parts, "embedded"}
                    self.assertTrue(is_own or is_allowed, f"{source}: {header}")
            build = (ROOT / front / "CMakeLists.txt").read_text()
            self.assertNotIn("gridroute_SOURCE_DIR", build)
            linked = set(re.findall(r"gridroute_(\w+)", build)) & MAY_USE.keys()
            self.assertLessEqual(linked - {"program"}, parts, front)

    def test_a_front_leaves_queries_and_their_hints_to_the_request(self):
        own_work = r"solver(\(\))?\.(solve|field|nearest|best_cells)\(|_no_route\(|resolve_trip"
        for source in sources_of(*FRONTS):
            self.assertNotRegex(source.read_text(), own_work, source)

    def test_no_source_goes_round_the_include_path(self):
        for source in sources_of("src", *FRONTS):
            self.assertNotRegex(source.read_text(), r"#include .*\.\./", source)
            if ROOT / "src/core" not in source.parents:
                self.assertNotRegex(source.read_text(), r"(?<!json::)\bdetail::", source)

    def test_the_other_parts_work_on_bytes_alone(self):
        for part, file, _ in built_targets():
            if part == "program":
                continue  # Linked statically, it has no undefined symbols.
            listing = subprocess.check_output([os.environ["NM"], "-uC", file], text=True)
            used = set(filter(FILES_AND_STREAMS.match, re.findall(r" U (.*)", listing)))
            self.assertEqual(bool(used), part in USE_THE_SYSTEM, f"{part} uses {used}")


if __name__ == "__main__":
    unittest.main()
