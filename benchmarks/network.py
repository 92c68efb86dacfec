"""The network for photographs beside PyTorch, in turns and on all cores. The answers must agree."""

import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from scipy.ndimage import zoom

from algorithms.numerics.arrays import Array
from algorithms.numerics.blocks import THREADS, serial_blas
from algorithms.progress import Reporter
from benchmarks.common import print_table
from robustlens.photographs import weights
from robustlens.photographs.network import Network

IMAGES = 8
ROUNDS = 3
BATCHES = (1, 8)  # PyTorch gets the better of them
MOST_RATIO = 1.5
ISOLATED = [
    "uv",
    "run",
    "--quiet",
    "--isolated",
    "--no-project",
    "--with=torch",
    "--with=transformers",
    "python",
]


def ours(network: Network, pictures: Array) -> tuple[Array, list[float]]:
    wall = time.perf_counter()
    cpu = time.process_time()
    with serial_blas(), ThreadPoolExecutor(THREADS) as pool:
        tokens = np.array(list(pool.map(network.tokens, pictures)))
    return tokens, [time.perf_counter() - wall, time.process_time() - cpu]


def theirs(peer: subprocess.Popen[str], batch: int) -> list[float]:
    assert peer.stdin and peer.stdout
    print(batch, file=peer.stdin, flush=True)
    answer = peer.stdout.readline()
    if not answer:
        sys.exit("PyTorch did not run.")
    return [float(word) for word in answer.split()]


def run(folder: Path) -> None:
    coarse = np.random.default_rng(0).integers(0, 256, (IMAGES, 14, 14, 3), dtype=np.uint8)
    pictures = zoom(coarse, (1, 16, 16, 1), order=1)
    np.save(folder / "pictures.npy", pictures)
    network = Network(weights.load(None, Reporter()))
    python = [os.environ["TORCH_PYTHON"]] if "TORCH_PYTHON" in os.environ else ISOLATED
    command = [*python, str(Path(__file__).with_name("torch_network.py")), str(folder)]
    os.environ["OMP_WAIT_POLICY"] = "PASSIVE"  # on shared cores, spinning would count against PyTorch
    our_times = []
    their_times = []
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as peer:
        for _ in range(ROUNDS):
            their_times += [theirs(peer, batch) for batch in BATCHES]
            tokens, times = ours(network, pictures)
            our_times.append(times)
    we = np.min(our_times, axis=0) / IMAGES
    they = np.min(their_times, axis=0) / IMAGES
    print_table(
        ["For each image", "Ours (s)", "PyTorch (s)", "Ratio"],
        ([name, we[at], they[at], we[at] / they[at]] for at, name in enumerate(["Time", "CPU time"])),
    )
    difference = np.abs(tokens - np.load(folder / "tokens.npy")).max()
    print(f"\nThe tokens reach {np.abs(tokens).max():.0f}, and differ by at most {difference:.1g}.")
    assert difference < 0.005, "the answers differ"
    assert we[0] <= MOST_RATIO * they[0], "it is too slow"
