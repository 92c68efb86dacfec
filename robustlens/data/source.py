"""Where a table came from, and how it was read."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from algorithms.params import param, plain

PROJECT = ".rlproject"
MODEL = ".rlmodel"
ENCODINGS = {
    "utf-8": "Unicode (UTF-8)",
    "utf-16": "Unicode (UTF-16)",
    "cp1252": "Western (Windows-1252)",
    "cp1250": "Central European (Windows-1250)",
    "cp1251": "Cyrillic (Windows-1251)",
    "cp1253": "Greek (Windows-1253)",
    "cp1254": "Turkish (Windows-1254)",
    "mac-roman": "Western (Mac)",
    "shift-jis": "Japanese (Shift JIS)",
    "gb18030": "Chinese (GB 18030)",
}
AUTOMATIC = {"auto": "automatic"}


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    separator: str = param(
        "Separator",
        default="auto",
        choices=AUTOMATIC | plain("comma", "semicolon", "tab") | {"pipe": "vertical bar", "space": "space"},
        help="What stands between the cells of a line.",
    )
    decimal: str = param(
        "Decimal mark", default="auto", choices=AUTOMATIC | plain("point", "comma"), help="1.5 or 1,5."
    )
    encoding: str = param(
        "Encoding",
        default="auto",
        choices=AUTOMATIC | ENCODINGS,
        help="Change it if accented letters look wrong.",
    )
    header: int | None = param(
        "Header row", default=None, low=0, help="The line that names the columns; 0 for none."
    )
    transpose: bool = param("Samples are in columns", default=False, help="Swap rows and columns.")
    arrangement: str = param(
        "Arrangement",
        default="table",
        choices={
            "table": "table",
            "spectrum": "one spectrum",
            "pairs": "x,y pairs",
            "long": "long format",
            "cube": "cube",
        },
        help="A table; one spectrum; an x,y pair of columns for each sample; one line for each value; "
        "or an array of lines × pixels × channels.",
    )
    below_limit: str = param(
        "Values like <0.5",
        default="half",
        choices={"half": "half the limit", "limit": "the limit", **plain("zero", "missing")},
        help="What a value below a detection limit becomes.",
    )
    features: str = param(
        "Compare by",
        default="pixels",
        choices=plain("pixels", "content"),
        help="Pixels suit aligned pictures. Content suits ordinary photographs, and needs a small network.",
    )
    image_side: int | None = param(
        "Longest side",
        default=None,
        low=2,
        high=4096,
        help="Shrink images to at most this many pixels a side.",
    )
    grey: bool = param("Convert to grey", default=False, help="Drop the colour of images.")
    weights: str = ""  # a folder with the network's files, which are otherwise downloaded once
    may_shrink: bool = False  # the reader chooses `image_side` for images that are too large to be useful
    sheet: str = ""  # or the name of a matrix; empty chooses one
    lines: tuple[int, int] | None = None  # of the file, from 1, with the header; a last of 0 is the end
    drop: tuple[str, ...] = ()  # columns of the file, by name or else by number from 1
    value_column: str = ""  # of each spectrum's file, by name or else by number; empty is the last
    match: tuple[tuple[str, ...], ...] = ()  # pairs of a column and the model's name for it
    remembered: tuple[str, ...] = ()  # the options that a model supplied, which a file need not follow
    whole_percent: bool = False  # 12% is 12 and not 0.12, for a model that was fitted so
    variables: tuple[str, ...] = ()  # if a model says which columns hold numbers, all others are text
    image_shape: tuple[int, ...] | None = None  # the size and colours that a model needs


@dataclass(frozen=True)
class Origin:
    path: str = ""
    is_folder: bool = False
    example: str = ""
    options: ReadOptions = field(default_factory=ReadOptions)
    files: tuple[str, ...] = ()  # if several were read together; `path` is then the folder around them
    sha256: str = ""  # of the file as it was read; of several, that of their listing by sha256sum
    file_count: int = 0  # of several
    digests: dict[str, str] = field(default_factory=dict, hash=False)  # of the first of several, by name
    working_folder: str = ""  # where relative paths started when they were read
    companions: tuple[str, ...] = ()  # read without being named, as the data file of an ENVI header is

    @property
    def typed_paths(self) -> tuple[str, ...]:
        """All that was read, as it was given."""
        return self.files or ((self.path,) if self.path else ())

    @property
    def paths(self) -> tuple[str, ...]:
        """All that was read, spelt so that it is found from the present working folder."""
        return self._from_here(self.typed_paths)

    @property
    def sources(self) -> tuple[str, ...]:
        """The paths, and their companions."""
        return self._from_here((*self.typed_paths, *self.companions))

    def places(self, project: Path | None = None) -> list[Path]:
        """Wherever the data may lie now, so that nothing is written over them.

        A `project` may have moved with its data, or be too old to know its working folder.
        Then they are looked for from its own folder, and from each above that.
        """
        typed = (*self.typed_paths, *self.companions)
        places = [Path(path) for path in (*self.sources, *typed)]
        if project and not self._is_in_place():
            places += [folder / path for folder in project.resolve().parents for path in typed]
        return places

    def _from_here(self, typed: tuple[str, ...]) -> tuple[str, ...]:
        if not self._is_in_place() or Path(self.working_folder) == Path.cwd():
            return typed
        return tuple(str(Path(self.working_folder, path)) for path in typed)

    def _is_in_place(self) -> bool:
        """Whether the working folder is known, and still leads to the data."""
        paths = (Path(self.working_folder, path) for path in self.typed_paths)
        # Path.exists raises an error for a folder of another user's.
        return bool(self.working_folder) and all(map(os.path.exists, paths))
