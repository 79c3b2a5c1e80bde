"""Times a whole run from a 256 MiB .npy to another beside a PyOpenCL script, and a 100 MB table beside NumPy."""

import io
import subprocess
import sys
from pathlib import Path

import numpy
from harness import Contender, Row, Stopwatch, measure, open_sandbox, parse_rounds, report
from numpy.typing import NDArray
from support.paths import BUILD
from support.sandbox import Sandbox

HERE = Path(__file__).parent
TABLE_REPEATS = 1100


def job(sandbox: Sandbox, command: list[str], values: NDArray[numpy.float32]) -> Contender:
    environment = {name: value for name, value in sandbox.env.items() if not name.startswith("OPENBLAS")}
    saved = sandbox.work / "out.npy"

    def run() -> float:
        with Stopwatch() as watch:
            subprocess.run(command, env=environment, cwd=sandbox.work, capture_output=True, check=True)
        assert numpy.array_equal(numpy.load(saved, mmap_mode="r").ravel()[::997], values[::997] * 2 + 12345)
        saved.unlink()
        return watch.ms
    return run


def main() -> None:
    rounds = parse_rounds(__doc__, 7)
    values = numpy.random.default_rng(0).random(64 << 20, numpy.float32)
    table = io.BytesIO()
    numpy.savetxt(table, values[:8000].reshape(-1, 8), "%.9g", ",")
    cells = numpy.tile(values[:8000], TABLE_REPEATS)

    kernel = str(HERE / "scale.cl")
    opcl = [str(BUILD / "opcl"), "run", kernel, "--no-experiment", "--arg", "factor=2", "--save", "out=out.npy"]
    loadtxt = ("import numpy; "
               "numpy.save('out.npy', numpy.loadtxt('in.csv', 'f4', delimiter=',') * 2 + 12345)")
    with open_sandbox() as sandbox:
        numpy.save(sandbox.work / "in.npy", values)
        (sandbox.work / "in.csv").write_bytes(table.getvalue() * TABLE_REPEATS)
        samples = measure({
            "opcl, .npy": job(sandbox, [*opcl, "--arg", "in=@in.npy"], values),
            "Script, .npy": job(sandbox, [sys.executable, str(HERE / "npy_script.py"), kernel, "in.npy", "out.npy"],
                                values),
            "opcl, .csv": job(sandbox, [*opcl, "--arg", "in=@in.csv"], cells),
            "NumPy alone, .csv": job(sandbox, [sys.executable, "-c", loadtxt], cells),
        }, rounds)
    report(samples, [Row("opcl, .npy", "Script, .npy", at_most=0.5),
                     Row("opcl, .csv", "NumPy alone, .csv", at_most=0.5)])


if __name__ == "__main__":
    main()
