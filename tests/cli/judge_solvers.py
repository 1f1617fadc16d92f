"""Plain solvers for judge problems, written from the statements and not from gridroute.

SOLVERS maps a problem id to a function from a whole judge input to the whole judge output.
They suit small maps. As a script: judge_solvers.py ID < input
"""

import heapq
import itertools
import json
import sys

UP, DOWN, LEFT, RIGHT = (-1, 0), (1, 0), (0, -1), (0, 1)
FOUR_WAYS = [UP, DOWN, LEFT, RIGHT]
EIGHT_WAYS = FOUR_WAYS + [(-1, -1), (-1, 1), (1, -1), (1, 1)]
KNIGHT_WAYS = [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)]
TOP_LEFT = (0, 0)

SOLVERS = {}


def solves(problem):
    """Register a function that returns the answer, or a list of the answer's lines."""
    def register(function):
        def solve(text):
            answer = function(text)
            lines = answer if isinstance(answer, list) else [answer]
            return "".join(f"{line}\n" for line in lines)
        SOLVERS[problem] = solve
        return function
    return register


def dijkstra(starts, moves):
    """Yield (state, least cost), cheapest first. moves(state) yields (next state, price)."""
    best = dict.fromkeys(starts, 0)
    tie_breaker = itertools.count()
    queue = [(0, next(tie_breaker), state) for state in best]
    while queue:
        cost, _, state = heapq.heappop(queue)
        if cost > best[state]:
            continue
        yield state, cost
        for after, price in moves(state):
            if after not in best or cost + price < best[after]:
                best[after] = cost + price
                heapq.heappush(queue, (cost + price, next(tie_breaker), after))


def least_cost(starts, moves, is_goal):
    return next((cost for state, cost in dijkstra(starts, moves) if is_goal(state)), -1)


def cost_between(start, goal, moves):
    return least_cost([start], moves, lambda state: state == goal)


def grid_of(rows):
    return {(r, c): mark for r, row in enumerate(rows) for c, mark in enumerate(row)}


def grid_after(header_words, text):
    return grid_of(text.split()[header_words:])


def json_arguments(text):
    return [json.loads(line) for line in text.splitlines() if line.strip()]


def json_grid(text):
    return grid_of(json.loads(text))


def take(words, count):
    return [next(words) for _ in range(count)]


def take_numbers(words, count):
    return [int(word) for word in take(words, count)]


def take_spaced_grid(words, height, width):
    return grid_of(take_numbers(words, width) for _ in range(height))


def take_cell_from_one(words):
    row, column = take_numbers(words, 2)
    return row - 1, column - 1


def find_all(grid, mark):
    return [cell for cell in grid if grid[cell] == mark]


def find(grid, mark):
    return find_all(grid, mark)[0]


def bottom_right(grid):
    return max(grid)


def without(grid, *walls):
    return {cell: mark for cell, mark in grid.items() if mark not in walls}


def step(cell, way, length=1):
    return cell[0] + way[0] * length, cell[1] + way[1] * length


def quarter_turns(way):
    return [(way[1], -way[0]), (-way[1], way[0])]


def neighbours(cells, cell, ways=FOUR_WAYS):
    return [near for near in (step(cell, way) for way in ways) if near in cells]


def unit_steps(cells, ways=FOUR_WAYS):
    return lambda cell: [(near, 1) for near in neighbours(cells, cell, ways)]


def cells_ahead(floor, cell, way):
    while step(cell, way) in floor:
        cell = step(cell, way)
        yield cell


def slides(floor, cell):
    """Yield (where it stops, cells travelled) for each slide from the cell."""
    for way in FOUR_WAYS:
        passed = list(cells_ahead(floor, cell, way))
        if passed:
            yield passed[-1], len(passed)


def corner_to_corner(grid, price_of_mark):
    def moves(cell):
        return [(near, price_of_mark(grid[near])) for near in neighbours(grid, cell)]
    return cost_between(TOP_LEFT, bottom_right(grid), moves)


def flee(start, floor, hazard, exposed):
    """Yield (time, the cells first reached then) while the hazard spreads over `exposed`."""
    reached, visited, hazard = {start}, {start}, set(hazard)
    hazard_front = set(hazard)
    time = 0
    while reached:
        yield time, reached
        hazard_front = {near for cell in hazard_front for near in neighbours(exposed, cell)}
        hazard_front -= hazard
        hazard |= hazard_front
        # The hazard never recedes, so neither waiting nor coming back can help.
        reached = {near for cell in reached for near in neighbours(floor, cell)} - hazard - visited
        visited |= reached
        time += 1


