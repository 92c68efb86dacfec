"""The kinds of file of the first release. `readers.format_of` knows today's."""

from pathlib import Path

SUFFIXES = {
    "delimited": (".csv", ".tsv", ".txt", ".dat", ".tab", ".prn", ".asc", ".xy", ".dpt"),
    "workbook": (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"),
    "matrices": (".npy", ".npz", ".mat"),
    "parquet": (".parquet", ".pq"),
}
OPTIONS = {
    "delimited": ("separator", "decimal", "encoding", "header", "transpose", "below_limit"),
    "workbook": ("decimal", "header", "transpose", "below_limit"),
    "matrices": ("transpose",),
    "parquet": (),
    "folder": ("image_side", "grey", "separator", "decimal"),
}


def kind_of(path: Path) -> str:
    """A key of `OPTIONS`."""
    if path.is_dir():
        return "folder"
    for kind, suffixes in SUFFIXES.items():
        if path.suffix.lower() in suffixes:
            return kind
    return "delimited"
