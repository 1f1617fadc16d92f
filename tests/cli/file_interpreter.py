"""What docs/rules.md and docs/problem-files.md say a file means, done as plainly as possible.

It shares nothing with the program. A file is the dict that its TOML stands for, a dash or a slide
is one move, and every question is Dijkstra's algorithm over whole walkers.
"""

import functools
import heapq
import itertools
import math
import re
from collections import namedtuple

STRAIGHT = [(0, 1), (0, -1), (1, 0), (-1, 0)]
SLANTED = [(1, 1), (1, -1), (-1, 1), (-1, -1)]
CLOCKWISE = [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)]
WAYS = dict(zip(("right", "left", "down", "up"), STRAIGHT))
USUAL_CELLS = {"open": ".", "wall": "#", "solid": "X", "start": "S", "goal": "G", "target": "C"}
USUAL_RULES = {
    "breaks": 0,
    "max-run": math.inf,
    "min-run": 1,
    "no-reverse": False,
    "facing": None,
    "step-cost": 1,
    "break-cost": 0,
    "turn-cost": 0,
    "diagonal": None,
    "corners": "never",
    "portal-cost": 1,
    "walker-size": 1,
    "holding": "",
    "arrive": None,
    "average-costs": False,
    "shape": "square",
    "wrap": "none",
}
LEVELS = [["||"], ["&&"], ["==", "!="], ["<", "<=", ">", ">="], ["+", "-"], ["*", "/", "%"]]

Walker = namedtuple("Walker", "cell heading run breaks keys visited waypoints state")
Place = namedtuple("Place", "kind cost doors opens closes")
Trip = namedtuple("Trip", "starts goals targets waypoints")


def way_of(offset):
    signs = tuple((part > 0) - (part < 0) for part in offset)
    return STRAIGHT.index(signs) + 1 if signs in STRAIGHT else 0


def parse(text):
    """A tree of tuples, each an operator and its operands."""
    tokens = re.findall(r"'.'|[\w.]+|[<>=!]=|&&|\|\||\S", str(text))[::-1]

    def accept(*wanted):
        return tokens.pop() if tokens and tokens[-1] in wanted else None

    def choice():
        tree = binary(0)
        return ("?", tree, choice(), accept(":") and choice()) if accept("?") else tree

    def binary(level):
        if level == len(LEVELS):
            return primary()
        tree = binary(level + 1)
        while operator := accept(*LEVELS[level]):
            tree = (operator, tree, binary(level + 1))
        return tree

    def primary():
        token = tokens.pop()
        if token in "-!":
            return ("-" if token == "-" else "==", 0, primary())
        if token == "(" or accept("("):
            operands = [choice()]
            while accept(",", ")") == ",":
                operands.append(choice())
            return operands[0] if token == "(" else (token, *operands)
        return value_of(token.strip("'")) if token[0] in "'0123456789" else token

    return choice()


def turns(a, b):
    return 0 if a == b or not a or not b else 2 if {a, b} in ({1, 2}, {3, 4}) else 1


def source_of(tree):
    if not isinstance(tree, tuple):
        return f"names[{tree!r}]" if isinstance(tree, str) else repr(tree)
    operator, *operands = tree[0], *map(source_of, tree[1:])
    if operator.isalpha():
        return f"{operator}({', '.join(operands)})"
    forms = {
        "?": "({1} if {0} else {2})",
        "&&": "bool({} and {})",
        "||": "bool({} or {})",
        "/": "({} // {})",
    }
    return forms.get(operator, "({} " + operator + " {})").format(*operands)


def only_about_to(tree):
    if "'to'" not in source_of(tree):
        return 1
    return (tree[0], *map(only_about_to, tree[1:])) if tree[0] in ("&&", "||") else tree


@functools.lru_cache(maxsize=None)
def formula(text, is_first_cell=False):
    tree = only_about_to(parse(text)) if is_first_cell else parse(text)
    return eval("lambda names: " + source_of(tree), {"turns": turns})


