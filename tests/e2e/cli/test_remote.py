"""The commands on another machine, through a real sshd."""

import configparser
import shlex
import shutil
import subprocess

import numpy as np
import pytest

from support.paths import BUILD, CASES, EXAMPLES
from support.servers import can_hide_folders, quote, write_script

pytestmark = pytest.mark.drivers("pocl")

STORE = "kernel void store (global int *out) { out[0] = 7; }\n"


@pytest.mark.parametrize("example", sorted(EXAMPLES.glob("*.opcl")), ids=lambda path: path.stem)
def test_example_gives_the_same_bytes(sshd, opcl, sandbox, example):
    experiment = configparser.ConfigParser(interpolation=None)
    experiment.read(example)
    small = [f"--set={name}={value}" for name, value in experiment["check"].items()]
    buffers = [group.split()[1] for group in experiment if group.startswith("buffer ")]

    def run(side, *flags):
        result = opcl.json("run", example, *small, *flags, *(f"--save={name}={side}-{name}.npy" for name in buffers))
        assert any(buffer["changed"] for buffer in result["buffers"].values())
        return result["device"].get("machine"), [(sandbox.work / f"{side}-{name}.npy").read_bytes() for name in buffers]

    _, expected = run("here")
    assert run("there", "--host", "box") == ("box", expected)


def test_sources_headers_and_inputs_travel_and_errors_keep_their_lines(sshd, opcl, sandbox):
    folder = shutil.copytree(CASES / "header folder", sandbox.work / "header folder")
    if can_hide_folders():
        assert subprocess.check_output([sshd.ssh, "box", quote("find", sandbox.work, EXAMPLES, "-type", "f")]) == b""

    [error] = opcl.json("build", folder / "error-in-header.cl", "--host", "box", status=1)["diagnostics"]
    assert (error["file"].endswith("header folder/helpers.h"), error["line"], error["column"]) == (True, 3, 14)

    sandbox.write("k.cl", "#include <factor.h>\nkernel void k (global float *x) { x[get_global_id (0)] *= FACTOR; }")
    sandbox.write("include/factor.h", "#define FACTOR 2\n")
    values = np.random.default_rng(0).random(3_000_001, np.float32)
    np.save(sandbox.work / "in.npy", values)
    outcome = opcl("run", "k.cl", "-I", "include", "--arg", "x=@in.npy", "--save", "x=out.npy", "--host", "student@box",
                   status=0)
    assert "box" in outcome.stdout + outcome.stderr
    assert np.array_equal(np.load(sandbox.work / "out.npy"), values * 2)


def test_devices_info_and_doctor_describe_the_other_machine(sshd, opcl, sandbox):
    [pocl] = opcl.json("devices")["devices"]
    sandbox.remove_drivers()
    sshd.remote.add_icd("gone", "/nonexistent/libgone.so")
    sandbox.write("k.cl", STORE)

    listed = opcl.json("devices", "--host", "box")
    assert listed["devices"] == [pocl | {"machine": "box", "id": f"box:{pocl['id']}"}]
    assert [failed["driver"] for failed in listed["failed"]] == ["gone"]

    [platform] = opcl.json("info", "--host", "box")["platforms"]
    assert platform["devices"][0]["properties"]["CL_DEVICE_NAME"] == pocl["name"]

    text = opcl("doctor", "--host", "box").stdout
    assert "libgone.so" in text and "builds and runs a kernel" in text

    built = opcl.json("build", "k.cl", "--host", "box", "-o", "k.bin")
    assert [kernel["name"] for kernel in built["kernels"]] == ["store"]
    assert opcl.json("run", "k.bin", "--global", "1", "--host", "box")["buffers"]["out"]["max"] == 7


def test_compare_sets_this_machine_against_the_other(sshd, opcl, sandbox):
    sshd.remote.env["POCL_EXTRA_BUILD_FLAGS"] = "-DTHERE"
    sshd.set_login_script("")
    sandbox.write("same.cl", STORE)
    sandbox.write("differs.cl", "kernel void k (global int *out) {\n#ifdef THERE\nout[2] = 1;\n#endif\nout[0] = 1; }")

    rows = opcl.json("compare", "same.cl", "--host", "box")["rows"]
    assert [row["verdict"] == "reference" for row in rows] == [True, False] and "box" in rows[1]["label"]
    _, there = opcl.json("compare", "differs.cl", "--host", "box", "-d", "local:pocl", "-d", "pocl", status=1)["rows"]
    assert [(buffer["different"], buffer["first"]) for buffer in there["buffers"]] == [(1, 2)]


