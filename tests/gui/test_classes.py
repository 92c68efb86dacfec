import pandas as pd
from PySide6.QtWidgets import QCheckBox, QComboBox


def test_ties_within_classes_are_offered_for_the_lpp_family_alone(analysed):
    ties = analysed.window.findChild(QComboBox, "ties")
    assert not ties.isVisible()
    analysed.choose("method", "LPP-MCC")
    analysed.choose("ties", "Tie within kiln")
    analysed.run()
    run = analysed.document.run
    ends = run.dataset.table.words("kiln")[run.edges]
    assert (ends[:, 0] == ends[:, 1]).all()
    analysed.choose("method", "ROBPCA")
    assert not ties.isVisible() and not analysed.document.session.recipe.classes


def test_a_study_keeps_its_earlier_runs(user, tmp_path):
    user.menu("occlusion")
    (dialog,) = user.dialogs()
    user.enter("repeats", "1")
    user.enter("per_class", "3")
    for box in dialog.findChildren(QCheckBox):
        if box.isChecked() and box.text() != "LPP":
            user.click(box)
    for graph in ("neighbours", "classes"):
        before = dialog.findings
        user.choose(dialog.form.fields["graph"], graph)
        user.press("Run", dialog)
        user.qtbot.waitUntil(lambda before=before: dialog.findings is not before, timeout=30_000)
    user.press("Export…", dialog)
    user.name_file(tmp_path)
    user.qtbot.waitUntil(lambda: not dialog.worker.busy, timeout=30_000)
    runs = pd.read_csv(tmp_path / "study.csv").groupby("run").graph.first()
    assert runs.to_dict() == {1: "neighbours", 2: "classes"}
    assert {path.stem for path in tmp_path.glob("components-*.png")} == {"components-1", "components-2"}
