"""The commands of the README and the manual work as they are written. OPCL_TEST_SLOW=1 adds the slow ones."""

import os
import re
import shutil
import signal
import subprocess

import pytest

from support.command import Running
from support.paths import BUILD, ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
# These build or install the project, run its tests and benchmarks, or need a GPU.
NOT_RUN = re.compile(r"build-aux/|meson |pytest |-d gpu")
SLOW = re.compile(r"opcl (bench|tune|doctor|test kernels/examples )|\b(pi|julia|reduction)\.opcl|--repeat|^cc ")
# These name PoCL, or another machine.
FOR_POCL = re.compile(r"-d pocl|srun|--host")


def find_blocks():
    """Each is a list of commands with their shown output, which only a "console" block has."""
    for page in PAGES:
        text = page.read_text()
        for block in re.finditer(r"^```(sh|console)\n(.*?)^```$", text, re.MULTILINE | re.DOTALL):
            lines = block[2].replace("\\\n", "")
            commands = (re.findall(r"^\$ (.+)\n((?:(?!\$ ).*\n)*)", lines, re.MULTILINE) if block[1] == "console"
                        else [(line, "") for line in lines.splitlines()])
            commands = [(command, shown) for command, shown in commands if not NOT_RUN.search(command)
                        and (os.environ.get("OPCL_TEST_SLOW") or not SLOW.search(command))]
            if commands:
                marks = [pytest.mark.drivers("pocl")] * any(FOR_POCL.search(command) for command, _ in commands)
                yield pytest.param(commands, marks=marks, id=f"{page.name}:{text.count(chr(10), 0, block.start()) + 1}")


def run_until_first_result(command, sandbox):
    running = Running(["bash", "-c", f"exec {command}"], sandbox.work, sandbox.env)
    try:
        assert " ms " in running.read_line()
        assert running.stop().status in (0, -signal.SIGINT)
    finally:
        running.close()


@pytest.mark.parametrize("commands", find_blocks())
def test_commands_work_as_written(request, sandbox, commands):
    script = "\n".join(command for command, _ in commands)
    for folder in ("kernels", "tests", "src/opcl/examples"):
        shutil.copytree(ROOT / folder, sandbox.work / folder)
    (sandbox.work / "build").symlink_to(BUILD)
    if "compare" in script or "rusticl" in script:
        sandbox.add_driver("rusticl")
    if "srun" in script or "--host" in script:
        request.getfixturevalue("slurm")
    sandbox.env["PATH"] = f"{BUILD}:{sandbox.env['PATH']}"
    if "pkg-config" in script:
        sandbox.env |= {"PKG_CONFIG_PATH": str(BUILD / "meson-uninstalled"), "CPATH": str(ROOT / "src"),
                        "LIBRARY_PATH": str(BUILD / "src/opcl"), "LD_LIBRARY_PATH": str(BUILD / "src/opcl")}

    # What a command's own mktemp makes is no leftover of the product.
    if "mktemp" in script:
        sandbox.env["TMPDIR"] = str(sandbox.home)

    for command, shown in commands:
        if "--watch" in command:
            run_until_first_result(command, sandbox)
            continue
        done = subprocess.run(["bash", "-c", command], cwd=sandbox.work, env=sandbox.env, stdin=subprocess.DEVNULL,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, timeout=600)
        # A command that finds a kernel at fault has to show that.
        assert done.returncode in ((0, 1) if shown else (0,)), f"{command}\n{done.stdout}"
        assert re.match("(?s:.*)".join(map(re.escape, shown.split("…\n"))), done.stdout), f"{command}\n{done.stdout}"
