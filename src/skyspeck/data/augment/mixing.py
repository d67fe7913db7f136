"""Steps that make one sample of several: mosaic and MixUp."""

import cv2
import numpy as np

from skyspeck.data.augment.sample import Sample, with_labels_of
from skyspeck.data.augment.tiling import Piece, Tiler


def mosaic(tiler: Tiler, rng: np.random.Generator, size: int) -> list[Piece]:
    """Four windows that meet at a random point. Each is cut at its final size, so none shrinks."""
    x, y = (int(size * (1 + share) / 3) for share in rng.random(2).tolist())
    places = (0, 0, x, y), (x, 0, size, y), (0, y, x, size), (x, y, size, size)
    return [tiler.draw(rng, place) for place in places]


def mix_up(first: Sample, second: Sample, rng: np.random.Generator) -> Sample:
    share = rng.beta(32, 32)  # near a half, since the objects of both keep full labels
    image = cv2.addWeighted(first.image, share, second.image, 1 - share, 0, first.image)
    return with_labels_of(image, [first, second])
