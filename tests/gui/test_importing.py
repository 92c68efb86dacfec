import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from tests.gui.user import CONTROL
from tests.samples import assay, spectra


def read_again(user, dialog):
    user.qtbot.waitUntil(lambda: not dialog.worker.busy)


def test_an_ambiguous_file_opens_the_preview(user, tmp_path):
    (tmp_path / "a.txt").write_text("id\tx\ty\nA\t1,234\t5\nB\t2,500\t6\nC\t3,125\t7\n")
    user.open(tmp_path / "a.txt")
    (dialog,) = user.dialogs()
    user.press("OK", dialog)
    assert user.document.session is None
    user.choose("decimal", "comma")
    read_again(user, dialog)
    user.press("OK", dialog)
    assert user.document.session.dataset.values[:, 0].tolist() == [1.234, 2.5, 3.125]


def test_samples_in_columns_are_noticed(user, tmp_path):
    spectra().set_index("sample").T.to_csv(tmp_path / "a.csv", index_label="Wavelength")
    user.open(tmp_path / "a.csv")
    (dialog,) = user.dialogs()
    user.press("Samples are in columns", dialog)
    read_again(user, dialog)
    user.press("OK", dialog)
    assert "40 samples × 100 variables" in user.text("dataFacts")


def test_a_damaged_file_leaves_the_work_open(analysed, tmp_path):
    before = analysed.document.session
    (tmp_path / "a.xlsx").write_text("not a workbook")
    analysed.open(tmp_path / "a.xlsx")
    if analysed.dialogs():
        analysed.answer("Discard")
    assert "a.xlsx: It is damaged" in analysed.text("errorBanner") and analysed.document.session is before


def test_a_pasted_table_can_be_prepared_and_seen(user):
    QApplication.clipboard().setText(assay().to_csv(sep="\t", decimal=",", index=False))
    user.key(Qt.Key.Key_V, CONTROL)
    user.add_step("Log")
    user.choose("scale", "none")
    user.tab("Data")
    user.press("As prepared")
    grid = user.find("dataGrid")
    user.qtbot.waitUntil(lambda: grid.model().headings[0] == "Na")
    assert 3.4 < float(grid.model().text(0, 0)) < 3.9


def test_one_click_reads_an_array_as_a_cube(user, tmp_path):
    np.save(tmp_path / "a.npy", np.random.default_rng(0).normal(size=(3, 4, 12)))
    user.open(tmp_path / "a.npy")
    (dialog,) = user.dialogs()
    user.press("Read as a cube", dialog)
    read_again(user, dialog)
    assert user.find("arrangement").currentText() == "Cube"
    user.press("OK", dialog)
    assert "12 samples × 12 variables" in user.text("dataFacts")
