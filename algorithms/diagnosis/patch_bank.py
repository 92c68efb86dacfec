"""Where a picture is odd: how far each of its patches is from the closest patches of other pictures."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from algorithms.numerics.arrays import Array
from algorithms.numerics.checks import ANY, shaped

DIMENSIONS = 96
CLOSEST_PICTURES = 5
HOTTEST_PATCHES = 3
THINNING = 5  # every fifth patch is enough to find the axes


@dataclass(frozen=True, eq=False)
class PatchBank:
    """The patches of some pictures, on their leading principal axes."""

    center: Array
    axes: Array  # features × dimensions
    patches: Array  # pictures × patches × dimensions, in half precision

    @staticmethod
    def of(tokens: Array) -> "PatchBank":
        """From pictures × patches × features."""
        some = tokens.reshape(-1, tokens.shape[2])[::THINNING]
        center = some.mean(axis=0)
        axes = np.linalg.eigh(np.cov(some.T))[1][:, -DIMENSIONS:].astype(np.float32)
        return PatchBank(center, axes, ((tokens - center) @ axes).astype(np.float16))

    def heat(self, tokens: Array, others: Array) -> Array:
        """For each patch of one picture. `others` numbers the pictures that may vouch for it."""
        if not len(others):
            return np.zeros(len(tokens))
        x = (tokens - self.center) @ self.axes
        # |x − y|² = |x|² + (x, 1)·(−2y, |y|²), so that one product gives all that depends on y.
        lifted = np.column_stack([x, np.ones(len(x), x.dtype)]).T.copy()
        gaps = np.array([(self._lifted[other] @ lifted).min(axis=0) for other in others])
        squares = np.sort(gaps, axis=0)[:CLOSEST_PICTURES] + (x**2).sum(axis=1)
        # The mean over several pictures, so that a few like defects cannot vouch for each other.
        return np.asarray(np.sqrt(squares.clip(0)).mean(axis=0))

    @cached_property
    def _lifted(self) -> Array:
        y = self.patches.astype(np.float32)
        return np.concatenate([-2 * y, (y**2).sum(axis=2, keepdims=True)], axis=2)

    def check(self, pictures: int, patches: int, features: int) -> None:
        shaped((features,), self.center, kind=np.floating)
        shaped((features, ANY), self.axes, kind=np.floating)
        shaped((pictures, patches, self.axes.shape[1]), self.patches, kind=np.floating)


def spots(heat: Array) -> Array:
    """The mean of the hottest patches of each heat map."""
    return np.asarray(np.sort(heat, axis=1)[:, -HOTTEST_PATCHES:].mean(axis=1, dtype=float))
