"""Counts the wake-ups of an idle window and of `opcl run --watch`, and their memory over 2,000 runs."""

import argparse
import re
import time
from collections.abc import Callable
from contextlib import ExitStack

from footprint import count_bytes
from harness import judge, open_sandbox, print_table
from support.command import Opcl
from support.desktop import Desktop
from support.sandbox import Sandbox
from support.studio import Studio
from support.threads import read_schedule, wait_until_quiet
from support.waiting import wait_for

SOURCE = "kernel void fill (global int *out, int by) {{ out[get_global_id (0)] = {} + by; }}\n"
EXPERIMENT = "[step fill]\narg.out=zeros:65536\narg.by={}\n"
RUNS_FOR_EACH_EDIT = 40
FIRST_CONSTANT = 100000
# GLib's spare threads end after 15 s.
SETTLING_SECONDS = 16
IDLE_SECONDS = 10
GROWTH_LIMIT = 1.05

# Takes the source's constant and the scalar, and waits for their sum.
Run = Callable[[int, int], None]


def start_watch(sandbox: Sandbox, stack: ExitStack) -> tuple[int, Run]:
    source = sandbox.write("fill.cl", SOURCE.format(FIRST_CONSTANT))
    experiment = sandbox.write("fill.opcl", EXPERIMENT.format(0))
    watching = stack.enter_context(Opcl(sandbox)).start("run", experiment, "--watch", "--json")
    watching.read_json()

    def run(constant: int, by: int) -> None:
        if by % RUNS_FOR_EACH_EDIT == 0:
            source.write_text(SOURCE.format(constant))
            watching.read_json()
        experiment.write_text(EXPERIMENT.format(by))
        assert watching.read_json()["buffers"]["out"]["min"] == constant + by
    return watching.process.pid, run


def start_window(sandbox: Sandbox, stack: ExitStack) -> tuple[int, Run]:
    sandbox.write("fill.cl", SOURCE.format(FIRST_CONSTANT))
    studio = stack.enter_context(Studio(sandbox, stack.enter_context(Desktop()),
                                        sandbox.write("fill.opcl", EXPERIMENT.format(0))))
    act, start = studio.window.find_action("win.run"), SOURCE.format(FIRST_CONSTANT).index(str(FIRST_CONSTANT))
    act()
    summary = studio.find("label", re.compile("^min "))
    editor, field = studio.find("text box", "Source"), studio.find("text box", "by")

    def run(constant: int, by: int) -> None:
        if by % RUNS_FOR_EACH_EDIT == 0:
            editor.replace_text(start, start + len(str(constant)), str(constant))
        field.set_text(str(by))
        act()
        wait_for(lambda: summary.name.startswith(f"min {constant + by} "), "the result", longest_pause=0.005)
    return studio.process.pid, run


def weigh_runs(sandbox: Sandbox, pid: int, run: Run, count: int) -> list[float]:
    """The memory after each half of the runs. The first fills the caches."""
    sizes = []
    for number in range(1, count + 1):
        run(FIRST_CONSTANT + number // RUNS_FOR_EACH_EDIT, number)
        if number in (count // 2, count):
            wait_until_quiet(pid, 1)
            sizes.append(count_bytes(sandbox, with_files=False) / (1 << 20))
    return sizes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=2000, help="how many runs there are")
    count = parser.parse_args().runs

    with ExitStack() as stack:
        pids, sizes = {}, {}
        for name, start in {"Window": start_window, "`--watch`": start_watch}.items():
            sandbox = stack.enter_context(open_sandbox())
            pids[name], run = start(sandbox, stack)
            sizes[name] = weigh_runs(sandbox, pids[name], run, count)

        time.sleep(SETTLING_SECONDS)
        before = {name: read_schedule(pid) for name, pid in pids.items()}
        time.sleep(IDLE_SECONDS)
        rows = []
        for name, pid in pids.items():
            used = [(ms - before[name].get(thread, (0, 0))[0], turns - before[name].get(thread, (0, 0))[1])
                    for thread, (ms, turns) in read_schedule(pid).items()]
            half, whole = sizes[name]
            rows.append([name, sum(turns for _, turns in used), f"{sum(ms for ms, _ in used):.1f}", f"{half:.1f}",
                         f"{whole:.1f}", f"{whole / half:.3f}", judge(whole / half, GROWTH_LIMIT)])
    print_table(["With its helpers", f"Wake-ups in {IDLE_SECONDS} s:", "Processor (ms):", f"MiB at run {count // 2:,}:",
                 f"At run {count:,}:", "Ratio:", "Target"], rows)


if __name__ == "__main__":
    main()
