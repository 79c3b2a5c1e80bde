"""What can go wrong on the way to another machine, and what is left there afterwards."""

import os
import resource
import signal

import numpy as np
import pytest

from support.paths import BUILD
from support.servers import quote, write_script
from support.spinning import Spinner, count_busy_seconds
from support.waiting import wait_for

pytestmark = pytest.mark.drivers("pocl")


def failure(opcl, *flags):
    return opcl.json("devices", *flags, status=2)["error"]["message"]


@pytest.mark.parametrize("host, piece", [("refusing", "refused the login"), ("unknown", "host key"),
                                         ("changed", "host key"), ("closed", "Cannot reach"),
                                         ("nowhere", "Cannot reach")])
def test_failed_login_is_explained(sshd, opcl, host, piece):
    message = failure(opcl, "--host", host)
    assert piece in message and host in message


def test_missing_install_and_launcher_are_told_apart(sshd, opcl):
    (sshd.bin / "opcl").unlink()
    assert "is not installed on box" in failure(opcl, "--host", "box")
    assert "/no/opcl" in failure(opcl, "--host", "box", "--remote-opcl", "/no/opcl")
    assert "is not installed on" in failure(opcl, "--host", "box", "--via", "nice")
    assert "no-launcher" in failure(opcl, "--host", "box", "--via", "no-launcher")
    assert "no-launcher" in failure(opcl, "--via", "no-launcher")
    assert "'open" in failure(opcl, "--via", "nice 'open")


def test_other_version_is_refused(sshd, opcl):
    write_script(sshd.bin / "opcl", "echo opcl-relay 0 9.9; exec cat >/dev/null")
    message = failure(opcl, "--host", "box")
    assert "same version" in message and "9.9" in message

    write_script(sshd.bin / "opcl", """echo 'opcl: There is no command "relay".' >&2; exit 2""")
    assert "same version" in failure(opcl, "--host", "box")


def test_login_script_that_prints_is_noted_and_does_no_harm(sshd, opcl):
    sshd.set_login_script(r"printf 'Welcome \033[1mto\377 the box\nNo newline'; echo Quota is low >&2")
    outcome = opcl("devices", "--json", "--host", "box", status=0)
    assert outcome.json["devices"] and "login script" in outcome.stderr and "\033" not in outcome.stderr


def test_login_script_that_never_stops_printing_is_given_up(sshd, opcl):
    sshd.set_login_script("exec yes")
    assert "login script" in failure(opcl, "--host", "box")


def test_slow_login_is_noted_and_can_be_given_up(sshd, opcl):
    sshd.set_login_script("exec cat >/dev/null")
    running = opcl.start("devices", "--host", "box")
    wait_for(lambda: "Waiting for box" in running.stderr, "a note")
    assert running.stop().status == -signal.SIGINT


def test_launcher_that_gives_a_terminal_is_explained(sshd, opcl):
    assert "terminal" in failure(opcl, "--via", "ssh -tt box")


def test_unchanged_input_is_sent_once_through_a_crash_and_a_timeout(sshd, opcl, sandbox):
    sent = sshd.folder / "sent"
    write_script(sshd.bin / "count", f'tee -a {quote(sent)} | "$@"')
    values = np.arange(1 << 20, dtype=np.int32)
    np.save(sandbox.work / "in.npy", values)
    source = ("kernel void k (global int *data, global volatile int *out, long at, int spin)"
              "{{ while (out[0] < spin) {{}} out[at] = data[9] += {}; }}")
    experiment = ("[experiment]\nsource=k.cl\n[step k]\nglobal=1\narg.data=@in.npy\narg.out=zeros:1\n"
                  "arg.at={}\narg.spin={}\n")
    sandbox.write("k.cl", source.format(1))
    sandbox.write("k.opcl", experiment.format(0, 0))
    running = opcl.start("run", "k.opcl", "--watch", "--json", "--timeout", "6", "--host", "box", "--via", "count")

    def outcome():
        result = running.read_json()
        answer = result["buffers"]["out"]["max"] if result["ok"] else result["error"]["message"]
        return answer, round(sent.stat().st_size / values.nbytes, 1)

    assert outcome() == (10, 1)
    sandbox.write("k.cl", source.format(2))
    assert outcome() == (11, 1)
    for at, spin, piece in [(1 << 40, 0, "crashed the driver"), (0, 1, "6 s")]:
        sandbox.write("k.opcl", experiment.format(at, spin))
        assert piece in outcome()[0]
        wait_for(lambda: not sshd.remote.workers(), "the worker to end")
        sandbox.write("k.opcl", experiment.format(0, 0))
        assert outcome() == (11, 1)

    np.save(sandbox.home / "in.npy", values * 2)
    (sandbox.home / "in.npy").replace(sandbox.work / "in.npy")
    assert outcome() == (20, 2)
    assert sshd.count_logins() == 1


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL], ids=lambda how: how.name)
def test_ending_the_command_ends_an_endless_kernel(sshd, opcl, how):
    spinner = Spinner(opcl, sshd.remote, "--host", "box")
    assert spinner.running.stop(how).status == -how
    sshd.remote.assert_nothing_left()


