"""Problem files in every command, and the built-in ones against independent solvers."""

import json
import os
import sys

from harness import ROOT, ProgramTest, lines
from judge_solvers import SOLVERS

INPUTS = max(4, round(20 * float(os.environ.get("GRIDROUTE_TEST_SCALE", 1))))

# No built-in problem is like this one.
SWAMP = """format = 1
title = "Swamp"
input = '''
H W B
map
'''
limits = { H = [1, 8], W = [1, 8], B = [0, 3] }
cells = { open = ".~", wall = "#", start = "S", goal = "G" }
answer = { found = "{cost}", none = "stuck" }
[state]
wet = { values = [0, "B"], about = "the swamp cells entered" }
[[move]]
by = "step"
set = { wet = "wet + (to == '~')" }
[[move]]
by = [[0, 2]]
name = "leaps"
when = "from == '.' && to == '.'"
"""
LAYOUT = SWAMP.partition("answer")[0]
SOLUTION = """import sys
words = sys.stdin.read().split()
budget = int(words[2])
at = {(r, c): x for r, row in enumerate(words[3:]) for c, x in enumerate(row) if x != "#"}
queue, seen = [(cell, 0, 0) for cell in at if at[cell] == "S"], set()
for (r, c), wet, cost in queue:
    if at[r, c] == "G":
        sys.exit(print(cost))
    near = [(r, c + 1), (r, c - 1), (r + 1, c), (r - 1, c)]
    if at[r, c] == at.get((r, c + 2)) == ".":
        near.append((r, c + 2))
    for cell in filter(at.get, near):
        now = wet + (at[cell] == "~")
        if now <= budget and (cell, now) not in seen:
            seen.add((cell, now))
            queue.append((cell, now, cost + 1))
print("stuck")
"""
KNIGHT = """import sys
K, W, H, *cells = map(int, sys.stdin.read().split())
K = %s
queue, seen = [(0, 0, 0, 0)], set()
for r, c, used, cost in queue:
    if (r, c) == (H - 1, W - 1):
        sys.exit(print(cost))
    for y, x in ((y, x) for y in range(-2, 3) for x in range(-2, 3) if y * y + x * x in (1, 5)):
        state = r + y, c + x, used + (x * y != 0)
        if 0 <= r + y < H and 0 <= c + x < W and not cells[(r + y) * W + c + x]:
            if state[2] <= K and state not in seen:
                seen.add(state)
                queue.append((*state, cost + 1))
print(-1)
"""
PLAYERS = """import sys
at = {(r, c): x for r, row in enumerate(sys.stdin.read().split()[1:]) for c, x in enumerate(row)}
queue = [(*(cell for cell in at if at[cell] == "P"), 0)]
seen = {queue[0][0]}
for *both, cost in queue:
    if both[0] == both[1]:
        sys.exit(print(cost))
    for y, x in (-1, 0), (1, 0), (0, -1), (0, 1):
        one, other = [(r, c) if at.get((r + y, c + x), "#") == "#" else (r + y, c + x)
                      for r, c in both]
        if one not in seen:
            seen.add(one)
            queue.append((one, other, cost + 1))
print(-1)
"""
PYTHON = f"{sys.executable} -IS"


class BuiltInProblems(ProgramTest):
    def test_each_agrees_with_an_independent_solver(self):
        self.assertEqual(len(SOLVERS), 47)
        for problem, solve in SOLVERS.items():
            with self.subTest(problem):
                self.gridroute(f"gen {problem} --seed 1 --size 7 --count {INPUTS} --out {problem}")
                inputs = sorted((self.folder / problem).glob("*.in"))
                self.assertEqual(len(inputs), INPUTS)
                for path in inputs:
                    expected = solve(path.read_text()).split("\n")[:-1]
                    answered = self.gridroute(["answer", problem, path])[0].split("\n")[:-1]
                    self.assertEqual(answered, path.with_suffix(".out").read_text().splitlines())
                    if problem == "cses-1193" and expected != ["NO"]:
                        self.gridroute(["check", path, "--problem", problem, "--route",
                                        answered.pop()])
                        expected.pop()
                    self.assertEqual(answered, expected, path.read_text())

    def test_each_is_a_short_file_that_can_be_copied(self):
        listed = [problem["id"] for problem in self.objects("problems")]
        self.assertCountEqual(listed, [path.stem for path in ROOT.glob("problems/*.toml")])
        for problem in listed:
            source, _ = self.gridroute(f"problems {problem} --source")
            self.assertEqual(source, (ROOT / f"problems/{problem}.toml").read_text())
            self.assertLess(source.count("\n"), 45)
        self.write("copy.toml", self.gridroute("problems boj-2206 --source")[0])
        self.assertEqual(self.gridroute("answer copy.toml break-a-wall.txt")[0], "27\n")


class FileTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("swamp.toml", SWAMP)
        self.write("input", lines("1 6 1/S~~..G"))
        self.write("wet", lines("1 6 1/S~.#.G"))


