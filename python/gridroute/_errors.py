"""The library's errors and notes."""

import warnings
from collections.abc import Iterable


class Error(Exception):
    """The base of gridroute's errors. "No route" is a result, and never an error."""


class InputError(Error, ValueError):
    """A malformed map, or a query that makes no sense."""


class LimitError(Error):
    """The request is sound, but passes a stated limit such as `max_memory`."""


class Stopped(Error, TimeoutError):
    """`timeout` or `max_explored` ended a search before it knew whether there is a route."""


class MissingLibrary(Error, ImportError):
    """The call needs a library that the build did not find."""


class MapWarning(UserWarning):
    """A part of a file was skipped, which cannot change the answer."""


def warn(notes: Iterable[str], stacklevel: int) -> None:
    for note in notes:
        warnings.warn(note, MapWarning, stacklevel=stacklevel + 1)
