"""Settings that suit some data better than the papers' own."""

from dataclasses import dataclass, replace

from algorithms.params import declared
from algorithms.registry import OFFERED
from robustlens.data.dataset import Dataset, Role
from robustlens.recipe import Recipe


@dataclass(frozen=True, kw_only=True)
class Suggestion:
    """With every field at its default, it is the textbook's settings."""

    reason: str = ""  # one sentence
    scale: str = "auto"
    cutoffs: str = "textbook"
    method: str = ""  # empty leaves the method as it is
    metadata: tuple[str, ...] = ()  # variables that are better not analysed

    def recipe(self, start: Recipe) -> Recipe:
        recipe = replace(start.with_method(self.method or start.method), scale=self.scale)
        has_cutoffs = "cutoffs" in declared(OFFERED[recipe.method])
        return recipe.with_parameters(cutoffs=self.cutoffs) if has_cutoffs else recipe

    def yielding_to(self, method: str) -> "Suggestion":
        """For a user who has chosen this method, if any. Only known-good samples get one suggested."""
        return FOR_ANY_METHOD if method and self.method not in ("", method) else self

    def dataset(self, start: Dataset) -> Dataset:
        names = [name for name in self.metadata if start.role(name) is Role.VARIABLE]
        return start.with_role(names, Role.METADATA) if names else start

    def withdrawn(self, dataset: Dataset) -> Dataset:
        """The dataset with the columns that this set aside as variables again."""
        names = [name for name in self.metadata if dataset.role(name) is Role.METADATA]
        return dataset.with_role(names, Role.VARIABLE) if names else dataset


TEXTBOOK = Suggestion()
FOR_ANY_METHOD = Suggestion(reason="The good samples set the limits, so the other settings stay.")
