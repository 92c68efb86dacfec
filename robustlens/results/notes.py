"""The words that go with a run."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Note:
    """A sentence that a run keeps, as it was said when the run was made."""

    text: str
    kind: str = ""  # that of the finding that it came from, if any
    column: str = ""

    @property
    def remedy(self) -> str:
        """The earlier name of `kind`."""
        return self.kind


@dataclass(frozen=True)
class Heading:
    """What the user writes at the top of a report."""

    title: str = ""
    analyst: str = ""
    comment: str = ""
