"""Runs OpenCV's operations on a `UMat` and on an array, and compares the results.

OpenCV goes back to its CPU code without a word, so each operation names a kernel that must appear
in the driver's log.
"""

import os
import sys
from collections.abc import Callable
from typing import NamedTuple

import cv2
import numpy as np

WIDTH, HEIGHT = 96, 64


def picture(seed):
    """Waves, two shapes with sharp edges, and noise."""
    y, x = np.mgrid[:HEIGHT, :WIDTH]
    waves = [np.sin(x / (5 + c) + seed) * np.cos(y / (9 - c)) for c in range(3)]
    noise = np.random.RandomState(seed).normal(0, 6, (HEIGHT, WIDTH, 3))
    result = (128 + 70 * np.dstack(waves) + noise).astype(np.uint8)
    cv2.rectangle(result, (12 + seed, 10), (40 + seed, 34), (250, 240, 20), cv2.FILLED)
    cv2.circle(result, (68, 40 + seed), 13, (10, 30, 60), cv2.FILLED)
    return result


class Inputs:
    """The pictures, each passed through `wrap`."""

    def __init__(self, wrap):
        colour = picture(1)
        grey, other = (cv2.cvtColor(picture(it), cv2.COLOR_BGR2GRAY) for it in (1, 2))
        real = grey / np.float32(255)
        self.colour = wrap(colour)
        self.grey = wrap(grey)
        self.other = wrap(other)
        self.real = wrap(real)
        self.signed = wrap(other / np.float32(128) - 1)
        self.double = wrap(real.astype(np.float64))
        # Where a work-group ends with the picture, Canny reads local memory that nothing wrote.
        self.odd = wrap(grey[:-3, :-3].copy())
        self.square = wrap(real[:, :HEIGHT].copy())
        self.patch = wrap(real[8:20, 8:20].copy())


class Case(NamedTuple):
    kernel: str
    # The largest difference allowed in any element. 1 is one step of an 8-bit picture.
    tolerance: float
    operation: Callable


ROTATION = cv2.getRotationMatrix2D((48, 32), 20, 1.1)
TILT = np.array([[1, 0.125, 2], [0, 1, -3], [0.001, 0, 1]])
WEIGHTS = np.arange(25, dtype=np.float32).reshape(5, 5) / 300
DISC = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (7, 7))

# Each work-item computes its own elements.
PLAIN = {
    "add": Case("KF", 0, lambda it: cv2.add(it.grey, it.other)),
    "exp": Case("KF", 1e-6, lambda it: cv2.exp(it.signed)),
    "log of doubles": Case("KF", 1e-14, lambda it: cv2.log(it.double)),
    "pow": Case("KF", 1e-6, lambda it: cv2.pow(it.real, 2.2)),
    "polarToCart": Case("KF", 1e-6, lambda it: cv2.polarToCart(it.real, it.signed)),
    "threshold": Case("threshold", 0, lambda it: cv2.threshold(it.grey, 120, 255, 0)[1]),
    "HSV": Case("RGB2HSV", 0, lambda it: cv2.cvtColor(it.colour, cv2.COLOR_BGR2HSV)),
    "Lab": Case("BGR2Lab", 0, lambda it: cv2.cvtColor(it.colour, cv2.COLOR_BGR2Lab)),
    "resize": Case("resizeLN", 1, lambda it: cv2.resize(it.colour, (141, 83))),
    "warpAffine": Case("warpAffine", 1e-6, lambda it: cv2.warpAffine(it.real, ROTATION, (96, 64))),
    "warpPerspective": Case(
        "warpPerspective", 1e-6, lambda it: cv2.warpPerspective(it.real, TILT, (96, 64))
    ),
    "bilateralFilter": Case("bilateral", 1, lambda it: cv2.bilateralFilter(it.grey, 5, 30, 3)),
}

