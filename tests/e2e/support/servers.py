"""What the tests' sshd and Slurm share: their programs, ports, users and view of the files."""

import os
import shlex
import socket
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path

from support.paths import SERVERS

UNSHARE = ["unshare", "--mount"] + (["--map-current-user", "--keep-caps"] if os.getuid() else [])


def find_file(*patterns: str) -> Path:
    """A file of a server's package, unpacked or installed."""
    found = [path for root in (SERVERS, Path("/")) for pattern in patterns for path in root.glob(pattern)]
    assert found, f'There is no {patterns[0]}. "build-aux/dev test" fetches it.'
    return found[0]


def find_free_ports(count: int) -> list[int]:
    with ExitStack() as stack:
        ports = [stack.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for _ in range(count)]
    return ports


def make_environment(folder: Path) -> dict[str, str]:
    """A server's. It takes this machine for "localhost", and this user for "student", whose home is `folder`."""
    account = f"*:{os.getuid()}:{os.getgid()}::{folder}:/bin/sh\n"
    # The manual's commands log in as "user".
    (folder / "passwd").write_text(f"student:{account}user:{account}"
                                   "root:*:0:0::/nonexistent:/bin/false\n"
                                   "sshd:*:65534:65534::/nonexistent:/bin/false\n")
    (folder / "group").write_text(f"student:*:{os.getgid()}:\n")
    libraries = [*SERVERS.glob("usr/lib/*-linux-*"), *SERVERS.glob("usr/lib/*/slurm-wlm"), *SERVERS.glob("lib/*-*")]
    return {
        "PATH": os.defpath,
        "LD_LIBRARY_PATH": ":".join(map(str, libraries)),
        "LD_PRELOAD": "libnss_wrapper.so",
        "NSS_WRAPPER_PASSWD": str(folder / "passwd"),
        "NSS_WRAPPER_GROUP": str(folder / "group"),
        "NSS_WRAPPER_HOSTNAME": "localhost",
    }


@contextmanager
def serve(command: list[str | Path], env: dict[str, str], log: Path) -> Iterator["subprocess.Popen[bytes]"]:
    with log.open("ab") as output, subprocess.Popen(command, env=env, cwd=log.parent, stdin=subprocess.DEVNULL,
                                                    stdout=output, stderr=output) as server:
        try:
            yield server
        finally:
            server.terminate()


def write_script(path: Path, text: str) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.unlink(missing_ok=True)
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)
    return path


def quote(*words: str | Path) -> str:
    return shlex.join(map(str, words))


def quote_environment(env: dict[str, str]) -> str:
    return quote(*(f"{name}={value}" for name, value in env.items()))


@cache
def can_hide_folders() -> bool:
    """Containers, and Ubuntu for an ordinary user, may allow no mount namespace."""
    return subprocess.run([*UNSHARE, "mount", "-t", "tmpfs", "none", "/tmp"], capture_output=True).returncode == 0


def hide_folders(*folders: Path) -> str:
    """Shell words, to go before a command that is to find the folders empty."""
    mounts = "".join(f"mount -t tmpfs none {quote(folder)} && " for folder in folders)
    return quote(*UNSHARE, "sh", "-c", f'{mounts}exec "$@"', "sh") if can_hide_folders() else ""
