"""Training frames at training scale, decoded once where memory allows."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from skyspeck.constants import IGNORED
from skyspeck.data.images import read_image, resize, scaled_size
from skyspeck.data.records import Frame, areas


class FrameStore:
    """Pixels and boxes by frame number. All that is not an object is labelled `IGNORED`.

    Args:
        frame_size: the long side to scale each frame to. None keeps native resolution.
    """

    def __init__(self, frames: Sequence[Frame], frame_size: int | None = None) -> None:
        self.frames = frames
        self.sizes = [scaled_size(frame.width, frame.height, frame_size) for frame in frames]
        self.boxes = [
            (frame.boxes * np.tile([width / frame.width, height / frame.height], 2)).astype("f4")
            for frame, (width, height) in zip(frames, self.sizes, strict=True)
        ]
        self.labels = [np.where(frame.objects, frame.labels, IGNORED) for frame in frames]
        self.areas = [np.maximum(areas(boxes), 1e-9) for boxes in self.boxes]
        self.cache: dict[int, np.ndarray] = {}

        # One row for each object, for the steps that draw objects.
        real = np.concatenate(self.labels) != IGNORED
        counts = [len(labels) for labels in self.labels]
        self.object_frames = np.repeat(np.arange(len(frames)), counts)[real]
        self.object_boxes = np.concatenate(self.boxes)[real]
        self.object_labels = np.concatenate(self.labels)[real]
        self.object_sizes = self.object_boxes[:, 2:] - self.object_boxes[:, :2]

    def __len__(self) -> int:
        return len(self.frames)

    def __getstate__(self) -> dict[str, Any]:
        """Forked workers share the cache. Spawned ones would each copy it, so they go without."""
        return {**self.__dict__, "cache": {}}

    @property
    def pixels(self) -> int:
        return sum(width * height for width, height in self.sizes)

    def image(self, index: int) -> np.ndarray:
        """Do not write into it: it may be the cached array."""
        if index in self.cache:
            return self.cache[index]
        return resize(read_image(self.frames[index].path), *self.sizes[index])
