"""Runs through srun, on a real Slurm."""

import signal
import subprocess

import numpy as np
import pytest

from support.paths import EXAMPLES
from support.spinning import Spinner
from support.waiting import wait_for

pytestmark = pytest.mark.drivers("pocl")


@pytest.mark.parametrize("host, machine", [([], "srun"), (["--host", "box"], "box+srun")], ids=["here", "on the host"])
def test_every_byte_passes_through_srun(slurm, opcl, sandbox, host, machine):
    sandbox.write("k.cl", '#include "flip.h"\nkernel void k (global uchar *x) { x[get_global_id (0)] ^= FLIP; }')
    sandbox.write("flip.h", "#define FLIP 255\n")
    values = np.random.default_rng(0).integers(256, size=3 << 20, dtype=np.uint8)
    np.save(sandbox.work / "in.npy", values)
    result = opcl.json("run", "k.cl", "--arg", "x=@in.npy", "--save", "x=out.npy", *host, "--via", "srun --ntasks=1")
    assert result["device"]["machine"] == machine
    assert np.array_equal(np.load(sandbox.work / "out.npy"), ~values)
    assert "launch task StepId=1.0" in slurm.log


@pytest.mark.parametrize("host", [[], ["--host", "box"]], ids=["here", "on the host"])
def test_wait_in_the_queue_is_noted_and_can_be_given_up_or_sat_out(slurm, opcl, sandbox, host):
    def queue():
        running = opcl.start("run", EXAMPLES / "vector-add.opcl", "--json", *host, "--via", "srun")
        wait_for(lambda: "Slurm's queue" in running.stderr, lambda: f"a note in: {running.stderr}")
        assert slurm.jobs() == ["PENDING", "RUNNING"]
        return running

    with subprocess.Popen([slurm.srun, "cat"], env=sandbox.env, stdin=subprocess.PIPE):
        wait_for(lambda: slurm.jobs() == ["RUNNING"], "another job to take the node")
        assert queue().stop().status == -signal.SIGINT
        wait_for(lambda: slurm.jobs() == ["RUNNING"], "the waiting job to be withdrawn", timeout=15)
        patient = queue()
    assert patient.wait().json["buffers"]["c"]["sum"] == sum(range(100, 1100))


def test_stop_keeps_the_job_and_the_end_of_the_command_frees_it(slurm, opcl, sandbox):
    spinner = Spinner(opcl, sandbox, "--via", "srun")
    spinner.run_briefly()
    assert slurm.jobs() == ["RUNNING"] and "JobId=2" not in slurm.log
    spinner.running.stop()
    wait_for(lambda: not slurm.jobs(), "the job to end", timeout=15)


def test_cancelled_job_is_a_lost_connection(slurm, opcl, sandbox):
    spinner = Spinner(opcl, sandbox, "--via", "srun")
    slurm.cancel_jobs()
    assert "connection to srun was lost" in spinner.running.read_json()["error"]["message"]
    wait_for(lambda: not sandbox.workers(), "the worker to end")


def test_refusals_are_passed_on(slurm, sshd, opcl):
    assert "invalid partition" in opcl("devices", "--via", "srun --partition=none", status=2).stderr.lower()
    (sshd.bin / "opcl").unlink()
    assert "is not installed on" in opcl("devices", "--host", "box", "--via", "srun", status=2).stderr


def test_launcher_that_holds_output_back_is_explained(slurm, opcl):
    assert "--unbuffered" in opcl("devices", "--via", "env -u SLURM_UNBUFFEREDIO srun", status=2,
                                  env={"OPCL_LINK_TIMEOUT": "2"}).stderr
