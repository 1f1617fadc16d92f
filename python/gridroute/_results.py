"""What the questions find."""

from __future__ import annotations

import errno
import os
import secrets
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from threading import RLock
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._asked import Question
from ._errors import InputError, MissingLibrary
from ._options import Cells


def _save(draw: Callable[[str], bytes], path: str | PathLike[str], asked: Question) -> None:
    """A failure leaves any old file as it was."""
    target = Path(path).resolve()
    for file in asked.files:
        with suppress(OSError):
            if target.samefile(file):
                raise InputError(f"{os.fspath(path)} is a file that the map or the rules were read "
                                 "from; give the new one another name")
    picture = draw(Path(path).name)
    try:
        _replace(target, picture)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None


def _replace(target: Path, content: bytes) -> None:
    if target.exists() and not target.is_file():
        target.write_bytes(content)
        return
    draft = target.with_name(f".gridroute-{secrets.token_hex(8)}")
    try:
        with draft.open("xb") as file:
            file.write(content)
            if target.exists():
                if not os.access(target, os.W_OK):
                    raise OSError(errno.EACCES, os.strerror(errno.EACCES))
                # Some file systems have no permissions, which is no reason to fail.
                with suppress(OSError):
                    shutil.copymode(target, draft)
                file.flush()
                os.fsync(file.fileno())
        os.replace(draft, target)
    finally:
        draft.unlink(missing_ok=True)


def _svg(draw: Callable[[str], bytes]) -> str | None:
    """Without a picture, a notebook shows the text."""
    with suppress(MissingLibrary):
        return draw("shown.svg").decode()
    return None


class Route:
    """A best route. A notebook shows it as a picture. Each array is made when it is asked for.

    >>> route = gridroute.solve(gridroute.parse_map("S3#G"), breaks=1)
    >>> route
    <Route of cost 5 in 3 steps from (0, 0) to (0, 3)>
    >>> route.costs.tolist(), route.breaks.tolist()
    ([0.0, 3.0, 4.0, 5.0], [[0, 2]])
    """

    __slots__ = ("_found", "_asked")

    def __init__(self, found: _core.Found, asked: Question) -> None:
        self._found, self._asked = found, asked

    def __reduce__(self) -> tuple[Any, ...]:
        return Route, (self._found, self._asked)

    def __deepcopy__(self, memo: object) -> Route:
        """Nothing in a route can change."""
        return Route(self._found, self._asked)

    def _moves(self) -> NDArray[np.float64]:
        return self._found.moves(self._asked.query(self._found))

    def _picture(self, name: str, others: _core.Reserved | None = None) -> bytes:
        return self._found.picture(self._asked.query(self._found), name, others or _core.Reserved())

    @property
    def cost(self) -> float:
        """Exact where all costs are whole, and otherwise least to within a relative 1e-9."""
        return self._found.cost()

    @property
    def path(self) -> NDArray[np.int64]:
        """N x 2: every `(row, col)`, both ends included. `array[tuple(path.T)]` reads along it."""
        return self._found.path()

    @property
    def points(self) -> NDArray[np.float64]:
        """The path in the query's `coordinates`."""
        return self._found.points()

    @property
    def breaks(self) -> NDArray[np.int64]:
        """A cell for each step into a wall."""
        return self._found.breaks()

    @property
    def visits(self) -> NDArray[np.int64]:
        """The targets, in the order in which they are first reached."""
        return self._found.visits()

    @property
    def costs(self) -> NDArray[np.float64]:
        """The cost so far, on each cell of the path."""
        return self._moves()[:, 0]

    #: The same, as it is called where things move: when the walker arrives on each cell.
    times = costs

    @property
    def waits(self) -> NDArray[np.float64]:
        """How long the walker waited before it set out for each cell of the path."""
        return self._moves()[:, 1]

    @property
    def worst_step(self) -> float:
        """What its dearest move costs, without any wait before it."""
        return float((np.diff(self.costs) - self.waits[1:]).max(initial=0))

    @property
    def by_portal(self) -> NDArray[np.bool_]:
        """Whether each cell of the path was reached by a portal or a link."""
        return self._moves()[:, 2] > 0

    @property
    def is_nearest(self) -> bool:
        """With `or_nearest`: no goal is in reach, and this only comes as near as it can."""
        return self._found.is_nearest

    @property
    def stats(self) -> dict[str, str | float]:
        """For a route of `solve`: its `kernel`, `seconds`, states `explored` and `memory`."""
        names = "kernel", "seconds", "explored", "memory"
        return dict(zip(names, self._found.stats(), strict=True))

    def save(self, path: str | PathLike[str]) -> None:
        """Writes a picture: .svg, .png, or an .html page that plays the search.

        With .geojson it writes a line, in the frame of the raster that the map was read from.
        """
        _save(self._picture, path, self._asked)

    def _repr_svg_(self) -> str | None:
        return _svg(self._picture)

    def __repr__(self) -> str:
        path = self.path
        start, end = (tuple(cell) for cell in path[[0, -1]].tolist())
        steps = f"{len(path) - 1} step{'' if len(path) == 2 else 's'}"
        return f"<Route of cost {self.cost:.10g} in {steps} from {start} to {end}>"