class InEveryCommand(FileTest):
    def answer(self, declared, text):
        self.write("other.toml", "format = 1\n" + declared)
        return self.gridroute("answer other.toml", lines(text))[0]

    def test_floors_are_parted_and_sizes_are_fixed_as_the_file_says(self):
        for floors, text in [("blank line after", "S.//.G//"), ("blank line between", "S.//.G/"),
                             ("no blank line", "S./.G/")]:
            declared = f"""input = "map 2 1 2"\nfloors = "{floors}"
                cells = {{ open = ".", start = "S", goal = "G" }}
                answer.found = "{{cost}}"\nmove = [{{ by = "step" }}, {{ by = "floor" }}]"""
            self.assertEqual(self.answer(declared, text[:-1]), "2\n")
            self.gridroute("validate other.toml", text.replace("/", "\n"))
            made, _ = self.gridroute("gen other.toml --seed 1")
            self.assertEqual([len(line) for line in made.split("\n")],
                             [len(line) for line in text.split("/")])

    def test_an_answer_reads_the_start_and_the_reach_and_chooses_words(self):
        layout = 'input = "map spaced"\nlimits = { H = [1, 5], W = [1, 5] }\n' \
                 'cells = { cost = "1-9", solid = "0" }\n'
        answer = """answer = { found = "{cost > 3 ? 'far' : 'near'}", none = "only {reached}" """
        self.assertEqual(self.answer(layout + answer + "}", "1 2 3"), "far\n")
        self.assertEqual(self.answer(layout + answer + "}", "1 2 0 3"), "only 2\n")
        for first, said in ("6", "far\n"), ("4", "only 2\n"):
            self.assertEqual(self.answer(layout + answer + ', at-most = "start" }', first + " 2 3"),
                             said)

    def test_a_piece_is_drawn(self):
        self.write("room", '[["S","B",".","T"]]\n')
        self.gridroute("solve room --problem leetcode-1263 -o room.svg")
        self.assertIn("box", (self.folder / "room.svg").read_text())

    def test_a_file_stands_where_an_id_does(self):
        self.assertEqual(self.gridroute("answer swamp.toml input")[0], "stuck\n")
        (solved,) = self.objects("solve wet --problem swamp.toml")
        self.assertEqual((solved["answer"], solved["path"][2:4]), ("4", [[0, 2], [0, 4]]))
        self.gridroute("check wet --problem swamp.toml --route -", json.dumps(solved))
        (verdict,) = self.objects("check input --problem swamp.toml --route RR", status=1)
        self.assertEqual((verdict["step"], "Swamp" in verdict["reason"]), (2, True))
        self.assertEqual(self.objects("field wet --problem swamp.toml"),
                         [{"costs": [[0, 1, 2, None, 3, 4]]}])
        self.gridroute("validate swamp.toml", self.gridroute("gen swamp.toml --seed 1")[0])
        out, _ = self.gridroute("validate swamp.toml", lines("1 2 4/SG"), status=1)
        self.assertIn("line 1, column 5", out)
        self.assertEqual(self.objects("problems swamp.toml")[0]["title"], "Swamp")

    def test_pictures_show_the_cells_and_name_the_layers_as_the_file_does(self):
        out, _ = self.gridroute("solve wet --problem swamp.toml --draw -o page.html -o map.svg")
        self.assertRegex(out, "\nS +~→ ")
        self.assertIn(">~</text>", (self.folder / "map.svg").read_text())
        self.assertIn("wet = 1", (self.folder / "page.html").read_text())

    def test_the_moves_apply_to_an_ordinary_map_with_any_flags(self):
        rules = "--rules swamp.toml --set B="
        self.assertEqual(self.solved(rules + "2", "S~~G/.##./....")["cost"], 3)
        self.assertEqual(self.solved(rules + "1", "S~~G/.##./....")["cost"], 6)
        self.assertEqual(self.solved(rules + "1 --breaks 1 --step-cost 2", "S~#G")["cost"], 6)
        self.write("map", lines("S.#.G"))
        self.assertEqual(self.gridroute(f"batch map - {rules}0", "0,0 0,4\n0,4 0,0\n")[0],
                         "0,0 0,4 3\n0,4 0,0 no_route\n")
        self.assert_error("solve map --rules swamp.toml", None, "reads B", "--set")
        self.assert_error(f"solve map {rules}x", None, "--set takes a name and a whole number")

    def test_an_answer_may_count_over_a_field(self):
        garden = """input = "N\\nmap N N\\nK"
            limits = { N = [1, 9], K = [0, 9] }
            cells = { open = ".", wall = "#", start = "S" }
            answer = { found = "{reached} of {cells}", at-most = "K" }"""
        self.assertEqual(self.answer(garden, "3/S../.#./.../2"), "5 of 9\n")

    def test_a_hazard_goes_with_opening_times(self):
        late = """input = "map lists"
            limits = { H = [1, 9], W = [1, 9] }
            cells = { opens = [0, 99], hazard = -1 }
            answer = { found = "{cost}" }"""
        self.assertEqual(self.answer(late, "[[0,0,0,0,0],[-1,0,0,0,0]]"), "-1\n")
        self.assertEqual(self.answer(late, "[[0,0,0,0,0],[0,0,0,0,20]]"), "21\n")

    def test_a_wide_walker_without_room_has_no_route(self):
        wide = """input = "map"
            limits = { H = [1, 5], W = [1, 5] }
            cells = { open = ".", wall = "#", start = "S", target = "C" }
            trip = { return = true }
            answer = { found = "{cost}" }
            rules = { walker-size = 2 }"""
        self.assertEqual(self.answer(wide, "SC./..."), "2\n")
        self.assertEqual(self.answer(wide, "SC./#.."), "-1\n")
        self.gridroute("gen other.toml --seed 1 --size 9 --count 20 --out set")

    def test_a_file_reads_the_same_however_it_is_saved(self):
        for encoding in ("utf-8-sig", "utf-16"):
            (self.folder / "saved.toml").write_bytes(SWAMP.replace("\n", "\r\n").encode(encoding))
            self.assertEqual(self.gridroute("answer saved.toml wet")[0], "4\n")

    def test_a_bad_file_is_refused_at_its_place(self):
        self.write("bad.toml", SWAMP.replace("wet + ", "wett + "))
        for command in ("answer bad.toml wet", "solve wet --rules bad.toml", "gen bad.toml",
                        "hunt bad.toml -- true", "validate bad.toml wet"):
            self.assert_error(command, None, "bad.toml", "line 14, column 16", "did you mean wet?")
        self.write("huge.toml", SWAMP.replace('"B"]', "100000000]"))
        self.assert_error("answer huge.toml wet", None, "16777216 values", status=3)
        self.assert_error("answer missing.toml wet", None, "missing.toml")


