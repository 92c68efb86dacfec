import hashlib

import numpy as np
import pytest

from algorithms.progress import Reporter
from robustlens.analysis.scoring import score
from robustlens.data.source import Origin
from robustlens.readers import read_table
from robustlens.readers.digests import Digests
from robustlens.readers.folder import Files
from robustlens.report.blocks import Grid, Text
from robustlens.report.content import report_of
from robustlens.results.run import Model
from robustlens.storage import load, store


def sha256(path):
    return hashlib.sha256(path.read_bytes()).hexdigest()


def table_file(path, n, odd=()):
    # A short day stays near the centre.
    X = np.random.default_rng(n).normal(size=(n, 4)) * (1 if n > 10 else 0.2)
    X[list(odd), 2] += 40
    path.write_text(
        "id,a,b,c,d\n" + "".join(f"{path.stem}{i},{','.join(map(str, x))}\n" for i, x in enumerate(X))
    )
    return path


def test_several_files_have_a_digest_each_and_one_over_all(tmp_path):
    b = table_file(tmp_path / "b.csv", 9)
    a = table_file(tmp_path / "a.csv", 8)
    origin = read_table(Files([b, a])).origin
    assert origin.digests == {"a.csv": sha256(a), "b.csv": sha256(b)}
    assert origin.sha256 == hashlib.sha256(f"{sha256(a)}  a.csv\n{sha256(b)}  b.csv\n".encode()).hexdigest()


def test_a_file_that_changes_while_it_is_read_gets_no_digest(tmp_path):
    digests = Digests(Origin(path=str(table_file(tmp_path / "a.csv", 8))), Reporter())
    table_file(tmp_path / "a.csv", 9)
    assert not digests.origin().sha256


def test_a_report_on_new_samples_leads_with_them_and_names_the_bytes_that_were_read(command, tmp_path):
    saved = tmp_path / "kiln.rlmodel"
    day = table_file(tmp_path / "day.csv", 3, odd=[1])
    assert (
        command("fit", table_file(tmp_path / "good.csv", 80), "-k", 2, "--out", tmp_path, "--export", saved)[
            0
        ]
        == 0
    )
    model = load(Model, saved)
    digest = sha256(day)
    run = score(model, read_table(day))
    day.write_text("changed since")
    blocks = report_of(run, Reporter())
    failures = next(block.lines for block in blocks if isinstance(block, Grid))
    assert blocks[2].text.startswith("1 of 3 new samples failed, and 2 passed.") and failures[1][0] == "day1"
    text = " ".join(block.text for block in blocks if isinstance(block, Text))
    assert digest in text and sha256(saved) in text and "model.rlmodel" not in text
    with (tmp_path / "copy.rlmodel").open("wb") as file:
        store(model, file, Reporter())
    assert b"kiln.rlmodel" not in (tmp_path / "copy.rlmodel").read_bytes()


@pytest.mark.parametrize(
    ("flags", "kind"),
    [(["--known-good"], "known-good"), (["--set", "skew=true"], "adjusted boxplot"), ([], "calibrated")],
)
def test_the_report_names_the_cutoffs_that_were_used(command, tmp_path, flags, kind):
    source = table_file(tmp_path / "good.csv", 80)
    saved = tmp_path / "kiln.rlmodel"
    assert command("fit", source, "-k", 2, *flags, "--out", tmp_path, "--export", saved)[0] == 0
    run = score(load(Model, saved), read_table(table_file(tmp_path / "day.csv", 3)))
    texts = [block.text for block in report_of(run, Reporter()) if isinstance(block, Text)]
    assert any(text.startswith("Settings:") and f"; cutoffs {kind};" in text for text in texts)
