"""A frame to its detections, in original pixels."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import cv2
import numpy as np
import torch

from skyspeck.config.schema import PredictOptions
from skyspeck.data.pixels import InMemory, Pixels, Size, pad
from skyspeck.inference.confidence import CONFIDENT
from skyspeck.inference.glance import FEWEST_PIXELS, SHRINK, Glance
from skyspeck.inference.merging import LEAST_SCORE_RATIO, merge
from skyspeck.inference.runners import Runner
from skyspeck.inference.scale import Scale
from skyspeck.inference.tiling import Plan, cover
from skyspeck.postprocess import VIEW_SHARE, PostProcessor, Thresholds, fuse, one_class, true_at
from skyspeck.structures import Detections

BATCH_PIXELS = 2**20
CANDIDATES_PER_DETECTION = 10
MANY_CANDIDATES = 1000
"""Fewer are suppressed sooner on the CPU than a GPU's kernels can be started."""
FAINT = 0.05
"""Below this score lie thousands of guesses, so only those are capped."""
VIEWS = ((0.5, False), (0.71, True), (1, False), (1, True), (1.27, False))
"""Of `predict.augment`: each one's share of the scale, and whether it is mirrored."""


class Crop(NamedTuple):
    corner: Size
    pixels: np.ndarray  # as the network is to see them

    def placed(self, found: Detections, mirrored: bool) -> Detections:
        """From its own pixels to the frame's."""
        boxes = found.boxes + torch.tensor(self.corner * 2)
        if mirrored:
            boxes[:, [2, 0]] = self.corner[0] + self.pixels.shape[1] - found.boxes[:, [0, 2]]
        return replace(found, boxes=boxes)


def _crops(pixels: Pixels, size: Size, plan: Plan, mirrored: bool) -> Iterator[Crop]:
    corners = [plan.corner(cell) for cell in plan.cells]
    windows = pixels.windows(size, corners, (plan.across.length, plan.down.length))
    for corner, window in zip(corners, windows, strict=True):
        if window is not None:
            yield Crop(corner, cv2.flip(window, 1) if mirrored else window)


class Predictor:
    """Scales the frame as training did, covers it with tiles if it must, and merges them."""

    def __init__(
        self,
        runner: Runner,
        options: PredictOptions,
        scale: Scale | None = None,
        max_detections: int = 500,
        classes: Sequence[str] = (),
        postprocess: PostProcessor | None = None,
        lowest: np.ndarray | None = None,
    ) -> None:
        self.lowest = lowest  # each class's score, none of which is below that of the options
        self.runner, self.options, self.scale = runner, options, scale or Scale()
        self.max_detections, self.classes = max_detections, classes
        self.postprocess = postprocess or PostProcessor(options.iou, options.vote)
        gate = options.glance if isinstance(options.glance, float) else None
        self.glance = Glance(runner, self.postprocess, gate, options.iou) if gate else None
        self._dense_pixels = 0

    @property
    def pixels(self) -> int:
        """That the network has run on so far, with their padding."""
        return self._dense_pixels + (self.glance.pixels if self.glance else 0)

    def __call__(self, image: np.ndarray | Pixels, factor: float | None = None) -> Detections:
        """From (H, W, 3) uint8 RGB, which is resized by `factor` if that is given. Best first."""
        pixels = InMemory(image) if isinstance(image, np.ndarray) else image
        options, size = self.options, self.scale.of(pixels.width, pixels.height, factor)
        most = round(self.max_detections * self.scale.frames_in(*size))
        sure = min(max(options.score, FAINT), CONFIDENT)
        wanted = Thresholds(options.score, CANDIDATES_PER_DETECTION * most, sure)
        if options.augment:
            wanted = replace(wanted, score=options.score * VIEW_SHARE)
            sizes = ((max(round(x * size[0]), 1), max(round(x * size[1]), 1)) for x, _ in VIEWS)
            views = zip(sizes, VIEWS, strict=True)
            found = fuse([self._view(pixels, x, wanted, y) for x, (_, y) in views], options.iou)
        else:
            found = self._view(pixels, size, wanted, mirrored=False)
        if options.one_class:
            found = one_class(found)
        found = found[found.scores >= options.score]
        if self.lowest is not None:
            found = found[found.scores >= torch.from_numpy(self.lowest).float()[found.labels]]
        found = found[: max(most, int((found.scores >= sure).sum()))]
        return replace(found, classes=self.classes)

    def _view(self, pixels: Pixels, size: Size, wanted: Thresholds, mirrored: bool) -> Detections:
        glances = bool(self.glance) and size[0] * size[1] >= FEWEST_PIXELS
        only = self.runner.tile
        if glances and only:  # the glance fills that size
            plan = cover(
                size,
                self.options.model_copy(update={"tile": None}),
                (SHRINK * only[0], SHRINK * only[1]),
            )
        else:
            plan = cover(size, self.options, only)
        candidates = replace(wanted, score=wanted.score * self.postprocess.faintest)
        if (tiles := len(plan.cells)) > 1:
            # A faint piece may complete a confident one, so the threshold waits for the joining.
            # Tiles share the frame's candidates, with room for a crowd.
            share = max(candidates.most // tiles, 2 * self.max_detections)
            candidates = Thresholds(candidates.score * LEAST_SCORE_RATIO**2, share, wanted.sure)
        crops = _crops(pixels, size, plan, mirrored)
        per_tile = dict.fromkeys(map(plan.corner, plan.cells), Detections.nothing(torch))
        kept = replace(candidates, score=candidates.score / self.postprocess.faintest)
        for crop, found in (
            self._glanced(crops, kept) if glances else self._dense(crops, plan, candidates)
        ):
            per_tile[crop.corner] = crop.placed(found, mirrored)
        found = merge(plan, [*per_tile.values()], self.options.iou, wanted.score)
        scale = torch.tensor([pixels.width / size[0], pixels.height / size[1]] * 2)
        return replace(found, boxes=found.boxes * scale)

    def _glanced(
        self, crops: Iterator[Crop], wanted: Thresholds
    ) -> Iterator[tuple[Crop, Detections]]:
        assert self.glance
        return ((crop, self.glance(crop.pixels, wanted)) for crop in crops)

    def _dense(
        self, crops: Iterator[Crop], plan: Plan, thresholds: Thresholds
    ) -> Iterator[tuple[Crop, Detections]]:
        width, height = plan.across.length, plan.down.length
        wanted = thresholds.score / self.postprocess.faintest
        at_once = min(BATCH_PIXELS, self.options.max_pixels)
        while batch := list(islice(crops, max(at_once // (width * height), 1))):
            padded = [torch.from_numpy(pad(crop.pixels, width, height)) for crop in batch]
            tiles = torch.stack(padded) if len(padded) > 1 else padded[0][None]
            self._dense_pixels += len(batch) * width * height
            for crop, found in zip(batch, self.runner(tiles, thresholds), strict=True):
                if len(found) < MANY_CANDIDATES:
                    found = found.to("cpu")
                ends = found.boxes.new_tensor(crop.pixels.shape[1::-1] * 2)
                boxes = found.boxes.clamp(min=0).minimum(ends)
                inside = (boxes[:, 2:] > boxes[:, :2]).all(1)
                found = replace(found, boxes=boxes)[true_at(inside)]
                yield crop, self.postprocess(found, wanted).to("cpu")