class Hunting(FileTest):
    def hunt(self, problem, program, status=1):
        self.write("mine.py", program)
        budget = "--inputs 300 --shrink-seconds 60" if status else "--inputs 30"
        out, _ = self.gridroute(
            f"hunt {problem} --seed 1 --size 8 --seconds 200 --time-limit 20 {budget} --json "
            f"-- {PYTHON} mine.py", status=status)
        return json.loads(out)

    def test_a_right_program_passes(self):
        self.assertEqual(self.hunt("swamp.toml", SOLUTION, status=0)["status"], "passed")

    def test_mistakes_are_named_in_the_words_of_the_file(self):
        for old, new, mistake, words in [
            ("(cell, now)", "cell", "forgets-wet", "the swamp cells entered"),
            ("near.append((r, c + 2))", "pass", "never-leaps", "leaps"),
            ("now <= budget", "now <= budget + 1", "B-too-large", "off by one"),
        ]:
            with self.subTest(mistake):
                found = self.hunt("swamp.toml", SOLUTION.replace(old, new))
                self.assertEqual(found["mistake"], mistake)
                self.assertIn(words, found["diagnosis"])

    def test_a_budget_of_one_is_not_a_budget_that_is_off_by_one(self):
        mistakes = [("K + 1", "budget-too-large"), ("max(K - 1, 0)", "budget-too-small"),
                    ("1", None)]
        for budget, mistake in mistakes:
            self.assertEqual(self.hunt("boj-1600", KNIGHT % budget)["mistake"], mistake)

    def test_a_piece_is_suspected_of_being_forgotten(self):
        found = self.hunt("abc-339d", PLAYERS)
        self.assertEqual(found["mistake"], "forgets-other")

    def test_a_route_is_judged_by_checking_it(self):
        solver = f"import sys; sys.path[0:0] = [{str(ROOT / 'tests/cli')!r}]\n" \
                 "sys.dont_write_bytecode = True\nfrom judge_solvers import *\n" \
                 "print(SOLVERS['cses-1193'](sys.stdin.read())%s)"
        self.assertEqual(self.hunt("cses-1193", solver % "", status=0)["status"], "passed")
        found = self.hunt("cses-1193", solver % ".replace('L', 'R')")
        self.assertEqual(found["verdict"], "wrong_answer")
        self.assertIn("L", found["expected"])

    def test_a_reference_needs_only_the_layout(self):
        self.write("layout.toml", LAYOUT)
        self.write("brute.py", SOLUTION)
        reference = f"layout.toml --reference '{PYTHON} brute.py'"
        found = self.hunt(reference, SOLUTION.replace("now <= budget", "True"))
        self.assertEqual((found["expected"], found["got"]), ("stuck", "2"))
        self.assertEqual(len("".join(found["input"].split()[3:])), 3)
        self.gridroute(f"gen {reference} --seed 1 --count 6 --out set")
        for path in (self.folder / "set").glob("*.in"):
            self.assertEqual(self.gridroute(["answer", "swamp.toml", path])[0],
                             path.with_suffix(".out").read_text())
        self.assert_error("hunt layout.toml -- true", None, "--reference")
        self.assert_error("answer layout.toml wet", None, "no 'answer'")
