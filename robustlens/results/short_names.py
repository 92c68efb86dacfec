"""Labels for where there is little room. What they all share goes, and what tells them apart stays."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from algorithms.numerics.arrays import evenly_spaced
from robustlens.data.dataset import Dataset
from robustlens.data.memo import derived

ROOM = 18  # letters
MOST_COMPARED = 500
# A mark between two digits is part of a number, a date or a time.
BREAK = re.compile(r"[\s_/\\]|(?<!\d)[-.]|[-.](?!\d)")


@dataclass(frozen=True)
class Shared:
    """The whole words with which some labels all begin and end."""

    start: str
    end: str

    @staticmethod
    def by(labels: Sequence[str]) -> "Shared":
        if len(set(labels)) < 2:
            return Shared("", "")
        first = labels[0]
        same_start = _same_letters(labels)
        same_end = _same_letters([label[::-1] for label in labels])
        breaks = [found.start() for found in BREAK.finditer(first)]
        start = max((at + 1 for at in breaks if at < same_start), default=0)
        end = min((at for at in breaks if at >= len(first) - same_end), default=len(first))
        return Shared(first[:start], first[end:])

    def dropped_from(self, label: str, room: int) -> str:
        """A label that has room stays whole."""
        label = " ".join(label.split())
        if len(label) <= room:
            return label
        return label.removeprefix(self.start).removesuffix(self.end) or label


def _same_letters(labels: Sequence[str]) -> int:
    """How many they all begin with. The first and the last in the alphabet differ soonest."""
    pairs = zip(min(labels), max(labels), strict=False)
    return len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))


def told_apart(labels: Sequence[str], room: int = 0) -> list[str]:
    """Each label that is longer than the room, without what they all share."""
    shared = Shared.by(labels)
    return [shared.dropped_from(label, room) for label in labels]


def short_name(dataset: Dataset, row: int) -> str:
    """A long name loses what all share, and may still be long."""
    name = dataset.name_of(row)
    return name if len(name) <= ROOM else _shared(dataset).dropped_from(name, ROOM)


@derived
def _shared(dataset: Dataset) -> Shared:
    rows = evenly_spaced(len(dataset), MOST_COMPARED).tolist()
    return Shared.by([dataset.name_of(row) for row in rows])
