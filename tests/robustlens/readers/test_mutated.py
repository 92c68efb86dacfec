"""Files that are damaged at random give values or an InputError, and never anything else."""

import random
import re
from collections import Counter

import numpy as np
import pytest

from algorithms import InputError
from robustlens.readers import read_table
from tests.robustlens.readers.test_jcamp import FORMS, text_of

ODD = [b"", b"0", b"-1", b"2", b"12", b"1e999", b"1e308", b"nan", b"99999999", b"9" * 400, b"0.5", b"\xb2"]
ODD += [b"s99999999999", b"?", b"%", b"E", b"{", b"}", b"=", b",", b"\n", b"##", b"$$", b"\0", b"\xc2\xb2"]
ENVI = (
    "ENVI\nsamples = 3\nlines = 2\nbands = 4\nheader offset = 0\ndata type = 2\ninterleave = bil\n"
    "byte order = 0\nwavelength = {400, 410,\n420, 430}\nbbl = {1, 1, 0, 1}\ndata ignore value = 7\n"
    "reflectance scale factor = 10\nwavelength units = nm\n"
)
LIBRARY = (
    "ENVI\nsamples = 3\nlines = 4\nbands = 1\ndata type = 4\ninterleave = bsq\nbyte order = 1\n"
    "file type = ENVI Spectral Library\nspectra names = {a, b, c, d}\nwavelength = {1.5, 2, 2.5}\n"
)
RECORDS = {"XFACTOR": 1, "YFACTOR": 2, "FIRSTY": 20, "DATE": "24/03/01", "TIME": "10:00:00"}
PAIRS = "##TITLE=t\n##NPOINTS=3\n##XFACTOR=2\n##XYPOINTS=(XY..XY)\n5, 1.5; 7, -2\n6,3E-1\n##END="
SOUND = {"a.jdx": [PAIRS, *(text_of(table, **RECORDS) for table in FORMS.values())], "a.hdr": [ENVI, LIBRARY]}


def mutated(data, chance):
    place = chance.randrange(len(data) + 1)
    lines = data.splitlines(keepends=True) or [b""]
    numbers = [found.span() for found in re.finditer(rb"\d+", data)] or [(0, 0)]
    match chance.randrange(6):
        case 0:
            return data[:place] + chance.randbytes(1) + data[place + 1 :]
        case 1:
            return data[:place] + chance.choice(ODD) + data[place:]
        case 2:
            return data[:place] + data[place + chance.choice([1, 5, 500]) :]
        case 3:
            lines[chance.randrange(len(lines))] = chance.choice(lines)
            return b"".join(lines)
        case _:
            start, end = chance.choice(numbers)
            return data[:start] + chance.choice(ODD) + data[end:]


def outcome(folder, name, seed):
    chance = random.Random(seed)
    text = chance.choice(SOUND[name]).encode()
    for _ in range(chance.randint(1, 3)):
        text = mutated(text, chance)
    numbers = np.arange(24, dtype="<i2").tobytes()
    (folder / name).write_bytes(text)
    (folder / "a.img").write_bytes(mutated(numbers, chance) if chance.random() < 0.2 else numbers)
    try:
        table = read_table(folder / name)
    except InputError:
        return "refused"
    assert table.numbers.size and not np.isinf(table.numbers).any(), text
    return "read"


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", SOUND)
def test_a_mutated_file_is_read_or_refused(tmp_path, name):
    counts = Counter(outcome(tmp_path, name, seed) for seed in range(150))
    assert counts["read"] > 10 and counts["refused"] > 10
