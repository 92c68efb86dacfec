"""Settings that suit some data better than the papers' own."""

from dataclasses import dataclass, replace

from algorithms.params import declared
from algorithms.registry import OFFERED
from robustlens.data.dataset import Dataset, Role
from robustlens.recipe import Recipe
from robustlens.wording import listed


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
        return recipe.with_parameters(cutoffs=self.cutoffs) if _has_cutoffs(recipe) else recipe

    def reason_for(self, recipe: Recipe) -> str:
        """The user may since have chosen a method to which the suggested cutoffs do not apply."""
        if self.cutoffs == TEXTBOOK.cutoffs or _has_cutoffs(recipe):
            return self.reason
        sentences = ["This method sets its cutoffs by the data."]
        if self.scale == "soft":
            sentences.append("Long tails are drawn in.")
        if self.metadata:
            sentences.append(f"Columns with only two values ({listed(self.metadata, 8)}) are set aside.")
        return " ".join(sentences)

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


def _has_cutoffs(recipe: Recipe) -> bool:
    return "cutoffs" in declared(OFFERED[recipe.method])


TEXTBOOK = Suggestion()
FOR_ANY_METHOD = Suggestion(reason="The good samples set the limits, so the other settings stay.")
