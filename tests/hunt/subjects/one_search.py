"""boj-1175, rightly, but with untidy output: blanks, CRLF and a word on standard error."""

import sys
from collections import deque

STEPS = [(-1, 0), (1, 0), (0, -1), (0, 1)]


def fewest_moves(grid: list[str]) -> int:
    cells = {(row, col): mark for row, line in enumerate(grid) for col, mark in enumerate(line)}
    start = next(cell for cell, mark in cells.items() if mark == "S")
    waiting = frozenset(cell for cell, mark in cells.items() if mark == "C")
    queue = deque([(start, -1, waiting, 0)])
    seen = set()
    while queue:
        (row, col), heading, waiting, time = queue.popleft()
        if not waiting:
            return time
        for turn, (down, right) in enumerate(STEPS):
            cell = (row + down, col + right)
            state = (cell, turn, waiting - {cell})
            if turn != heading and cells.get(cell, "#") != "#" and state not in seen:
                seen.add(state)
                queue.append((*state, time + 1))
    return -1


print("searching", file=sys.stderr)
print(f" {fewest_moves(sys.stdin.read().split()[2:])} \r\n")
