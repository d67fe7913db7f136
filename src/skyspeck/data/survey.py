"""What a data set holds, and the settings that suit it."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from skyspeck.data.records import DataSet, Frame, Kind, count_kinds

SIZE_EDGES = (0, 4, 8, 16, 32, 64, 96, 256, math.inf)
TOO_SMALL = 8
FEWEST_FOR_A_TREND = 30
LEAST_GROWTH = 0.25
"""Of log object size with log frame size: 0 in cuts from one survey, 1 in resized copies."""
AMPLE_OBJECT, MOST_ENLARGED = 27, 1.25
"""Frames are enlarged until the median object has this side, and by this much at most."""
ROOM = 1.75
SUITED_SIDES = (128, 1024)


def _sizes(frames: Sequence[Frame]) -> np.ndarray:
    """(N, 2) widths and heights of the objects, difficult ones among them."""
    boxes = np.concatenate([frame.boxes[frame.kinds <= Kind.DIFFICULT] for frame in frames])
    return boxes[:, 2:] - boxes[:, :2]


def survey(data: DataSet, input_sizes: Sequence[int]) -> dict[str, Any]:
    """From the labels and the images' headers alone."""
    return {
        "root": str(data.root),
        "format": data.format,
        "classes": data.classes,
        "splits": {
            split: _split(frames, data.classes, input_sizes)
            for split, frames in data.splits.items()
        },
        "missing_splits": [split for split in ("train", "val", "test") if split not in data.splits],
        "problems": count_kinds(data.problems),
        "suggested": suggest(_sizes(next(iter(data.splits.values())))),
    }


def _split(
    frames: Sequence[Frame], classes: Sequence[str], input_sizes: Sequence[int]
) -> dict[str, Any]:
    kinds = np.concatenate([frame.kinds for frame in frames])
    labels = np.concatenate([frame.labels for frame in frames])[kinds <= Kind.DIFFICULT]
    counts = [int((frame.kinds <= Kind.DIFFICULT).sum()) for frame in frames]
    sides = np.sqrt(_sizes(frames).prod(1))
    long_sides = np.repeat([max(frame.width, frame.height) for frame in frames], counts)
    bins = [f"{low:g}-{high:g}".replace("-inf", "+") for low, high in pairwise(SIZE_EDGES)]

    def share_too_small(scale: np.ndarray | float) -> float | None:
        return round(100 * float((sides * scale < TOO_SMALL).mean()), 2) if len(sides) else None

    return {
        "images": len(frames),
        "objects": len(labels),
        "difficult": int((kinds == Kind.DIFFICULT).sum()),
        "crowds": int((kinds == Kind.CROWD).sum()),
        "ignored_regions": int((kinds == Kind.REGION).sum()),
        "most_in_one_image": max(counts),
        "per_class": dict(
            zip(classes, np.bincount(labels, minlength=len(classes)).tolist(), strict=True)
        ),
        "size_histogram": dict(zip(bins, np.histogram(sides, SIZE_EDGES)[0].tolist(), strict=True)),
        "percent_below_8px": {
            "native": share_too_small(1),
            **{str(size): share_too_small(size / long_sides) for size in input_sizes},
        },
    }


def usual_size(frames: Sequence[Frame]) -> tuple[int, int]:
    return Counter((frame.width, frame.height) for frame in frames).most_common(1)[0][0]


def suited_frame_size(data: DataSet) -> int | None:
    """One long side for all, where frames of several sizes show like scenes.

    There, objects grow with their frames, and one length gives them one size. In cuts from one
    survey they do not, and the pixels are left as they are. The side is the usual validation
    frame's, or a little more if the objects are small at that.
    """
    frames = [frame for frame in data.splits["train"] if frame.objects.any()]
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


def suited_side(object_sizes: np.ndarray) -> int:
    """Of a window that holds nine objects in ten with room to spare.

    Any more is mostly background, which costs as much to train on and teaches less.
    """
    side = ROOM * np.percentile(object_sizes.max(1), 90)
    return int(np.clip(32 * math.ceil(side / 32), *SUITED_SIDES))


def suggest(sizes: np.ndarray) -> dict[str, Any] | None:
    """The tile that training would choose, and levels that span the sizes."""
    if not len(sizes):
        return None
    small, large = np.percentile(np.sqrt(sizes.prod(1)), [10, 99])
    # The finest level gives a small object two cells a side; the coarsest gives a large one eight.
    first = int(np.clip(math.floor(math.log2(small / 2)), 2, 4))
    last = int(np.clip(math.ceil(math.log2(large / 8)), max(first + 1, 4), 7))
    return {"tile": suited_side(sizes), "levels": list(range(first, last + 1))}
