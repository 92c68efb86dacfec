"""Variables that say where a sample was taken."""

from collections.abc import Iterator

import numpy as np

from robustlens.checks.columns import matching, no_measurements, within
from robustlens.checks.finding import Data, Finding

KIND = "coordinates"
_DETAIL = r"(?:gps|dec|decimal|dd|deg|degrees?|wgs ?(?:84)?|site|station|start|end|north|east|[nsewmxy]|km)"
_ON_A_GRID = r"(?:.+ )?(?:easting|northing)(?: .+)?"
_MARKED = r"(?:[xy] ?(?:coo|coords?|coordinate|utm)|(?:coords?|coordinate|utm) ?(?:[xyen]|east|north))"
FAR_FROM_ORIGIN = 100_000  # metres, as on a national grid


def check(data: Data) -> Iterator[Finding]:
    on_the_globe = within(-180, 360)
    found = matching(data, _detailed("latitude"), within(-90, 90))
    found += matching(data, _detailed("longitude"), on_the_globe)
    found += matching(data, f"{_ON_A_GRID}|{_detailed(_MARKED)}")
    # Short names may be anything, so they count only in pairs.
    far = within(FAR_FROM_ORIGIN, np.inf)
    pairs = (
        (
            matching(data, _detailed("lat|latitude"), within(-90, 90)),
            matching(data, _detailed("lon|long|lng|longitude"), on_the_globe),
        ),
        (matching(data, "(?:x|east)(?: m)?", far), matching(data, "(?:y|north)(?: m)?", far)),
    )
    found += [name for one, other in pairs if one and other for name in (*one, *other)]
    if found:
        in_order = sorted(set(found), key=data.dataset.table.positions.__getitem__)
        yield no_measurements(KIND, in_order, "coordinates")


def _detailed(pattern: str) -> str:
    """With words such as "decimal" or "km" around it, but not "acceleration"."""
    return rf"(?:{_DETAIL} )*(?:{pattern})(?: {_DETAIL})*"
