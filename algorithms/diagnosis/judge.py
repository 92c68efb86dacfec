"""The diagnosis that all methods share: two distances, a limit on each, and four verdicts."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from algorithms.citation import Citation
from algorithms.errors import InputError
from algorithms.numerics.arrays import Array
from algorithms.numerics.checks import ANY, LONGEST, bounded_by, finite, positive, require
from algorithms.numerics.subspace import Subspace
from algorithms.progress import Reporter

USUAL_LEVEL = 0.975
# Clean data hold a clear outlier on either distance about once in 200 analyses.
CLEAR_RISK = 0.005
NOT_ALONE = "This judge cannot take rows out of their series. Their placement holds what it found."


@dataclass(frozen=True)
class Vocabulary:
    """What a family of methods calls its distances and verdicts, in files and in plain words."""

    distances: tuple[str, str]
    verdicts: tuple[str, str, str, str]  # neither distance too large, the first, the second, both
    measures: tuple[str, str]  # what each distance tells, in plain words
    flags: tuple[str, str]  # the plain word for a sample that has too much of each
    meanings: tuple[str, str, str, str]
    expectation: str  # completes "where about 320 is …"
    elsewhere: str = ""  # how the distances relate to those that other software reports

    @property
    def keys(self) -> list[str]:
        return [name.lower().replace(" ", "_") for name in self.distances]

    @property
    def plain(self) -> tuple[str, ...]:
        """The verdicts in plain words, each of which can stand alone."""
        return "regular", *self.flags, " and ".join(self.flags)

    @property
    def brief(self) -> tuple[str, ...]:
        """The same, for where all four stand together."""
        return "regular", *self.flags, "both"

    @property
    def terms(self) -> tuple[str, ...]:
        """The field's word for each verdict. It is empty if that is the plain one."""
        return tuple("" if term in self.plain else term for term in self.verdicts)

    @property
    def glossed(self) -> tuple[str, ...]:
        """`brief` with the field's words, as in "both (bad leverage)"."""
        pairs = zip(self.brief, self.terms, strict=True)
        return tuple(f"{word} ({term})" if term else word for word, term in pairs)

    @property
    def axes(self) -> tuple[str, ...]:
        """Such as "Far from the middle (score distance)"."""
        pairs = zip(self.measures, self.distances, strict=True)
        return tuple(f"{measure} ({name.lower()})" for measure, name in pairs)


@dataclass(frozen=True, eq=False)
class Limits:
    cutoffs: Array  # one for each distance
    clear: Array  # stricter ones, which clean data rarely pass
    kind: str  # the key of a `CutoffKind`
    level: float | None = None  # None where the cutoffs are no significance level
    known: Array | None = None  # the held-out severities of known-good samples, rising

    def verdicts(self, distances: Array) -> Array:
        """Indices into `Vocabulary.verdicts`."""
        first = distances[:, 0] > self.cutoffs[0]
        second = distances[:, 1] > self.cutoffs[1]
        return first.view(np.int8) + 2 * second.view(np.int8)

    def severity(self, distances: Array) -> Array:
        """The larger ratio of a distance to its cutoff; above 1 is flagged."""
        return np.maximum(distances[:, 0] / self.cutoffs[0], distances[:, 1] / self.cutoffs[1])

    def p_values(self, severity: Array) -> Array | None:
        """How often a good sample would be at least as odd. Only known-good samples can tell."""
        if self.known is None:
            return None
        as_odd = len(self.known) - np.searchsorted(self.known, severity)
        return np.where(np.isnan(severity), np.nan, (1 + as_odd) / (len(self.known) + 1))

    def is_clear(self, distances: Array) -> Array:
        clear = np.maximum(self.clear, self.cutoffs)
        return (distances[:, 0] > clear[0]) | (distances[:, 1] > clear[1])


