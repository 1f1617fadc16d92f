"""Usage: terrain_peers.py PROGRAM

Races fields over terrain against SciPy, and against GRASS's r.cost where that is installed, and
measures the memory of a large one.
"""

import resource
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

import gridroute

Array = NDArray[Any]
SIDE = 2000
CELL_METRES = 30


def hills(seed: int) -> Array:
    """From 0 to 1, with a spectrum like that of real terrain."""
    frequency = np.hypot(*np.meshgrid(np.fft.fftfreq(SIDE), np.fft.fftfreq(SIDE)))
    noise = np.fft.fft2(np.random.default_rng(seed).normal(size=(SIDE, SIDE)))
    ground = np.fft.ifft2(noise / (frequency + 2e-3) ** 2).real
    return np.asarray((ground - ground.min()) / np.ptp(ground), np.float32)


def timed(run: Callable[..., Any], *arguments: Any) -> tuple[float, Any]:
    times = []
    for _ in range(2):
        began = time.perf_counter()
        result = run(*arguments)
        times.append(time.perf_counter() - began)
    return min(times), result


def our_hike(heights: Array) -> Array:
    grid = gridroute.Grid.from_heights(heights, cell_size=CELL_METRES)
    return gridroute.field(grid, (0, 0), diagonal="octile", pace="tobler", threads=1)


def scipy_hike(heights: Array) -> Array:
    """Every cell gets eight edges, so that nothing needs sorting. Those off the map are loops."""
    cells = np.arange(heights.size, dtype=np.int32).reshape(heights.shape)
    ends = np.repeat(cells[..., None], 8, axis=2)
    seconds: Array = np.ones(ends.shape)
    ground = heights.astype(np.float64)
    steps = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right]
    for way, step in enumerate(steps):
        here = tuple(slice(max(-part, 0), SIDE - max(part, 0)) for part in step)
        there = tuple(slice(max(part, 0), SIDE - max(-part, 0)) for part in step)
        length = CELL_METRES * np.hypot(*step)
        slope = (ground[there] - ground[here]) / length
        seconds[..., way][here] = length * 0.6 * np.exp(3.5 * np.abs(slope + 0.05))
        ends[..., way][here] = cells[there]
    firsts = np.arange(0, ends.size + 1, 8, dtype=np.int32)
    graph = csr_array((seconds.ravel(), ends.ravel(), firsts))
    return np.asarray(dijkstra(graph, indices=0)).reshape(heights.shape)


def report(name: str, ours: tuple[float, Array], peer: str, theirs: tuple[float, Array]) -> None:
    error = np.max(np.abs(ours[1] - theirs[1]) / np.maximum(theirs[1], 1))
    print(f"| {name} | {1000 * ours[0]:.0f} | {peer} | {theirs[0] / ours[0]:.1f} | {error:.0e} |")


def race_grass(program: str, seed: int, folder: Path) -> None:
    """Each whole process reads its own kind of raster, and writes one."""
    def run(*words: object) -> None:
        subprocess.run(list(map(str, words)), cwd=folder, check=True, capture_output=True)

    (1 + 9 * hills(seed)).tofile(folder / "costs.bin")
    run("grass", "-c", "XY", "place", "-e")
    (folder / "race.sh").write_text(f"""set -e
        r.in.bin -f input=costs.bin output=costs bytes=4 north={SIDE} south=0 east={SIDE} west=0 \\
            rows={SIDE} cols={SIDE}
        g.region raster=costs
        r.out.gdal -c input=costs output=costs.tif
        date +%s.%N > times
        r.cost -k input=costs output=field start_coordinates=0.5,{SIDE - 0.5} memory=2000
        date +%s.%N >> times
        r.out.bin -f input=field output=field.bin bytes=8""")
    run("grass", "place/PERMANENT", "--exec", "bash", "race.sh")
    seconds, _ = timed(run, program, "field", "costs.tif", "--from", "0,0", "--threads", 1,
                       "--diagonal", "sixteen", "-o", "field.tif")
    ours = gridroute.read_map(folder / "field.tif", values={"cost": 0}).costs
    report(f"sixteen ways, seed {seed}", (seconds, ours), "r.cost -k",
           (np.ptp(np.loadtxt(folder / "times")),
            np.fromfile(folder / "field.bin").reshape(SIDE, SIDE)))


def measure_memory() -> None:
    """The array is dropped once the grid has its heights."""
    def peak() -> float:
        return 1024 * resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (5 * SIDE) ** 2

    tile = 2000 * hills(1)
    grid = gridroute.Grid.from_heights(np.tile(tile, (5, 5)), cell_size=CELL_METRES)
    gridroute.field(grid, (0, 0), diagonal="octile", pace="tobler")
    print(f"A Tobler field on {5 * SIDE} x {5 * SIDE}: at most {peak():.1f} bytes a cell.")


def main(program: str) -> None:
    measure_memory()
    print("| field, 2000 x 2000 | gridroute, ms | peer | speed-up | largest relative difference |")
    for seed in 1, 2, 3:
        heights = 2000 * hills(seed)
        report(f"Tobler, seed {seed}", timed(our_hike, heights), "SciPy",
               timed(scipy_hike, heights))
    for seed in (1, 2, 3) if shutil.which("grass") else ():
        with tempfile.TemporaryDirectory() as folder:
            race_grass(str(Path(program).resolve()), seed, Path(folder))


if __name__ == "__main__":
    main(sys.argv[1])
