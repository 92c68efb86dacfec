"""Whether the parts of a stored object fit together, so that a bad file fails as it opens and not later."""

from math import prod
from typing import Any

import numpy as np

from algorithms.diagnosis.judge import Limits
from algorithms.diagnosis.neighbour_judge import NeighbourJudge
from algorithms.diagnosis.skew_judge import SkewJudge
from algorithms.diagnosis.subspace_judge import SubspaceJudge
from algorithms.numerics.arrays import LARGEST_VALUE, Array
from algorithms.numerics.subspace import Projection, Subspace
from algorithms.params import declared, validate
from algorithms.progress import DRAWABLE_VARIABLES
from robustlens.data.dataset import Dataset
from robustlens.data.layout import Kind, Layout
from robustlens.data.source import ReadOptions
from robustlens.data.table import Table
from robustlens.preprocessing.preparation import Preparation
from robustlens.recipe import Recipe
from robustlens.results.run import Model, Run
from robustlens.results.session import Project, Session
from robustlens.steps import TRANSFORMS

ANY = -1
LEVELLED_KINDS = "textbook", "calibrated"
# No length in prepared units is larger.
LONGEST = 1e20 * LARGEST_VALUE


def require(condition: object, what: str) -> None:
    if not condition:
        raise ValueError(f"{what} is wrong")


def check(item: Any) -> None:
    match item:
        case Table():
            _table(item)
        case Dataset():
            require(set(item.variables) <= set(item.table.numeric), "a variable's name")
            require(item.label is None or item.table.has(item.label), "the label")
        case ReadOptions():
            validate(item)
        case Recipe():
            validate(item)
            validate(item.estimator())
            require(set(item.transforms) <= set(TRANSFORMS), "a transform")
        case Limits():
            _positive((2,), item.cutoffs, item.clear)
            _within(LONGEST, item.cutoffs)
            require(item.kind in (*LEVELLED_KINDS, "adjusted boxplot", "empirical"), "the kind of cutoffs")
            require(
                0 < (item.level or 0) < 1 or (item.level is None and item.kind not in LEVELLED_KINDS),
                "the cutoff level",
            )
        case Preparation():
            require(item.scale in declared(Recipe)["scale"].choices and item.scale != "auto", "the scale")
        case Layout():
            _finite((len(item.names),), item.axis)
            require((Kind(item.kind) is Kind.IMAGES) == bool(item.image_shape), "the kind of data")
            require(not item.image_shape or _is_picture(item.image_shape, len(item.names)), "the image size")
        case Model():
            _model(item)
        case Run():
            _run(item)
        case Session():
            _rows(len(item.dataset), np.array(list(item.recipe.excluded), dtype=np.intp))
            require(all(run.dataset.table is item.dataset.table for run in item.runs), "the data of a run")
            require({item.run, item.rival} <= {None, *item.runs}, "the run on show")
        case Project():
            run = item.session.run
            _rows(len(run) + len(run.batch or ()) if run else 0, item.selection)


def _shaped(shape: tuple[int, ...], *arrays: Array | None, kind: type = np.float64) -> None:
    for array in arrays:
        if array is not None:
            fits = all(wanted in (ANY, side) for wanted, side in zip(shape, array.shape, strict=False))
            require(
                fits and array.ndim == len(shape) and np.issubdtype(array.dtype, kind), "an array's shape"
            )


def _finite(shape: tuple[int, ...], *arrays: Array | None) -> None:
    _shaped(shape, *arrays)
    require(all(array is None or np.isfinite(array).all() for array in arrays), "a number")


def _positive(shape: tuple[int, ...], *arrays: Array | None) -> None:
    _finite(shape, *arrays)
    require(all(array is None or np.all(array > 0) for array in arrays), "a scale")


def _within(bound: float, *arrays: Array) -> None:
    require(all(np.all(np.abs(array) <= bound) for array in arrays), "a number")


