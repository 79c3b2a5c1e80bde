"""Reads an app's widgets as a screen reader does, over AT-SPI's D-Bus interfaces. Nothing is cached."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from gi.repository import Gio, GLib

from support.waiting import TIMEOUT, wait_for

Pattern = str | re.Pattern[str] | None

REGISTRY = "org.a11y.atspi.Registry"
WINDOW_COORDINATES = 1
# Bits of AtspiStateType.
STATES = {"active": 1, "busy": 3, "checked": 4, "editable": 7, "expanded": 10, "focusable": 11, "focused": 12,
          "pressed": 20, "selected": 23, "sensitive": 24, "showing": 25, "visible": 30, "invalid": 36}


class Gone(Exception):
    """The widget no longer exists, or does not have what was asked of it."""


class Bus:
    def __init__(self, address: str) -> None:
        flags = Gio.DBusConnectionFlags.AUTHENTICATION_CLIENT | Gio.DBusConnectionFlags.MESSAGE_BUS_CONNECTION
        self.connection = Gio.DBusConnection.new_for_address_sync(address, flags, None, None)

    def close(self) -> None:
        self.connection.close_sync(None)

    def call(self, owner: str, path: str, method: str, signature: str = "", *arguments: object) -> Any:
        interface, member = method.rsplit(".", 1)
        try:
            reply = self.connection.call_sync(owner, path, interface, member, GLib.Variant(f"({signature})", arguments),
                                              None, Gio.DBusCallFlags.NONE, int(TIMEOUT * 1000), None).unpack()
        except GLib.Error as error:
            if Gio.DBusError.is_remote_error(error):
                raise Gone(f"{method}: {error.message}") from None
            raise
        return reply[0] if len(reply) == 1 else reply

    def _ask_daemon(self, method: str, name: str) -> Any:
        return self.call("org.freedesktop.DBus", "/org/freedesktop/DBus", f"org.freedesktop.DBus.{method}", "s", name)

    def has_registry(self) -> bool:
        return bool(self._ask_daemon("NameHasOwner", REGISTRY))

    def find_application(self, pid: int) -> "Node | None":
        for app in Node(self, REGISTRY, "/org/a11y/atspi/accessible/root").children:
            try:
                if self._ask_daemon("GetConnectionUnixProcessID", app.owner) == pid:
                    return app
            except Gone:
                continue
        return None


def matches(pattern: Pattern, text: str) -> bool:
    """A string must be the whole text; a regular expression is searched for."""
    return pattern is None or (pattern == text if isinstance(pattern, str) else bool(pattern.search(text)))


@dataclass(frozen=True)
class Node:
    """A widget."""

    bus: Bus
    owner: str
    path: str
    # Repeats the search that found it, for when the app has put another widget in its place.
    find_again: "Callable[[], Node] | None" = field(default=None, compare=False, repr=False)

    def _call(self, method: str, signature: str = "", *arguments: object) -> Any:
        return self.bus.call(self.owner, self.path, f"org.a11y.atspi.{method}", signature, *arguments)

    def _get(self, interface: str, name: str) -> Any:
        return self.bus.call(self.owner, self.path, "org.freedesktop.DBus.Properties.Get", "ss",
                             f"org.a11y.atspi.{interface}", name)

    @property
    def name(self) -> str:
        return str(self._get("Accessible", "Name"))

    @property
    def description(self) -> str:
        return str(self._get("Accessible", "Description"))

    @property
    def role(self) -> str:
        """As GTK names it: "button", "label", "text box"."""
        return str(self._call("Accessible.GetRoleName"))

    @property
    def states(self) -> set[str]:
        low, high = self._call("Accessible.GetState")
        return {name for name, bit in STATES.items() if (high << 32 | low) >> bit & 1}

    @property
    def text(self) -> str:
        """What a label, an entry or a text view holds; empty for other widgets."""
        if "org.a11y.atspi.Text" not in self._call("Accessible.GetInterfaces"):
            return ""
        return str(self._call("Text.GetText", "ii", 0, self._get("Text", "CharacterCount")))

    @property
    def caret(self) -> int:
        return int(self._get("Text", "CaretOffset"))

    @property
    def value(self) -> float:
        return float(self._get("Value", "CurrentValue"))

    @property
    def extents(self) -> tuple[int, int, int, int]:
        """x, y, width and height, within its window."""
        x, y, width, height = self._call("Component.GetExtents", "u", WINDOW_COORDINATES)
        return x, y, width, height

    @property
    def parent(self) -> "Node":
        return Node(self.bus, *self._get("Accessible", "Parent"))

    @property
    def children(self) -> list["Node"]:
        return [Node(self.bus, *child) for child in self._call("Accessible.GetChildren")]

    def text_attributes(self, offset: int) -> dict[str, str]:
        return dict(self._call("Text.GetAttributes", "i", offset)[0])

    def find_action(self, action: str | None = None) -> Callable[[], object]:
        """Its first action, or the one named, such as "win.run"."""
        names = [self._call("Action.GetName", "i", index) for index in range(self._get("Action", "NActions"))]
        assert action is None or action in names, f"It has no action {action}, only {names}"
        return partial(self._call, "Action.DoAction", "i", names.index(action) if action else 0)

    def activate(self, action: str | None = None) -> None:
        self.find_action(action)()

    def set_text(self, text: str) -> None:
        self._call("EditableText.SetTextContents", "s", text)

    def replace_text(self, start: int, end: int, text: str) -> None:
        self._call("EditableText.DeleteText", "ii", start, end)
        self._call("EditableText.InsertText", "isi", start, text, len(text.encode()))

    def walk(self, depth: int = 0) -> Iterator[tuple["Node", int]]:
        """Each widget below this one, with its depth."""
        try:
            children = self.children
        except Gone:
            return
        for child in children:
            yield child, depth
            yield from child.walk(depth + 1)

    def _search(self, role: str | None, name: Pattern, text: Pattern) -> Iterator["Node"]:
        for node, _ in self.walk():
            try:
                if ((name is None or matches(name, node.name)) and (role is None or node.role == role)
                        and (text is None or matches(text, node.text))):
                    yield node
            except Gone:
                continue

    def find_all(self, role: str | None = None, name: Pattern = None, text: Pattern = None) -> list["Node"]:
        """The matching widgets below this one, as they are now."""
        return list(self._search(role, name, text))

    def find(self, role: str | None = None, name: Pattern = None, text: Pattern = None,
             timeout: float = TIMEOUT) -> "Node":
        """Waits for a matching widget below this one."""
        def search() -> Node | None:
            self.name  # Raises Gone at once if the app has crashed.
            return next(self._search(role, name, text), None)
        found = wait_for(search, lambda: f"role={role!r} name={name!r} text={text!r} in\n{self.dump()}", timeout)
        return replace(found, find_again=partial(self.find, role, name, text, timeout))

    def dump(self) -> str:
        """The tree below this widget, for a person to read."""
        lines = []
        for node, depth in self.walk():
            try:
                lines.append(f"{' ' * depth}{node.role} {node.name!r} {node.text[:100]}".rstrip())
            except Gone:
                continue
        return "\n".join(lines)
