"""The peak memory of comparing many large photographs by their content. It needs the network."""

import os
from pathlib import Path

import numpy as np
from PIL import Image

from benchmarks.common import print_table
from benchmarks.streaming import seconds_and_megabytes

COUNT = 5000
DISTINCT = 50  # the others repeat these, so the cache spares the network, though not the decoding
SIZE = (4000, 3000)


def run(folder: Path) -> None:
    os.environ["ROBUSTLENS_CACHE"] = str(folder / "cache")
    photographs = folder / "photographs"
    photographs.mkdir()
    rng = np.random.default_rng(0)
    for index in range(COUNT):
        path = photographs / f"{index}.jpg"
        if index < DISTINCT:
            blotches = Image.fromarray(rng.integers(256, size=(60, 80, 3), dtype=np.uint8))
            blotches.resize(SIZE, Image.Resampling.BICUBIC).save(path, quality=50)
        else:
            path.hardlink_to(photographs / f"{index % DISTINCT}.jpg")
    words: list[str | Path] = ["fit", photographs, "--features", "content", "--suggested"]
    costs = seconds_and_megabytes([*words, "--out", folder / "out"])
    print_table(["Input", "Time (s)", "Peak memory (MB)"], [[f"{COUNT:,} JPEGs of 12 megapixels", *costs]])
