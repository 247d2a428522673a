"""Uses pyopencl's arrays, reductions, scans and images on each platform, and compares with NumPy."""

import numpy as np
import pyopencl as cl
from pyopencl import array, clmath

TRANSPOSE = """
kernel void transpose(read_only image2d_t in, write_only image2d_t out) {
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    write_imagef(out, at.yx, read_imagef(in, at));
}
"""


def check_arrays(queue):
    values = np.linspace(-3, 3, 1000, dtype=np.float32)
    angles = array.to_device(queue, values)
    np.testing.assert_allclose(clmath.sin(angles).get(), np.sin(values), atol=1e-6)
    numbers = array.to_device(queue, np.arange(1000, dtype=np.int32))
    assert array.sum(numbers).get() == 499500
    np.testing.assert_array_equal(array.cumsum(numbers).get(), np.arange(1000).cumsum())


def check_images(queue):
    texels = np.arange(36, dtype=np.float32).reshape(3, 3, 4)
    source = cl.image_from_array(queue.context, texels, 4)
    target = cl.image_from_array(queue.context, np.zeros_like(texels), 4, mode="w")
    # The second build comes from pyopencl's cache of binaries.
    for _ in range(2):
        program = cl.Program(queue.context, TRANSPOSE).build()
    program.transpose(queue, (3, 3), None, source, target)
    result = np.empty_like(texels)
    cl.enqueue_copy(queue, result, target, origin=(0, 0), region=(3, 3))
    np.testing.assert_array_equal(result, texels.transpose(1, 0, 2))


for platform in sorted(cl.get_platforms(), key=lambda it: it.name.lower()):
    queue = cl.CommandQueue(cl.Context(platform.get_devices()))
    check_arrays(queue)
    check_images(queue)
    print(f"{platform.name}: ok")