@dataclass(frozen=True, kw_only=True)
class CutoffKind:
    """One way to set the limits. Any judge may use any kind."""

    key: str  # in stored files, and in "judged by … cutoffs"
    description: str  # completes "which are …", and may hold {level}
    citation: Citation | None = None
    levelled: bool = False  # whether its limits always have a level
    promises: bool = False  # whether that level is meant as a rate of false alarms

    def describe(self, limits: Limits) -> str:
        return self.description.format(level=limits.level)

    def check(self, limits: Limits) -> None:
        positive((2,), limits.cutoffs, limits.clear)
        bounded_by(LONGEST, limits.cutoffs)
        finite((ANY,), limits.known)
        require(not self.levelled if limits.level is None else 0 < limits.level < 1, "the cutoff level")


@dataclass(frozen=True, eq=False, kw_only=True)
class FittedRows:
    """The rows that a judge was made from."""

    values: Callable[[], Array]  # they may take long to prepare, and not every judge needs them
    distances: Array
    regular: Array
    seed: int | None


@dataclass(frozen=True, eq=False)
class Attribution:
    """Where in their variables some rows depart from the model. Every array has the rows' shape."""

    fitted: Array  # the model's version of the row
    expected: Array  # the value that would make each cell ordinary
    contributions: Array  # each cell's part in the distance that counts against the row


@dataclass(frozen=True, eq=False)
class Cells:
    """Each cell of some rows, beside what the row's other cells suggest."""

    expected: Array
    z: Array  # the difference in standard deviations; 0 for a missing cell
    flagged: Array


@dataclass(frozen=True, eq=False, kw_only=True)
class Judge(ABC):
    """All that is needed to judge and explain rows: each on its own, unless the method follows time."""

    key: ClassVar[str]  # its name in stored files
    parts: ClassVar[Mapping[str, type]] = {}  # dataclasses that only this judge stores, by their names there
    vocabulary: ClassVar[Vocabulary]
    # Known-good limits put the distances on one footing at these quantiles. A higher one has less say.
    balance: ClassVar[tuple[float, float]] = (0.975, 0.975)
    limits: Limits

    @abstractmethod
    def check(self, p: int) -> None:
        """Raise a ValueError unless the arrays are sound, and fit p variables."""

    def distances(self, X: Array, progress: Reporter | None = None) -> Array:
        """The two distances of each row, as an n × 2 array."""
        raise NotImplementedError(NOT_ALONE)

    def attribute(self, X: Array, verdicts: Array) -> Attribution:
        """Explain rows that were given `verdicts`."""
        raise NotImplementedError(NOT_ALONE)

    def fill(self, X: Array, progress: Reporter | None = None) -> Array:
        """The rows with each missing cell replaced by what their other cells suggest."""
        raise NotImplementedError(NOT_ALONE)

    def neighbours(self, X: Array) -> Array:
        """For each row, the training rows that it is compared with. Most judges use none."""
        return np.zeros((len(X), 0), dtype=np.intp)

    def cells(self, X: Array) -> Cells | None:
        """Only a judge of single cells has an answer. Missing cells may be NaN."""
        return None

    def training_rows(self) -> Array:
        """Every row that `neighbours` can name."""
        return np.zeros(0, dtype=np.intp)

    def for_new_samples(self, rows: FittedRows, progress: Reporter) -> tuple["Judge", Array]:
        """A judge whose limits hold outside the fit, and the distances that the rows would have as new ones.

        An InputError says that the rows are too few for that.
        """
        return self, rows.distances

    def trusting(self, X: Array, progress: Reporter) -> "Judge":
        """The judge to use if all the rows of the fit are good, and none may be trimmed."""
        return self

    def held_out(self, X: Array, folds: list[Array], progress: Reporter) -> Array:
        """Fold after fold, its rows' distances from a judge that `trusting` makes without that fold."""
        raise InputError("This method cannot set its limits by known-good samples.")

    @property
    def own_subspace(self) -> Subspace | None:
        """The subspace from which the distances are measured, if there is one."""
        return None
