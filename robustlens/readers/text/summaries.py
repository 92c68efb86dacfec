"""Rows such as Mean and SD, which people put under their samples."""

import re

from algorithms.numerics.arrays import Array
from robustlens.wording import listed

LONGEST_FOOTER = 12
MOST_SEARCHED = 20_000

_SUMMARY = re.compile(
    r"(?i)(?:% ?)?(?:grand |sub)?(?:mean|average|avg|median|sum|totals?|count|min|max|minimum|maximum|lod|loq"
    r"|s\.?d\.?|std\.? ?(?:dev\.?)?|stdev|rsd|cv|sem|variance|standard (?:deviation|error)"
    r"|mittelwert|summe|moyenne)"
    r"(?: ?%| ?\(.*\))?:?"
)


def is_summary(label: str) -> bool:
    # Most labels end in a digit, which is much quicker to see.
    return not label[-1:].isdigit() and bool(_SUMMARY.fullmatch(label))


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
