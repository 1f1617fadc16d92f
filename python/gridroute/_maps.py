"""Reading maps."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Literal, TypedDict

from . import _core
from ._errors import InputError, warn
from ._grid import Grid
from ._rule_file import RuleFile, bytes_of, rule_file_of

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Reading(TypedDict, total=False):
    format: str
    legend: Mapping[str, str]
    values: Mapping[str, float | str | Iterable[float | str]]
    threshold: int
    layer: str | Iterable[str]
    unknown: Literal["open", "solid"]
    margin: Literal["open", "solid"]
    skip_lines: int
    skip_columns: int
    rules: RuleFile | str | PathLike[str]
    heights: str | PathLike[str]
    cell_size: float
    closed: str | PathLike[str]


def read_map(path: str | PathLike[str], **reading: Unpack[Reading]) -> Grid:
    """Reads text, a table, source code, an array, an image, or a Moving AI, ROS or Tiled map.

    The grid keeps the map's marks, for queries that give no start or goal. Where the file could be
    read in another way, an InputError names the keyword that settles it.

    The keywords are those of the command line: `format`, `threshold`, `layer`, `unknown`, `margin`,
    `skip_lines` and `skip_columns`; `legend` and `values`, as dicts from a kind to its characters
    or its values; and `rules`, a problem file whose cells get its meanings.
    `heights` is the path of a table of heights, which may be the map itself, and `cell_size` takes
    the place of the size that it states. `closed` is the path of lines of row,col,from,until.

    >>> _ = Path("depths.csv").write_text("1,-1,1\\n1,2.5,1\\n")
    >>> grid = gridroute.read_map("depths.csv", values={"wall": -1})
    >>> gridroute.least_cost(grid, (0, 0), (0, 2))
    5.5
    """
    if not isinstance(path, (str, PathLike)) or "\n" in str(path):
        raise InputError("read_map takes a path; for the map's own text use parse_map")
    file = Path(path)
    try:
        return _read(file.read_bytes(), file, reading)
    except InputError as error:
        raise InputError(f"{file}: {error}") from None


def parse_map(text: str | bytes, **reading: Unpack[Reading]) -> Grid:
    """As `read_map`, for what the file would hold.

    >>> grid = gridroute.parse_map("a.SAG", legend={"key": "a", "door": "A"})
    >>> gridroute.solve(grid).path[:, 1].tolist()
    [2, 1, 0, 1, 2, 3, 4]
    """
    return _read(bytes_of(text, "the map"), None, reading)


def _text(given: object) -> str:
    """Without the lone surrogates by which Python keeps bytes that are no text."""
    return str(given).encode(errors="backslashreplace").decode()


def _listed(given: object) -> list[str]:
    if given is None:
        return []
    items = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    return [_text(item) for item in items]


def _entries(given: object, what: str, separator: str) -> list[str]:
    """As on the command line: "wall=-1,0"."""
    if given is None:
        return []
    if not isinstance(given, Mapping):
        raise InputError(f'{what} takes a dict such as {{"wall": "0"}}, not {given!r}')
    return [f"{kind}={separator.join(_listed(items))}" for kind, items in given.items()]


def _add_closures(board: _core.Board, path: object) -> Path:
    if not isinstance(path, (str, PathLike)) or "\n" in str(path):
        raise InputError("closed takes a path; for numbers use the grid's add_closure")
    try:
        board.read_closures(Path(path).read_bytes())
    except InputError as error:
        raise InputError(f"{_text(path)}: {error}") from None
    return Path(path).resolve()


def _read(data: bytes, file: Path | None, reading: Reading) -> Grid:
    options = {**reading, "layer": _listed(reading.get("layer")),
               "legend": _entries(reading.get("legend"), "legend", ""),
               "values": _entries(reading.get("values"), "values", ",")}
    for name in "rules", "heights", "cell_size", "closed":
        options.pop(name, None)
    given = reading.get("rules")
    rules = None if given is None else rule_file_of(given)
    files = [*([file.resolve()] if file else []), *(rules._files if rules else [])]

    def read_beside(name: str) -> bytes:
        other = (file.parent if file else Path()) / name
        files.append(other.resolve())
        return other.read_bytes()

    def projection_of(raster: Path | None) -> bytes:
        names = [raster.with_suffix(end) for end in (".prj", ".PRJ")] if raster else []
        return next((name.read_bytes() for name in names if name.is_file()), b"")

    heights, cell_size = reading.get("heights"), reading.get("cell_size")
    if heights is not None and not isinstance(heights, (str, PathLike)):
        raise InputError("heights takes a path; for an array use the grid's set_heights")
    holds_heights = bool(heights and file and file.samefile(heights))
    beside = {"read_file": read_beside, "projection": projection_of(file),
              "holds_heights": holds_heights, "has_cell_size": cell_size is not None}
    if heights is not None and not holds_heights:
        files.append(Path(heights).resolve())
        beside |= {"heights": Path(heights).read_bytes(), "heights_name": _text(heights),
                   "heights_projection": projection_of(Path(heights))}

    notes: list[str] = []
    try:
        board = _core.read_map(data, _text(file.name if file else ""), options,
                               rules._declaration if rules else None, beside, notes)
        if (closed := reading.get("closed")) is not None:
            files.append(_add_closures(board, closed))
        grid = Grid._of(board, tuple(files))
        if cell_size is not None:
            grid.set_cell_size(cell_size)
        return grid
    finally:
        warn(notes, stacklevel=3)
