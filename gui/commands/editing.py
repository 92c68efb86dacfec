"""Undoing, and leaving samples out of the fit."""

from dataclasses import replace
from functools import partial

from PySide6.QtGui import QKeySequence

from algorithms.numerics.arrays import Array
from gui.fitting import refit
from gui.messages import ask_for_text
from gui.workspace import Workspace
from robustlens.results.session import Session
from robustlens.wording import counted, shortened


class EditCommands:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._document = workspace.document
        add = workspace.actions.add
        document = workspace.document
        standard = QKeySequence.StandardKey
        add(
            "undo",
            "&Undo",
            "Take back the last change",
            document.undo,
            when=lambda: document.past and workspace.idle(),
            keys=standard.Undo,
            icon="undo",
        )
        add(
            "redo",
            "&Redo",
            "Make the change again",
            document.redo,
            when=lambda: document.future and workspace.idle(),
            keys="Ctrl+Shift+Z",
            icon="redo",
        )
        add(
            "exclude",
            "&Exclude…",
            "Refit without the selected samples",
            self.exclude,
            when=lambda: len(self._chosen(False)),
            keys="Del",
            icon="minus-circle-outline",
        )
        add(
            "include",
            "&Include Again",
            "Refit with the selected samples",
            self.include,
            when=lambda: len(self._chosen(True)),
            keys="Shift+Del",
        )
        add(
            "include all",
            "Include All Again",
            "Refit with every sample",
            partial(self._refit, "inclusion", {}, 0),
            when=self._any_excluded,
        )
        add(
            "show excluded",
            "Show &Excluded Samples",
            "Keep excluded samples in the plots",
            self._toggle,
            when=self._any_excluded,
            keys="Ctrl+H",
        ).setCheckable(True)
        document.changed.connect(self._follow)

    def _follow(self) -> None:
        actions = self._workspace.actions
        document = self._document
        actions["show excluded"].setChecked(not (document.session and document.session.hide_excluded))
        for key, word, steps in (("undo", "Undo", document.past), ("redo", "Redo", document.future)):
            actions[key].setText(f"&{word} {steps[-1][0]}" if steps else f"&{word}")
            actions[key].setIconText(word)

    def _any_excluded(self) -> bool:
        run = self._document.run
        return run is not None and self._workspace.idle() and bool(run.recipe.excluded)

    def _chosen(self, excluded: bool) -> Array:
        """The selected training samples that are, or are not, excluded."""
        run = self._document.run
        rows = self._workspace.selection.rows
        if not run or not self._workspace.has_fit():
            return rows[:0]
        rows = rows[: rows.searchsorted(len(run))]
        return rows[run.excluded[rows] == excluded]

    def exclude(self) -> None:
        run = self._document.run
        rows = self._chosen(False)
        assert run
        who = shortened(run.dataset.name_of(rows[0]), 40) if len(rows) == 1 else counted(len(rows), "sample")
        peeling = (
            self._document.current.peeling + 1 if run.flagged[rows].any() and not run.clear[rows].any() else 0
        )

        def leave_out(reason: str) -> None:
            self._refit(
                "exclusion", run.recipe.excluded | dict.fromkeys(rows.tolist(), reason.strip()), peeling
            )

        question = f"Refit without {who}. Excluded samples are still judged.\n\nReason (optional):"
        ask_for_text(self._workspace.window, "Exclude", question, leave_out)

    def include(self) -> None:
        run = self._document.run
        rows = set(self._chosen(True).tolist())
        assert run
        self._refit("inclusion", {row: why for row, why in run.recipe.excluded.items() if row not in rows}, 0)

    def _refit(self, what: str, excluded: dict[int, str], peeling: int) -> None:
        def change(session: Session) -> Session:
            return replace(session, recipe=replace(session.recipe, excluded=excluded), peeling=peeling)

        refit(self._workspace, what, change)

    def _toggle(self) -> None:
        session = self._document.current
        self._document.edit("hiding", replace(session, hide_excluded=not session.hide_excluded))
