"""Stages what goes wrong around the product: a full disk, a killed worker, another locale."""

import os
import select
import shutil
import signal
import subprocess
from pathlib import Path

from PIL import Image

from support.paths import BUILD
from support.sandbox import Sandbox
from support.waiting import TIMEOUT

# Permission bits bind root too, once it lacks these.
UNPRIVILEGED = ["setpriv", *(["--bounding-set=-dac_override,-dac_read_search"] if os.geteuid() == 0 else [])]


def wrap(sandbox: Sandbox, program: str, launcher: list[str]) -> Path:
    """A script that becomes `program`, through `launcher`."""
    script = sandbox.runtime / f"wrapped-{program}"
    script.write_text(f'#!/bin/sh\nexec {" ".join(launcher)} "{BUILD / program}" "$@"\n')
    script.chmod(0o700)
    return script


def fill_disk(sandbox: Sandbox, *folders: Path) -> None:
    """No write to a file in these folders finds room. A later call changes them for programs that run already."""
    sandbox.env["LD_PRELOAD"] = str(BUILD / "tests" / "fakes" / "libfull-disk.so")
    sandbox.env["ASAN_OPTIONS"] += ":verify_asan_link_order=0"
    sandbox.env["OPCL_TEST_FULL"] = str(sandbox.runtime / "full")
    (sandbox.runtime / "full").write_text("".join(f"{folder}/\n" for folder in folders))


def read_tree(folder: Path) -> dict[str, bytes]:
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


# What is said of each, where text is expected.
WRONG_KINDS = {"picture": "binary", "elf": "binary", "utf-16": "UTF-16", "folder": "folder", "dangling": "link",
               "unreadable": "permissions"}


def make_wrong_file(path: Path, kind: str) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    if kind == "folder":
        path.mkdir()
    elif kind == "dangling":
        path.symlink_to("nowhere")
    elif kind == "elf":
        shutil.copy("/bin/true", path)
    elif kind == "picture":
        Image.new("RGB", (4, 4)).save(path, "PNG")
    else:
        path.write_text("kernel void k () {}\n" * (kind != "empty"), "utf-16" if kind == "utf-16" else "utf-8")
        path.chmod(0 if kind == "unreadable" else 0o600)
    return path


def kill_workers(sandbox: Sandbox, keepers: bool) -> None:
    """Kills each keeper, or each keeper's child, as the system does when memory runs out."""
    workers = sandbox.workers()
    parents = {pid: int(Path(f"/proc/{pid}/stat").read_text().split()[3]) for pid in workers}
    ends = [os.pidfd_open(pid) for pid in workers]
    for pid in workers:
        if (parents[pid] not in workers) == keepers:
            os.kill(pid, signal.SIGKILL)
    for end in ends:
        assert select.select([end], [], [], TIMEOUT)[0], "A worker lives on."
        os.close(end)


def make_comma_locale(folder: Path) -> dict[str, str]:
    """The variables for a locale that writes 1.234,5. It has only that part, as a whole one takes seconds to make."""
    source = folder / "comma.def"
    source.write_text('LC_NUMERIC\ndecimal_point ","\nthousands_sep "."\ngrouping 3;3\nEND LC_NUMERIC\n')
    subprocess.run(["localedef", "-c", "-i", source, folder / "comma"], capture_output=True)
    env = {"LOCPATH": f"{folder}:/usr/lib/locale", "LC_ALL": "", "LANG": "C.UTF-8", "LC_NUMERIC": "comma"}
    assert subprocess.check_output(["/usr/bin/printf", "%.1f", "1"], env=env) == b"1,0"
    return env
