"""Our methods beside rrcov, robpy and scikit-learn, on the same data. The answers must agree."""

import shutil
import subprocess
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

import numpy as np
from scipy.linalg import subspace_angles
from sklearn.decomposition import PCA
from sklearn.neighbors import NearestNeighbors

from algorithms import METHODS
from algorithms.families.base import Estimator
from algorithms.numerics.arrays import Array
from algorithms.numerics.univariate import mad
from benchmarks.common import K, contaminated, print_table, seconds

HERE = Path(__file__).parent
ROBPY = ["uv", "run", "--quiet", "--isolated", "--no-project", "--with", "robpy==0.0.6", "python"]
# The command that shows whether a peer is there, and the one that runs it.
PEERS = {
    "rrcov": (["Rscript", "-e", "library(rrcov)"], ["Rscript", str(HERE / "rrcov_fit.R")]),
    "robpy": ([*ROBPY, "-c", "import robpy"], [*ROBPY, str(HERE / "robpy_fit.py")]),
}
ROBPCA_SHAPES = (1_000, 50), (10_000, 50), (100_000, 50), (200, 10_000), (2_000, 1_000)
SPARE_DEGREES = 0.5


@dataclass(frozen=True)
class Answer:
    seconds: float
    components: Array
    flags: Array | None = None
    subset: Array | None = None


@cache
def is_present(peer: str) -> bool:
    probe = PEERS[peer][0]
    return bool(shutil.which(probe[0])) and subprocess.run(probe, capture_output=True).returncode == 0


def ask(peer: str, job: str, X: Array, folder: Path) -> Answer | None:
    if not is_present(peer):
        return None
    X.tofile(folder / "X")
    subprocess.run(
        [*PEERS[peer][1], str(folder), job, *map(str, (*X.shape, K))], check=True, capture_output=True
    )
    found = {}
    for path in folder.iterdir():
        found[path.name] = np.fromfile(path)
        path.unlink()
    marks = {name: found[name] > 0 for name in ("flags", "subset") if name in found}
    return Answer(float(found["seconds"][0]), found["components"].reshape(K, -1), **marks)


def timed(key: str, X: Array) -> tuple[Estimator, float]:
    model = METHODS[key](n_components=K)
    return model, seconds(partial(model.fit, X), 5)


def angle(first: Array, second: Array) -> float:
    return float(np.degrees(subspace_angles(first.T, second.T).max()))


def clean_components(X: Array) -> Array:
    """What a robust fit should find: classical PCA without the planted outliers."""
    return PCA(K, random_state=0).fit(X[len(X) // 10 :]).components_


def shape(X: Array) -> str:
    return f"{len(X):,} × {X.shape[1]:,}"


def robpca(folder: Path, n: int, p: int) -> list[object]:
    X = contaminated(n, p)
    (model, ours) = timed("robpca", X)
    answers = [ask(peer, "robpca", X, folder) for peer in PEERS]
    assert model.outliers_[: n // 10].all(), "a planted outlier was missed"
    clean = clean_components(X)
    ours_off = angle(model.components_, clean)
    present = [each for each in answers if each]
    assert all(ours_off < angle(each.components, clean) + SPARE_DEGREES for each in present), (
        "a peer is closer"
    )
    return [
        shape(X),
        ours,
        *(each.seconds if each else "absent" for each in answers),
        f"{min(each.seconds for each in present) / ours:.0f} ×" if present else "",
        " / ".join(
            [f"{ours_off:.2f}", *(f"{angle(a.components, clean):.2f}" if a else "–" for a in answers)]
        ),
        f"{np.mean(answers[0].flags == model.outliers_):.1%}" if answers[0] else "",
    ]


def other_method(folder: Path, key: str, n: int) -> list[object]:
    X = contaminated(n, 50)
    (model, ours) = timed(key, X)
    answer = ask("rrcov", key, X, folder)
    if not answer:
        return [model.title, shape(X), ours, "absent", "", ""]
    if key == "mcd-pca":
        theirs = np.linalg.slogdet(np.cov(X[answer.subset].T, bias=True))[1]
        assert model.objective_[-1] <= theirs + 1e-3, "the determinant is worse"
        quality = f"log determinant {model.objective_[-1]:.4f}, against {theirs:.4f}"
    else:
        share = mad(model.components_ @ X.T).sum() / mad(answer.components @ X.T).sum()
        assert share >= 0.98, "the spread is worse"
        quality = f"{share:.1%} of its spread"
    return [model.title, shape(X), ours, answer.seconds, f"{answer.seconds / ours:.0f} ×", quality]


def beside_scikit_learn(key: str, n: int) -> list[object]:
    X = contaminated(n, 50)
    model, ours = timed(key, X)
    if key == "robpca":
        name = "classical PCA"
        theirs = seconds(partial(PCA(K).fit_transform, X))
        assert angle(model.components_, clean_components(X)) < 0.1, "it differs from PCA of the clean rows"
    else:
        search = NearestNeighbors(n_neighbors=10, algorithm="brute").fit(X)
        name = "neighbour search"
        theirs = seconds(search.kneighbors)
        assert np.allclose(model.fit_.distances[:, 1], search.kneighbors()[0].mean(axis=1)), (
            "other neighbours"
        )
    return [model.title, shape(X), name, f"{ours / theirs:.1f} ×"]


def run(folder: Path) -> None:
    print_table(
        [
            "ROBPCA",
            "Ours (s)",
            "rrcov (s)",
            "robpy (s)",
            "Lead over the faster",
            "Degrees off: ours / rrcov / robpy",
            "Flags as rrcov's",
        ],
        (robpca(folder, *each) for each in ROBPCA_SHAPES),
    )
    print_table(
        ["Method", "Data", "Ours (s)", "rrcov (s)", "Lead", "Answer"],
        (
            other_method(folder, *each)
            for each in (("mcd-pca", 10_000), ("mcd-pca", 100_000), ("pp-pca", 10_000))
        ),
    )
    print_table(
        ["Method", "Data", "scikit-learn's", "Ours takes"],
        (
            beside_scikit_learn(*each)
            for each in (("robpca", 1_000_000), ("lpp", 10_000), ("lpp-mcc", 10_000))
        ),
    )
