"""A full disk, a read-only home, killed workers, files of the wrong kind, other locales, and moved folders."""

import re
import shutil
import unicodedata

import numpy as np
import pytest

from support.command import Opcl
from support.mishaps import (UNPRIVILEGED, WRONG_KINDS, fill_disk, kill_workers, make_comma_locale, make_wrong_file,
                             read_tree, wrap)
from support.paths import BUILD, ROOT
from support.spinning import Spinner
from support.threads import wait_until_quiet
from support.waiting import wait_for

ADD = """[params]
x=0.25
[step add]
arg.a=fill:4:{x * 5}
arg.b=0.5,1.5,2.5,1234.5
arg.c=zeros:4
arg.n=4
global=4
"""
VIA = ["--via", "env", "--remote-opcl", str(BUILD / "opcl")]


@pytest.fixture
def add(sandbox):
    sandbox.write("add.opcl", ADD)
    return sandbox.copy_case("add.cl").name


def test_a_full_disk_is_named_and_costs_no_file(opcl, sandbox, add):
    commands = [["run", add, "--save", "c=c.npy"], ["run", add, "--keep", "c"], ["info", "-o", "report.json"],
                ["build", add, "-o", "add.clbin"], ["export", add], ["test", "add.opcl", "--junit", "tests.xml"],
                ["tune", add, "--keep-local", "--vary", "x=0.25", "--write"], ["lesson", "start", "guards", "mine"]]
    for name in "c.npy", "report.json", "tests.xml":
        sandbox.write(name, "old")
    before = read_tree(sandbox.work)
    fill_disk(sandbox, sandbox.work)
    for command in commands:
        assert "the disk is full. Free some space" in opcl(*command, status=2).stderr
        assert read_tree(sandbox.work) == before, command

    fill_disk(sandbox, sandbox.tmp)
    complaint = opcl("run", add, status=2).stderr
    assert "set TMPDIR" in complaint and "Reinstall" not in complaint


@pytest.mark.parametrize("trouble", ["read-only", "full"])
@pytest.mark.drivers("pocl", "conda-pocl")
def test_pocl_works_without_a_cache(sandbox, trouble):
    del sandbox.env["POCL_CACHE_DIR"]
    if trouble == "full":
        fill_disk(sandbox, sandbox.home)
    else:
        sandbox.home.chmod(0o500)
    with Opcl(sandbox, wrap(sandbox, "opcl", UNPRIVILEGED)) as opcl:
        opcl("build", sandbox.copy_case("add.cl"), status=0)
    assert not read_tree(sandbox.home / ".cache" / "pocl")


@pytest.mark.parametrize("method, whom, command", [
    ("FindDrivers", "kill-keeper", ["run"]), ("Load", "kill", ["run", *VIA]), ("Build", "kill", ["run"]),
    ("Run", "kill-keeper", ["run", *VIA]), ("Run", "kill", ["check"]), ("Measure", "kill", ["bench"])])
def test_a_killed_worker_is_blamed_on_nobody(opcl, sandbox, add, method, whom, command):
    outcome = opcl(*command, *[add] * (command[0] in ("run", "check")),
                   env={"OPCL_HELPER_DIR": str(BUILD / "tests" / "fakes"), "OPCL_TEST_GARBLE": f"{method} {whom}"})
    assert outcome.status in (2, 3) and "ended from outside" in outcome.stderr
    assert not re.search("crash|Reinstall|Update", outcome.stdout + outcome.stderr)


@pytest.mark.parametrize("method", ["FindDrivers", "Load", "Run"])
@pytest.mark.parametrize("command", ["tune add.cl --keep-local --vary x=0.25", "test add.opcl"], ids=["tune", "test"])
def test_unattended_work_goes_on_after_one_killed_worker(opcl, sandbox, add, method, command):
    ticket = sandbox.write("ticket", "")
    sandbox.write("add.opcl", ADD + "[buffer c]\nexpect=1.75,2.75,3.75,1235.75\n")
    opcl(*command.split(), status=0,
         env={"OPCL_HELPER_DIR": str(BUILD / "tests" / "fakes"), "OPCL_TEST_GARBLE": f"{method} kill {ticket}"})
    assert not ticket.exists()


