"""What the program knows about one kind of file."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from algorithms.params import Param, declared
from algorithms.progress import Reporter
from robustlens.data.source import ReadOptions
from robustlens.readers.reading import Reading, Spectrum
from robustlens.readers.text.structure import Record


@dataclass(frozen=True, kw_only=True)
class Format:
    """Its functions are given a path; only those of delimited text also get pasted text."""

    title: str
    suffixes: tuple[str, ...]  # in lower case
    read: Callable[[Any, ReadOptions, Reporter], Reading]
    patterns: tuple[str, ...] = ()  # for the file dialog, if its files have no fixed suffix
    options: tuple[str, ...] = ()  # the fields of ReadOptions that the preview offers
    holds_cubes: bool = False
    # Reads a file of any length, about so many cells at a time.
    pieces: Callable[[Any, ReadOptions, Reporter, int], Iterator[Reading]] | None = None
    # The spectra in a file, if any. With this, such files can lie in a folder.
    spectra: Callable[[Path, ReadOptions], list[Spectrum]] | None = None
    # The first lines as they are, for the preview. With this, a format obeys `lines` and `drop`.
    grid: Callable[[Any, ReadOptions], list[Record]] | None = None
    # Tells a file by its content, which counts for more than any suffix.
    recognises: Callable[[Path], bool] | None = None
    # The other files that are read with one. They are sources as much as it is.
    companions: Callable[[Path], list[Path]] | None = None

    def settings(self) -> dict[str, Param]:
        """Its options, as the preview offers them: with only the arrangements that such a file can have."""
        params = dict(declared(ReadOptions))
        arrangement = params["arrangement"]
        choices = {key: arrangement.titled(key) for key in arrangement.choices if key != "cube"}
        if self.holds_cubes:
            choices |= {"table": "table or images", "cube": "cube"}
        params["arrangement"] = replace(arrangement, choices=choices)
        return {name: params[name] for name in self.options}