def value_of(token):
    return int(token) if token.isdigit() else float(token) if token[0].isdigit() else ord(token)


class Interpreter:
    """`rows` are lists of the cells as written, and `flags` lie over the file's [rules]."""

    def __init__(self, file, rows, flags, numbers):
        self.file = file
        self.at = {(r, c): token for r, row in enumerate(rows) for c, token in enumerate(row)}
        self.height, self.width = len(rows), len(rows[0])
        self.numbers = {**numbers, "H": self.height, "W": self.width, "cells": len(self.at)}
        self.rules = {**USUAL_RULES, **file.get("rules", {}), **flags}
        for name, rule in self.rules.items():
            if isinstance(rule, str) and type(USUAL_RULES[name]) in (int, float):
                self.rules[name] = math.inf if rule == "unlimited" else formula(rule)(self.numbers)
        self.size = self.rules["walker-size"]
        # Of the hexagons, only those in rows.
        self.shifted = {"square": None, "hex-even-r": 0, "hex-odd-r": 1}[self.rules["shape"]]
        self.has_hexagons = self.shifted is not None
        self.clockwise = [way for way in CLOCKWISE if way[1] or not self.has_hexagons]
        self.sides = self.clockwise if self.has_hexagons else STRAIGHT
        self.cells = {**USUAL_CELLS, **file.get("cells", {})}
        self.moves = file.get("move", [{"by": "step"}])
        self.variables = file.get("state", {})
        for method in ("is_a", "place", "passes", "range_of", "moves_from"):
            setattr(self, method, functools.lru_cache(maxsize=None)(getattr(self, method)))
        self.closes = self.spread_hazards()
        self.has_times = bool(self.closes) or "opens" in self.cells

    def moved(self, cell, offset):
        row, col = cell[0] + offset[0], cell[1] + offset[1]
        if self.has_hexagons and offset[0] % 2:
            half = math.copysign(0.5, offset[1])
            col = round(col - half + (0.5 if cell[0] % 2 == self.shifted else -0.5))
        wrap = self.rules["wrap"]
        return (
            row % self.height if wrap in ("y", "both") else row,
            col % self.width if wrap in ("x", "both") else col,
        )

    def gap(self, one, other):
        """Four times the square of the distance between two centres."""
        down = abs(one[0] - other[0])
        across = abs(2 * (one[1] - other[1]) + (one[0] % 2 == self.shifted)
                     - (other[0] % 2 == self.shifted))
        if self.rules["wrap"] in ("y", "both"):
            down = min(down, self.height - down)
        if self.rules["wrap"] in ("x", "both"):
            across = min(across, 2 * self.width - across)
        return across**2 + (3 if self.has_hexagons else 4) * down**2

    def is_a(self, kind, cell):
        meaning, token = self.cells.get(kind, ""), self.at[cell]
        if isinstance(meaning, list):
            return token[0].isdigit() and meaning[0] <= float(token) <= meaning[1]
        return token in list(meaning.replace("1-9", "123456789"))

    def all_of(self, kind):
        return [cell for cell in self.at if self.is_a(kind, cell)]

    def spread_hazards(self):
        closes = dict.fromkeys(queue := self.all_of("hazard"), 0)
        for cell in queue:
            for near in (self.moved(cell, offset) for offset in self.sides):
                if (
                    near in self.at
                    and near not in closes
                    and not any(
                        self.is_a(kind, near) for kind in ("wall", "solid", "door", "shelter")
                    )
                ):
                    closes[near] = closes[cell] + 1
                    queue.append(near)
        return closes

    def covered(self, corner):
        offsets = itertools.product(range(self.size), repeat=2)
        return [self.moved(corner, offset) for offset in offsets]

    def has_exit(self, cell, offset):
        return all(way == offset or not self.is_a(name, cell) for name, way in WAYS.items())

    def place(self, corner):
        """What the walker has under it; None where it cannot be."""
        cells = self.covered(corner)
        if any(cell not in self.at or self.is_a("solid", cell) for cell in cells):
            return None
        for cell, (r, c) in itertools.product(cells, STRAIGHT * (self.size > 1)):
            near = self.moved(cell, (r, c))
            if (
                near in cells
                and not self.has_exit(cell, (r, c))
                and not self.has_exit(near, (-r, -c))
            ):
                return None
        numbered = [cell for cell in cells if self.at[cell][0].isdigit()]
        timed = [cell for cell in numbered if self.is_a("opens", cell)]
        priced = [cell for cell in numbered if cell not in timed and not self.is_a("open", cell)]
        doors = {self.at[cell].lower() for cell in cells if self.is_a("door", cell)}
        is_wall = any(self.is_a("wall", cell) for cell in cells)
        return Place(
            "wall" if is_wall else "door" if doors else "open",
            max(value_of(self.at[cell]) if cell in priced else 1 for cell in cells),
            doors,
            max((value_of(self.at[cell]) for cell in timed), default=0),
            min(self.closes.get(cell, math.inf) for cell in cells),
        )

    def is_open(self, cell):
        return self.place(cell) is not None and self.place(cell).kind == "open"

    def may_start_on(self, cell):
        place = self.place(cell)
        return (
            place is not None and place.kind != "wall" and place.doors <= set(self.rules["holding"])
        )

    def passes(self, cell, offset, minds_corners=True):
        """Whether the way to a neighbour, on which the walker has room, is free."""
        down, across = (offset[0], 0), (0, offset[1])
        if self.has_hexagons:
            return self.has_exit(cell, down if offset[0] else across)
        legs = [
            (cell, down),
            (self.moved(cell, down), across),
            (cell, across),
            (self.moved(cell, across), down),
        ]
        if not all(
            self.has_exit(part, way)
            for corner, way in legs
            if way != (0, 0)
            for part in self.covered(corner)
        ):
            return False
        if offset in STRAIGHT or not minds_corners:
            return True
        sides = self.is_open(self.moved(cell, down)) + self.is_open(self.moved(cell, across))
        return sides >= {"never": 2, "one": 1, "always": 0}[self.rules["corners"]]

    def names(self, walker, to, offset):
        is_wall = to != walker.cell and self.place(to) is not None and self.place(to).kind == "wall"
        return {
            **self.numbers,
            **dict(zip(self.variables, walker.state)),
            "from": value_of(self.at[walker.cell]),
            "to": value_of(self.at[to]),
            "dr": offset[0],
            "dc": offset[1],
            "wall": is_wall,
            "way": way_of(offset),
        }

    def range_of(self, name):
        values = self.variables[name]["values"]
        least, most = values if isinstance(values, list) else (0, f"({values}) - 1")
        return formula(least)(self.numbers), formula(most)(self.numbers)

    def begin(self, move, walker, names):
        """The walker with the variables that the move sets; None if it is not allowed."""
        if not formula(move.get("when", 1))(names):
            return None
        state = tuple(
            formula(move.get("set", {}).get(name, name))(names) for name in self.variables
        )
        ranges = map(self.range_of, self.variables)
        if not all(least <= value <= most for value, (least, most) in zip(state, ranges)):
            return None
        return walker._replace(state=state)

    def collect(self, walker, trip):
        cell, done = walker.cell, walker.waypoints
        while done < len(trip.waypoints) and trip.waypoints[done] == cell:
            done += 1
        return walker._replace(
            keys=walker.keys | ({self.at[cell]} if self.is_a("key", cell) else set()),
            visited=walker.visited | ({cell} & set(trip.targets)),
            waypoints=done,
        )

    def enter(self, walker, now, to, heading, price, trip):
        """The walker on the cell `to`, and the time; None if it cannot get there."""
        rules, here, there = self.rules, self.place(walker.cell), self.place(to)
        if to != walker.cell:
            if there is None or not there.doors <= walker.keys:
                return None
            if there.kind == "wall":
                walker = walker._replace(breaks=walker.breaks + 1)
                price += rules["break-cost"]
            run = walker.run + 1 if heading and heading == walker.heading else 1 if heading else 0
            if heading != walker.heading and 0 < walker.run < rules["min-run"]:
                return None
            if heading and walker.heading:
                turn = abs(self.clockwise.index(heading) - self.clockwise.index(walker.heading))
                if 2 * turn == len(self.clockwise) and rules["no-reverse"]:
                    return None
                turn = min(turn, len(self.clockwise) - turn)
                price += rules["turn-cost"] * turn / (1 if self.has_hexagons else 2)
            if walker.breaks > rules["breaks"] or run > rules["max-run"]:
                return None
            walker = self.collect(walker._replace(cell=to, heading=heading, run=run), trip)
        if now < there.opens >= here.closes:
            return None
        arrival = max(now, there.opens) + price
        return (walker, arrival) if arrival < there.closes * (1 - 1e-10) else None

    def usual_price(self, cell, to):
        if to == cell:
            return self.rules["step-cost"]
        costs = [self.place(to).cost] + [self.place(cell).cost] * self.rules["average-costs"]
        return self.rules["step-cost"] * sum(costs) / len(costs)

    def offsets_of(self, move):
        by = move["by"]
        if by in ("step", "dash", "slide"):
            return self.sides + SLANTED * bool(self.rules["diagonal"])
        if isinstance(by, list):
            return map(tuple, by)
        reach = formula(move.get("length", 2))(self.numbers)
        square = list(itertools.product(range(-reach, reach + 1), repeat=2))
        return {
            "king": CLOCKWISE,
            "knight": [(r, c) for r, c in square if abs(r * c) == 2],
            "jump": [offset for offset in square if offset != (0, 0)],
            "wait": [(0, 0)],
            "turn": self.sides,
        }[by]

    def hop(self, move, walker, now, offset, trip):
        by, cell = move["by"], walker.cell
        to = cell if by == "turn" else self.moved(cell, offset)
        if self.place(to) is None:
            return
        if (
            offset in CLOCKWISE
            and by not in ("jump", "turn")
            and not self.passes(cell, offset, by == "step")
        ):
            return
        names = self.names(walker, to, offset)
        if not (walker := self.begin(move, walker, names)):
            return
        is_long = by == "step" and offset in SLANTED and self.rules["diagonal"] == "octile"
        price = (
            formula(move["cost"])(names)
            if "cost" in move
            else self.usual_price(cell, to) * (math.sqrt(2) if is_long else 1)
        )
        if entered := self.enter(walker, now, to, offset if by == "step" else None, price, trip):
            yield *entered, (to,), True

    def run(self, move, walker, now, offset, trip):
        def allows(to, is_first=False):
            return (
                self.place(to) is not None
                and self.passes(walker.cell, offset)
                and formula(move.get("while", 1), is_first)(self.names(walker, to, offset))
            )

        path = ()
        while len(path) < formula(move.get("length", "cells"))(self.numbers):
            to = self.moved(walker.cell, offset)
            if not allows(to, not path):
                return
            names = self.names(walker, to, offset)
            if not path and not (walker := self.begin(move, walker, names)):
                return
            price = formula(move.get("cost-per-cell", 0))(names)
            price += 0 if path else formula(move.get("cost", self.rules["step-cost"]))(names)
            if not (entered := self.enter(walker, now, to, None, price, trip)):
                return
            (walker, now), path, ahead = entered, (*path, to), self.moved(to, offset)
            slides_on = move["by"] == "slide" and self.is_open(ahead) and allows(ahead)
            yield walker, now, path, not slides_on
            if move["by"] == "slide" and not slides_on:
                return

    def teleport(self, walker, now, trip):
        move = next((move for move in self.moves if move["by"] == "portal"), {})
        for to in self.all_of("portal") if self.is_a("portal", walker.cell) else ():
            if to == walker.cell or self.place(to) is None:
                continue
            names = self.names(walker, to, (0, 0))
            begun = self.begin(move, walker, names)
            price = begun and formula(move.get("cost", self.rules["portal-cost"]))(names)
            if begun and (entered := self.enter(begun, now, to, None, price, trip)):
                yield *entered, (to,), True

    def moves_from(self, walker, now, trip):
        """Each is the walker after it, the time, the cells entered, and whether it has ended."""
        found = list(self.teleport(walker, now, trip))
        for move in self.moves:
            make = self.run if move["by"] in ("dash", "slide") else self.hop
            for offset in self.offsets_of(move) if move["by"] != "portal" else ():
                found += make(move, walker, now, offset, trip)
        return found

    def successors(self, walker, now, trip):
        """Without times a move is the same whenever it is made, so it is worked out once."""
        base = 0 if self.has_times else now
        trip = trip._replace(starts=(), goals=())
        for after, time, path, has_ended in self.moves_from(walker, now - base, trip):
            yield after, base + time, path, has_ended

    def first_walker(self, cell, trip):
        state = tuple(
            formula(variable.get("start", self.range_of(name)[0]))(self.numbers)
            for name, variable in self.variables.items()
        )
        return self.collect(
            Walker(
                cell,
                WAYS.get(self.rules["facing"]),
                0,
                0,
                frozenset(self.rules["holding"]),
                frozenset(),
                0,
                state,
            ),
            trip,
        )

    def may_end(self, walker, trip, with_heading=True):
        ends = (
            value == formula(variable["end"])(self.numbers)
            for value, variable in zip(walker.state, self.variables.values())
            if "end" in variable
        )
        arrive = WAYS.get(self.rules["arrive"]) if with_heading else None
        return (
            all(ends)
            and walker.visited == set(trip.targets)
            and arrive in (None, walker.heading)
            and walker.waypoints == len(trip.waypoints)
            and not 0 < walker.run < self.rules["min-run"]
        )

    def search(self, trip, follow=lambda memo, path: memo, memo=None, midway=False):
        """Yields each cost, walker and memo, the cheapest first and then the fewest breaks.

        `follow` gives the memo after a move over some cells, or False to forbid the move.
        """
        order = itertools.count()
        queue = [
            (0, 0, next(order), self.first_walker(cell, trip), follow(memo, (cell,)), True)
            for cell in trip.starts
        ]
        fewest_breaks = {}
        while queue:
            now, breaks, _, walker, memo, has_ended = heapq.heappop(queue)
            counted_run = (
                walker.run
                if self.rules["max-run"] != math.inf
                else min(walker.run, self.rules["min-run"])
            )
            key = walker._replace(breaks=0, run=counted_run), memo, has_ended
            if memo is False or fewest_breaks.get(key, math.inf) <= breaks:
                continue
            fewest_breaks[key] = breaks
            yield now, walker, memo
            for after, time, path, ends in self.successors(walker, now, trip) if has_ended else ():
                if ends or midway:
                    heapq.heappush(
                        queue, (time, after.breaks, next(order), after, follow(memo, path), ends)
                    )

    def best(self, trip, follow=lambda memo, path: memo, first=None, last=None):
        """The least cost and the fewest breaks at that cost, or None."""
        for now, walker, memo in self.search(trip, follow, first):
            if (
                memo == last
                and self.may_end(walker, trip)
                and walker.cell in (trip.goals or [walker.cell])
            ):
                return now, walker.breaks
        return None

    def field(self, trip):
        costs = {}
        for now, walker, _ in self.search(trip):
            if self.may_end(walker, trip):
                costs.setdefault(walker.cell, now)
        return costs

    def reached(self, trip):
        trip = Trip(trip.starts, (), (), ())
        return {
            walker.cell
            for _, walker, _ in self.search(trip, midway=True)
            if self.may_end(walker, trip, with_heading=False)
        }

    def best_through(self, cell, trip):
        return self.best(trip, lambda memo, path: "passed" if cell in path else memo, last="passed")

    def best_along(self, cells, trip):
        def follow(done, path):
            return done + len(path) if tuple(cells[done : done + len(path)]) == path else False

        return self.best(trip, follow, 0, len(cells))
