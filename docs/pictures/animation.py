"""The animation of a robust fit: steps of the replay, as they are exported."""

from io import BytesIO
from pathlib import Path

from PIL import Image

from robustlens.analysis.fitting import execute
from robustlens.examples import EXAMPLES, load_example
from robustlens.plots.page import Page
from robustlens.plots.replay import directions_plot
from robustlens.results.samples import Lineup
from robustlens.writers.figure import rendered

PAGE = Page((165, 115), dpi=90, font_size=8)
READING_MS = 2000
GLIDING_MS = 80
GLIDING_FRAMES = 10
COLORS = 64


def write_animation(path: Path) -> None:
    """Three stages: the classical start, the first robust step, and the end."""
    run = execute(load_example("clump"), EXAMPLES["clump"].recipe)
    turn = [(1, frame / GLIDING_FRAMES) for frame in range(1, GLIDING_FRAMES + 1)]
    moments = [(0, 1.0), *turn, (len(run.iterations) - 1, 1.0)]
    plots = (directions_plot(Lineup(run), step, arrived=arrived) for step, arrived in moments)
    pictures = (Image.open(BytesIO(rendered(plot, page=PAGE))) for plot in plots)
    first, *others = (picture.quantize(COLORS, Image.Quantize.FASTOCTREE) for picture in pictures)
    durations = [READING_MS if arrived == 1 else GLIDING_MS for _, arrived in moments]
    first.save(path, save_all=True, append_images=others, duration=durations, loop=0, optimize=True)