def test_silent_connection_ends_an_endless_kernel_and_the_next_run_connects_again(sshd, opcl, sandbox):
    sandbox.env["OPCL_LINK_TIMEOUT"] = "3"
    spinner = Spinner(opcl, sshd.remote, "--host", "box")
    with sshd.frozen():
        assert "connection to box was lost" in spinner.running.read_json()["error"]["message"]
        sshd.remote.assert_nothing_left()
    spinner.run_briefly()
    assert sshd.count_logins() == 2


def test_closed_connection_ends_the_worker_and_has_the_status_of_a_crash(sshd, opcl, sandbox):
    running = opcl.start("run", sandbox.copy_case("never-ends.cl"), "--arg", "flag=0", "--host", "box")
    wait_for(lambda: count_busy_seconds(sshd.remote) > 0.5, "the worker to be busy")
    [ssh] = [pid for pid, name in sandbox.processes().items() if name == "ssh"]
    os.kill(ssh, signal.SIGKILL)
    outcome = running.wait()
    assert outcome.status == 3 and "connection to box was lost" in outcome.stderr
    sshd.remote.assert_nothing_left()


@pytest.mark.parametrize("line", ['stall | "$@"', '"$@" | stall'], ids=["up", "down"])
def test_connection_that_stalls_within_a_buffer_holds_neither_side(sshd, opcl, sandbox, line):
    release = sshd.folder / "release"
    write_script(sshd.bin / "stalling",
                 f"stall() {{ stdbuf -o0 head -c 2MB; until [ -e {quote(release)} ]; do sleep 0.1; done; }}\n{line}")
    sandbox.write("k.cl", "kernel void k (global int *data) { data[0] = 7; }")
    try:
        outcome = opcl("run", "k.cl", "--arg", f"data=iota:{8 << 20}", "--global", "1", "--host", "box", "--via",
                       "stalling", status=3, env={"OPCL_LINK_TIMEOUT": "2"})
        assert "was lost" in outcome.stderr
        wait_for(lambda: not {"opcl", "opcl-worker"} & {*sshd.remote.processes().values()}, "the relay to end", 15)
    finally:
        release.touch()


def test_an_input_that_found_no_room_is_sent_again(opcl, sandbox):
    launcher = sandbox.work / "cramped"
    write_script(launcher, 'trap "" XFSZ; echo $$ >relay; exec prlimit --fsize=8000000: "$@"')
    np.save(sandbox.work / "in.npy", np.arange(1 << 22, dtype=np.int32))
    source = "kernel void k (global const int *in, global int *out) { out[0] = in[9]; }"
    sandbox.write("k.cl", source)
    running = opcl.start("run", "k.cl", "--arg", "in=@in.npy", "--arg", "out=zeros:1", "--global", "1", "--watch",
                         "--json", "--via", launcher, "--remote-opcl", BUILD / "opcl")
    assert "16.0 MiB" in running.read_json()["error"]["message"].replace("\xa0", " ")

    relay = int((sandbox.work / "relay").read_text())
    resource.prlimit(relay, resource.RLIMIT_FSIZE, resource.getrlimit(resource.RLIMIT_FSIZE))
    sandbox.write("k.cl", source + "\n")
    assert running.read_json()["buffers"]["out"]["max"] == 9
