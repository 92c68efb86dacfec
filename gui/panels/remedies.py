"""The buttons that a note offers."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from gui.dialogs.groups import GroupsDialog
from gui.fitting import refit
from gui.messages import present
from gui.presets import fit_by, use_suggested, use_textbook
from gui.widgets import button
from gui.workspace import Workspace
from robustlens.checks import doubtful_codes, flagged_groups
from robustlens.checks.finding import Finding
from robustlens.results.groups import grouping_columns
from robustlens.results.remedy import Remedy
from robustlens.results.session import Session


def remedies_for(workspace: Workspace, finding: Finding) -> list[QWidget]:
    buttons: list[QWidget] = [
        button(remedy.title, remedy.tip, partial(_take, workspace, remedy)) for remedy in finding.remedies
    ]
    if finding.kind == flagged_groups.KIND and buttons:
        tip = "See the flag rate of each group, and fit on some."
        buttons.insert(0, button("Groups…", tip, partial(_show_groups, workspace, finding.column)))
    return buttons


def _take(workspace: Workspace, remedy: Remedy) -> None:
    def change(old: Session) -> Session:
        return replace(old, dataset=remedy.dataset(old.dataset), recipe=remedy.recipe(old.recipe))

    if not workspace.has_data():
        return
    workspace.refused.emit("")
    changed = change(workspace.document.current)
    doubts = doubtful_codes(changed.dataset, changed.dataset.variables, changed.recipe)
    what = remedy.edit_name or remedy.title.lower()
    if remedy.suggested:
        use_suggested(workspace)
    elif remedy.textbook:
        use_textbook(workspace)
    elif remedy.features:
        workspace.actions[f"by {remedy.features}"].trigger()
    elif remedy.reading:
        workspace.rereading_wanted.emit(remedy.reading)
    elif remedy.by:
        fit_by(workspace, remedy.by)
    # A code that is still undeclared could stop a refit, and the change would be lost with it.
    elif workspace.has_fit() and not (remedy.missing and doubts):
        refit(workspace, what, change)
    else:
        workspace.document.edit(what, changed)


def _show_groups(workspace: Workspace, column: str) -> None:
    run = workspace.document.run  # which may have changed since the note was drawn
    if run and workspace.has_fit() and column in grouping_columns(run.dataset):
        present(GroupsDialog(workspace, column))
