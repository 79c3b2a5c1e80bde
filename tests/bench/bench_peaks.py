"""Runs `opcl bench` beside clpeak, each with empty caches, and compares their times and figures.

It needs nothing but Python, so that it runs on a server too. clpeak takes about 45 s a round."""

import argparse
import json
import os
import re
import statistics
import subprocess
import tempfile
import time

Figures = dict[str, float]

# Each of our figures, with the start of clpeak's heading and of its rows. The best of those rows counts.
ROWS = {
    "fp32_gflops": ("Single-precision compute", "float"),
    "fp64_gflops": ("Double-precision compute", "double"),
    "fp16_gflops": ("Half-precision compute", "half"),
    "int32_giops": ("Integer compute (GIOPS)", "int"),
    "memory_gbps": ("Global memory bandwidth", "float"),
    "to_device_gbps": ("Transfer bandwidth", "enqueueWriteBuffer"),
    "from_device_gbps": ("Transfer bandwidth", "enqueueReadBuffer"),
    "to_device_pinned_gbps": ("Transfer bandwidth", "enqueueWriteBuffer"),
    "from_device_pinned_gbps": ("Transfer bandwidth", "enqueueReadBuffer"),
    "launch_us": ("Kernel launch latency", "Kernel launch latency"),
}


def run_cold(command: list[str]) -> tuple[str, float]:
    with tempfile.TemporaryDirectory(prefix="bench-") as cache:
        env = os.environ | {"XDG_CACHE_HOME": cache, "POCL_CACHE_DIR": cache, "CUDA_CACHE_PATH": cache}
        start = time.perf_counter()
        output = subprocess.run(command, env=env, check=True, stdout=subprocess.PIPE, text=True).stdout
        return output, time.perf_counter() - start


def read_clpeak(output: str) -> Figures:
    figures = {}
    for key, (heading, row) in ROWS.items():
        section = re.search(re.escape(heading) + r".*(\n.*\S.*)*", output)
        values = re.findall(rf"^\s*{row}.*: ([\d.]+)", section[0], re.MULTILINE) if section else []
        if values:
            figures[key] = max(map(float, values))
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=1, help="how often each program is run")
    parser.add_argument("--device", default="pocl", help="as for opcl's -d")
    parser.add_argument("--opcl", default=os.path.join(os.environ.get("G_TEST_BUILDDIR", ""), "opcl"))
    parser.add_argument("--platform", default="0", help="clpeak's number for the device's platform")
    arguments = parser.parse_args()

    ours: list[Figures] = []
    theirs: list[Figures] = []
    for _ in range(arguments.rounds):
        output, seconds = run_cold([arguments.opcl, "bench", "--json", "-d", arguments.device])
        result = json.loads(output)
        ours.append(result | {"seconds": seconds})
        output, seconds = run_cold(["clpeak", "-p", arguments.platform, "-d", "0"])
        if result["device"]["name"] not in output:
            raise SystemExit(f"clpeak measured another device. Give another --platform.\n{output}")
        theirs.append(read_clpeak(output) | {"seconds": seconds})

    print(f"\n{result['device']['name']}, driver {result['device']['driver_version']}, load {os.getloadavg()[0]:.1f}\n")
    print("| Figure | opcl | clpeak | Ratio |\n| --- | ---: | ---: | ---: |")
    for key in ["seconds", *ROWS]:
        if ours[0][key] and theirs[0].get(key):
            our, their = (statistics.median(figures[key] for figures in rounds) for rounds in (ours, theirs))
            print(f"| `{key}` | {our:.1f} | {their:.1f} | {our / their:.3f} |")


if __name__ == "__main__":
    main()
