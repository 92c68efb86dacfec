"""Switching between the suggested settings and the textbook's."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from algorithms.progress import Callback
from gui.fitting import fitted, refit
from gui.workspace import Workspace
from robustlens.analysis.suggesting import suggested
from robustlens.results.session import Session
from robustlens.results.suggestion import TEXTBOOK


def use_suggested(workspace: Workspace) -> None:
    _change(workspace, "suggested settings", suggested, with_run=workspace.has_fit())


def use_textbook(workspace: Workspace) -> None:
    if workspace.has_fit():
        refit(workspace, "textbook settings", lambda session: session.with_settings(TEXTBOOK))
    else:
        workspace.document.edit("textbook settings", workspace.document.current.with_settings(TEXTBOOK))


def vouch(workspace: Workspace, known_good: bool, then: Callable[[], object] | None = None) -> None:
    """Say whether the samples are all good."""
    change = partial(_with_premise, known_good=known_good)
    _change(workspace, "known-good samples", change, with_run=then is not None, then=then)


def fit_by(workspace: Workspace, column: str) -> None:
    _change(workspace, "grouping", partial(_with_premise, by=column), with_run=workspace.has_fit())


def _with_premise(session: Session, progress: Callback, **premise: Any) -> Session:
    """Settings that were suggested are suggested again, since what they rested on has changed."""
    changed = replace(session, recipe=replace(session.recipe, **premise))
    return suggested(changed, progress, session.chosen_method) if session.is_suggested else changed


def _change(
    workspace: Workspace,
    what: str,
    change: Callable[[Session, Callback], Session],
    with_run: bool,
    then: Callable[[], object] | None = None,
) -> None:
    document = workspace.document
    before = workspace.document.current

    def task(progress: Callback) -> Session:
        session = change(before, progress)
        return session.with_run(fitted(session, progress)) if with_run else session

    def done(session: Session) -> None:
        cells = document.current.recipe  # some edits and codes may be new
        declared = [code for code in session.recipe.missing if code not in before.recipe.missing]
        codes = dict.fromkeys((*cells.missing, *declared))
        document.edit(what, session.with_cells_of(replace(cells, missing=tuple(codes))))
        if then:
            then()

    workspace.start("Choosing the settings", task, done)
