"""How many wrong programs hunt explains. Usage: explain.py GRIDROUTE [PART_OF_A_NAME]

Each is a right program with one fault of a kind that people really make. Its pattern, which is
model-labelled, says what a true mistake or finding for that fault must mention.
"""

import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

import second_set

WAYS = "WAYS = (0, 1), (1, 0), (0, -1), (-1, 0)\n"
RIGHT = {
    "boj-17836": """h, w, limit, *cells = map(int, open(0).read().split())
queue, seen, answer = [(0, 0, False, 0)], {(0, 0, False)}, "Fail"
for r, c, sword, time in queue:
    if (r, c) == (h - 1, w - 1):
        answer = time if time <= limit else "Fail"
        break
    for y, x in [(r + a, c + b) for a, b in WAYS if 0 <= r + a < h and 0 <= c + b < w]:
        cell = cells[y * w + x]
        state = y, x, sword or cell == 2
        if (cell != 1 or sword) and state not in seen:
            seen.add(state)
            queue.append((*state, time + 1))
print(answer)
""",
    "abc-184e": """rows = open(0).read().split()[2:]
at = {(r, c): x for r, row in enumerate(rows) for c, x in enumerate(row) if x != "#"}
groups = {}
for cell in at:
    groups.setdefault(at[cell], []).append(cell)
far = {groups["S"][0]: 0}
for r, c in (queue := list(far)):
    near = [(r + a, c + b) for a, b in WAYS]
    if at[r, c].islower():
        near += groups.pop(at[r, c], [])
    for cell in near:
        if cell in at and cell not in far:
            far[cell] = far[r, c] + 1
            queue.append(cell)
print(far.get(groups["G"][0], -1))
""",
    "boj-14923": """h, w, r, c, gr, gc, *cells = map(int, open(0).read().split())
queue, seen, answer = [(r - 1, c - 1, 0, 0)], set(), -1
for r, c, used, moves in queue:
    if (r + 1, c + 1) == (gr, gc):
        answer = moves
        break
    for y, x in [(r + a, c + b) for a, b in WAYS if 0 <= r + a < h and 0 <= c + b < w]:
        state = y, x, used + cells[y * w + x]
        if state[2] < 2 and state not in seen:
            seen.add(state)
            queue.append((*state, moves + 1))
print(answer)
""",
    "boj-7576": """import collections
w, h, *cells = map(int, open(0).read().split())
queue, days = collections.deque(i for i, x in enumerate(cells) if x == 1), -1
while queue:
    days += 1
    done, size = 0, len(queue)
    while done < size:
        done += 1
        r, c = divmod(queue.popleft(), w)
        for y, x in [(r + a, c + b) for a, b in WAYS if 0 <= r + a < h and 0 <= c + b < w]:
            if cells[y * w + x] == 0:
                cells[y * w + x] = 1
                queue.append(y * w + x)
print(-1 if 0 in cells else days)
""",
    "boj-2178": """text = open(0).read()
h, w = map(int, text.split()[:2])
cells = list("".join(text.split()[2:]))
queue, answer = [(0, 0, 1)], 0
for r, c, length in queue:
    if (r, c) == (h - 1, w - 1):
        answer = length
        break
    for y, x in [(r + a, c + b) for a, b in WAYS if 0 <= r + a < h and 0 <= c + b < w]:
        if cells[y * w + x] == "1":
            cells[y * w + x] = "0"
            queue.append((y, x, length + 1))
print(answer)
""",
    "boj-6087": """import collections
rows = open(0).read().split()[2:]
at = {(r, c): x for r, row in enumerate(rows) for c, x in enumerate(row) if x != "*"}
start, goal = [cell for cell in at if at[cell] == "C"]
best, queue, ends = {}, collections.deque((start, way, 0) for way in WAYS), []
while queue:
    (r, c), came, turns = queue.popleft()
    ends += [turns] * ((r, c) == goal)
    for way in WAYS:
        cell, cost = (r + way[0], c + way[1]), turns + (way != came)
        key = cell, way
        if cell in at and cost < best.get(key, 10**9):
            best[key] = cost
            queue.append((cell, way, cost))
print(min(ends))
""",
    "abc-420d": """rows = open(0).read().split()[2:]
at = {(r, c): x for r, row in enumerate(rows) for c, x in enumerate(row) if x != "#"}
queue, seen, answer = [(cell, 0, 0) for cell in at if at[cell] == "S"], set(), -1
for (r, c), flipped, moves in queue:
    if at[r, c] == "G":
        answer = moves
        break
    for cell in [(r + a, c + b) for a, b in WAYS if (r + a, c + b) in at]:
        state = cell, flipped ^ (at[cell] == "?")
        if at[cell] != "xo"[flipped] and state not in seen:
            seen.add(state)
            queue.append((*state, moves + 1))
print(answer)
""",
    "boj-4485": """import heapq
words, case = map(int, open(0).read().split()), 0
while n := next(words):
    at = {(r, c): next(words) for r in range(n) for c in range(n)}
    far = {}
    heap = [(at[0, 0], 0, 0)]
    while heap:
        cost, r, c = heapq.heappop(heap)
        if cost < far.get((r, c), 10**9):
            far[r, c] = cost
            for cell in [(r + a, c + b) for a, b in WAYS if (r + a, c + b) in at]:
                heapq.heappush(heap, (cost + at[cell], *cell))
    print(f"Problem {(case := case + 1)}: {far[n - 1, n - 1]}")
""",
}
SKIP = "\n        if {}:\n            continue"
# The problem, the kind, the pattern, and pairs of old and new text.
FAULTS = [
    ("boj-6087", "one cost a cell", "heading", "key = cell, way", "key = cell"),
    (
        "boj-6087",
        "one cost a cell, with ties",
        "heading",
        "key = cell, way",
        "key = cell",
        "cost < best.get(key, 10**9):",
        "cost <= best.get(key, 99) and (cell, way, cost) not in best:",
        "best[key] = cost",
        "best[key] = best[cell, way, cost] = cost",
    ),
    (
        "boj-17836",
        "one table for two searches",
        "keys|collected|key",
        "and state not in seen",
        "and (y, x) not in seen",
        "seen.add(state)",
        "seen.add((y, x))",
    ),
    (
        "abc-420d",
        "one table for two searches",
        "forgets-|more cheaply",
        "and state not in seen",
        "and cell not in seen",
        "seen.add(state)",
        "seen.add(cell)",
    ),
    (
        "abc-184e",
        "a continue skips a move",
        "out of a portal|into a portal",
        "near += groups.pop(at[r, c], [])",
        "near = groups.pop(at[r, c], [])",
    ),
    (
        "boj-17836",
        "a continue skips a move",
        "with a key|wall|door",
        "cell = cells[y * w + x]",
        "cell = cells[y * w + x]" + SKIP.format("cell == 1 and cells[r * w + c] == 1"),
    ),
    (
        "boj-14923",
        "a continue skips a move",
        "left|up",
        "state = y, x, used + cells[y * w + x]",
        "state = y, x, used + cells[y * w + x]" + SKIP.format("used and x < c"),
    ),
    (
        "abc-420d",
        "a continue skips a move",
        r"'\?'",
        '(at[cell] == "?")',
        '(at[cell] == "?")' + SKIP.format("at[cell] == '?' and flipped"),
    ),
    (
        "boj-2178",
        "marked when popped",
        "explodes|marks each",
        '            cells[y * w + x] = "0"\n',
        "",
        "    if (r, c) == (h",
        '    cells[r * w + c] = "0"\n    if (r, c) == (h',
    ),
    (
        "boj-14923",
        "marked when popped",
        "explodes|marks each",
        "            seen.add(state)\n",
        "",
        "    if (r + 1, c",
        "    seen.add((r, c, used))\n    if (r + 1, c",
    ),
    ("boj-17836", "never marked", "explodes|marks each", "            seen.add(state)\n", ""),
    (
        "boj-14923",
        "no move out of a wall",
        "wall|budget-too-small",
        "if state[2] < 2 and",
        "if state[2] < 2 and not cells[r * w + c] and",
    ),
    (
        "boj-7576",
        "a bound that grows",
        "costs . or more|too short",
        "done < size",
        "done < len(queue)",
    ),
    ("boj-7576", "width and height swapped", "square|rows than|columns than", "w, h, *", "h, w, *"),
    (
        "boj-17836",
        "width and height swapped",
        "square|rows than|columns than",
        "y * w + x",
        "y * h + x",
    ),
    (
        "boj-2178",
        "a line end read as a cell",
        "more than one row|lines",
        '"".join(text.split()[2:])',
        'text.partition("\\n")[2]',
    ),
    (
        "boj-14923",
        "exactly K walls",
        "exact-budget|no cell '1'|without",
        "== (gr, gc):",
        "== (gr, gc) and used == 1:",
    ),
    (
        "boj-4485",
        "not reset between cases",
        "several cases",
        "    far = {}\n",
        "",
        "while n :=",
        "far = {}\nwhile n :=",
    ),
    (
        "boj-4485",
        "only right and down",
        "left|up",
        "for a, b in WAYS if",
        "for a, b in WAYS[:2] if",
    ),
    ("boj-2178", "a table too small", "of 51 on", "0 <= r + a < h", "0 <= r + a < min(h, 50)"),
]


