"""What a desktop user expects: help, themes, the keyboard, and a log."""

import os
import re
import subprocess
import sys
from importlib.metadata import version

from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCursor, QTextDocument
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QPlainTextEdit, QTabWidget

import resources
from gui import theme
from gui.dialogs.manual import PAGES, Manual
from gui.views.grid import Grid
from tests import samples
from tests.gui.user import CONTROL, LEFT


def test_the_manual_opens_offline_and_its_links_lead_to_their_sections(user):
    user.key(Qt.Key.Key_F1)
    (manual,) = user.dialogs(Manual)
    assert manual.text.toPlainText().startswith("Tutorial") and not manual.isModal()
    entry = manual.pages.item(list(PAGES).index("data.md"))
    user.qtbot.mouseClick(manual.pages.viewport(), LEFT, pos=manual.pages.visualItemRect(entry).center())
    assert manual.text.find("see Methods")
    manual.text.moveCursor(QTextCursor.MoveOperation.Left)
    for _ in range(7):
        manual.text.moveCursor(QTextCursor.MoveOperation.Right)
    user.qtbot.mouseClick(manual.text.viewport(), LEFT, pos=manual.text.cursorRect().center())
    assert manual.pages.currentItem().text() == "Methods"
    heading = manual.text.document().find("Standardisation", 0, QTextDocument.FindFlag.FindCaseSensitively)
    assert 0 <= manual.text.cursorRect(heading).top() < 40


def test_every_page_is_listed_and_every_link_has_a_target():
    assert set(PAGES) == {path.name for path in resources.MANUAL.glob("*.md")}
    for page in (*(resources.MANUAL / name for name in PAGES), resources.MANUAL.parent / "README.md"):
        for name, section in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
            target = page.parent / name if name else page
            assert target.is_file(), (page, name)
            heading = f"# {section.replace('-', ' ')}\n"
            assert not section or heading in target.read_text(encoding="utf-8").lower().replace("-", " "), (
                page,
                section,
            )


def test_about_gives_the_version_beside_the_icon(user):
    user.menu("about")
    labels = user.dialogs()[0].findChildren(QLabel)
    assert f"RobustLens {version('robustlens')}" in [each.text() for each in labels]
    assert any(not each.pixmap().isNull() for each in labels)


def test_about_credits_the_omnic_reader_and_shows_its_licence(user):
    user.menu("about")
    (about,) = user.dialogs()
    assert any("Laboratoire Catalyse et Spectrochimie" in each.text() for each in about.findChildren(QLabel))
    (licence,) = [each for each in about.findChildren(QAbstractButton) if "CeCILL-B" in each.text()]
    user.qtbot.mouseClick(licence, LEFT)
    text = about.findChild(QPlainTextEdit)
    assert text.isVisible() and text.toPlainText().startswith("CeCILL-B FREE SOFTWARE LICENSE AGREEMENT")


def test_every_shortcut_is_listed_and_none_is_used_twice(user):
    user.key(Qt.Key.Key_Slash, CONTROL)
    model = user.dialogs()[0].findChild(Grid).model()
    listed = [model.text(row, 0) for row in range(model.rowCount())]
    assert len(set(listed)) == len(listed) and {"Ctrl+R", "Del", "F1", "Wheel"} <= set(listed)


def test_no_menu_uses_a_letter_twice(analysed):
    for menu in (action.menu() for action in analysed.window.menuBar().actions()):
        letters = [
            letter.lower() for action in menu.actions() for letter in re.findall("&(.)", action.text())
        ]
        assert len(set(letters)) == len(letters), menu.title()


def test_the_dark_theme_reaches_the_plots_and_is_remembered(analysed):
    def brightness():
        return analysed.canvas("outlierMap").grab().toImage().pixelColor(3, 3).lightness()

    analysed.menu("theme dark")
    assert brightness() < 60 and theme.ink().lightness() > 200
    assert analysed.workspace.settings.value("theme") == "dark"
    analysed.menu("theme system")
    assert brightness() > 200


