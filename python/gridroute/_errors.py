"""The library's errors and notes, in Python's terms."""

import re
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


# The first that fits is taken.
_TERMS = [(re.compile(pattern), term) for pattern, term in (
    (r'Legend::add\(Kind::(\w+), ("\S+")\)\.add\(Kind::(\w+), ("\S+")\)',
     r'legend={"\1": \2, "\3": \4}'),
    (r'Legend::add\(Kind::(\w+), ("\S+")\)', r'legend={"\1": \2}'),
    (r"MapOptions::values (\w+)=([^ ,;]+) MapOptions::values (\w+)=([^ ,;]+)",
     r'values={"\1": "\2", "\3": "\4"}'),
    (r"MapOptions::values (\w+)=([^ ,;]+)", r'values={"\1": "\2"}'),
    (r"MapOptions::(skip_\w+) (\d+)", r"\1=\2"),
    (r"MapOptions::open_margin = true", 'margin="open"'),
    (r"MapOptions::open_margin = false", 'margin="solid"'),
    (r"MapOptions::open_margin", "margin"),
    (r"MapOptions::open_unknown", "unknown"),
    (r"MapOptions::layers (\d+)", r'layer="\1"'),
    (r"MapOptions::threshold (\d+)", r"threshold=\1"),
    (r"MapOptions::layers", "layer"),
    (r"Legend::add", "legend"),
    (r"Format::(\w+)", r'format="\1"'),
    (r"Corners::(\w+)", r'corners="\1"'),
    (r"Coordinates::(\w+)", r'coordinates="\1"'),
    (r"Marks::from", "start"),
    (r"Marks::to\b", "goal"),
    (r"give Problem::id", "use answer()"),
    (r"use it as Problem::id", "use answer()"),
    (r"read the map with RuleFile", "give the file to read_map too, as rules"),
    (r"all_problems\(\)", "problems()"),
    (r"the numbers of RuleFile::add_to", "set"),
    (r"Grid::set_times", "Grid.set_times"),
    (r"Limits::should_stop", "timeout"),
    (r"\b(?:Rules|Trip|Marks|Limits|Route|\w+Options)::(\w+)", r"\1"),
)]


def in_python_terms(message: str) -> str:
    """Messages name the library's fields, and only after any text of the user's that they quote."""
    quotations = [quote.end() for quote in re.finditer(r"'(?!s )", message)]
    split = quotations[-1] if quotations else 0
    tail = message[split:]
    for pattern, term in _TERMS:
        tail = pattern.sub(term, tail)
    return message[:split] + tail


def error_of(kind: str, message: bytes) -> Error:
    kinds = {known.__name__: known for known in Error.__subclasses__()}
    return kinds[kind](in_python_terms(message.decode(errors="backslashreplace")))


def warn(notes: Iterable[str], stacklevel: int) -> None:
    for note in notes:
        warnings.warn(in_python_terms(note), MapWarning, stacklevel=stacklevel + 1)
