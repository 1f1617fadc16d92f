"""Several walkers on one grid."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from os import PathLike
from typing import Any

from . import _core
from ._errors import InputError
from ._results import Route, _save, _svg


class Reservations:
    """The routes of other walkers, for `reserved=`. A later route keeps clear of them.

    >>> grid = gridroute.Grid(3, 3)
    >>> taken = gridroute.Reservations([gridroute.solve(grid, (1, 0), (1, 2))])
    >>> gridroute.solve(grid, (0, 1), (2, 1), reserved=taken).times.tolist()
    [0.0, 2.0, 3.0]
    """

    __slots__ = ("_reserved", "_routes")

    def __init__(self, routes: Iterable[Route] = ()) -> None:
        self._reserved = _core.Reserved()
        self._routes: dict[Route, int] = {}
        for route in routes:
            self.reserve(route)

    def reserve(self, route: Route) -> None:
        """Takes its cells at its times, and its last cell for good. It must meet no other."""
        if not isinstance(route, Route):
            raise InputError(f"expected a Route, not {type(route).__name__}")
        self._routes[route] = self._reserved.reserve(route._found, route._asked.query(route._found))

    def release(self, route: Route) -> None:
        """Frees all that the route has taken."""
        if route not in self._routes:
            raise InputError(f"{route!r} is not reserved")
        self._reserved.release(self._routes.pop(route))

    @property
    def routes(self) -> list[Route]:
        """In the order in which they were reserved."""
        return list(self._routes)

    def __reduce__(self) -> tuple[Any, ...]:
        return Reservations, (self.routes,)


@dataclass(frozen=True)
class Plan:
    """Routes for walkers that never meet. It is false if none was found. A notebook draws it."""

    #: One for each walker, in order; or none at all.
    routes: list[Route]
    #: If there are none: the index of a walker that was left without a route, and why.
    stuck: int | None = None
    reason: str = ""

    def __bool__(self) -> bool:
        return self.stuck is None

    def _picture(self, name: str) -> bytes:
        return self.routes[0]._picture(name, Reservations(self.routes[1:])._reserved)

    def save(self, path: str | PathLike[str]) -> None:
        """Writes a picture: .svg, .png, or an .html page that plays all the walkers at once."""
        if not self.routes or str(path).lower().endswith("json"):
            raise InputError("a plan needs routes to be drawn, and is saved as .svg, .png or .html")
        _save(self._picture, path, self.routes[0]._asked)

    def _repr_svg_(self) -> str | None:
        return _svg(self._picture) if self.routes else None
