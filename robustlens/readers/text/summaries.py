"""Rows such as Mean and SD, which people put above or under their samples."""

import re

from algorithms.numerics.arrays import Array
from robustlens.readers.text.cells import is_number
from robustlens.readers.text.structure import Record
from robustlens.wording import listed

LONGEST_FOOTER = 12
MOST_SEARCHED = 20_000

_SUMMARY = re.compile(
    r"(?i)(?:% ?)?(?:grand |sub)?(?:mean|average|avg|median|sum|totals?|count|min|max|minimum|maximum|lod|loq"
    r"|s\.?d\.?|std\.? ?(?:dev\.?)?|stdev|rsd|cv|sem|variance|standard (?:deviation|error)"
    r"|mittelwert|summe|moyenne)"
    r"(?: ?%| ?\(.*\))?:?"
)
# Under a header there also stand facts on each variable.
_FACT = re.compile(r"(?i)\D*%\)?|\D*\blimits?\b\D*|mdl|lloq|uloq")


def is_summary(label: str) -> bool:
    # Most labels end in a digit, which is much quicker to see.
    return not label[-1:].isdigit() and bool(_SUMMARY.fullmatch(label))


def count_leading(body: list[Record]) -> int:
    """How many of the first rows are summaries, or lines without a number among those."""
    labels = [record.cells[0].strip() for record in body]
    count = 0
    has_summary = False
    for label, record in zip(labels[:LONGEST_FOOTER], body, strict=False):
        if is_summary(label) or _FACT.fullmatch(label):
            has_summary = True
        elif label[-1:].isdigit() or any(map(is_number, record.cells)):
            break
        count += 1
    # Where such words also stand lower down, they may be the samples' own.
    is_apart = count < len(body) / 2 and set(labels[:count]).isdisjoint(labels[count:])
    return count if has_summary and is_apart else 0


def summary_rows(labels: Array, notes: list[str], doubts: list[str]) -> int:
    """How many of the last rows are summaries. Others that look like one are kept, and doubted."""
    labels = labels[-MOST_SEARCHED:]
    places = [place for place, label in enumerate(labels) if is_summary(label)]
    if not places:
        return 0
    footer = labels[places[0] :]
    # Where such words also stand higher up, they may be the samples' own.
    if places[0] and len(footer) <= LONGEST_FOOTER and len(places) > len(footer) / 2:
        names = listed(label or "(empty)" for label in footer)
        words = f"The last rows look like summaries, and were left out: {names}."
        (notes if len(places) == len(footer) else doubts).append(words)
        return len(footer)
    if len(places) < len(labels) / 2:
        names = listed(dict.fromkeys(labels[places]), 8)
        doubts.append(f"Rows labelled {names} were read as samples. If they are summaries, exclude them.")
    return 0
