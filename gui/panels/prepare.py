"""What is done to the values before the fit."""

from functools import partial

from PySide6.QtWidgets import QLineEdit

from algorithms.params import declared
from gui.panels.form import Form
from gui.views.view import View
from gui.widgets import checkbox, column, describe, label, row
from gui.workspace import Workspace
from robustlens.recipe import Recipe

TRANSFORMS = {
    "log": ("Log", "The natural logarithm, for values that span orders of magnitude."),
    "snv": ("SNV", "Give every spectrum the same mean and spread, against differences in scatter."),
    "savgol": ("Smooth", "Savitzky–Golay smoothing of spectra, or their derivative."),
}
SAVGOL_SETTINGS = ("window", "order", "derivative")


class PreparePanel(View):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, workspace.document.changed)
        self._form = Form(
            declared(Recipe), lambda name, value: self.document.change_recipe(name, **{name: value})
        )
        self._boxes = {key: checkbox(*words, partial(self._toggle, key)) for key, words in TRANSFORMS.items()}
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
        self.setLayout(
            column(
                label("PREPARE", bold=True),
                ends,
                row(*self._boxes.values()),
                self._order,
                self._form,
                spacing=4,
            )
        )

    def refresh(self) -> None:
        if not self.document.session:
            return
        recipe = self.document.session.recipe
        self._form.show_values(vars(recipe))
        for name in SAVGOL_SETTINGS:
            self._form.show_only(name, "savgol" in recipe.transforms)
        for key, box in self._boxes.items():
            box.setChecked(key in recipe.transforms)
        self._order.setText(
            "In the order ticked: " + ", ".join(TRANSFORMS[key][0] for key in recipe.transforms)
        )
        self._order.setVisible(len(recipe.transforms) > 1)
        for name, field in self._ends.items():
            if field.text() != getattr(recipe, name):
                field.setText(getattr(recipe, name))

    def _toggle(self, key: str) -> None:
        others = tuple(each for each in self.document.current.recipe.transforms if each != key)
        self.document.change_recipe(
            TRANSFORMS[key][0], transforms=(*others, key) if self._boxes[key].isChecked() else others
        )

    def _set_end(self, name: str, text: str) -> None:
        self.document.change_recipe("range", **{name: text})
