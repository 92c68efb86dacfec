"""Clusters by average linkage. SciPy's would take four times as long, most of it to load."""

import numpy as np

from algorithms.numerics.arrays import Array


def average_linkage(similarities: Array, least: float) -> list[list[int]]:
    """Merge clusters while their mean similarity is at least `least`. The matrix is used up.

    By a chain of nearest neighbours (Murtagh 1983): two that are nearest to each other can merge at once.
    """
    S = similarities
    if S.size and S.min() >= least:  # then so is every mean, and all would merge
        return [list(range(len(S)))]
    done = []
    np.fill_diagonal(S, -np.inf)
    clusters = {point: [point] for point in range(len(S))}
    gone = np.zeros(len(S), S.dtype)
    chain: list[int] = []
    while clusters:
        chain = chain or [next(iter(clusters))]
        a = chain[-1]
        b = int((row := S[a] + gone).argmax())
        if row[b] < least:  # and no merger of others can come nearer
            done.append(sorted(clusters.pop(chain.pop())))
            gone[a] = -np.inf
        elif len(chain) > 1 and row[chain[-2]] == row[b]:
            b = chain[-2]
            chain = chain[:-2]
            m = len(clusters[a])
            n = len(clusters[b])
            S[a] = S[:, a] = (m * S[a] + n * S[b]) / (m + n)
            clusters[a] += clusters.pop(b)
            gone[b] = -np.inf
        else:
            chain.append(b)
    return done
