"""What is done to the values before the fit."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QLineEdit

from algorithms import InputError
from gui.form import Form
from gui.layout import Drawer
from gui.panels.steps import StepList
from gui.views.view import View
from gui.widgets import column, describe, holding, label, row
from gui.workspace import Workspace
from robustlens.data.layout import Kind, whole_layout
from robustlens.data.table import as_text
from robustlens.readers.edits import missing_codes
from robustlens.recipe import SCALE, Recipe
from robustlens.wording import counted, listed, shortened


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
            {"scale": SCALE},
            lambda name, value: self.document.change_recipe(name, **{name: value}),
        )
        codes = row(label("Missing codes", wrap=False), self._codes)
        self._of_measurements = holding(column(ends, codes, self._refusal, spacing=4))
        self._drawer = Drawer(
            "Prepare",
            "What is done to the values before the fit.",
            column(self._of_measurements, steps, self._form, spacing=4),
        )
        self.setLayout(column(self._drawer))
        workspace.document.opened.connect(self._start_over)

    def _start_over(self) -> None:
        """Spectra are seldom fit to analyse as they are read."""
        session = self.document.session
        self._drawer.handle.setChecked(bool(session and whole_layout(session.dataset).kind == Kind.SPECTRA))

    def refresh(self) -> None:
        if not (session := self.document.session):
            return
        recipe = session.recipe
        self._drawer.say(_held(recipe))
        self._form.show_values(vars(recipe))
        in_use = recipe.first or recipe.last or recipe.missing
        self._of_measurements.setVisible(bool(in_use) or not session.dataset.table.holds_images)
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


def _held(recipe: Recipe) -> list[str]:
    parts = []
    if recipe.first or recipe.last:
        parts.append(
            f"range {shortened(recipe.first or 'first', 20)} to {shortened(recipe.last or 'last', 20)}"
        )
    if recipe.missing:
        parts.append(f"{listed(map(as_text, recipe.missing), 3)} as missing")
    if recipe.cuts:
        parts.append(counted(len(recipe.cuts), "cut"))
    parts += [step.name for step in recipe.steps]
    return [*parts, "no scaling" if recipe.scale == "none" else f"{SCALE.worded(recipe.scale)} scaling"]
