"""A report shows what the job was about, and says each thing once."""

from io import BytesIO

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from pypdf import PdfReader

import robustlens
from algorithms.progress import Reporter
from robustlens.plots.spec import Span
from robustlens.report import blocks, pdf
from robustlens.report.blocks import Figures, Grid, Text
from robustlens.report.content import report_of


@pytest.fixture(autouse=True)
def plots(monkeypatch):
    """The plots that a report asks for. Drawing them is slow, and is tested elsewhere."""
    asked = []
    blank = BytesIO()
    Image.new("RGB", (4, 4)).save(blank, "PNG")
    monkeypatch.setattr(blocks, "rendered", lambda plot, *_: asked.append(plot) or blank.getvalue())
    return asked


def assay(n=200):
    random = np.random.default_rng(0)
    X = 50 + random.normal(size=(n, 2)) @ random.normal(size=(2, 8)) + 0.05 * random.normal(size=(n, 8))
    table = pd.DataFrame(X.round(3), columns=list("abcdefgh"))
    table.insert(0, "id", [f"S{row:03}" for row in range(n)])
    return table


def report(data, **options):
    return report_of(robustlens.fit(data, **options).run, Reporter())


def grid(parts, heading):
    return next(part.lines[1:] for part in parts if isinstance(part, Grid) and heading in part.lines[0])


def words(parts):
    return " ".join(part.text for part in parts if isinstance(part, Text))


def test_a_pattern_is_explained_and_drawn_once_and_all_its_samples_are_named(plots):
    table = assay()
    table.loc[:19, "c"] += np.linspace(5, 6, 20)
    parts = report(table, k=2)
    headings = [part.text for part in parts if isinstance(part, Text) and part.style == "heading"]
    assert headings == ["Findings", "Evidence", "Changes by the analyst", "Method", "Sources"]
    members = set(table.id[:20])
    (explained,) = (line[0][:4] for line in grid(parts, "Reason") if line[0][:4] in members)
    assert [plot.title[:4] for plot in plots if plot.title[:4] in members] == [explained]
    assert all(name in words(parts) for name in members)


def test_a_cellwise_report_lists_the_wrong_value_beside_the_right_one():
    table = assay()
    true = table.loc[7, "d"]
    table.loc[7, "d"] = 500
    sample, variable, value, expected = grid(report(table, k=2, method="cellwise"), "Expected")[0][:4]
    assert [sample, variable, value] == ["S007", "d", "500"]
    assert float(expected) == pytest.approx(true, abs=0.3)


@pytest.mark.parametrize(("method", "most"), [("robpca", 60), ("cellwise", 120)])
def test_long_lists_stop_and_say_so(method, most):
    table = assay(800)
    for row in range(140):
        table.iloc[row, 1 + row % 8] += 30
    parts = report(table, k=2, method=method)
    assert len(grid(parts, "Expected")) == most / 2 and len(grid(parts, "Reason")) <= 10
    assert f"These are {most} of " in words(parts)


def test_exclusions_have_a_line_for_each_reason(tmp_path):
    reasons = pd.DataFrame({"row": [7, *range(100, 182)], "reason": ["spilt", *["old reagent"] * 82]})
    reasons.to_csv(tmp_path / "out.csv", index=False)
    lines = grid(report(assay(), k=2, exclusions=tmp_path / "out.csv"), "Which")
    assert [(why, count, which) for why, count, _, which in lines] == [
        ("spilt", "1", "S006 (row 7)"),
        ("old reagent", "82", "rows 100-181"),
    ]


def test_spectra_are_shown_with_their_cut_and_after_their_steps(plots):
    axis = np.arange(400, 800, 4)
    random = np.random.default_rng(0)
    X = random.uniform(1, 2, (30, 1)) * np.exp(-(((axis - 600) / 60) ** 2)) + random.normal(
        0, 0.002, (30, 100)
    )
    report(pd.DataFrame(X, columns=axis.astype(str)), k=1, cut=(500, 540), transform="snv")
    read, prepared = plots[:2]
    assert read.traces.values == pytest.approx(X)
    assert [(span.low, span.high) for span in read.layers if isinstance(span, Span)] == [(498, 542)]
    assert prepared.traces.values.shape == (30, 89)


def test_an_odd_image_leads_the_gallery_under_its_name(tmp_path):
    pixels = np.random.default_rng(0).integers(100, 110, (30, 8, 8), dtype=np.uint8)
    pixels[11, :4] = 250
    for number, each in enumerate(pixels):
        Image.fromarray(each).save(tmp_path / f"{number}.png")
    gallery = next(part for part in report(tmp_path, k=1) if isinstance(part, Figures))
    assert gallery.captions[0].endswith(": 11.png")
    assert not any(caption.startswith(":") for caption in gallery.captions)  # each is there for a reason
    assert Image.open(BytesIO(gallery.images[0])).getpixel((50, 20)) == (250, 250, 250)


def test_a_routine_report_dates_its_failures_and_gives_the_fit_one_name():
    table = assay(70).assign(date=pd.date_range("2026-01-01", periods=70).strftime("%Y-%m-%d"))
    table.loc[65, "c"] += 9
    new = robustlens.fit(table[:60], k=2, known_good=True).model.score(table[60:].reset_index(drop=True))
    parts = report_of(new.run, Reporter())
    assert grid(parts, "Reason")[0][0] == "S065, 2026-03-07"
    assert "Classical PCA with 2 components was fitted" in words(parts)
    assert "ROBPCA (" not in words(parts) and "ROBPCA, 2" not in words(parts)


def test_the_signatures_never_stand_alone_wherever_the_page_ends(monkeypatch):
    run = robustlens.fit(assay(), k=2).run
    parts = report_of(run, Reporter())
    closing = parts[parts.index(Text("heading", "Sources")) :]
    for lines in range(36, 50, 2):
        filled = [Text("paragraph", "filler")] * lines + closing
        monkeypatch.setattr(pdf, "report_of", lambda *_, filled=filled: filled)
        file = BytesIO()
        pdf.write_report(run, file, Reporter())
        last = PdfReader(file).pages[-1].extract_text()
        assert all(each in last for each in ("Sources", "robustlens fit", "Analysed by", "Reviewed by"))


def test_findings_come_worst_first_and_strong_flags_are_not_blamed_on_the_cutoffs():
    table = assay()
    table.loc[:43, "a"] += 3
    table.loc[50:59, "h"] -= 30
    run = robustlens.fit(table, method="robpca", k=2, scale="none", cutoffs="calibrated", alpha=0.6).run
    text = words(report_of(run, Reporter()))
    assert text.index("Pattern 2, 10 samples") < text.index("Pattern 1, 44 samples")
    assert any("far more than" in note.text for note in run.notes) and "far more than" not in text
