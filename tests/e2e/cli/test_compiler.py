"""Clang and the driver's compiler agree on what a source means, in each language that the device has."""

import re
import time
from pathlib import Path
from typing import Any

import pytest

from support.command import Opcl
from support.drivers import MAIN_DRIVER
from support.sandbox import Sandbox

ON_POCL = pytest.mark.drivers("pocl", "conda-pocl")
ON_INTEL = pytest.mark.drivers("intel")
IS_NATIVE = "defined __x86_64__ || defined __aarch64__"
SQUARE = "kernel void square (global const real *a, global real *out)\n" \
         "{ int i = get_global_id (0); out[i] = a[i] * a[i]; }\n"

# No macro of the driver's tells these apart, so only the driver's confirmation can.
ONLY_FOR_CLANG = "#if __is_target_arch (spir64)"


def write(sandbox: Sandbox, name: str, text: str) -> Path:
    path = sandbox.work / name
    path.parent.mkdir(exist_ok=True)
    path.write_text(text)
    return path


def numbers(text: str) -> list[float]:
    return [float(word) for word in re.findall(r"-?[\d.]+", text.rpartition("out:")[2])]


def printed(opcl: Opcl, *arguments: str | Path, **options: Any) -> list[float]:
    return numbers(opcl("run", *arguments, "--print", "out", status=0, **options).stdout)


def hints(opcl: Opcl, path: Path, *arguments: str) -> str:
    return " ".join(each.get("hint", "") for each in opcl.json("build", path, *arguments, status=1)["diagnostics"])


@ON_POCL
@pytest.mark.parametrize("types", [
    f"#if {IS_NATIVE}\ntypedef float real;\n#else\ntypedef double real;\n#endif\n",
    f"#if {IS_NATIVE}\ntypedef float real;\n#else\ntypedef int real;\n#endif\n",
    "#ifdef __SPIR64__\ntypedef double real;\n#else\ntypedef float real;\n#endif\n",
    "#define NATIVE (__x86_64__ + __aarch64__)\n#if NATIVE\n#define T float\n#else\n#define T long\n#endif\n"
    "typedef T real;\n",
    f"#if !({IS_NATIVE})\n#error another vendor\n#else\ntypedef float real;\n#endif\n",
])
def test_clang_sees_the_drivers_macros(opcl: Opcl, sandbox: Sandbox, types: str) -> None:
    assert printed(opcl, write(sandbox, "k.cl", types + SQUARE), "--arg", "a=1,2,3,4") == [1, 4, 9, 16]


@ON_POCL
@pytest.mark.parametrize("types, flags", [
    ("#if WIDE == 2\ntypedef long real;\n#else\ntypedef float real;\n#endif\n", "-DWIDE=2"),
    ("#ifdef EMPTY\ntypedef long real;\n#else\ntypedef float real;\n#endif\n", "-DEMPTY="),
    ("typedef REAL real;\n", "-DREAL=long"),
])
def test_clang_sees_the_macros_of_the_drivers_environment(opcl: Opcl, sandbox: Sandbox, types: str, flags: str) -> None:
    path = write(sandbox, "k.cl", types + SQUARE)
    assert printed(opcl, path, "--arg", "a=3,100001", env={"POCL_EXTRA_BUILD_FLAGS": flags}) == [9, 100001 ** 2]


@ON_POCL
def test_a_member_that_only_the_driver_sees_is_not_taken_for_padding(opcl: Opcl, sandbox: Sandbox) -> None:
    path = write(sandbox, "k.cl", f"typedef struct {{ float2 a; int b;\n#if {IS_NATIVE}\nint c;\n#endif\n}} S;\n"
                 "kernel void k (global S *s, global int *out) { out[0] = s->c; }")
    assert printed(opcl, path, "--global", "1", "--arg", "s=1,2,3,4", "--arg", "out=0") == [4]


