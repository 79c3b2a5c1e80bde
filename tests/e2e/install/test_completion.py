"""Presses Tab in a real bash."""

import os
import pty
import subprocess

TYPED_AND_COMPLETED = {
    "opcl doc\t": "opcl doctor ",
    "opcl run --hist\t": "opcl run --histogram ",
    "opcl tune --exh\t": "opcl tune --exhaustive ",
    "opcl run --exh\t": "opcl run --exh",
    "opcl run bl\t": "opcl run blur.cl ",
    "opcl run --watch bl\t": "opcl run --watch blur.cl ",
    "opcl run --repeat bl\t": "opcl run --repeat blur.cl ",
    "opcl run --kernel bl\t": "opcl run --kernel bl",
    "opcl run -d g\t": "opcl run -d gpu ",
    "opcl run --device=c\t": "opcl run --device=cpu ",
    "opcl run -I \t": "opcl run -I data/",
    "opcl run --arg a=@da\t\t": r"opcl run --arg a=@data/my\ a.npy ",
    "opcl run --save a=da\t\t": r"opcl run --save a=data/my\ a.npy ",
    "opcl lesson gr\t": "opcl lesson grade ",
    "opcl-studio --rem\t": "opcl-studio --remote-opcl ",
    "opcl-studio bl\t": "opcl-studio blur.cl ",
}


def test_tab_completes_commands_flags_and_their_values(sandbox, folders):
    sandbox.write("blur.cl", "")
    sandbox.write("data/my a.npy", "")
    lines = sandbox.home / "lines"
    startup = sandbox.home / "bashrc"
    # Ctrl+T writes down the line and clears it.
    startup.write_text(". /usr/share/bash-completion/bash_completion\n"
                       """bind -x '"\\C-t": echo "$READLINE_LINE" >>~/lines; READLINE_LINE='\n""")
    env = sandbox.env | {"PATH": f"{folders['bindir']}:{os.defpath}", "XDG_DATA_DIRS": str(folders["datadir"])}

    keyboard, terminal = pty.openpty()
    with open(keyboard, "wb", buffering=0) as keys, open(terminal, "rb") as stdin:
        keys.write(("\x14".join(TYPED_AND_COMPLETED) + "\x14exit\n").encode())
        subprocess.run(["bash", "--rcfile", startup, "-i"], stdin=stdin, capture_output=True, env=env,
                       cwd=sandbox.work, start_new_session=True, timeout=120)
    assert lines.read_text().splitlines() == list(TYPED_AND_COMPLETED.values())
