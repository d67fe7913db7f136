"""A frame to its detections, in original pixels."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np
import torch
from pydantic import Field, NonNegativeInt

from skyspeck.data.images import pad, scaled_size
from skyspeck.data.pixels import InMemory, Pixels
from skyspeck.errors import require
from skyspeck.inference.merging import LEAST_SCORE_RATIO, merge
from skyspeck.inference.planning import Plan, Size, plan
from skyspeck.inference.runners import Runner
from skyspeck.inference.voting import VOTER_SHARE, vote
from skyspeck.options import Options, Share
from skyspeck.postprocess import Thresholds, suppress
from skyspeck.structures import Detections

BATCH_PIXELS = 2**20
CANDIDATES_PER_DETECTION = 10
CONFIDENT = 0.25
"""The usual threshold. No cap drops a detection from here up."""
FAINT = 0.05
"""A threshold below this lets thousands of guesses through, so only then are they capped."""
MOSAIC_SIDES = 2
"""A picture this many times as long as any training frame is a mosaic of usual ones."""


class Prediction(Options):
    score: Share = 0.001
    iou: Share = 0.55
    vote: bool = True
    tile: int | None = Field(default=None, ge=32, le=8192)
    overlap: NonNegativeInt | None = None
    max_pixels: int = Field(default=2048 * 2048, ge=256 * 256)

    def plan(self, width: int, height: int, only: Size | None) -> Plan:
        forced = (self.tile, self.tile) if self.tile else None
        if only and forced:
            require(
                only == forced, "This model takes {} x {} px only. Drop the tile.".format(*only)
            )
        return plan(width, height, only or forced, self.overlap, self.max_pixels)


@dataclass(frozen=True)
class Scale:
    """What training did to its frames, and how long those were."""

    frame_size: int | None = None
    shortest_side: int = 1
    longest_side: int = 2048
    usual_side: int = 2048

    def of(self, width: int, height: int) -> Size:
        """No picture is shrunk or enlarged more than a training frame was."""
        side = max(width, height)
        known = min(max(side, self.shortest_side), self.longest_side)
        if side > MOSAIC_SIDES * self.longest_side:
            known = self.usual_side
        return scaled_size(width, height, self.frame_size and round(side * self.frame_size / known))

    def frames_in(self, width: int, height: int) -> float:
        """Of a picture that is scaled already."""
        return max(width * height / (self.frame_size or self.longest_side) ** 2, 1)


@dataclass(frozen=True)
class Predictor:
    """Scales the frame as training did, covers it with tiles if it must, and merges them."""

    runner: Runner
    options: Prediction
    scale: Scale = Scale()
    max_detections: int = 500

    def __call__(self, image: np.ndarray | Pixels) -> Detections:
        """From (H, W, 3) uint8 RGB, best first."""
        pixels = InMemory(image) if isinstance(image, np.ndarray) else image
        options, size = self.options, self.scale.of(pixels.width, pixels.height)
        cover = options.plan(*size, self.runner.tile)
        most = round(self.max_detections * self.scale.frames_in(*size))
        sure = CONFIDENT if options.score < FAINT else min(options.score, CONFIDENT)
        lowest = options.score * (VOTER_SHARE if options.vote else 1)
        candidates = Thresholds(lowest, CANDIDATES_PER_DETECTION * most, sure)
        if (tiles := len(cover.cells)) > 1:
            # A faint piece may complete a confident one, so the threshold waits for the joining.
            # Tiles share the frame's candidates, with room for a crowd.
            share = max(candidates.most // tiles, 2 * self.max_detections)
            candidates = Thresholds(lowest * LEAST_SCORE_RATIO**2, share, sure)
        per_tile = self._on_tiles(pixels, size, cover, candidates)
        found = merge(cover, per_tile, options.iou, options.score)
        found = found[: max(most, int((found.scores >= sure).sum()))]
        scale = torch.tensor([pixels.width / size[0], pixels.height / size[1]] * 2)
        return replace(found, boxes=found.boxes * scale)

    def _on_tiles(
        self, pixels: Pixels, size: Size, cover: Plan, thresholds: Thresholds
    ) -> list[Detections]:
        width, height = cover.across.length, cover.down.length
        corners = [cover.corner(cell) for cell in cover.cells]
        crops = zip(corners, pixels.windows(size, corners, (width, height)), strict=True)
        filled: Iterator[tuple[Size, np.ndarray]] = ((x, c) for x, c in crops if c is not None)
        per_tile = dict.fromkeys(corners, Detections.nothing())
        while batch := list(islice(filled, max(BATCH_PIXELS // (width * height), 1))):
            padded = [torch.from_numpy(pad(crop, width, height)) for _, crop in batch]
            tiles = torch.stack(padded) if len(padded) > 1 else padded[0][None]
            for (corner, crop), found in zip(batch, self.runner(tiles, thresholds), strict=True):
                boxes = found.boxes.clamp(min=0).minimum(torch.tensor(crop.shape[1::-1] * 2))
                found = replace(found, boxes=boxes + torch.tensor(corner * 2))
                inside = (boxes[:, 2:] > boxes[:, :2]).all(1)
                per_tile[corner] = self._distinct(found[inside], thresholds.score)
        return list(per_tile.values())

    def _distinct(self, candidates: Detections, lowest: float) -> Detections:
        iou = self.options.iou
        if not self.options.vote:
            return suppress(candidates, iou)
        leaders = candidates[candidates.scores >= lowest / VOTER_SHARE]  # all their voters are here
        return vote(suppress(leaders, iou), candidates, iou)
