"""Drives the real window with real keys and clicks."""

import re
import signal
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from gi.repository import GLib
from PIL import Image

from support.accessible import Gone, Node, Pattern, matches
from support.desktop import CAIRO, SCREEN, Desktop
from support.paths import BUILD
from support.sandbox import Sandbox
from support.waiting import TIMEOUT, wait_for

T = TypeVar("T")

COMPLAINT = re.compile(r"-(WARNING|CRITICAL|ERROR) \*\*|\*\* .*(WARNING|CRITICAL|ERROR)")
GTK_SETTINGS = """[Settings]
gtk-enable-animations=false
gtk-cursor-blink=false
gtk-font-name=Cantarell 11
"""


def switch_off_bounds(sandbox: Sandbox) -> None:
    """Unticks Check Bounds After Each Run, and keeps the other settings."""
    path = sandbox.home / ".config" / "glib-2.0" / "settings" / "keyfile"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch()
    settings = GLib.KeyFile()
    settings.load_from_file(str(path), GLib.KeyFileFlags.NONE)
    settings.set_boolean("org/opcl/Studio", "check-bounds", False)
    path.write_text(settings.to_data()[0])


class Studio:
    """The running app. Closing it fails if it crashed or printed a warning."""

    def __init__(self, sandbox: Sandbox, desktop: Desktop, *arguments: str | Path, dark: bool = False,
                 high_contrast: bool = False, text_scale: float = 1, gtk_defaults: bool = False,
                 checks_bounds: bool = True,
                 size: tuple[int, int] = (1366, 768), program: Path = BUILD / "opcl-studio") -> None:
        self.sandbox = sandbox
        self.desktop = desktop
        self._killed = False
        self._x_windows: dict[Node, str] = {}
        sandbox.write("../home/.config/gtk-4.0/settings.ini", "[Settings]\n" if gtk_defaults else GTK_SETTINGS)
        sandbox.write("../home/.Xdefaults", f"Xft.dpi: {96 * text_scale:g}\n")
        if not checks_bounds:
            switch_off_bounds(sandbox)
        env = desktop.env | {"ADW_DEBUG_COLOR_SCHEME": "prefer-dark" if dark else "prefer-light",
                             "ADW_DEBUG_HIGH_CONTRAST": str(int(high_contrast))} | sandbox.env
        if gtk_defaults:
            env = {name: value for name, value in env.items() if name not in CAIRO}
        desktop.xdotool("mousemove", SCREEN[0] - 1, SCREEN[1] - 1)
        with tempfile.NamedTemporaryFile(dir=sandbox.logs, prefix="studio-", delete=False) as log:
            self._log = Path(log.name)
            self.process = subprocess.Popen([program, *arguments], cwd=sandbox.work, env=env,
                                            stdin=subprocess.DEVNULL, stdout=log, stderr=log)
        with ExitStack() as on_failure:
            on_failure.callback(self.kill)
            self.app = self.wait_for(lambda: desktop.bus.find_application(self.process.pid), "the app to start")
            self.window = self.wait_for(lambda: self.app.children, "a window")[0]
            self.resize(*size)
            self.focus(self.window)
            on_failure.pop_all()

    def __enter__(self) -> "Studio":
        return self

    def __exit__(self, *exception: object) -> None:
        expected = {0}
        if self.process.poll() is None:
            expected.add(-signal.SIGTERM)
            self.process.terminate()
            try:
                self.process.wait(TIMEOUT)
            finally:
                self.process.kill()
        status = self.process.returncode
        assert self._killed or status in expected, f"The app ended with status {status}.\n{self.log}"
        assert not COMPLAINT.search(self.log), self.log

    @property
    def log(self) -> str:
        """All that the app has printed."""
        return self._log.read_text(errors="replace")

    def quit(self) -> None:
        """Presses Ctrl+Q, and waits for a clean exit."""
        self.key("ctrl+q")
        assert self.process.wait(TIMEOUT) == 0, self.log

    def kill(self, how: signal.Signals = signal.SIGKILL) -> None:
        """Ends the app as a crash or a logout would."""
        self._killed = True
        self.process.send_signal(how)
        self.process.wait()

    def wait_for(self, condition: Callable[[], T | None], what: str = "a condition", timeout: float = TIMEOUT) -> T:
        def check() -> T | None:
            assert self.process.poll() is None, f"The app ended with status {self.process.returncode}.\n{self.log}"
            return condition()
        return wait_for(check, what, timeout)

    def find(self, role: str | None = None, name: Pattern = None, text: Pattern = None,
             timeout: float = TIMEOUT) -> Node:
        """Waits for a widget in any of the app's windows."""
        return self.app.find(role, name, text, timeout)

    def find_all(self, role: str | None = None, name: Pattern = None, text: Pattern = None) -> list[Node]:
        return self.app.find_all(role, name, text)

    def find_window(self, title: Pattern) -> Node:
        """Waits for a window or a dialog, and gives it the keyboard."""
        def search() -> Node | None:
            with suppress(Gone):  # Another window is closing.
                return next((each for each in self.app.children if matches(title, each.name)), None)
            return None
        window = self.wait_for(search, f"the window {title!r}")
        self.focus(window)
        return window

    def focus(self, window: Node) -> None:
        """There is no window manager to hand the keyboard to a new window, or back when one closes."""
        self.desktop.xdotool("windowraise", x_window := self._x_window(window), "windowfocus", "--sync", x_window)

    def key(self, *keys: str) -> None:
        """Presses each in turn: key("ctrl+a", "Delete")."""
        self.desktop.xdotool("key", "--delay", 2, *keys)

    def type(self, text: str) -> None:
        self.desktop.xdotool("type", "--delay", 2, "--", text.replace("\n", "\r"))

    def click(self, node: Node, at: tuple[int, int] | None = None, button: int = 1, count: int = 1) -> None:
        """Clicks its middle, or a place within it. Buttons 4 and 5 are the wheel. In popovers, use node.activate()."""
        self.point(node, at)
        self.desktop.xdotool("click", "--delay", 10, "--repeat", count, button)

    def point(self, node: Node, at: tuple[int, int] | None = None) -> None:
        """Follows the widget with the pointer until it stays in place, as it may yet be moved or replaced."""
        def follow() -> bool:
            nonlocal node
            try:
                left, top, right, bottom = box = self.screen_box(node)
                x, y = (left + at[0], top + at[1]) if at else ((left + right) // 2, (top + bottom) // 2)
                self.desktop.xdotool("mousemove", x, y)
                self._let_frames_pass(0.05)
                return self.screen_box(node) == box
            except Gone:
                if node.find_again is None:
                    raise
                node = node.find_again()
                return False
        self.wait_for(follow, "the widget to stay in place")

    def fill(self, entry: Node, text: str) -> None:
        """Clicks an entry or a text view, and types over what it holds."""
        self.click(entry)
        self.key("ctrl+a", "BackSpace")
        self.type(text)

    def fill_chooser(self, title: str, path: Path) -> None:
        """Puts a path into GTK's file chooser, which Enter then takes."""
        dialog = self.find_window(title)
        self.screenshot(node=dialog)
        self.key("ctrl+l")
        # GTK 4.22 trips over its own completions when a path arrives key by key.
        entries = self.wait_for(lambda: [each for each in dialog.find_all("text box") if "focused" in each.states])
        entries[0].set_text(str(path))
        self.screenshot(node=dialog)

    def resize(self, width: int, height: int, window: Node | None = None) -> None:
        """Asks for a size; a window whose least size is larger keeps that."""
        x_window = self._x_window(window or self.window)
        self.desktop.xdotool("windowmove", x_window, 0, 0, "windowsize", x_window, width, height)
        self.wait_until_steady(lambda: (window or self.window).extents)

    def screen_box(self, node: Node) -> tuple[int, int, int, int]:
        """Left, top, right and bottom on the screen, once it has been laid out."""
        self.wait_for(lambda: min(node.extents[2:]) > 0, "the widget to be laid out")
        window = node
        while (parent := window.parent) != self.app:
            window = parent
        left, top, right, bottom = self._x_box(window)
        x, y, width, height = node.extents
        # Widgets count from inside the window's border.
        border = max(0, (right - left - window.extents[2]) // 2)
        # Newer GTK gives the window a negative origin, and takes it off its widgets' places as well.
        border -= 2 * min(0, window.extents[0])
        return left + border + x, top + border + y, left + border + x + width, top + border + y + height

    def screenshot(self, path: str | Path | None = None, node: Node | None = None) -> Image.Image:
        """A picture of the main window or of one widget, once it has stopped changing."""
        box = self.screen_box(node) if node else self._x_box(self.window)
        picture = self.wait_until_steady(partial(self.desktop.capture, box), pause=0.2)
        if path:
            picture.save(path)
        return picture

    def wait_until_steady(self, look: Callable[[], T], pause: float = 0.05) -> T:
        """Gives up on what never rests, such as a spinner, and returns its last look."""
        seen = look()
        for _ in range(20):
            self._let_frames_pass(pause)
            before, seen = seen, look()
            if seen == before:
                break
        return seen

    def _let_frames_pass(self, seconds: float) -> None:
        """Each answer shows that the app's main loop has turned, however little of the time a busy machine gave it."""
        for _ in range(2):
            self.app.name
            time.sleep(seconds / 2)
        self.app.name

    def _x_window(self, window: Node) -> str:
        def search() -> str | None:
            shown = self.desktop.xdotool("search", "--onlyvisible", "--pid", self.process.pid, check=False).split()
            shown.sort(key=int)
            titled = [each for each in shown if self.desktop.xdotool("getwindowname", each, check=False) == window.name]
            # A dialog without a title is the newest window, and the main window is the oldest.
            return (titled or shown)[0 if window == self.window else -1] if shown else None
        if window not in self._x_windows:
            self._x_windows[window] = self.wait_for(search, "the window to be shown")
        return self._x_windows[window]

    def _x_box(self, window: Node) -> tuple[int, int, int, int]:
        lines = self.desktop.xdotool("getwindowgeometry", "--shell", self._x_window(window)).split()
        place = {name: int(value) for name, value in (line.split("=") for line in lines)}
        return place["X"], place["Y"], place["X"] + place["WIDTH"], place["Y"] + place["HEIGHT"]


@contextmanager
def open_studio(*arguments: str | Path, **options: Any) -> Iterator[Studio]:
    """The app on a desktop and in a sandbox of its own, for use outside pytest."""
    with (tempfile.TemporaryDirectory(prefix="studio-") as folder, Desktop() as desktop,
          Sandbox(Path(folder)) as sandbox, Studio(sandbox, desktop, *arguments, **options) as studio):
        yield studio
