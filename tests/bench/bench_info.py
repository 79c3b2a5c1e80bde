"""Times all attributes, and the first device, beside clinfo, with one driver and with four."""

import os
import re
import shlex
import subprocess
from contextlib import ExitStack, suppress

from harness import Contender, Row, Stopwatch, measure, open_sandbox, parse_rounds, report
from support.desktop import Desktop
from support.paths import BUILD
from support.sandbox import Sandbox
from support.studio import Studio
from support.waiting import wait_for

OCLGRIND = "/usr/lib/oclgrind/liboclgrind-rt-icd.so"
DEVICE = re.compile("pthread-|cpu-|llvmpipe|Oclgrind Simulator")


def whole_output(sandbox: Sandbox, command: list[str], n_devices: int) -> Contender:
    def run() -> float:
        with Stopwatch() as watch:
            done = subprocess.run(command, env=sandbox.env, cwd=sandbox.work, capture_output=True, check=True)
        assert len(re.findall(rb"^ +(?:Device )?Vendor ID  ", done.stdout, re.MULTILINE)) == n_devices
        return watch.ms
    return run


def first_device(sandbox: Sandbox, command: str) -> Contender:
    """On a terminal: into a pipe, the command prefers the drivers' order to their speed."""
    def run() -> float:
        screen, terminal = os.openpty()
        with open(screen, errors="replace") as lines:
            with Stopwatch() as watch:
                process = subprocess.Popen([BUILD / "opcl", command], env=sandbox.env, cwd=sandbox.work,
                                           stdout=terminal, stderr=terminal)
                os.close(terminal)
                assert any(DEVICE.search(line) for line in lines)
            # A terminal's end is an error to its reader.
            with suppress(OSError):
                lines.read()
            assert process.wait() == 0
        return watch.ms
    return run


def window(sandbox: Sandbox, desktop: Desktop) -> Contender:
    """The app looks for drivers before it has a window, so its first worker is held back until it has one."""
    gate = sandbox.work / "gate"
    sandbox.write("helpers/opcl-worker", f"""#!/bin/sh
if [ -p {shlex.quote(str(gate))} ]; then read -r _ < {shlex.quote(str(gate))}; fi
exec {shlex.quote(str(BUILD / "opcl-worker"))}
""").chmod(0o700)
    sandbox.env["OPCL_HELPER_DIR"] = str(sandbox.work / "helpers")

    def run() -> float:
        os.mkfifo(gate)
        with Studio(sandbox, desktop) as studio:
            chooser = studio.find("combo box", "Device")
            studio.screenshot()
            with gate.open("w") as opener, Stopwatch() as watch:
                gate.unlink()
                print(file=opener, flush=True)
                wait_for(lambda: chooser.find_all("label", DEVICE), "a device", longest_pause=0.002)
        sandbox.assert_nothing_left()
        return watch.ms
    return run


def main() -> None:
    rounds = parse_rounds(__doc__, 7)
    info = [str(BUILD / "opcl"), "info"]
    with ExitStack() as stack:
        one, four, windowed = (stack.enter_context(open_sandbox()) for _ in range(3))
        for sandbox in (four, windowed):
            sandbox.add_driver("rusticl")
            sandbox.add_driver("clover")
            sandbox.add_icd("oclgrind", OCLGRIND)
        samples = measure({
            "clinfo, one driver": whole_output(one, ["clinfo"], 1),
            "Info, one driver": whole_output(one, info, 1),
            "clinfo, four": whole_output(four, ["clinfo"], 4),
            "Info, four": whole_output(four, info, 4),
            "First device of info": first_device(four, "info"),
            "First device of devices": first_device(four, "devices"),
            "First device in the window": window(windowed, stack.enter_context(Desktop())),
        }, rounds, warm_up=1)
    report(samples, [
        Row("Info, one driver", "clinfo, one driver", at_most=1),
        Row("Info, four", "clinfo, four", at_most=1),
        Row("First device of info", "clinfo, four", at_most=0.5),
        Row("First device of devices", "clinfo, four", at_most=0.5),
        Row("First device in the window", "clinfo, four", at_most=0.5),
    ])


if __name__ == "__main__":
    main()
