"""Flags that go on and on among samples in time order, and so are one event."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeVar

import numpy as np

from algorithms.numerics.arrays import Array, evenly_spaced
from robustlens.checks.finding import Finding
from robustlens.data.memo import derived
from robustlens.explain.evidence import evidence
from robustlens.results.run import NOT_ANALYSED, Run
from robustlens.results.samples import Lineup
from robustlens.results.timeline import timeline
from robustlens.wording import duration, listed

KIND = "alarm"
# Each sample scores points. A steady process strays past its limits for a while, but seldom far.
PASS = -1
BORDERLINE = 1
CLEAR = 2
FAR = 4
FAR_SEVERITY = 2
ENOUGH = 80
LONGEST_LAPSE = 30  # in points
EDGE = 100  # so near the end of a piece, a few flags may belong to an alarm in the next
MOST_ALARMS = 10
MOST_EXPLAINED = 200
MOST_NAMED = 3
NAMED_FROM = 0.25  # of the blame on the leading variable
ONE_SIDED = 0.6  # four fifths of the blame lie on one side


class Moment(NamedTuple):
    time: float
    when: str
    number: int  # of its row in the input, from 1
    place: str = ""  # among several files: its own file, and its row there


@dataclass(eq=False, slots=True)
class Burst:
    """From one flagged sample to another, by their places in time order."""

    first: int
    last: int
    points: int
    flagged: int

    def absorb(self, later: "Burst") -> None:
        self.points += later.points + PASS * (later.first - self.last - 1)
        self.flagged += later.flagged
        self.last = later.last


@dataclass(eq=False, slots=True)
class Alarm(Burst):
    start: Moment
    end: Moment
    blame: Array  # for each variable, its shares in the flags: in all, and signed by the side
    names: tuple[str, ...]
    group: str
    is_dated: bool
    goes_on: bool = False
    rows: Array | None = None  # in time order; unknown for an input that came in pieces

    def absorb(self, later: Burst) -> None:
        assert isinstance(later, Alarm)
        Burst.absorb(self, later)
        self.end = later.end
        self.blame = self.blame + later.blame

    @property
    def variables(self) -> list[str]:
        """Those most to blame, in order."""
        return [self.names[j] for j in self._leading]

    @property
    def _leading(self) -> list[int]:
        shares = self.blame[0]
        ranked = np.argsort(-shares, kind="stable")[:MOST_NAMED].tolist()
        return [j for j in ranked if shares[j] >= NAMED_FROM * shares.max()]

    @property
    def sentence(self) -> str:
        among = f" in {self.group}" if self.group else ""
        begins = self.start.when
        if not np.isnan(self.start.time):
            place = self.start.place or f"row {self.start.number:,}"
            begins += f" ({place})"
        length = f" {duration(self.end.time - self.start.time)}," if self.is_dated else ""
        until = "to the last sample" if self.goes_on else f"until {self.end.when}"
        causes = listed(f"{self.names[j]} ({self._side(j)})" for j in self._leading)
        size = self.last + 1 - self.first
        flagged = "all" if self.flagged == size else f"{self.flagged:,} of"
        return (
            f"An alarm{among} begins at {begins} and lasts{length} {until}: "
            f"{flagged} {size:,} samples are flagged. "
            f"It shows most in {causes}."
        )

    def _side(self, variable: int) -> str:
        total, signed = self.blame[:, variable]
        if abs(signed) <= ONE_SIDED * total:
            return "swings both ways"
        return "higher than expected" if signed > 0 else "lower than expected"

    @property
    def finding(self) -> Finding:
        found = Finding(self.sentence, KIND, title="Alarm", remark=f"from {self.start.when}")
        return found if self.rows is None else replace(found, rows=np.sort(self.rows))


T = TypeVar("T", bound=Burst)


class _Piece(NamedTuple):
    """What is kept of the samples of one group that came together."""

    start: float
    end: float
    size: int
    candidates: list[Alarm]
    batch: int = 0


class Watch:
    """Follows an input piece by piece, and keeps none of its rows."""

    def __init__(self) -> None:
        self._groups: dict[str, list[_Piece]] = {}

    def add(self, run: Run) -> None:
        for group, rows in _series(run):
            found = [
                _described(run, group, rows, burst)
                for burst in _bursts(run, rows)
                if burst.points >= ENOUGH or burst.first < EDGE or burst.last >= len(rows) - EDGE
            ]
            self._groups.setdefault(group, []).append(_piece(run, rows, found))

    def alarms(self) -> list[Alarm]:
        found = []
        for pieces in (chain for own in self._groups.values() for chain in _chains(own)):
            candidates = []
            seen = 0
            for piece in pieces:
                for each in piece.candidates:
                    candidates.append(replace(each, first=each.first + seen, last=each.last + seen))
                seen += piece.size
            found += [replace(each, goes_on=each.last == seen - 1) for each in _joined(candidates)]
        return _strongest(found)


def _chains(pieces: list[_Piece]) -> list[list[_Piece]]:
    """Pieces that follow on in time are one series. Those that go over the same times are not."""
    chains: list[list[_Piece]] = []
    for piece in sorted(pieces, key=lambda each: each.start):
        if chain := next((each for each in chains if each[-1].end <= piece.start), None):
            chain.append(piece)
        else:
            chains.append([piece])
    return chains


def check(run: Run) -> list[Finding]:
    return [alarm.finding for alarm in alarms(run)]


@derived
def alarms(run: Run) -> list[Alarm]:
    """The earliest first."""
    return _strongest(
        _with_rows(run, _described(run, group, rows, burst), rows[burst.first : burst.last + 1])
        for group, rows in _series(run)
        for burst in _bursts(run, rows)
        if burst.points >= ENOUGH
    )


@derived
def in_alarm(run: Run) -> Array:
    """Marks the samples that an alarm speaks for."""
    marks = np.zeros(len(run), dtype=bool)
    for alarm in alarms(run):
        marks[alarm.rows] = True
    return marks


def alarms_on_show(lineup: Lineup) -> list[tuple[Alarm, Array]]:
    """Each with its rows in the lineup, in time order."""
    return [
        (alarm, rows)
        for run, start in lineup.starts
        for alarm in alarms(run)
        if alarm.rows is not None and len(rows := lineup.visible(alarm.rows + start))
    ]


def _series(run: Run) -> Iterator[tuple[str, Array]]:
    """Each group's samples in time order. Files are often sorted, so only a forecast trusts row order."""
    if line := timeline(run):
        order = line.order[~np.isnan(line.values[line.order])]
    elif run.model.method.follows_time:
        order = np.arange(len(run))
    else:
        return
    order = order[(run.verdicts[order] != NOT_ANALYSED) & ~run.excluded[order]]
    for view, places in run.by_part(order):
        rows = order[places]
        batches = np.searchsorted([own.stop for _, own in run.inputs], rows, side="right")
        pieces = [_piece(run, rows[batches == batch], [], batch) for batch in np.unique(batches).tolist()]
        for chain in _chains(pieces):
            yield view.part.group, rows[np.isin(batches, [piece.batch for piece in chain])]


