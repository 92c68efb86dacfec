"""Classical against robust standardisation before ROBPCA (Bulut, Öner and Sözen, section 3)."""

from dataclasses import dataclass, replace
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from algorithms.params import param, validate
from algorithms.progress import Callback, Reporter
from robustlens.analysis.fitting import execute
from robustlens.data.dataset import Dataset
from robustlens.data.table import table_of
from robustlens.plots.spec import BLUE, GREY, ORANGE, Bars, Dots, Layer, Plot, Style
from robustlens.recipe import Recipe
from robustlens.results.run import Run
from robustlens.studies.findings import Findings

SCALES = {"classical": ORANGE, "robust": BLUE}
BAD_LEVERAGE = 3
# By p: the variances, the outliers' shift by variable, and the number of components.
POPULATIONS = {
    5: (np.array([16, 8, 4, 2, 1.0]), {5: 15}, 3),
    75: (np.r_[100, 80, 75, np.geomspace(60, 0.2, 69), 0.15, 0.10, 0.05], {38: 60, 75: 60}, 10),
}
OUTLIER_SHRINKAGE = 15
# Tables 1 and 2, in %: classical and robust.
PUBLISHED_EVR = {
    (5, 20, 0.0): (83.61, 84.57), (5, 20, 0.1): (90.31, 84.74),
    (5, 50, 0.0): (76.03, 77.03), (5, 50, 0.1): (84.14, 77.66),
    (75, 20, 0.0): (79.82, 81.06), (75, 20, 0.1): (81.19, 81.21),
    (75, 50, 0.0): (52.54, 53.61), (75, 50, 0.1): (55.30, 53.98),
}  # fmt: skip
PUBLISHED_ODR = {
    (5, 20, 0.1): (12.5, 89.0),
    (5, 50, 0.1): (2.8, 81.6),
    (75, 20, 0.1): (0.0, 89.0),
    (75, 50, 0.1): (0.0, 100.0),
}


class Design(NamedTuple):
    p: int
    n: int
    contamination: float

    @property
    def outliers(self) -> int:
        return round(self.n * self.contamination)

    def __str__(self) -> str:
        return f"p = {self.p}, n = {self.n}, {self.contamination:.0%} outliers"


@dataclass(frozen=True, kw_only=True)
class Standardization:
    title = "Standardisation study"
    about = (
        "Bulut, Öner and Sözen's Tables 1 and 2. EVR is the explained variance. ODR is the share of planted "
        "outliers called bad leverage points; “any flag” counts every kind of flag. All are in %."
    )

    small_n: int = param("Small n", default=20, low=15, high=2000, help="Samples in the smaller data sets.")
    large_n: int = param("Large n", default=50, low=15, high=2000, help="Samples in the larger data sets.")
    contamination: float = param("Contamination", default=0.1, low=0.01, high=0.45, help="Share of outliers.")
    repeats: int = param("Repeats", default=100, low=1, high=10_000, help="Data sets for each figure.")
    seed: int = param("Seed", default=0, low=0, high=2**31 - 1, help="The same seed gives the same data.")

    def designs(self) -> list[Design]:
        sizes = sorted({self.small_n, self.large_n})
        return [Design(*each) for each in product(POPULATIONS, sizes, (0.0, self.contamination))]

    def simulate(self, design: Design, repeat: int) -> Dataset:
        """Eq. 14. The last rows are the outliers."""
        variances, shifts, _ = POPULATIONS[design.p]
        rng = np.random.default_rng([self.seed, design.p, design.n, design.outliers, repeat])
        X = rng.normal(size=(design.n, design.p)) * np.sqrt(variances)
        planted = np.arange(design.n) >= design.n - design.outliers
        X[planted] /= np.sqrt(OUTLIER_SHRINKAGE)
        for variable, shift in shifts.items():
            X[planted, variable - 1] += shift
        table = table_of(X, planted=np.where(planted, "outlier", "clean").tolist())
        return Dataset.of(replace(table, name=f"Simulation {repeat + 1}: {design}"))

    def analyse(self, design: Design, repeat: int, record: bool = True) -> list[Run]:
        """One data set under each standardisation: the paper's Figure 2."""
        dataset = self.simulate(design, repeat)
        parameters = {"n_components": POPULATIONS[design.p][2], "n_directions": 250}
        return [
            execute(dataset, Recipe(parameters=parameters, scale=scale), record=record) for scale in SCALES
        ]

    def run(self, progress: Callback | None = None) -> Findings:
        validate(self)
        reporter = Reporter(progress)
        designs = self.designs()
        rows = []
        reporter.stage("Simulating")
        for index, design in enumerate(designs):
            figures = []
            for repeat in range(self.repeats):
                reporter.step(index * self.repeats + repeat, len(designs) * self.repeats)
                figures.append([_figures(run, design) for run in self.analyse(design, repeat, record=False)])
            rows += [_row(design, side, means) for side, means in enumerate(100 * np.mean(figures, axis=0))]
        spoiled = [row for row in rows if row["contamination"]]
        plots = {
            "detection": _plot(spoiled, "odr", "Outliers called bad leverage points", "ODR (%)"),
            "explained": _plot(spoiled, "evr", "Explained variance, with outliers", "EVR (%)"),
        }
        return Findings(rows, plots)


def _figures(run: Run, design: Design) -> list[float]:
    clean, planted = np.split(run.verdicts, [design.n - design.outliers])
    found = [np.count_nonzero(hits) / max(len(planted), 1) for hits in (planted == BAD_LEVERAGE, planted)]
    return [run.model.only_part.explained, *found, float(np.mean(clean > 0))]


def _row(design: Design, side: int, means: Any) -> dict[str, Any]:
    evr, odr, any_flag, false_alarms = means.tolist()
    return {
        **design._asdict(),
        "scale": list(SCALES)[side],
        "evr": evr,
        "published_evr": PUBLISHED_EVR.get(design, (None, None))[side],
        "odr": odr if design.outliers else None,
        "published_odr": PUBLISHED_ODR.get(design, (None, None))[side],
        "any_flag": any_flag if design.outliers else None,
        "false_alarms": false_alarms,
    }


def _plot(rows: list[dict[str, Any]], figure: str, title: str, y_title: str) -> Plot:
    places = np.arange(len(rows)) // 2 + np.tile([-0.19, 0.19], len(rows) // 2)
    ours, theirs = (
        np.array([row[key] for row in rows], dtype=float) for key in (figure, f"published_{figure}")
    )
    layers: list[Layer] = [
        Bars(places[side::2], np.nan_to_num(ours[side::2]), color, scale, 0.36)
        for side, (scale, color) in enumerate(SCALES.items())
    ]
    if (known := np.isfinite(theirs)).any():
        layers.append(Dots(places[known], theirs[known], Style("published", GREY, "diamond")))
    ticks = [(float(at), f"{row['n']} × {row['p']}") for at, row in enumerate(rows[::2])]
    return Plot(title, "Samples × variables", y_title, layers, x_ticks=ticks, y_range=(-4, 105))
