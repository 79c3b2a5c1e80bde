"""Another machine, played by a real sshd on loopback with throwaway keys."""

import os
import shutil
import signal
import socket
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from support.paths import BUILD, EXAMPLES, SERVERS
from support.sandbox import Sandbox
from support.servers import (find_file, find_free_ports, hide_folders, make_environment, quote, quote_environment,
                             serve, write_script)
from support.waiting import wait_for

SERVER_CONFIG = """
ListenAddress 127.0.0.1:{port}
HostKey "{folder}/host-key"
AuthorizedKeysFile "{folder}/user-key.pub"
AuthenticationMethods publickey
ForceCommand exec sh "{folder}/login"
DisableForwarding yes
PermitUserRC no
PidFile none
StrictModes no
"""
# The first value of each setting counts. The empty label in the name of "nowhere" fails without asking a name server.
CLIENT_CONFIG = """
Host refusing
  User nobody-here
Host unknown
  HostKeyAlias unknown
Host changed
  HostKeyAlias changed
Host closed
  Port {closed_port}
Host nowhere
  HostName no..where
Host *
  HostName 127.0.0.1
  Port {port}
  User student
  IdentityFile "{folder}/user-key"
  IdentitiesOnly yes
  IdentityAgent none
  HostKeyAlias box
  UserKnownHostsFile "{folder}/known-hosts"
  GlobalKnownHostsFile none
  StrictHostKeyChecking yes
  KexAlgorithms curve25519-sha256
"""
# Newer versions of sshd are several programs.
PARTS = {"SshdSessionPath": "usr/lib/openssh/sshd-session", "SshdAuthPath": "usr/lib/openssh/sshd-auth"}


class Sshd:
    """Gives a sandbox an `ssh` that leads to this server whatever the host is called, as in `--host box`.

    Five hosts fail: "refusing" (the login), "unknown" and "changed" (host keys), "closed" (the port) and "nowhere".
    Commands run in the sandbox `remote`, with `bin`, which has opcl, on their PATH. They find the working folder of
    the first sandbox and the examples empty. After a change to `remote.env`, call `set_login_script`.
    """

    def __init__(self, sandbox: Sandbox) -> None:
        self.folder = sandbox.work.with_name("sshd")
        self.bin = self.folder / "bin"
        self.bin.mkdir(parents=True)
        (self.bin / "opcl").symlink_to(BUILD / "opcl")
        self._log = self.folder / "log"
        self._hidden = (sandbox.work, EXAMPLES)

        with ExitStack() as self._stack:
            self.remote = self._stack.enter_context(Sandbox(self.folder))
            self.remote.env["PATH"] = f"{self.bin}:{os.defpath}"
            self.set_login_script("")
            closed = self._stack.enter_context(socket.socket())
            closed.bind(("127.0.0.1", 0))
            (self.folder / "known-hosts").write_text(
                f"box {self._make_key('host-key')}changed {self._make_key('user-key')}")
            self.port = wait_for(self._start, lambda: f"sshd to start:\n{self._log.read_text()}", timeout=10)

            config = self.folder / "ssh_config"
            config.write_text(
                CLIENT_CONFIG.format(folder=self.folder, port=self.port, closed_port=closed.getsockname()[1]))
            self.ssh = write_script(self.folder / "client" / "ssh",
                                    f'exec {quote(shutil.which("ssh") or "/usr/bin/ssh", "-F", config)} "$@"')
            sandbox.env["PATH"] = f"{self.ssh.parent}:{sandbox.env['PATH']}"
            self._stack = self._stack.pop_all()

    def __enter__(self) -> "Sshd":
        return self

    def __exit__(self, *exception: object) -> None:
        self._stack.close()

    def set_login_script(self, script: str) -> None:
        """Shell commands that each login from now on runs first."""
        write_script(self.folder / "login", f"cd {quote(self.remote.home)}\n{script}\n"
                     f"exec {hide_folders(*self._hidden)} env -i {quote_environment(self.remote.env)} "
                     'sh -c "$SSH_ORIGINAL_COMMAND"')

    def count_logins(self) -> int:
        return self._log.read_text().count("Accepted publickey")

    @contextmanager
    def frozen(self) -> Iterator[None]:
        """Meanwhile the one connection stays open and carries nothing, as when a cable is pulled."""
        [relay] = [pid for pid, name in self.remote.processes().items() if name == "opcl"]
        session = int(Path(f"/proc/{relay}/stat").read_text().split()[3])
        assert Path(f"/proc/{session}/comm").read_text().startswith("sshd")
        os.kill(session, signal.SIGSTOP)
        try:
            yield
        finally:
            os.kill(session, signal.SIGCONT)

    def _make_key(self, name: str) -> str:
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", self.folder / name], check=True)
        return (self.folder / f"{name}.pub").read_text()

    def _start(self) -> int | None:
        """Gives the port, or None if another program took it first."""
        [port] = find_free_ports(1)
        config = self.folder / "sshd_config"
        config.write_text(SERVER_CONFIG.format(folder=self.folder, port=port) + "".join(
            f'{option} "{SERVERS / path}"\n' for option, path in PARTS.items() if (SERVERS / path).exists()))
        if os.getuid() == 0:
            # Root's sshd insists on this empty folder, which its service would make.
            Path("/run/sshd").mkdir(mode=0o755, exist_ok=True)
        server = self._stack.enter_context(
            serve([find_file("usr/sbin/sshd"), "-D", "-e", "-f", config], make_environment(self.folder), self._log))
        wait_for(lambda: f"listening on 127.0.0.1 port {port}" in self._log.read_text() or server.poll() is not None,
                 "sshd to listen")
        return port if server.poll() is None else None