@solves("boj-2665")
def making_a_maze(text):
    return corner_to_corner(grid_after(1, text), lambda mark: int(mark == "0"))


@solves("boj-4485")
def zelda(text):
    words, lines = iter(text.split()), []
    while side := int(next(words)):
        grid = take_spaced_grid(words, side, side)
        lines.append(f"Problem {len(lines) + 1}: {grid[TOP_LEFT] + corner_to_corner(grid, int)}")
    return lines


@solves("leetcode-2290")
def obstacle_removal(text):
    return corner_to_corner(json_grid(text), int)


@solves("aoc-2021-15a")
def chiton(text):
    return corner_to_corner(grid_of(text.split()), int)


@solves("programmers-67259")
def race_track(text):
    grid = json_grid(text)
    floor, goal = without(grid, 1), bottom_right(grid)

    def moves(state):
        cell, heading = state
        for way in FOUR_WAYS:
            if step(cell, way) in floor:
                yield (step(cell, way), way), 100 if heading in (None, way) else 600
    return least_cost([(TOP_LEFT, None)], moves, lambda state: state[0] == goal)


@solves("abc-387d")
def snaky_walk(text):
    floor = without(grid_after(2, text), "#")

    def moves(state):
        cell, vertical = state
        for near in neighbours(floor, cell, [UP, DOWN] if vertical else [LEFT, RIGHT]):
            yield (near, not vertical), 1
    starts = [(find(floor, "S"), vertical) for vertical in (False, True)]
    return least_cost(starts, moves, lambda state: floor[state[0]] == "G")


@solves("leetcode-1091")
def binary_matrix(text):
    grid = json_grid(text)
    floor = without(grid, 1)
    if TOP_LEFT not in floor:
        return -1
    steps = cost_between(TOP_LEFT, bottom_right(grid), unit_steps(floor, EIGHT_WAYS))
    return -1 if steps < 0 else steps + 1


@solves("cses-1193")
def labyrinth(text):
    floor = without(grid_after(2, text), "#")
    steps_left = dict(dijkstra([find(floor, "B")], unit_steps(floor)))
    cell, route = find(floor, "A"), ""
    if cell not in steps_left:
        return "NO"
    letters = {UP: "U", DOWN: "D", LEFT: "L", RIGHT: "R"}
    while steps_left[cell]:
        way = next(w for w in FOUR_WAYS if steps_left.get(step(cell, w)) == steps_left[cell] - 1)
        cell, route = step(cell, way), route + letters[way]
    return ["YES", len(route), route]


@solves("boj-7562")
def knight_moves(text):
    words, lines = iter(text.split()), []
    for _ in range(int(next(words))):
        board = set(itertools.product(range(int(next(words))), repeat=2))
        start, goal = tuple(take_numbers(words, 2)), tuple(take_numbers(words, 2))
        lines.append(cost_between(start, goal, unit_steps(board, KNIGHT_WAYS)))
    return lines


@solves("abc-176d")
def wizard_in_maze(text):
    words = iter(text.split()[2:])
    start, goal = take_cell_from_one(words), take_cell_from_one(words)
    floor = without(grid_of(words), "#")
    jumps = list(itertools.product(range(-2, 3), repeat=2))

    def moves(cell):
        yield from ((near, 0) for near in neighbours(floor, cell))
        yield from ((near, 1) for near in neighbours(floor, cell, jumps))
    return cost_between(start, goal, moves)


@solves("abc-400d")
def wall_breaker(text):
    words = iter(text.split())
    height, _ = take_numbers(words, 2)
    grid = grid_of(take(words, height))
    start, goal = take_cell_from_one(words), take_cell_from_one(words)

    def moves(cell):
        yield from ((near, 0) for near in neighbours(grid, cell) if grid[near] == ".")
        for way in FOUR_WAYS:
            yield from ((near, 1) for near in itertools.islice(cells_ahead(grid, cell, way), 2))
    return cost_between(start, goal, moves)


