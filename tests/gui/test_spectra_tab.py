import numpy as np
import pytest
from PySide6.QtWidgets import QMenu, QTabWidget

import robustlens
from algorithms.progress import Reporter
from robustlens.plots.page import Page
from robustlens.plots.spec import Band, Curve
from robustlens.plots.spectra import as_prepared
from robustlens.steps import parse_step
from robustlens.writers.figure import rendered
from tests import samples
from tests.gui.user import CONTROL, LEFT, RIGHT, SHIFT

AXIS = np.arange(1000, 1200, 2)


def opened(user, tmp_path, n=30):
    """Sample 3 lies above the others, and sample 5 below. Both slope, so that a mirrored axis misses them."""
    random = np.random.default_rng(0)
    X = random.normal(1, 0.05, (n, 1)) * np.sin(AXIS / 30) + random.normal(0, 0.01, (n, len(AXIS)))
    X[3] += np.linspace(2, 4, len(AXIS))
    X[5] -= np.linspace(2, 4, len(AXIS))
    path = tmp_path / "ir.csv"
    np.savetxt(path, X, delimiter=",", header=",".join(f"{x} cm-1" for x in AXIS), comments="")
    user.open_unanalysed(path)
    return X


def drawn(user):
    user.settle()
    user.qtbot.waitUntil(lambda: not user.find("spectra").worker.busy)
    user.settle()
    return user.canvas("spectra").plot_shown


def test_a_drag_cuts_a_band_and_its_cross_takes_it_back(user, tmp_path):
    opened(user, tmp_path)
    assert user.window.findChild(QTabWidget).currentWidget() is user.find("spectra")
    drawn(user)
    assert user.pixel("spectra", 1150, 0).x() < user.pixel("spectra", 1050, 0).x()
    user.drag("spectra", [(1061, 0), (1050, 0), (1039, 0)])
    assert user.document.current.recipe.cuts == (("1040 cm-1", "1060 cm-1"),)
    assert rendered(drawn(user), page=Page(dpi=50))
    canvas = user.canvas("spectra")
    (cross,) = canvas.close_buttons().values()
    user.qtbot.mouseClick(canvas.viewport(), LEFT, pos=cross.center().toPoint())
    assert user.document.current.recipe.cuts == ()


def test_a_saved_model_keeps_its_cuts_and_prepares_as_it_learned(user, tmp_path):
    model = tmp_path / "ir.rlmodel"
    new = tmp_path / "new.csv"
    robustlens.fit(samples.spectra(), k=2, cut=[("500", "540")], scale="classical").export(model)
    samples.spectra(n=2, seed=1).to_csv(new, index=False)
    user.open(model)
    user.menu("apply")
    user.name_file(new)
    user.tab("Spectra")
    drawn(user)
    before = user.document.current
    user.drag("spectra", [(600, 1), (620, 1), (640, 1)])
    assert user.document.current is before
    assert user.text("spectraCaption") == "Click a curve to select it."
    user.qtbot.mouseClick(user.canvas("spectra").viewport(), RIGHT)
    (menu,) = user.dialogs(QMenu)
    assert not any("Cut" in action.text() for action in menu.actions())
    menu.close()

    user.tab("Data")
    user.press("As prepared")
    user.qtbot.waitUntil(lambda: user.text("dataCaption") != "Preparing…")
    assert user.text("dataCaption").startswith("Scale")
    shown = float(user.find("dataGrid").model().text(1, 20))
    assert shown == pytest.approx(before.run.prepared(np.array([1]))[0, 20], rel=1e-3)


def test_clicks_select_curves_and_the_evidence_leaves_the_gap(user, tmp_path):
    X = opened(user, tmp_path)
    user.document.change_recipe("cut", cuts=(("1040", "1060"),))
    user.run()
    user.tab("Spectra")
    drawn(user)
    user.click_at("spectra", AXIS[10], X[3, 10])
    user.click_at("spectra", AXIS[80], X[5, 80], SHIFT)
    assert user.selected() == {"4", "6"}
    user.click_at("spectra", AXIS[90], X[3, 90], CONTROL)
    assert user.selected() == {"6"}
    plots = [
        c.plot_shown for c in user.window.findChildren(type(user.canvas("spectra")).__base__) if c.plot_shown
    ]
    evidence = next(plot for plot in plots if plot.title.startswith("Observed"))
    assert evidence.backwards
    for layer in evidence.layers:
        if isinstance(layer, Curve | Band):
            assert np.nanmax(np.diff(layer.x)) == 2


def test_a_new_step_shows_the_prepared_curves(user, tmp_path):
    X = opened(user, tmp_path)
    user.document.change_recipe("steps", steps=(parse_step("snv"),))
    expected = (X - X.mean(axis=1, keepdims=True)) / X.std(axis=1, ddof=1, keepdims=True)
    assert drawn(user).traces.values == pytest.approx(expected)
    user.document.change_recipe("cut", cuts=(("1", "2"),))
    assert drawn(user) is None
    assert "No variable lies" in user.text("spectraCaption")


def test_a_large_preview_is_a_sample_with_the_selected(user, tmp_path):
    X = opened(user, tmp_path, n=1300)
    session = user.document.current
    spectra = as_prepared(session.dataset, session.recipe, None, np.arange(10), Reporter(None))
    assert set(range(10)) <= set(spectra.rows) and len(spectra.rows) < 1020
    assert spectra.values == pytest.approx(X[spectra.rows])
    assert any(isinstance(layer, Band) for layer in drawn(user).layers)


def test_tables_have_no_spectra_tab(analysed):
    tabs = analysed.window.findChild(QTabWidget)
    assert not tabs.isTabVisible(tabs.indexOf(analysed.find("spectra")))
