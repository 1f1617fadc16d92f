"""Usage: call.py SOURCE FUNCTION. Calls it with an argument for each line of standard input."""

import json
import os
import sys
from typing import Any

# LeetCode imports all that these hold, the later over the earlier, and then the modules too.
MODULES = (
    "string re datetime collections heapq bisect copy math random statistics itertools functools "
    "operator io sys json builtins typing"
).split()


def load(path: str) -> dict[str, Any]:
    names: dict[str, Any] = {}
    for module in MODULES:
        exec(f"from {module} import *", names)
    exec("import " + ", ".join(MODULES), names)
    names.update(__name__="solution", __file__=path)
    sys.path.insert(0, os.path.dirname(os.path.abspath(path)))
    with open(path, "rb") as source:
        exec(compile(source.read(), path, "exec"), names)
    return names


def main(path: str, name: str) -> None:
    sys.setrecursionlimit(500_000)
    names = load(path)
    function = getattr(names["Solution"](), name, None) if "Solution" in names else names.get(name)
    if function is None:
        print(f"{path} has no function {name}", file=sys.stderr)
        sys.exit(127)
    result = function(*map(json.loads, sys.stdin))
    if isinstance(result, (bool, list)):
        result = json.dumps(result, separators=(",", ":"))
    print("\ngridroute-result:", result)


main(*sys.argv[1:])
