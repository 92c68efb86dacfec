"""The first release read 12% as 12, so its models must go on reading so."""

from pathlib import Path

import pytest

import robustlens
from tests.samples import assay

RELEASED = Path(__file__).parent / "released"


def with_percent_signs(table, path):
    table.assign(Na=table.Na.map("{}%".format)).to_csv(path, index=False)
    return path


@pytest.mark.parametrize("name", ["format-1.rlmodel", "format-1.rlproject"])
def test_format_1_reads_a_percentage_as_a_whole_number(name, tmp_path):
    earlier = robustlens.load(RELEASED / name)
    found = earlier.score(with_percent_signs(assay(), tmp_path / "new.csv")).samples
    assert list(found.severity) == pytest.approx(list(earlier.score(assay()).samples.severity))


def test_format_2_reads_it_as_a_fraction(tmp_path):
    later = robustlens.load(RELEASED / "format-2.rlmodel")
    hundredfold = assay().assign(Na=100 * assay().Na)
    found = later.score(with_percent_signs(hundredfold, tmp_path / "new.csv")).samples
    assert list(found.severity) == pytest.approx(list(later.score(assay()).samples.severity))
