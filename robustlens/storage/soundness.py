"""Whether the parts of a stored object fit together, so that a bad file fails as it opens and not later."""

from math import prod
from typing import Any

import numpy as np

from algorithms.diagnosis.exposure import MEASURES
from algorithms.diagnosis.forecast_judge import ForecastJudge
from algorithms.diagnosis.judge import Limits
from algorithms.numerics.checks import (
    ANY,
    LONGEST,
    bounded_by,
    finite,
    positive,
    require,
    row_numbers,
    shaped,
)
from algorithms.params import declared, validate
from algorithms.progress import DRAWABLE_VARIABLES
from algorithms.registry import CUTOFFS
from robustlens.data.dataset import Dataset
from robustlens.data.layout import Kind, Layout
from robustlens.data.photographs import FEATURES, PATCHES
from robustlens.data.source import ReadOptions
from robustlens.data.table import Table
from robustlens.preprocessing.preparation import Preparation
from robustlens.recipe import Recipe
from robustlens.results.appearance import SPOT
from robustlens.results.model import Model, Part
from robustlens.results.run import Run
from robustlens.results.session import Project, Session


def check(item: Any) -> None:
    match item:
        case Table():
            _table(item)
        case Dataset():
            require(set(item.variables) <= set(item.table.numeric), "a variable's name")
            require(all(map(item.table.has, item.label_columns)), "the label")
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
            for learned in item.learned.values():  # a value or a row for each variable, or a column
                require(len(item.layout.names) in learned.shape, "what a step has learned")
                finite(learned.shape, learned)
        case Layout():
            _layout(item)
        case Part():
            _part(item)
            _usual_appearance(item)
        case Model():
            _model(item)
        case Run():
            _run(item)
            _appearance(item)
        case Session():
            row_numbers(len(item.dataset), np.array(list(item.recipe.excluded), dtype=np.intp))
            require({item.run, item.rival} <= {None, *item.runs}, "the run on show")
            _edits(item.recipe, item.dataset)
        case Project():
            run = item.session.run
            row_numbers(len(run) + len(run.new or ()) if run else 0, item.selection)


def _edits(recipe: Recipe, dataset: Dataset) -> None:
    row_numbers(len(dataset), np.array([edit.row for edit in recipe.edits], dtype=np.intp))
    require(all(edit.variable in dataset.table.positions for edit in recipe.edits), "an edit's variable")
    finite((ANY,), np.array([edit.value or 0.0 for edit in recipe.edits]))


def _layout(layout: Layout) -> None:
    finite((len(layout.names),), layout.axis, layout.channels)
    require(all(piece.start < piece.stop for piece in layout.pieces), "a gap")
    require((Kind(layout.kind) is Kind.IMAGES) == bool(layout.image_shape), "the kind of data")
    require(not layout.image_shape or _is_picture(layout.image_shape, len(layout.names)), "the image size")


def _is_picture(shape: tuple[int, ...], pixels: int) -> bool:
    return len(shape) > 1 and shape[2:] in ((), (3,)) and min(shape) > 0 and prod(shape) == pixels


def _table(table: Table) -> None:
    shaped((ANY, len(table.numeric)), table.numbers)
    shaped((len(table),), *table.text.values(), kind=np.object_)
    shaped((len(table),), table.typed.lines if table.typed else None, kind=np.object_)
    if table.photographs:
        shaped((len(table),), table.photographs.jpegs, kind=np.object_)
        shaped((len(table), PATCHES, FEATURES), table.photographs.patches, kind=np.int8)
    require(not np.isinf(table.numbers).any(), "a number")
    require(set(table.columns) == {*table.numeric, *table.text}, "a column's name")
    require(
        not table.image_shape or _is_picture(table.image_shape, prod(table.image_shape)), "the image size"
    )


