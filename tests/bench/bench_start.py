"""Times the window from its start until a typed key shows, beside GNOME Text Editor, whatever the drivers do."""

import ctypes
import shutil
import subprocess
import time
from contextlib import ExitStack, suppress

from harness import Contender, Probe, Row, measure, open_sandbox, parse_rounds, report
from inputs import long_source
from support.desktop import Desktop
from support.paths import BUILD
from support.sandbox import Sandbox
from support.studio import GTK_SETTINGS
from support.waiting import wait_for

KEY_CODE = 53  # x


class Keyboard:
    """Presses a key without starting a program for it. With no window manager, it goes to what is under the pointer."""

    def __init__(self, desktop: Desktop) -> None:
        self._x, self._test = ctypes.CDLL("libX11.so.6"), ctypes.CDLL("libXtst.so.6")
        self._x.XOpenDisplay.restype = ctypes.c_void_p
        self._display = ctypes.c_void_p(self._x.XOpenDisplay(desktop.env["DISPLAY"].encode()))
        desktop.xdotool("mousemove", 300, 300)

    def press(self) -> None:
        for down in True, False:
            self._test.XTestFakeKeyEvent(self._display, KEY_CODE, down, 0)
        self._x.XFlush(self._display)

    def close(self) -> None:
        self._x.XCloseDisplay(self._display)


def start(program: str, sandbox: Sandbox, desktop: Desktop, keyboard: Keyboard) -> Contender:
    probe = Probe(sandbox)
    sandbox.write("../home/.config/gtk-4.0/settings.ini", GTK_SETTINGS)
    del sandbox.env["G_DEBUG"]
    path = sandbox.write("kernel.cl", long_source(1000, 1))

    def press_until_shown() -> list[float]:
        keyboard.press()
        return probe.take("typed")

    def run() -> float:
        shutil.rmtree(sandbox.home / ".local", ignore_errors=True)  # the stored session
        probe.take("typed")
        started = time.monotonic() * 1000
        with subprocess.Popen([program, path], env=desktop.env | sandbox.env, stderr=subprocess.DEVNULL) as app:
            try:
                shown = wait_for(press_until_shown, f"a key to show in {program}", timeout=15, longest_pause=0.01)[0]
            finally:
                app.kill()
        sandbox.assert_nothing_left()
        return shown - started
    return run


def with_second_try(contender: Contender) -> Contender:
    """Keys that come while Text Editor 43 loads its file can upset it."""
    def run() -> float:
        with suppress(AssertionError):
            return contender()
        return contender()
    return run


def main() -> None:
    rounds = parse_rounds(__doc__, 7)
    with ExitStack() as stack:
        desktop = stack.enter_context(Desktop())
        keyboard = Keyboard(desktop)
        stack.callback(keyboard.close)
        sandboxes = {name: stack.enter_context(open_sandbox())
                     for name in ("PoCL", "PoCL, and one that hangs", "PoCL, and one that crashes", "Four drivers")}
        sandboxes["PoCL, and one that hangs"].add_fake("hang")
        sandboxes["PoCL, and one that crashes"].add_fake("crash")
        for name in "rusticl", "clover", "oclgrind":
            sandboxes["Four drivers"].add_driver(name)

        contenders = {name: start(str(BUILD / "opcl-studio"), sandbox, desktop, keyboard)
                      for name, sandbox in sandboxes.items()}
        contenders["Text Editor"] = with_second_try(
            start("gnome-text-editor", stack.enter_context(open_sandbox()), desktop, keyboard))
        samples = measure(contenders, rounds, warm_up=1)
    report(samples, [Row(name, "Text Editor", at_most=1) for name in sandboxes])


if __name__ == "__main__":
    main()
