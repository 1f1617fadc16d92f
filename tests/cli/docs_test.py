"""Runs the commands that the documentation shows, and compares what they print.

    python3 tests/cli/docs_test.py [--program build/gridroute] [--update] [PAGE...]

Every line that starts with "$ " in a console block is a command; a trailing backslash or a
here-document continues it. A page's commands run in order in one bash, in a scratch folder. The
lines below a command are its standard output and error, where "..." stands for any text within a
line, or alone for any lines.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
COPIED = ["examples", "tests/hunt/subjects"]
SEPARATOR = "\x1e"


@dataclass
class Shown:
    line: int
    command: str
    output: list = field(default_factory=list)


def shown_commands(text):
    shown = []
    lines = enumerate(text.splitlines(), 1)
    in_console = False
    for number, line in lines:
        if line.startswith("```"):
            in_console = line == "```console"
            first_of_block = len(shown)
        elif in_console and line.startswith("$ "):
            command = line[2:]
            while command.endswith("\\"):
                command += "\n" + next(lines)[1]
            if here := re.search(r"(?<!<)<<\s*['\"]?(\w+)", command):
                while not command.endswith("\n" + here[1]):
                    command += "\n" + next(lines)[1]
            shown.append(Shown(number, command))
        elif in_console:
            if len(shown) == first_of_block:
                raise ValueError(f"line {number}: a console block must start with '$ '")
            shown[-1].output.append(line)
    return shown


def trimmed(lines):
    return "".join(line.rstrip() + "\n" for line in "\n".join(lines).rstrip().splitlines())


def matches(expected, actual):
    pattern = "".join(
        r"(?:.*\n)*?" if line == "..." else ".*".join(map(re.escape, line.split("..."))) + "\n"
        for line in trimmed(expected).splitlines()
    )
    return re.fullmatch(pattern, trimmed(actual)) is not None


def run_commands(shown, program):
    # The subshell hands each command's status on, so that a page can show `echo $?`.
    script = "".join(
        f"{each.command}\nstatus_=$?; printf '{SEPARATOR}'; (exit $status_)\n" for each in shown
    )
    with tempfile.TemporaryDirectory() as scratch:
        work, tools = Path(scratch, "work"), Path(scratch, "bin")
        for folder in COPIED:
            if (ROOT / folder).exists():
                shutil.copytree(ROOT / folder, work / folder)
        for folder in (tools, work / "build"):
            folder.mkdir()
            (folder / "gridroute").symlink_to(program)
        # A version manager's wrapper starts so slowly that a hunt could run out of time.
        (tools / "python3").symlink_to(sys.executable)
        Path(scratch, "script").write_text(script, encoding="utf-8")
        environment = {
            **{key: value for key, value in os.environ.items() if key != "GRIDROUTE_ISA"},
            "PATH": f"{tools}{os.pathsep}{os.environ['PATH']}",
            "LC_ALL": "C.UTF-8",
            "COLUMNS": "100",
        }
        result = subprocess.run(
            ["bash", Path(scratch, "script")], cwd=work, env=environment, timeout=600,
            stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
            encoding="utf-8", errors="replace",
        )
    outputs = result.stdout.split(SEPARATOR)[:-1]
    if len(outputs) != len(shown):
        raise ValueError(f"line {shown[len(outputs)].line}: the shell ended at this command")
    return [output.splitlines() for output in outputs]


def check_page(page, program, update):
    """Returns the number of commands, and the number whose output differs."""
    text = page.read_text(encoding="utf-8")
    shown = shown_commands(text)
    stale = [
        (each, actual)
        for each, actual in zip(shown, run_commands(shown, program))
        if not matches(each.output, actual)
    ]
    for each, actual in stale:
        print(f"{page}:{each.line}: $ {each.command}")
        print(f"--- the page shows\n{trimmed(each.output)}--- it printed\n{trimmed(actual)}")
    if update and stale:
        lines = text.splitlines()
        for each, actual in reversed(stale):
            first = each.line + each.command.count("\n")
            lines[first:first + len(each.output)] = trimmed(actual).splitlines()
        page.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return len(shown), len(stale)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--program", type=Path, default=ROOT / "build/gridroute")
    parser.add_argument("--update", action="store_true", help="rewrite the outputs that differ")
    parser.add_argument("pages", type=Path, nargs="*")
    arguments = parser.parse_args()
    pages = arguments.pages or [*ROOT.glob("README.md"), *sorted(ROOT.glob("docs/*.md"))]
    program = arguments.program.resolve(strict=True)
    counts = [check_page(page, program, arguments.update) for page in pages]
    commands, stale = (sum(column) for column in zip((0, 0), *counts))
    print(f"{commands} commands on {len(pages)} pages: {stale} differ")
    return 1 if stale or commands == 0 else 0


if __name__ == "__main__":
    sys.exit(main())
