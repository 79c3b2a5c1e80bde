"""Help, bad flags, streams, colour and signals."""

import os
import pty
import re
import signal
import subprocess

import pytest

from support.paths import CASES
from support.waiting import wait_for

ADD = CASES / "add.cl"
COMMANDS = ["devices", "info", "doctor", "bench", "explain", "build", "run", "check", "export", "compare", "test",
            "tune", "lesson", "relay"]


def test_help_lists_the_commands(opcl):
    assert re.findall(r"^  (\w+) ", opcl("--help", status=0).stdout, re.MULTILINE)[:len(COMMANDS)] == COMMANDS
    assert "Usage" in opcl(status=2).stderr
    assert re.fullmatch(r"opcl \d+\.\d+\.\d+\n", opcl("--version", status=0).stdout)


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_has_help(opcl, command):
    text = opcl(command, "--help", status=0).stdout
    assert f"opcl {command}" in text and "--json" in text


@pytest.mark.parametrize("words, named", [
    (["rn"], "rn"),
    (["run"], "file"),
    (["run", ADD, "--bogus"], "--bogus"),
    (["run", ADD, "other.cl"], "other.cl"),
    (["run", "missing.cl"], "missing.cl"),
    (["run", b"caf\xe9.cl"], "caf"),
    (["run", ADD, "--arg", "a"], "--arg"),
    (["run", ADD, "--arg", "a=@missing.npy"], "missing.npy"),
    (["run", ADD, "--timeout", "-1"], "--timeout"),
    (["run", ADD, "--timeout", "1,5"], "1,5"),
    (["run", ADD, "--global", "many"], "many"),
    (["run", ADD, "--options", "'open"], "quote"),
    (["run", ADD, "--set", "n=1"], "--arg"),
    (["run", ADD, "--step", "second"], "second"),
    (["run", ADD, "--tolerance", "1"], "--expect"),
    (["run", ADD, "-k", "subtract"], "subtract"),
    (["run", ADD, "-d", "abacus"], "abacus"),
    (["run", ADD, "--print", "c[0:1025]"], "c[0:1024]"),
    (["run", ADD, "--print", "c[4:2]"], "c[4:2]"),
    (["run", ADD, "--print", "c[-1]"], "c[-1]"),
    (["info", "-d", "99"], "99"),
    (["devices", "extra"], "extra"),
])
def test_bad_request_is_one_json_object_that_names_the_cause(opcl, words, named):
    result = opcl.json(*words, status=2)
    assert result["ok"] is False and named in result["error"]["message"]


def test_failure_without_json_leaves_stdout_empty(opcl):
    outcome = opcl("run", ADD, "--print", status=2)
    assert outcome.stdout == "" and "--print" in outcome.stderr


@pytest.mark.parametrize("flag, value", [("--print", "nothing"), ("--save", "nothing=x.npy"),
                                         ("--save", "flag=nothing/x.npy"), ("--save", "flag=x.nothing")])
def test_wrong_output_is_refused_before_the_run(opcl, flag, value):
    outcome = opcl("run", CASES / "never-ends.cl", "--arg", "flag=zeros:1", "--timeout", "0", flag, value, status=2)
    assert "nothing" in outcome.stderr


def test_kernel_cannot_drive_the_terminal(opcl, sandbox):
    sandbox.write("k.cl", r'kernel void k () { printf ("a\033[2J\r\302\233b\177\377\n"); }')
    assert opcl("run", "k.cl", "--global", "1", status=0).stdout.startswith("a\\x1b[2J\\x0d\\x9bb\\x7f\ufffd\n")
    outcome = opcl("run", "k.cl", "--global", "1", "--json", status=0)
    assert outcome.json["output"] == "a\033[2J\r\x9bb\x7f\ufffd\n"
    assert outcome.stdout.strip().isprintable()


@pytest.mark.parametrize("env, coloured", [({}, True), ({"NO_COLOR": ""}, True), ({"NO_COLOR": "1"}, False)])
def test_terminal_gets_colour_unless_asked_not_to(opcl, sandbox, env, coloured):
    ours, theirs = pty.openpty()
    with open(ours, "rb", buffering=0) as screen, open(theirs, "wb") as terminal:
        subprocess.run([opcl.program, "devices"], env=sandbox.env | env, stdout=terminal, check=True)
        assert (b"\033[" in screen.read(4096)) == coloured


def test_pipe_gets_no_colour(opcl):
    outcome = opcl("run", CASES / "off-by-one.cl", status=1)
    assert "\033" not in outcome.stdout + outcome.stderr


def test_lost_output_is_an_error(opcl, sandbox):
    with open("/dev/full", "wb") as full:
        done = subprocess.run([opcl.program, "run", ADD], env=sandbox.env, stdout=full, stderr=subprocess.PIPE)
    assert done.returncode == 2 and b"No space" in done.stderr


def test_reader_may_leave_early(opcl):
    running = opcl.start("run", ADD, "--global", "1000000", "--print", "c")
    running.read_line()
    running.process.stdout.close()
    assert running.process.wait(60) == 0


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_signal_ends_the_worker_too(opcl, sandbox, how):
    running = opcl.start("run", CASES / "never-ends.cl", "--arg", "flag=zeros:1", "--json")
    wait_for(sandbox.workers)
    outcome = running.stop(how)
    assert outcome.status == -how and outcome.json["ok"] is False
    assert not sandbox.temporary_files()


def test_signal_ends_a_command_that_is_stuck_on_a_full_pipe(opcl):
    running = opcl.start("run", ADD, "--global", "1000000", "--print", "c")
    running.read_line()
    os.kill(running.process.pid, signal.SIGTERM)
    assert running.process.wait(60) == -signal.SIGTERM
