"""The one rule for the scale of the frames and the side of a training tile."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from skyspeck.config.data import Tiling
from skyspeck.data.dataset import DataSet, Frame
from skyspeck.data.store import FrameStore

FEWEST_FOR_A_TREND = 30
LEAST_GROWTH = 0.25
"""Of log object size with log frame size: 0 in cuts from one survey, 1 in resized copies."""
AMPLE_OBJECT, MOST_ENLARGED = 27, 1.25
"""Frames are enlarged until the median object has this side, and by this much at most."""
ROOM = 1.75
SUITED_SIDES = (128, 1024)
WHOLE_FRAME_SIDE = 640
FEWEST_CELLS = 8
"""Along a tile, in the backbone's last map. With fewer, most cells would see the tile's edge."""


class Demands(NamedTuple):
    """What a run asks of its input. The defaults are the default model's, in a short run."""

    only_side: int | None = None
    deepest_stride: int = 16
    stretch: float = 1  # the budget, in short runs


class InputSizes(NamedTuple):
    frame_size: int | None  # the long side of each frame; None is native resolution
    side: int  # of a tile


def input_sizes(
    data: DataSet, frame_size: int | Literal["auto"] | None, tile: Tiling, model: Demands
) -> InputSizes:
    """The model's side, else the user's, else what suits the objects and the model."""
    side = model.only_side or tile.size
    if not tile.enabled:  # frames shrink to the input, in prediction as in training
        side = side or WHOLE_FRAME_SIDE
        return InputSizes(frame_size if isinstance(frame_size, int) else side, side)
    frame_size = suited_frame_size(data) if frame_size == "auto" else frame_size
    if not side:
        objects = FrameStore(data.splits["train"], frame_size).object_sizes
        side = max(_suited_side(objects), FEWEST_CELLS * model.deepest_stride)
        # A longer run has time to learn from context, and keeps its number of tiles in a batch.
        side = max(side, min(32 * int(side * model.stretch ** (1 / 6) / 32), WHOLE_FRAME_SIDE))
    return InputSizes(frame_size, side)


def usual_size(frames: Sequence[Frame]) -> tuple[int, int]:
    return Counter((frame.width, frame.height) for frame in frames).most_common(1)[0][0]


def suited_frame_size(data: DataSet) -> int | None:
    """One long side for all, where frames of several sizes show like scenes.

    There, objects grow with their frames, and one length gives them one size. In cuts from one
    survey they do not, and the pixels are left as they are. The side is the usual validation
    frame's, or a little more if the objects are small at that.
    """
    frames = [frame for frame in data.splits["train"] if frame.objects.any() and not frame.block]
    sides = np.log([max(frame.width, frame.height) for frame in frames])
    if len(frames) < FEWEST_FOR_A_TREND or sides.std() < 0.05:
        return None
    sizes = [np.log(np.maximum(x.areas[x.objects], 1)).mean() / 2 for x in frames]
    (slope, _), spread = np.polyfit(sides, sizes, 1, cov=True)
    if slope <= max(LEAST_GROWTH, 2 * np.sqrt(spread[0, 0])):
        return None
    usual = max(usual_size(data.splits["val"]))
    shares = [np.sqrt(x.areas[x.objects]) / max(x.width, x.height) for x in frames]
    wanted = min(AMPLE_OBJECT / np.median(np.concatenate(shares)), MOST_ENLARGED * usual)
    return max(32 * int(wanted / 32), usual)


def _suited_side(object_sizes: np.ndarray) -> int:
    """Of a window that holds nine objects in ten with room to spare.

    Any more is mostly background, which costs as much to train on and teaches less.
    """
    side = ROOM * np.percentile(object_sizes.max(1), 90)
    return int(np.clip(32 * math.ceil(side / 32), *SUITED_SIDES))