def tab_stops(user):
    stops = []
    while (widget := QApplication.focusWidget()) not in stops:
        stops.append(widget)
        user.qtbot.keyClick(widget, Qt.Key.Key_Tab)
    return stops


def test_tab_goes_down_the_settings_then_to_the_views_and_every_stop_has_a_name(analysed):
    analysed.choose("method", "MCD-PCA")  # its form is built after all else
    analysed.run()
    analysed.unfold("Prepare", "Advanced", "All samples")
    analysed.key(Qt.Key.Key_N)
    analysed.find("columnsButton").setFocus()
    names = [stop.objectName() for stop in tab_stops(analysed)]
    wanted = [
        "columnsButton",
        "method",
        "n_components",
        "known_good",
        "first",
        "scale",
        "preset",
        "alpha",
        "runs",
        "colour",
        "samplesTable",
    ]
    assert [name for name in names if name in wanted] == wanted
    tabs = analysed.window.findChild(QTabWidget)
    for title in ("Overview", "Components", "Cells", "Compare", "Data"):
        analysed.tab(title)
        for stop in tab_stops(analysed):
            named = stop.accessibleName() or (isinstance(stop, QAbstractButton) and stop.text())
            assert named or stop is tabs.tabBar(), (title, stop)


def test_a_reference_value_among_wavelengths_is_set_aside_until_that_is_undone(user, tmp_path):
    table = samples.spectra()
    table.insert(1, "protein", range(len(table)))
    table.to_csv(tmp_path / "spectra.csv", index=False)
    user.open(tmp_path / "spectra.csv")
    assert "beside spectra: protein" in user.notes()
    user.run()
    assert user.document.run.model.layout.names == tuple(table.columns[2:])
    user.press("Undo", within=user.find("notes"))
    assert user.document.run.model.layout.names == tuple(table.columns[1:])
    user.menu("undo")
    assert user.document.session.dataset.metadata == ("protein",)


def test_the_log_holds_the_versions_and_the_traceback(tmp_path):
    program = (
        "import pathlib, sys; from gui import app, log, main_window\n"
        "log.start_logging(pathlib.Path(sys.argv[1])); application = app.application()\n"
        "window = main_window.MainWindow()\n"
        "try: {}['größe']\n"
        "except KeyError as error: window.workspace.report(error)"
    )
    (tmp_path / "robustlens.log").write_text("x" * 2_000_000)
    own = dict.fromkeys(["XDG_CONFIG_HOME", "XDG_DATA_HOME"], str(tmp_path))
    subprocess.run([sys.executable, "-c", program, tmp_path], check=True, env=os.environ | own)
    text = (tmp_path / "robustlens.log").read_text(encoding="utf-8")
    assert (
        f"RobustLens {version('robustlens')}" in text and "Traceback" in text and "KeyError: 'größe'" in text
    )
    assert len(text) < 10_000 and (tmp_path / "robustlens.old.log").exists()


def test_the_keyboard_turns_the_tabs_from_anywhere(analysed):
    tabs = analysed.window.findChild(QTabWidget)
    seen = []
    analysed.find("method").setFocus()
    for _ in range(5):
        analysed.key(Qt.Key.Key_Tab, CONTROL)
        seen.append(tabs.tabText(tabs.currentIndex()))
    assert seen == ["Values", "Cells", "Components", "Data", "Overview"]


def test_signed_errors_and_repeated_negatives_each_take_one_click(user, tmp_path):
    lines = (f"{-2 if row < 3 else 10 + row / 7},{(row % 5 - 2) / 9},{row * row % 17}" for row in range(20))
    (tmp_path / "in.csv").write_text("\n".join(("Cu,Cu error,Zn", *lines)))
    user.open(tmp_path / "in.csv")
    user.click("allNotes")
    user.press("Make metadata")
    user.press("Treat as missing")
    session = user.document.session
    assert session.dataset.variables == ("Cu", "Zn") and session.recipe.missing == (-2,)
