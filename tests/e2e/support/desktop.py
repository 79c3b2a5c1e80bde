"""A private X server, and a private bus that serves as both the session bus and the accessibility bus."""

import os
import struct
import subprocess
import tempfile
from contextlib import ExitStack
from pathlib import Path
from typing import IO

from PIL import Image

from support.accessible import Bus
from support.waiting import TIMEOUT, wait_for

SCREEN = (1920, 1200)
# Without a GPU, this draws much faster than the renderer that GTK would choose.
CAIRO = {"GSK_RENDERER": "cairo", "GDK_DEBUG": "gl-disable", "GDK_DISABLE": "gl"}


class Desktop:
    def __init__(self) -> None:
        self.env: dict[str, str] = {}
        with ExitStack() as self._stack:
            self._folder = Path(self._stack.enter_context(tempfile.TemporaryDirectory(prefix="desktop-")))
            display = self._start("Xvfb", "-displayfd", "1", "-screen", "0", f"{SCREEN[0]}x{SCREEN[1]}x24", "-dpi",
                                  "96", "-fbdir", self._folder, "-nolisten", "tcp", "-noreset", "-nocursor", "-r")
            address = self._start("dbus-daemon", "--nofork", "--print-address", f"--address=unix:dir={self._folder}",
                                  "--config-file", Path(__file__).with_name("session-bus.conf"))
            bus_address = address.readline().strip()
            self.env = {
                "DISPLAY": f":{display.readline().strip()}",
                "DBUS_SESSION_BUS_ADDRESS": bus_address,
                "AT_SPI_BUS_ADDRESS": bus_address,
                "GDK_BACKEND": "x11",
                "GSETTINGS_BACKEND": "keyfile",
                "GIO_USE_VFS": "local",
                "ADW_DISABLE_PORTAL": "1",
            } | CAIRO
            self._start("/usr/libexec/at-spi2-registryd")
            self.bus = Bus(bus_address)
            self._stack.callback(self.bus.close)
            wait_for(self.bus.has_registry, "the accessibility registry")
            self._stack = self._stack.pop_all()

    def __enter__(self) -> "Desktop":
        return self

    def __exit__(self, *exception: object) -> None:
        self._stack.close()

    def _start(self, *command: str | Path) -> IO[str]:
        """Starts a server, and gives its output."""
        server = self._stack.enter_context(subprocess.Popen(
            command, env={"PATH": os.environ["PATH"]} | self.env, text=True, stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE, stderr=subprocess.DEVNULL))
        self._stack.callback(server.terminate)
        assert server.stdout
        return server.stdout

    def xdotool(self, *arguments: str | int, check: bool = True) -> str:
        return subprocess.run(["xdotool", *map(str, arguments)], text=True, stdout=subprocess.PIPE, check=check,
                              env=os.environ | self.env | {"LC_ALL": "C.UTF-8"}, timeout=TIMEOUT).stdout.strip()

    def capture(self, box: tuple[int, int, int, int]) -> Image.Image:
        """A part of the screen, popovers included, from the server's frame buffer: an XWD file."""
        left, top, right, bottom = box
        first, last = max(top, 0), min(bottom, SCREEN[1])
        with (self._folder / "Xvfb_screen0").open("rb") as dump:
            header = struct.unpack(">25I", dump.read(100))
            header_size, row_size, colours = header[0], header[12], header[19]
            dump.seek(header_size + 12 * colours + first * row_size)
            rows = dump.read((last - first) * row_size)
        band = Image.frombytes("RGB", (SCREEN[0], last - first), rows, "raw", "BGRX", row_size)
        return band.crop((left, top - first, right, bottom - first))
