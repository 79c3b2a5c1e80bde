"""Stages what goes wrong around the product: a full disk, a killed worker, another locale."""

import os
import select
import signal
import subprocess
from pathlib import Path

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
    """For programs started from now on, no write to a file in these folders finds room while `full` lists them."""
    sandbox.env["LD_PRELOAD"] = str(BUILD / "tests" / "fakes" / "libfull-disk.so")
    sandbox.env["ASAN_OPTIONS"] += ":verify_asan_link_order=0"
    sandbox.env["OPCL_TEST_FULL"] = str(sandbox.runtime / "full")
    (sandbox.runtime / "full").write_text("".join(f"{folder}/\n" for folder in folders))


def read_tree(folder: Path) -> dict[str, bytes]:
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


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