class Field(np.ndarray[Any, np.dtype[np.float64]]):
    """Every cell's cost, with infinity for out of reach. A notebook shows it as a heat map.

    It is an array that also knows its routes. Whatever is computed from it is a plain array.

    >>> costs = gridroute.field(gridroute.parse_map("S#.\\n..."))
    >>> costs.tolist()
    [[0.0, inf, 4.0], [1.0, 2.0, 3.0]]
    >>> costs.route((1, 1)).path.tolist()
    [[0, 0], [1, 0], [1, 1]]
    """

    _found: _core.FoundField | None = None
    _asked: Question
    _how: tuple[bool, float]
    _lock: RLock

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        plain = array.view(np.ndarray)
        return plain[()] if plain.ndim == 0 else plain

    def __getitem__(self, index: Any) -> Any:
        return self.view(np.ndarray)[index]

    @contextmanager
    def _whole(self) -> Iterator[_core.FoundField]:
        if self._found is None:
            raise InputError("this is a copy or a view of a field, which has only its numbers")
        with self._lock:
            yield self._found

    def _picture(self, name: str) -> bytes:
        with self._whole() as found:
            return found.picture(self._asked.query(found), name)

    def route(self, cell: Cells) -> Route | None:
        """The route to the cell or, in a backward field, from it. None if it is out of reach."""
        with self._whole() as found:
            route = found.route(cell)
            return Route(route, self._asked) if route else None

    def next(self, cell: Cells) -> tuple[Any, Any] | None:
        """The cell that is one move nearer to the source on a best route, in constant time.

        It is None on a source, and out of reach. If the rules give the walker something to
        remember, only its first move is sure to be this one; it should then follow `route`.
        """
        with self._whole() as found:
            return found.next(cell)

    def source(self, cell: Cells) -> int | None:
        """Which of the sources the cell's best route has, counted from 0 in the order given."""
        with self._whole() as found:
            return found.source(cell)

    @property
    def cells(self) -> NDArray[np.int64]:
        """N x 2: the cells within reach, in reading order."""
        with self._whole() as found:
            return found.reach()[0]

    @property
    def next_cells(self) -> NDArray[np.int64]:
        """Rows x columns x 2: each cell's next `(row, col)`, or its own if it has none."""
        with self._whole() as found:
            return found.next_cells().reshape(*self.shape, 2)

    @property
    def sources(self) -> NDArray[np.int32]:
        """Each cell's `source`, with -1 for none."""
        with self._whole() as found:
            return found.sources()

    def save(self, path: str | PathLike[str]) -> None:
        """Writes a heat map: .svg, .png or .html; or the numbers: .csv, .npy, .tif or .asc.

        The last two are in the frame of the raster that the map was read from.
        """
        with self._whole():
            _save(self._picture, path, self._asked)

    def _repr_svg_(self) -> str | None:
        return _svg(self._picture) if self._found else None


@dataclass(frozen=True)
class Verdict:
    """What `check` says of a route."""

    legal: bool
    #: It has the least cost and, among such routes, the fewest breaks.
    is_best: bool
    #: Those of its legal steps.
    cost: float
    breaks: int
    #: The least cost, if it is legal.
    best_cost: float | None
    #: If it is illegal: the first bad step, from 1, and why. Step 0 is a wrong start.
    step: int | None
    reason: str
