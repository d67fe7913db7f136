"""Copy-paste: objects from any frame, set into a sample."""

import math
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import cv2
import numpy as np

from skyspeck.config.data import CopyPaste
from skyspeck.data.augment.sample import Sample, touching
from skyspeck.data.dataset import areas
from skyspeck.data.pixels import Box, Size, resize
from skyspeck.data.store import FrameStore, Window
from skyspeck.structures import IGNORED

TRIES_FOR_ROOM = 10
NEAR = 3
"""Times an object's own side, within which its nearest neighbour shares its ground and scale."""
ZOOMS = (0.3, 1.5)
MARGIN = 0.15
"""Of a box's side, over which its surroundings fade out, so that no seam marks its edge."""


class Patch(NamedTuple):
    source: int  # the object's row in the store
    window: Box
    place: Box
    fades: bool = False


class Paster:
    """Copies the boxes of small objects onto any free background, as SPDC-YOLO does."""

    def __init__(self, store: FrameStore, options: CopyPaste) -> None:
        self.store, self.options = store, options
        sizes = store.object_sizes.prod(1)
        # In data with few small objects or none, the smallest tenth stand in.
        self.sources = np.flatnonzero(sizes <= max(options.max_size**2, np.quantile(sizes, 0.1)))

    def __call__(
        self, samples: Sequence[Sample], rngs: Sequence[np.random.Generator]
    ) -> list[Sample]:
        """The places are chosen first, so that the disk is asked for all of the pixels at once."""
        planned: list[tuple[Patch, np.ndarray]] = []
        samples = [self._planned(x, rng, planned) for x, rng in zip(samples, rngs, strict=True)]
        frames = self.store.object_frames
        pixels = dict(self.store.crops([Window(frames.item(x[0]), x.window) for x, _ in planned]))
        for number, (patch, part) in enumerate(planned):
            copy = resize(pixels[number], *(size := part.shape[1::-1]))
            part[:] = cv2.blendLinear(copy, part, *_fading(size)) if patch.fades else copy
        return samples

    def _planned(
        self, sample: Sample, rng: np.random.Generator, planned: list[tuple[Patch, np.ndarray]]
    ) -> Sample:
        store, (image, boxes, labels) = self.store, sample
        for drawn in self._draw(sample, rng, rng.integers(self.options.max_objects) + 1):
            if patch := self._patch(drawn, sample, boxes, rng):
                left, top, right, bottom = place = patch.place
                planned.append((patch, image[top:bottom, left:right]))
                low, high = np.reshape(patch.window, (2, 2))
                zoom = np.subtract(place[2:], place[:2]) / (high - low)
                moved = (store.object_boxes[patch.source].reshape(2, 2) - low) * zoom + place[:2]
                boxes = np.concatenate([boxes, moved.reshape(1, 4)], dtype=np.float32)
                labels = np.append(labels, store.object_labels[patch.source])
        return Sample(image, boxes, labels)

    def _draw(self, sample: Sample, rng: np.random.Generator, count: np.integer) -> list[int]:
        return self.sources[rng.integers(len(self.sources), size=count)].tolist()

    def _patch(
        self, drawn: int, sample: Sample, boxes: np.ndarray, rng: np.random.Generator
    ) -> Patch | None:
        left, top, right, bottom = window = self._window(drawn, 0)
        width, height = right - left, bottom - top
        across, down = sample.image.shape[1] - width, len(sample.image) - height
        for _ in range(TRIES_FOR_ROOM if min(across, down) >= 0 else 0):
            left, top = int(rng.integers(across + 1)), int(rng.integers(down + 1))
            if not touching(boxes, place := (left, top, left + width, top + height)).any():
                return Patch(drawn, window, place)
        return None

    def _window(self, source: int, margin: float) -> Box:
        """Around the object, in whole pixels, and one at least."""
        store = self.store
        left, top, right, bottom = store.object_boxes[source].tolist()
        width, height = store.sizes[store.object_frames.item(source)]
        across, down = margin * (right - left), margin * (bottom - top)
        right, bottom = min(math.ceil(right + across), width), min(math.ceil(bottom + down), height)
        left, top = (
            min(int(max(left - across, 0)), width - 1),
            min(int(max(top - down, 0)), height - 1),
        )
        return left, top, max(right, left + 1), max(bottom, top + 1)


