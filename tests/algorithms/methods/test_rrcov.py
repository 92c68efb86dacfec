"""Figures from R's rrcov (Todorov and Filzmoser 2009), on the bundled examples. Rows count from 1, as in R.

Glass, unscaled, by rrcov 1.7-7: `PcaClassic(x, k=3)` and `PcaHubert(x, k=3, alpha=0.7, mcd=FALSE)`.
Wine, after `scale(x[, -1])`, by rrcov 1.7-2: the same calls, with `alpha=0.75`.
"""

import numpy as np
import pandas as pd
import pytest

from algorithms import PCA, ROBPCA
from resources import FOLDER


@pytest.fixture(scope="module")
def glass():
    return pd.read_csv(FOLDER / "examples" / "glass.csv")


@pytest.fixture(scope="module")
def wine():
    X = pd.read_csv(FOLDER / "examples" / "wine.csv").drop(columns="cultivar")
    return (X - X.mean()) / X.std()


def flagged(model):
    return (np.flatnonzero(model.outliers_) + 1).tolist()


def test_classical_pca_of_glass(glass):
    model = PCA(n_components=3).fit(glass)
    assert model.explained_variance_ == pytest.approx([18337266.46, 3697174.254, 3405171.426], rel=1e-8)
    assert flagged(model) == [22, 23, 24, 28, 30, 58, 59, 60, 62, 63, 74, 75, 76, 126, 127, 129]


def test_robpca_of_glass(glass):
    model = ROBPCA(n_components=3, alpha=0.7).fit(glass)
    assert model.explained_variance_ == pytest.approx([4967848, 2257483, 1004820], rel=0.01)
    assert flagged(model) == [22, 23, 30, 57, 58, 59, 60, 61, 62, 63, 74, 75, 76, *range(143, 181)]


def test_classical_pca_of_wine(wine):
    model = PCA(n_components=3).fit(wine)
    assert model.explained_variance_ == pytest.approx([4.70585025, 2.49697373, 1.44607197])
    assert model.fit_.judge.limits.cutoffs == pytest.approx([3.05751592, 3.36697215])
    assert model.fit_.distances[:3, 0] == pytest.approx([1.78134938, 1.97475072, 1.55758406])
    assert model.fit_.distances[:3, 1] == pytest.approx([1.69564843, 1.53032677, 1.62985585])
    assert flagged(model) == [26, 60, 61, 70, 79, 96, 97, 111, 122, 124, 125, 159, 160]


def test_robpca_of_wine(wine):
    """The flags are the same. The eigenvalues are 2 to 7% lower than rrcov's."""
    model = ROBPCA(n_components=3, alpha=0.75).fit(wine)
    assert model.explained_variance_ == pytest.approx([5.544142, 2.865851, 0.964669], rel=0.07)
    assert model.fit_.judge.limits.cutoffs == pytest.approx([3.057516, 2.843960], rel=0.005)
    assert flagged(model) == [
        *(14, 26, 40, 60, 61, 69, 70, 72, 74, 79, 96, 97),
        *(100, 111, 122, 124, 125, 128, 131, 151, 152, 153, 159, 160),
    ]
