"""Right programs and their faults, as in explain.py, on six other problems.

The kinds are about as frequent as they are in public programs.
"""

NEAR = "[(r + a, c + b) for a, b in WAYS if (r + a, c + b) in at]"
CHARACTERS = """words = open(0).read().split()
h, w = int(words[0]), int(words[1])
at = {(r, c): x for r, row in enumerate(words[-h:]) for c, x in enumerate(row)}
"""
RIGHT = {
    "boj-14442": CHARACTERS
    + f"""queue, seen, answer = [(0, 0, 0, 1)], set(), -1
for r, c, used, length in queue:
    if (r, c) == (h - 1, w - 1):
        answer = length
        break
    for y, x in {NEAR}:
        spent = used + (at[y, x] == "1")
        if spent <= int(words[2]) and (key := (y, x, spent)) not in seen:
            seen.add(key)
            queue.append((y, x, spent, length + 1))
print(answer)
""",
    "abc-170f": CHARACTERS
    + """k, r, c, gr, gc = map(int, words[2:7])
far = {(r - 1, c - 1): 0}
for r, c in (queue := list(far)):
    for a, b in WAYS:
        for step in range(1, k + 1):
            cell = r + a * step, c + b * step
            if at.get(cell) != "." or far.get(cell, 10**9) <= far[r, c]:
                break
            if cell not in far:
                far[cell] = far[r, c] + 1
                queue.append(cell)
print(far.get((gr - 1, gc - 1), -1))
""",
    "boj-4179": CHARACTERS
    + f"""queue = [cell for mark in "FJ" for cell in at if at[cell] == mark]
time, answer = 0, "IMPOSSIBLE"
while queue and answer == "IMPOSSIBLE":
    time += 1
    done, size = 0, len(queue)
    while done < size:
        done += 1
        r, c = queue.pop(0)
        if at[r, c] == "J" and (r in (0, h - 1) or c in (0, w - 1)):
            answer = time
        for cell in {NEAR}:
            if at[cell] == ".":
                at[cell] = at[r, c]
                queue.append(cell)
print(answer)
""",
    "boj-1726": """h, w, *cells, r, c, d, gr, gc, gd = map(int, open(0).read().split())
far = {(r - 1, c - 1, (0, 2, 1, 3)[d - 1]): 0}
for r, c, d in (queue := list(far)):
    onward = [(r, c, (d + 1) % 4), (r, c, (d + 3) % 4)]
    for step in 1, 2, 3:
        y, x = r + WAYS[d][0] * step, c + WAYS[d][1] * step
        if not (0 <= y < h and 0 <= x < w) or cells[y * w + x]:
            break
        onward.append((y, x, d))
    for state in onward:
        if state not in far:
            far[state] = far[r, c, d] + 1
            queue.append(state)
print(far.get((gr - 1, gc - 1, (0, 2, 1, 3)[gd - 1]), -1))
""",
    "aoc-2024-16a": f"""import heapq
at = {{(r, c): x for r, row in enumerate(open(0)) for c, x in enumerate(row) if x in ".SE"}}
best, heap = {{}}, [(0, *cell, (0, 1)) for cell in at if at[cell] == "S"]
while at[heap[0][1:3]] != "E":
    cost, r, c, came = heapq.heappop(heap)
    for y, x in {NEAR}:
        way = y - r, x - c
        price = cost + 1001 - 1000 * (way[0] * came[0] + way[1] * came[1])
        if price < best.get(key := (y, x, way), 10**9):
            best[key] = price
            heapq.heappush(heap, (price, y, x, way))
print(heap[0][0])
""",
    "boj-2665": f"""text = open(0).read()
n = int(text.split()[0])
at = {{divmod(i, n): x for i, x in enumerate("".join(text.split()[1:]))}}
far = {{(0, 0): 0}}
for r, c in (queue := list(far)):
    for cell in {NEAR}:
        if (cost := far[r, c] + (at[cell] == "0")) < far.get(cell, 10**9):
            far[cell] = cost
            queue.append(cell)
print(far[n - 1, n - 1])
""",
}
ONE_COST, SKIPS = "one cost a cell", "a continue skips a move"
FORGETS = "forgets-|remembers-|more cheaply|earliest-"
FAULTS = [
    ("aoc-2024-16a", ONE_COST, FORGETS, "(y, x, way), 10", "(y, x), 10"),
    ("boj-14442", ONE_COST, FORGETS, "(y, x, spent))", "(y, x))"),
    ("boj-14442", ONE_COST, FORGETS, "(y, x, spent))", "(y, x, spent % 2))"),
    ("boj-2665", ONE_COST, "plain-queue|breadth-first", "10**9):", "10**9) and cell not in far:"),
    (
        "abc-170f",
        SKIPS,
        "strokes|stroke|better than the right",
        "far.get(cell, 10**9) <= far[r, c]",
        "cell in far",
    ),
    ("boj-1726", SKIPS, "three or more|too-small", "in 1, 2, 3:", "in (1, 2, 3)[: 2 + (d < 2)]:"),
    (
        "boj-14442",
        SKIPS,
        "out of a wall",
        "if spent <=",
        'if at[r, c] + at[y, x] != "11" and spent <=',
    ),
    ("aoc-2024-16a", SKIPS, "down", "if price <", "if (y <= r or way == came) and price <"),
    (
        "boj-14442",
        "marked when popped",
        "explodes",
        "seen.add(key)",
        "",
        "\n    if (r",
        "\n    seen.add((r, c, used))\n    if (r",
    ),
    ("aoc-2024-16a", "never marked", "explodes", "best[key] = price", ""),
    ("boj-2665", "ties queued again", "explodes", "< far.get", "<= far.get"),
    (
        "boj-4179",
        "a bound that grows",
        "costs . or more|plain maps|counts",
        "done < size",
        "done < len(queue)",
    ),
    (
        "boj-1726",
        "width and height swapped",
        "square|rows than|columns than",
        "y < h and 0 <= x < w",
        "y < w and 0 <= x < h",
    ),
    (
        "boj-2665",
        "a line end read as a cell",
        "one row|reads the map",
        '"".join(text.split()[1:])',
        'text.partition("\\n")[2]',
    ),
    (
        "boj-14442",
        "exactly K walls",
        "exact-budget",
        "w - 1):",
        "w - 1) and used == int(words[2]):",
    ),
]
