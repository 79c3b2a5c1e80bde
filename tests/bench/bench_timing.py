"""Compares the kernel times of `opcl run --repeat` with the profiling events of a bare C host."""

import subprocess

from harness import Contender, Row, measure, open_sandbox, parse_rounds, report
from support.command import Opcl
from support.paths import BUILD

# The bare host launches "scale" on 1 Mi floats that count up, with a factor of 2.
SOURCE = """
kernel void scale (global const float *in, global float *out, float factor)
{{
  float x = in[get_global_id (0)];
  for (int i = 0; i < {steps}; i++)
    x = x / factor + 1;
  out[get_global_id (0)] = x;
}}
"""
FLAGS = ["--arg", "in=iota:1048576", "--arg", "out=iota:1048576", "--arg", "factor=2", "--repeat"]
STEPS = {"short": 4, "long": 12}


def main() -> None:
    rounds = parse_rounds(__doc__, 11)
    with open_sandbox() as sandbox, Opcl(sandbox) as opcl:
        # With two threads, times halve or double with whether a second core happens to be free.
        sandbox.env["POCL_MAX_PTHREAD_COUNT"] = "1"

        def bare(name: str) -> Contender:
            def run() -> float:
                printed = subprocess.check_output([BUILD / "tests/bench/bare-host", "events"], input=f"{name}.cl",
                                                  text=True, cwd=sandbox.work, env=sandbox.env)
                ms, first = map(float, printed.split())
                assert first == 2
                return ms
            return run

        def ours(name: str) -> Contender:
            def run() -> float:
                result = opcl.json("run", f"{name}.cl", *FLAGS)
                assert round(result["buffers"]["out"]["min"]) == 2
                return float(result["measurement"]["median_ms"])
            return run

        contenders: dict[str, Contender] = {}
        for name, steps in STEPS.items():
            sandbox.write(f"{name}.cl", SOURCE.format(steps=steps))
            contenders |= {f"Bare events, {name}": bare(name), f"Repeat, {name}": ours(name)}
        pairs = [(f"Repeat, {name}", f"Bare events, {name}") for name in STEPS]
        report(measure(contenders, rounds), [Row(*pair, at_most=1.05, at_least=0.95) for pair in pairs])


if __name__ == "__main__":
    main()
