"""The preparation steps as a list: add, reorder, set and remove."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from algorithms.params import declared
from gui.form import Form
from gui.views.view import View
from gui.widgets import column, describe, emptied, holding, in_tab_order, label, row, tool
from gui.workspace import Workspace
from robustlens.analysis.suiting import suitable_steps
from robustlens.steps import STEPS, Step


class StepList(View):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.document.changed)
        self.setObjectName("steps")
        self._cut_lines = column(spacing=0)
        self._lines = column(spacing=2)
        self._forms: list[Form] = []
        self._built_for: object = None
        self._add = QPushButton("Add step")
        self._menu = QMenu(self, toolTipsVisible=True)
        self._menu.aboutToShow.connect(self._offer)
        describe(self._add, "Add step", "Change the values before the fit. Steps apply from top to bottom.")
        self._for_spectra = QMenu("For spectra", self._menu, toolTipsVisible=True)
        self._add.setMenu(self._menu)
        self.setLayout(column(self._add, self._cut_lines, self._lines, spacing=2))
        workspace.theme_changed.connect(self._forget)

    def _offer(self) -> None:
        suitable = suitable_steps(self.document.current.dataset)
        self._menu.clear()
        self._for_spectra.clear()
        for step in STEPS.values():
            menu = self._menu if step in suitable else self._for_spectra
            menu.addAction(step.title, partial(self._append, step())).setToolTip(step.summary)
        if not self._for_spectra.isEmpty():
            self._menu.addMenu(self._for_spectra)

    def _forget(self) -> None:
        self._built_for = None

    @property
    def _steps(self) -> tuple[Step, ...]:
        return self.document.current.recipe.steps

    def refresh(self) -> None:
        if not self.document.session:
            return
        recipe = self.document.session.recipe
        self._add.setVisible(bool(suitable_steps(self.document.session.dataset)))
        # Building anew would take the focus from a field that is being typed in.
        if self._built_for != (recipe.cuts, recipe.transforms):
            self._built_for = recipe.cuts, recipe.transforms
            self._build(recipe.cuts)
        for form, step in zip(self._forms, recipe.steps, strict=True):
            form.show_values(vars(step))

    def _build(self, cuts: tuple[tuple[str, ...], ...]) -> None:
        emptied(self._cut_lines)
        emptied(self._lines)
        self._forms = []
        stops = []
        for ends in cuts:
            band = " to ".join(ends)
            restore = tool("close", f"Restore {band}", partial(self._restore, ends))
            self._cut_lines.addWidget(_line(label(f"Cut {band}"), restore))
            stops.append(restore)
        for place, step in enumerate(self._steps):
            title = label(f"{place + 1}. {step.title}")
            describe(title, step.title, step.summary)
            tools = [
                tool("chevron-up", f"Move {step.title} up", partial(self._move, place, -1), place > 0),
                tool(
                    "chevron-down",
                    f"Move {step.title} down",
                    partial(self._move, place, 1),
                    place < len(self._steps) - 1,
                ),
                tool("close", f"Remove {step.title}", partial(self._remove, place)),
            ]
            # The advanced settings of a step concern cut bands.
            settings = {
                n: p for n, p in declared(step).items() if cuts or not p.advanced or n in step.changed
            }
            self._forms.append(form := Form(settings, partial(self._set, place)))
            form.setContentsMargins(12, 0, 0, 0)
            self._lines.addWidget(holding(column(_line(title, *tools), form, spacing=0)))
            stops += [*tools, *form.fields.values()]
        in_tab_order(self._add, *stops)

    def _append(self, step: Step) -> None:
        self.document.change_recipe(step.title, steps=(*self._steps, step))

    def _remove(self, place: int) -> None:
        self.document.change_recipe("removal of a step", steps=self._steps[:place] + self._steps[place + 1 :])

    def _move(self, place: int, by: int) -> None:
        steps = list(self._steps)
        if 0 <= place + by < len(steps) > place:
            steps.insert(place + by, steps.pop(place))
            self.document.change_recipe("order of the steps", steps=tuple(steps))

    def _set(self, place: int, name: str, value: Any) -> None:
        session = self.document.current
        steps = tuple(replace(s, **{name: value}) if at == place else s for at, s in enumerate(self._steps))
        what = declared(steps[place])[name].label.lower()
        self.document.edit(what, replace(session, recipe=replace(session.recipe, steps=steps)), typed=True)

    def _restore(self, ends: tuple[str, ...]) -> None:
        cuts = self.document.current.recipe.cuts
        self.document.change_recipe("restored band", cuts=tuple(each for each in cuts if each != ends))


def _line(title: QWidget, *tools: QWidget) -> QWidget:
    line = row(title, *tools, spacing=0)
    line.setStretch(0, 1)
    return holding(line)
