"""An endless kernel that is known to be running."""

import os
from contextlib import suppress
from pathlib import Path

from support.command import Opcl
from support.sandbox import Sandbox
from support.waiting import wait_for

EXPERIMENT = "[experiment]\nsource=never-ends.cl\n[step spin]\nglobal=1\narg.flag=fill:1:{}\n"


def count_busy_seconds(sandbox: Sandbox) -> float:
    """The processor time of its live workers."""
    ticks = 0
    for pid in sandbox.workers():
        with suppress(OSError):
            ticks += int(Path(f"/proc/{pid}/stat").read_text().split()[13])
    return ticks / os.sysconf("SC_CLK_TCK")


class Spinner:
    """Starts `opcl run --watch`, whose workers are in `machine`. A run that ends comes first, to build the kernel."""

    def __init__(self, opcl: Opcl, machine: Sandbox, *flags: str) -> None:
        opcl.sandbox.copy_case("never-ends.cl")
        self._experiment = opcl.sandbox.write("spin.opcl", EXPERIMENT.format(1))
        self.running = opcl.start("run", self._experiment, "--watch", "--json", "--timeout", "0", *flags)
        self._expect_result()
        before = count_busy_seconds(machine)
        self._experiment.write_text(EXPERIMENT.format(0))
        wait_for(lambda: count_busy_seconds(machine) > before + 0.1, "the kernel to spin")

    def run_briefly(self) -> None:
        self._experiment.write_text(EXPERIMENT.format(1))
        self._expect_result()

    def _expect_result(self) -> None:
        result = self.running.read_json()
        assert result["ok"], result["error"]