@solves("abc-170f")
def pond_skater(text):
    words = iter(text.split())
    _, _, reach = take_numbers(words, 3)
    start, goal = take_cell_from_one(words), take_cell_from_one(words)
    water = without(grid_of(words), "@")

    def moves(cell):
        for way in FOUR_WAYS:
            for end in itertools.islice(cells_ahead(water, cell, way), reach):
                yield end, 1
    return cost_between(start, goal, moves)


@solves("programmers-169199")
def ricochet_robot(text):
    floor = without(json_grid(text), "D")
    return cost_between(find(floor, "R"), find(floor, "G"),
                        lambda cell: [(stop, 1) for stop, _ in slides(floor, cell)])


@solves("leetcode-505")
def rolling_ball(text):
    rows, start, goal = json_arguments(text)
    floor = without(grid_of(rows), 1)
    return cost_between(tuple(start), tuple(goal), lambda cell: slides(floor, cell))


@solves("abc-420d")
def toggle_maze(text):
    floor = without(grid_after(2, text), "#")

    def moves(state):
        cell, swapped = state
        for near in neighbours(floor, cell):
            if floor[near] != ("o" if swapped else "x"):
                yield (near, swapped != (floor[near] == "?")), 1
    return least_cost([(find(floor, "S"), False)], moves, lambda state: floor[state[0]] == "G")


@solves("boj-1726")
def robot(text):
    words = iter(text.split())
    floor = without(take_spaced_grid(words, *take_numbers(words, 2)), 1)
    headings = {"1": RIGHT, "2": LEFT, "3": DOWN, "4": UP}
    start, goal = [(take_cell_from_one(words), headings[next(words)]) for _ in range(2)]

    def moves(state):
        cell, heading = state
        yield from (((cell, way), 1) for way in quarter_turns(heading))
        for end in itertools.islice(cells_ahead(floor, cell, heading), 3):
            yield (end, heading), 1
    return cost_between(start, goal, moves)


@solves("boj-2151")
def mirrors(text):
    floor = without(grid_after(1, text), "*")
    start, goal = find_all(floor, "#")

    def moves(state):
        cell, heading = state
        if step(cell, heading) in floor:
            yield (step(cell, heading), heading), 0
        if floor[cell] == "!":
            for way in quarter_turns(heading):
                if step(cell, way) in floor:
                    yield (step(cell, way), way), 1
    return least_cost([(start, way) for way in FOUR_WAYS], moves, lambda state: state[0] == goal)


@solves("leetcode-1368")
def arrows(text):
    grid = json_grid(text)
    ways = {1: RIGHT, 2: LEFT, 3: DOWN, 4: UP}

    def moves(cell):
        pointed_at = step(cell, ways[grid[cell]])
        return [(near, int(near != pointed_at)) for near in neighbours(grid, cell)]
    return cost_between(TOP_LEFT, bottom_right(grid), moves)


@solves("leetcode-3568")
def clean_the_classroom(text):
    rows, full = json_arguments(text)
    floor = without(grid_of(rows), "X")
    most_energy = {}

    def moves(state):
        cell, litter, energy = state
        # States come in order of time: a later visit is only worth more with more energy.
        if energy > most_energy.get((cell, litter), 0):
            most_energy[cell, litter] = energy
            for near in neighbours(floor, cell):
                yield (near, litter - {near}, full if floor[near] == "R" else energy - 1), 1
    start = find(floor, "S"), frozenset(find_all(floor, "L")), full
    return least_cost([start], moves, lambda state: not state[1])


@solves("abc-184e")
def third_avenue(text):
    floor = without(grid_after(2, text), "#")
    teleporters = {mark: find_all(floor, mark) for mark in set(floor.values()) if mark.islower()}

    def moves(cell):
        return [(end, 1) for end in neighbours(floor, cell) + teleporters.get(floor[cell], [])]
    return cost_between(find(floor, "S"), find(floor, "G"), moves)


@solves("boj-6593")
def dungeon(text):
    def moves(place):
        level, cell = place
        nearby = [(level, step(cell, way)) for way in FOUR_WAYS]
        nearby += [(level - 1, cell), (level + 1, cell)]
        return [(near, 1) for near in nearby if near in rooms]

    words, lines = iter(text.split()), []
    while levels := int(next(words)):
        height, _ = take_numbers(words, 2)
        rooms = {(level, cell): mark for level in range(levels)
                 for cell, mark in without(grid_of(take(words, height)), "#").items()}
        minutes = cost_between(find(rooms, "S"), find(rooms, "E"), moves)
        lines.append("Trapped!" if minutes < 0 else f"Escaped in {minutes} minute(s).")
    return lines