def _piece(run: Run, rows: Array, candidates: list[Alarm], batch: int = 0) -> _Piece:
    start, end = np.nan_to_num([_moment(run, row).time for row in rows[[0, -1]]])
    return _Piece(start, end, len(rows), candidates, batch)


def _bursts(run: Run, rows: Array) -> list[Burst]:
    flagged = run.flagged[rows]
    clear = run.clear[rows]
    far = clear & (run.severity[rows] >= FAR_SEVERITY)
    totals = np.r_[0, np.cumsum(np.select([far, clear], [FAR, CLEAR], BORDERLINE))]
    unbroken = np.flatnonzero(np.diff(flagged, prepend=False, append=False)).reshape(-1, 2).tolist()
    return _joined(
        Burst(first, stop - 1, int(totals[stop] - totals[first]), stop - first) for first, stop in unbroken
    )


def _joined(bursts: Iterable[T]) -> list[T]:
    """A burst grows to each new peak of its points. It ends when it has lost them all, or too many."""
    joined: list[T] = []
    head = 0
    lead = 0  # the points since the end of the head, which are never above 0
    for burst in bursts:
        if joined:
            lead += PASS * (burst.first - joined[-1].last - 1)
        joined.append(burst)
        if head == len(joined) - 1 or -lead >= min(joined[head].points, LONGEST_LAPSE):
            head = len(joined) - 1
            lead = 0
            continue
        lead += burst.points
        if lead > 0:
            for later in joined[head + 1 :]:
                joined[head].absorb(later)
            del joined[head + 1 :]
            lead = 0
    return joined


def _strongest(candidates: Iterable[Alarm]) -> list[Alarm]:
    strong = sorted((each for each in candidates if each.points >= ENOUGH), key=lambda each: -each.points)
    return sorted(strong[:MOST_ALARMS], key=lambda each: (np.nan_to_num(each.start.time), each.start.number))


def _described(run: Run, group: str, rows: Array, burst: Burst) -> Alarm:
    own = rows[burst.first : burst.last + 1]
    flagged = own[run.flagged[own]]
    found = evidence(run, np.sort(flagged[evenly_spaced(len(flagged), MOST_EXPLAINED)]))
    sides = np.nan_to_num(np.sign(found.observed - found.expected))
    line = timeline(run)
    return Alarm(
        burst.first,
        burst.last,
        burst.points,
        burst.flagged,
        start=_moment(run, own[0]),
        end=_moment(run, own[-1]),
        blame=burst.flagged * np.mean([found.shares, found.shares * sides], axis=1),
        names=run.model.layout.names,
        group=group,
        is_dated=bool(line and line.is_dates),
        goes_on=burst.last == len(rows) - 1,
    )


def _with_rows(run: Run, alarm: Alarm, rows: Array) -> Alarm:
    start = _in_its_file(run, alarm.start, rows[0])
    end = _in_its_file(run, alarm.end, rows[-1])
    return replace(alarm, start=start, end=end, rows=rows)


def _in_its_file(run: Run, moment: Moment, row: int) -> Moment:
    if len(run.inputs) == 1 or run.offset:  # a later piece does not know where its file began
        return moment
    table, own = next((table, own) for table, own in run.inputs if row < own.stop)
    place = f"row {row - own.start + 1:,} of {table.name}"
    return moment._replace(when=moment.when if timeline(run) else place, place=place)


def _moment(run: Run, row: int) -> Moment:
    number = int(row) + run.offset + 1
    if not (line := timeline(run)):
        return Moment(np.nan, f"row {number:,}", number)
    return Moment(float(line.values[row]), line.when(row), number)
