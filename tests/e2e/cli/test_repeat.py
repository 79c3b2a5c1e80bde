"""--repeat times a run many times, and each time from its inputs."""

import pytest

COUNT = """
kernel void count (global int *a, global int *b)
{
  int i = get_global_id (0);
  if (i == 0) printf ("from %d\\n", a[0]);
  b[i] += a[i] + 1;
}
"""
LOOP = """
[params]
n=100
[buffer a]
data=zeros:{n}
[buffer b]
data=zeros:{n}
[step count]
operations={2 * n}
[loop thrice]
steps=count
count=3
swap=a;b
"""


def spin(steps):
    return ("kernel void spin (global float *x) { float v = x[0];"
            f" for (int i = 0; i < {steps}; i++) v = v / 2 + 1; x[0] = v; }}")


def test_repeats_give_the_buffers_and_output_of_one_run(opcl, sandbox):
    sandbox.write("count.cl", COUNT)
    sandbox.write("count.opcl", LOOP)
    result = opcl.json("run", "--repeat", "7", "count.opcl")
    assert (result["buffers"]["a"]["max"], result["buffers"]["b"]["max"]) == (4, 2)
    assert result["output"] == "from 0\nfrom 1\nfrom 2\n"

    timed, (step,) = result["measurement"], result["steps"]
    assert (timed["runs"], timed["end"]) == (7, "counted") and timed["warm_up_runs"] >= 1
    assert 0 < timed["min_ms"] <= timed["low_ms"] <= step["time_ms"] <= timed["high_ms"] <= timed["max_ms"]
    assert (step["bytes"], step["operations"], step["intensity"]) == (3 * 800, 3 * 200, 0.25)
    assert step["gbps"] == pytest.approx(2400 / 1e9 / (step["time_ms"] / 1000))
    assert [span["kind"] for span in result["timeline"]] == ["build", "upload", "kernel", "download"]
    assert all(span["time_ms"] > 0 for span in result["timeline"])

    text = opcl("run", "--repeat", "count.opcl", "--budget", "0.05", status=0).stdout
    assert all(word in text for word in ("Upload", "±", "GB/s", "GIOPS", "Download"))


def test_watch_says_what_an_edit_did(opcl, sandbox):
    path = sandbox.write("spin.cl", spin(4_000_000))
    running = opcl.start("run", path, "--watch", "--repeat=11", "--json", "--global", "1")
    assert "change" not in running.read_json()["measurement"]
    path.write_text(spin(1))
    assert running.read_json()["measurement"]["change"] == "faster"


def test_repeats_end_before_the_timeout(opcl, sandbox):
    path = sandbox.write("spin.cl", spin(1_000_000))
    opcl("run", path, "--global", "1", status=0)
    result = opcl.json("run", path, "--global", "1", "--repeat", "100000", "--timeout", "1")
    assert result["measurement"]["end"] == "out-of-time"


def test_a_kernel_that_strays_is_not_repeated(opcl, sandbox):
    path = sandbox.write("stray.cl", "kernel void stray (global int *x) { x[get_global_id (0) + 1] = 1; }")
    result = opcl.json("run", path, "--repeat", status=1)
    assert result["findings"][0]["kind"] == "out-of-bounds" and "measurement" not in result


@pytest.mark.parametrize("flags, key, words", [
    (["--repeat", "0"], "", "no count of runs"),
    (["--budget", "nan"], "", "no budget"),
    pytest.param(["--repeat", "-d", "oclgrind"], "", "real device", id="oclgrind"),
    ([], "bytes=4 MB", "no count of bytes"),
    ([], "operations={0 - 1}", "no count of operations"),
])
def test_what_cannot_be_measured_is_refused(opcl, sandbox, flags, key, words):
    if "oclgrind" in flags:
        sandbox.add_driver("oclgrind")
    sandbox.write("spin.cl", spin(1))
    path = sandbox.write("spin.opcl", f"[step spin]\n{key}\n")
    assert words in opcl("run", path, *flags, status=2).stderr
