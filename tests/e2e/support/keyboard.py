"""Goes through views with Tab, and notes what a person without a pointer or without sight would miss."""

import re
import time
from collections.abc import Iterator
from contextlib import suppress

from gi.repository import GLib

from support.accessible import REGISTRY, Gone, Node
from support.studio import Studio

CONTROLS = {"button", "toggle button", "checkbox", "radio", "switch", "text box", "search box", "slider", "spin button",
            "tab", "link", "image", "grid"}
# Where it has no name, GTK 4.8 gives the name of a type; it also leaves a mnemonic's underscore in.
NO_NAME = re.compile(r"^\s*$|^(Gtk|Adw|Studio)[A-Z]|^_")
LEAVES = {"label", "text box", "scroll bar", "tab", "separator", "image"}
# The window manager has keys for the first three. The last closes a tab, as Ctrl+W does.
WITH_OWN_KEYS = {"Minimize", "Maximize", "Close", "GtkImage", "Close Tab"}
LONG_LIST = 30  # Its rows are alike.
MOST_STOPS = 120
MOST_LOOKS = 30


class Audit:
    """`faults` holds a sentence for each thing that is wrong."""

    def __init__(self, studio: Studio) -> None:
        self.studio = studio
        self._faults: list[str] = []
        self._controls: dict[Node, str] = {}
        self._roles: dict[Node, str] = {}
        self._opened: set[str] = set()
        self._reached: set[Node] = set()
        self._news: tuple[Node, bool] | None = None
        bus = studio.desktop.bus
        self._subscription = bus.connection.signal_subscribe(
            studio.app.owner, "org.a11y.atspi.Event.Object", "StateChanged", None, "focused", 0, self._on_focus)
        bus.call(REGISTRY, "/org/a11y/atspi/registry", "org.a11y.atspi.Registry.RegisterEvent", "sass",
                 "object:state-changed:focused", [], "")

    def __enter__(self) -> "Audit":
        return self

    def __exit__(self, *exception: object) -> None:
        self.studio.desktop.bus.connection.signal_unsubscribe(self._subscription)

    @property
    def faults(self) -> list[str]:
        """GTK also lists the pages that are not in front, so a control may be reached in a later view."""
        return self._faults + [f"{what} is out of Tab's reach" for control, what in self._controls.items()
                               if control not in self._reached]

    def _on_focus(self, connection: object, owner: str, path: str, interface: str, signal: str,
                  details: GLib.Variant) -> None:
        self._news = Node(self.studio.desktop.bus, owner, path), bool(details[1])

    def _read_news(self) -> Node | None:
        """Where the focus has gone since the last call."""
        self.studio.app.name  # The answer comes after the signals that were sent before it.
        while GLib.MainContext.default().iteration(False):
            pass
        news, self._news = self._news, None
        if news is None or news[1]:
            return news and news[0]
        # Before libadwaita 1.3, an entry row that takes the focus says instead that a part of it has lost it.
        node = news[0]
        with suppress(Gone):
            while node.role not in ("text box", "application"):
                node = node.parent
            return node if node.role == "text box" else None
        return None

    def _press(self, key: str) -> Node | None:
        """Gives the widget to which the key moves the focus, if it does."""
        self._read_news()
        self.studio.key(key)
        for _ in range(MOST_LOOKS):
            if node := self._read_news():
                return node
            time.sleep(0.005)
        return None

    def _check_name(self, view: str, node: Node, role: str) -> None:
        # Newer GTK lets no plain container have a name, though a scrolled one takes the focus.
        if NO_NAME.search(name := node.name) and role != "generic" and not (role == "label" and node.text):
            self._faults.append(f"{view}: the {role} {name!r} has no name")

    def _note_controls(self, view: str, top: Node) -> None:
        children = top.children
        for node in children if len(children) < LONG_LIST else children[:2]:
            with suppress(Gone):
                role = self._roles.get(node) or self._roles.setdefault(node, node.role)
                if role.endswith("menu item"):
                    self._check_name(view, node, role)
                elif role not in LEAVES:
                    self._note_controls(view, node)
                if role in CONTROLS and node not in self._controls and {"focusable", "sensitive"} <= node.states:
                    self._note_control(view, node, role)

    def _note_control(self, view: str, node: Node, role: str) -> None:
        # What has never been on view has no size.
        if (name := node.name) not in WITH_OWN_KEYS and node.extents[2] > 0:
            self._controls[node] = f"{view}: the {role} {name!r}"
        if role in ("image", "grid") and not node.description:
            self._faults.append(f"{view}: the {role} {name!r} does not say what it shows")

    def _go_round(self, view: str, node: Node | None) -> list[Node]:
        """Gives the buttons with a popover that were not met before."""
        stops: set[Node] = set()
        openers = []
        while node and node not in stops:
            stops.add(node)
            assert len(stops) < MOST_STOPS, f"{view}: Tab takes too long to go round"
            key = "Tab"
            with suppress(Gone):  # A result or a toast may come and take it away.
                if node not in self._reached:
                    self._reached.add(node)
                    self._check_name(view, node, role := node.role)
                    if role.endswith("button") and node.parent.role in ("button", "combo box"):
                        openers.append(node)
                if "Ctrl+Tab" in node.description:
                    key = "ctrl+Tab"
            node = self._press(key)
        return openers

    def _visit_popover(self, view: str, button: Node) -> Iterator[str]:
        self._read_news()
        button.activate()
        first = self.studio.wait_for(self._read_news, f"the focus to enter {view}")
        yield view
        self._note_controls(view, button.parent)
        if first.role in CONTROLS:
            self._go_round(view, first)
        else:
            self._check_name(view, first, first.role)
        inside = {node for node, _ in button.parent.walk()} - {button}
        self._read_news()
        self.studio.key("Escape")
        self.studio.wait_for(lambda: not button.states & {"pressed", "checked"}, f"Escape to close {view}")
        # GTK moves the focus out only after the next frame. Until then, the closed popover gets the keys.
        self.studio.wait_for(lambda: self._read_news() not in {None, *inside}, f"the focus to leave {view}")

    def _find_focus(self, window: Node) -> Node | None:
        return next((node for node, _ in window.walk() if "focused" in node.states), None)

    def visit(self, view: str, window: Node) -> Iterator[str]:
        """Goes once round the window that has the keyboard, and into its popovers. Yields each as it is shown."""
        yield view
        self._note_controls(view, window)
        for button in self._go_round(view, self._press("ctrl+Tab") or self._find_focus(window)):
            # The rows of a form have the same menu.
            if (kind := button.name.partition(" for ")[0]) not in self._opened:
                self._opened.add(kind)
                yield from self._visit_popover(f"{view}, {button.name}", button)
