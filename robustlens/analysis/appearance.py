"""Measuring how the images of a run look, and learning what is usual from the fitted ones."""

from dataclasses import replace

import numpy as np

from algorithms import InputError
from algorithms.diagnosis.exposure import MEASURES, exposures
from algorithms.diagnosis.patch_bank import PatchBank
from algorithms.numerics.arrays import Array, evenly_spaced, subsample
from algorithms.numerics.blocks import blockwise, serial_blas
from algorithms.numerics.univariate import median_mad
from algorithms.progress import Reporter
from robustlens.data.layout import Kind
from robustlens.data.memo import derived, memo
from robustlens.data.photographs import PATCHES, SIDE, Photographs
from robustlens.explain.appearance import faults
from robustlens.results.appearance import Album, Appearance, UsualAppearance
from robustlens.results.model import Part
from robustlens.results.run import PartView, Run

ALBUM_SIZE = 120
# Among images that are all alike, a trifle would otherwise be many MADs. In the order of the measures.
LEAST_MADS = 0.05, 0.15, 0.05, 0.05, 0.02
WHITES = 1, 255, 2**16 - 1


def with_appearance(run: Run, progress: Reporter) -> Run:
    """A fit learns what is usual. New samples are measured against what their model has learned."""
    if not run.model.layout.holds_images:
        return run
    table = run.dataset.table
    if run.model.layout.kind == Kind.PHOTOGRAPHS and len(table) and not table.photographs:
        raise InputError(f"This model judges photographs, so it needs files of images, and not {table.name}.")
    if run.is_fit:
        run = _with_parts(run, [_with_references(view) for view in run.views])
    elif not run.model.parts[0].appearance:  # the model of an earlier release
        return run
    progress.stage("Looking at each image")
    with serial_blas():  # the products are too small to share out
        run = replace(run, appearance=_measured(run, progress))
    if run.is_fit:
        run = _with_parts(run, [_with_usual_measures(view) for view in run.views])
        run = _with_parts(run, [_with_regular_marked(view) for view in run.views])
    return run


def _with_parts(run: Run, parts: list[Part]) -> Run:
    return replace(run, model=replace(run.model, parts=tuple(parts)))


def _with_references(view: PartView) -> Part:
    """All that measuring needs. The usual measures can only follow it."""
    run = view.run
    unknown = np.full(len(LEAST_MADS), np.nan)
    usual = UsualAppearance(white=255.0, medians=unknown, mads=unknown)
    if photographs := run.dataset.table.photographs:
        rows = _album_rows(view)
        album = Album(
            names=np.array([run.name_of(row) for row in rows.tolist()], dtype=object),
            jpegs=photographs.jpegs[rows],
            content=run.values(rows),
            regular=~run.flagged[rows],
            bank=_bank(photographs, tuple(rows.tolist())),
        )
        return replace(view.part, appearance=replace(usual, album=album))
    return replace(view.part, appearance=replace(usual, white=_white(view)))


@derived
def _bank(photographs: Photographs, rows: tuple[int, ...]) -> PatchBank:
    """Runs that fit the same rows share one, in memory and in a project."""
    return PatchBank.of(photographs.tokens(np.array(rows)))


def _album_rows(view: PartView) -> Array:
    rng = np.random.default_rng(view.run.recipe.estimator().random_state)
    return view.fitted_rows[subsample(len(view.fitted_rows), ALBUM_SIZE, rng)]


def _white(view: PartView) -> float:
    """Files of images are read from 0 to 255, but an array may have any scale."""
    rows = view.fitted_rows[evenly_spaced(len(view.fitted_rows), 25)]
    peak = float(np.median(np.fmax.reduce(view.run.values(rows), axis=1)))
    return float(next((white for white in WHITES if peak <= 2 * white), peak))


def _with_usual_measures(view: PartView) -> Part:
    assert view.run.appearance and view.part.appearance
    medians = np.full(len(LEAST_MADS), np.nan)
    mads = np.array(LEAST_MADS)
    for j, values in enumerate(view.run.appearance.measures[view.fitted_rows].T):
        if len(known := values[~np.isnan(values)]):
            medians[j], mad = median_mad(known)
            mads[j] = max(mad, mads[j])
    return replace(view.part, appearance=replace(view.part.appearance, medians=medians, mads=mads))


def _with_regular_marked(view: PartView) -> Part:
    usual = view.part.appearance
    if not usual or not usual.album:
        return view.part
    faulty = np.any(list(faults(view.run).values()), axis=0)[_album_rows(view)]
    album = replace(usual.album, regular=usual.album.regular & ~faulty)
    return replace(view.part, appearance=replace(usual, album=album))


def _measured(run: Run, progress: Reporter) -> Appearance:
    photographs = run.dataset.table.photographs
    found = np.full((len(run), len(MEASURES)), np.nan)
    heat = (
        np.full((len(run), PATCHES), np.nan, np.float32)
        if run.model.layout.kind == Kind.PHOTOGRAPHS
        else None
    )
    for view in run.views:
        usual = view.part.appearance
        assert usual
        if photographs and usual.album and heat is not None:
            found[view.rows], heat[view.rows] = _of_photographs(photographs, view.rows, usual.album, progress)
        elif not usual.album:
            found[view.rows] = _of_pixels(view, usual.white, progress)
    return Appearance(found, heat)


def _of_pixels(view: PartView, white: float, progress: Reporter) -> Array:
    layout = view.part.layout
    assert layout.image_shape
    height, width = layout.image_shape[:2]

    def measure(block: slice) -> Array:
        pictures = view.run.values(view.rows[block])
        pictures = pictures.reshape(len(pictures), height, width, -1)
        return exposures(_shrunk(pictures.clip(0, white)) * (255 / white))

    if not len(view.rows):
        return np.empty((0, len(MEASURES)))
    return np.vstack(blockwise(measure, len(view.rows), len(layout.names), progress))


def _shrunk(pictures: Array) -> Array:
    """To about SIDE, by the means of squares. In a large picture the finest detail is only noise."""
    n, height, width, colors = pictures.shape
    by = max(1, round(min(height, width) / SIDE))
    if by == 1:
        return pictures
    whole = pictures[:, : height - height % by, : width - width % by]
    return np.asarray(whole.reshape(n, height // by, by, width // by, by, colors).mean(axis=(2, 4)))


def _square(pixels: Array) -> Array:
    """Sharpness depends on the size, so all photographs are measured at one."""
    from PIL import Image

    return np.asarray(Image.fromarray(pixels).resize((SIDE, SIDE), Image.Resampling.LANCZOS))


def _of_photographs(
    photographs: Photographs, rows: Array, album: Album, progress: Reporter
) -> tuple[Array, Array]:
    """Their exposures and heat maps. These are kept, since another method changes neither."""
    known = memo(photographs)
    key = (_of_photographs, rows.tobytes(), *album.jpegs)
    if key not in known:
        found = np.empty((len(rows), len(MEASURES)))
        heat = np.empty((len(rows), PATCHES), np.float32)
        for place, row in enumerate(rows.tolist()):
            progress.step(place, len(rows))
            found[place] = exposures(_square(photographs.picture(row))[None])[0]
            # Neither the photograph itself nor a copy of it may vouch for it.
            others = np.flatnonzero(album.jpegs != photographs.jpegs[row])
            heat[place] = album.bank.heat(photographs.tokens(row), others)
        known[key] = (found, heat)
    found, heat = known[key]
    return found, heat
