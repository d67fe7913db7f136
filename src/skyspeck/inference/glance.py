"""A glance at half the size, then a close look only where it saw something small."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
import torch
from torch import Tensor

from skyspeck import boxes as box_ops
from skyspeck.data.pixels import GREY, Size, pad, resize
from skyspeck.inference.merging import MARGIN
from skyspeck.inference.runners import Runner
from skyspeck.inference.tiling import padded
from skyspeck.inference.windows import UNIT, pack, windows_around
from skyspeck.postprocess import PostProcessor, Thresholds, fuse, true_at
from skyspeck.structures import Detections

SHRINK = 2
FEWEST_PIXELS = 512 * 512
"""A smaller picture runs in one pass, since a second costs more than it can save."""
SMALL_SIDE, CONTEXT = 64, 12
"""Pixels: objects below that side get the close look, with that much around them."""
TRUSTED_SIDES = (6, 200)
"""From the one to the other, an object's score passes from the close look to the glance."""
LEAST_SAY, PARTNER_SHARE = 0.1, 0.3
PAGE_STEP = 64
"""Pixels. Each new shape of input makes the runtime choose its kernels again."""


class Glance:
    """Runs one tile. The close look's windows are packed side by side, as in a mosaic.

    Args:
        gate: the score in the glance from which an object gets a close look.
    """

    def __init__(self, runner: Runner, postprocess: PostProcessor, gate: float, iou: float) -> None:
        self.runner, self.postprocess, self.gate, self.iou = runner, postprocess, gate, iou
        self.pixels = 0  # that the network has run on

    def __call__(self, image: np.ndarray, wanted: Thresholds) -> Detections:
        """Best first, and in the pixels of the (H, W, 3) image."""
        size, least = image.shape[1::-1], wanted.score * PARTNER_SHARE / 2
        half = max(size[0] // SHRINK, 1), max(size[1] // SHRINK, 1)
        page = self.runner.tile or (padded(half[0]), padded(half[1]))
        coarse = self._distinct(
            lambda x: self._whole(image, half, page, x), wanted, min(least, self.gate)
        )
        small = (coarse.scores >= self.gate) & (_sides(coarse.boxes) < SMALL_SIDE)
        around = coarse.boxes[small].numpy() + CONTEXT * np.array([-1, -1, 1, 1])
        windows = windows_around(around, size, page)
        if not len(windows):
            return coarse[coarse.scores >= wanted.score]
        corners = pack(windows, page[0], self.runner.tile and page[1])
        depth = int((corners[:, 1] + windows[:, 3] - windows[:, 1]).max())
        if self.runner.tile or depth * page[0] < size[0] * size[1]:
            seen = _without_cut_edges(windows, size)
            fine = self._distinct(
                lambda x: self._packed(image, windows, corners, (page[0], depth), x), wanted, least
            )
        else:  # a crowd
            seen = _without_cut_edges(np.array([[0, 0, *size]]), size)
            full = padded(size[0]), padded(size[1])
            fine = self._distinct(lambda x: self._whole(image, size, full, x), wanted, least)
        was_seen = _within(coarse.boxes[:, None], seen).any(1)
        shares = torch.where(was_seen, _say(coarse.boxes), 1), 1 - _say(fine.boxes)
        views = [
            replace(x, scores=2 * y * x.scores) for x, y in zip((coarse, fine), shares, strict=True)
        ]
        found = fuse(views, self.iou, PARTNER_SHARE)
        return replace(found, scores=found.scores.clamp(max=1))[found.scores >= wanted.score]

    def _distinct(
        self, candidates: Callable[[Thresholds], Detections], wanted: Thresholds, score: float
    ) -> Detections:
        found = candidates(replace(wanted, score=score * self.postprocess.faintest))
        inside = (found.boxes[:, 2:] > found.boxes[:, :2]).all(1)
        return self.postprocess(found[true_at(inside)], score).to("cpu")

    def _run(self, pages: np.ndarray, thresholds: Thresholds) -> list[Detections]:
        self.pixels += pages[..., 0].size
        return self.runner(torch.from_numpy(pages), thresholds)

    def _whole(
        self, image: np.ndarray, size: Size, page: Size, thresholds: Thresholds
    ) -> Detections:
        (found,) = self._run(pad(resize(image, *size), *page)[None], thresholds)
        ends, shown = found.boxes.new_tensor([image.shape[1::-1] * 2, size * 2])
        return replace(found, boxes=(found.boxes.clamp(min=0) * (ends / shown)).minimum(ends))

    def _packed(
        self,
        image: np.ndarray,
        windows: np.ndarray,
        corners: np.ndarray,
        column: Size,
        thresholds: Thresholds,
    ) -> Detections:
        width, depth = column
        height = self.runner.tile[1] if self.runner.tile else -(-depth // PAGE_STEP) * PAGE_STEP
        pixels = np.full((-(-depth // height) * height, width, 3), GREY, np.uint8)
        owners = np.full((len(pixels) // UNIT + 1, width // UNIT + 1), -1)
        for number, ((left, top, right, bottom), (x, y)) in enumerate(
            zip(windows.tolist(), corners.tolist(), strict=True)
        ):
            part = image[top:bottom, left:right]
            pixels[y : y + len(part), x : x + part.shape[1]] = part
            owners[
                y // UNIT : (y + bottom - top) // UNIT, x // UNIT : (x + right - left) // UNIT
            ] = number
        pages = self._run(pixels.reshape(-1, height, width, 3), thresholds)
        found = Detections.cat(
            [
                replace(x, boxes=x.boxes + x.boxes.new_tensor([0, number * height] * 2))
                for number, x in enumerate(pages)
            ]
        )
        device, size = found.boxes.device, image.shape[1::-1]
        across, down = (box_ops.centres(found.boxes) / UNIT).long().T
        own = torch.as_tensor(owners, device=device)[
            down.clamp(0, len(owners) - 1), across.clamp(0, owners.shape[1] - 1)
        ]
        shifts = found.boxes.new_tensor(np.tile(windows[:, :2] - corners, 2))
        boxes = found.boxes + shifts[own]
        whole = (own >= 0) & _within(boxes, _without_cut_edges(windows, size).to(device)[own])
        boxes = boxes.clamp(min=0).minimum(boxes.new_tensor(size * 2))
        return replace(found, boxes=boxes)[true_at(whole)]


def _sides(boxes: Tensor) -> Tensor:
    return box_ops.sizes(boxes).prod(1).sqrt()


def _say(boxes: Tensor) -> Tensor:
    """The glance's share of each object's score."""
    low, high = TRUSTED_SIDES
    return ((_sides(boxes) / low).log() / np.log(high / low)).clamp(LEAST_SAY, 1 - LEAST_SAY)


def _without_cut_edges(windows: np.ndarray, size: Size) -> Tensor:
    """Where a box must lie to be whole. The picture's own edges cut nothing off."""
    low = np.where(windows[:, :2] > 0, windows[:, :2] + MARGIN, -np.inf)
    high = np.where(windows[:, 2:] < size, windows[:, 2:] - MARGIN, np.inf)
    return torch.from_numpy(np.c_[low, high]).float()


def _within(boxes: Tensor, outer: Tensor) -> Tensor:
    return ((boxes[..., :2] >= outer[..., :2]) & (boxes[..., 2:] <= outer[..., 2:])).all(-1)
