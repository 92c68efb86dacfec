import os

import pytest
from hypothesis import settings

from algorithms.numerics.blocks import serial_blas
from tests import samples

os.environ["QT_QPA_PLATFORM"] = "offscreen"
os.environ["HF_HUB_OFFLINE"] = "1"  # no test downloads
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def one_blas_thread():
    """The test processes already fill the cores, so further threads would only spin."""
    with serial_blas():
        yield


@pytest.fixture(scope="session", autouse=True)
def own_cache(tmp_path_factory):
    """Keep the features of the tests' images out of the user's cache."""
    os.environ["ROBUSTLENS_CACHE"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture(scope="session")
def network_weights():
    """For a test that runs the network. It is skipped unless the weights are on this computer."""
    from robustlens.photographs import weights

    if not weights.is_at_hand():
        pytest.skip("The network's weights are missing. Fetch them: uv run python -m robustlens.photographs")


@pytest.fixture
def assay_file(tmp_path):
    path = tmp_path / "assay.csv"
    samples.assay().to_csv(path, index=False)
    return path


@pytest.fixture
def command(capsys):
    """Run a command; return its exit status and all that it printed."""
    from robustlens import cli

    def run(*words):
        try:
            status = cli.run(cli.parse([str(word) for word in words]))
        except SystemExit as stop:
            status = stop.code
        return status, "".join(capsys.readouterr())

    return run
