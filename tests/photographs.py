"""Small photographs, and a cheap stand-in for the network, which has tests of its own."""

from pathlib import Path

import numpy as np
from PIL import Image

from robustlens.photographs import weights
from robustlens.photographs.features import Features

MIXING = np.random.default_rng(0).normal(size=(3, 384))


def write_photographs(folder, count=24, odd=2, size=(40, 30)):
    """Blotches of red, then `odd` of blue."""
    rng = np.random.default_rng(count)
    for index in range(count):
        is_odd = index >= count - odd
        path = folder / ("odd" if is_odd else "good") / f"{index}.png"
        path.parent.mkdir(parents=True, exist_ok=True)
        pixels = rng.integers(60, size=(10, 10, 3)) + ([20, 40, 180] if is_odd else [180, 40, 20])
        Image.fromarray(pixels.astype(np.uint8)).resize(size).save(path)
    return folder


def stand_in(monkeypatch, downloaded=True):
    """Features are mixtures of colours. Returns the list of the weights' folders that get used."""
    used = []

    def features_of(photographs, folder, progress):
        used.append(folder)
        for _, picture in photographs:
            patches = (picture()[7::14, 7::14].reshape(256, 3) + 1.0) @ MIXING
            yield Features(patches.mean(axis=0) + np.resize(patches[:, 0], 384) / 10, patches)

    def is_at_hand(folder=None):
        return Path(folder, weights.FILE).is_file() if folder else downloaded

    monkeypatch.setattr("robustlens.readers.photographs.features_of", features_of)
    monkeypatch.setattr(weights, "is_at_hand", is_at_hand)
    monkeypatch.setattr(weights, "load", lambda folder, progress: {})
    return used