def _rows(n: int, rows: Array, shape: tuple[int, ...] = (ANY,)) -> None:
    _shaped(shape, rows, kind=np.integer)
    require(np.all((rows >= 0) & (rows < n)), "a row number")


def _is_picture(shape: tuple[int, ...], pixels: int) -> bool:
    return len(shape) > 1 and shape[2:] in ((), (3,)) and min(shape) > 0 and prod(shape) == pixels


def _table(table: Table) -> None:
    _shaped((ANY, len(table.numeric)), table.numbers)
    _shaped((len(table),), *table.text.values(), kind=np.object_)
    require(not np.isinf(table.numbers).any(), "a number")
    require(set(table.columns) == {*table.numeric, *table.text}, "a column's name")
    require(
        not table.image_shape or _is_picture(table.image_shape, prod(table.image_shape)), "the image size"
    )


def _projection(projection: Projection, p: int) -> None:
    require(projection.k, "the number of components")
    _finite((p,), projection.center)
    _finite((ANY, p), projection.components)
    _within(LONGEST, projection.center)
    _within(1.001, projection.components)
    _positive((p,), projection.spread)
    if isinstance(projection, Subspace):
        _positive((projection.k,), projection.variances)
        _finite((ANY,), projection.spectrum)


def _model(model: Model) -> None:
    p, judge = len(model.layout.names), model.judge
    _projection(model.projection, p)
    _finite((model.k,), model.variances, model.spectrum[: model.k])
    if scaler := model.preparation.scaler:
        _finite((p,), scaler.center, scaler.spread)
    if isinstance(judge, SubspaceJudge):
        _projection(judge.subspace, p)
    if isinstance(judge, SkewJudge):
        whiskers, k = judge.whiskers, judge.subspace.k
        _finite((k,), whiskers.origin)
        _finite((len(whiskers.medians) or 1, k), whiskers.directions)
        _finite((ANY,), whiskers.medians)
        _positive(whiskers.medians.shape, whiskers.below, whiskers.above)
    if isinstance(judge, NeighbourJudge):
        _finite((p,), judge.center)
        _finite((len(judge.rows), p), judge.reference)
        _within(LONGEST, judge.center, judge.reference)
        require(0 < judge.count < len(judge.rows), "the number of neighbours")
    if training := model.training:
        usual = training.baseline
        _shaped((ANY, model.k), training.scores)
        _shaped((len(training.scores), 2), training.distances)
        _shaped((p,), usual.low, usual.middle, usual.high, usual.center, usual.spread, usual.residual_spread)
        require(np.all(usual.spread >= 0) and np.all(usual.residual_spread >= 0), "a scale")
        validate(ReadOptions(below_limit=training.below_limit))


def _run(run: Run) -> None:
    n, names, placement = len(run), run.model.layout.names, run.placement
    require(set(names) <= set(run.dataset.variables), "a variable's name")
    require(run.is_fit == bool(len(run.fitted_rows)), "the list of fitted rows")
    require(not run.batch or run.batch.model.k == run.model.k, "the model of the new samples")
    _shaped((n, run.model.k), run.scores)
    _shaped((n, 2), run.distances)
    _shaped((n,), run.stability)
    _shaped((len(placement.filled_rows), len(names)), placement.filled)
    _within(LONGEST, placement.filled)
    for rows in (placement.filled_rows, run.fitted_rows, np.array(list(run.recipe.excluded), dtype=np.intp)):
        _rows(n, rows)
    if run.edges is not None:
        _rows(n, run.edges, (ANY, 2))
    if run.is_fit and isinstance(run.model.judge, NeighbourJudge):
        _rows(len(run.fitted_rows), run.model.judge.rows)
    for report in run.iterations:
        assert report.preview
        _shaped((len(run.previewed), ANY), report.preview.scores)
        _shaped((0 if run.edges is None else len(run.edges),), report.preview.edge_weights, kind=np.floating)
        if len(names) <= DRAWABLE_VARIABLES:
            _shaped((ANY,), report.preview.center)
            _shaped((ANY, ANY), report.preview.directions)
