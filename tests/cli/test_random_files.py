"""Random files, maps and flags: every question of the program against the plain interpreter.

GRIDROUTE_TEST_SEED chooses the first case, and GRIDROUTE_TEST_SCALE multiplies their number.
"""

import collections
import json
import math
import os
import random

from file_interpreter import WAYS, Interpreter, Trip
from harness import ProgramTest

FIRST = int(os.environ.get("GRIDROUTE_TEST_SEED", 0))
CASES = max(12, round(80 * float(os.environ.get("GRIDROUTE_TEST_SCALE", 1))))

OTHER_MOVES = [
    {"by": "king"},
    {"by": "knight"},
    {"by": "wait"},
    {"by": "turn"},
    {"by": "jump", "length": 2},
    {"by": [[0, 3], [1, -1], [0, 1]]},
    {"by": "dash"},
    {"by": "dash", "length": "K"},
    {"by": "dash", "length": 10},
    {"by": "slide"},
    {"by": "slide"},
    {"by": "slide"},
]
# By turns a budget, a fuel, a clock, and something that only resembles those.
CHANGES = [
    "a + 1",
    "a + (to == 2)",
    "to == 3 ? 0 : a + 1",
    "(a + 1) % 2",
    "a + wall",
    "way % 2",
    "to > 40 ? a : max(a - 1, 0)",
    "to / 2 % 3",
    "a == 1 ? a : a + 1",
    "min(a + K, 2)",
]
CONDITIONS = [
    "to <= from + 40",
    "a != 1 || dr == 0",
    "a > 0 || to != 2",
    "!wall",
    "to != 12",
    "turns(a, way) < 2",
    "from < 3 || from > 40",
]
GOING_ON = ["from != 2", "to != 3", "to <= from", "from > 40 && to != 2", "dc == 0", "to > 2 || dr"]
COSTS = [0, 1, 3, "K", "a + 1", "9 - a", "abs(to - from)", "to", "wall ? 5 : 2 + dc"]
BY_HEIGHTS = [
    {"cost": "abs(to - from)"},
    {"cost": "max(to - from, 0) / 7 + a + dc * dc", "when": "to - from < 600"},
    {"when": "abs(to - from) <= 500 + 100 * a || wall"},
    {"cost": "to > from ? (to - from) % 9 : 0.5"},
]
RULES = {
    "breaks": [1, 2, 5, "unlimited"],
    "step-cost": [0, 2, 3],
    "break-cost": [1, 4],
    "diagonal": ["uniform", "uniform", "octile"],
    "corners": ["one", "always"],
    "portal-cost": [0, 3],
    "walker-size": [2],
    "average-costs": [True],
}
STEERING = {
    "max-run": [2, 3],
    "min-run": [2],
    "no-reverse": [True],
    "facing": list(WAYS),
    "turn-cost": [2, 6],
    "arrive": list(WAYS),
}
HEXAGONAL = ("step", "wait", "turn", "dash", "slide", "portal")
NUMBERS = [
    [],
    ["2", "3"],
    ["2", "3", "9", "12", "300"],
    ["2", "3", "0.25", "1.5", "12"],
    ["2", "5000000000"],
    [str(number) for number in range(2, 400, 3) if not 32 < number < 127],
]


def toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f'"{key}" = {toml(item)}' for key, item in value.items()) + "}"
    return f"[{', '.join(map(toml, value))}]" if isinstance(value, list) else json.dumps(value)


def name(cell):
    return "{},{}".format(*cell)


