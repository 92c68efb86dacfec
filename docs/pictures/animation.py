"""The animation of a robust fit: each step of the replay, as it is exported."""

from io import BytesIO
from pathlib import Path

from PIL import Image

from robustlens.analysis.fitting import execute
from robustlens.examples import EXAMPLES, load_example
from robustlens.plots.page import Page
from robustlens.plots.replay import directions_plot, sentence_at
from robustlens.results.samples import Lineup
from robustlens.writers.figure import rendered

PAGE = Page((150, 125), dpi=85, font_size=9)
FRAME_MS = 2000


def write_animation(path: Path) -> None:
    run = execute(load_example("clump"), EXAMPLES["clump"].recipe)
    last_of_stage = {sentence_at(run, step): step for step in range(len(run.iterations))}
    plots = (directions_plot(Lineup(run), step) for step in last_of_stage.values())
    first, *others = (Image.open(BytesIO(rendered(plot, page=PAGE))) for plot in plots)
    first.save(path, save_all=True, append_images=others, duration=FRAME_MS, loop=0, optimize=True)