def count(title: str, right: dict[str, str], faults: Sequence[tuple[str, ...]]) -> None:
    chosen = [fault for fault in faults if re.search("".join(sys.argv[2:]), " ".join(fault[:2]))]
    explained = 0
    for problem, kind, pattern, *edits in chosen:
        source = right[problem]
        for old, new in zip(edits[::2], edits[1::2]):
            assert old in source, old
            source = source.replace(old, new)
        with tempfile.TemporaryDirectory() as folder:
            (file := Path(folder, "wrong.py")).write_text(WAYS + source)
            command = [sys.argv[1], "hunt", problem, "--seed", "1", "--json", "--", str(file)]
            report = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=False).stdout)
        said = [report["mistake"]] if report.get("mistake") else report.get("findings", [])
        is_explained = bool(re.search(pattern, " ".join(said)))
        explained += is_explained
        print(
            "yes" if is_explained else "NO ",
            problem,
            kind,
            report.get("detail", "passed"),
            flush=True,
        )
        for sentence in said or [report.get("diagnosis"), report.get("input", "")[:99]]:
            print("     ", sentence)
    print(f"{title}: {explained} of {len(chosen)} explained")


if __name__ == "__main__":
    count("First set", RIGHT, FAULTS)
    count("Second set", second_set.RIGHT, second_set.FAULTS)
