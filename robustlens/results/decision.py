"""What the suggested settings did about a finding on the data."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from robustlens.data.dataset import Dataset, Role
from robustlens.data.source import ReadOptions
from robustlens.data.table import as_text
from robustlens.recipe import Recipe
from robustlens.results.notes import Note
from robustlens.results.remedy import Remedy
from robustlens.wording import listed

KIND = "suggested"


@dataclass(frozen=True)
class Decision:
    """It sets columns aside, declares missing codes, chooses the label, or says what was read."""

    reason: str  # it follows "as", such as "coordinates"; with `other_reading` it is a whole sentence
    metadata: tuple[str, ...] = ()
    time: str = ""  # the one of `metadata` that orders the samples
    missing: tuple[float, ...] = ()
    label: tuple[str, ...] = ()
    other_reading: ReadOptions | None = None  # the way to read the file that was passed over

    @property
    def sentence(self) -> str:
        if self.other_reading:
            return self.reason
        if self.missing:
            return f"Treated as missing, as {self.reason}: {listed(map(as_text, self.missing))}."
        if self.label:
            return f"The samples are named by {listed(self.label)}, as {self.reason}."
        return f"Not analysed, as {self.reason}: {listed(self.metadata, 8)}."

    @property
    def undoing(self) -> Remedy:
        if self.other_reading:
            return Remedy("Undo…", "See the file read the other way.", reading=self.other_reading)
        tip = "Take this back. It is not suggested again."
        return Remedy(
            "Undo",
            tip,
            metadata=self.label,
            variables=self.metadata,
            measured=self.missing,
            edit_name="the change of a suggestion",
        )

    def dataset(self, start: Dataset) -> Dataset:
        if self.label:
            return start.with_role(self.label, Role.LABEL)
        return start.with_role(self.metadata, Role.METADATA) if self.metadata else start

    def recipe(self, start: Recipe) -> Recipe:
        return replace(start, missing=(*start.missing, *self.missing), time=start.time or self.time)

    def without(self, columns: set[str], codes: set[float]) -> "Decision | None":
        """The part that leaves these columns and codes alone, if there is one."""
        rest = replace(
            self,
            metadata=tuple(name for name in self.metadata if name not in columns),
            time="" if self.time in columns else self.time,
            missing=tuple(code for code in self.missing if code not in codes),
        )
        return rest if rest.metadata or rest.missing or rest.label or rest.other_reading else None

    def in_force(self, dataset: Dataset, recipe: Recipe) -> "Decision | None":
        """The part that the user has not undone, in whichever way."""
        if self.label and self.label != dataset.label_columns:
            return None
        analysed = {name for name in self.metadata if dataset.role(name) is Role.VARIABLE}
        return self.without(analysed, set(self.missing) - set(recipe.missing))


def note_of(decisions: Iterable[Decision], settings: str = "") -> Note:
    """The one note that lists them all, and then the reason for the other settings."""
    sentences = [*(decision.sentence for decision in decisions), settings]
    return Note(" ".join(["Suggested settings:", *filter(None, sentences)]), KIND)
