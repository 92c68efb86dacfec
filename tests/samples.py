"""Data whose right answer is known from how they are made."""

import numpy as np
import pandas as pd
from scipy.linalg import subspace_angles

from robustlens.data.dataset import Dataset
from robustlens.data.table import Table, text_array


def angle(a, b):
    return np.degrees(subspace_angles(np.atleast_2d(a).T, np.atleast_2d(b).T).max())


def near_plane(n=200, p=6, outliers=0, seed=0):
    """Rows near the plane of the first two axes. The first `outliers` lie far along the third."""
    X = np.random.default_rng(seed).normal(size=(n, p)) * np.r_[5, 3, np.full(p - 2, 0.3)]
    X[:outliers, 2] += 30
    return X


def assay():
    """Two factors drive five elements. R12 has too much Mg, and R30 lies far along a factor."""
    rng = np.random.default_rng(3)
    factors = rng.uniform(-1.7, 1.7, size=(50, 2))
    factors[29] = 8, 0
    pattern = np.array([[1, 0.7, -0.6, 0.3, 0.8], [0.3, -0.7, 0.8, 1, 0.5]])
    values = (factors @ pattern + rng.uniform(-0.1, 0.1, size=(50, 5))) * [2, 30, 0.1, 5, 100]
    table = pd.DataFrame(values + np.array([40, 500, 3, 60, 4000]), columns=["Na", "Mg", "K", "Ca", "Si"])
    table.loc[11, "Mg"] += 100
    table.insert(0, "kiln", ["Mérida", "Århus"] * 25)
    table.insert(0, "sample", [f"R{index:02}" for index in range(1, 51)])
    return table.round(3)


def spectra(n=40, seed=0):
    """Mixtures of two peaks. The first three samples hold a third peak, at 700."""
    rng = np.random.default_rng(seed)
    axis = np.arange(400, 800, 4)
    peaks = np.exp(-(((axis - np.array([[480], [580], [700]])) / 18) ** 2))
    amounts = np.c_[rng.uniform(1, 2, (n, 2)), np.arange(n) < 3]
    table = pd.DataFrame(amounts @ peaks + 0.005 * rng.normal(size=(n, len(axis))), columns=axis.astype(str))
    table.insert(0, "sample", [f"T{index + 1:02}" for index in range(n)])
    return table


def dataset_of(frame, image_shape=None):
    frame = pd.DataFrame(frame).rename(columns=lambda name: name if isinstance(name, str) else f"x{name}")
    numeric = frame.select_dtypes("number")
    table = Table(
        name="test",
        columns=tuple(frame),
        numeric=tuple(numeric),
        numbers=np.ascontiguousarray(numeric, dtype=float),
        text={name: text_array(frame[name]) for name in frame if name not in numeric},
        image_shape=image_shape,
    )
    return Dataset.of(table)
