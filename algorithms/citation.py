"""A reference to the literature."""

from typing import Self


class Citation(str):
    """Reads as the full reference, and keeps its parts so that nothing has to parse it."""

    authors: str
    year: int
    rest: str

    def __new__(cls, authors: str, year: int, rest: str) -> Self:
        citation = super().__new__(cls, f"{authors} ({year}), {rest}")
        citation.authors = authors
        citation.year = year
        citation.rest = rest
        return citation

    def __reduce__(self) -> tuple[type[Self], tuple[str, int, str]]:
        return type(self), (self.authors, self.year, self.rest)

    @property
    def short(self) -> str:
        """What stands in brackets in running text."""
        return f"{self.authors} {self.year}"
