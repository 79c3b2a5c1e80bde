"""All that a kernel can take: typedefs, structs, expressions, images and samplers."""

import os
import shutil

import numpy as np
import pytest

from support.paths import BUILD, CASES

NESTED = """
    typedef struct { uchar flag; short2 at; } Inner;
    typedef struct { char tag; Inner inner[2]; double weight; } Outer;
    typedef global Outer *Outers;
    #define T ushort3
    kernel void k (Outer by_value, Outers out, global T *sizes)
    {
      out[0] = by_value;
      out[1].inner[1].at.y += by_value.inner[0].flag;
      sizes[0] = (T) (sizeof (Outer), sizeof (Inner), (global char *) &out->weight - (global char *) out);
    }"""

IMAGES = """
    kernel void line (read_only image1d_t in, sampler_t how, global float *out, float step)
    { out[get_global_id (0)] = read_imagef (in, how, get_global_id (0) * step).x; }
    kernel void flip (read_only image2d_t in, write_only image2d_t out)
    {
      int2 at = (int2) (get_global_id (0), get_global_id (1));
      write_imagef (out, at, read_imagef (in, (int2) (get_image_width (in) - 1 - at.x, at.y)));
    }
    kernel void volume (read_only image3d_t in, global int *out)
    { out[0] = read_imagei (in, (int4) (3, 1, 1, 0)).x; }"""


def run(opcl, source, shown, *specs, flags=(), **options):
    words = [word for spec in specs for word in ("--arg", spec)] + [w for name in shown for w in ("--print", name)]
    buffers = opcl.json("run", source, *flags, *words, **options)["buffers"]
    return [buffers[name]["values"] for name in shown]


def test_padded_struct_has_the_devices_layout(opcl):
    source = CASES / "padded-struct.cl"
    assert run(opcl, source, ["out"], "particles=1,0,0,2,3", "g=10") == [[33]]
    layout = opcl.json("build", source)["kernels"][0]["parameters"][0]["struct"]
    assert (layout["size"], [field["offset"] for field in layout["fields"]]) == (48, [0, 16, 20, 24, 32])
    assert "Particle is 48 bytes" in opcl("build", source, status=0).stdout


def test_nested_structs_by_value_and_from_an_expression(opcl, sandbox):
    out, sizes = run(opcl, sandbox.write("k.cl", NESTED), ["out", "sizes"], "by_value=1,2,3,4,5,6,7,8.5",
                     "out=expr:2:-1, i, 0, 0, 0, n, 40, i / 4.0", "sizes=zeros:1", flags=["--global", "1"])
    assert out == [1, 2, 3, 4, 5, 6, 7, 8.5, -1, 1, 0, 0, 0, 2, 42, 0.25]
    assert sizes == [32, 8, 24]


def test_driver_without_argument_info_gets_it_from_libclang(opcl, sandbox):
    sandbox.remove_drivers()
    sandbox.add_driver("clover")
    assert run(opcl, CASES / "add.cl", ["c"], "a=1,2", "b=10,20") == [[11, 22]]


def test_without_libclang_only_unresolved_types_are_refused(opcl, sandbox, tmp_path):
    for name in ("opcl", "opcl-worker"):
        shutil.copy(BUILD / name, tmp_path)
    opcl.program = tmp_path / "opcl"
    env = {"LD_LIBRARY_PATH": os.fspath(BUILD / "src/opcl"), "OPCL_HELPER_DIR": os.fspath(tmp_path)}
    assert run(opcl, CASES / "add.cl", ["c"], "a=1,2", "b=10,20", env=env) == [[11, 22]]
    assert "Install libclang" in opcl("run", CASES / "padded-struct.cl", status=2, env=env).stderr


def test_expressions_fill_and_judge_even_on_oclgrind(opcl, sandbox):
    source = sandbox.write("k.cl", "kernel void k (global int *a, global half *b, global float3 *c) { a[0] = 7; }")
    flags = ["-d", "oclgrind", "--global", "1", "--expect", "a=expr:24:i==0?7:i/12*100+i/4%3*10+i%4"]
    sandbox.add_driver("oclgrind")
    a, b, c = run(opcl, source, "abc", "a=expr:2x3x4:z*100+y*10+x", "b=expr:3:i-0.5f", "c=expr:2:i,n,-1", flags=flags)
    assert a[1:] == [z * 100 + y * 10 + x for z, y, x in np.ndindex(2, 3, 4)][1:]
    assert (b, c) == ([-0.5, 0.5, 1.5], [0, 2, -1, 1, 2, -1])


@pytest.mark.parametrize("expression, where", [("i + wide", "column 5"), ("i +", "at its end"), ("0; }", "column 2")])
def test_wrong_expression_says_where(opcl, expression, where):
    spec = "a=expr:4:" + expression.replace("}", "}}")
    assert where in opcl("run", CASES / "add.cl", "--arg", spec, status=2).stderr


