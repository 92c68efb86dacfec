"""Statistics of all pairs of values, found without holding the n² pairs."""

import numpy as np

from algorithms.numerics.arrays import Array, evenly_spaced
from algorithms.numerics.univariate import median

QN_TO_SD = 2.21914
# What makes Qn unbiased for 2 to 12 Gaussian values, as in R's robustbase.
QN_SMALL_SAMPLES = (
    0.399356, 0.99365, 0.51321, 0.84401, 0.6122, 0.85877, 0.66993, 0.87344, 0.72014, 0.88906, 0.75743,
)  # fmt: skip
FEW_PAIRS = 20_000
PIVOT_SAMPLE = 1000
PIVOT_MARGIN = 40


def kth_pair_sum(a: Array, b: Array, k: int) -> float:
    """The k-th smallest, from 0, of all a[i] + b[j].

    With b sorted, each a[i] keeps a window of candidates in b. Two pivots from a sample of the
    candidates enclose the answer, and counting the sums below them narrows every window.
    """
    if len(a) * len(b) <= FEW_PAIRS:
        return float(np.partition(np.add.outer(a, b), k, axis=None)[k])
    a = np.sort(a)[::-1]
    b = np.sort(b)
    low = np.zeros(len(a), dtype=np.intp)
    high = np.full(len(a), len(b))
    while True:
        ends = np.cumsum(high - low)
        count = int(ends[-1])
        wanted = k - int(low.sum())
        picks = evenly_spaced(count, count if count <= FEW_PAIRS else PIVOT_SAMPLE)
        rows = np.searchsorted(ends, picks, side="right")
        sums = np.sort(a[rows] + b[high[rows] - (ends[rows] - picks)])
        if count <= FEW_PAIRS:
            return float(sums[wanted])
        place = wanted * PIVOT_SAMPLE // count
        for pivot in sums.take([place - PIVOT_MARGIN, place + PIVOT_MARGIN], mode="clip"):
            rounding = 4 * np.finfo(float).eps * (abs(pivot) + np.abs(a))
            below = np.searchsorted(b, pivot - a - rounding, side="left")
            upto = np.searchsorted(b, pivot - a + rounding, side="right")
            if k < below.sum():
                high = np.clip(below, low, high)
            elif k >= upto.sum():
                low = np.clip(upto, low, high)
            else:
                return float(pivot)


def qn_rank(n: int) -> int:
    """Which of the sorted distances between pairs, from 0, is Qn: about their first quartile."""
    half = n // 2 + 1
    return half * (half - 1) // 2 - 1


def qn_factor(n: int) -> float:
    """From that distance to the standard deviation of a Gaussian, with no bias at this sample size."""
    if n - 2 < len(QN_SMALL_SAMPLES):
        return QN_TO_SD * QN_SMALL_SAMPLES[n - 2]
    bias = (1.60188, -2.1284, -5.172) if n % 2 else (3.67561, 1.9654, 6.987, -77)
    return QN_TO_SD / (1 + sum(term / n**power for power, term in enumerate(bias, 1)))


def qn(values: Array) -> float:
    """The scale of Rousseeuw and Croux (1993)."""
    n = len(values)
    # Among all n² differences, the negative ones and each value less itself come first.
    return qn_factor(n) * kth_pair_sum(values, -values, n * (n + 1) // 2 + qn_rank(n))


def medcouple(values: Array) -> float:
    """The robust skewness of Brys, Hubert and Struyf (2004), from -1 to 1.

    For values a above and b below the median, its kernel (a - b) / (a + b) equals
    tanh((log a - log b) / 2), so the median of the kernel is a selection among sums.
    """
    offsets = values - median(values)
    above = np.log(offsets[offsets > 0])
    below = -np.log(-offsets[offsets < 0])
    ties = len(values) - len(above) - len(below)

    def kernel(rank: int) -> float:
        if 0 <= rank < len(above) * len(below):
            return float(np.tanh(kth_pair_sum(above, below, rank) / 2))
        return -1.0 if rank < 0 else 1.0

    def with_ties(rank: int) -> float:
        # Values equal to the median give a run of -1 at the start, of +1 at the end, and some zeros.
        rank -= ties * len(below) + ties * (ties - 1) // 2
        return float(np.clip(0, kernel(rank - ties), kernel(rank))) if ties else kernel(rank)

    pairs = (len(above) + ties) * (len(below) + ties)
    return float(np.mean([with_ties(rank) for rank in {(pairs - 1) // 2, pairs // 2}]))
