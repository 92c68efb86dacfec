"""Whether the parts of a stored object fit together, so that a bad file fails as it opens and not later."""

from math import prod
from typing import Any

import numpy as np

from algorithms.diagnosis.judge import Limits
from algorithms.numerics.checks import ANY, LONGEST, bounded_by, finite, require, row_numbers, shaped
from algorithms.params import declared, validate
from algorithms.progress import DRAWABLE_VARIABLES
from algorithms.registry import CUTOFFS
from robustlens.data.dataset import Dataset
from robustlens.data.layout import Kind, Layout
from robustlens.data.source import ReadOptions
from robustlens.data.table import Table
from robustlens.preprocessing.preparation import Preparation
from robustlens.recipe import Recipe
from robustlens.results.run import Model, Run
from robustlens.results.session import Project, Session


def check(item: Any) -> None:
    match item:
        case Table():
            _table(item)
        case Dataset():
            require(set(item.variables) <= set(item.table.numeric), "a variable's name")
            require(item.label is None or item.table.has(item.label), "the label")
        case ReadOptions():
            validate(item)
            require(item.lines is None or len(item.lines) == 2, "the lines")
        case Recipe():
            validate(item)
            validate(item.estimator())
            require(all(len(ends) == 2 for ends in item.cuts), "a band")
        case Limits():
            require(item.kind in CUTOFFS, "the kind of cutoffs")
            CUTOFFS[item.kind].check(item)
        case Preparation():
            require(item.scale in declared(Recipe)["scale"].choices and item.scale != "auto", "the scale")
            finite((len(item.layout.names),), *item.learned.values())
        case Layout():
            finite((len(item.names),), item.axis, item.channels)
            require(all(piece.start < piece.stop for piece in item.pieces), "a gap")
            require((Kind(item.kind) is Kind.IMAGES) == bool(item.image_shape), "the kind of data")
            require(not item.image_shape or _is_picture(item.image_shape, len(item.names)), "the image size")
        case Model():
            _model(item)
        case Run():
            _run(item)
        case Session():
            row_numbers(len(item.dataset), np.array(list(item.recipe.excluded), dtype=np.intp))
            require({item.run, item.rival} <= {None, *item.runs}, "the run on show")
            _edits(item.recipe, item.dataset)
        case Project():
            run = item.session.run
            row_numbers(len(run) + len(run.batch or ()) if run else 0, item.selection)


def _edits(recipe: Recipe, dataset: Dataset) -> None:
    row_numbers(len(dataset), np.array([edit.row for edit in recipe.edits], dtype=np.intp))
    require(all(edit.variable in dataset.table.positions for edit in recipe.edits), "an edit's variable")
    finite((ANY,), np.array([edit.value or 0.0 for edit in recipe.edits]))


def _is_picture(shape: tuple[int, ...], pixels: int) -> bool:
    return len(shape) > 1 and shape[2:] in ((), (3,)) and min(shape) > 0 and prod(shape) == pixels


def _table(table: Table) -> None:
    shaped((ANY, len(table.numeric)), table.numbers)
    shaped((len(table),), *table.text.values(), kind=np.object_)
    shaped((len(table),), table.typed.lines if table.typed else None, kind=np.object_)
    require(not np.isinf(table.numbers).any(), "a number")
    require(set(table.columns) == {*table.numeric, *table.text}, "a column's name")
    require(
        not table.image_shape or _is_picture(table.image_shape, prod(table.image_shape)), "the image size"
    )


def _model(model: Model) -> None:
    p = len(model.layout.names)
    model.projection.check(p)
    model.judge.check(p)
    for each in model.groups:
        alike = each.layout.names == model.layout.names and bool(each.training) == bool(model.training)
        require(alike and each.k <= model.k and not each.groups, "a group's model")
    require(not model.groups or model.group in [each.group for each in model.groups], "the first group")
    finite((model.k,), model.variances, model.spectrum[: model.k])
    if scaler := model.preparation.scaler:
        finite((p,), scaler.center, scaler.spread)
        shaped((p,), scaler.constant, kind=np.bool_)
    if training := model.training:
        usual = training.baseline
        shaped((ANY, model.k), training.scores)
        shaped((len(training.scores), 2), training.distances)
        shaped((p,), usual.low, usual.middle, usual.high, usual.center, usual.spread, usual.residual_spread)
        require(np.all(usual.spread >= 0) and np.all(usual.residual_spread >= 0), "a scale")
        validate(ReadOptions(below_limit=training.below_limit))


def _run(run: Run) -> None:
    n = len(run)
    names = run.model.layout.names
    placement = run.placement
    require(set(names) <= set(run.dataset.variables), "a variable's name")
    _edits(run.recipe, run.dataset)
    require(run.is_fit == bool(len(run.fitted_rows)), "the list of fitted rows")
    require(not run.batch or run.batch.model.k == run.model.k, "the model of the new samples")
    shaped((n, run.model.k), run.scores)
    shaped((n, 2), run.distances)
    shaped((n,), run.stability)
    require(not run.batches or sum(batch.size for batch in run.batches) == n, "the size of a batch")
    for codes in (run.membership, run.closest):
        require((codes is None) == (not run.model.groups), "the list of groups")
        if codes is not None:
            row_numbers(len(run.model.groups) + 1, codes + 1, (n,))
    shaped((len(placement.filled_rows), len(names)), placement.filled)
    bounded_by(LONGEST, placement.filled)
    for rows in (placement.filled_rows, run.fitted_rows, np.array(list(run.recipe.excluded), dtype=np.intp)):
        row_numbers(n, rows)
    if run.edges is not None:
        row_numbers(n, run.edges, (ANY, 2))
    for part in (run.members or [run]) if run.is_fit else ():
        row_numbers(len(part.fitted_rows), part.model.judge.training_rows())
    for report in run.iterations:
        assert report.preview
        shaped((len(run.previewed), ANY), report.preview.scores)
        shaped((0 if run.edges is None else len(run.edges),), report.preview.edge_weights, kind=np.floating)
        if len(names) <= DRAWABLE_VARIABLES:
            shaped((ANY,), report.preview.center)
            shaped((ANY, ANY), report.preview.directions)
