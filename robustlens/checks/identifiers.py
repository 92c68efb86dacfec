"""Variables that number a place, a batch or a class."""

import re
from collections.abc import Iterator

import numpy as np

from robustlens.checks.columns import matching, no_measurements, whole_within
from robustlens.checks.finding import Data, Finding
from robustlens.data.dataset import plain_words

KIND = "identifiers"
# "Number" alone proves nothing: the octane number and a cell number are measured, and NO is a gas.
_THING = (
    "station|stn|site|location|plot|transect|borehole|well|batch|lot|run|rep|replicate|trial|block|vial|tube"
    "|bottle|sample|specimen|subject|patient|participant|animal|record|serial|operator|instrument|lab"
    "|cruise|cast|group|class|category"
)
_NUMBER = "id|no|nr|num|number|code|key|#"
_NAME = (
    rf"(?:{_THING})(?: ?(?:{_NUMBER}))?|.+ (?:{_THING}) (?:{_NUMBER})|(?:.+ )?(?:id|code|nr)"
    r"|zip|(?:zip|post)code|unnamed 0"
)


def check(data: Data) -> Iterator[Finding]:
    if names := matching(data, _NAME, whole_within(0, np.inf)):
        yield no_measurements(KIND, names, "ids or codes")


def is_numbering(name: str) -> bool:
    return re.fullmatch(_NAME, plain_words(name)) is not None
