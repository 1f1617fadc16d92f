import os
import re
import shlex
import shutil
import subprocess
import sys
import unittest

import docs_test
from harness import PROGRAM, ROOT, ProgramTest


def needs(tool):
    return unittest.skipUnless(shutil.which(tool), f"{tool} is not installed")


class Help(ProgramTest):
    def pages(self):
        listed = self.gridroute("--help")[0].split("Commands:")[1].split("\n\n")[0]
        names = re.findall(r"^  (\w+)", listed, re.MULTILINE)
        self.assertLessEqual(
            {"solve", "field", "answer", "check", "batch", "hunt", "gen", "validate", "problems"},
            set(names),
        )
        return {name: self.gridroute(f"{name} --help")[0] for name in names}

    def test_version(self):
        self.assertRegex(self.gridroute("--version")[0], r"\Agridroute \d+\.\d+\.\d+\n\Z")

    def test_every_page_opens_with_examples_and_fits_a_terminal(self):
        for name, page in {"": self.gridroute("-h")[0], **self.pages()}.items():
            with self.subTest(name):
                self.assertRegex(page, rf"\A.*\n\nExamples:\n  gridroute {name}")
                self.assertLessEqual(max(map(len, page.splitlines())), 80)
                self.assertEqual(self.gridroute(f"help {name}")[0], page)

    def test_every_option_is_in_the_man_page_and_the_docs(self):
        manual = self.gridroute("manual")[0].replace("\\-", "-")
        docs = "".join(page.read_text() for page in ROOT.glob("docs/*.md"))
        for name, page in self.pages().items():
            for option in re.findall(r"^  (?:-\w, )?(--[\w-]+)", page, re.MULTILINE):
                with self.subTest(f"{name} {option}"):
                    self.assertTrue(option in manual, "not in the man page")
                    self.assertTrue(option in docs, "not in the docs")

    @needs("mandoc")
    def test_the_man_page_is_well_formed(self):
        lint = subprocess.run(["mandoc", "-Tlint", "-Wwarning"], input=self.gridroute("manual")[0],
                              capture_output=True, text=True)
        # The page has no date, so that builds can be reproduced.
        self.assertEqual([line for line in lint.stdout.splitlines() if "date" not in line], [])


class Completion(ProgramTest):
    OFFERS = [
        ("so", ["solve"]),
        ("solve map --break", ["--break-cost", "--breaks"]),
        ("solve map --facing l", ["left"]),
        ("field map --corners a", ["always"]),
        ("solve --problem boj-22", ["boj-2206"]),
        ("answer --max-memory 1G aoc-2016", ["aoc-2016-24a", "aoc-2016-24b"]),
        ("completion z", ["zsh"]),
    ]

    def shell(self, name, script):
        self.write("script", self.gridroute(f"completion {name}")[0])
        path = os.path.dirname(PROGRAM) + os.pathsep + os.environ["PATH"]
        result = subprocess.run([name, "-c", script], cwd=self.folder, capture_output=True,
                                text=True, env={"HOME": self.folder, "PATH": path}, timeout=60)
        self.assertEqual(result.stderr, "")
        return result.stdout

    def test_bash(self):
        for typed, offers in [*self.OFFERS, ("solve --diagonal = o", ["octile"])]:
            with self.subTest(typed):
                words = ["gridroute", *typed.split()]
                out = self.shell("bash", f"""source ./script; COMP_WORDS=({shlex.join(words)})
                    COMP_CWORD={len(words) - 1}; _gridroute; echo "${{COMPREPLY[@]}}" """)
                self.assertEqual(sorted(out.split()), offers)

    def test_bash_leaves_problem_files_to_the_shell(self):
        out = self.shell("bash", """source ./script; compopt() { echo "$@"; }
            COMP_WORDS=(gridroute answer ./); COMP_CWORD=2; _gridroute""")
        self.assertEqual(out, "-o default\n")

    @needs("fish")
    def test_fish(self):
        for typed, offers in [*self.OFFERS, ("solve deli", ["delivery.txt"]),
                              ("answer deli", ["delivery.txt"])]:
            with self.subTest(typed):
                out = self.shell("fish", f"source ./script; complete -C 'gridroute {typed}'")
                self.assertEqual(sorted(line.split("\t")[0] for line in out.splitlines()), offers)

    @needs("zsh")
    def test_zsh(self):
        # zsh completes only in its line editor, so this types into one.
        out = self.shell("zsh", r"""
            zmodload zsh/zpty
            zpty editor zsh -f
            zpty -w editor 'autoload compinit; compinit -uD; source ./script; echo READY$?'
            zpty -r editor seen '*READY0*'
            zpty -w editor $'gridroute so\tdeli\t--fac\tl\t--problem boj-22\t\C-aecho typed$?: '
            zpty -r editor seen $'*typed0:*\n*'
            echo ${seen##*typed0:} | head -1
            zpty -w editor $'gridroute answer deli\t\C-aecho again$?: '
            zpty -r editor seen $'*again0:*\n*'
            echo ${seen##*again0:} | head -1""")
        self.assertEqual([" ".join(line.split()) for line in out.splitlines()],
                         ["gridroute solve delivery.txt --facing left --problem boj-2206",
                          "gridroute answer delivery.txt"])


class DocsTest(ProgramTest):
    def test_all_cpp_in_the_docs_is_from_an_example_that_runs(self):
        examples = ["".join(file.read_text().split()) for file in ROOT.glob("examples/*.cpp")]
        for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
            for block in re.findall(r"```cpp\n(.*?)```", page.read_text(), re.DOTALL):
                for passage in block.split("\n\n"):
                    code = "".join(passage.split())
                    self.assertTrue(any(code in example for example in examples), (page, passage))

    def test_the_page_of_rules_has_every_rule(self):
        rules = self.gridroute("solve --help")[0].split("\nRules:")[1].split("\n\n")[0]
        flags = set(re.findall(r"^  (--[\w-]+)", rules, re.MULTILINE)) - {"--rules", "--set"}
        listed = (ROOT / "docs/rules.md").read_text().split("## Steps and costs")[1]
        self.assertEqual(set(re.findall(r"^\| `(--[\w-]+)", listed, re.MULTILINE)), flags)

    def test_wildcards(self):
        for shown, printed, same in [
            (["a"], ["a"], True),
            (["a"], ["a", "b"], False),
            ([], ["a"], False),
            (["a.c"], ["abc"], False),
            (["in ... ms"], ["in 3.5 ms"], True),
            (["a...d"], ["ab", "cd"], False),
            (["a", "...", "d"], ["a", "b", "c", "d"], True),
            (["a", "...", "d"], ["a", "b"], False),
        ]:
            self.assertEqual(docs_test.matches(shown, printed), same, (shown, printed))

    def test_a_stale_page_fails_until_it_is_updated(self):
        page = "```console\n$ cat <<EOF >map\nS#G\nEOF\n$ gridroute solve \\\n  map >/dev/null\n" \
               "$ echo $?\n{}\n```\n"
        self.write("page.md", page.format(0))
        command = [sys.executable, docs_test.__file__, "--program", PROGRAM, "page.md"]
        for more, status in ([], 1), (["--update"], 1), ([], 0):
            run = subprocess.run(command + more, cwd=self.folder, capture_output=True)
            self.assertEqual(run.returncode, status)
        self.assertEqual((self.folder / "page.md").read_text(), page.format(1))
