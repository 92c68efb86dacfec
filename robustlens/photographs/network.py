"""DINOv2-small (Oquab and others 2023), a vision transformer, in NumPy.

Constant factors are folded into the matrices beforehand, so that most of the time goes to products.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from algorithms.numerics.arrays import Array

SIDE = 224
PATCH = 14
GRID = SIDE // PATCH
WIDTH = 384
HEADS = 6
HEAD_WIDTH = WIDTH // HEADS
LAYERS = 12
EPSILON = 1e-6
IMAGENET_MEAN = np.array([0.485, 0.456, 0.406], np.float32)
IMAGENET_DEVIATION = np.array([0.229, 0.224, 0.225], np.float32)
# P, from its highest power down, in Φ(x) ≈ (1 + tanh(x P(x²))) / 2: a minimax fit of the error in x Φ(x).
GELU_POLYNOMIAL = (1.11263212e-06, -3.04672057e-05, -1.25476162e-04, 3.64699307e-02, 7.97827577e-01)
GELU_BLOCKS = 4  # so that a block stays in the processor's cache through all of its passes

Weights = dict[str, Array]


class Network:
    """It never changes, so threads can share it."""

    def __init__(self, weights: Weights) -> None:
        self._embed = Linear.named(weights, "embeddings.patch_embeddings.projection")
        self._class_token = weights["embeddings.cls_token"][0]
        self._positions = _positions(weights["embeddings.position_embeddings"][0])
        self._layers = [Layer(weights, f"encoder.layer.{index}") for index in range(LAYERS)]
        self._gain = weights["layernorm.weight"]
        self._bias = weights["layernorm.bias"]

    def tokens(self, picture: Array) -> Array:
        """Of 224 × 224 × 3 bytes, the final class token, then the patches' row by row: 257 × 384."""
        pixels = (picture.astype(np.float32) / 255 - IMAGENET_MEAN) / IMAGENET_DEVIATION
        patches = pixels.reshape(GRID, PATCH, GRID, PATCH, 3).transpose(0, 2, 4, 1, 3).reshape(GRID**2, -1)
        x = np.vstack([self._class_token, self._embed(patches)]) + self._positions
        for layer in self._layers:
            x += layer.attention(_standardised(x))
            x += layer.perceptron(_standardised(x))
        return _standardised(x) * self._gain + self._bias


class Layer:
    def __init__(self, weights: Weights, name: str) -> None:
        def linear(part: str, norm: str = "") -> Linear:
            found = Linear.named(weights, f"{name}.{part}")
            if norm:
                return found.after(weights[f"{name}.{norm}.weight"], weights[f"{name}.{norm}.bias"])
            return found

        self._query = linear("attention.attention.query", "norm1").times(HEAD_WIDTH**-0.5)
        self._key = linear("attention.attention.key", "norm1")
        self._value = linear("attention.attention.value", "norm1")
        self._mix = linear("attention.output.dense").times(weights[f"{name}.layer_scale1.lambda1"])
        self._widen = linear("mlp.fc1", "norm2")
        self._narrow = linear("mlp.fc2").times(weights[f"{name}.layer_scale2.lambda1"])

    def attention(self, x: Array) -> Array:
        Q = self._query(x)
        K = self._key(x)
        V = self._value(x)
        heard = np.empty_like(x)
        for start in range(0, WIDTH, HEAD_WIDTH):
            head = slice(start, start + HEAD_WIDTH)
            # A column for each query, since NumPy reduces columns faster than short rows.
            A = K[:, head] @ Q[:, head].T
            A -= A.max(axis=0)
            np.exp(A, out=A)
            heard[:, head] = A.T @ V[:, head] / A.sum(axis=0)[:, None]
        return self._mix(heard)

    def perceptron(self, x: Array) -> Array:
        hidden = self._widen(x)
        for block in np.array_split(hidden, GELU_BLOCKS):
            block *= normal_cdf(block)  # GELU
        return self._narrow(hidden)


@dataclass(frozen=True, eq=False)
class Linear:
    matrix: Array  # inputs × outputs
    bias: Array

    @staticmethod
    def named(weights: Weights, name: str) -> Linear:
        bias = weights[f"{name}.bias"]
        return Linear(np.ascontiguousarray(weights[f"{name}.weight"].reshape(len(bias), -1).T), bias)

    def after(self, gain: Array, shift: Array) -> Linear:
        """The map of x that this one is of gain · x + shift."""
        return Linear(gain[:, None] * self.matrix, self(shift))

    def times(self, factor: Array | float) -> Linear:
        return Linear(self.matrix * factor, self.bias * factor)

    def __call__(self, x: Array) -> Array:
        y = x @ self.matrix
        y += self.bias
        return y


def normal_cdf(x: Array) -> Array:
    """Φ, so close that x Φ(x) is within 4e-6 of the exact GELU. SciPy's is several times slower."""
    square = x * x
    y = square * GELU_POLYNOMIAL[0]
    for coefficient in GELU_POLYNOMIAL[1:-1]:
        y += coefficient
        y *= square
    y += GELU_POLYNOMIAL[-1]
    y *= x
    np.tanh(y, out=y)
    y += 1
    y *= 0.5
    return y


def _standardised(x: Array) -> Array:
    """Layer normalisation, before its gain and shift."""
    centred = x - x.mean(axis=1, keepdims=True)
    variance = np.einsum("ij,ij->i", centred, centred) / WIDTH
    centred /= np.sqrt(variance + EPSILON)[:, None]
    return centred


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
