"""What is done to the values before the fit."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QLineEdit

from algorithms import InputError
from algorithms.params import declared
from gui.form import Form
from gui.panels.steps import StepList
from gui.views.view import View
from gui.widgets import column, describe, holding, label, row, section
from gui.workspace import Workspace
from robustlens.data.table import as_text
from robustlens.readers.edits import missing_codes
from robustlens.recipe import Recipe


class PreparePanel(View):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.document.changed)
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
        self._refusal = label(size=0.9)
        self._shown_codes = Recipe().missing
        self._refusal.setObjectName("codesRefusal")
        self._refusal.hide()
        steps = StepList(workspace)
        self._form = Form(
            {"scale": declared(Recipe)["scale"]},
            lambda name, value: self.document.change_recipe(name, **{name: value}),
        )
        codes = row(label("Missing codes", wrap=False), self._codes)
        self._of_measurements = holding(column(ends, codes, self._refusal, steps, spacing=4))
        self.setLayout(column(section("Prepare"), self._of_measurements, self._form, spacing=4))

    def refresh(self) -> None:
        if not self.document.session:
            return
        recipe = self.document.session.recipe
        self._form.show_values(vars(recipe))
        in_use = recipe.first or recipe.last or recipe.missing or recipe.steps
        self._of_measurements.setVisible(bool(in_use) or not self.document.current.dataset.table.photographs)
        if recipe.missing != self._shown_codes:
            self._shown_codes = recipe.missing
            self._codes.setText(", ".join(map(as_text, recipe.missing)))
            self._refusal.hide()
        for name, field in self._ends.items():
            if field.text() != getattr(recipe, name):
                field.setText(getattr(recipe, name))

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
