"""A run reads the files that the system would, as they are now, and saves pictures by a rule that data cannot flip."""

import subprocess

import numpy as np
import pytest
from PIL import Image

COPY = "kernel void k (global const int *a, global int *out) { out[0] = a[0] + MORE; }\n"


def watch(opcl, path, *flags, **options):
    return opcl.start("run", path, "--watch", "--json", "--global", "1", "--print", "out", *flags, **options)


def wait_for_value(running, wanted):
    while running.read_json().get("buffers", {}).get("out", {}).get("values") != [wanted]:
        continue


def test_dots_after_a_link_lead_where_the_system_goes(opcl, sandbox):
    sandbox.write("real/work/empty", "")
    sandbox.write("real/k.opcl", "[experiment]\noptions=-Iheaders\n")
    source = sandbox.write("real/k.cl", "#include <more.h>\n" + COPY)
    header = sandbox.write("real/headers/more.h", "#define MORE 0\n")
    data = sandbox.write("real/a.csv", "1\n")
    sandbox.write("a.csv", "99\n")
    link = sandbox.work / "link"
    link.symlink_to("real/work")

    running = watch(opcl, "../k.opcl", "--arg", "a=@../a.csv", cwd=link, env={"PWD": str(link)})
    wait_for_value(running, 1)
    for path, text, value in [(data, "2\n", 2), (header, "#define MORE 10\n", 12),
                              (source, COPY.replace("MORE", "20"), 22)]:
        path.write_text(text)
        wait_for_value(running, value)


def test_a_link_on_the_way_may_be_retargeted(opcl, sandbox):
    sandbox.write("k.cl", COPY)
    for number in (1, 2, 3):
        sandbox.write(f"set-{number}/a.csv", f"{number}\n")

    def point(name, target):
        (sandbox.work / "new").symlink_to(target)
        (sandbox.work / "new").replace(sandbox.work / name)

    point("latest", "set-1")
    point("current", "latest")
    running = watch(opcl, "k.cl", "-DMORE=0", "--arg", "a=@current/a.csv")
    wait_for_value(running, 1)
    point("latest", "set-2")
    wait_for_value(running, 2)
    point("current", "set-3")
    wait_for_value(running, 3)


def test_data_written_through_a_memory_map_is_read_again(opcl, sandbox):
    source = sandbox.write("k.cl", COPY.replace("MORE", "0"))
    data = np.memmap(sandbox.work / "a.bin", np.int32, "w+", shape=1)
    data[0] = 1
    running = watch(opcl, "k.cl", "--arg", "a=@a.bin")
    wait_for_value(running, 1)
    data[0] = 2
    source.write_text(COPY.replace("MORE", "10"))
    wait_for_value(running, 12)


@pytest.mark.drivers("pocl")
@pytest.mark.parametrize("language", ["c", "python"])
def test_each_exported_source_gets_the_header_beside_it(opcl, sandbox, language):
    sandbox.write("a/k.cl", '#include "config.h"\nint other (void);\n'
                  "kernel void k (global int *out) { out[0] = V; out[1] = other (); }\n")
    sandbox.write("b c/other.cl", '#include "config.h"\nint other (void) { return V; }\n')
    sandbox.write("a/config.h", "#define V 1\n")
    sandbox.write("b c/config.h", "#define V 2\n")
    command = opcl.json("export", "a/k.cl", "b c/other.cl", "--global", "1", "--arg", "out=0,0", "--to", language,
                        "-o", "out")["command"].replace("python3", "/usr/bin/python3")
    subprocess.run(command, shell=True, cwd=sandbox.work / "out", env=sandbox.env, check=True, timeout=120)
    assert np.fromfile(sandbox.work / "out/out.bin", np.int32).tolist() == [1, 2]


@pytest.mark.parametrize("data, flags, pixels", [
    ("@in.png", [], [0, 0, 101, 255]), ("@in.png", ["--scale"], [0, 51, 114, 255]),
    ("@in.npy", [], [0, 51, 114, 255]), ("@in.npy", ["--clamp"], [0, 0, 101, 255]),
])
def test_floats_are_clamped_where_a_picture_is_read(opcl, sandbox, data, flags, pixels):
    sandbox.write("k.cl", "kernel void k (global const float *in, global float *out)\n"
                  "{ int i = get_global_id (0); out[i] = 2 * in[i] - 127 / 255.f; }\n")
    greys = np.array([[0, 51, 114, 255]], np.uint8)
    Image.fromarray(greys).save(sandbox.work / "in.png")
    np.save(sandbox.work / "in.npy", greys / 255)
    opcl("run", "k.cl", "--global", "4", "--arg", f"in={data}", "--arg", "out=zeros:1x4", "--save", "out=out.png",
         *flags, status=0)
    assert np.asarray(Image.open(sandbox.work / "out.png")).tolist() == [pixels]


POINT = "typedef struct { float x, y; } T;"
BODY = "typedef struct { float3 at; float w[2]; int id; } T;"
FLOAT3 = [(("x", "s0"), "f4"), (("y", "s1"), "f4"), (("z", "s2"), "f4"), ("padding0", "f4")]


def read_records(opcl, sandbox, declaration, fields, record, status):
    sandbox.write("k.cl", declaration + "\nkernel void k (global T *v) { }\n")
    np.save(sandbox.work / "v.npy", np.array([record], fields))
    return opcl("run", "k.cl", "--arg", "v=@v.npy", "--save", "v=v.csv", status=status)


@pytest.mark.parametrize("declaration, fields, record, row", [
    (POINT, [("y", "f4"), ("X", "f4")], (1, 2), "2,1"),
    (POINT, "f4,f4", (1, 2), "1,2"),
    ("#define T float3", FLOAT3, (1, 2, 3, 9), "1,2,3"),
    (BODY, [("id", "i4"), ("w", "f4", 2), ("at", FLOAT3)], (6, (4, 5), (1, 2, 3, 9)), "1,2,3,4,5,6"),
    (BODY, [("w", "f8", 2), ("id", "i4"), ("at", "f4", 3)], ((4, 5), 6, (1, 2, 3)), "1,2,3,4,5,6"),
])
def test_fields_go_by_name(opcl, sandbox, declaration, fields, record, row):
    read_records(opcl, sandbox, declaration, fields, record, 0)
    saved = (sandbox.work / "v.csv").read_text().split()[-1]
    assert [float(cell) for cell in saved.split(",")] == [float(cell) for cell in row.split(",")]


def test_names_that_contradict_the_order_are_refused(opcl, sandbox):
    assert 'has no "x"' in read_records(opcl, sandbox, POINT, [("y", "f4"), ("z", "f4")], (1, 2), 2).stderr
    sandbox.write("t.csv", "y,z\n1,2\n")
    assert 'has no "x"' in opcl("run", "k.cl", "--arg", "v=@t.csv", status=2).stderr


def test_packed_bytes_for_a_three_vector_are_explained(opcl, sandbox):
    sandbox.write("k.cl", "kernel void k (global uchar3 *v) { }\n")
    sandbox.write("v.bin", "x" * 27)
    assert "vload3" in opcl("run", "k.cl", "--arg", "v=@v.bin", status=2).stderr
