import html
import re
import shlex
from dataclasses import replace
from xml.etree import ElementTree

import pandas as pd
import pytest
from PIL import Image
from pypdf import PdfReader

from algorithms.progress import Reporter
from robustlens.analysis.fitting import execute
from robustlens.data.dataset import Role
from robustlens.examples import load_example
from robustlens.exports.catalogue import PLOTS
from robustlens.exports.targets import EXPORTS, FIGURES
from robustlens.recipe import Recipe
from robustlens.report.command import command_for
from robustlens.report.content import Grid, report_of
from robustlens.report.shells import Bash
from tests.samples import assay, dataset_of, near_plane

TRICKY = ["<b>$x^$</b> & Ω", "=1+1"]


@pytest.fixture
def export(command, tmp_path):
    table = assay()
    table.loc[[11, 29], "sample"] = TRICKY
    table.to_csv(tmp_path / "in.csv", index=False)

    def run(name, *options, what=""):
        words = ["--out", tmp_path / "out", "-k", 2, "--export", f"{what}{tmp_path / name}", *options]
        status, printed = command("fit", tmp_path / "in.csv", *words)
        assert status == 0, printed
        return tmp_path / name

    return run


@pytest.fixture
def in_bash(monkeypatch):
    """On Windows too, since shlex cannot read PowerShell."""
    monkeypatch.setattr("robustlens.report.command.SHELL", Bash())
    monkeypatch.setattr("robustlens.report.record.SHELL", Bash())


def test_the_workbook_holds_the_results_and_no_formula(export, tmp_path):
    book = pd.read_excel(export("r.xlsx", "--exclude", "=1+1"), sheet_name=None, engine="calamine")
    assert list(book) == ["samples", "loadings", "summary", "exclusions"]
    assert book["exclusions"].label.tolist() == ["=1+1"]
    samples = pd.read_csv(tmp_path / "out" / "samples.csv")
    assert samples.label[29] == "'=1+1"
    assert book["samples"].severity.to_numpy() == pytest.approx(samples.severity, rel=1e-14)


def test_too_many_rows_for_excel_are_refused_and_nothing_is_written(
    command, assay_file, tmp_path, monkeypatch
):
    monkeypatch.setattr("robustlens.writers.workbook.MOST_ROWS", 50)
    status, words = command("fit", assay_file, "--out", tmp_path / "o", "--export", tmp_path / "o" / "r.xlsx")
    assert status == 2 and "51 rows" in words and "CSV" in words and not list((tmp_path / "o").iterdir())


def test_the_cleaned_table_is_the_input_without_the_odd_rows(export, tmp_path):
    cleaned = pd.read_csv(export("c.csv", "--exclude", "R01", what="cleaned="))
    flagged = pd.read_csv(tmp_path / "out" / "samples.csv").outlier == 1
    assert flagged[[11, 29]].all()
    pd.testing.assert_frame_equal(cleaned, assay()[~flagged][1:].reset_index(drop=True))


def test_the_data_are_never_overwritten(command, assay_file, tmp_path):
    before = assay_file.read_bytes()
    assert command("fit", assay_file, "--out", tmp_path, "--export", assay_file)[0] == 2
    assert assay_file.read_bytes() == before


def test_figures_have_titles_a_legend_and_labels_as_typed(export):
    texts = set(ElementTree.parse(export("m.svg")).getroot().itertext())
    assert {"Far from the middle (score distance)", "Off the pattern (orthogonal distance)"} <= texts
    assert {"cutoff", "regular", *TRICKY} <= texts
    with Image.open(export("s.png", what="scores=")) as picture:
        assert picture.info["dpi"] == pytest.approx((300, 300), abs=0.1)
    assert "Variance explained" in PdfReader(export("s.pdf", what="scree=")).pages[0].extract_text()


def test_both_reports_say_the_same_and_keep_labels_as_text(export):
    page = export("r.html", "--exclude", "R03").read_text(encoding="utf-8")
    assert "<b>" not in page and not re.search(r'(?:src|href)="(?!data:)', page)
    printed = " ".join(each.extract_text() for each in PdfReader(export("r.pdf", "--exclude", "R03")).pages)
    for text in (html.unescape(page), " ".join(printed.split())):
        for part in (*TRICKY, "Mg is ", "R03", "Technometrics 47", "seed 0", "robustlens fit"):
            assert part in text


@pytest.mark.usefixtures("in_bash")
def test_the_command_in_the_report_repeats_the_run(export, command, tmp_path, monkeypatch):
    options = [
        "--method",
        "mcd-pca",
        "--seed",
        4,
        "--set",
        "alpha=0.6",
        "--transform",
        "log",
        "--scale",
        "classical",
    ]
    page = export("r.html", *options, "--ignore", "K", "--exclude", TRICKY[0], "--range", "Mg", "Si")
    line = html.unescape(re.search("<pre.*?>(.*)</pre>", page.read_text(encoding="utf-8"))[1])
    monkeypatch.chdir(tmp_path)
    assert command(*shlex.split(line)[1:])[0] == 0
    assert (tmp_path / "results" / "samples.csv").read_bytes() == (
        tmp_path / "out" / "samples.csv"
    ).read_bytes()


@pytest.mark.usefixtures("in_bash")
def test_the_command_overrides_an_example_and_lists_many_rows_briefly(command, tmp_path, monkeypatch):
    dataset = load_example("glass")
    dataset = dataset.with_role(dataset.variables[:1], Role.METADATA)
    run = execute(dataset, replace(Recipe(), excluded=dict.fromkeys([2, *range(140, 180)], "")))
    assert "--exclude-row 3,141-180" in command_for(run)
    monkeypatch.chdir(tmp_path)
    assert command(*shlex.split(command_for(run))[1:])[0] == 0
    assert pd.read_csv("results/samples.csv").severity.to_numpy() == pytest.approx(run.severity)


def test_the_report_of_a_fit_within_one_group_is_about_that_group():
    X = near_plane(100)
    X[30:, 3] += 50
    X[4, 2] += 10
    run = execute(
        dataset_of(X), Recipe(parameters={"n_components": 2}, excluded=dict.fromkeys(range(30, 100), ""))
    )
    grids = [block.lines for block in report_of(run, Reporter()) if isinstance(block, Grid)]
    flagged = [int(line[0].removeprefix("row ")) for line in grids[1][1:]]
    assert flagged[0] == 5 and max(flagged) <= 30 and grids[-1][1][-1] == "rows 31-100"


def test_the_figures_on_offer_are_the_plots_that_can_be_drawn():
    assert [what for what, suffixes in EXPORTS.items() if suffixes == FIGURES] == list(PLOTS)
