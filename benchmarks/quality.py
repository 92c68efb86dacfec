"""False alarms, recall and average precision on labelled sets: .npz files of X, and y = 1 for outliers."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
from sklearn.ensemble import IsolationForest
from sklearn.metrics import average_precision_score
from sklearn.neighbors import NearestNeighbors
from sklearn.preprocessing import StandardScaler

import robustlens
from algorithms.numerics.arrays import Array
from benchmarks.common import print_table

NEIGHBOURS = 10
RISK = 0.05

# Each gives a score for every row that it judges, and whether the row is flagged.
Screen = Callable[[Array], tuple[Array, Array]]
Monitor = Callable[[Array, Array], tuple[Array, Array]]


def screen(X: Array, suggested: bool) -> tuple[Array, Array]:
    samples = robustlens.fit(X, suggested=suggested).samples
    return samples.severity.to_numpy(), samples.outlier.to_numpy()


def screen_by_forest(X: Array) -> tuple[Array, Array]:
    odd = -IsolationForest(random_state=0).fit(X).decision_function(X)
    return odd, odd > 0


def screen_by_neighbours(X: Array) -> tuple[Array, Array]:
    """The distance has no cutoff of its own, so it gets Tukey's fence."""
    odd = (
        NearestNeighbors(n_neighbors=NEIGHBOURS)
        .fit(StandardScaler().fit_transform(X))
        .kneighbors()[0]
        .mean(axis=1)
    )
    low, high = np.quantile(odd, [0.25, 0.75])
    return odd, odd > high + 1.5 * (high - low)


def monitor(known: Array, new: Array, suggested: bool) -> tuple[Array, Array]:
    samples = robustlens.fit(known, known_good=True, suggested=suggested).score(new).samples
    return samples.severity.to_numpy(), samples.outlier.to_numpy()


def monitor_by_forest(known: Array, new: Array) -> tuple[Array, Array]:
    forest = IsolationForest(random_state=0).fit(known)
    odd = -forest.score_samples(new)
    return odd, odd > np.quantile(-forest.score_samples(known), 1 - RISK)


def monitor_by_neighbours(known: Array, new: Array) -> tuple[Array, Array]:
    scaler = StandardScaler().fit(known)
    search = NearestNeighbors(n_neighbors=NEIGHBOURS).fit(scaler.transform(known))
    odd = search.kneighbors(scaler.transform(new))[0].mean(axis=1)
    return odd, odd > np.quantile(search.kneighbors()[0].mean(axis=1), 1 - RISK)


SCREENS: dict[str, Screen] = {
    "Textbook settings": partial(screen, suggested=False),
    "Suggested settings": partial(screen, suggested=True),
    "Isolation Forest": screen_by_forest,
    "Nearest neighbours": screen_by_neighbours,
}
MONITORS: dict[str, Monitor] = {
    "Default method": partial(monitor, suggested=False),
    "Suggested method": partial(monitor, suggested=True),
    "Isolation Forest": monitor_by_forest,
    "Nearest neighbours": monitor_by_neighbours,
}


def screening(judge: Screen, X: Array, odd: Array) -> list[float]:
    """False alarms are counted in a run without the outliers."""
    scores, flagged = judge(X)
    return [judge(X[~odd])[1].mean(), flagged[odd].mean(), average_precision_score(odd, scores)]


def monitoring(judge: Monitor, X: Array, odd: Array) -> list[float]:
    """Two thirds of the good rows are known. The others, and the outliers, are new."""
    good = np.random.default_rng(0).permutation(X[~odd])
    known, later = np.split(good, [len(good) * 2 // 3])
    scores, flagged = judge(known, np.vstack([later, X[odd]]))
    truth = np.arange(len(scores)) >= len(later)
    return [flagged[~truth].mean(), flagged[truth].mean(), average_precision_score(truth, scores)]


def run(folder: Path) -> None:
    files = {path.stem: np.load(path) for path in sorted(folder.glob("*.npz"))}
    if not files:
        raise SystemExit(f"There are no .npz files in {folder}.")
    sets = [(file["X"].astype(float), file["y"].ravel() == 1) for file in files.values()]
    screened = {name: [screening(judge, *each) for each in sets] for name, judge in SCREENS.items()}
    monitored = {name: [monitoring(judge, *each) for each in sets] for name, judge in MONITORS.items()}
    for title, found in (("Screening", screened), ("Known good", monitored)):
        print_table(
            [f"{title}: false alarms / recall / average precision", *found],
            (
                [name, *(" / ".join(_texts(rows[index])) for rows in found.values())]
                for index, name in enumerate(files)
            ),
        )
        print_table(
            [f"{title}, mean of {len(sets)} sets", "False alarms", "Recall", "Average precision"],
            ([name, *_texts(np.mean(rows, axis=0).tolist())] for name, rows in found.items()),
        )


def _texts(figures: list[float]) -> list[str]:
    alarms, recall, precision = figures
    return [f"{alarms:.1%}", f"{recall:.2f}", f"{precision:.2f}"]
