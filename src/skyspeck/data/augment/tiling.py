"""Windows cut from frames on the fly."""

import math
from typing import NamedTuple

import numpy as np
from pydantic import Field, NonNegativeFloat, PositiveFloat

from skyspeck.constants import IGNORED
from skyspeck.data.augment.sample import Sample, touching
from skyspeck.data.images import pad, resize
from skyspeck.data.store import FrameStore
from skyspeck.options import Options, Share

SMALL_SIDE = 32
TRIES_FOR_EMPTY = 20


class Tiling(Options):
    enabled: bool = True
    size: int | None = Field(default=256, ge=32, le=8192)
    zoom: tuple[PositiveFloat, PositiveFloat] = (1, 1)
    small_weight: PositiveFloat = 1
    class_balance: NonNegativeFloat = 0
    empty_share: Share = 0
    min_visible: Share = 0.3


class Window(NamedTuple):
    frame: int
    box: np.ndarray  # whole pixels of the frame; it may reach past the right and lower edges


class Tiler:
    """`draw` chooses a window and `cut` makes a sample of it."""

    def __init__(self, store: FrameStore, options: Tiling) -> None:
        self.store, self.options = store, options
        labels = store.object_labels
        small = store.object_sizes.prod(1) < SMALL_SIDE**2
        weights = np.bincount(labels)[labels] ** -float(options.class_balance)
        self.cumulative_weights = np.cumsum(weights * np.where(small, options.small_weight, 1))

    def draw(self, rng: np.random.Generator, width: int, height: int) -> Window:
        zoom = math.exp(rng.uniform(*np.log(sorted(self.options.zoom))))
        span = np.array([width, height]) / zoom
        if not self.options.enabled:
            return self._anywhere(rng, int(rng.integers(len(self.store))), span)
        if rng.random() < self.options.empty_share:
            return self._empty(rng, span)
        drawn = self.cumulative_weights.searchsorted(rng.random() * self.cumulative_weights[-1])
        box = self.store.object_boxes[drawn]
        corner = box[:2] - rng.random(2) * (span - (box[2:] - box[:2]))
        return self._placed(int(self.store.object_frames[drawn]), corner, span)

    def _empty(self, rng: np.random.Generator, span: np.ndarray) -> Window:
        """In crowded data the last try stands, with its objects labelled as in any tile."""
        for _ in range(TRIES_FOR_EMPTY):
            window = self._anywhere(rng, int(rng.integers(len(self.store))), span)
            if not touching(self.store.boxes[window.frame], window.box).any():
                break
        return window

    def _anywhere(self, rng: np.random.Generator, frame: int, span: np.ndarray) -> Window:
        return self._placed(frame, rng.random(2) * (self.store.sizes[frame] - span), span)

    def _placed(self, frame: int, corner: np.ndarray, span: np.ndarray) -> Window:
        span = np.maximum(span.round(), 1)
        corner = np.maximum(np.minimum(corner.round(), self.store.sizes[frame] - span), 0)
        return Window(frame, np.concatenate([corner, corner + span]).astype(int))

    def cut(self, window: Window, width: int, height: int) -> Sample:
        left, top, right, bottom = window.box
        pixels = self.store.image(window.frame)[top:bottom, left:right]
        rows, columns = pixels.shape[:2]
        new_columns = max(round(columns * width / (right - left)), 1)
        new_rows = max(round(rows * height / (bottom - top)), 1)
        image = pad(resize(pixels, new_columns, new_rows), width, height)

        seen = touching(self.store.boxes[window.frame], window.box)
        whole = self.store.boxes[window.frame][seen] - (left, top, left, top)
        boxes = whole.clip(0, (columns, rows, columns, rows))
        visible = ((boxes[:, 2:] - boxes[:, :2]) / (whole[:, 2:] - whole[:, :2])).prod(1)
        # A sliver of an object is neither a fair target nor background.
        labels = self.store.labels[window.frame][seen]
        labels = np.where(visible >= self.options.min_visible, labels, IGNORED)
        boxes *= (new_columns / columns, new_rows / rows) * 2
        return Sample(image, boxes.astype(np.float32), labels)

    def __call__(self, rng: np.random.Generator, width: int, height: int) -> Sample:
        return self.cut(self.draw(rng, width, height), width, height)
