"""Usage: fleet_peers.py MAP

Races plans for many walkers against HCA* of w9-pathfinding, and looks for collisions in both.
"""

import sys
import time
from itertools import pairwise

import numpy as np
from w9_pathfinding.envs import Grid as PeerGrid
from w9_pathfinding.mapf import HCAStar

import gridroute

Path = list[tuple[int, int]]


def ticks_of(route: gridroute.Route) -> Path:
    """Its cell at each whole time."""
    stays = np.diff([*route.times, route.cost + 1]).astype(int)
    return [(row, col) for row, col in np.repeat(route.path, stays, axis=0).tolist()]


def collisions(paths: list[Path]) -> int:
    ticks = [[path[min(tick, len(path) - 1)] for path in paths]
             for tick in range(max(map(len, paths)))]
    count = 0
    for before, after in pairwise(ticks):
        steps = {step for step in zip(before, after, strict=True) if step[0] != step[1]}
        count += len(after) - len(set(after)) + sum(step[::-1] in steps for step in steps) // 2
    return count


def total(paths: list[Path]) -> int:
    """Waiting on the goal for good costs nothing."""
    return sum(max(tick + 1 for tick, cell in enumerate(path) if cell != path[-1])
               for path in paths)


def race(grid: gridroute.Grid, count: int, seed: int) -> None:
    is_open = np.isfinite(grid.costs) & ~grid.walls
    cells = np.random.default_rng(seed).permutation(np.argwhere(is_open))
    starts, goals = cells[:count], cells[count:2 * count]
    peer = HCAStar(PeerGrid(np.where(is_open, 1, -1).tolist(), edge_collision=True))
    began = time.perf_counter()
    theirs = peer.mapf([(x, y) for y, x in starts.tolist()], [(x, y) for y, x in goals.tolist()],
                       max_length=2000)
    between = time.perf_counter()
    plan = gridroute.together(grid, starts, goals, threads=1)
    ended = time.perf_counter()
    ours = [ticks_of(route) for route in plan.routes]
    print(f"| {count} walkers, seed {seed} | {1000 * (ended - between):.0f} "
          f"| {(between - began) / (ended - between):.1f} | {total(ours)} | {total(theirs)} "
          f"| {collisions(ours)} | {collisions(theirs)} |", flush=True)


def main(map_path: str) -> None:
    grid = gridroute.read_map(map_path)
    print("| plan | gridroute, ms | speed-up | total | HCA* total | collisions | HCA* collisions |")
    for count in 50, 200:
        for seed in 1, 2, 3:
            race(grid, count, seed)


if __name__ == "__main__":
    main(sys.argv[1])