def test_images_of_each_dimension_and_samplers(opcl, sandbox):
    source = sandbox.write("k.cl", IMAGES)
    ramp = ["in=image:r-float:0,10,20,30", "out=zeros:4"]
    assert run(opcl, source, ["out"], *ramp, "step=2", flags=["-k", "line"]) == [[0, 20, 30, 30]]
    assert run(opcl, source, ["out"], *ramp, "step=0.5", "how=sampler:linear,repeat", flags=["-k", "line"]) \
        == [[15, 15, 15, 15]]
    assert run(opcl, source, ["out"], "in=expr:2x2x4:-i", "out=zeros:1", flags=["-k", "volume"]) == [[-15]]

    np.save(sandbox.work / "grey.npy", np.arange(8, dtype="f4").reshape(2, 4))
    assert run(opcl, source, ["out"], "in=@grey.npy", "out=image:r-float:zeros:2x4", flags=["-k", "flip"]) \
        == [[3, 2, 1, 0, 7, 6, 5, 4]]


def test_picture_keeps_its_pixels_through_images_in_a_loop(opcl, sandbox):
    source = sandbox.write("k.cl", IMAGES)
    flipped = np.arange(24).reshape(2, 3, 4)[:, ::-1].ravel().tolist()
    opcl("run", source, "-k", "flip", "--arg", "in=image:rgba-unorm8:iota:2x3", "--save", "in=in.png", status=0)
    assert run(opcl, source, ["out"], "in=@in.png", flags=["-k", "flip"]) == [flipped]

    loop = sandbox.write("loop.opcl", "[experiment]\nsource=k.cl\n[buffer in]\ndata=@in.png\n[buffer out]\n"
                         "data=zeros:2x3\nimage=rgba-unorm8\n[step flip]\n[loop l]\nsteps=flip\ncount=3\nswap=in;out")
    assert run(opcl, loop, ["in"]) == [flipped]


@pytest.mark.parametrize("spec, advice", [
    ("in=image:rgb-float:zeros:4", "rgba-float"),
    ("in=image:purple:zeros:4", "unorm8"),
    ("in=zeros:2x2", "2 dimensions"),
    ("in=image:r-unorm8:zeros:50000000", "at most"),
    ("how=repeat,pixels", "normalized"),
    ("how=cubic", "nearest"),
])
def test_wrong_image_or_sampler_gets_the_choices(opcl, sandbox, spec, advice):
    assert advice in opcl("run", sandbox.write("k.cl", IMAGES), "-k", "line", "--arg", spec, status=2).stderr


def test_seeded_sample_of_types_gives_numpys_answers(opcl, sandbox):
    """One kernel takes a vector by value and a buffer for each type, and both extremes of each come through."""
    random = np.random.default_rng(5)
    scalars = dict(char="i1", uchar="u1", short="i2", ushort="u2", int="i4", uint="u4", long="i8", ulong="u8",
                   float="f4", double="f8")
    typedefs, parameters, statements, specs, expected = [], [], [], [], []
    for i, (name, code) in enumerate(list(scalars.items()) * 2):
        width, limits = random.choice([1, 2, 3, 4, 8, 16]), (np.finfo if code[0] == "f" else np.iinfo)(code)
        pool = np.array([limits.min, limits.max, 0, 1, 77], dtype=code)
        value, data = random.choice(pool, width), random.choice(pool, (3, width))
        typedefs.append(f"typedef {name}{width if width > 1 else ''} T{i};")
        parameters.append(f"T{i} v{i}, global T{i} *b{i}")
        statements.append(f"b{i}[id] = max (b{i}[id], v{i});")
        specs += [f"{key}{i}={','.join(map(repr, x.ravel().tolist()))}" for key, x in (("v", value), ("b", data))]
        expected.append(np.vstack([data[0], np.maximum(data[1:], value)]).ravel())

    source = sandbox.write("k.cl", f"{' '.join(typedefs)} kernel void k ({', '.join(parameters)})"
                           f"{{ int id = get_global_id (0); {' '.join(statements)} }}")
    found = run(opcl, source, [f"b{i}" for i in range(len(expected))], *specs, flags=["--global", "2", "--offset", "1"])
    for values, answer in zip(found, expected):
        assert np.array(values, dtype=answer.dtype).tolist() == answer.tolist()


def test_program_never_gets_the_cached_binary_of_another(opcl, sandbox, tmp_path):
    env = {"XDG_CACHE_HOME": os.fspath(tmp_path / "cache")}
    for _ in range(2):
        opcl("build", CASES / "add.cl", status=0, env=env)
    for _ in range(3):
        assert opcl.json("build", CASES / "transpose.cl", env=env)["kernels"][0]["name"] == "transpose"


@pytest.mark.parametrize("header", ["y [m],x [m]", "Y(mm),X(mm)", "y/s,x/s"])
def test_columns_with_units_go_by_name(opcl, sandbox, header):
    sandbox.write("k.cl", "typedef struct { float x, y; } P; "
                          "kernel void k (global P *p, global float *o) { *o = p->x; }")
    sandbox.write("p.csv", f"{header}\n1,2\n")
    assert opcl.json("run", "k.cl", "--arg", "p=@p.csv")["buffers"]["o"]["max"] == 2
