"""Everything that a user has open. It is frozen, so that undoing is going back to an earlier one."""

from dataclasses import dataclass, field, replace

from workflow.dataset import Dataset
from workflow.recipe import Recipe
from workflow.run import Run


@dataclass(frozen=True, eq=False, kw_only=True)
class Session:
    dataset: Dataset
    recipe: Recipe = field(default_factory=Recipe)  # the settings of the next run
    runs: tuple[Run, ...] = ()
    run: Run | None = None  # the one on show

    @property
    def is_out_of_date(self) -> bool:
        return self.run is not None and not _made_from(self.run, self.dataset, self.recipe)

    def with_run(self, run: Run) -> "Session":
        """Show a new run. Equal settings give an equal result, so an earlier twin is shown instead."""
        twin = next((old for old in self.runs if _made_from(old, run.dataset, run.recipe)), None)
        return replace(self, run=twin) if twin else replace(self, runs=(*self.runs, run), run=run)


def _made_from(run: Run, dataset: Dataset, recipe: Recipe) -> bool:
    roles = dataset.variables, dataset.label
    return run.recipe == recipe and (run.dataset.variables, run.dataset.label) == roles
