"""What results and their stored files once offered."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from algorithms.numerics.arrays import Array
from robustlens.data.source import Origin
from robustlens.results.model import Model
from robustlens.results.run import Run
from robustlens.storage.codec import Decoder

Records = list[dict[str, Any]]
LoadArray = Callable[[str], Array]


@dataclass(frozen=True)
class Batch:
    name: str
    size: int
    origin: Origin


def batches_of(run: Run) -> tuple[Batch, ...]:
    return tuple(Batch(table.name, len(table), table.origin) for table, _ in run.inputs)


def combined(groups: Sequence[Model]) -> Model:
    return replace(groups[0], parts=tuple(part for model in groups for part in model.parts))


def decoded(records: Records, load_array: LoadArray) -> Any:
    """The last of the listed objects."""
    return Decoder(records, load_array).object(len(records) - 1)
