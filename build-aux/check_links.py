"""Finds links to missing files or headings in the Markdown pages, and mentions of missing pages anywhere else."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FOLDERS = (".ci", "build-aux", "data", "debian", "kernels", "src", "tests")


def read_prose(page: Path) -> str:
    return re.sub(r"^```.*?^```$", "", page.read_text(encoding="utf-8"), flags=re.MULTILINE | re.DOTALL)


def list_anchors(page: Path) -> list[str]:
    headings = re.findall(r"^#+ (.+)", read_prose(page), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def list_links() -> Iterator[tuple[Path, Path, str]]:
    """Each link with its file, and the folder that it starts at."""
    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]:
        for link in re.findall(r"\]\((?!https?:)([^()\s]+)\)", read_prose(page)):
            yield page, page.parent, link
    for file in (path for folder in FOLDERS for path in (ROOT / folder).rglob("*") if path.is_file()):
        for link in re.findall(rb"\bdocs/[\w-]+\.md(?:#[\w-]+)?", file.read_bytes()):
            yield file, ROOT, link.decode()


def find_faults() -> Iterator[str]:
    for file, start, link in list_links():
        name, _, anchor = link.partition("#")
        target = start / name if name else file
        if not target.exists() or (anchor and anchor not in list_anchors(target)):
            yield f"{file.relative_to(ROOT)}: {link} does not exist"


if __name__ == "__main__":
    sys.exit("\n".join(find_faults()) or None)
