"""Problem files."""

from os import PathLike
from pathlib import Path

from . import _core
from ._errors import InputError


class RuleFile:
    """The text of a problem file, for `rules=` or `answer`. Those also take a file's path.

    >>> knight = gridroute.RuleFile('''
    ... format = 1
    ... [[move]]
    ... by = "knight"
    ... ''')
    >>> gridroute.least_cost(gridroute.Grid(8, 8), rules=knight)
    6.0
    """

    __slots__ = ("_declaration", "_text", "_files")

    def __init__(self, text: str) -> None:
        self.__setstate__((bytes_of(text, "a rule file"), ()))

    def __getstate__(self) -> tuple[bytes, tuple[Path, ...]]:
        return self._text, self._files

    def __setstate__(self, state: tuple[bytes, tuple[Path, ...]], name: str = "the file") -> None:
        self._text, self._files = state
        self._declaration = _core.declare(self._text, name)


def bytes_of(text: str | bytes, what: str) -> bytes:
    if not isinstance(text, (str, bytes)):
        raise InputError(f"{what} must be text, not {type(text).__name__}")
    return text.encode(errors="replace") if isinstance(text, str) else text


def rule_file_of(file: RuleFile | str | PathLike[str]) -> RuleFile:
    if isinstance(file, RuleFile):
        return file
    if not isinstance(file, (str, PathLike)) or "\n" in str(file):
        raise InputError("a problem file is given by its path, or as RuleFile(text)")
    path = Path(file)
    rules = RuleFile.__new__(RuleFile)
    try:
        rules.__setstate__((path.read_bytes(), (path.resolve(),)), path.name)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    return rules


def declaration_of(file: RuleFile | str | PathLike[str]) -> _core.Declaration:
    return rule_file_of(file)._declaration
