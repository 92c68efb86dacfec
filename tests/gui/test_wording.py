"""No programmer's word reaches the screen."""

import re

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QComboBox,
    QLabel,
    QListWidget,
    QTextEdit,
    QWidget,
)

from algorithms import METHODS
from algorithms.params import declared
from gui.form import Form
from robustlens.data.source import ReadOptions
from robustlens.steps import STEPS

JARGON = re.compile(
    r"\b(savgol|snv|msc|clr|robpca|pca|lpp|mcd|mad|qn|pareto|[Aa]uto|"
    r"True|False|true|false(?! alarm| ties)|nan|cp12\d\d|utf)\b"
    r"|\b[a-z]+_[a-z]+\b|--[a-z]+|known-good(?! sample)"
)


def texts(window):
    for action in window.findChildren(QAction):
        yield from (action.text(), action.toolTip())
    for widget in window.findChildren(QWidget):
        yield widget.toolTip()
        if isinstance(widget, QLabel | QAbstractButton | QAbstractSpinBox):
            yield widget.text()
        elif isinstance(widget, QTextEdit):
            yield widget.toPlainText()
        elif isinstance(widget, QComboBox | QListWidget):
            cells = [widget.model().index(row, 0) for row in range(widget.count())]
            yield from (cell.data(role) or "" for cell in cells for role in (Qt.DisplayRole, Qt.ToolTipRole))


def jargon(window):
    return {text for text in texts(window) if JARGON.search(re.sub("<[^>]*>", " ", text))}


def test_every_method_and_step_is_set_in_plain_words(user, tmp_path, command):
    values = np.random.default_rng(0).normal(50, 1, (30, 12))
    values[:3, 0] = -2
    names = ",".join(f"µ{letter}" for letter in "abcdefghijkl")
    np.savetxt(tmp_path / "old.csv", values, "%g", ",", header=names, comments="", encoding="cp1252")
    user.open(tmp_path / "old.csv")
    user.click("allNotes")
    said = " ".join(texts(user.window))
    assert "Windows-1252" in said and "It may mean missing, or" in said
    found = jargon(user.window)
    for method in METHODS.values():
        user.choose("method", method.title)
        found |= jargon(user.window)
    user.choose("method", "Classical PCA")
    user.choose("scale", "Pareto")
    steps = STEPS["snv"](each_piece=True), STEPS["savgol"](window=5)
    user.document.change_recipe("steps", steps=steps)
    user.run()
    assert user.document.run.recipe.scale == "pareto"
    assert any("each piece alone" in text and "scale Pareto" in text for text in texts(user.window))
    assert not found | jargon(user.window)
    typed = command("fit", tmp_path / "old.csv", "--method", "pca", "--out", tmp_path / "out")[1]
    assert "It may mean missing (--missing), or" in typed


@pytest.mark.parametrize("owner", [ReadOptions, *STEPS.values()])
def test_a_form_shows_words_and_gives_values(qtbot, owner):
    known = declared(owner)
    qtbot.addWidget(form := Form(known, print))
    form.show_values(defaults := {name: each.default for name, each in known.items()})
    assert form.values() == defaults and not jargon(form)
