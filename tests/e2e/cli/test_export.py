"""Exported programs compile without warnings, and give the same bytes as `opcl run`."""

import subprocess

import pytest

from support.drivers import CONDA, MAIN_KEY, MAIN_PLATFORM
from support.paths import BUILD, ROOT

ODD = "it's \"odd\" \\ ??= é"

ONE_STEP = {
    f"{ODD}.cl": r"""#include "factor.h"
/* "quotes", a \ and <%title%> */
kernel void scale (global const float *a, global float *out, global uchar *text, float3 by, ulong big, float far,
                   local float *scratch, global int *none)
{
  int i = get_global_id (0);
  scratch[get_local_id (0)] = a[i] * FACTOR * by.z + (T) 3;
  barrier (CLK_LOCAL_MEM_FENCE);
  out[i] = scratch[3 - get_local_id (0)] + (big >> 60) + isinf (far) + !none;
  text[i % 8] = "a \"b\" \\c"[i % 8];
}
""",
    "my headers/factor.h": "#define FACTOR 2.5f\n",
    "case.opcl": f"""[experiment]
source={ODD}.cl
options=-I 'my headers' -D 'T=unsigned int'
[step {ODD} */]
global=32
local=4
offset=4
arg.a=random:36
arg.out=zeros:36
arg.text=1,2,3,4,5,6,7,8
arg.by=1,-0.0,0.1
arg.big=0xffffffffffffffff
arg.far=inf
arg.scratch=local:4
arg.none=null
""",
}

LOOPS = {
    "steps.cl": """int mix_in (int value, int t);
kernel void advance (global const int *now, global int *next, int t, int twice)
{ int i = get_global_id (0); next[i] = mix_in (now[i], t) + twice; }
kernel void test (global int *more, int t) { if (t < 1100) more[0] = 1; }
kernel void finish (global int *now) { now[get_global_id (0)] ^= 5; }
""",
    "more.cl": "int mix_in (int value, int t) { return (value * 3 + t) % 1009; }\n",
    "case.opcl": """[experiment]
source=steps.cl;more.cl
[buffer now]
data=iota:40
[buffer next]
data=zeros:40
[buffer more]
data=zeros:1
[step advance]
kernel=advance
global={t % 3 * 20}
local=4
arg.twice={2 * t}
[step test]
kernel=test
global=1
[loop all]
steps=advance;test
count=20000
swap=now;next
reset=more
while=more
[step finish]
kernel=finish
global=40
""",
}

STRUCTS = {
    "case.cl": """typedef struct { char tag; float3 position; float mass; } Body;
kernel void push (global Body *bodies, Body by)
{ int i = get_global_id (0); bodies[i].position.y += by.position.z * by.mass; bodies[i].tag += by.tag; }
""",
    "case.opcl": "[step push]\nglobal=8\narg.bodies=iota:8\narg.by=-3,0,0,2,0.3\n",
}

IMAGES = {
    "case.cl": """kernel void shift (read_only image2d_t in, write_only image2d_t out, sampler_t how)
{
  int2 at = (int2) (get_global_id (0), get_global_id (1));
  write_imagef (out, at, read_imagef (in, how, convert_float2 (at) * 0.3f));
}
""",
    "case.opcl": """[step shift]
global=8,6
arg.in=image:rgba-unorm8:random:6x8
arg.out=image:rgba-float:zeros:6x8
arg.how=sampler:linear,repeat
""",
}


def build_and_run(sandbox, answer, folder):
    """Follows the printed command, with warnings as errors, and with libopcl from the build."""
    library = BUILD / "src/opcl"
    command = (answer["command"].replace(" -o main", " -o main -Wall -Wextra -Werror")
               .replace("python3", "/usr/bin/python3")
               .replace("opcl)", 'gobject-2.0) -I"$SOURCES" -L"$LIBRARY" -Wl,-rpath,"$LIBRARY" -lopcl'))
    if "-lopcl" in command and b"__asan_init" in (library / "libopcl.so").read_bytes():
        command = command.replace("-lopcl", "-lopcl -fsanitize=address,undefined")
    env = sandbox.env | {"SOURCES": str(ROOT / "src"), "LIBRARY": str(library), "ASAN_OPTIONS": "detect_leaks=0"}
    # Intel's runtime does not load into a program that has the system's older libstdc++ already.
    if MAIN_KEY == "intel":
        env["LD_LIBRARY_PATH"] = str(CONDA / "intel" / "lib")
    return subprocess.run(command, shell=True, cwd=sandbox.work / folder, env=env, capture_output=True, text=True,
                          timeout=120)


@pytest.mark.parametrize("files, buffers", [
    (ONE_STEP, ["a", "out", "text"]), (LOOPS, ["now", "next", "more"]), (STRUCTS, ["bodies"]), (IMAGES, ["in", "out"]),
], ids=["one-step", "loops", "structs", "images"])
def test_each_language_gives_the_bytes_of_a_run(opcl, sandbox, files, buffers):
    for name, text in files.items():
        sandbox.write(name, text)
    opcl("run", "case.opcl", *(f"--save={name}={name}.bin" for name in buffers), status=0)
    answers = {to: opcl.json("export", "case.opcl", "--to", to, "-o", f"to {to}")
               for to in ("c", "opcl", "cpp", "python")}
    for name in files:
        (sandbox.work / name).unlink()

    for to, answer in answers.items():
        ran = build_and_run(sandbox, answer, f"to {to}")
        assert ran.returncode == 0 and "Traceback" not in ran.stderr, f"{to}: {ran.stderr}"
        assert f"Platform: {MAIN_PLATFORM}" in ran.stdout
        assert files is not ONE_STEP or f"{ODD} */: " in ran.stdout
        for name in buffers:
            made = sandbox.work / f"to {to}" / f"{name}.bin"
            assert made.read_bytes() == (sandbox.work / f"{name}.bin").read_bytes(), made


def test_a_users_files_are_kept_and_a_failed_build_shows_its_log(opcl, sandbox):
    sandbox.write("add.cl", "kernel void add (global int *a) { a[get_global_id (0)] += 1; }\n")
    assert "has other files" in opcl("export", "add.cl", "-o", ".", status=2).stderr
    assert "c, opcl, cpp or python" in opcl("export", "add.cl", "--to", "java", status=2).stderr
    opcl("export", "add.cl", status=0)
    answer = opcl.json("export", "add.cl", "--global", "8")

    edited = sandbox.write("add-c/source/add.cl", "kernel void add (global int *a) { misspelt; }\n")
    assert "changes of your own" in opcl("export", "add.cl", status=2).stderr
    assert "misspelt" in edited.read_text()
    ran = build_and_run(sandbox, answer, "add-c")
    assert ran.returncode == 1 and "misspelt" in ran.stderr
