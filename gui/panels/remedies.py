"""The buttons that a note offers."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from algorithms import METHODS
from gui.dialogs.groups import GroupsDialog
from gui.fitting import refit, refit_with
from gui.messages import present
from gui.presets import fit_by, use_suggested
from gui.widgets import button
from gui.workspace import Workspace
from robustlens.data.dataset import Role
from robustlens.explain import advice
from robustlens.explain.codes import undeclared, with_negatives_replaced
from robustlens.explain.roles import error_columns
from robustlens.recipe import Recipe
from robustlens.results.groups import grouping_columns
from robustlens.results.run import Note
from robustlens.results.session import Session


class Remedy(NamedTuple):
    text: str
    tip: str
    action: Callable[[Workspace, Note], None]


def remedies_for(workspace: Workspace, note: Note) -> list[QWidget]:
    offered = REMEDIES.get(note.remedy, ())
    return [button(text, tip, partial(action, workspace, note)) for text, tip, action in offered]


def _change(workspace: Workspace, what: str, change: Callable[[Session], Session]) -> None:
    if workspace.has_fit():
        refit(workspace, what, change)
    elif workspace.has_data():
        workspace.document.edit(what, change(workspace.document.current))


def _change_recipe(workspace: Workspace, what: str, change: Callable[[Recipe], Recipe]) -> None:
    _change(workspace, what, lambda session: replace(session, recipe=change(session.recipe)))


def _give_role(workspace: Workspace, names: tuple[str, ...], role: Role) -> None:
    _change(workspace, "column roles", lambda old: replace(old, dataset=old.dataset.with_role(names, role)))


def _declare(workspace: Workspace, codes: Iterable[float]) -> None:
    if not workspace.has_data():
        return
    session = workspace.document.current
    recipe = replace(session.recipe, missing=tuple(dict.fromkeys((*session.recipe.missing, *codes))))
    workspace.refused.emit("")
    if advice.doubtful_codes(session.dataset, session.dataset.variables, recipe):  # they could stop a refit
        workspace.document.change_recipe("missing codes", missing=recipe.missing)
    else:
        _change_recipe(workspace, "missing codes", lambda old: replace(old, missing=recipe.missing))


def _declare_found(workspace: Workspace, note: Note) -> None:
    session = workspace.document.current
    found = undeclared(session.dataset.table, session.dataset.variables, session.recipe)
    _declare(workspace, (code for _, code in found))


def _declare_zero(workspace: Workspace, note: Note) -> None:
    _declare(workspace, [0.0])


def _add_offset(workspace: Workspace, note: Note) -> None:
    if (session := workspace.document.current).recipe.steps:
        workspace.refused.emit("")
        _change_recipe(workspace, "offset", partial(advice.with_offset, session.dataset))


def _calibrate(workspace: Workspace, note: Note) -> None:
    refit_with(workspace, "calibration", cutoffs="calibrated")


def _suggest(workspace: Workspace, note: Note) -> None:
    if workspace.has_fit():
        use_suggested(workspace)


def _show_groups(workspace: Workspace, note: Note) -> None:
    run = workspace.document.run  # which may have changed since the note was drawn
    if run and workspace.has_fit() and note.column in grouping_columns(run.dataset):
        present(GroupsDialog(workspace, note.column))


def _fit_each_group(workspace: Workspace, note: Note) -> None:
    if workspace.has_data():
        fit_by(workspace, note.column)


def _judge_cells(workspace: Workspace, note: Note) -> None:
    key = next(key for key, method in METHODS.items() if method.judges_cells)
    _change_recipe(workspace, "method", lambda recipe: recipe.with_method(key))


def _set_aside(workspace: Workspace, note: Note) -> None:
    dataset = workspace.document.current.dataset
    _give_role(workspace, (note.column,) if note.column else dataset.strays + dataset.counters, Role.METADATA)


def _set_errors_aside(workspace: Workspace, note: Note) -> None:
    _give_role(workspace, error_columns(workspace.document.current.dataset), Role.METADATA)


def _replace_negatives(workspace: Workspace, note: Note, halved: bool = False) -> None:
    dataset = workspace.document.current.dataset
    change = partial(with_negatives_replaced, dataset.table, dataset.variables, halved=halved)
    workspace.refused.emit("")
    _change_recipe(workspace, "negative values", change)


def _use_as_label(workspace: Workspace, note: Note) -> None:
    _give_role(workspace, (note.column,), Role.LABEL)


ZERO_IS_MISSING = Remedy("Treat 0 as missing", "Declare zero as a missing code.", _declare_zero)
REMEDIES = {
    advice.CALIBRATE: [Remedy("Calibrate", "Refit with calibrated cutoffs.", _calibrate)],
    advice.SUGGEST: [Remedy("Use suggested", "Refit with settings for these data.", _suggest)],
    advice.GROUPS: [
        Remedy("Groups…", "See the flag rate of each group, and fit on some.", _show_groups),
        Remedy("One model per group", "Judge each sample against its own group.", _fit_each_group),
    ],
    advice.METADATA: [Remedy("Make metadata", "Show and export it, but do not analyse it.", _set_aside)],
    advice.ERRORS: [
        Remedy("Make metadata", "Show and export them, but do not analyse them.", _set_errors_aside)
    ],
    advice.NEGATIVE: [
        Remedy("Treat as missing", "Take these cells as not measured.", _replace_negatives),
        Remedy(
            "Half the limit", "Read −2 as below 2, and so as 1.", partial(_replace_negatives, halved=True)
        ),
    ],
    advice.LABEL: [Remedy("Use it anyway", "Name the samples by this column.", _use_as_label)],
    advice.MISSING: [Remedy("Treat as missing", "Declare it as a missing code.", _declare_found)],
    advice.ZEROS: [ZERO_IS_MISSING],
    advice.OFFSET: [
        ZERO_IS_MISSING,
        Remedy("Add an offset", "Add half the smallest value first.", _add_offset),
    ],
    advice.CELLWISE: [Remedy("Try cellwise", "Refit with a method that judges single cells.", _judge_cells)],
}
