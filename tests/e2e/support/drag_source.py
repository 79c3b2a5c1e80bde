"""Stands in for a file manager: a small window from which the files on the command line can be dragged."""

import sys

import gi

gi.require_version("Gtk", "4.0")
gi.require_version("Gdk", "4.0")
from gi.repository import Gdk, Gio, GLib, Gtk  # noqa: E402

uris = "".join(Gio.File.new_for_path(path).get_uri() + "\r\n" for path in sys.argv[1:])
offers = [Gdk.ContentProvider.new_for_bytes(kind, GLib.Bytes.new(uris.encode()))
          for kind in ("text/uri-list", "text/plain;charset=utf-8")]
label = Gtk.Label(label="Files", width_request=100, height_request=100)
label.add_controller(Gtk.DragSource(content=Gdk.ContentProvider.new_union(offers), actions=Gdk.DragAction.COPY))
Gtk.Window(title="Drag Source", child=label, decorated=False).present()
GLib.MainLoop().run()
