"""Random kernels with loops, calls, pointers, vectors, structs and barriers, some with one planted fault.

Each is `k (global const uint *in, global uint *out)`, for 16 work-items in groups of 8. All arithmetic is unsigned, so
a kernel with no planted fault has one right result.
"""

import random
from dataclasses import dataclass

START = """typedef struct { uint first; uchar small; uint4 lanes; uint row[3]; } Record;
#define MIX(x, y) ((x) * 31u ^ (y))
uint pick (global const uint *from, uint at) { return from[at % 4]; }
void bump (uint *to, uint by) { *to += by; }
uint rotated (local uint *tile, uint value, uint by) {
  tile[get_local_id (0)] = value; barrier (CLK_LOCAL_MEM_FENCE);
  value = tile[(get_local_id (0) + by) % 8]; barrier (CLK_LOCAL_MEM_FENCE);
  return value;
}
kernel void k (global const uint *in, global uint *out) {
  local uint tile[8];
  uint i = get_global_id (0), l = get_local_id (0), a = in[i], b = i * 7u, own[4] = { 1, 2, i, a };
  uint4 v = (uint4) (a, b, 3, i);
  Record r = { a, 5, v, { 1, b, 3 } }, *p = &r;"""
END = """  out[i] += a + b + own[0] + own[1] + own[2] + own[3] + v.x + v.y + v.z + v.w;
  out[i] ^= r.first + r.small + r.lanes.x + r.lanes.w + r.row[0] + r.row[1] + r.row[2];
}"""

# In a template, E stands for an expression and T for something that can be assigned to.
PLACES = ["a", "b", "v.x", "v.hi.y", "r.first", "p->small", "p->lanes.w", "out[i]", "own[l % 4]", "r.row[i % 3]"]
VALUES = [*PLACES, "i", "l", "9u", "in[15 - i]"]
OPERATIONS = ["(E + E)", "(E - E)", "(E * 3u)", "(E >> 2)", "MIX (E, E)", "(E / (E | 1u))", "(E > E ? E : E)",
              "(E && E)", "min ((uint) E, (uint) E)", "in[(uint) E % 16]", "*(in + (uint) E % 16)", "own[(uint) E % 4]",
              "pick (in + l, E)", "vload4 ((uint) E % 4, in).z", "(v + (uint) E).y", "(E % 2 ? in : in + 8)[l]"]
SIMPLE = ["T = E;", "T += E;", "T ^= E;", "T++;", "bump (&a, E);", "bump (own + l % 4, E);", "v.wx = (uint2) (E, E);",
          "v = v.yzwx + r.lanes;", "vstore2 ((uint2) (E, E), i % 2, own);", "{ Record q = r; q.first = E; *p = q; }"]
# S stands for statements that each work-item runs by itself, and G for those that the whole group runs.
NESTED = ["if (E % 2) {\nS\n} else {\nS\n}", "for (uint j = 0; j < l % 3; j++) {\nS\nif (E % 3 == 0) break;\n}",
          "switch (E % 3) {\ncase 0:\nS\ncase 1:\nS\nbreak;\ndefault:\nS\n}"]
SHARED = ["b = rotated (tile, E, 3);", "for (uint j = 0; j < 3; j++) {\nif (j == 1) continue;\nG\n}",
          "if (get_group_id (0) == 1) {\nG\n}",
          "tile[7 - l] = E; barrier (CLK_LOCAL_MEM_FENCE); a += tile[l]; barrier (CLK_LOCAL_MEM_FENCE);"]
FAULTS = [("out-of-bounds", "a += in[i + 1];"), ("out-of-bounds", "out[i == 3 ? -1 : (int) i] = a;"),
          ("out-of-bounds", "own[l % 5] = a;"), ("out-of-bounds", "b ^= vload4 (i % 5, in).x;"),
          ("data-race", "tile[l / 2] = l; barrier (CLK_LOCAL_MEM_FENCE);"),
          ("data-race", "tile[l] = i; a += tile[7 - l]; barrier (CLK_LOCAL_MEM_FENCE);"),
          ("barrier-divergence", "if (l < 5) barrier (CLK_LOCAL_MEM_FENCE);")]


@dataclass
class Kernel:
    text: str
    fault: tuple[str, int] | None  # its kind and line


def fill(chance: random.Random, templates: list[str], depth: int) -> str:
    text = ""
    template = chance.choice(templates)
    for at, letter in enumerate(template):
        neighbours = template[max(at - 1, 0):at] + template[at + 1:at + 2]
        is_alone = not any(each.isalpha() or each == "_" for each in neighbours)
        choices = {"E": VALUES + OPERATIONS * (depth > 0), "T": PLACES, "S": SIMPLE + NESTED * (depth > 1),
                   "G": SHARED[::3] + SIMPLE[:2]}
        text += fill(chance, choices[letter], depth - 1) if is_alone and letter in choices else letter
    return text


def generate(seed: int) -> Kernel:
    """Odd seeds have a fault. It comes last, so that it is the only one whatever a device makes of it."""
    chance = random.Random(seed)
    lines = [START, *(fill(chance, chance.choice([SIMPLE, NESTED, SHARED]), 2) for _ in range(6))]
    fault = None
    if seed % 2:
        kind, statement = FAULTS[seed // 2 % len(FAULTS)]
        lines.append(statement)
        fault = kind, "\n".join(lines).count("\n") + 1
    return Kernel("\n".join([*lines, END, ""]), fault)
