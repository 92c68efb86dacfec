"""What differs between systems: pipes, code pages, shells and libraries."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from pypdf import PdfReader

import robustlens
from robustlens.report import record
from robustlens.report.command import commands_for
from robustlens.report.shells import Bash, PowerShell
from tests.samples import assay

ROOT = Path(__file__).parents[1]
needs_bash = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no bash of its own")
WORDS = [
    "-0.5ppm",
    "a   b",
    "it's ’ $HOME `x` %a%",
    "tab\there\xa0",
    "3,7-9",
    "=a",
    "C:\\my data\\" * 20 + "µ",
]


def python(code, **options):
    return subprocess.Popen([sys.executable, "-c", code], cwd=ROOT, stdin=subprocess.PIPE, **options)


def words_in_bash(script):
    script = f"robustlens() {{ printf '%s\\0' \"$@\"; }}\n{script}"
    return subprocess.check_output([shutil.which("bash")], input=script.encode()).decode().split("\0")[:-1]


def test_a_closed_pipe_and_a_narrow_code_page_are_no_errors(tmp_path):
    assay().assign(δ13C=1.0).to_csv(tmp_path / "in.csv", index=False)
    words = ["fit", str(tmp_path / "in.csv"), "--out", str(tmp_path / "out"), "--method", "pca"]
    reading, writing = os.pipe()
    os.close(reading)
    process = python(
        f"from robustlens import cli; raise SystemExit(cli.run(cli.parse({words!a})))",
        stdout=writing,
        stderr=subprocess.PIPE,
        env=os.environ | {"PYTHONIOENCODING": "cp1252"},
    )
    os.close(writing)
    assert b"Error" not in process.communicate()[1] and process.returncode == 0


def test_the_blas_that_scipy_loads_within_a_job_is_limited_and_restored():
    code = """
from threadpoolctl import threadpool_info
from algorithms.numerics.blocks import serial_blas
from algorithms.numerics.linalg import lanczos
threads = lambda: {each["num_threads"] for each in threadpool_info() if each["user_api"] == "blas"}
before, seen = threads(), set()
with serial_blas():
    lanczos(lambda vector: seen.update(seen or threads()) or vector * range(30), 30, 1)
assert seen <= {1} and threads() == before, (before, seen, threads())
"""
    process = python(code, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    assert b"Error" not in process.communicate()[0] and process.returncode == 0


@needs_bash
def test_bash_reads_any_word_back_from_one_line_or_several():
    words = ["robustlens", *WORDS, ""]
    shell = Bash()
    assert words_in_bash(shell.line(words)) == words_in_bash("\n".join(shell.folded(words))) == words[1:]


def test_powershell_gets_its_own_quotes_and_line_ends():
    words = ["robustlens", "C:\\a.csv", "-0.5ppm", "3,7", "it's $5", "a  b"]
    start = r"robustlens C:\a.csv '-0.5ppm' '3,7' 'it''s $5' "
    assert PowerShell().line(words) == start + "'a  b'"
    assert PowerShell().folded([*words, "x" * 60]) == [start + "('a ' + ' b') `", "x" * 60]


@needs_bash
def test_a_command_copied_from_the_pdf_is_unchanged(tmp_path):
    source = tmp_path / ("two  spaces and a long-name " * 5 + ".csv")
    assay().to_csv(source, index=False)
    result = robustlens.fit(source, method="pca", n_components=2, exclude_row=list(range(1, 50, 2))[:21])
    result.export(tmp_path / "r.pdf")
    text = "\n".join(page.extract_text() for page in PdfReader(tmp_path / "r.pdf").pages)
    copied = text[text.index("robustlens fit") : text.rindex("results") + len("results")]
    assert words_in_bash(copied) == commands_for(result.run)[0][1:] and str(source) in words_in_bash(copied)


def test_ends_of_ranges_may_begin_with_a_minus(command, tmp_path):
    names = ["-1.5ppm", "-1.0ppm", "-0.5ppm", "0.0ppm", "0.5ppm", "1.0ppm"]
    pd.DataFrame(np.random.default_rng(0).normal(size=(30, 6)), columns=names).to_csv(tmp_path / "in.csv")
    options = ["--range", "-1.0ppm", "1.0ppm", "--cut", "-0.5ppm", "-0.5ppm", "-k", 1, "--method", "pca"]
    assert command("fit", tmp_path / "in.csv", *options, "--out", tmp_path / "out")[0] == 0
    assert len(pd.read_csv(tmp_path / "out" / "loadings.csv")) == 4


def test_many_exclusions_go_through_a_file(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    np.save("in.npy", np.random.default_rng(0).normal(size=(900, 3)))
    result = robustlens.fit("in.npy", method="pca", n_components=1, exclude_row=list(range(1, 900, 3)))
    assert any("--export exclusions=exclusions.csv" in block.text for block in record.repetition(result.run))
    result.export("exclusions=exclusions.csv")
    (words,) = commands_for(result.run)
    assert len(" ".join(words)) < 200 and command(*words[1:])[0] == 0
    assert pd.read_csv("results/samples.csv").severity.to_numpy() == pytest.approx(result.run.severity)
