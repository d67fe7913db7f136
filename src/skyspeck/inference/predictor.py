"""A frame to its detections, in original pixels."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Protocol

import numpy as np
import torch
from pydantic import Field, NonNegativeInt
from torch import Tensor

from skyspeck.data.images import pad, resize, scaled_size
from skyspeck.detector import Detector
from skyspeck.errors import require
from skyspeck.inference.merging import merge
from skyspeck.inference.planning import Plan, plan
from skyspeck.options import Options, Share
from skyspeck.postprocess import Thresholds, decode, suppress
from skyspeck.structures import Detections

BATCH_PIXELS = 2**20
CANDIDATES_PER_DETECTION = 10
LOWEST_SCORE = 0.001


class Prediction(Options):
    score: Share = LOWEST_SCORE
    iou: Share = 0.6
    tile: int | None = Field(default=None, ge=32)
    overlap: NonNegativeInt | None = None
    max_pixels: int = Field(default=2048 * 2048, ge=256 * 256)


class Runner(Protocol):
    """A network: (B, 3, H, W) uint8 tiles to each one's detections before suppression."""

    input_size: int | None

    def __call__(self, tiles: Tensor, thresholds: Thresholds) -> list[Detections]: ...


class TorchRunner:
    def __init__(self, detector: Detector, bf16: bool) -> None:
        self.detector, self.bf16, self.input_size = detector.folded(), bf16, detector.input_size

    @torch.no_grad()
    def __call__(self, tiles: Tensor, thresholds: Thresholds) -> list[Detections]:
        device = self.detector.mean.device
        with torch.autocast(device.type, torch.bfloat16, enabled=self.bf16):
            predictions = self.detector(tiles.to(device))
        return [each.to("cpu") for each in decode(self.detector.head, predictions, thresholds)]


def plan_for(width: int, height: int, options: Prediction, input_size: int | None) -> Plan:
    require(
        not input_size or options.tile in (None, input_size),
        f"This model takes {input_size} px tiles only. Drop predict.tile.",
    )
    tile = input_size or options.tile
    overlap = options.overlap
    if overlap is None:
        overlap = min((tile or int(options.max_pixels**0.5)) // 5, 128)
    return plan(width, height, tile, overlap, options.max_pixels)


class Predictor:
    """Scales the frame as training did, covers it with tiles if it must, and merges them."""

    def __init__(
        self,
        runner: Runner,
        options: Prediction,
        frame_size: int | None = None,
        max_detections: int = 500,
    ) -> None:
        self.runner, self.options, self.frame_size = runner, options, frame_size
        self.max_detections = max_detections

    def __call__(self, image: np.ndarray) -> Detections:
        """From (H, W, 3) uint8 RGB, best first."""
        original_height, original_width = image.shape[:2]
        width, height = scaled_size(original_width, original_height, self.frame_size)
        cover = plan_for(width, height, self.options, self.runner.input_size)
        per_tile = list(self._on_tiles(resize(image, width, height), cover))
        found = merge(cover, per_tile, self.options.iou)
        found = found[found.scores >= self.options.score][: self.max_detections]
        scale = torch.tensor([original_width / width, original_height / height] * 2)
        return replace(found, boxes=found.boxes * scale)

    def _on_tiles(self, image: np.ndarray, cover: Plan) -> Iterator[Detections]:
        width, height = cover.across.length, cover.down.length
        corners = [cover.corner(cell) for cell in cover.cells]
        # Pieces are joined before the threshold, so that it cannot change the boxes above it.
        score = self.options.score if len(corners) == 1 else min(self.options.score, LOWEST_SCORE)
        # Suppression is quadratic, so tiles share the frame's candidates, with room for a crowd.
        share = max(CANDIDATES_PER_DETECTION // len(corners), 2)
        thresholds = Thresholds(score, share * self.max_detections)
        batch_size = max(BATCH_PIXELS // (width * height), 1)
        for start in range(0, len(corners), batch_size):
            batch = corners[start : start + batch_size]
            crops = [image[top : top + height, left : left + width] for left, top in batch]
            tiles = torch.from_numpy(np.stack([pad(crop, width, height) for crop in crops]))
            results = self.runner(tiles.permute(0, 3, 1, 2), thresholds)
            for corner, crop, found in zip(batch, crops, results, strict=True):
                boxes = found.boxes.clamp(min=0).minimum(torch.tensor(crop.shape[1::-1] * 2))
                found = replace(found, boxes=boxes + torch.tensor(corner * 2))
                found = suppress(found[(boxes[:, 2:] > boxes[:, :2]).all(1)], self.options.iou)
                yield found[: self.max_detections]