# The work-items of a group meet in local memory, at barriers.
SHARING = {
    "transpose": Case("transpose", 0, lambda it: cv2.transpose(it.colour)),
    "blur": Case("boxFilter", 1, lambda it: cv2.blur(it.colour, (7, 7))),
    "GaussianBlur": Case("row_filter", 1e-6, lambda it: cv2.GaussianBlur(it.real, (9, 9), 2)),
    "Sobel": Case("row_filter_C1_D0", 0, lambda it: cv2.Sobel(it.grey, cv2.CV_32F, 1, 0)),
    "filter2D": Case("filter2D", 1e-6, lambda it: cv2.filter2D(it.real, -1, WEIGHTS)),
    "medianBlur": Case("medianFilter5", 0, lambda it: cv2.medianBlur(it.grey, 5)),
    "erode": Case("morph", 0, lambda it: cv2.erode(it.grey, DISC)),
    "pyrDown": Case("pyrDown", 1e-6, lambda it: cv2.pyrDown(it.real)),
    "pyrUp": Case("pyrUp_unrolled", 1e-6, lambda it: cv2.pyrUp(it.real)),
    "integral": Case("integral_sum_cols", 0, lambda it: cv2.integral(it.grey)),
    "sum": Case("reduce", 0, lambda it: cv2.sumElems(it.colour)),
    "meanStdDev": Case("meanStdDev", 1e-9, lambda it: cv2.meanStdDev(it.double, mask=it.other)),
    "minMaxLoc": Case("minmaxloc", 0, lambda it: cv2.minMaxLoc(it.signed)),
    "gemm": Case(
        "gemm", 1e-4, lambda it: cv2.gemm(it.real, it.signed, 1, it.square, 2, flags=cv2.GEMM_2_T)
    ),
    "dft": Case(
        "fft_multi_radix_rows", 1e-3, lambda it: cv2.dft(it.signed, flags=cv2.DFT_COMPLEX_OUTPUT)
    ),
    "cornerHarris": Case("corner", 1e-6, lambda it: cv2.cornerHarris(it.grey, 3, 3, 0.04)),
    "matchTemplate": Case(
        "matchTemplate_Naive_CCORR", 1e-4, lambda it: cv2.matchTemplate(it.real, it.patch, 2)
    ),
}

# These also use atomics.
ATOMIC = {
    "equalizeHist": Case("calculate_histogram", 0, lambda it: cv2.equalizeHist(it.grey)),
    "CLAHE": Case("calcLut", 1, lambda it: cv2.createCLAHE(4, (4, 4)).apply(it.grey)),
    "Canny": Case("stage2_hysteresis", 0, lambda it: cv2.Canny(it.odd, 80, 200)),
    "FAST": Case("FAST_findKeypoints", 0, lambda it: corners(it.grey)),
}


def corners(grey):
    """The kernel appends them in any order."""
    return sorted(it.pt for it in cv2.FastFeatureDetector_create(15).detect(grey))


def numbers(result):
    """All that an operation has returned, in one row."""
    if isinstance(result, (tuple, list)):
        return np.concatenate([numbers(part) for part in result])
    array = result.get() if isinstance(result, cv2.UMat) else result
    return np.asarray(array, np.float64).ravel()


def passes(name, case, log):
    cv2.ocl.setUseOpenCL(False)
    expected = numbers(case.operation(Inputs(np.asarray)))
    cv2.ocl.setUseOpenCL(True)
    actual = numbers(case.operation(Inputs(cv2.UMat)))
    launches = [line.split() for line in log.readlines()]
    kernels = [words[0] for words in launches]
    faults = sum(words[-1] != "ok" for words in launches)
    difference = np.abs(actual - expected).max() if actual.shape == expected.shape else np.inf
    is_right = case.kernel in kernels and faults == 0 and difference <= case.tolerance
    verdict = "ok" if is_right else "FAILED"
    print(f"{name}: {verdict}, off by {difference:.2g}, {faults} faults in {kernels}")
    return is_right


def main():
    with open(os.environ["GCNLIB_LOG"], "w+") as log:
        cases = PLAIN | SHARING | ATOMIC
        results = [passes(name, case, log) for name, case in cases.items()]
    sys.exit(0 if all(results) else 1)


if __name__ == "__main__":
    main()
