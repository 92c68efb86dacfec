"""The picture of what the job was about: the map, the spectra, the chart or the images."""

from collections.abc import Iterator
from dataclasses import replace
from io import BytesIO

import numpy as np
from PIL import Image, ImageOps

from algorithms.numerics.arrays import Array
from algorithms.progress import Reporter
from robustlens.checks.alarms import alarms
from robustlens.checks.patterns import named_patterns
from robustlens.data.layout import Kind, Layout
from robustlens.data.places import places_of
from robustlens.inspection.gallery import findings_of, gallery_rows, with_findings
from robustlens.plots import prepared, spectra
from robustlens.plots.looks import BY_PATTERN, ColorBy
from robustlens.plots.order import order_plot
from robustlens.plots.positions import positions_plot
from robustlens.report.blocks import PAGE_INCHES, Block, Figures, Text, figures, in_rows
from robustlens.report.findings import times_the_limit
from robustlens.results.run import Run
from robustlens.results.samples import Lineup
from robustlens.results.timeline import timeline
from robustlens.wording import shortened

IMAGES_ACROSS = 6
MOST_IMAGES = 36
THUMBNAIL = (220, 200)


def subject(lineup: Lineup) -> Iterator[Block]:
    leading = lineup.runs[-1]
    layout = leading.model.layout
    mapped = places_of(leading.dataset)
    if mapped:
        plots = [positions_plot(lineup, places=mapped)]
        if named_patterns(lineup):
            plots.append(replace(positions_plot(lineup, BY_PATTERN, mapped), title="Map of the patterns"))
        yield figures(plots, 3)
    if layout.holds_images:
        yield from _gallery(Lineup(leading) if lineup.new else lineup)
    if layout.kind == Kind.SPECTRA:
        yield from _spectra(lineup)
    in_order = timeline(leading) or not (leading.is_fit or mapped)
    if in_order and not alarms(leading):  # an alarm comes with its chart
        yield figures([order_plot(lineup)], 2.4)


def _spectra(lineup: Lineup) -> Iterator[Block]:
    """As read, with what was cut out, and then as the steps left them."""
    dataset = lineup.run.dataset
    recipe = lineup.run.recipe
    whole = Layout.of(dataset)
    if whole.kind != Kind.SPECTRA:  # other columns stand beside them
        whole = lineup.run.model.layout
    spans = [*spectra.range_spans(dataset, whole, recipe), *spectra.cut_spans(whole, recipe)]
    read = spectra.as_read(dataset, recipe, lineup, whole)
    plots = [spectra.spectra_plot("Spectra as read", read, dataset, lineup, ColorBy(), spans)]
    if recipe.steps:
        ready = spectra.as_prepared(dataset, recipe, lineup, np.zeros(0, np.intp), Reporter())
        plots.append(spectra.spectra_plot("Spectra as prepared", ready, dataset, lineup, ColorBy(), []))
    yield from (figures([plot], 2.1) for plot in plots)


def odd_images(lineup: Lineup) -> Array:
    """Those that are flagged or have a finding, in the order of the window's gallery."""
    rows = gallery_rows(lineup)
    return rows[lineup.flagged[rows] | np.isin(rows, with_findings(lineup.run))]


def _gallery(lineup: Lineup) -> Iterator[Block]:
    run = lineup.run
    rows = odd_images(lineup).tolist()
    if not rows:
        return
    words = "The images to look at, worst first"
    if len(rows) > MOST_IMAGES:
        words += f": {MOST_IMAGES} of {len(rows):,}. The exported results mark them all"
    yield Text("subheading", words)
    width = PAGE_INCHES / IMAGES_ACROSS
    inches = width, width * THUMBNAIL[1] / THUMBNAIL[0]
    for some in in_rows(rows[:MOST_IMAGES], IMAGES_ACROSS):
        names = [shortened(run.name_of(row), 80) for row in some]
        captions = [f"{_said_of(run, row)}: {name}" for row, name in zip(some, names, strict=True)]
        yield Figures(names, [_thumbnail(run, row) for row in some], inches, captions)


def _said_of(run: Run, row: int) -> str:
    verdict = [run.plain_verdicts[run.verdicts[row]], times_the_limit(run, row)] if run.flagged[row] else []
    excluded = ["excluded"] if run.excluded[row] else []
    return ", ".join([*verdict, *findings_of(run, row), *excluded]).capitalize()


def _thumbnail(run: Run, row: int) -> bytes:
    picture = prepared.as_read(run.dataset.table, row)
    levels: Array = np.nan_to_num(np.interp(picture.pixels, (picture.low, picture.high), (0, 255)))
    image = Image.fromarray(levels.round().astype(np.uint8)).convert("RGB")
    width, height = THUMBNAIL
    inner = ImageOps.pad(image, (width - 8, height), color="white", centering=(0, 1))
    file = BytesIO()
    ImageOps.expand(inner, (0, 0, 8, 0), "white").save(file, "PNG")
    return file.getvalue()
