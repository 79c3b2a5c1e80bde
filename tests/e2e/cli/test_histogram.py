import numpy


def test_histogram_agrees_with_numpy_and_refuses_a_bad_count(opcl, sandbox):
    (sandbox.work / "copy.cl").write_text(
        "kernel void copy(global const float *a, global float *b) { b[get_global_id(0)] = a[get_global_id(0)]; }")
    values = numpy.random.default_rng(1).normal(size=5000).astype("f4")
    numpy.save(sandbox.work / "a.npy", values)
    counts, edges = numpy.histogram(values.astype("f8"), 40)

    found = opcl.json("run", "copy.cl", "--arg", "a=@a.npy", "--histogram", "b=40")["buffers"]["b"]["histogram"]
    assert found["counts"] == counts.tolist()
    assert numpy.allclose(found["edges"], edges)

    text = opcl("run", "copy.cl", "--arg", "a=0,1,1,4", "--histogram", "b=2").stdout
    assert f"[0, 2)  3  {'#' * 40}\n[2, 4]  1  {'#' * 14}\n" in text
    assert "1 to 256 bins" in opcl("run", "copy.cl", "--histogram", "b=0", status=2).stderr
