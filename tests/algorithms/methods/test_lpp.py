import numpy as np
import pytest
from scipy import linalg
from scipy.spatial.distance import cdist
from sklearn.neighbors import NearestNeighbors

from algorithms import LPP, LPPL1, LPPMCC
from algorithms.families import lpp_family
from algorithms.numerics.neighbours import nearest
from robustlens.examples import load_example
from tests.samples import angle, near_plane


def dense_graph(X, count=10):
    distances, indices = NearestNeighbors(n_neighbors=count).fit(X).kneighbors()
    S = np.zeros((len(X), len(X)))
    np.put_along_axis(S, indices, np.exp(-(distances**2) / np.median(distances**2)), axis=1)
    return np.maximum(S, S.T)


@pytest.mark.parametrize("n", [12, 1500])
def test_neighbours_are_exact_under_a_large_offset(n):
    X = near_plane(n)
    distances, indices = NearestNeighbors(n_neighbors=10, algorithm="kd_tree").fit(X).kneighbors()
    found, gaps = nearest(X + 1e6, X + 1e6, 10)
    assert np.array_equal(found, indices) and gaps == pytest.approx(distances)


def test_lpp_solves_the_dense_eigenproblem():
    X = near_plane()
    S = dense_graph(X)
    D = np.diag(S.sum(axis=1))
    Z = X - np.average(X, axis=0, weights=np.diag(D))
    values, vectors = linalg.eigh(Z.T @ (D - S) @ Z, Z.T @ D @ Z)
    model = LPP().fit(X)
    assert angle(model.components_, vectors.T[:2]) < 1e-4
    assert model.objective_[-1] == pytest.approx(values[:2].sum())


def test_lpp_l1_reports_the_dense_objective():
    X = near_plane()
    model = LPPL1(n_components=1).fit(X)
    y = model.transform(X)
    assert model.objective_[-1] == pytest.approx(np.sum((1 - dense_graph(X)) * np.abs(y - y.T)) / 2)


def test_literal_lpp_mcc_is_stationary_for_the_dense_correntropy():
    X = near_plane(p=3)
    S = dense_graph(X)
    model = LPPMCC(n_components=1, form="literal").fit(X)

    def lowest(weights):
        return np.linalg.eigh(X.T @ (np.diag(weights.sum(axis=1)) - weights) @ X)[1][:, :1]

    def errors(V):
        return cdist(X @ V, X @ V, "sqeuclidean")

    sigma2 = 2 * np.quantile(errors(lowest(S)), 0.5, weights=S, method="inverted_cdf")
    P = np.exp(-errors(model.components_.T) / (2 * sigma2))
    assert model.objective_[-1] == pytest.approx(2 * sigma2 * np.sum(S * (P - 1)) / S.sum())
    assert angle(model.components_, lowest(S * P).T) < 0.1 and "retains" in model.warnings_[0]


def test_lpp_mcc_uncovers_hidden_clusters_and_ignores_a_disconnected_clump():
    clusters = LPPMCC().fit(load_example("clusters").values)
    assert angle(clusters.components_, np.eye(8)[:2]) < 10 and np.all(np.diff(clusters.objective_) >= 0)
    line = LPPMCC(n_components=1).fit(load_example("clump").values)
    assert angle(line.components_, [1, 0]) < 8 and line.outliers_[200:].all()


@pytest.mark.parametrize("method", [LPP, LPPL1, LPPMCC])
def test_repeated_wide_rows_change_nothing(method):
    X = near_plane(30, 80)
    once = method().fit(X)
    twice = method().fit(np.repeat(X, 2, axis=0), progress=lambda _: None)
    assert twice.components_ == pytest.approx(once.components_)
    assert twice.severity_[1::2] == pytest.approx(once.severity_)


def test_rows_outside_the_subsample_are_judged_too(monkeypatch):
    monkeypatch.setattr(lpp_family, "GRAPH_ROWS", 300)
    model = LPPMCC().fit(near_plane(900, outliers=9))
    assert model.outliers_[:9].all() and len(model.outliers_) == 900 and "sample of 300" in model.warnings_[0]
