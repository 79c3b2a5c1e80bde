"""Times `opcl check` beside the same launch under oclgrind-kernel with the same checks, and the check after a run."""

import subprocess
from itertools import count

from harness import Contender, Row, Samples, Stopwatch, measure, open_sandbox, parse_rounds, report
from support.command import Opcl
from support.sandbox import Sandbox
from support.waiting import wait_for

SIDE = 320
GROUP = 16
PLAIN_OCLGRIND = ["oclgrind-kernel", "--data-races", "--uninitialized"]
PRODUCT = """kernel void product (global const float *a, global const float *b, global float *c, int n) {
  int x = get_global_id (0), y = get_global_id (1);
  float sum = %d;
  for (int i = 0; i < n; i++)
    sum += a[y * n + i] * b[i * n + x];
  c[y * n + x] = sum;
}
"""
ADD = "kernel void add (global float *x) { x[get_global_id (0)] += %d; }\n"
# Each edit has a number of its own, so that no cache has seen it.
EDITS = count(1)


def time_check(opcl: Opcl) -> float:
    opcl.sandbox.write("product.cl", PRODUCT % next(EDITS))
    matrices = [f"--arg={name}=fill:{SIDE}x{SIDE}:1" for name in "abc"]
    with Stopwatch() as watch:
        opcl("check", "product.cl", "--global", f"{SIDE},{SIDE}", "--local", f"{GROUP},{GROUP}", *matrices,
             f"--arg=n={SIDE}", status=0)
    return watch.ms


def time_oclgrind(sandbox: Sandbox) -> float:
    sandbox.write("product.sim", f"product.cl\nproduct\n{SIDE} {SIDE} 1\n{GROUP} {GROUP} 1\n"
                  + f"<size={SIDE * SIDE * 4} fill=1>\n" * 3 + f"<size=4>\n{SIDE}\n")
    with Stopwatch() as watch:
        log = subprocess.run([*PLAIN_OCLGRIND, "product.sim"], cwd=sandbox.work, env=sandbox.env, check=True,
                             capture_output=True, text=True).stderr
    assert not log
    return watch.ms


def unchanged_run(opcl: Opcl, *flags: str) -> Contender:
    source = opcl.sandbox.write("unchanged.cl", ADD % 0)

    def run() -> float:
        with Stopwatch() as watch:
            result = opcl.json("run", source, "--global", "1048576", *flags)
        assert result["bounds"] == ("unchecked" if flags else "clean")
        return watch.ms
    return run


def time_verdicts(opcl: Opcl, rounds: int) -> Samples:
    source = opcl.sandbox.write("watched.cl", ADD % next(EDITS))
    watching = opcl.start("run", source, "--global", "1024", "--watch")
    times = []
    for done in range(rounds + 1):
        while "ms on" not in watching.read_line():
            pass
        with Stopwatch() as watch:
            wait_for(lambda: watching.stderr.count("Bounds checked") > done, "the verdict", longest_pause=0.002)
        times.append(watch.ms)
        source.write_text(ADD % next(EDITS))
    watching.stop()
    return {"First verdict": times[:1], "Verdict after an edit": times[1:]}


def main() -> None:
    rounds = parse_rounds(__doc__)
    with open_sandbox() as sandbox, Opcl(sandbox) as opcl:
        opcl.checks_bounds = True
        samples = measure({"Unchanged run": unchanged_run(opcl), "With --no-check": unchanged_run(opcl, "--no-check")},
                          rounds, warm_up=4)
        samples |= time_verdicts(opcl, rounds)
        samples |= {"Check": [time_check(opcl) for _ in range(rounds)], "Oclgrind": [time_oclgrind(sandbox)]}
    report(samples, [Row("Check", "Oclgrind", at_most=0.02), Row("Unchanged run", "With --no-check", at_most=2),
                     Row("First verdict", at_most=500), Row("Verdict after an edit", at_most=500)])


if __name__ == "__main__":
    main()
