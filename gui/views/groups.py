"""The choice of the group whose scores or loadings are on show."""

from collections.abc import Callable

from PySide6.QtWidgets import QComboBox

from gui.widgets import choice, offer
from robustlens.results.samples import Lineup


def group_choice(changed: Callable[[], object]) -> QComboBox:
    box = choice("Group", "Each group has its own components. Show those of this one.", changed, letters=6)
    box.setObjectName("group")
    box.hide()
    return box


def chosen_group(box: QComboBox, lineup: Lineup) -> Lineup:
    offer(box, lineup.run.model.groups)
    box.setVisible(box.count() > 0)
    return lineup.within(box.currentText())
