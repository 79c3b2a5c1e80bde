"""A real Slurm of one node with one place and a made-up GPU, on loopback, with its own munge key."""

import os
import subprocess
import tempfile
from contextlib import ExitStack
from pathlib import Path

from support.paths import EXAMPLES
from support.sandbox import Sandbox
from support.servers import (find_file, find_free_ports, hide_folders, make_environment, quote, quote_environment,
                             serve, write_script)
from support.waiting import TIMEOUT, wait_for

CONFIG = """
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmctldPort={controller_port}
SlurmdPort={node_port}
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=student
SlurmdUser=student
AuthType=auth/munge
AuthInfo=socket={folder}/munge
PluginDir={plugins}
PlugStackConfig={folder}/plugstack.conf
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/spool
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/slurmd.pid
TaskProlog={folder}/prolog
MailProg=/bin/true
MpiDefault=none
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SchedulerType=sched/builtin
SchedulerParameters=sched_min_interval=1
SlurmdParameters=config_overrides
GresTypes=gpu
NodeName=localhost NodeAddr=127.0.0.1 CPUs=1 Gres=gpu:1
PartitionName=all Nodes=ALL Default=YES
"""


class Slurm:
    """Puts `srun` into the folder `bin`. Jobs get its environment, and find the sandbox's working folder empty."""

    def __init__(self, sandbox: Sandbox, bin: Path) -> None:
        with ExitStack() as self._stack:
            # The paths of sockets have to be short.
            self._folder = folder = Path(self._stack.enter_context(tempfile.TemporaryDirectory(prefix="slurm-")))
            self._env = make_environment(folder) | {"SLURM_CONF": str(folder / "slurm.conf")}
            self._configure()
            self._start_munge()
            self._serve(self._link_daemon("slurmctld"), "-D")
            self._wait_for_log("Running as primary controller")
            self._serve("sh", "-c", f'exec {hide_folders(sandbox.work, EXAMPLES)} "$@"', "sh",
                        self._link_daemon("slurmd"), "-D", "-N", "localhost", "-d", self._link_daemon("slurmstepd"))
            wait_for(lambda: self._ask("sinfo", "--format=%T") == ["idle"], lambda: f"the node:\n{self.log}", 20)

            settings = {name: value for name, value in self._env.items() if name != "PATH"}
            self.srun = write_script(bin / "srun",
                                     f'exec env {quote_environment(settings)} {quote(find_file("usr/bin/srun"))} "$@"')
            self._stack = self._stack.pop_all()

    def __enter__(self) -> "Slurm":
        return self

    def __exit__(self, *exception: object) -> None:
        with self._stack:
            try:
                wait_for(lambda: not self.jobs(), lambda: f"these jobs to end: {self.jobs()}", timeout=15)
            finally:
                self.cancel_jobs()

    @property
    def log(self) -> str:
        return (self._folder / "log").read_text()

    def jobs(self) -> list[str]:
        """The state of each job that has not ended, such as "RUNNING", in alphabetical order."""
        return sorted(self._ask("squeue", "--format=%T"))

    def cancel_jobs(self) -> None:
        self._run("scancel", "--partition=all")

    def _configure(self) -> None:
        folder = self._folder
        controller_port, node_port = find_free_ports(2)
        (folder / "slurm.conf").write_text(CONFIG.format(
            folder=folder, controller_port=controller_port, node_port=node_port,
            plugins=find_file("usr/lib/*/slurm-wlm/auth_munge.so", "usr/lib*/slurm/auth_munge.so").parent))
        (folder / "cgroup.conf").write_text("CgroupPlugin=cgroup/v1\n")
        (folder / "gres.conf").write_text("Name=gpu File=/dev/null\n")
        write_script(folder / "prolog", "echo unset LD_PRELOAD")

    def _link_daemon(self, name: str) -> Path:
        """Under Debian's name for it, a daemon ignores the node's GPU."""
        (self._folder / name).symlink_to(find_file(f"usr/sbin/{name}-wlm", f"usr/sbin/{name}"))
        return self._folder / name

    def _start_munge(self) -> None:
        key = self._folder / "key"
        key.touch(0o600)
        key.write_bytes(os.urandom(128))
        self._serve(find_file("usr/sbin/munged"), "--foreground", "--force", f"--key-file={key}",
                    f"--socket={self._folder}/munge", f"--pid-file={self._folder}/munged.pid",
                    f"--seed-file={self._folder}/seed")
        wait_for((self._folder / "munge").exists, lambda: f"munged:\n{self.log}", 20)

    def _serve(self, *command: str | Path) -> None:
        self._stack.enter_context(serve(list(command), self._env, self._folder / "log"))

    def _wait_for_log(self, text: str) -> None:
        wait_for(lambda: text in self.log, lambda: f'"{text}" in:\n{self.log}', 20)

    def _run(self, program: str, *arguments: str) -> str:
        return subprocess.run([find_file(f"usr/bin/{program}"), *arguments], env=self._env, text=True, check=True,
                              stdout=subprocess.PIPE, timeout=TIMEOUT).stdout

    def _ask(self, program: str, *arguments: str) -> list[str]:
        return self._run(program, "--noheader", *arguments).split()
