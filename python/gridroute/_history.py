"""What a result remembers of its grid and its query, without a copy of the grid for each."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from pathlib import Path
from threading import RLock
from typing import Any
from weakref import WeakKeyDictionary, ref

import numpy as np

from . import _core
from ._arrays import kept_cells
from ._rule_file import rule_file_of

# A history ends once its edits take about 4 bytes for each cell of the grid.
_BYTES_PER_CELL = 4
_BYTES_PER_EDIT = 400


class History:
    """A board as it once was, and the edits since. Only the results that need it keep it alive."""

    __slots__ = ("first", "edits", "size", "latest", "queries", "__weakref__")

    def __init__(self, first: _core.Board, edits: Iterable[tuple[str, Any]] = ()) -> None:
        self.first = first
        self.edits = list(edits)
        self.size = 0
        # Both are shortcuts that share the grid's storage, and so are dropped before it changes.
        self.latest: tuple[int, _core.Board] | None = None
        self.queries: WeakKeyDictionary[Question, _core.Prepared] | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        return History, (self.first, self.edits.copy())

    def board_after(self, edits: int) -> _core.Board:
        latest = self.latest
        if latest and latest[0] == edits:
            return latest[1]
        board = self.first.copy()
        for setter, arguments in self.edits[:edits]:
            getattr(board, setter)(*arguments)
        return board


class Editor:
    """A board that changes, and tells its history for as long as a result holds that."""

    __slots__ = ("board", "_history", "_lock")

    def __init__(self, board: _core.Board) -> None:
        self.board = board
        self._history: ref[History] | None = None
        self._lock = RLock()

    def edit(self, setter: str, *arguments: Any) -> None:
        with self._lock:
            # If the edit fails or is interrupted, the history ends here.
            reference, self._history = self._history, None
            history = reference() if reference else None
            if history:
                history.latest = history.queries = None
            getattr(self.board, setter)(*arguments)
            if history:
                history.size += _BYTES_PER_EDIT + sum(getattr(it, "nbytes", 0) for it in arguments)
                rows, cols = self.board.shape()
                if history.size <= _BYTES_PER_CELL * rows * cols:
                    history.edits.append((setter, tuple(map(_unshared, arguments))))
                    self._history = reference

    def now(self) -> tuple[History, int, _core.Board]:
        """The board as it is, and its place in a history."""
        with self._lock:
            history = self._history() if self._history else None
            if not history:
                history = History(self.board.copy())
                history.latest = 0, history.first
                self._history = ref(history)
            history.latest = history.latest or (len(history.edits), self.board.copy())
            return history, *history.latest


def _unshared(value: Any) -> Any:
    return value.copy() if isinstance(value, (np.ndarray, dict)) else value


def _kept_option(name: str, value: Any) -> Any:
    if value is None or isinstance(value, (int, float)) and name != "rules":
        return value
    if name in ("visit", "via", "blocked"):
        return kept_cells(value, name)
    if name == "rules":
        return rule_file_of(value)
    if name == "holding" and isinstance(value, Iterable) and not isinstance(value, str):
        return tuple(value)
    return _unshared(value)


class Question:
    """All that was asked, out of reach of later changes to the grid, the arrays and the files."""

    __slots__ = ("history", "edits", "files", "start", "goal", "options", "__weakref__")

    def __init__(self, history: History, edits: int, files: tuple[Path, ...], start: Any, goal: Any,
                 options: Mapping[str, Any]) -> None:
        self.history, self.edits, self.files = history, edits, files
        self.start, self.goal = kept_cells(start, "start"), kept_cells(goal, "goal")
        self.options = {name: _kept_option(name, value) for name, value in options.items()}
        if rules := self.options.get("rules"):
            self.files += rules._files

    def __reduce__(self) -> tuple[Any, ...]:
        return Question, (self.history, self.edits, self.files, self.start, self.goal, self.options)

    def query(self, found: _core.Found) -> _core.Prepared:
        """Made anew, unless it was the last one wanted: the routes of a batch share theirs."""
        queries = self.history.queries
        query = queries.get(self) if queries else None
        if query is None:
            board = self.history.board_after(self.edits)
            query = found.query(board, self.start, self.goal, self.options)
            self.history.queries = WeakKeyDictionary({self: query})
        return query
