"""Starting a fit, from wherever in the window it is asked for."""

import logging
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from algorithms.progress import Callback, Reporter
from gui.workspace import Workspace
from robustlens.analysis.batches import with_batches
from robustlens.analysis.fitting import execute
from robustlens.analysis.orientation import oriented_like
from robustlens.checks import run_findings
from robustlens.checks.suspect_cells import lists_cells
from robustlens.explain.evidence import regular_range
from robustlens.explain.suspects import suspects
from robustlens.inspection.findings import findings
from robustlens.inspection.notes import kept_with
from robustlens.recipe import Recipe
from robustlens.results.notes import Heading
from robustlens.results.run import Run
from robustlens.results.samples import Lineup
from robustlens.results.session import Session


def ready(run: Run, progress: Callback | None = None) -> Run:
    """Compute what is cached now, in the worker thread, so that the window need not wait for it."""
    _ = run.clear, run.worst_first, run.excluded
    for view in run.views:
        regular_range(view)
    run_findings(run, lambda check: check.noted)
    if lists_cells(run):
        (reporter := Reporter(progress)).stage("Listing the suspect values")
        suspects(run, reporter)
    findings(Lineup(run))
    if run.new:
        ready(run.new, progress)
    return run


def fitted(session: Session, progress: Callback) -> Run:
    """The session's next run, with its new samples judged again."""
    dataset = session.dataset
    recipe = session.recipe
    shape = (len(dataset), len(dataset.variables))
    settings = recipe.for_other_samples()
    logging.info("Fitting %s, with %d excluded: %s", shape, len(recipe.excluded), settings)
    run = oriented_like(execute(dataset, recipe, progress), session.run)
    run = run.amended(heading=session.run.heading if session.run else Heading())
    run = run.amended(notes=kept_with(run, session))
    return ready(with_batches(run, session.batches, progress), progress)


def refit(
    workspace: Workspace, what: str, change: Callable[[Session], Session] = lambda session: session
) -> None:
    """Fit with a change to the session. The two are one edit, and neither happens if the fit fails."""
    document = workspace.document
    planned = change(document.current)
    workspace.start(
        "Starting",
        lambda progress: fitted(planned, progress),
        lambda run: document.edit(what, change(document.current).with_run(run)),
    )


def refit_with(workspace: Workspace, what: str, **parameters: Any) -> None:
    """Repeat the run on show, with other parameters."""
    run = workspace.document.run
    if run and workspace.has_fit():
        refit_as(workspace, what, run.recipe.with_parameters(**parameters))


def refit_as(workspace: Workspace, what: str, settings: Recipe) -> None:
    """Fit with these settings, and with the session's own edits and missing codes."""
    refit(workspace, what, lambda session: replace(session, recipe=settings).with_cells_of(session.recipe))


def update_run(workspace: Workspace, keep: Callable[[Session], object]) -> None:
    """Fit the run on show again, in its place, to the data as they are now. `keep` is given the result."""
    document = workspace.document
    assert document.run
    planned = document.current.with_settings_of(document.run)

    def quietly(progress: Callback) -> Run:
        """Live iterations would take the window away from the cells."""
        return fitted(planned, lambda step: progress(replace(step, preview=None)))

    def show(run: Run) -> None:
        keep(document.current.with_update(run))
        if document.current.recipe.edits != planned.recipe.edits:  # more were made meanwhile
            update_run(workspace, document.complete)

    workspace.start("Starting", quietly, show)
