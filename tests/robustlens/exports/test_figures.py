from io import BytesIO
from xml.etree import ElementTree

import matplotlib
import numpy as np
import pandas as pd
import pytest
from PIL import Image

import robustlens
from algorithms import InputError
from robustlens.explain.evidence import evidence
from robustlens.explain.suspects import suspects
from robustlens.plots.looks import GROUP_COLORS, ColorBy
from robustlens.plots.page import Page
from robustlens.plots.samples import outlier_map, score_plot
from robustlens.plots.spec import Dots, Plot, Style
from robustlens.report.blocks import Text
from robustlens.report.lettering import Lettering
from robustlens.results.samples import Lineup
from robustlens.writers import fonts
from robustlens.writers.figure import rendered
from robustlens.writers.figure.inks import Inks
from tests.samples import near_plane


def test_a_figure_has_the_size_that_was_asked_for(command, assay_file, tmp_path):
    words = ["--figure-size", 85, 70, "--dpi", 200, "--export", f"map={tmp_path / 'map.tiff'}"]
    assert command("fit", assay_file, "--out", tmp_path / "out", *words)[0] == 0
    with Image.open(tmp_path / "map.tiff") as picture:
        assert (picture.size, picture.info["dpi"], picture.mode) == ((669, 551), (200, 200), "RGB")


@pytest.mark.parametrize(
    ("options", "name"),
    [
        ({"figure_size": (3, 2)}, "--figure-size"),
        ({"figure_size": (np.nan, 70)}, "--figure-size"),
        ({"figure_size": 85}, "--figure-size"),
        ({"dpi": 0}, "--dpi"),
        ({"figure_size": (900, 900), "dpi": 2000}, "million pixels"),
    ],
)
def test_an_absurd_size_is_refused_before_the_data_are_read(options, name):
    with pytest.raises(InputError, match=name):
        robustlens.fit("absent.csv", **options)


def test_the_users_matplotlib_settings_are_neither_used_nor_changed():
    plot = Plot("Title", "x")
    usual = rendered(plot, page=Page((40, 40), dpi=50))
    with matplotlib.rc_context({"axes.facecolor": "red", "text.usetex": True, "font.size": 30}):
        theirs = matplotlib.rcParams.find_all("^(?!backend)")
        assert rendered(plot, page=Page((40, 40), dpi=50)) == usual
        assert matplotlib.rcParams.find_all("^(?!backend)") == theirs


def test_any_name_is_text_in_a_valid_svg():
    drawing = ElementTree.parse(BytesIO(rendered(Plot("Cu\x02<銅>", "$x$"), "svg", Page((85, 70))))).getroot()
    assert {"Cu <銅>", "$x$"} <= set(drawing.itertext())
    assert float(drawing.get("width").removesuffix("pt")) == pytest.approx(85 / 25.4 * 72)


def test_a_report_keeps_cjk_letters_with_no_font_installed(monkeypatch):
    monkeypatch.setattr(fonts, "findSystemFonts", list)
    marked = Lettering([Text("lead", "a<鉛")]).marked_up("a<鉛")
    fonts.fonts_for.cache_clear()
    assert marked == 'a&lt;<font name="STSong-Light">鉛</font>'


def test_groups_differ_in_greyscale():
    plot = Plot(
        "", layers=[Dots(np.zeros(1), np.zeros(1), Style(color, color)) for color in GROUP_COLORS[:12]]
    )
    inks = Inks(plot, grey=True)
    assert len({(inks[color].color, inks[color].fill) for color in GROUP_COLORS[:12]}) == 12


def test_shapes_are_explained_and_rows_are_called_rows():
    frame = pd.DataFrame(near_plane(60, outliers=3)).add_prefix("v").assign(site=["a", "b"] * 30)
    result = robustlens.fit(frame, k=2)
    plot = score_plot(Lineup(result.run), by=ColorBy("site", True))
    drawn = {plot.cloud.styles[group].symbol for group in plot.cloud.groups}
    assert len(drawn) > 1 and drawn <= {style.symbol for style in plot.legend()}
    assert (plot.cloud.label(4), result.samples.label[4]) == ("row 5", "5")


def test_the_points_of_wide_data_fill_the_map():
    plot = outlier_map(Lineup(robustlens.fit(np.random.default_rng(0).normal(size=(40, 800)), k=1).run))
    assert np.ptp(plot.cloud.y) > 0.3 * np.ptp(plot.y_range)


@pytest.mark.parametrize("method", ["robpca", "cellwise"])
def test_an_expected_value_stays_on_its_scale(method):
    rng = np.random.default_rng(0)
    size = np.r_[4, rng.uniform(-2, 2, 59)]
    frame = pd.DataFrame(size[:, None] + rng.normal(0, 0.1, (60, 5)), columns=list("abcde"))
    frame["rating"] = np.r_[2, np.clip(np.round(5.5 + 2.2 * size[1:]), 1, 10)]
    run = robustlens.fit(frame, k=1, method=method).run
    found = suspects(run)
    if method == "cellwise":  # to the cell model, the row's other five values are the doubtful ones
        assert found.expected[(found.rows == 0) & (found.columns == 5)].tolist() == [10]
    assert np.all(found.expected[found.columns == 5] <= 10)
    assert evidence(run, np.arange(60)).expected[:, 5].max() == 10
