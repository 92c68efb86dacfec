"""Choosing settings from the data: first what the checks are sure of, then the rest by a trial fit."""

from collections.abc import Collection
from dataclasses import replace

from algorithms.progress import Callback, Reporter
from robustlens.analysis.trial import settings_by_trial
from robustlens.checks import DATA_CHECKS
from robustlens.checks.finding import Data
from robustlens.data.dataset import Dataset, is_named_like_id
from robustlens.recipe import Recipe
from robustlens.results.decision import Decision
from robustlens.results.session import Session
from robustlens.results.suggestion import Suggestion
from robustlens.results.timeline import timeline_of

FEWEST_LEFT = 2  # variables


def suggest(dataset: Dataset, recipe: Recipe, progress: Callback | None = None) -> Suggestion:
    """`recipe` holds what the user has chosen already, such as steps, components and exclusions."""
    reporter = Reporter(progress)
    reporter.stage("Choosing settings")
    return settings_by_trial(dataset, recipe, reporter)


def suggested(session: Session, progress: Callback | None = None, method: str = "") -> Session:
    """The session with the decisions on its data taken, and with the settings that suit what is left.

    No other method is suggested in place of `method`.
    """
    session = decided(session)
    suggestion = suggest(session.unsuggested_dataset, session.unsuggested_recipe, progress).yielding_to(
        method
    )
    aside = tuple(name for name in suggestion.metadata if name not in session.decided_columns)
    return session.with_settings(replace(suggestion, metadata=aside))


def decided(session: Session, given: Collection[str] = ()) -> Session:
    """Takes the advice whose evidence is strong. Columns whose role was `given` keep it."""
    recipe = session.recipe
    ends = (recipe.first, recipe.last, *(end for band in recipe.cuts for end in band))
    for check in DATA_CHECKS.values():  # each sees what the earlier ones have left
        for finding in check(Data(session.dataset, session.dataset.variables, session.recipe)):
            if finding.decision and (decision := _open_part(finding.decision, session, {*given, *ends})):
                session = session.with_decision(decision)
    return session


def _open_part(decision: Decision, session: Session, given: set[str]) -> Decision | None:
    """What is neither the user's choice, nor was decided before and perhaps undone."""
    dataset = session.dataset
    if decision.label:
        return None if session.has_weighed(decision) or given.intersection(decision.label) else decision
    # No id or column of codes is a variable unless the user has made it one.
    chosen = {name for name in decision.metadata if is_named_like_id(name) or name in dataset.table.text}
    rest = decision.without(given | chosen | session.decided_columns, session.decided_codes)
    if not rest or (rest.metadata and len(dataset.variables) - len(rest.metadata) < FEWEST_LEFT):
        return None
    if rest.time and (session.recipe.time or timeline_of(rest.dataset(dataset), session.recipe)):
        return replace(rest, time="")
    return rest
