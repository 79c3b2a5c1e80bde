"""Made-up sources of any length."""

import random

FUNCTION = """
float step{number} (float x)
{{
    float4 sum = (float4) (x, 1.0f, 2.0f, {constant}.0f);
    for (int i = 0; i < 4; i++)
        sum = mad (sum, sum.yzwx, (float4) (i));
    if (sum.x > {number}.5f)
        sum.y = {function} (fabs (sum.z)); // keeps the sum finite
    return dot (sum, sum.wzyx) + clamp (x, 0.0f, 1.0f);
}}
"""
KERNEL = "kernel void scale (global float *out)\n{\n    out[get_global_id (0)] = step0 (10000.0f);\n    \n}\n"


def functions(lines: int, seed: int) -> str:
    chance = random.Random(seed)
    return "".join(FUNCTION.format(number=number, constant=chance.randrange(9999),
                                   function=chance.choice(["sqrt", "log1p", "atan", "cbrt"]))
                   for number in range(lines // FUNCTION.count("\n")))


def long_source(lines: int, seed: int) -> str:
    """The kernel at its end has an empty line, and the constant 10000."""
    return functions(lines, seed) + KERNEL
