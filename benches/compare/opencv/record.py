"""Keeps each program that OpenCV builds, as FOLDER/NAME.cl with its flags in FOLDER/NAME.flags.

usage: record.py DRIVER FOLDER

OpenCV runs on gcnlib's driver, whose compiler is a script that keeps what it is given.
Set OPENCV_OPENCL_CACHE_ENABLE=0, or OpenCV builds nothing that it has built before.
"""

import itertools
import os
import sys
from pathlib import Path

import cv2
import numpy as np

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parents[2] / "driver" / "tests"))
import opencv as tests

PIXELS = {
    "uchar": ("u1", 1),
    "uchar4": ("u1", 4),
    "short4": ("i2", 4),
    "ushort3": ("u2", 3),
    "float": ("f4", 1),
}
# An area resize by a whole factor has a kernel of its own.
RESIZES = {
    "linear": (cv2.INTER_LINEAR, (23, 13)),
    "area": (cv2.INTER_AREA, (11, 7)),
    "area by 2": (cv2.INTER_AREA, (16, 8)),
}


def operations():
    """Those of the driver's test, and resizes of several types of pixel."""
    for name, case in (tests.PLAIN | tests.SHARING | tests.ATOMIC).items():
        yield name, case.operation, [tests.Inputs(cv2.UMat)]
    for pixel, kind in itertools.product(PIXELS, RESIZES):
        element, channels = PIXELS[pixel]
        interpolation, size = RESIZES[kind]
        picture = cv2.UMat(np.zeros((16, 32, channels), element))
        yield f"resize {pixel} {kind}", cv2.resize, [picture, size, None, 0, 0, interpolation]


def main(driver, folder):
    os.environ["OCL_ICD_VENDORS"] = driver
    os.environ["GCNLIB_CLANG"] = str(HERE / "recording-clang")
    os.environ["RECORD_IN"] = folder
    for name, operation, arguments in operations():
        os.environ["RECORD_AS"] = name
        tests.numbers(operation(*arguments))


main(*sys.argv[1:])
