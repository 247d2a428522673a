"""Runs cv2.resize on each job in FOLDER/jobs.json. Job N reads N.in and writes N.out; its size is printed."""

import json
import sys
from pathlib import Path

import cv2
import numpy as np

# OpenCV has no uint, and a nearest resize only moves bits.
ELEMENTS = {"uchar": "u1", "char": "i1", "ushort": "u2", "short": "i2", "uint": "i4", "int": "i4", "float": "f4", "double": "f8"}
INTERPOLATIONS = {"nearest": cv2.INTER_NEAREST, "linear": cv2.INTER_LINEAR}


def main(folder: Path) -> None:
    for number, job in enumerate(json.loads((folder / "jobs.json").read_text())):
        source = np.fromfile(folder / f"{number}.in", ELEMENTS[job["element"]]).reshape(job["shape"])
        fx, fy = job["factors"]
        result = cv2.resize(source, job["size"], fx=fx, fy=fy, interpolation=INTERPOLATIONS[job["interpolation"]])
        result.tofile(folder / f"{number}.out")
        print(f"{result.shape[1]}x{result.shape[0]}")


main(Path(sys.argv[1]))
