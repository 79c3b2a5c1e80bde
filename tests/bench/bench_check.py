"""Times `opcl check` beside the same launch under oclgrind-kernel with the same checks, and measures their memory."""

import subprocess
from dataclasses import dataclass
from functools import partial

from bench_memory import Gauge
from harness import Contender, Ratio, Stopwatch, measure, open_sandbox, parse_rounds, report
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
    Case("clean", "data[get_global_id (0)] += 1;", 1 << 18, 1 << 18, []),
    Case("racing", "data[0] = get_global_id (0);", 1 << 20, 1, ["data-race"]),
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
    rounds = parse_rounds(__doc__, default=5)
    with open_sandbox() as sandbox, Opcl(sandbox) as opcl:
        sandbox.add_driver("oclgrind")
        contenders: dict[str, Contender] = {}
        for case in CASES:
            sandbox.write(f"{case.name}.cl", f"kernel void count (global int *data) {{ {case.statement} }}\n")
            sandbox.write(f"{case.name}.sim", f"{case.name}.cl\ncount\n{case.work_items} 1 1\n{GROUP} 1 1\n"
                                              f"<size={case.elements * 4} fill=0>\n")
            contenders[f"opcl, {case.name}"] = partial(time_command, opcl, case)
            contenders[f"Oclgrind, {case.name}"] = partial(time_oclgrind, sandbox, case)
        report(measure(contenders, rounds),
               [Ratio(f"opcl, {case.name}", f"Oclgrind, {case.name}", at_most=1.2) for case in CASES])

        # The gauge takes processor time, so it has runs of its own.
        print("\n| Case | Peak memory (MiB) |\n| --- | ---: |")
        for name, contender in contenders.items():
            with Gauge(sandbox) as gauge:
                contender()
            print(f"| {name} | {gauge.peak >> 20} |")


if __name__ == "__main__":
    main()