class NeighbourPaster(Paster):
    """Sets an object beside one of the class that it stood beside, at their old ratio of sizes.

    A bus from beside a car so lands on a road, at the scale of that spot. Rare classes are
    drawn most often.
    """

    def __init__(self, store: FrameStore, options: CopyPaste) -> None:
        from scipy.spatial import KDTree  # slow to import

        self.store, self.options = store, options
        boxes, labels = store.object_boxes, store.object_labels
        self.sides = np.sqrt(np.maximum(areas(boxes), 1))
        points = np.c_[(boxes[:, :2] + boxes[:, 2:]) / 2, store.object_frames * 1e9]
        distances, nearest = (x[:, 0] for x in KDTree(points).query(points, [2]))
        self.neighbours = np.minimum(nearest, len(boxes) - 1)  # a lone object has none
        # One that overlaps its neighbour would bring a part of it along, without its label.
        usable = (distances < NEAR * self.sides) & ~touching(boxes, boxes[self.neighbours].T)
        rarity, hosts = 1 / np.bincount(labels)[labels], labels[self.neighbours]
        self.beside = {
            label: (rows, rarity[rows].cumsum())
            for label in np.unique(hosts[usable]).tolist()
            for rows in [np.flatnonzero(usable & (hosts == label))]
        }

    def _draw(self, sample: Sample, rng: np.random.Generator, count: np.integer) -> list[int]:
        """The sample's own boxes, to paste beside."""
        hosts = np.flatnonzero(sample.labels != IGNORED)
        return rng.choice(hosts, count).tolist() if len(hosts) else []

    def _patch(
        self, drawn: int, sample: Sample, boxes: np.ndarray, rng: np.random.Generator
    ) -> Patch | None:
        if (label := sample.labels.item(drawn)) not in self.beside:
            return None
        (rows, weights), (x, y, end_x, end_y) = self.beside[label], boxes[drawn].tolist()
        for for_source, turn in rng.random((TRIES_FOR_ROOM, 2)).tolist():
            source = rows.item(weights.searchsorted(for_source * weights[-1]))
            zoom = math.sqrt((end_x - x) * (end_y - y)) / self.sides.item(self.neighbours[source])
            window = self._window(source, MARGIN)
            width, height = (round(zoom * (window[2 + i] - window[i])) or 1 for i in (0, 1))
            # On the ring of places where the two boxes just miss each other.
            across, down = math.cos(math.tau * turn), math.sin(math.tau * turn)
            reach = 1.1 / max(abs(across), abs(down))
            left = round((x + end_x - width + across * reach * (end_x - x + width)) / 2)
            top = round((y + end_y - height + down * reach * (end_y - y + height)) / 2)
            place = left, top, left + width, top + height
            room = min(left, top, sample.image.shape[1] - place[2], len(sample.image) - place[3])
            if ZOOMS[0] <= zoom <= ZOOMS[1] and room >= 0 and not touching(boxes, place).any():
                return Patch(source, window, place, fades=True)
        return None


def _fading(size: Size) -> tuple[np.ndarray, np.ndarray]:
    """The copy's and the background's weights."""
    weights = np.minimum.outer(_ramp(size[1]), _ramp(size[0]))
    return weights, 1 - weights


@cache
def _ramp(length: int) -> np.ndarray:
    places = np.arange(length, dtype=np.float32) + 0.5
    return (np.minimum(places, length - places) / (length * MARGIN / (1 + 2 * MARGIN))).clip(max=1)
