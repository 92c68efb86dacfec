from gui.main_window import MainWindow
from gui.views.grid import DECORATION
from tests.gui.user import LEFT
from tests.samples import assay


def area(widget):
    return widget.width() * widget.height()


def test_the_finding_leads_and_the_table_gives_each_reason_beside_its_mark(analysed):
    assert analysed.text("headline").startswith("2 of 50 flagged, and 5 suspect values ROBPCA")
    model = analysed.reach("samplesTable").model()
    (row,) = (row for row in range(2) if model.text(row, 0) == "R12")
    assert model.text(row, model.headings.index("Reason")).startswith("Mg is ")
    odd, regular = (model.data(model.index(at, 1), DECORATION).pixmap(14).toImage() for at in (row, 9))
    assert (odd.pixelColor(7, 7).name(), regular.pixelColor(7, 7).name()) == ("#e69f00", "#56b4e9")


def test_a_double_click_enlarges_a_plot_until_another_or_a_change_of_tab(analysed):
    canvas = analysed.canvas("scores")
    small = area(canvas)
    assert area(analysed.canvas("outlierMap")) > max(small, 0.2 * area(analysed.window))

    def double_click():
        analysed.qtbot.mouseDClick(canvas.viewport(), LEFT, pos=canvas.rect().topRight() / 2)
        analysed.settle()

    for leave in (double_click, lambda: (analysed.tab("Data"), analysed.tab("Overview"))):
        double_click()
        assert area(canvas) > 3 * small
        leave()
        assert area(canvas) == small and canvas.isVisible()


def test_panels_fold_in_a_small_window_and_the_users_choice_is_remembered(analysed):
    analysed.window.resize(960, 540)
    analysed.settle()
    assert analysed.window.size().toTuple() == (960, 540) and not analysed.find("method").isVisible()
    analysed.window.resize(1400, 850)
    analysed.menu("show findings")
    assert analysed.find("method").isVisible() and not analysed.find("sampleDetails").isVisible()
    later = MainWindow()
    analysed.qtbot.addWidget(later)
    assert not later.workspace.actions["show findings"].isChecked()


def test_notes_start_folded_with_a_decision_first_and_open_into_a_list(user, tmp_path):
    table = assay()
    table.loc[3, "Na"] = -999
    (tmp_path / "a.csv").write_text("Kiln survey\n" + table.to_csv(index=False), encoding="utf-8")
    user.open(tmp_path / "a.csv")
    assert not user.find("notes").isVisible()
    user.click("allNotes")
    assert user.text("notes").index("-999") < user.text("notes").index("Kiln survey")


def test_the_map_keeps_a_fifth_of_the_window_under_a_banner_and_a_note(user, tmp_path):
    table = assay()
    table.loc[[3, 8, 20], "Na"] = -999
    table.to_csv(tmp_path / "a.csv", index=False)
    user.window.resize(1440, 900)
    user.find("recovery").show()
    user.open(tmp_path / "a.csv")
    user.run()
    assert area(user.canvas("outlierMap")) >= 1440 * 900 / 5
