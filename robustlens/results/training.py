"""What a model remembers of the samples that it was fitted to."""

from dataclasses import dataclass, field

from algorithms.numerics.arrays import Array
from robustlens.data.source import ReadOptions


@dataclass(frozen=True, eq=False)
class RegularRange:
    """The regular samples, variable by variable."""

    low: Array  # these three are in the units that the user knows
    middle: Array
    high: Array
    center: Array  # the others are in prepared units
    spread: Array
    residual_spread: Array  # zero throughout if the model leaves no residual
    darkest: float
    brightest: float
    extremes: Array | None = None  # of a table's fitted samples, flagged or not: a row each of least and most
    underived: Array | None = None  # of spectra before their derivative: a row each of low, middle and high


@dataclass(frozen=True, eq=False, kw_only=True)
class Remembered:
    """Enough of one part's samples to draw new ones among them, and to say how those differ."""

    size: int
    scores: Array  # of some of the samples
    distances: Array
    regular: RegularRange
    roughness: Array | None = None  # of spectra: what `learn_roughness` found usual, to tell spikes by


@dataclass(frozen=True, eq=False, kw_only=True)
class Training:
    """Enough to read new samples as these were read."""

    name: str
    size: int
    label: str | None
    units: dict[str, str]
    below_limit: str
    transposed: bool
    from_folder: bool
    notes: tuple[str, ...] = ()
    reading: ReadOptions = field(default_factory=ReadOptions)
    time: str = ""  # the column that ordered them
    day_first: bool | None = None  # how its dates were read, if that was certain
    whole_percent: bool = True  # the first release read 12% as 12
    unnamed: tuple[str, ...] = ()  # its columns of numbers, if it had no header
    more_labels: tuple[str, ...] = ()
    ignores_dependence: bool = False  # its known-good samples depended on each other, so no rate holds

    @property
    def label_columns(self) -> tuple[str, ...]:
        return () if self.label is None else (self.label, *self.more_labels)
