"""Recognition of clean images, when some training images are spoiled (Zhong, Li and Zhang 2014)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import cycle
from typing import Any

import numpy as np

from algorithms import METHODS, InputError
from algorithms.numerics.arrays import Array, squared_norms, subsample
from algorithms.params import declared, param, validate
from algorithms.progress import Callback, Reporter
from robustlens.analysis.classes import classes_in
from robustlens.analysis.fitting import verdicts_only
from robustlens.data.dataset import Dataset
from robustlens.data.layout import Layout
from robustlens.data.table import table_of
from robustlens.examples import load_example
from robustlens.plots.spec import GREY, PALETTE, Band, Curve, Layer, Plot
from robustlens.recipe import Recipe
from robustlens.studies.findings import Findings
from robustlens.wording import counted

SHARES = (0.0, 0.1, 0.2, 0.3, 0.4)
# The second plot tries these multiples of the components, with the largest share spoiled.
MULTIPLES = (0.2, 0.5, 1, 2, 3)
BLOCK_SIDE = 0.6
MOST_TEST_ROWS = 2000
USUAL_METHODS = ("pca", "pca-l1", "pca-mcc", "lpp", "lpp-l1", "lpp-mcc")


@dataclass(frozen=True, eq=False)
class Trial:
    """One split into training samples, of which some are spoiled, and clean probes."""

    gallery: Dataset  # with its classes in the column "class"
    probes: Array
    answers: Array

    def accuracy(self, recipe: Recipe, progress: Callback | None = None) -> float:
        """The percentage of probes whose nearest training sample in the projection is of their class."""
        run = verdicts_only(self.gallery, recipe, progress)
        part = run.model.only_part
        probes = part.projection.scores(part.preparation.apply(self.probes))
        closest = (squared_norms(run.scores) - 2 * probes @ run.scores.T).argmin(axis=1)
        return 100 * float(np.mean(self.gallery.table.words("class")[closest] == self.answers))


@dataclass(frozen=True, kw_only=True)
class Occlusion:
    title = "Occlusion study"
    about = (
        "Each method is fitted to training images of which some are spoiled. Clean images then take the "
        "class of their nearest training image. Accuracy is in %, with ± one standard deviation."
    )

    dataset: Dataset | None = None  # the bundled digits by default
    classes: str = "digit"  # the column that holds each sample's class
    methods: tuple[str, ...] = USUAL_METHODS
    spoil: str = param(
        "Spoil with",
        default="block",
        choices={"block": "a block", "noise": "noise all over"},
        help="A block of noise, or noise all over.",
    )
    block: float = param(
        "Block size",
        default=BLOCK_SIDE,
        low=0.05,
        high=1,
        help="The share of each side of an image that a block covers.",
    )
    graph: str = param(
        "LPP ties",
        default="neighbours",
        choices=declared(METHODS["lpp"])["graph"].choices,
        help="The LPP family ties each training sample to its neighbours, or to the others of its class.",
    )
    components: int = param("Components", default=10, low=1, high=500, help="Dimensions of the projection.")
    per_class: int = param(
        "Per class", default=20, low=1, help="Training samples of each class; at most half of it."
    )
    repeats: int = param("Repeats", default=5, low=1, high=1000, help="Random splits into training and test.")
    seed: int = param("Seed", default=0, low=0, high=2**31 - 1, help="The same seed gives the same splits.")

    def run(self, progress: Callback | None = None) -> Findings:
        validate(self)
        if not self.methods:
            raise InputError("Choose at least one method.")
        dataset = self.dataset or load_example("digits")
        gallery = self.trial(dataset, 0, 0).gallery
        most = min(len(gallery) - 1, len(gallery.variables))
        k = min(self.components, most)
        counts = sorted({min(max(round(multiple * k), 1), most) for multiple in MULTIPLES})
        by_share = [(share, k) for share in SHARES]
        by_count = [(SHARES[-1], count) for count in counts]
        cases = list(dict.fromkeys(by_share + by_count))
        accuracy = self._measured(dataset, cases, Reporter(progress))
        means = accuracy.mean(axis=0)
        deviations = accuracy.std(axis=0, ddof=min(1, self.repeats - 1))

        def rows(chosen: list[tuple[float, int]]) -> list[dict[str, Any]]:
            return [
                {
                    "method": method,
                    "contamination": share,
                    "accuracy": float(means[cases.index((share, count)), index]),
                    "sd": float(deviations[cases.index((share, count)), index]),
                    "components": count,
                }
                for index, method in enumerate(self.methods)
                for share, count in chosen
            ]

        recognition = self._curves(100 * np.array(SHARES), rows(by_share))
        components = self._curves(np.array(counts), rows(by_count))
        plots = {
            "recognition": Plot(
                f"Recognition with k = {k}", "Training samples spoiled (%)", "Accuracy (%)", recognition
            ),
            "components": Plot(
                f"Recognition with {SHARES[-1]:.0%} spoiled", "Components", "Accuracy (%)", components
            ),
        }
        sizes = np.unique(gallery.table.words("class"), return_counts=True)[1]
        settings = {name: getattr(self, name) for name in declared(self)} | {
            "trained_per_class": _span(sizes),
            "data": dataset.table.name,
            "classes": self.classes,
        }
        notes = self._notes(dataset, sizes, k)
        return Findings(rows(by_share), plots, settings, {"components": rows(by_count)}, notes)

    def trial(self, dataset: Dataset, repeat: int, share: float) -> Trial:
        """A repeat has the same split whatever the share that is spoiled."""
        shape = Layout.of(dataset).image_shape
        names = classes_in(dataset, self.classes)
        known = np.flatnonzero(names != "")
        column = dataset.table.column(self.classes)
        _, classes, sizes = np.unique(column[known], return_inverse=True, return_counts=True)
        if np.count_nonzero(sizes > 1) < 2:
            raise InputError(f"Column {self.classes!r} needs two or more classes with several samples each.")
        X = dataset.values
        if np.isnan(X).any():
            raise InputError("This study needs data without missing cells.")
        if self.spoil == "block" and not shape:
            raise InputError("A block needs images. Spoil these data with noise instead.")
        rng = np.random.default_rng([self.seed, repeat])
        train, test = self._split(classes, rng)
        labels = classes.astype(str).astype(object)
        table = table_of(self._spoiled(X[known[train]], share, shape, rng))
        table = replace(
            table, image_shape=shape, text={"class": labels[train]}, columns=(*table.columns, "class")
        )
        return Trial(Dataset.of(table), X[known[test]], labels[test])

    def _measured(self, dataset: Dataset, cases: list[tuple[float, int]], reporter: Reporter) -> Array:
        """The accuracy by repeat, case and method. A case is a share spoiled and a number of components."""
        reporter.stage("Fitting and recognising")
        accuracy = np.empty((self.repeats, len(cases), len(self.methods)))
        for done, (repeat, case) in enumerate(np.ndindex(self.repeats, len(cases))):
            share, k = cases[case]
            trial = self.trial(dataset, repeat, share)
            for index, method in enumerate(self.methods):
                recipe = Recipe(method=method, parameters={"n_components": k})
                if self.graph == "classes" and "graph" in declared(METHODS[method]):
                    recipe = recipe.with_classes("class")
                step = reporter.as_step(done * len(self.methods) + index, accuracy.size)
                accuracy[repeat, case, index] = trial.accuracy(recipe, step)
        return accuracy

    def _notes(self, dataset: Dataset, sizes: Array, k: int) -> list[str]:
        notes = []
        if sizes.min() < self.per_class:
            notes.append(
                f"Training took {_span(sizes)} per class, not {self.per_class}: "
                "half of each class is kept for the test."
            )
        if k < self.components:
            notes.append(f"The training samples allow only k = {k}, not {self.components}.")
        if unknown := np.count_nonzero(classes_in(dataset, self.classes) == ""):
            notes.append(f"Left out for lack of a class: {counted(int(unknown), 'sample')}.")
        return notes

    def _split(self, classes: Array, rng: np.random.Generator) -> tuple[Array, Array]:
        members = [rng.permutation(np.flatnonzero(classes == each)) for each in range(classes.max() + 1)]
        train = np.concatenate([rows[: min(self.per_class, max(len(rows) // 2, 1))] for rows in members])
        rest = np.setdiff1d(np.arange(len(classes)), train)
        return train, rest[subsample(len(rest), MOST_TEST_ROWS, rng)]

    def _spoiled(
        self, X: Array, share: float, shape: tuple[int, ...] | None, rng: np.random.Generator
    ) -> Array:
        low, high = (X.min(), X.max()) if shape else (X.min(axis=0), X.max(axis=0))
        for row in rng.permutation(len(X))[: round(share * len(X))]:
            hit = np.full(shape or X.shape[1], self.spoil == "noise")
            if shape:
                sides = [max(1, round(self.block * side)) for side in shape[:2]]
                top, left = (
                    rng.integers(whole - side + 1) for whole, side in zip(shape, sides, strict=False)
                )
                hit[top : top + sides[0], left : left + sides[1]] = True
            X[row] = np.where(hit.ravel(), np.where(rng.random(X.shape[1]) < 0.5, low, high), X[row])
        return X

    def _curves(self, x: Array, rows: Sequence[dict[str, Any]]) -> list[Layer]:
        means = np.reshape([row["accuracy"] for row in rows], (-1, len(x)))
        deviations = np.reshape([row["sd"] for row in rows], (-1, len(x)))
        layers: list[Layer] = []
        for method, mean, sd, color in zip(self.methods, means, deviations, cycle((*PALETTE, GREY))):
            layers.insert(0, Band(x, mean - sd, mean + sd, color, opacity=0.12))
            layers.append(Curve(x, mean, color, METHODS[method].title, width=2))
        return layers


def _span(sizes: Array) -> str:
    return str(sizes.min()) if sizes.min() == sizes.max() else f"{sizes.min()} to {sizes.max()}"