@solves("boj-3055")
def flood(text):
    floor = without(grid_after(2, text), "X")
    den = find(floor, "D")
    flight = flee(find(floor, "S"), floor, find_all(floor, "*"), without(floor, "D"))
    return next((time for time, reached in flight if den in reached), "KAKTUS")


@solves("boj-4179")
def fire(text):
    grid = grid_after(2, text)
    floor = without(grid, "#")
    border = {cell for cell in grid if len(neighbours(grid, cell)) < 4}
    flight = flee(find(floor, "J"), floor, find_all(floor, "F"), floor)
    return next((time + 1 for time, reached in flight if reached & border), "IMPOSSIBLE")


@solves("leetcode-3341")
def last_room(text):
    opens_at, arrival = json_grid(text), {}

    def moves(cell):
        for near in neighbours(opens_at, cell):
            yield near, max(0, opens_at[near] - arrival[cell]) + 1
    # dijkstra yields a cell before it asks for that cell's moves, which need the time.
    for cell, time in dijkstra([TOP_LEFT], moves):
        arrival[cell] = time
    return arrival[bottom_right(opens_at)]


@solves("aoc-2022-12a")
def hill_climbing(text):
    grid = grid_of(text.split())
    height = {cell: ord({"S": "a", "E": "z"}.get(mark, mark)) for cell, mark in grid.items()}

    def moves(cell):
        return [(near, 1) for near in neighbours(grid, cell) if height[near] <= height[cell] + 1]
    return cost_between(find(grid, "S"), find(grid, "E"), moves)


@solves("boj-7576")
def tomatoes(text):
    words = iter(text.split())
    width, height = take_numbers(words, 2)
    box = without(take_spaced_grid(words, height, width), -1)
    ripe_on = dict(dijkstra(find_all(box, 1), unit_steps(box)))
    return max(ripe_on.values(), default=0) if len(ripe_on) == len(box) else -1


@solves("aoc-2024-16b")
def best_seats(text):
    floor = without(grid_of(text.split()), "#")
    goals = [(find(floor, "E"), way) for way in FOUR_WAYS]

    def moves(state, length):
        cell, heading = state
        yield from (((cell, way), 1000) for way in quarter_turns(heading))
        if step(cell, heading, length) in floor:
            yield (step(cell, heading, length), heading), 1
    start = find(floor, "S"), RIGHT
    spent = dict(dijkstra([start], lambda state: moves(state, 1)))
    to_go = dict(dijkstra(goals, lambda state: moves(state, -1)))
    if start not in to_go:
        return -1
    return len({state[0] for state in spent if spent[state] + to_go[state] == to_go[start]})


@solves("aoc-2019-18a")
def many_worlds(text):
    floor = without(grid_of(text.split()), "#")
    all_keys = frozenset(mark for mark in floor.values() if mark.islower())

    def moves(state):
        cell, held = state
        for near in neighbours(floor, cell):
            mark = floor[near]
            if not mark.isupper() or mark.lower() in held:
                yield (near, held | {mark} if mark.islower() else held), 1
    return least_cost([(find(floor, "@"), frozenset())], moves, lambda state: state[1] == all_keys)


def distances(starts, moves):
    return dict(dijkstra(starts, moves))


def are_joined(cells, starts, goals):
    reached = distances([start for start in starts if start in cells], unit_steps(cells))
    return any(goal in reached for goal in goals)


def on_border(grid, cell):
    return len(neighbours(grid, cell)) < 4


@solves("boj-13460")
def two_marbles(text):
    floor = without(grid_after(2, text), "#")
    hole = find(floor, "O")

    def moves(marbles):
        for way in FOUR_WAYS:
            rolled = list(marbles)
            # The one in front rolls first.
            for index in (0, 1) if (marbles[0] > marbles[1]) == (way > (0, 0)) else (1, 0):
                for cell in cells_ahead(floor, marbles[index], way):
                    if rolled[index] == hole or cell != hole and cell in rolled:
                        break
                    rolled[index] = cell
            if rolled[1] != hole:
                yield tuple(rolled), 1
    tilts = least_cost([(find(floor, "R"), find(floor, "B"))], moves, lambda both: both[0] == hole)
    return tilts if tilts <= 10 else -1