@pytest.mark.parametrize("route", [[], VIA], ids=["here", "via"])
def test_the_next_run_works_after_a_kill_in_a_run_or_at_rest(opcl, sandbox, route):
    spinner = Spinner(opcl, sandbox, *route)
    kill_workers(sandbox, keepers=False)
    assert "ended from outside" in str(spinner.running.read_json()["error"])
    spinner.run_briefly()

    kill_workers(sandbox, keepers=True)
    wait_until_quiet(spinner.running.process.pid, 0.05)  # The news of the death has arrived.
    sandbox.write("never-ends.cl", (sandbox.work / "never-ends.cl").read_text() + "\n")
    result = spinner.running.read_json()
    assert result["ok"], result["error"]


@pytest.mark.parametrize("line", ['pause | "$@"', '"$@" | pause'], ids=["up", "down"])
def test_a_worker_killed_within_a_transfer_gives_no_wrong_buffer(opcl, sandbox, line):
    launcher = sandbox.write("pausing", "#!/bin/sh\npause() { stdbuf -o0 head -c 2MB; touch paused; "
                                        f"until [ -e go ]; do sleep 0.1; done; cat; }}\n{line}\n")
    launcher.chmod(0o700)
    values = np.arange(1 << 22, dtype=np.int32)
    np.save(sandbox.work / "in.npy", values)
    sandbox.write("k.cl", "kernel void k (global int *x) { x[get_global_id (0)] += 7; }")
    running = opcl.start("run", "k.cl", "--arg", "x=@in.npy", "--save", "x=out.npy", "--via", launcher, *VIA[2:])
    wait_for((sandbox.work / "paused").exists, "the transfer")
    kill_workers(sandbox, keepers=False)
    sandbox.write("go", "")
    outcome = running.wait()
    if outcome.status == 0:
        assert (np.load(sandbox.work / "out.npy") == values + 7).all()
    else:
        assert "ended from outside" in outcome.stderr and not (sandbox.work / "out.npy").exists()


def test_peaks_are_shown_though_the_cache_is_full(opcl, sandbox):
    fill_disk(sandbox, sandbox.home)
    fake = {"OPCL_HELPER_DIR": str(BUILD / "tests" / "fakes"), "OPCL_TEST_GARBLE": "none"}
    assert "GFLOPS" in opcl("bench", status=0, env=fake).stdout
    assert not read_tree(sandbox.home / ".cache" / "opcl-studio" / "peaks")


def test_a_file_of_the_wrong_kind_is_refused_by_name(sandbox):
    with Opcl(sandbox, wrap(sandbox, "opcl", UNPRIVILEGED)) as opcl:
        for kind, cause in WRONG_KINDS.items():
            sandbox.write(f"{kind}/beside.cl", "kernel void k () {}\n")
            for name, *command in [("source.cl", "run", "source.cl"), ("beside.opcl", "run", "beside.cl"),
                                   ("report.json", "info", "--from", "report.json"),
                                   ("lesson.opcl", "lesson", "verify", ".")]:
                folder = make_wrong_file(sandbox.work / kind / name, kind).parent
                assert re.search(f"{name} .*{cause}", opcl(*command, cwd=folder, status=2).stderr)
        assert "not a SPIR-V module" in opcl("run", make_wrong_file(sandbox.work / "k.spv", "elf"), status=2).stderr


