"""Random files with fields, time, pieces and a number to find, against a plain search.

That search keeps the whole time in its state, up to a horizon, so it needs none of the program's
reasoning about when the moves repeat. Each formula is both a file's text and, nearly, Python's.
"""

import collections
import functools
import heapq
import json
import math
import os
import random

from harness import ProgramTest
from test_random_files import FIRST, toml

CASES = max(12, round(60 * float(os.environ.get("GRIDROUTE_TEST_SCALE", 1))))
HORIZON = 45
WAYS = [(0, 1), (0, -1), (1, 0), (-1, 0)]
OFFSETS = {"step": WAYS, "wait": [(0, 0)], "slide": WAYS,
           "king": [(r, c) for r in (-1, 0, 1) for c in (-1, 0, 1) if r or c]}
SIGNS = {"along": (1, 1), "mirrored": (1, -1), "opposite": (-1, -1)}

BY_PLACE = ["(row + col + a) % 3 != 0 || dr", "at(row + dr + 1, col + dc) != 'x'", "near(to) > 0",
            "open(row - 1, col) || !border(to)", "near(row, col + dc) + a != 2", "1"]
BY_TIME = ["time + 1 < near(to) + 4", "time >= 3 * (to == 'x') + row", "(time + col) % 3 != 0",
           "at(row + dr, 1 + (col + dc - time) % 4) != 'x'", "at(row + dr - time, col) != 'x'",
           "time / 2 % 2 == 0 || dc", "time < 6 || to == 'x' || time > 9", "abs(time - 4) != col",
           "'..x'[time % 3 + 1] == to || to == 'G'", "time - 2 * row >= a",
           "(2 * time + a) % 5 != row"]
BY_NUMBER = ["near(to) + K >= 3", "abs(dr * row) <= K", "time + 1 < near(to) + K"]
COSTS = [1, 1, 1, 2, "1 + (to == 'x')", "row % 2", "min(near(to), 3)"]
TIMED_COSTS = ["1 + time % 2", "max(1, 4 - time)"]
CHANGES = ["a + (to == 'x')", "(a + row) % 3", "max(a - 1, near == 1)"]


@functools.cache
def in_python(formula):
    text = str(formula)
    for old, new in [("near ==", "near(row, col) =="), ("(to)", "(*there)"), ("&&", " and "),
                     ("||", " or "), ("/", "//"), ("!b", " not b"), ("'..x'", "' ..x'")]:
        text = text.replace(old, new)
    return compile(text.strip(), "formula", "eval")


