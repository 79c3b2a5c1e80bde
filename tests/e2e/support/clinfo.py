"""Compares the output of `clinfo --raw` with that of `opcl info --json`.

On saved outputs: python3 tests/e2e/support/clinfo.py clinfo.txt info.json
"""

import functools
import json
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

HEADERS = [Path("/usr/include/CL") / name for name in ("cl.h", "cl_ext.h")]
LINE = re.compile(r"(?:\[[^/\]]*/(\*|\d+)\])?\s*(CL_(?:PLATFORM|DEVICE|DRIVER)_\w+)\s*(.*)")
REFUSAL = re.compile(r"<.*error -?\d+>")
# They differ from one moment to the next.
CHANGING = {"CL_DEVICE_GLOBAL_FREE_MEMORY_AMD", "CL_DEVICE_CORE_TEMPERATURE_ALTERA"}

Printed = dict[str, str]


@dataclass
class Platform:
    properties: Printed = field(default_factory=dict)
    devices: dict[int, Printed] = field(default_factory=dict)


@dataclass
class Comparison:
    compared: dict[str, int] = field(default_factory=dict)  # how many properties, by platform
    differences: list[str] = field(default_factory=list)


@functools.cache
def read_constants() -> dict[str, int]:
    definition = re.compile(r"#define +(CL_\w+) +\(?(0x[0-9A-Fa-f]+|\d+)(?: *<< *(\d+))?\)?\s")
    return {name: int(number, 0) << int(shift or 0)
            for header in HEADERS for name, number, shift in definition.findall(header.read_text())}


def parse_clinfo(text: str) -> list[Platform]:
    """clinfo prints all platforms, and then each one's name again, followed by its devices."""
    platforms: list[Platform] = []
    current = -1
    for match in filter(None, map(LINE.match, text.splitlines())):
        place, name, value = match.groups()
        if place is None:
            if name == "CL_PLATFORM_NAME":
                platforms.append(Platform())
            platforms[-1].properties[name] = value.strip()
        elif place == "*":
            current += name == "CL_PLATFORM_NAME"
        else:
            platforms[current].devices.setdefault(int(place), {})[name] = value.strip()
    return platforms


def parse_numbers(printed: str) -> list[int]:
    constants = read_constants()
    return [constants[word] if word in constants else int(word, 0) for word in printed.replace("|", " ").split()]


def is_same(name: str, printed: str, value: Any) -> bool:
    if isinstance(value, str):
        return printed == value
    if name.endswith("ID_KHR") and isinstance(value, list):
        return bytes.fromhex(printed.replace("-", "")) == bytes(value)
    if printed.startswith("PCI-E, "):
        return bool([int(part, 16) for part in re.split("[:.]", printed.removeprefix("PCI-E, "))] == value)
    if isinstance(value, list) and value and isinstance(value[0], list):
        return printed == " ".join(f"{word}:{version:#x}" for word, version in value)
    if isinstance(value, list):
        return parse_numbers(printed) == value or (printed == "CL_NONE" and not value)
    if name in ("CL_DEVICE_DOUBLE_FP_CONFIG", "CL_DEVICE_HALF_FP_CONFIG"):
        # clinfo prints this bit for floats alone, though PoCL sets it for doubles too.
        value &= ~read_constants()["CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT"]
    return bool(sum(set(parse_numbers(printed))) == value)


def find_differences(theirs: Printed, ours: dict[str, Any]) -> Iterator[str]:
    values, errors = ours["properties"], ours.get("errors", {})
    for name, printed in theirs.items():
        if name not in values and name not in errors:
            yield f"{name} is missing"
        elif REFUSAL.fullmatch(printed):
            # clinfo makes an error of an empty list, by asking for its zero bytes.
            if name not in errors and values[name] not in ([], ""):
                yield f"{name} is {values[name]!r}, where clinfo is refused: {printed}"
        elif name in errors:
            yield f"{name} is refused with {errors[name]}, where clinfo has {printed!r}"
        elif name not in CHANGING:
            try:
                same = is_same(name, printed, values[name])
            except ValueError:
                same = False
            if not same:
                yield f"{name} is {values[name]!r}, where clinfo has {printed!r}"


def compare(clinfo_raw: str, info_json: str) -> Comparison:
    result = Comparison()
    unmatched = json.loads(info_json)["platforms"]
    for platform in parse_clinfo(clinfo_raw):
        name = platform.properties["CL_PLATFORM_NAME"]
        ours = next((each for each in unmatched if each["properties"]["CL_PLATFORM_NAME"] == name), None)
        if ours is None or len(ours["devices"]) != len(platform.devices):
            result.differences.append(f"{name}: the platform or one of its devices is missing")
            continue
        unmatched.remove(ours)
        pairs = [(name, platform.properties, ours)]
        pairs += [(f"{name}, device {place}", each, ours["devices"][place]) for place, each in platform.devices.items()]
        result.compared[name] = sum(len(theirs) for _, theirs, _ in pairs)
        result.differences += [f"{where}: {difference}" for where, theirs, each in pairs
                               for difference in find_differences(theirs, each)]
    return result


def main() -> int:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    result = compare(*(Path(name).read_text(errors="replace") for name in sys.argv[1:]))
    print(*result.differences, f"{len(result.differences)} differences; compared: {result.compared}", sep="\n")
    return 1 if result.differences or not result.compared else 0


if __name__ == "__main__":
    sys.exit(main())
