"""scripts/need-packages, against stand-ins for the system's package tools."""

import shutil
import subprocess

from harness import ROOT, ProgramTest

DEBIAN = {
    "dpkg-query": 'case $4 in python3) exit 1 ;; cmake) echo -n "config-files " ;; '
                  '*) echo -n "installed " ;; esac',
    "apt-get": 'echo "apt-get $*"',
    "id": "echo 0",
}
INSTALL = "apt-get install -qq --yes --no-install-recommends cmake python3"


class NeedPackages(ProgramTest):
    def need(self, groups, tools, status=0):
        (self.folder / "env").symlink_to(shutil.which("env"))
        for name, body in tools.items():
            self.write(name, f"#!{shutil.which('bash')}\n{body}\n")
            (self.folder / name).chmod(0o755)
        result = subprocess.run(
            [shutil.which("bash"), ROOT / "scripts/need-packages", *groups.split()],
            env={"PATH": self.folder}, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True,
        )
        self.assertEqual(result.returncode, status, result.stdout)
        return result.stdout.splitlines()

    def test_root_installs_the_missing_ones_and_says_so_first(self):
        said = self.need("program tests", DEBIAN)
        self.assertRegex(said[0], "will now be installed.*: cmake python3$")
        self.assertEqual(said[-1], INSTALL)

    def test_others_go_through_sudo(self):
        said = self.need("program tests", {**DEBIAN, "id": "echo 1000", "sudo": 'echo "sudo $*"'})
        self.assertRegex(said[-1], f"^sudo .*{INSTALL}$")

    def test_without_sudo_it_gives_the_command(self):
        (said,) = self.need("program", {**DEBIAN, "id": "echo 1000"}, status=1)
        self.assertTrue(said.endswith("apt-get install cmake"))

    def test_nothing_is_said_when_nothing_is_missing(self):
        self.assertEqual(self.need("browser", DEBIAN), [])

    def test_other_systems_get_the_names(self):
        (said,) = self.need("program", {})
        self.assertIn("libpng-dev", said)