def test_a_decimal_comma_changes_no_byte(opcl, sandbox, add, tmp_path):
    sandbox.write("add.opcl", "[experiment]\noptions=-DX={y / 2}\n" + ADD.replace("x=", "y=1.5\nx="))

    def produce(name, env):
        folder = sandbox.work / "copy"
        folder.mkdir()
        for file in "add.cl", "add.opcl":
            shutil.copy(sandbox.work / file, folder)
        texts = [opcl(*command, cwd=folder, env=env, status=status).stdout for status, *command in [
            (0, "tune", add, "--keep-local", "--vary", "y=0.75", "--write", "--json"),
            (0, "run", add, "--set", "x=0.75", "--print", "c", "--histogram", "c", "--save", "c=c.csv",
             "--keep", "c", "--json"),
            (0, "export", add),
            (1, "test", "add.opcl", "--set", "x=0.125", "--junit", "-"),
            (0, "info", "--from", "../report.json", "-o", "report.md")]]
        files = read_tree(folder.rename(sandbox.work / name))
        # Times differ from run to run, but all have a point or are whole.
        times = re.compile(r'((ms|time|seconds)"?(: ?|=")|"ms_\w+": ?)[\d.e+-]+')
        return [times.sub("", text) for text in texts[1:]], files

    opcl("info", "-o", "report.json", status=0)
    texts, files = produce("comma", make_comma_locale(tmp_path))
    assert (texts, files) == produce("plain", {})
    assert files["c.csv"].split() == [b"4.25", b"5.25", b"6.25", b"1238.25"]


def test_a_missing_install_is_told_in_the_other_machines_language(opcl, sandbox):
    launcher = sandbox.write("launch", "echo 'bash: opcl: команда не найдена' >&2; exit 127")
    assert "is not installed on" in opcl("devices", "--via", f"sh {launcher}", status=2).stderr


def test_tables_align_with_wide_characters(opcl, sandbox, add):
    shutil.copy(sandbox.work / add, sandbox.work / "加算.cl")
    sandbox.write("加算.opcl", ADD)
    lines = opcl("compare", add, "加算.cl", status=0).stdout.splitlines()
    starts = [found[1] for line in lines if (found := re.match("(.*  )(reference|agrees) ", line))]
    widths = [sum(1 + (unicodedata.east_asian_width(c) == "W") for c in start) for start in starts]
    assert "加算" in starts[1] and widths[0] == widths[1]


def test_a_kept_experiment_moves_with_its_project(opcl, sandbox):
    project = sandbox.work / "old"
    sandbox.write("old/kernels/k.cl", '#include "k.h"\nkernel void k (global int *x) { x[0] *= K; }\n')
    sandbox.write("old/include/k.h", "#define K 3\n")
    sandbox.write("old/data/x.csv", "7\n")
    opcl("run", "kernels/k.cl", "-I", "include", "--arg", "x=@data/x.csv", "--keep", "x", cwd=project, status=0)
    project.rename(sandbox.work / "new")
    opcl("test", "new", status=0)
    assert np.load(sandbox.work / "new/kernels/k.x.expected.npy").tolist() == [21]


def test_a_started_lesson_works_wherever_the_lesson_is(opcl, sandbox):
    lesson = shutil.copytree(ROOT / "kernels/lessons/guards", sandbox.work / "old/mine")
    (lesson / "in.csv").write_text("2\n" * 13)
    (lesson / "lesson.opcl").write_text((lesson / "lesson.opcl").read_text().replace("random:{n}", "@in.csv"))
    opcl("lesson", "start", "mine", "student", env={"OPCL_LESSON_PATH": "old"}, status=0)
    shutil.copy(lesson / "solution.cl", sandbox.work / "student/mine.cl")
    lesson.parent.rename(sandbox.work / "new")

    assert "OPCL_LESSON_PATH" in opcl("run", "student/mine.cl", status=2).stderr
    result = opcl.json("run", "student/mine.cl", "--print", "out[0:1]", env={"OPCL_LESSON_PATH": "new"})
    assert result["buffers"]["out"]["values"] == [4]
