"""What a result remembers of its grid and its query, without a copy of the grid."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary, ref

import numpy as np

from . import _core
from ._arrays import kept_cells
from ._pickling import StoredPast, differences
from ._rule_file import rule_file_of

# The routes of a batch share their query. It holds a grid, so it is dropped before any edit.
last_query: WeakKeyDictionary[Question, _core.Prepared] = WeakKeyDictionary()


class Past:
    """A board as it once was. It holds no copy: the grid notes what later edits replace."""

    __slots__ = ("_snapshot", "_first", "_stored", "__weakref__")

    def __init__(self, board: _core.Board, first: Past | None) -> None:
        """`first` is an earlier one, from which a pickle says how this differs."""
        self._snapshot, self._first = board.past(), first
        self._stored: ref[_core.Board] | None = None

    def board(self) -> _core.Board:
        return self._snapshot.board()

    def __reduce__(self) -> tuple[Any, ...]:
        first = self._first or self
        # The pickler keeps it for as long as it runs, and stores it once.
        shared = first._stored() if first._stored else None
        if shared is None:
            shared = first.board()
            first._stored = ref(shared)
        return StoredPast, (shared, *differences(shared, self.board()))


def _kept_option(name: str, value: Any) -> Any:
    if value is None or isinstance(value, (int, float)) and name != "rules":
        return value
    if name in ("visit", "via", "blocked"):
        return kept_cells(value, name)
    if name == "rules":
        return rule_file_of(value)
    if name == "holding" and isinstance(value, Iterable) and not isinstance(value, str):
        return tuple(value)
    return value.copy() if isinstance(value, (np.ndarray, dict)) else value


def kept_options(options: Mapping[str, Any]) -> dict[str, Any]:
    """The same keywords in a form that cannot change or run out."""
    return {name: _kept_option(name, value) for name, value in options.items()}


class Question:
    """All that was asked, out of reach of later changes to the grid, the arrays and the files."""

    __slots__ = ("past", "files", "start", "goal", "options", "__weakref__")

    def __init__(self, past: Past | StoredPast, files: tuple[Path, ...], start: Any,
                 goal: Any, options: Mapping[str, Any]) -> None:
        self.past, self.files = past, files
        self.start, self.goal = kept_cells(start, "start"), kept_cells(goal, "goal")
        self.options = kept_options(options)
        if rules := self.options.get("rules"):
            self.files += rules._files

    def __reduce__(self) -> tuple[Any, ...]:
        return Question, (self.past, self.files, self.start, self.goal, self._alone())

    def _alone(self) -> dict[str, Any]:
        """What was found keeps to its times, whatever has been reserved or released since."""
        return {name: value for name, value in self.options.items() if name != "reserved"}

    def query(self, found: _core.Found | _core.FoundField) -> _core.Prepared:
        query = last_query.get(self)
        if query is None:
            last_query.clear()
            query = found.query(self.past.board(), self.start, self.goal, self._alone())
            last_query[self] = query
        return query
