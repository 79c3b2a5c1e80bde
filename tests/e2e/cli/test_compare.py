"""opcl compare."""

import numpy

from support.drivers import MAIN_DRIVER

KERNELS = """
kernel void plain (global const float *in, global float *out) { out[get_global_id (0)] = sin (in[get_global_id (0)]); }
kernel void fast (global const float *in, global float *out)
{ out[get_global_id (0)] = native_sin (in[get_global_id (0)]); }
kernel void copy (global const float *in, global float *out) { out[get_global_id (0)] = in[get_global_id (0)]; }
kernel void slip (global const float *in, global float *to)
{ size_t i = get_global_id (0); to[i] = i == 12345678 || i == 7 && get_global_size (0) == 100 ? in[i] + 0.25f : in[i]; }
kernel void crash (global const float *in, global float *out) { *(volatile global float *) 8 = 1; }
"""


def verdicts(answer):
    return [(row["label"], row["verdict"]) for row in answer["rows"]]


def test_native_sin_is_told_from_sin_and_measured_as_numpy_does(opcl, sandbox):
    sandbox.add_driver("rusticl")
    sandbox.write("k.cl", KERNELS.split("kernel void copy")[0])
    flags = ["k.cl", "-d", "llvmpipe", "--arg", "in=random:4096"]
    for kernel in "plain", "fast":
        opcl("run", *flags, "-k", kernel, "--save", f"out={kernel}.npy", status=0)
    plain, fast = (numpy.load(sandbox.work / f"{kernel}.npy") for kernel in ("plain", "fast"))

    answer = opcl.json("compare", *flags, "-k", "plain", "-k", "fast", "--tolerance", "0ulp", status=1)
    assert verdicts(answer) == [("plain", "reference"), ("fast", "differs")]
    [out] = answer["rows"][1]["buffers"]
    assert out["different"] == numpy.count_nonzero(plain != fast) > 0
    distance = abs(fast.astype(float) - plain)
    for key, values in [("absolute", distance), ("relative", distance / abs(plain)),
                        ("ulp", abs(fast.view("i4") - plain.view("i4")))]:
        assert out[key] == {"amount": values.max(), "index": values.argmax()}
    opcl("compare", *flags, "-k", "plain", "-k", "fast", status=0)


def test_one_wrong_element_in_16_mi_is_found_and_a_crash_is_a_row(opcl, sandbox):
    sandbox.write("k.cl", KERNELS)
    answer = opcl.json("compare", "k.cl", "-k", "crash", "-k", "copy", "-k", "slip", "--arg", f"in=random:{16 << 20}",
                       status=3)
    assert verdicts(answer) == [("crash", "failed"), ("copy", "reference"), ("slip", "differs")]
    assert "crashed the driver" in answer["rows"][0]["error"]["message"]
    [to] = answer["rows"][2]["buffers"]
    assert (to["name"], to["against"], to["different"], to["first"]) == ("to", "out", 1, 12345678)


def test_three_devices_with_oclgrind_share_their_guesses_and_one_that_cannot_build_is_a_row(opcl, sandbox):
    sandbox.add_driver("rusticl")
    sandbox.add_driver("oclgrind")
    sandbox.write("k.cl", "kernel void k (global int *out) { out[get_global_id (0)] = get_local_id (0); }")
    opcl("compare", "k.cl", "-d", "llvmpipe", "-d", MAIN_DRIVER, "-d", "oclgrind", status=0)

    sandbox.write("d.cl", "kernel void k (global double *out) { out[get_global_id (0)] /= 3; }")
    text = opcl("compare", "d.cl", "-d", "llvmpipe", "-d", MAIN_DRIVER, "-d", "oclgrind", status=1).stdout
    assert "d.cl:1:" in text and "failed" in text and "out: All elements are equal." in text


def test_step_that_is_left_out_takes_its_expectation_along(opcl, sandbox):
    sandbox.write("k.cl", KERNELS)
    experiment = ("[buffer in]\ndata=iota:100\n[buffer out]\ndata=zeros:100\nexpect=iota:100\n"
                  "[buffer other]\ndata=zeros:100\nexpect={}\n[step copy]\n[step again]\nkernel=copy\narg.out=other\n")
    for expected, status in [("iota:100", 0), ("zeros:100", 1)]:
        sandbox.write("k.opcl", experiment.format(expected))
        opcl("compare", "k.opcl", "--steps", "copy,again", status=status)


def test_steps_and_files_are_compared_within_the_stated_limits(opcl, sandbox):
    sandbox.write("k.cl", KERNELS)
    experiment = "[buffer in]\ndata=iota:100\n[buffer out]\ndata=zeros:100\n{}\n[step copy]\n[step slip]\narg.to=out\n"
    for limit, flags, status in [("", [], 1), ("mismatches=1%", [], 0), ("mismatches=0.9%", [], 1),
                                 ("tolerance=0.25", [], 0), ("tolerance=0.25", ["--tolerance", "0ulp"], 1),
                                 ("", ["--mismatches", "1%"], 0), ("mismatches=3", [], 2)]:
        sandbox.write("k.opcl", experiment.format(limit))
        opcl("compare", "k.opcl", "--steps", "copy,slip", *flags, status=status)

    sandbox.write("a.opcl", "[buffer x]\ndata=1,2,3\n")
    sandbox.write("a.cl", "kernel void a (global int *x) { x[get_global_id (0)] *= 2; }")
    sandbox.write("b.cl", "kernel void b (global int *x) { x[get_global_id (0)] += 2; }")
    assert "2 of 3 elements differ. The first is x[0]: 3 against 2." in opcl("compare", "a.cl", "b.cl", status=1).stdout
    assert "nothing to compare with" in opcl("compare", "a.cl", "-d", MAIN_DRIVER, status=2).stderr
    assert "no step \"z\"" in opcl("compare", "k.opcl", "--steps", "copy,z", status=2).stderr