class Case:
    """A file, a map and flags. A problem is a file that also lays out its input."""

    def __init__(self, seed, has_many_sorts=False):
        self.random = random.Random(seed)
        self.has_many_sorts = has_many_sorts
        self.is_problem = self.chance(0.25) and not has_many_sorts
        self.is_large = self.chance(0.2) or has_many_sorts
        self.file, self.flags, self.words = {"format": 1}, {}, []
        self.draw_moves()
        self.draw_map()
        self.draw_rules()
        self.draw_lattice()
        self.numbers = {"K": self.random.randint(1, 3)}
        self.plain = Interpreter(self.file, self.rows, self.flags, self.numbers)
        self.draw_trip()

    def chance(self, share):
        return self.random.random() < share

    def maybe(self, share, key, choices):
        return {key: self.random.choice(choices)} if self.chance(share) else {}

    def draw_moves(self):
        size = self.random.choice([1, 2, 3, 3 if self.is_large else 9])
        self.file["state"] = {"a": {"values": size, **self.maybe(0.15, "end", [0, size - 1])}}
        if has_two := self.chance(0.15):
            self.file["state"]["b"] = {"values": [1, 2], "start": 2}
        moves = [{"by": "step"}] * self.chance(0.6) + [{"by": "portal"}] * self.chance(0.15)
        moves += self.random.sample(OTHER_MOVES, self.random.randint(0 if moves else 1, 2))
        self.file["move"] = moves = [dict(move) for move in moves]
        for move in moves:
            changes = {**self.maybe(0.5, "a", CHANGES), **self.maybe(0.5 * has_two, "b", ["3 - b"])}
            move.update(
                {
                    "set": changes,
                    **self.maybe(0.25, "when", CONDITIONS),
                    **self.maybe(0.35, "cost", COSTS),
                }
            )
            if move["by"] in ("dash", "slide"):
                move.update(
                    {
                        **self.maybe(0.5, "while", GOING_ON),
                        **self.maybe(0.3, "cost-per-cell", COSTS),
                    }
                )
        if not self.is_problem and self.chance(0.1):
            moves[0].update(self.random.choice([{"cost": "0.5 + a"}, {"when": "to > 1.75"}]))
        if self.has_many_sorts:
            moves[-1].update(self.random.choice(BY_HEIGHTS))

    def draw_map(self):
        height, width = self.random.randint(1, 5), self.random.randint(2, 6)
        if self.is_large:
            # Enough cells for the vector kernels, across several of their tiles.
            height, width = self.random.sample([4, self.random.randint(33, 36)], 2)
        numbers = self.random.choice(NUMBERS[:2] if self.is_problem else NUMBERS)
        if self.has_many_sorts:
            numbers = NUMBERS[-1] + [str(400 + 7 * n) for n in range(99)]
        cells = {"open": ".", "wall": "#", "solid": "X", "start": "S", "goal": "G", "cost": "1-9"}
        extras = {"left": "<", "down": "v", "portal": "p", "key": "a", "door": "A", "hazard": "*"}
        for kinds in (["left", "down"], ["portal"], ["key", "door"], ["hazard"]):
            cells.update({kind: extras[kind] for kind in kinds} if self.chance(0.2) else {})
        if len(numbers) < 3 and "5000000000" not in numbers and self.chance(0.3):
            cells["opens"] = cells.pop("cost")
        self.file["cells"] = cells
        tokens = ["."] * 6 + ["#"] * self.random.randint(0, 3) + ["X"] * self.chance(0.2)
        rare = [cells[kind] for kind in extras if kind in cells and kind != "hazard"]
        share = 0.9 if len(numbers) > 9 else 0.35 if numbers else 0
        self.rows = [
            [
                self.random.choice(
                    rare
                    if rare and self.chance(0.15)
                    else numbers
                    if self.chance(share)
                    else tokens
                )
                for _ in range(width)
            ]
            for _ in range(height)
        ]
        marks = ["S", "G"] + ["*"] * ("hazard" in cells)
        for index, mark in zip(
            self.random.sample(range(height * width), min(3, height * width)), marks
        ):
            self.rows[index // width][index % width] = mark

    def draw_rules(self):
        moves = self.file["move"]
        has_step = moves[0]["by"] == "step"
        own = self.file["rules"] = {}
        for rule, values in {**RULES, **(STEERING if has_step else {})}.items():
            share = 0.3 if rule in ("breaks", "diagonal") else 0.08
            self.flags.update(self.maybe(share / 2, rule, values))
            if rule != "average-costs":
                own.update(
                    self.maybe(share / 2, rule, [value for value in values if value != "octile"])
                )
        own.update(self.maybe(0.1, "breaks", ["K", "K - 1"]))
        own.update(self.maybe(0.3 * ("key" in self.file["cells"]), "holding", ["a"]))
        # What follows cannot apply, and is refused.
        runs = [move for move in moves if move["by"] in ("dash", "slide")]
        if self.flags.get("diagonal") == "octile" and (runs or (has_step and "cost" in moves[0])):
            self.flags["diagonal"] = "uniform"
        if not has_step or "cost" in moves[0]:
            self.flags.pop("average-costs", None)
        if min(len(self.rows), len(self.rows[0])) == 1:
            for rules in (own, self.flags):
                rules.pop("walker-size", None)

    def draw_lattice(self):
        rules = self.random.choice([self.flags, self.file["rules"]])
        moves = self.file["move"]
        has_runs = any(move["by"] in ("dash", "slide") for move in moves)
        # On a smaller map some moves would come back to their own cell, and a run round a large one
        # takes the interpreter too long.
        if min(len(self.rows), len(self.rows[0])) > 3 and not (self.is_large and has_runs):
            rules.update(self.maybe(0.4, "wrap", ["x", "y", "both"]))
        if all(move["by"] in HEXAGONAL for move in moves) and self.chance(0.4):
            rules["shape"] = self.random.choice(["hex-odd-r", "hex-even-r"])
            if "wrap" in rules and len(self.rows) % 2:
                rules["wrap"] = "x"
            for rule in ("diagonal", "walker-size", "facing", "arrive"):
                self.flags.pop(rule, None)
                self.file["rules"].pop(rule, None)

    def draw_trip(self):
        plain = self.plain
        self.places = [cell for cell in plain.at if plain.may_start_on(cell)]
        starts, goals = plain.all_of("start"), plain.all_of("goal")
        self.from_flags = []
        if self.places and (starts[0] not in self.places or self.chance(0.2)):
            starts = self.random.sample(
                self.places, min(len(self.places), self.random.randint(1, 2))
            )
            self.from_flags = [f"--from {name(cell)}" for cell in starts]
        targets, waypoints = (self.random.sample(list(plain.at), self.chance(0.15)) for _ in "ab")
        self.words += [f"--visit {name(cell)}" for cell in targets]
        self.words += [f"--via {name(cell)}" for cell in waypoints]
        self.ending = self.random.choice(["goal"] * 6 + ["border", "farthest", "return"])
        if self.is_large or (self.ending == "return" and (len(starts) > 1 or not targets)):
            self.ending = "goal"
        if self.ending != "goal":
            self.file["trip"] = {"return": True} if self.ending == "return" else {"to": self.ending}
            self.file["cells"]["open"] += self.file["cells"].pop("goal")
        if self.ending == "border":
            bottom, right = plain.height - plain.size, plain.width - plain.size
            goals = [
                (r, c)
                for r in range(bottom + 1)
                for c in range(right + 1)
                if r in (0, bottom) or c in (0, right)
            ]
        self.trip = Trip(tuple(starts), tuple(goals), tuple(targets), tuple(waypoints))

    def trip_from(self, starts):
        trip = self.trip._replace(starts=tuple(starts))
        if self.ending == "farthest":
            costs = self.plain.field(trip)
            places = [cell for cell in self.plain.at if self.plain.is_open(cell)] or starts
            return trip._replace(goals=(max(places, key=lambda cell: costs.get(cell, math.inf)),))
        return trip._replace(goals=trip.starts) if self.ending == "return" else trip

    def write(self, test):
        """Returns the arguments that every command takes."""
        file = {**self.file, "limits": {"K": [1, 3]}}
        text = "".join(" ".join(row) + "\n" for row in self.rows)
        if self.is_problem:
            file.update(
                input="K\nmap",
                limits={"H": [1, 99], "W": [1, 99], "K": [1, 3]},
                answer={"found": "{cost} {reached} {best_cells} {start}"},
            )
            text = f"{self.numbers['K']}\n" + text.replace(" ", "")
        self.text = "".join(f"{key} = {toml(value)}\n" for key, value in file.items())
        test.write("file.toml", self.text)
        test.write("map", text)
        words = [f"--{rule} {'' if value is True else value}" for rule, value in self.flags.items()]
        reads_k = "K" in toml(self.file)
        words.append(
            "--problem file.toml"
            if self.is_problem
            else "--rules file.toml --format rows" + f" --set K={self.numbers['K']}" * reads_k
        )
        self.text += text + " ".join(words + self.words + self.from_flags)
        return " ".join(words + self.words)

    def some(self, cells):
        return self.random.sample(list(cells), min(len(cells), 2 if self.is_large else 6))


class RandomFiles(ProgramTest):
    def assert_cost(self, cost, expected, what):
        expected = expected[0] if isinstance(expected, tuple) else expected
        if cost is None or expected is None:
            self.assertEqual(cost, expected, what)
        else:
            self.assertAlmostEqual(cost, expected, delta=expected * 2e-12 + 1e-9, msg=what)

    def check_route(self, case, flags):
        plain, trip = case.plain, case.trip_from(case.trip.starts)
        best = plain.best(trip)
        (solved,) = self.objects(f"solve map {flags} --all-best --or-nearest", status=int(not best))
        path = [tuple(cell) for cell in solved.get("path", [])]
        if not best:
            return self.check_nearest(plain, trip, solved, path)
        self.assert_cost(solved["cost"], best, "the route")
        self.assert_cost(solved["cost"], plain.best_along(path, trip), "the route's own moves")
        is_exact = (
            not any("." in token[1:] for token in plain.at.values()) and "0.5" not in case.text
        )
        if is_exact and plain.rules["diagonal"] != "octile":
            self.assertEqual(len(solved["breaks"]), best[1])
        # Inexact costs are equal within a relative 1e-9, which a huge cost makes a real difference.
        for cell in case.some(plain.at) if best[0] < 1e8 else ():
            through = plain.best_through(cell, trip)
            self.assertEqual(
                list(cell) in solved["best_cells"],
                bool(through) and through[0] <= best[0] + 1e-9,
                f"all best: {cell}",
            )
        if case.is_problem:
            cost, *counts = map(float, solved["answer"].split())
            self.assertAlmostEqual(cost, best[0], 2)
            self.assertEqual(
                counts,
                [len(plain.reached(trip)), len(solved["best_cells"]), plain.place(path[0]).cost],
            )
        self.gridroute(f"check map {flags} --route -", json.dumps(solved))
        return "found"

    def check_nearest(self, plain, trip, solved, path):
        def gap(cell):
            return min(plain.gap(cell, goal) for goal in trip.goals)

        nearest = min(((gap(cell), cost) for cell, cost in plain.field(trip).items()), default=None)
        self.assertEqual(solved["status"], "nearest" if nearest else "no_route")
        if nearest:
            self.assertEqual(gap(path[-1]), nearest[0])
            self.assert_cost(solved["cost"], nearest[1], "the nearest cell")
        return solved["status"]

    def check_fields(self, case, flags):
        plain, costs = case.plain, case.plain.field(case.trip)
        (field,) = self.objects(f"field map {flags} {' '.join(case.from_flags)}")
        for r, c in plain.at:
            self.assert_cost(field["costs"][r][c], costs.get((r, c)), f"the field at {r},{c}")
        (field,) = self.objects(f"field map {flags} --backward")
        for r, c in case.some(plain.at):
            best = plain.best(case.trip_from([(r, c)])) if (r, c) in case.places else None
            self.assert_cost(field["costs"][r][c], best, f"the backward field at {r},{c}")

    def check_batch(self, case, flags):
        """There are enough queries with one goal, and with one start, for a field to serve them."""
        starts, goals = case.some(case.places)[:4], case.some(case.plain.at)[:4]
        pairs = [(start, goals[0]) for start in starts] + [(starts[0], goal) for goal in goals]
        costs = [case.plain.best(case.trip._replace(starts=(a,), goals=(b,))) for a, b in pairs]
        queries = "".join(f"{name(a)} {name(b)}\n" for a, b in pairs) * 12
        replies = self.objects(f"batch map - {flags} --threads 1 --paths", queries)
        self.assertEqual(len(replies), 12 * len(pairs))
        for reply, cost in zip(replies, costs * 12):
            self.assert_cost(
                reply["cost"], cost, f"the batch, from {reply['from']} to {reply['to']}"
            )

    def test_every_question_has_the_answer_of_the_interpreter(self):
        outcomes = collections.Counter()
        for seed in range(FIRST, FIRST + CASES):
            case = Case(seed, has_many_sorts=seed % 8 == 7)
            if not case.places:
                continue
            flags = case.write(self)
            with self.subTest(f"seed {seed}\n{case.text}\n"):
                outcomes[self.check_route(case, f"{flags} {' '.join(case.from_flags)}")] += 1
                self.check_fields(case, flags)
                self.check_batch(case, flags)
        self.assertGreater(min(outcomes["found"], outcomes["nearest"]), CASES // 12)
