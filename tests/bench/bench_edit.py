"""Times the way from an edit to its result, on 1 Mi floats, beside the bare driver and a PyOpenCL script."""

import itertools
import re
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from harness import Contender, Row, Stopwatch, measure, open_sandbox, parse_rounds, report
from support.command import Opcl, parse_json
from support.desktop import Desktop
from support.paths import BUILD
from support.sandbox import Sandbox
from support.studio import Studio
from support.waiting import wait_for

HERE = Path(__file__).parent
BARE_HOST = BUILD / "tests" / "bench" / "bare-host"
SOURCE = (HERE / "scale.cl").read_text()
EXPERIMENT = (HERE / "scale.opcl").read_text()
FIRST_CONSTANT = 12345
LAST_INPUT = (1 << 20) - 1
BUFFER_BYTES = 4 << 20

constants = itertools.count(FIRST_CONSTANT + 1)


class Project:
    """One contender's copy of the kernel. Its constant is the result's least value, which shows a stale result."""

    def __init__(self, sandbox: Sandbox, folder: str) -> None:
        self.constant = FIRST_CONSTANT
        self.source = sandbox.write(f"{folder}/scale.cl", SOURCE)
        self.experiment = sandbox.write(f"{folder}/scale.opcl", EXPERIMENT)

    def edit(self) -> str:
        """A source whose machine code no cache has seen."""
        self.constant = next(constants)
        return SOURCE.replace(str(FIRST_CONSTANT), str(self.constant))

    def check(self, result: Any, factor: int = 2) -> None:
        out = result["buffers"]["out"]
        assert (out["min"], out["max"]) == (self.constant, self.constant + factor * LAST_INPUT), result


def bare_driver(sandbox: Sandbox, stack: ExitStack) -> Contender:
    project = Project(sandbox, "bare")
    host = stack.enter_context(subprocess.Popen([BARE_HOST], env=sandbox.env, text=True, stdin=subprocess.PIPE,
                                                stdout=subprocess.PIPE))

    def run() -> float:
        assert host.stdin and host.stdout
        project.source.write_text(project.edit())
        print(project.source, file=host.stdin, flush=True)
        ms, first = map(float, host.stdout.readline().split())
        assert first == project.constant
        return ms
    return run


def fresh_bare_driver(sandbox: Sandbox) -> Contender:
    project = Project(sandbox, "bare-fresh")

    def run() -> float:
        with Stopwatch() as watch:
            printed = subprocess.check_output([BARE_HOST], input=bytes(project.source), env=sandbox.env)
        assert float(printed.split()[1]) == project.constant
        return watch.ms
    return run


def script(sandbox: Sandbox, edited: bool) -> Contender:
    project = Project(sandbox, f"script-{edited}")

    def run() -> float:
        if edited:
            project.source.write_text(project.edit())
        with Stopwatch() as watch:
            printed = subprocess.check_output([sys.executable, HERE / "throwaway_script.py", project.source],
                                              env=sandbox.env)
        assert float(printed.split()[0]) == project.constant
        return watch.ms
    return run


def fresh_command(opcl: Opcl) -> Contender:
    project = Project(opcl.sandbox, "fresh")

    def run() -> float:
        with Stopwatch() as watch:
            printed = subprocess.check_output([opcl.program, "run", project.experiment, "--json"], env=opcl.sandbox.env)
        project.check(parse_json(printed.decode()))
        return watch.ms
    return run


def watched_source(opcl: Opcl) -> Contender:
    project = Project(opcl.sandbox, "watched-source")
    watching = opcl.start("run", project.experiment, "--watch", "--json")
    project.check(watching.read_json())

    def run() -> float:
        with Stopwatch() as watch:
            project.source.write_text(project.edit())
            result = watching.read_json()
        project.check(result)
        return watch.ms
    return run


def watched_scalar(opcl: Opcl) -> Contender:
    project = Project(opcl.sandbox, "watched-scalar")
    watching = opcl.start("run", project.experiment, "--watch", "--json")
    project.check(watching.read_json())
    factors = itertools.cycle(range(3, 10))

    def run() -> float:
        factor = next(factors)
        with Stopwatch() as watch:
            project.experiment.write_text(EXPERIMENT.replace("arg.factor=2", f"arg.factor={factor}"))
            result = watching.read_json()
        project.check(result, factor)
        assert not result["built"] and result["uploaded_bytes"] <= BUFFER_BYTES, "Only out may be written again"
        return watch.ms
    return run


def window(sandbox: Sandbox, stack: ExitStack) -> Contender:
    project = Project(sandbox, "window")
    desktop = stack.enter_context(Desktop())
    studio = stack.enter_context(Studio(sandbox, desktop, project.experiment))
    editor = studio.find("text box", "Source", re.compile(str(FIRST_CONSTANT)))
    studio.find("label", re.compile("^Built"))
    run_action = studio.window.find_action("win.run")
    run_action()
    statistics = studio.find("label", re.compile(f"^min {FIRST_CONSTANT} "))

    def run() -> float:
        start = SOURCE.index(str(FIRST_CONSTANT))
        end = start + len(str(project.constant))
        project.edit()
        with Stopwatch() as watch:
            editor.replace_text(start, end, str(project.constant))
            run_action()
            wait_for(lambda: statistics.name.startswith(f"min {project.constant} "), "the result", longest_pause=0.002)
        return watch.ms
    return run


def main() -> None:
    rounds = parse_rounds(__doc__)
    with open_sandbox() as sandbox, Opcl(sandbox) as opcl, ExitStack() as stack:
        samples = measure({
            "Bare driver": bare_driver(sandbox, stack),
            "Watch": watched_source(opcl),
            "Window": window(sandbox, stack),
            "Script": script(sandbox, edited=True),
            "Bare driver, unchanged": fresh_bare_driver(sandbox),
            "Command, unchanged": fresh_command(opcl),
            "Script, unchanged": script(sandbox, edited=False),
            "Watch, scalar only": watched_scalar(opcl),
        }, rounds)
    report(samples, [
        Row("Watch", "Bare driver", at_most=1.15),
        Row("Window", "Bare driver", at_most=1.15),
        Row("Watch", "Script", at_most=0.25),
        Row("Window", "Script", at_most=0.25),
        Row("Command, unchanged", "Script, unchanged", at_most=0.5),
        Row("Command, unchanged", "Bare driver, unchanged"),
        Row("Watch, scalar only"),
    ])


if __name__ == "__main__":
    main()
