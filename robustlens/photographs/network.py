"""DINOv2-small (Oquab and others 2023), a vision transformer, in NumPy."""

from dataclasses import dataclass

import numpy as np
from scipy.special import ndtr

from algorithms.numerics.arrays import Array

SIDE = 224
PATCH = 14
GRID = SIDE // PATCH
WIDTH = 384
HEADS = 6
LAYERS = 12
MEAN = np.array([0.485, 0.456, 0.406], np.float32)
DEVIATION = np.array([0.229, 0.224, 0.225], np.float32)


@dataclass(frozen=True)
class Network:
    weights: dict[str, Array]

    def tokens(self, picture: Array) -> Array:
        """The final class token, then those of the patches row by row: 257 × 384."""
        w = self.weights
        pixels = (picture / np.float32(255) - MEAN) / DEVIATION
        patches = pixels.reshape(GRID, PATCH, GRID, PATCH, 3).transpose(0, 2, 4, 1, 3).reshape(GRID**2, -1)
        x = self._linear(patches, "embeddings.patch_embeddings.projection")
        x = np.vstack([w["embeddings.cls_token"][0], x]) + _positions(w["embeddings.position_embeddings"][0])
        for index in range(LAYERS):
            at = f"encoder.layer.{index}."
            y = self._norm(x, at + "norm1")
            q, k, v = (
                self._linear(y, at + "attention.attention." + name).reshape(len(x), HEADS, -1).swapaxes(0, 1)
                for name in ("query", "key", "value")
            )
            a = q @ k.swapaxes(1, 2) / 8
            a = np.exp(a - a.max(axis=2, keepdims=True))
            y = (a @ v / a.sum(axis=2, keepdims=True)).swapaxes(0, 1).reshape(x.shape)
            x += self._linear(y, at + "attention.output.dense") * w[at + "layer_scale1.lambda1"]
            y = self._linear(self._norm(x, at + "norm2"), at + "mlp.fc1")
            x += self._linear(y * ndtr(y), at + "mlp.fc2") * w[at + "layer_scale2.lambda1"]
        return self._norm(x, "layernorm")

    def _linear(self, x: Array, name: str) -> Array:
        matrix = self.weights[name + ".weight"]
        return x @ matrix.reshape(len(matrix), -1).T + self.weights[name + ".bias"]

    def _norm(self, x: Array, name: str) -> Array:
        x = (x - x.mean(axis=1, keepdims=True)) / np.sqrt(x.var(axis=1, keepdims=True) + 1e-6)
        return x * self.weights[name + ".weight"] + self.weights[name + ".bias"]


def _positions(trained: Array) -> Array:
    """The position embeddings, taken from the larger grid of the training to ours."""
    side = round((len(trained) - 1) ** 0.5)
    resize = _bicubic(side, GRID)
    grid = trained[1:].reshape(side, side, WIDTH)
    resized = np.einsum("ia,jb,abc->ijc", resize, resize, grid, optimize=True)
    return np.vstack([trained[0], resized.reshape(-1, WIDTH)], dtype=np.float32)


def _bicubic(old: int, new: int) -> Array:
    """The matrix of Keys' cubic convolution with PyTorch's a = −0.75."""
    a = -0.75
    centres = (np.arange(new) + 0.5) * old / new - 0.5
    d = np.abs(centres[:, None] - np.arange(-1, old + 1))
    near = (a + 2) * d**3 - (a + 3) * d**2 + 1
    far = a * (d**3 - 5 * d**2 + 8 * d - 4)
    taps = np.select([d <= 1, d < 2], [near, far])
    # A tap beyond the edge takes the edge's value.
    return taps @ np.eye(old)[np.arange(-1, old + 1).clip(0, old - 1)]
