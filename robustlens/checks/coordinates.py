"""Variables that say where a sample was taken."""

from collections.abc import Iterator

import numpy as np

from robustlens.checks.columns import matching, no_measurements, within
from robustlens.checks.finding import Data, Finding
from robustlens.data import places

KIND = "coordinates"


def check(data: Data) -> Iterator[Finding]:
    on_the_globe = within(*places.LONGITUDES)
    found = matching(data, places.LATITUDE, within(*places.LATITUDES))
    found += matching(data, places.LONGITUDE, on_the_globe)
    found += matching(data, f"{places.EASTING}|{places.NORTHING}")
    # Short names may be anything, so they count only in pairs.
    far = within(places.FAR_FROM_ORIGIN, np.inf)
    pairs = (
        (
            matching(data, places.SHORT_LATITUDE, within(*places.LATITUDES)),
            matching(data, places.SHORT_LONGITUDE, on_the_globe),
        ),
        (matching(data, places.SHORT_EASTING, far), matching(data, places.SHORT_NORTHING, far)),
    )
    found += [name for one, other in pairs if one and other for name in (*one, *other)]
    if found:
        in_order = sorted(set(found), key=data.dataset.table.positions.__getitem__)
        yield no_measurements(KIND, in_order, "coordinates")