@ON_POCL
@pytest.mark.parametrize("for_clang, for_driver", [
    ("typedef double T;", "typedef float T;"),
    ("typedef int T;", "typedef float T;"),
    ("typedef int T;", "typedef uint T;"),
    ("typedef long T;", "typedef int2 T;"),
    ("typedef float4 T;", "typedef int4 T;"),
    ("typedef float T[2];", "typedef int T[2];"),
    ("typedef enum { A } T;", "typedef enum __attribute__ ((packed)) { A } T;"),
    ("typedef struct { int a, b; } T;", "typedef struct { int b, a; } T;"),
    ("typedef struct { int a, b; } T;", "typedef struct { int a; float b; } T;"),
    ("typedef struct { char a[3]; int b; } T;", "typedef struct { char a[4]; int b; } T;"),
])
def test_a_type_that_the_driver_reads_otherwise_is_refused(opcl: Opcl, sandbox: Sandbox, for_clang: str,
                                                           for_driver: str) -> None:
    path = write(sandbox, "k.cl", f"{ONLY_FOR_CLANG}\n{for_clang}\n#else\n{for_driver}\n#endif\ntypedef float real;\n"
                 "kernel void other (global T *t) {}\n" + SQUARE)
    refusal = opcl("run", path, "-k", "other", "--global", "1", "--arg", "t=zeros:1", status=2).stderr
    assert 'Parameter "t"' in refusal and "the driver's compiler does not confirm it" in refusal


@ON_POCL
def test_a_type_in_doubt_spoils_neither_other_kernels_nor_its_own_declaration(opcl: Opcl, sandbox: Sandbox) -> None:
    path = write(sandbox, "k.cl", f"{ONLY_FOR_CLANG}\ntypedef int T;\n#else\ntypedef float T;\n#endif\n"
                 "typedef float real;\nkernel void other (global T *out) { out[0] = 0.5f; }\n" + SQUARE)
    assert printed(opcl, path, "-k", "square", "--arg", "a=3") == [9]
    assert printed(opcl, path, "-k", "other", "--parameters", "global float *out", "--arg", "out=0") == [0.5]


AWKWARD_TYPES = """
typedef enum { RED, GREEN } Colour;
typedef float Pair[2];
typedef global const short *Shorts;
struct Inner { uchar3 v; char c; };
typedef struct __attribute__ ((packed)) { char a; int b; } Packed;
typedef struct { struct Inner in[2]; union { uint u; float f; }; Colour colour; bool flag; float length; } Outer;
kernel void k (global Outer *__restrict o, constant Packed p[], global Pair *pair, Shorts s, Colour c, struct Inner i,
               global int *out)
{ out[0] = o->in[1].c + o->u + p->b + pair[0][1] + s[0] + c + i.c; }
"""


@pytest.mark.parametrize("options", ["", "-Werror", pytest.param("-cl-std=CL2.0", marks=ON_INTEL),
                                     pytest.param("-cl-std=CLC++2021", marks=ON_INTEL)])
def test_the_driver_confirms_every_kind_of_type(opcl: Opcl, sandbox: Sandbox, options: str) -> None:
    path = write(sandbox, "k.cl", AWKWARD_TYPES)
    values = ["o=0,0,0,0,0,0,0,1,2,0,0,0", "p=0,4", "pair=0,8", "s=16", "c=1", "i=0,0,0,32", "out=0"]
    assert printed(opcl, path, f"--options={options}", "--global", "1", *(f"--arg={each}" for each in values)) == [64]


def test_a_type_is_confirmed_in_the_source_that_has_its_kernel(opcl: Opcl, sandbox: Sandbox) -> None:
    write(sandbox, "a.cl", "typedef long real;\nkernel void other (global real *a) {}")
    write(sandbox, "b.cl", "typedef float real;\n" + SQUARE + "// the end \\")
    assert printed(opcl, "a.cl", "b.cl", "-k", "square", "--arg", "a=1.5") == [2.25]


@ON_POCL
def test_an_edit_to_a_type_is_confirmed_again(opcl: Opcl, sandbox: Sandbox) -> None:
    def text(for_driver: str) -> str:
        return f"{ONLY_FOR_CLANG}\n#define T float\n#else\n#define T {for_driver}\n#endif\ntypedef T real;\n" + SQUARE

    watching = opcl.start("run", write(sandbox, "k.cl", text("float")), "--arg", "a=3", "--watch", "--json")
    assert watching.read_json()["ok"]
    write(sandbox, "k.cl", text("int"))
    assert "does not confirm" in watching.read_json()["error"]["message"]


@pytest.mark.parametrize("options", [pytest.param("-cl-std=CL2.0", marks=ON_INTEL), "-cl-std=CL3.0"])
@pytest.mark.parametrize("element", ["atomic_int", "volatile atomic_uint", "Counter"])
def test_atomic_types_take_their_values(opcl: Opcl, sandbox: Sandbox, options: str, element: str) -> None:
    path = write(sandbox, "k.cl", "typedef struct { atomic_int count; } Counter;\n"
                 f"kernel void k (global {element} *out) {{ atomic_fetch_add ((global atomic_int *) out, 1); }}")
    assert printed(opcl, path, f"--options={options}", "--global", "8", "--arg", "out=0") == [8]


