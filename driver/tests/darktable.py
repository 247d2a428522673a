"""Exports a picture with darktable-cli, with OpenCL and without, and compares the results.

With --software-images it compares gfx942 with gfx1100 instead.

darktable goes back to its CPU code without a word, so each module lists launches that must be in the
driver's log. All that darktable writes goes to the working folder, which must be empty.
"""

import os
import struct
import subprocess
import sys
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import numpy as np

WIDTH, HEIGHT = 96, 64

# In any channel, where white is 1. Most of what differs comes from darktable's CPU code, which
# approximates the cube root on each way into Lab.
TOLERANCE = 2e-4


class Module(NamedTuple):
    name: str
    version: int
    # The fields of its C structure. Each is an `int` or a `float`.
    settings: tuple
    launches: dict


# Only modules whose kernels do what their CPU code does. Others, such as `sharpen` and `bloom`,
# treat the border differently or blur in another way.
MODULES = [
    # Half a stop brighter.
    Module("exposure", 6, (0, 0.0, 0.5, 50.0, -4.0, 0), {"exposure": 1}),
    # Local contrast on a bilateral grid. `splat` sums in local memory, and then with atomics.
    Module("bilat", 3, (0, 20.0, 8.0, 0.5, 0.5), {"splat": 1, "blur_line": 2, "slice": 1}),
    # Shadows and highlights. The blur transposes tiles in local memory.
    Module(
        "shadhi",
        5,
        (0, 10.0, 50.0, 0.0, -50.0, 0.0, 50.0, 100.0, 50.0, 127, 1e-6, 0),
        {"gaussian_column_4c": 2, "gaussian_transpose_4c": 2, "shadows_highlights_mix": 1},
    ),
    # Drago's tone mapping. The maximum is a reduction with barriers in a loop.
    Module(
        "globaltonemap",
        3,
        (2, 0.85, 100.0, 0.0),
        {"pixelmax_first": 1, "pixelmax_second": 1, "global_tonemap_drago": 1},
    ),
    # Haze removal, with a guided filter.
    Module("hazeremoval", 1, (0.2, 0.2), {"guided_filter_solve": 1, "hazeremoval_dehaze": 1}),
    # Saturation, of the mid-tones most.
    Module("velvia", 2, (25.0, 1.0), {"velvia": 1}),
    # A graduated density filter, turned by 20 degrees.
    Module("graduatednd", 1, (1.0, 0.0, 20.0, 50.0, 0.0, 0.0), {"graduatedndp": 1}),
]


def picture():
    """Linear RGB: waves, a bright box and a dark one, and noise."""
    y, x = np.mgrid[:HEIGHT, :WIDTH]
    waves = [np.sin(x / (5 + c)) * np.cos(y / (9 - c)) for c in range(3)]
    noise = np.random.RandomState(1).normal(0, 0.01, (HEIGHT, WIDTH, 3))
    result = 0.3 + 0.15 * np.dstack(waves)
    result[10:30, 12:40] = (0.9, 0.85, 0.7)
    result[36:56, 60:84] = (0.05, 0.06, 0.1)
    return (result + noise).astype("<f4")


def write_pfm(path, pixels):
    path.write_bytes(f"PF\n{WIDTH} {HEIGHT}\n-1.0\n".encode() + pixels.tobytes())


def read_pfm(path):
    *_, pixels = path.read_bytes().split(b"\n", 3)
    return np.frombuffer(pixels, "<f4")


def packed(settings):
    return b"".join(struct.pack("<f" if isinstance(it, float) else "<i", it) for it in settings)


def history(modules):
    steps = "".join(
        f"""<rdf:li darktable:num="{index}" darktable:operation="{module.name}"
            darktable:enabled="1" darktable:modversion="{module.version}"
            darktable:params="{packed(module.settings).hex()}"/>"""
        for index, module in enumerate(modules)
    )
    return f"""<?xml version="1.0" encoding="UTF-8"?>
    <x:xmpmeta xmlns:x="adobe:ns:meta/">
      <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
        <rdf:Description rdf:about="" xmlns:darktable="http://darktable.sf.net/"
            darktable:xmp_version="5" darktable:iop_order_version="2"
            darktable:auto_presets_applied="1" darktable:history_end="{len(modules)}">
          <darktable:history><rdf:Seq>{steps}</rdf:Seq></darktable:history>
        </rdf:Description>
      </rdf:RDF>
    </x:xmpmeta>"""


def export(folder, name, environment):
    """The exported picture, and what darktable has said. With no GPU it uses its CPU code."""
    gpu = environment.get("GCNLIB_GPU")
    settings = [
        f"opencl={'true' if gpu else 'false'}",
        # darktable would time the device on a large picture, and drop it for being slow. The last
        # but one of the device's numbers is such a time, and the others are the defaults.
        "opencl_checksum=OFF",
        "dt_cpubenchmark=1",
        f"cldevice_v4_gcnlibcpumodelof{gpu}=0 250 0 16 16 128 0 0 1.0 0",
    ]
    command = ["darktable-cli", "picture.pfm", "history.xmp", name, "--core", "-d", "perf"]
    command += ["--configdir", folder, "--cachedir", folder, "--tmpdir", folder]
    command += ["--library", ":memory:"]
    command += [word for setting in settings for word in ("--conf", setting)]
    said = subprocess.check_output(
        command, stderr=subprocess.STDOUT, text=True, env=os.environ | environment
    )
    return read_pfm(folder / name), said


def export_on(folder, gpu, **environment):
    """The picture that the modules' kernels make on the model of `gpu`."""
    log = folder / f"{gpu}.log"
    environment |= {"GCNLIB_GPU": gpu, "GCNLIB_LOG": str(log)}
    pixels, said = export(folder, f"{gpu}.pfm", environment)
    print(said)
    assert "gcnlib:" not in said, "the driver has reported a fault"
    assert "on CPU" not in said, "a module has gone back to the CPU"

    lines = log.read_text().splitlines()
    launches = Counter(line.split()[0] for line in lines if line.endswith(" ok"))
    print(f"{launches.total()} launches on {gpu}: {dict(launches)}")
    for module in MODULES:
        counts = {kernel: launches[kernel] for kernel in module.launches}
        assert counts == module.launches, f"{module.name} has launched {counts}"
    return pixels


def compare(actual, expected, tolerance):
    # Two blank pictures would agree too.
    assert expected.size == WIDTH * HEIGHT * 3 and expected.std() > 0.1
    difference = np.abs(actual - expected).max()
    print(f"off by {difference:.2g}")
    assert difference <= tolerance


def main():
    folder = Path.cwd()
    write_pfm(folder / "picture.pfm", picture())
    (folder / "history.xmp").write_text(history(MODULES))
    if "--software-images" in sys.argv:
        # With waves of one size, the atomic sums of `splat` are taken in one order.
        expected = export_on(folder, "gfx1100", GCNLIB_WAVE="64")
        compare(export_on(folder, "gfx942", GCNLIB_SOFTWARE_IMAGES="1"), expected, 0)
    else:
        expected, _ = export(folder, "cpu.pfm", {})
        compare(export_on(folder, "gfx1100"), expected, TOLERANCE)


main()
