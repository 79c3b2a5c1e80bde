import re
import subprocess
import sys

from support.paths import EXAMPLES

PAGES = EXAMPLES.parents[1] / "data" / "reference"
SOURCE = '"kernel void f (void) { oops; }"'


def code_of(page):
    return "".join(re.findall(r"```[\w-]+\n(.*?)```", (PAGES / page).read_text(), re.S))


def test_the_first_steps_run_and_show_the_build_log(sandbox):
    body = "int main (void) {\nconst char *source = %s;\n%s\n}\n"
    sandbox.write("steps.c", "#include <CL/cl.h>\n#include <stdio.h>\n" + body % (SOURCE, code_of("c.md")))
    sandbox.write("steps.cpp", "#define CL_HPP_ENABLE_EXCEPTIONS\n#include <CL/opencl.hpp>\n#include <iostream>\n"
                  + body % (SOURCE, code_of("cpp.md")))
    sandbox.write("steps.py", f"import pyopencl as cl\nsource = {SOURCE}\n{code_of('pyopencl.md')}")
    # PyOpenCL leaves a source that failed in the temporary folder.
    env = sandbox.env | {"TMPDIR": str(sandbox.work)}
    for command in ("cc steps.c -lOpenCL && ./a.out", "c++ steps.cpp -lOpenCL && ./a.out",
                    f"{sys.executable} steps.py"):
        done = subprocess.run(command, shell=True, cwd=sandbox.work, env=env, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        assert "undeclared identifier 'oops'" in done.stdout + done.stderr


def test_versions_are_marked_with_what_the_device_has(studio):
    studio.find("button", "No Problems Found")
    studio.key("F1")
    reference = studio.find_window("Reference")
    reference.find(text=re.compile("clGetPlatformIDs"))
    reference.find(text=re.compile(r"cl\.get_platforms"))

    studio.key("alt+v")
    reference.find(text=re.compile("Yes: Double precision"))
    reference.find(text=re.compile("No: Kernels that launch kernels"))
    reference.find(text=re.compile("Yes: Shared virtual memory"))
