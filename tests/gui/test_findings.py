from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame

from tests.robustlens.explain.test_patterns import two_faults


def test_a_click_on_a_finding_selects_it_and_there_is_a_way_back(user, tmp_path):
    two_faults().to_csv(tmp_path / "faults.csv", index=False)
    user.open(tmp_path / "faults.csv")
    user.enter("n_components", "2")
    user.run()
    entries = [each for each in user.window.findChildren(QFrame, "finding") if each.isVisible()]
    names = [entry.accessibleName() for entry in entries[:4]]
    assert names == [
        "Pattern 1, 12 samples",
        "19 suspect values, in 19 samples",
        "Pattern 2, 6 samples",
        "row 200, strong",
    ]
    user.click(entries[0])
    assert user.selected() == {str(row) for row in range(21, 33)}
    assert user.text("sampleName") == "Pattern 1: 12 samples" and "c (high" in user.text("reason")
    user.click("backToFindings")
    assert not user.selected() and "All have site = B." in user.text("findings")
    user.click(entries[3])
    assert user.text("sampleName") == "row 200" and not user.find("findings").isVisible()
    user.key(Qt.Key.Key_Escape)
    assert user.find("findings").isVisible()
