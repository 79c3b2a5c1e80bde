"""--watch turns each save into a result."""

import signal
import time

import numpy as np
import pytest

from support.paths import CASES


def source(value):
    return f"kernel void k (global volatile int *out) {{ out[0] = {value}; }}\n"


def watch(opcl, path="k.cl", *flags):
    return opcl.start("run", path, "--watch", "--json", "--global", "1", "--print", "out", *flags)


def next_value(running):
    result = running.read_json()
    assert result["ok"], result["error"]
    return result["buffers"]["out"]["values"][0]


def write_in_place(path, text):
    path.write_text(text)


def rename_over(path, text):
    path.with_suffix(".new").write_text(text)
    path.with_suffix(".new").replace(path)


def move_away_first(path, text):
    path.replace(path.with_suffix(".old"))
    path.write_text(text)


@pytest.mark.parametrize("save", [write_in_place, rename_over, move_away_first])
def test_each_save_gives_one_result(opcl, sandbox, save):
    path = sandbox.write("k.cl", source(1))
    running = watch(opcl)
    assert next_value(running) == 1
    for value in (2, 3):
        save(path, source(value))
        assert next_value(running) == value
    outcome = running.stop()
    assert (outcome.status, outcome.stdout) == (-signal.SIGINT, "")


def test_file_behind_a_link_is_watched(opcl, sandbox):
    target = sandbox.write("real/k.cl", source(1))
    (sandbox.work / "k.cl").symlink_to(target)
    running = watch(opcl)
    assert next_value(running) == 1
    rename_over(target, source(2))
    assert next_value(running) == 2


def test_files_may_appear_later(opcl, sandbox):
    running = watch(opcl)
    assert "k.cl" in running.read_json()["error"]["message"]
    sandbox.write("k.cl", '#include "later/value.h"\n' + source("VALUE"))
    assert "value.h" in running.read_json()["diagnostics"][0]["message"]
    sandbox.write("elsewhere/value.h", "#define VALUE 1\n").parent.rename(sandbox.work / "later")
    assert next_value(running) == 1
    sandbox.write("later/value.h", "#define VALUE 2 + MORE\n")
    assert not running.read_json()["ok"]
    sandbox.write("k.opcl", "[experiment]\nformat=1\nsource=k.cl\noptions=-DMORE=1\n")
    assert next_value(running) == 3


def test_input_file_is_watched(opcl, sandbox):
    sandbox.write("k.cl", source("out[0] + 1"))
    np.save(sandbox.work / "in.npy", np.array([1], np.int32))
    running = watch(opcl, "k.cl", "--arg", "out=@in.npy", "--save", "out=out.npy")
    assert next_value(running) == 2
    np.save(sandbox.work / "in.npy", np.array([5], np.int32))
    assert next_value(running) == 6
    assert np.load(sandbox.work / "out.npy").tolist() == [6]


def test_saving_over_an_input_is_refused(opcl, sandbox):
    sandbox.write("k.cl", source("out[0] + 1"))
    np.save(sandbox.work / "in.npy", np.array([1], np.int32))
    running = watch(opcl, "k.cl", "--arg", "out=@in.npy", "--save", "out=in.npy")
    assert "in.npy" in running.read_json()["error"]["message"]
    assert np.load(sandbox.work / "in.npy").tolist() == [1]


def test_changed_scalar_builds_and_uploads_nothing(opcl, sandbox):
    sandbox.write("k.cl", "kernel void k (global const int *in, global int *out, int by) { *out = in[7] * by; }")
    experiment = "[experiment]\nformat=1\nsource=k.cl\n[step main]\narg.in=iota:100000\narg.out=zeros:1\narg.by={}\n"
    sandbox.write("k.opcl", experiment.format(2))
    running = watch(opcl, "k.opcl")
    first = running.read_json()
    assert first["built"] and first["uploaded_bytes"] >= 400000
    sandbox.write("k.opcl", experiment.format(3))
    second = running.read_json()
    assert (second["built"], second["uploaded_bytes"], second["buffers"]["out"]["values"]) == (False, 0, [21])


def test_watch_goes_on_after_a_crash(opcl, sandbox):
    sandbox.write("k.cl", (CASES / "wild-write.cl").read_text())
    running = watch(opcl)
    assert "opcl check" in running.read_json()["error"]["message"]
    sandbox.write("k.cl", source(1))
    assert next_value(running) == 1


def test_newer_save_ends_an_endless_kernel(opcl, sandbox):
    sandbox.write("k.cl", '#include "spin.h"\n' + source("0; while (out[0] == SPIN) {} out[0] = 9"))
    sandbox.write("spin.h", "#define SPIN 0\n")
    running = watch(opcl, "k.cl", "--timeout", "0")
    # Any moment must do. This one is most likely within the run.
    time.sleep(2)
    sandbox.write("spin.h", "#define SPIN 1\n")
    assert next_value(running) == 9


def test_last_of_many_quick_saves_wins(opcl, sandbox):
    path = sandbox.write("k.cl", source(0))
    running = watch(opcl)
    seen = [next_value(running)]
    for value in range(1, 21):
        rename_over(path, source(value))
        time.sleep(0.01)
    while seen[-1] != 20:
        seen.append(next_value(running))
    assert seen == sorted(seen)