TEMPLATE = """
template <typename T> struct Pair { T a, b; T sum () const { return a + b; } };
using real = float;
template struct Pair<real>;
extern "C" { kernel void k (global const Pair<real> *pairs, global real *out)
{ Pair<real> pair = pairs[get_global_id (0)]; out[get_global_id (0)] = pair.sum (); } }
"""


@ON_INTEL
@pytest.mark.parametrize("name, options", [("k.clcpp", ""), ("k.cl", "-cl-std=CLC++"),
                                           ("k.clcpp", "-cl-std=CLC++2021")])
def test_cxx_runs(opcl: Opcl, sandbox: Sandbox, name: str, options: str) -> None:
    assert printed(opcl, write(sandbox, name, TEMPLATE), f"--options={options}", "--arg", "pairs=1,2,3,4") == [3, 7]


@ON_INTEL
def test_an_experiment_finds_its_cxx_source(opcl: Opcl, sandbox: Sandbox) -> None:
    write(sandbox, "k.clcpp", TEMPLATE)
    write(sandbox, "k.opcl", "[experiment]\nformat=1\n[step k]\narg.pairs=5,6\n")
    assert printed(opcl, "k.opcl") == printed(opcl, "k.clcpp") == [11]


@ON_INTEL
def test_inherited_members_are_not_taken_for_padding(opcl: Opcl, sandbox: Sandbox) -> None:
    path = write(sandbox, "k.clcpp", "struct A { int a; }; struct B : A {};\nkernel void k (global B *b) {}")
    assert "B inherits members" in opcl("run", path, "--arg", "b=1", status=2).stderr


@ON_INTEL
@pytest.mark.parametrize("language", ["CL2.0", "CL3.0", "CL3.1"])
def test_later_languages_have_uneven_groups_and_their_own_types(opcl: Opcl, sandbox: Sandbox, language: str) -> None:
    path = write(sandbox, "k.cl", "typedef atomic_int T;\nkernel void k (global T *t, global int *out)\n"
                 "{ out[get_global_id (0)] = work_group_reduce_add (1); }")
    assert printed(opcl, path, f"--options=-cl-std={language}", "--global", "5", "--local", "3", "--arg", "t=0",
                   "--arg", "out=zeros:5") == [3, 3, 3, 2, 2]


@ON_INTEL
def test_clang_is_told_of_version_3_1(opcl: Opcl, sandbox: Sandbox) -> None:
    path = write(sandbox, "k.cl", "#if __OPENCL_C_VERSION__ >= 310\ntypedef float real;\n#else\ntypedef int real;\n"
                 "#endif\n" + SQUARE)
    assert printed(opcl, path, "--options=-cl-std=CL3.1", "--arg", "a=1.5") == [2.25]


@pytest.mark.drivers("pocl")
def test_a_device_without_cxx_says_so(opcl: Opcl, sandbox: Sandbox) -> None:
    assert "does not list C++ for OpenCL" in hints(opcl, write(sandbox, "k.clcpp", TEMPLATE))


@pytest.mark.parametrize("call, options, expected", [
    pytest.param("work_group_reduce_min (1)", "", "needs OpenCL C 2.0, or 3.0 with the feature __opencl_c_work_group_"
                 "collective_functions. This device accepts OpenCL C 1.0, 1.1, 1.2, 3.0, and has it in none",
                 marks=pytest.mark.drivers("pocl")),
    pytest.param("sub_group_ballot (1).x", "", "needs the extension cl_khr_subgroup_ballot",
                 marks=pytest.mark.drivers("pocl")),
    pytest.param("work_group_reduce_min (1)", "", "2.0, 3.0, 3.1, and has it. Build with -cl-std=CL3.0",
                 marks=ON_INTEL),
    ("memory_order_relaxed", "-cl-std=CL1.2", "and has it. Build with -cl-std=CL3.0"),
])
def test_a_later_built_in_is_explained(opcl: Opcl, sandbox: Sandbox, call: str, options: str, expected: str) -> None:
    path = write(sandbox, "k.cl", f"kernel void k (global int *out) {{ out[0] = {call}; }}")
    assert expected in hints(opcl, path, f"--options={options}")


