from PySide6.QtCore import Qt

from robustlens.results.run import Heading
from robustlens.results.session import Project
from robustlens.storage import load


def test_the_heading_reaches_the_report_the_project_and_the_settings(analysed, tmp_path):
    analysed.menu("export report")
    for name, text in (("Title", "Week <9>"), ("Analyst", "Shift B"), ("Comment", "new filter")):
        analysed.enter(f"report{name}", text)
    analysed.qtbot.keyClick(analysed.find("reportComment"), Qt.Key.Key_Return)
    analysed.settle()
    analysed.name_file(tmp_path / "r.html")
    page = (tmp_path / "r.html").read_text(encoding="utf-8")
    assert all(words in page for words in ("Week &lt;9&gt;", "Analyst: Shift B", "new filter"))
    analysed.menu("save as")
    analysed.name_file(tmp_path / "p.rlproject")
    saved = load(Project, tmp_path / "p.rlproject").session.run
    assert saved.heading == Heading("Week <9>", "Shift B", "new filter")
    assert analysed.workspace.settings.value("analyst") == "Shift B"
