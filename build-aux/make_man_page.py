#!/usr/bin/env python3
"""Usage: make_man_page.py VERSION TEMPLATE SOURCE OUTPUT

Fills in a man page, so that no flag or key is described twice. In the template, @COMMANDS@ and @OPTIONS@ come from the
--help of the program SOURCE, and @DOCUMENT@ from the Markdown file SOURCE.
"""

import os
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

# A flag that so many commands describe in the same words is described once for them all.
SHARED_BY = 3


def escape(text: str) -> str:
    text = text.replace("\\", r"\e").replace("-", r"\-").replace("'", r"\(aq").replace('"', r"\(dq")
    text = re.sub(r"[^\0-\x7f]", lambda found: rf"\[u{ord(found[0]):04X}]", text.replace("…", "..."))
    return rf"\&{text}" if text.startswith(".") else text


def bold(text: str) -> str:
    return rf"\fB{escape(text)}\fR"


def read_help(*command: str | Path) -> str:
    env = os.environ | {"LC_ALL": "C.UTF-8", "LANGUAGE": "", "CHARSET": "UTF-8"}
    return subprocess.run([*command, "--help"], env=env, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def find_flags(help_text: str) -> list[tuple[str, str]]:
    return re.findall(r"^  ((?:-\w, )?--\S+) +(.+)$", help_text, re.MULTILINE)


def describe_flags(flags: list[tuple[str, str]]) -> Iterator[str]:
    for usage, meaning in flags:
        name, equals, value = usage.partition("=")
        yield from (".TP", bold(name) + (rf"=\fI{escape(value)}\fR" if equals else ""), escape(meaning) + ".")


def describe_options(program: Path) -> Iterator[str]:
    return describe_flags(find_flags(read_help(program)))


def describe_commands(program: Path) -> Iterator[str]:
    helps = [read_help(program, name) for name in re.findall(r"^  (\w+) ", read_help(program), re.MULTILINE)]
    counts = Counter(flag for text in helps for flag in find_flags(text))
    shared = [flag for flag, count in counts.items() if count >= SHARED_BY]

    yield ".SH COMMANDS"
    for text in helps:
        _, usage, _, summary, *_ = text.splitlines()
        flags = find_flags(text)
        names = [bold(flag[0].split()[-1].split("=")[0]) for flag in flags if flag in shared]
        yield from (f".SS {escape(usage.strip())}", escape(summary), f"It also takes {', '.join(names)}.")
        yield from describe_flags([flag for flag in flags if flag not in shared])
    yield ".SH SHARED OPTIONS"
    yield from describe_flags(shared)


def convert_text(markdown: str) -> str:
    text = re.sub(r"\[([^][]+)\]\([^()\s]+\)", r"\1", " ".join(markdown.split()))
    pieces = re.split(r"(`[^`]+`|\*\*[^*]+\*\*)", text)
    return "".join(bold(piece.strip(piece[0])) if index % 2 else escape(piece) for index, piece in enumerate(pieces))


def convert_table(lines: list[str]) -> Iterator[str]:
    """Wide tables are unreadable in a terminal, so each row becomes a tagged paragraph."""
    heads, _, *rows = ([convert_text(cell.replace(r"\|", "|")) for cell in re.split(r"(?<!\\)\|", line)[1:-1]]
                       for line in lines)
    # Where the first column has gaps, it groups the rows.
    tags = 2 if len(heads) > 2 and not all(row[0] for row in rows) else 1
    group = ""
    for row in rows:
        group = row[0] or group
        yield from (".TP", " ".join([group, *row[1:tags]]))
        labelled = [f"{head}: {cell}" for head, cell in zip(heads[tags:], row[tags:])]
        yield "\n.br\n".join(labelled if len(labelled) > 1 else row[tags:])


def convert_document(path: Path) -> Iterator[str]:
    for block in re.findall(r"^```.*?^```$|^\S[^\n]*(?:\n[^\n]+)*", path.read_text("utf-8"), re.MULTILINE | re.DOTALL):
        lines = block.splitlines()
        if block.startswith("```"):
            yield from (".PP", ".RS 4", ".EX", *map(escape, lines[1:-1]), ".EE", ".RE")
        elif block.startswith("#"):
            marks, title = block.split(" ", 1)
            yield {"#": ".SH DESCRIPTION", "##": f".SH {escape(title.upper())}"}.get(marks, f".SS {escape(title)}")
        elif block.startswith("|"):
            yield from convert_table(lines)
        elif re.match(r"(-|\d+\.) ", block):
            for mark, item in re.findall(r"^(-|\d+\.) (.*(?:\n .*)*)", block, re.MULTILINE):
                yield from (rf".IP {mark} 3".replace("-", r"\(bu"), convert_text(item))
        else:
            yield from (".PP", convert_text(block))


def main(version: str, template: str, source: str, output: str) -> None:
    parts = {"COMMANDS": describe_commands, "OPTIONS": describe_options, "DOCUMENT": convert_document}
    text = Path(template).read_text("utf-8").replace("@VERSION@", version)
    text = re.sub(r"^@(\w+)@$", lambda found: "\n".join(parts[found[1]](Path(source).resolve())), text,
                  flags=re.MULTILINE)
    Path(output).write_text(re.sub(r"^(\.S[HS] .*\n)\.PP\n", r"\1", text, flags=re.MULTILINE), "utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