def test_a_slip_is_not_put_down_to_the_device(opcl: Opcl, sandbox: Sandbox) -> None:
    path = write(sandbox, "k.cl", "kernel void k (global int *out) { out[0] = work_group_reduce_mni (1); }")
    assert "needs" not in hints(opcl, path)


@ON_POCL
def test_a_kernel_with_a_built_ins_name_runs_and_is_explained(opcl: Opcl, sandbox: Sandbox) -> None:
    path = write(sandbox, "k.cl", "typedef float real;\nkernel void other () {}\n"
                 "kernel void step (global real *out) { out[0] += 1; }")
    outcome = opcl("run", path, "-k", "step", "--arg", "out=1", "--print", "out", status=0)
    assert numbers(outcome.stdout) == [2]
    assert 'k.cl:3: warning: "step" is the name of a built-in function' in outcome.stderr


@ON_INTEL
@pytest.mark.parametrize("name", ["k.cl", "k.clcpp"])
def test_an_undefined_function_is_named(opcl: Opcl, sandbox: Sandbox, name: str) -> None:
    path = write(sandbox, name, "\nfloat twice (float);\nkernel void k (global float *a) { a[0] = twice (a[0]); }")
    first = opcl.json("build", path, status=1)["diagnostics"][0]
    assert first["line"] == 2 and '"twice" is called, but no source defines it' in first["message"]


@ON_INTEL
def test_compiled_code_is_shown_or_the_llvm_for_it_is_named(opcl: Opcl, sandbox: Sandbox) -> None:
    outcome = opcl("build", write(sandbox, "k.cl", "typedef float real;\n" + SQUARE), "--code", "-d", MAIN_DRIVER)
    assert "@square" in outcome.stdout or re.search(r"Install llvm-dis (\d\d) or later.* llvm-\1\b", outcome.stderr)


def rerun(opcl: Opcl, sandbox: Sandbox) -> Any:
    """Starts a watch. Gives its first result, and a function that edits an input and gives the next."""
    write(sandbox, "in.csv", "0\n")
    watching = opcl.start("run", "k.cl", "--arg", "in=@in.csv", "--watch", "--json")
    count = iter(range(1, 100))

    def again() -> Any:
        write(sandbox, "in.csv", f"{next(count)}\n")
        return watching.read_json()
    return watching.read_json(), again


def test_the_time_of_the_build_is_not_remembered(opcl: Opcl, sandbox: Sandbox) -> None:
    write(sandbox, "when.h", "#define WHEN __TIME__\n")
    write(sandbox, "k.cl", '#include "when.h"\nkernel void k (global int *in) { printf (WHEN); }')
    first, again = rerun(opcl, sandbox)
    time.sleep(1)
    assert again()["output"] != first["output"]


def test_a_header_that_appears_is_seen(opcl: Opcl, sandbox: Sandbox) -> None:
    write(sandbox, "far/value.h", "#define VALUE 1\n")
    write(sandbox, "k.cl", '#include "value.h"\n#if __has_include ("more.h")\n#define MORE 10\n#else\n#define MORE 0\n'
          '#endif\nkernel void k (global int *in) { printf ("%d", VALUE + MORE); }')
    watching = opcl.start("run", "k.cl", "--arg", "in=0", "--options=-Ifar", "--watch", "--json")
    assert watching.read_json()["output"] == "1"
    write(sandbox, "value.h", "#define VALUE 2\n")
    assert watching.read_json()["output"] == "2"
    write(sandbox, "more.h", "\n")
    assert watching.read_json()["output"] == "12"


def test_a_header_above_a_linked_folder_is_watched(opcl: Opcl, sandbox: Sandbox) -> None:
    write(sandbox, "real/value.h", "#define VALUE 1\n")
    write(sandbox, "real/work/k.cl", '#include "../value.h"\nkernel void k () { printf ("%d", VALUE); }')
    link = sandbox.work / "link"
    link.symlink_to("real/work")
    watching = opcl.start("run", "k.cl", "--global", "1", "--watch", "--json", cwd=link, env={"PWD": str(link)})
    assert watching.read_json()["output"] == "1"
    write(sandbox, "real/value.h", "#define VALUE 2\n")
    assert watching.read_json()["output"] == "2"


def test_a_saved_binary_replaces_no_input(opcl: Opcl, sandbox: Sandbox) -> None:
    opcl("build", write(sandbox, "k.cl", "kernel void k () {}"), "-o", "k.clbin", status=0)
    assert "is an input of this build" in opcl("build", "k.clbin", "-o", "./k.clbin", status=2).stderr
