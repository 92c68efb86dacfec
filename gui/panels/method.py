"""The method of the next run: its main parameters in view, and the others in a drawer."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QStyledItemDelegate, QWidget

from algorithms.params import declared
from algorithms.registry import OFFERED
from gui import theme
from gui.form import Form
from gui.layout import Drawer
from gui.panels.presets import PresetsPanel, preset_of
from gui.presets import fit_by, vouch
from gui.views.view import View
from gui.widgets import checkbox, choice, column, emptied, in_tab_order, offer, remark, section, tooltip
from gui.workspace import Workspace
from robustlens.analysis.classes import class_columns
from robustlens.analysis.suiting import leading_methods
from robustlens.recipe import Recipe
from robustlens.results.groups import grouping_columns
from robustlens.results.session import Session
from robustlens.wording import shortened


class Ruled(QStyledItemDelegate):
    """Draws a line above one row of a list. Under the style sheet, Qt's own separator is invisible."""

    row = 0

    def paint(self, painter: QPainter, option: Any, index: Any) -> None:
        super().paint(painter, option, index)
        if index.row() == self.row:
            painter.fillRect(option.rect.x(), option.rect.y(), option.rect.width(), 1, theme.ink(0.6))


class Parameters(View):
    """The method's main parameters, or its advanced ones. The Tab key reaches them after `before`."""

    def __init__(self, workspace: Workspace, before: QWidget, advanced: bool) -> None:
        super().__init__(workspace, workspace.document.changed)
        self._before = before
        self._advanced = advanced
        self._built_for = ""
        self._slot = column()
        self.setLayout(self._slot)

    def refresh(self) -> None:
        if not self.document.session:
            return
        recipe = self.document.session.recipe
        if recipe.method != self._built_for:
            self._build(recipe.method)
        self._form.show_values(recipe.estimator().get_params())

    def _build(self, key: str) -> None:
        self._built_for = key
        # The graph is chosen together with its column of classes.
        params = {name: param for name, param in declared(OFFERED[key]).items() if name != "graph"}
        # The seed comes first in every method, and matters least.
        names = sorted(params, key=lambda name: name == "random_state")
        self._form = Form({n: params[n] for n in names if params[n].advanced == self._advanced}, self._set)
        emptied(self._slot)
        self._slot.addWidget(self._form)
        in_tab_order(self._before, *self._form.fields.values())

    def _set(self, name: str, value: Any) -> None:
        session = self.document.session
        if not session or session.recipe.method != self._built_for:
            return  # the form is about to be replaced
        self.document.change_parameters(
            declared(OFFERED[self._built_for])[name].label.lower(), **{name: value}
        )


class MethodPanel(View):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.document.changed, workspace.worker.busy_changed)
        tip = "How the pattern of the regular samples is found. Those above the line suit these data."
        self._method = choice("Method", tip, self._choose)
        self._method.setObjectName("method")
        self._line = Ruled(self._method)
        self._method.setItemDelegate(self._line)
        self._leading: list[str] = []
        self._summary = remark()
        about = declared(Recipe)["known_good"]
        self._known = checkbox(about.label, about.help, lambda: vouch(workspace, self._known.isChecked()))
        self._known.setObjectName("known_good")
        main = Parameters(workspace, self._method, advanced=False)
        self.setLayout(column(section("Method"), self._method, self._summary, main, self._known, spacing=4))

    def refresh(self) -> None:
        if not (session := self.document.session):
            return
        if (leading := leading_methods(session)) != self._leading:
            self._offer(leading)
        self._method.setCurrentIndex(self._method.findData(session.recipe.method))
        self._summary.setText(OFFERED[session.recipe.method].summary)
        self._known.setEnabled(self.workspace.idle())
        if self.workspace.idle():
            self._known.setChecked(session.recipe.known_good)

    def _offer(self, leading: list[str]) -> None:
        self._leading = leading
        self._method.clear()
        for index, key in enumerate(dict.fromkeys([*leading, *OFFERED])):
            self._method.addItem(OFFERED[key].title, key)
            self._method.setItemData(index, tooltip(OFFERED[key].summary), Qt.ItemDataRole.ToolTipRole)
        self._line.row = len(leading)

    def _choose(self) -> None:
        session = self.document.current
        recipe = session.recipe.with_method(self._method.currentData())
        self.document.edit("method", replace(session, recipe=recipe))


class AdvancedPanel(View):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.document.changed, workspace.worker.busy_changed)
        presets = PresetsPanel(workspace)
        self._by = choice("Models", "Fit one model to all samples, or one to each group.", self._group)
        self._by.setObjectName("by")
        self._groupings = [""]
        self._ties = choice("Ties", declared(OFFERED["lpp"])["graph"].help, self._tie)
        self._ties.setObjectName("ties")
        self._classes = [""]
        others = Parameters(workspace, self._ties, advanced=True)
        self._drawer = Drawer(
            "Advanced",
            "Suggested or textbook settings, a model for each group, and the method's other parameters.",
            column(presets, self._by, self._ties, others, spacing=4),
        )
        self.setLayout(column(self._drawer))

    def refresh(self) -> None:
        if not (session := self.document.session):
            return
        recipe = session.recipe
        self._drawer.say(_held(session))
        self._groupings = list(dict.fromkeys(["", *grouping_columns(session.dataset), recipe.by]))
        offer(self._by, ["One model for all", *(f"A model for each {name}" for name in self._groupings[1:])])
        self._by.setCurrentIndex(self._groupings.index(recipe.by))
        self._by.setVisible(len(self._groupings) > 1)
        self._by.setEnabled(self.workspace.idle())
        self._classes = list(dict.fromkeys(["", *class_columns(session.dataset), recipe.classes]))
        offer(self._ties, ["Tie neighbours", *(f"Tie within {name}" for name in self._classes[1:])])
        self._ties.setCurrentIndex(self._classes.index(recipe.classes))
        self._ties.setVisible("graph" in declared(OFFERED[recipe.method]) and len(self._classes) > 1)

    def _group(self) -> None:
        fit_by(self.workspace, self._groupings[self._by.currentIndex()])

    def _tie(self) -> None:
        session = self.document.current
        recipe = session.recipe.with_classes(self._classes[self._ties.currentIndex()])
        self.document.edit("ties", replace(session, recipe=recipe))


def _held(session: Session) -> list[str]:
    recipe = session.recipe
    known = declared(OFFERED[recipe.method])
    parts = [f"{preset_of(session)} settings"]
    if recipe.by:
        parts.append(f"a model for each {shortened(recipe.by, 20)}")
    return parts + [
        known[name].phrase(value) for name, value in recipe.parameters.items() if known[name].advanced
    ]
