"""A matrix that grows by rows, without being held twice."""

import numpy as np

from algorithms.numerics.arrays import Array
from algorithms.numerics.blocks import blockwise


class Rows:
    def __init__(self, width: int) -> None:
        self._room = np.empty((0, width))
        self._count = 0

    def __len__(self) -> int:
        return self._count

    def reserve(self, rows: int) -> None:
        """Room that is never written takes no memory, so a generous guess costs nothing."""
        held = self._room[: self._count]
        self._room = np.empty((max(rows, len(held)), held.shape[1]))
        self._room[: len(held)] = held

    def add(self, block: Array) -> None:
        end = self._count + len(block)
        if end > len(self._room):
            self._resize(end + self._count // 4)
        target = self._room[self._count : end]
        # In pieces that fit the cache, since pandas holds columns where we hold rows.
        blockwise(lambda rows: np.copyto(target[rows], block[rows]), *block.shape)
        self._count = end

    def take(self) -> Array:
        self._resize(self._count)
        taken = self._room
        self._room = np.empty((0, self._room.shape[1]))
        self._count = 0
        return taken

    def _resize(self, rows: int) -> None:
        # No view of the room outlives a call, so it is safe to move.
        self._room.resize((rows, self._room.shape[1]), refcheck=False)