@solves("leetcode-1263")
def push_a_box(text):
    floor = without(json_grid(text), "#")

    def moves(state):
        walker, box = state
        for way in FOUR_WAYS:
            if step(walker, way) != box and step(walker, way) in floor:
                yield (step(walker, way), box), 0
            elif step(walker, way) == box and step(box, way) in floor:
                yield (box, step(box, way)), 1
    start = find(floor, "S"), find(floor, "B")
    return least_cost([start], moves, lambda state: floor[state[1]] == "T")


@solves("abc-339d")
def synchronised_players(text):
    floor = without(grid_after(1, text), "#")

    def moves(both):
        for way in FOUR_WAYS:
            yield tuple(step(at, way) if step(at, way) in floor else at for at in both), 1
    return least_cost([tuple(find_all(floor, "P"))], moves, lambda both: both[0] == both[1])


@solves("leetcode-1631")
def least_effort(text):
    height = json_grid(text)
    changes = {abs(height[a] - height[b]) for a in height for b in neighbours(height, a)}

    def has_route(effort):
        return cost_between(TOP_LEFT, bottom_right(height), lambda a: [
            (b, 1) for b in neighbours(height, a) if abs(height[a] - height[b]) <= effort]) >= 0
    return next(filter(has_route, sorted(changes | {0})))


@solves("abc-020c")
def through_the_walls(text):
    limit, grid = int(text.split()[2]), grid_after(3, text)

    def moves(state):
        for near in neighbours(grid, state[0]):
            if state[1] < len(grid):
                yield (near, state[1] + (grid[near] == "#")), int(grid[near] != "#")
    return max((limit - plain) // walls
               for (cell, walls), plain in dijkstra([(find(grid, "S"), 0)], moves)
               if grid[cell] == "G" and walls > 0)


@solves("leetcode-1970")
def last_day_to_cross(text):
    height, width, floods = json_arguments(text)
    top, bottom = ([(row, col + 1) for col in range(width)] for row in (1, height))
    return max(day for day in range(len(floods))
               if are_joined(set(map(tuple, floods[day:])), top, bottom))


@solves("leetcode-2812")
def safest_path(text):
    grid = json_grid(text)
    safety = {(r, c): min(abs(r - y) + abs(c - x) for y, x in find_all(grid, 1)) for r, c in grid}
    return max(least for least in set(safety.values()) if are_joined(
        {cell for cell in grid if safety[cell] >= least}, [TOP_LEFT], [bottom_right(grid)]))


@solves("boj-3197")
def swan_lake(text):
    grid = grid_after(2, text)
    water, (one, other) = set(without(grid, "X")), find_all(grid, "L")
    for day in itertools.count():
        if are_joined(water, [one], [other]):
            return day
        water |= {near for cell in water for near in neighbours(grid, cell)}


@solves("leetcode-2258")
def escape_the_fire(text):
    floor = without(json_grid(text), 2)
    house = bottom_right(floor)

    def escapes(wait):
        fire, walker = set(find_all(floor, 1)), {TOP_LEFT}
        for minute in range(wait + len(floor)):
            if minute >= wait:
                walker = {near for cell in walker for near in neighbours(floor, cell)} - fire
            if house in walker:
                return True
            fire |= {near for cell in fire for near in neighbours(floor, cell)}
            walker -= fire
        return False
    if escapes(len(floor)):
        return 10**9
    return next(wait for wait in itertools.count() if not escapes(wait)) - 1


@solves("boj-1445")
def walk_past_litter(text):
    grid = grid_after(2, text)
    best = {find(grid, "S"): (0, 0)}
    for _ in grid:
        for cell, (litter, beside) in list(best.items()):
            for near in neighbours(grid, cell):
                smells = any(grid[other] == "g" for other in neighbours(grid, near))
                then = litter + (grid[near] == "g"), beside + (grid[near] == "." and smells)
                best[near] = min(best.get(near, then), then)
    return "{} {}".format(*best[find(grid, "F")])


@solves("boj-1938")
def move_a_log(text):
    floor = without(grid_after(1, text), "1")

    def moves(log):
        for way in FOUR_WAYS:
            if all(step(cell, way) in floor for cell in log):
                yield tuple(step(cell, way) for cell in log), 1
        if len(neighbours(floor, log[1], EIGHT_WAYS)) == 8:
            way = DOWN if log[0][0] == log[1][0] else RIGHT
            yield tuple(step(log[1], way, length) for length in (-1, 0, 1)), 1
    return max(0, cost_between(tuple(find_all(floor, "B")), tuple(find_all(floor, "E")), moves))


