"""The features of many images, in order, on every core and through the cache."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from itertools import islice

import numpy as np

from algorithms.numerics.arrays import Array
from algorithms.numerics.blocks import THREADS, serial_blas
from algorithms.progress import Reporter
from robustlens.photographs import weights
from robustlens.photographs.cache import Cache
from robustlens.photographs.network import GRID, WIDTH, Network

# The digest of an image's file, and a function that gives its picture: 224 × 224 × 3, uint8.
Photograph = tuple[str, Callable[[], Array]]

EDITION = 1  # in the cache's keys: raise it when a file's picture or the network's numbers change
RECORD = np.dtype([("token", "<f4", WIDTH), ("patches", "<f2", (GRID**2, WIDTH))])


@dataclass(frozen=True, eq=False)
class Features:
    token: Array  # the final class token: 384, float32, not yet of unit length
    patches: Array  # the final patch tokens, row by row: 256 × 384, float32 rounded to half precision


def features_of(
    photographs: Sequence[Photograph], folder: weights.Folder, progress: Reporter
) -> Iterator[Features]:
    """Yield each image's features, holding only a few at a time. `folder` is that of the weights.

    A picture is asked for in another thread, and only if the cache lacks it. Its error is raised in turn.
    """
    network = Network(weights.load(folder, progress))
    cache = Cache()
    progress.stage("Looking at the images")
    pool = ThreadPoolExecutor(THREADS)
    jobs = (pool.submit(_features, each, network, cache) for each in photographs)
    with serial_blas():
        try:
            ahead: deque[Future[Features]] = deque(islice(jobs, 2 * THREADS))
            for done in range(len(photographs)):
                while wait([ahead[0]], timeout=0.1).not_done:
                    progress.step(done, len(photographs))
                progress.step(done + 1, len(photographs))
                ahead.extend(islice(jobs, 1))
                yield ahead.popleft().result()
        finally:
            pool.shutdown(cancel_futures=True)


def _features(photograph: Photograph, network: Network, cache: Cache) -> Features:
    digest, picture = photograph
    key = f"{EDITION} {digest}"
    content = cache.get(key)
    if content is None:
        tokens = network.tokens(picture())
        content = np.array((tokens[0], tokens[1:]), RECORD).tobytes()
        cache.put(key, content)
    record = np.frombuffer(content, RECORD)[0]
    return Features(record["token"].copy(), record["patches"].astype(np.float32))
