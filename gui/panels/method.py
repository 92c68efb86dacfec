"""The method of the next run, and its parameters."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import Qt

from algorithms.params import declared
from algorithms.registry import OFFERED
from gui.form import Form
from gui.views.view import View
from gui.widgets import choice, column, emptied, in_tab_order, offer, remark, section, toggle, tooltip
from gui.workspace import Workspace
from robustlens.analysis.classes import class_columns
from robustlens.results.session import Session


class MethodPanel(View):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.document.changed)
        titles = [method.title for method in OFFERED.values()]
        self._method = choice(
            "Method", "How the pattern of the regular samples is found.", self._choose, titles
        )
        self._method.setObjectName("method")
        for index, method in enumerate(OFFERED.values()):
            self._method.setItemData(index, tooltip(method.summary), Qt.ItemDataRole.ToolTipRole)
        self._summary = remark()
        self._ties = choice("Ties", declared(OFFERED["lpp"])["graph"].help, self._tie)
        self._ties.setObjectName("ties")
        self._columns = [""]
        self._more = toggle("Advanced", "Show the settings that seldom need changing.", self.invalidate)
        self._more.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self._slots = column(), column()
        self._forms: list[Form] = []
        self._built_for = ""
        basic, advanced = self._slots
        self.setLayout(
            column(
                section("Method"),
                self._method,
                self._summary,
                self._ties,
                basic,
                self._more,
                advanced,
                spacing=4,
            )
        )

    def refresh(self) -> None:
        if not self.document.session:
            return
        recipe = self.document.session.recipe
        if recipe.method != self._built_for:
            self._build(recipe.method)
        for form in self._forms:
            form.show_values(recipe.estimator().get_params())
        self._show_ties(self.document.session)
        self._forms[1].setVisible(self._more.isChecked())
        self._more.setArrowType(Qt.ArrowType.DownArrow if self._more.isChecked() else Qt.ArrowType.RightArrow)

    def _show_ties(self, session: Session) -> None:
        recipe = session.recipe
        self._ties.setVisible("graph" in declared(OFFERED[recipe.method]))
        self._columns = list(dict.fromkeys(["", *class_columns(session.dataset), recipe.classes]))
        offer(self._ties, ["Tie neighbours", *(f"Tie within {name}" for name in self._columns[1:])])
        self._ties.setCurrentIndex(self._columns.index(recipe.classes))

    def _tie(self) -> None:
        session = self.document.current
        recipe = session.recipe.with_classes(self._columns[self._ties.currentIndex()])
        self.document.edit("ties", replace(session, recipe=recipe))

    def _build(self, key: str) -> None:
        self._built_for = key
        # The graph is chosen together with its column of classes.
        params = {name: param for name, param in declared(OFFERED[key]).items() if name != "graph"}
        self._method.setCurrentIndex(list(OFFERED).index(key))
        self._summary.setText(OFFERED[key].summary)
        self._forms = [
            Form({n: p for n, p in params.items() if p.advanced == kind}, self._set) for kind in (False, True)
        ]
        for slot, form in zip(self._slots, self._forms, strict=True):
            emptied(slot)
            slot.addWidget(form)
        basic, advanced = (form.fields.values() for form in self._forms)
        in_tab_order(self._method, self._ties, *basic, self._more, *advanced)

    def _set(self, name: str, value: Any) -> None:
        self.document.change_parameters(
            declared(OFFERED[self._built_for])[name].label.lower(), **{name: value}
        )

    def _choose(self) -> None:
        session = self.document.current
        key = list(OFFERED)[self._method.currentIndex()]
        self.document.edit("method", replace(session, recipe=session.recipe.with_method(key)))
