"""Fit a matrix of doubles with robpy. It runs in an environment of its own, and imports nothing of ours."""

import sys
import time
import warnings
from pathlib import Path

import numpy as np
from robpy.pca import ROBPCA

folder = Path(sys.argv[1])
(n, p, k) = map(int, sys.argv[3:])
X = np.fromfile(folder / "X").reshape(n, p)
warnings.simplefilter("ignore")
times: list[float] = []
while len(times) < 3 and sum(times) < 8:
    start = time.perf_counter()
    model = ROBPCA(n_components=k, random_seed=0).fit(X)
    times.append(time.perf_counter() - start)
np.array(min(times)).tofile(folder / "seconds")
np.asarray(model.components_, dtype=float).T.tofile(folder / "components")
