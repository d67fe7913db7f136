"""A picture that is read window by window, at any scale."""

from collections.abc import Iterator, Sequence
from typing import Protocol

import numpy as np

from skyspeck.data.images import resize

Pair = tuple[int, int]


class Pixels(Protocol):
    width: int
    height: int

    def windows(
        self, size: Pair, corners: Sequence[Pair], tile: Pair
    ) -> Iterator[np.ndarray | None]:
        """RGB tiles of the picture scaled to `size`, cut short at its edges. None for no data."""


class InMemory:
    def __init__(self, image: np.ndarray) -> None:
        self.image, (self.height, self.width) = image, image.shape[:2]

    def windows(self, size: Pair, corners: Sequence[Pair], tile: Pair) -> Iterator[np.ndarray]:
        scaled = resize(self.image, *size)
        return (scaled[top : top + tile[1], left : left + tile[0]] for left, top in corners)
