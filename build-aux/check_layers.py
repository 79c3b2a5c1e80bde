"""Holds each folder of src/ to the order of the tables in docs/architecture.md, and the engine free of rings."""

import re
import sys
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SOURCES = ROOT / "src"
PAGE = "docs/architecture.md"


def read_order() -> list[Path]:
    """The folders, lowest first. A folder's own files come after the subfolders in its table."""
    tables: dict[str, list[str]] = {}
    rows: list[str] = []
    for line in (ROOT / PAGE).read_text(encoding="utf-8").splitlines():
        if heading := re.match(r"\| In `(src\S*)` \|", line):
            rows = tables[heading[1]] = []
        elif row := re.match(r"\| `([\w-]+)` \|", line):
            rows.append(row[1])
        elif not line.startswith("|"):
            rows = []

    def walk(folder: str) -> Iterator[Path]:
        for name in tables.get(folder, []):
            yield from walk(f"{folder}/{name}")
        yield ROOT / folder

    return list(walk("src"))


def find_layer(file: Path, order: list[Path]) -> Path:
    """A folder without a table of its own includes its subfolders."""
    return next(folder for folder in file.parents if folder in order)


def list_includes(file: Path) -> list[str]:
    return re.findall(r'^#include "(.+/.+)"', file.read_text(encoding="utf-8"), re.MULTILINE)


def find_rings() -> Iterator[str]:
    """A module is x.c with x.h. No module of the engine may include itself by way of others."""
    uses: dict[str, set[str]] = {}
    for file in sorted((SOURCES / "engine").rglob("*.[ch]")):
        module = str(file.relative_to(SOURCES).with_suffix(""))
        uses.setdefault(module, set()).update({name.removesuffix(".h") for name in list_includes(file)} - {module})

    while True:
        try:
            TopologicalSorter({module: sorted(used) for module, used in uses.items()}).prepare()
            return
        except CycleError as error:
            ring = error.args[1][::-1]
            yield "A ring of includes: " + " → ".join(ring)
            uses[ring[0]].remove(ring[1])


def find_faults(order: list[Path]) -> Iterator[str]:
    for folder in order:
        if not folder.is_dir():
            yield f"{PAGE}: {folder.relative_to(ROOT)} does not exist"
    for parent in {folder.parent for folder in order if folder != SOURCES}:
        for folder in parent.iterdir():
            if folder.is_dir() and folder not in order:
                yield f"{PAGE}: {folder.relative_to(ROOT)} has no row"

    for file in sorted(SOURCES.rglob("*.[ch]")):
        layer = find_layer(file, order)
        for name in list_includes(file):
            if order.index(find_layer(SOURCES / name, order)) > order.index(layer):
                yield f"{file.relative_to(ROOT)}: includes {name}, which {PAGE} lists after its own folder"


if __name__ == "__main__":
    sys.exit("\n".join([*find_faults(read_order()), *find_rings()]) or None)
