"""Recognition of clean images, when some training images are spoiled (Zhong, Li and Zhang 2014)."""

from dataclasses import dataclass, replace
from itertools import cycle, product

import numpy as np

from algorithms import METHODS, InputError
from algorithms.numerics.arrays import Array, squared_norms, subsample
from algorithms.params import param, validate
from algorithms.progress import Callback, Reporter
from robustlens.analysis.fitting import execute
from robustlens.data.dataset import Dataset
from robustlens.data.layout import Layout
from robustlens.data.table import table_of
from robustlens.examples import load_example
from robustlens.plots.spec import GREY, PALETTE, Band, Curve, Layer, Plot
from robustlens.recipe import Recipe
from robustlens.studies.findings import Findings

SHARES = (0.0, 0.1, 0.2, 0.3, 0.4)
BLOCK_SIDE = 0.6
MOST_TEST_ROWS = 2000
USUAL_METHODS = ("pca", "pca-l1", "pca-mcc", "lpp", "lpp-l1", "lpp-mcc")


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
    components: int = param("Components", default=10, low=1, high=500, help="Dimensions of the projection.")
    per_class: int = param(
        "Per class", default=20, low=1, help="Training samples of each class; at most half of it."
    )
    repeats: int = param("Repeats", default=5, low=1, high=1000, help="Random splits into training and test.")
    seed: int = param("Seed", default=0, low=0, high=2**31 - 1, help="The same seed gives the same splits.")

    def run(self, progress: Callback | None = None) -> Findings:
        validate(self)
        dataset = self.dataset or load_example("digits")
        X = dataset.values
        shape = Layout.of(dataset).image_shape
        classes = self._classes(dataset)
        if not self.methods:
            raise InputError("Choose at least one method.")
        if np.isnan(X).any():
            raise InputError("This study needs data without missing cells.")
        if self.spoil == "block" and not shape:
            raise InputError("A block needs images. Spoil these data with noise instead.")
        reporter = Reporter(progress)
        reporter.stage("Fitting and recognising")
        accuracy = np.empty((self.repeats, len(SHARES), len(self.methods)))
        for done, (repeat, level) in enumerate(product(range(self.repeats), range(len(SHARES)))):
            rng = np.random.default_rng([self.seed, repeat])
            train, test = self._split(classes, rng)
            gallery = Dataset.of(
                replace(table_of(self._spoiled(X[train], SHARES[level], shape, rng)), image_shape=shape)
            )
            for index, method in enumerate(self.methods):
                step = reporter.as_step(done * len(self.methods) + index, accuracy.size)
                recipe = Recipe(method=method, parameters={"n_components": self.components})
                run = execute(gallery, recipe, step, record=False)
                part = run.model.only_part
                probes = part.projection.scores(part.preparation.apply(X[test]))
                closest = (squared_norms(run.scores) - 2 * probes @ run.scores.T).argmin(axis=1)
                accuracy[repeat, level, index] = 100 * np.mean(classes[train][closest] == classes[test])
        return self._findings(accuracy.mean(axis=0).T, accuracy.std(axis=0, ddof=min(1, self.repeats - 1)).T)

    def _classes(self, dataset: Dataset) -> Array:
        if self.classes not in dataset.metadata:
            raise InputError(f"The classes must be in a metadata column, and {self.classes!r} is none.")
        _, classes, sizes = np.unique(
            dataset.table.column(self.classes), return_inverse=True, return_counts=True
        )
        if np.count_nonzero(sizes > 1) < 2:
            raise InputError(f"Column {self.classes!r} needs two or more classes with several samples each.")
        return classes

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
                sides = [max(1, round(BLOCK_SIDE * side)) for side in shape[:2]]
                top, left = (
                    rng.integers(whole - side + 1) for whole, side in zip(shape, sides, strict=False)
                )
                hit[top : top + sides[0], left : left + sides[1]] = True
            X[row] = np.where(hit.ravel(), np.where(rng.random(X.shape[1]) < 0.5, low, high), X[row])
        return X

    def _findings(self, means: Array, deviations: Array) -> Findings:
        rows = []
        x = 100 * np.array(SHARES)
        layers: list[Layer] = []
        for method, mean, sd, color in zip(self.methods, means, deviations, cycle((*PALETTE, GREY))):
            rows += [
                {"method": method, "contamination": share, "accuracy": float(m), "sd": float(s)}
                for share, m, s in zip(SHARES, mean, sd, strict=True)
            ]
            layers = [
                Band(x, mean - sd, mean + sd, color, opacity=0.12),
                *layers,
                Curve(x, mean, color, METHODS[method].title, width=2),
            ]
        plot = Plot("Recognition of clean samples", "Training samples spoiled (%)", "Accuracy (%)", layers)
        return Findings(rows, {"recognition": plot})
