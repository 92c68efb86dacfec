"""What is done to the values before the fit."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QLineEdit

from algorithms import InputError
from algorithms.params import declared
from gui.panels.form import Form
from gui.views.view import View
from gui.widgets import checkbox, column, describe, label, row
from gui.workspace import Workspace
from robustlens.data.table import as_text
from robustlens.readers.edits import missing_codes
from robustlens.recipe import Recipe
from robustlens.steps import STEPS


class PreparePanel(View):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.document.changed)
        self._form = Form(
            {"scale": declared(Recipe)["scale"]},
            lambda name, value: self.document.change_recipe(name, **{name: value}),
        )
        self._boxes = {k: checkbox(s.title, s.summary, partial(self._toggle, k)) for k, s in STEPS.items()}
        self._settings = {k: Form(declared(s), partial(self._set, k)) for k, s in STEPS.items()}
        self._order = label(size=0.9)
        self._ends = {name: QLineEdit(placeholderText=name) for name in ("first", "last")}
        for name, field in self._ends.items():
            field.setObjectName(name)
            describe(
                field,
                f"{name} variable",
                f"The {name} variable to analyse: its name, or a position on the axis.",
            )
            field.textEdited.connect(partial(self._set_end, name))
        ends = row(
            label("Range", wrap=False), self._ends["first"], label("to", wrap=False), self._ends["last"]
        )
        self._codes = QLineEdit(placeholderText="such as -999, 0")
        self._codes.setObjectName("missingCodes")
        describe(self._codes, "Missing codes", "Values that stand for no measurement, in any variable.")
        self._codes.textEdited.connect(self._set_codes)
        self._refusal, self._shown_codes = label(size=0.9), Recipe().missing
        self._refusal.setObjectName("codesRefusal")
        self._refusal.hide()
        self.setLayout(
            column(
                label("PREPARE", bold=True),
                ends,
                row(label("Missing codes", wrap=False), self._codes),
                self._refusal,
                row(*self._boxes.values()),
                self._order,
                *self._settings.values(),
                self._form,
                spacing=4,
            )
        )

    def refresh(self) -> None:
        if not self.document.session:
            return
        recipe = self.document.session.recipe
        self._form.show_values(vars(recipe))
        if recipe.missing != self._shown_codes:
            self._shown_codes = recipe.missing
            self._codes.setText(", ".join(map(as_text, recipe.missing)))
            self._refusal.hide()
        steps = {step.key: step for step in recipe.steps}
        for key, box in self._boxes.items():
            box.setChecked(key in steps)
            self._settings[key].setVisible(key in steps)
            self._settings[key].show_values(vars(steps.get(key) or STEPS[key]()))
        self._order.setText("In the order ticked: " + ", ".join(step.title for step in recipe.steps))
        self._order.setVisible(len(recipe.transforms) > 1)
        for name, field in self._ends.items():
            if field.text() != getattr(recipe, name):
                field.setText(getattr(recipe, name))

    def _toggle(self, key: str) -> None:
        others = tuple(step for step in self.document.current.recipe.steps if step.key != key)
        self.document.change_recipe(
            STEPS[key].title, steps=(*others, STEPS[key]()) if self._boxes[key].isChecked() else others
        )

    def _set(self, key: str, name: str, value: Any) -> None:
        steps = self.document.current.recipe.steps
        changed = tuple(replace(step, **{name: value}) if step.key == key else step for step in steps)
        self.document.change_recipe(name, steps=changed)

    def _set_codes(self, text: str) -> None:
        try:
            self._shown_codes = missing_codes(text)
        except InputError as error:
            self._refusal.setText(f"⚠ {error}")
            self._refusal.show()
            return
        self._refusal.hide()
        session = self.document.current
        if (recipe := replace(session.recipe, missing=self._shown_codes)) != session.recipe:
            self.document.edit("missing codes", replace(session, recipe=recipe), typed=True)

    def _set_end(self, name: str, text: str) -> None:
        self.document.change_recipe("range", **{name: text})