class World:
    def __init__(self, seed):
        draw = random.Random(seed)
        size = draw.randint(1, 4), draw.randint(3, 5)
        cells = [(r, c) for r in range(size[0]) for c in range(size[1])]
        self.at = {cell: draw.choice("......xx#") for cell in cells}
        self.start, self.goal, self.piece = draw.sample(cells, 3)
        self.at.update({self.start: "S", self.goal: "G", self.piece: "B"})
        self.size, self.near = size, self.spread()
        self.kind = draw.choice([None, None, None, "pushed", *SIGNS])
        self.shares = self.kind in SIGNS and draw.random() < 0.5
        timed, self.seeks = draw.random() < 0.6, draw.random() < 0.2
        others = ["wait", "king"] + ["slide"] * (self.kind in SIGNS)
        self.moves = []
        for by in ["step", *draw.sample(others, draw.randint(0, 1))]:
            when = draw.choice(BY_TIME if timed and draw.random() < 0.7 else BY_PLACE)
            if self.seeks:
                when = f"({when}) && {draw.choice(BY_NUMBER)}"
            move = {"by": by, "when": when, "cost": draw.choice(COSTS + TIMED_COSTS * timed)}
            if by == "slide":
                move = {"by": by, "cost": 1}
            elif draw.random() < 0.3:
                move["set"] = {"a": draw.choice(CHANGES)}
            self.moves.append(move)
        self.file = {"format": 1, "cells": {"open": ".xB", "wall": "#", "start": "S", "goal": "G"},
                     "fields": {"near": {"from": "x"}}, "state": {"a": {"values": 3}},
                     "move": self.moves}
        if self.kind:
            self.file["pieces"] = {"box": {"start": "B", "moves": self.kind, "shares": self.shares}}
        if self.seeks:
            self.file["least"] = {"K": [0, 6]}

    def is_open(self, cell):
        return self.at.get(cell, "#") != "#"

    def spread(self):
        near = {cell: 0 for cell in self.at if self.at[cell] == "x"}
        for r, c in (queue := list(near)):
            for cell in [(r + dr, c + dc) for dr, dc in WAYS]:
                if self.is_open(cell) and cell not in near:
                    near[cell] = near[r, c] + 1
                    queue.append(cell)
        return near

    def value(self, formula, cell, to, **names):
        rows, cols = self.size
        return eval(in_python(formula), {
            "row": cell[0] + 1, "col": cell[1] + 1, "there": (to[0] + 1, to[1] + 1),
            "to": self.at.get(to), "at": lambda r, c: self.at.get((r - 1, c - 1)),
            "open": lambda r, c: self.is_open((r - 1, c - 1)),
            "border": lambda r, c: r in (1, rows) or c in (1, cols),
            "near": lambda r, c: self.near.get((r - 1, c - 1), math.inf), **names})

    def shifted(self, me, piece, dr, dc):
        """The places after one cell of a move; the same if nothing can go."""
        def gone(cell, signs=(1, 1)):
            to = cell[0] + dr * signs[0], cell[1] + dc * signs[1]
            return to if self.is_open(to) else cell

        to, other = gone(me), piece
        if self.kind in SIGNS or (self.kind and to == piece):
            other = gone(piece, SIGNS.get(self.kind, (1, 1)))
        meet = self.kind and not self.shares and (to == other or (to, other) == (piece, me))
        return (me, piece) if meet else (to, other)

    def successors(self, me, piece, a, time, number):
        for move in self.moves:
            for dr, dc in OFFSETS[move["by"]]:
                places = self.shifted(me, piece, dr, dc)
                while move["by"] == "slide" and self.shifted(*places, dr, dc) != places:
                    places = self.shifted(*places, dr, dc)
                if places == (me, piece) and move["by"] != "wait":
                    continue
                names = {"cell": me, "to": places[0], "a": a, "time": time, "K": number,
                         "dr": dr, "dc": dc}
                after = self.value(move.get("set", {}).get("a", "a"), **names)
                if after < 3 and self.value(move.get("when", 1), **names):
                    yield self.value(move["cost"], **names), *places, after

    def costs(self, number=0, worst=math.inf):
        best, seen, queue = {}, set(), [(0, self.start, self.piece, 0)]
        while queue:
            time, me, piece, a = state = heapq.heappop(queue)
            if state in seen or time > HORIZON:
                continue
            seen.add(state)
            best.setdefault(me, time)
            for cost, *after in self.successors(me, piece, a, time, number):
                if cost <= worst:
                    heapq.heappush(queue, (time + cost, *after))
        return best


class RandomWorlds(ProgramTest):
    def check(self, world):
        flags = "map --rules world.toml"
        costs = world.costs(6)
        status = int(world.goal not in costs)
        if world.seeks:
            (solved,) = self.objects(f"solve {flags}", status=status)
            if not status:
                least = solved["sought"]
                self.assertEqual(solved["cost"], world.costs(least).get(world.goal))
                self.assertFalse(least and world.goal in world.costs(least - 1))
            flags += " --set K=6"
        (solved,) = self.objects(f"solve {flags}", status=status)
        self.assertEqual(solved.get("cost"), costs.get(world.goal))
        (field,) = self.objects(f"field {flags}")
        self.assertEqual({(r, c): field["costs"][r][c] for r, c in world.at},
                         {cell: costs.get(cell) for cell in world.at})
        if status:
            return "none"
        self.gridroute(f"check {flags} --route -", json.dumps(solved))
        (solved,) = self.objects(f"solve {flags} --all-best")
        self.assertTrue(all(cell in solved["best_cells"] for cell in solved["path"]))
        (solved,) = self.objects(f"solve {flags} --bottleneck")
        worst = solved["worst_step"]
        self.assertEqual(solved["cost"], world.costs(6, worst).get(world.goal))
        self.assertNotIn(world.goal, world.costs(6, worst - 1))
        return "found"

    def test_every_question_has_the_answer_of_a_plain_search(self):
        outcomes = collections.Counter()
        for seed in range(FIRST, FIRST + CASES):
            world = World(seed)
            text = "".join(f"{key} = {toml(value)}\n" for key, value in world.file.items())
            rows = "".join(x + "\n" * (c == world.size[1] - 1) for (_, c), x in world.at.items())
            self.write("world.toml", text)
            self.write("map", rows)
            with self.subTest(f"seed {seed}\n{text}{rows}"):
                outcomes[self.check(world)] += 1
        self.assertGreater(min(outcomes["found"], outcomes["none"]), CASES // 12)