@solves("aoc-2022-24a")
def blizzard_basin(text):
    grid = grid_of(text.split())
    floor, (height, width) = without(grid, "#"), step(bottom_right(grid), (-1, -1))
    ways = {"^": UP, "v": DOWN, "<": LEFT, ">": RIGHT}
    arrows = [(cell, ways[mark]) for cell, mark in grid.items() if mark in ways]
    walker = {(0, 1)}
    for minute in itertools.count(1):
        arrows = [(((r + way[0] - 1) % height + 1, (c + way[1] - 1) % width + 1), way)
                  for (r, c), way in arrows]
        walker |= {near for cell in walker for near in neighbours(floor, cell)}
        walker -= {cell for cell, _ in arrows}
        if (height + 1, width) in walker:
            return minute


@solves("leetcode-2577")
def never_stand_still(text):
    opens = json_grid(text)
    if all(opens[near] > 1 for near in neighbours(opens, TOP_LEFT)):
        return -1
    arrival = {}

    def moves(cell):
        for near in neighbours(opens, cell):
            yield near, 1 + max(0, opens[near] - arrival[cell]) // 2 * 2
    for cell, time in dijkstra([TOP_LEFT], moves):
        arrival[cell] = time
    return arrival[bottom_right(opens)]


@solves("abc-348d")
def medicines(text):
    words = iter(text.split())
    height, _ = take_numbers(words, 2)
    floor = without(grid_of(take(words, height)), "#")
    doses = {take_cell_from_one(words): int(next(words)) for _ in range(int(next(words)))}

    def moves(cell):
        return [(far, 1) for far, steps in dijkstra([cell], unit_steps(floor))
                if steps <= doses.get(cell, 0)]
    return "Yes" if cost_between(find(floor, "S"), find(floor, "T"), moves) >= 0 else "No"


@solves("boj-2194")
def move_a_unit(text):
    words = iter(text.split())
    height, width, tall, wide, count = take_numbers(words, 5)
    walls = {take_cell_from_one(words) for _ in range(count)}
    places = {(r, c) for r in range(height - tall + 1) for c in range(width - wide + 1)
              if not any((r + y, c + x) in walls for y in range(tall) for x in range(wide))}
    return cost_between(take_cell_from_one(words), take_cell_from_one(words), unit_steps(places))


@solves("boj-14940")
def every_distance(text):
    words = iter(text.split())
    height, width = take_numbers(words, 2)
    floor = without(take_spaced_grid(words, height, width), 0)
    steps = distances([find(floor, 2)], unit_steps(floor))
    return [" ".join(str(steps.get((r, c), -((r, c) in floor))) for c in range(width))
            for r in range(height)]


@solves("boj-2589")
def treasure_island(text):
    land = without(grid_after(2, text), "W")
    return max((max(distances([cell], unit_steps(land)).values()) for cell in land), default=0)


@solves("boj-9376")
def jailbreak(text):
    words = iter(text.split())
    answers = []
    for _ in range(int(next(words))):
        height, width = take_numbers(words, 2)
        rows = ["." * width, *take(words, height), "." * width]
        floor = without(grid_of(f".{row}." for row in rows), "*")

        def moves(cell, floor=floor):
            return [(near, floor[near] == "#") for near in neighbours(floor, cell)]
        doors = [distances([start], moves) for start in [TOP_LEFT, *find_all(floor, "$")]]
        answers.append(min(sum(each[cell] for each in doors) - 2 * (floor[cell] == "#")
                           for cell in doors[0]))
    return answers


@solves("abc-088d")
def repaint_the_grid(text):
    floor = without(grid_after(2, text), "#")
    steps = cost_between(TOP_LEFT, bottom_right(floor), unit_steps(floor))
    return len(floor) - steps - 1 if steps >= 0 else -1


if __name__ == "__main__":
    if len(sys.argv) != 2 or sys.argv[1] not in SOLVERS:
        sys.exit("usage: judge_solvers.py ID < input\nIDs: " + " ".join(sorted(SOLVERS)))
    sys.stdout.write(SOLVERS[sys.argv[1]](sys.stdin.read()))