def _part(part: Part) -> None:
    p = len(part.layout.names)
    part.projection.check(p)
    part.judge.check(p)
    require(isinstance(part.judge, ForecastJudge) == part.method.follows_time, "the judge of a method")
    finite((part.k,), part.variances, part.variance_ratios[: part.k])
    positive((p,), part.usual_errors)
    if scaler := part.preparation.scaler:
        finite((p,), scaler.center, scaler.spread)
        shaped((p,), scaler.constant, kind=np.bool_)
    row_numbers(p, np.array(part.preparation.unmeasured, dtype=np.intp))
    if remembered := part.remembered:
        usual = remembered.regular
        shaped((ANY, part.k), remembered.scores)
        shaped((len(remembered.scores), 2), remembered.distances)
        shaped((p,), usual.low, usual.middle, usual.high, usual.center, usual.spread, usual.residual_spread)
        if usual.underived is not None:
            shaped((3, p), usual.underived)
        if remembered.roughness is not None:
            finite((3, p), remembered.roughness)
        require(np.all(usual.spread >= 0) and np.all(usual.residual_spread >= 0), "a scale")


def _usual_appearance(part: Part) -> None:
    usual = part.appearance
    has_album = bool(usual and usual.album)
    require(has_album == (part.layout.kind == Kind.PHOTOGRAPHS), "the model's photographs")
    if not usual:
        return
    require(part.layout.holds_images and usual.white > 0, "the usual appearance")
    shaped((SPOT + 1,), usual.medians)
    positive((SPOT + 1,), usual.mads)
    if album := usual.album:
        n = len(album.names)
        shaped((n,), album.names, album.jpegs, kind=np.object_)
        shaped((n,), album.regular, kind=np.bool_)
        shaped((n, len(part.layout.names)), album.content)
        album.bank.check(n, PATCHES, FEATURES)


def _appearance(run: Run) -> None:
    if run.appearance:
        require(all(part.appearance for part in run.model.parts), "the usual appearance")
        shaped((len(run), len(MEASURES)), run.appearance.exposures)
        shaped((len(run), PATCHES), run.appearance.heat, kind=np.floating)


def _model(model: Model) -> None:
    require(len(model.parts) == max(len(set(model.groups)), 1), "the list of groups")
    for part in model.parts:
        require(part.layout.names == model.layout.names, "a group's variables")
        require(bool(part.remembered) == bool(model.training), "a group's model")
    if model.cells:
        model.cells.check(len(model.layout.names), len(model.parts))
    if model.training:
        validate(ReadOptions(below_limit=model.training.below_limit))


def _run(run: Run) -> None:
    n = len(run)
    names = run.model.layout.names
    placement = run.placement
    require(set(names) <= set(run.dataset.variables), "a variable's name")
    _edits(run.recipe, run.dataset)
    require(run.is_fit == bool(len(run.fitted_rows)), "the list of fitted rows")
    require(not run.new or run.new.model.widest.k == run.model.widest.k, "the model of the new samples")
    shaped((n, run.model.widest.k), run.scores)
    shaped((n, 2), run.distances)
    shaped((n,), run.stability)
    shaped((n,), run.weights)
    require(not run.batches or sum(map(len, run.batches)) == n, "the size of a batch")
    for codes in (run.membership, run.closest):
        require((codes is None) == (not run.model.groups), "the list of groups")
        if codes is not None:
            row_numbers(len(run.model.groups) + 1, codes + 1, (n,))
    shaped((len(placement.filled_rows), len(names)), placement.filled)
    bounded_by(LONGEST, placement.filled)
    for kept in (placement.forecasts, placement.blame):
        require((kept is not None) == run.model.method.follows_time, "the forecasts")
        shaped((n, len(names)), kept, kind=np.floating)
    for rows in (placement.filled_rows, run.fitted_rows, np.array(list(run.recipe.excluded), dtype=np.intp)):
        row_numbers(n, rows)
    if run.edges is not None:
        row_numbers(n, run.edges, (ANY, 2))
    for view in run.views if run.is_fit else ():
        row_numbers(len(view.fitted_rows), view.part.judge.training_rows())
    for report in run.iterations:
        assert report.preview
        shaped((len(run.previewed), ANY), report.preview.scores)
        shaped((len(run.previewed),), report.preview.weights, kind=np.floating)
        shaped((0 if run.edges is None else len(run.edges),), report.preview.edge_weights, kind=np.floating)
        if len(names) <= DRAWABLE_VARIABLES:
            shaped((ANY,), report.preview.center)
            shaped((ANY, ANY), report.preview.directions)
