"""Times `opcl check` beside the same launch under oclgrind-kernel with the same checks, and measures their memory."""

import statistics
import subprocess
from dataclasses import dataclass
from functools import partial

from footprint import Gauge
from harness import Contender, Stopwatch, judge, measure, open_sandbox, parse_rounds, print_table, show
from support.command import Opcl
from support.sandbox import Sandbox

GROUP = 64
TIMEOUT = 600
PLAIN_OCLGRIND = ["oclgrind-kernel", "--data-races", "--uninitialized", "--build-options", "-cl-opt-disable"]


@dataclass
class Case:
    name: str
    statement: str
    work_items: int
    elements: int
    findings: list[str]


CASES = [
    Case("Clean", "data[get_global_id (0)] += 1;", 1 << 18, 1 << 18, []),
    Case("Racing", "data[0] = get_global_id (0);", 1 << 17, 1, ["data-race"]),
]


def time_command(opcl: Opcl, case: Case) -> float:
    with Stopwatch() as watch:
        result = opcl.json("check", f"{case.name}.cl", "--full", "--timeout", "0", "--global", str(case.work_items),
                           "--local", str(GROUP), "--arg", f"data=zeros:{case.elements}",
                           status=1 if case.findings else 0, timeout=TIMEOUT)
    assert [finding["kind"] for finding in result.get("findings", [])] == case.findings and not result.get("partial")
    return watch.ms


def time_oclgrind(sandbox: Sandbox, case: Case) -> float:
    with Stopwatch() as watch:
        log = subprocess.run([*PLAIN_OCLGRIND, f"{case.name}.sim"], cwd=sandbox.work, env=sandbox.env, check=True,
                             capture_output=True, text=True).stderr
    assert "data race" in log if case.findings else not log
    return watch.ms


def main() -> None:
    rounds = parse_rounds(__doc__, default=3)
    with open_sandbox() as sandbox, Opcl(sandbox) as opcl:
        sandbox.add_driver("oclgrind")
        rows = []
        for case in CASES:
            sandbox.write(f"{case.name}.cl", f"kernel void count (global int *data) {{ {case.statement} }}\n")
            sandbox.write(f"{case.name}.sim", f"{case.name}.cl\ncount\n{case.work_items} 1 1\n{GROUP} 1 1\n"
                                              f"<size={case.elements * 4} fill=0>\n")
            contenders: dict[str, Contender] = {"ours": partial(time_command, opcl, case),
                                                "theirs": partial(time_oclgrind, sandbox, case)}
            # The gauge takes processor time, so it has runs of its own. They serve to warm up.
            peaks = []
            for contender in contenders.values():
                with Gauge(sandbox) as gauge:
                    contender()
                peaks.append(gauge.peak >> 20)
            ours, theirs = (statistics.median(times) for times in measure(contenders, rounds, warm_up=0).values())
            rows.append([case.name, show(ours), show(theirs), f"{ours / theirs:.2f}", judge(ours / theirs, 1.2),
                         *peaks])
    print_table(["Kernel", "opcl (ms):", "Oclgrind (ms):", "Ratio:", "Target", "opcl (MiB):", "Oclgrind (MiB):"], rows,
                rounds)


if __name__ == "__main__":
    main()