def test_bench_measures_the_other_machine_and_keeps_its_figures_apart(sshd, opcl):
    sshd.remote.env["POCL_MEMORY_LIMIT"] = "1"
    sshd.set_login_script("")
    result = opcl.json("bench", "--host", "box")
    assert result["fp32_gflops"] > 0 and result["memory_gbps"] > 0
    assert opcl.json("bench", "--last", "--host", "box") == result
    assert "has not been measured" in opcl("bench", "--last", status=2).stderr


def test_tune_outlasts_a_crash_on_one_login(sshd, opcl, sandbox):
    sandbox.remove_drivers()
    sandbox.write("k.cl", "kernel void k (global int *out) { out[MODE == 2 ? 1L << 40 : 0] = MODE == 1 ? 6 : 7; }")
    answer = opcl.json("tune", "k.cl", "--global", "1", "--keep-local", "-DMODE=0", "--vary", "MODE=0,1,2,3",
                       "--exhaustive", "--host", "box")
    outcomes = {trial["defines"]["MODE"]: trial["outcome"] for trial in answer["trials"]}
    assert (outcomes["1"], outcomes["2"]) == ("wrong", "crashed") and answer["best"]["defines"]["MODE"] in "03"
    assert sshd.count_logins() == 1


def test_check_runs_on_the_device_over_there(sshd, opcl):
    sshd.set_login_script("")
    opcl.sandbox.write("k.cl", "kernel void k (global int *out)\n{ out[get_global_id (0) + 1] = 1; }")
    [finding] = opcl.json("check", "k.cl", "--arg", "out=zeros:4", "--global", "4", "--host", "box",
                          status=1)["findings"]
    assert (finding["buffer"], finding["index"]) == ("out", 4)


@pytest.mark.parametrize("key", ["host", "via", "machine", "remote-opcl"])
def test_experiment_cannot_name_a_machine_or_launcher(sshd, opcl, sandbox, key):
    sandbox.write("k.cl", STORE)
    sandbox.write("k.opcl", f"[experiment]\nformat=1\nsource=k.cl\n{key}=box\n")
    assert "k.opcl:4" in opcl("run", "k.opcl", status=2).stderr
    assert sshd.count_logins() == 0


def test_device_id_alone_connects_to_nothing(sshd, opcl, sandbox):
    sandbox.write("k.cl", STORE)
    opcl("run", "k.cl", "-d", "box:pocl", status=2)
    opcl("run", "k.cl", env={"OPCL_DEVICE": "box:pocl"}, status=2)
    assert sshd.count_logins() == 0


def test_host_is_never_an_option_of_ssh(sshd, opcl, sandbox):
    marker = sandbox.home / "marker"
    for host in f"-oProxyCommand=touch {marker}", "-V", f"box; touch {marker}", f"$(touch {marker})":
        opcl("devices", f"--host={host}", status=2)
    assert not marker.exists() and sshd.count_logins() == 0


@pytest.mark.parametrize("host", [[], ["--host", "box"]], ids=["here", "on the host"])
def test_words_of_launcher_and_program_arrive_as_typed(sshd, opcl, sandbox, host):
    words = ["two words", "it's", '"', "$HOME", "`id`", "a;b", "*", "back\\slash", "", "é!", "--gres=gpu:1"]
    heard = sshd.folder / "heard"
    launcher = write_script(sshd.folder / "my launcher",
                            f'printf "%s\\n" "$@" >{quote(heard)}\nshift {len(words)}\nexec "$@"')
    program = sshd.folder / "it's $(here); \"opcl\""
    program.symlink_to(BUILD / "opcl")

    [device] = opcl.json("devices", *host, "--via", shlex.join([str(launcher), *words]), "--remote-opcl",
                         program)["devices"]
    assert device["driver"] == "pocl"
    assert heard.read_text().splitlines()[:len(words)] == words


def test_install_in_the_home_folder_is_found(sshd, opcl):
    (sshd.remote.home / ".local/bin").mkdir(parents=True)
    (sshd.bin / "opcl").rename(sshd.remote.home / ".local/bin/opcl")
    assert opcl.json("devices", "--host", "box")["devices"][0]["machine"] == "box"
