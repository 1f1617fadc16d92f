"""boj-1175, wrongly: one search to the nearest customer, and a second from there."""

from collections import deque

STEPS = [(-1, 0), (1, 0), (0, -1), (0, 1)]


def nearest(grid: list[list[str]], start: tuple[int, int, int]) -> tuple[int, ...] | None:
    queue = deque([(*start, 0)])
    seen = {start}
    while queue:
        row, col, heading, time = queue.popleft()
        if grid[row][col] == "C":
            grid[row][col] = "."
            return row, col, heading, time
        for turn, (down, right) in enumerate(STEPS):
            state = (row + down, col + right, turn)
            inside = 0 <= state[0] < len(grid) and 0 <= state[1] < len(grid[0])
            if turn != heading and inside and grid[state[0]][state[1]] != "#" and state not in seen:
                seen.add(state)
                queue.append((*state, time + 1))
    return None


def main() -> None:
    rows, _ = map(int, input().split())
    grid = [list(input()) for _ in range(rows)]
    row = next(index for index, line in enumerate(grid) if "S" in line)
    first = nearest(grid, (row, grid[row].index("S"), -1))
    second = nearest(grid, (first[0], first[1], first[2])) if first else None
    print(first[3] + second[3] if first and second else -1)


main()
