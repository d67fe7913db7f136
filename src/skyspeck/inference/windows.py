"""Rectangles that hold a set of boxes in few pixels, and their places on pages."""

import math

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from skyspeck.data.pixels import Box, Size

UNIT = 16
"""Pixels. Windows start and end on multiples of it, so each keeps the network's grid."""
SMALLEST_SPLIT = 48
"""Square units. Splitting a smaller window saves less than it takes."""
EDGE_COST = 0.5
"""In square units, for each unit of a window's width and height. Edges rob objects of context."""


def windows_around(boxes: np.ndarray, size: Size, page: Size) -> np.ndarray:
    """(W, 4) within `size`. Each of the (N, 4) boxes lies whole in one, which fits a page."""
    ends = np.ceil(np.array(size) / UNIT)
    low = np.floor(boxes[:, :2] / UNIT).clip(0, ends - 1)
    high = np.ceil(boxes[:, 2:] / UNIT).clip(
        low + 1, np.minimum(ends, low + np.array(page) // UNIT)
    )
    # With the near corner negated, the union of boxes is their maximum.
    rows = np.unique(np.c_[-low, high].astype(int), axis=0)
    windows = _split(rows, (page[0] // UNIT, page[1] // UNIT))[1] if len(rows) else []
    return np.array(windows, int).reshape(-1, 4) * (-UNIT, -UNIT, UNIT, UNIT)


def _split(rows: np.ndarray, page: Size) -> tuple[float, list[Box]]:
    """The cheaper of one window and the best of two halves, with its cost."""
    whole = rows.max(0).tolist()
    width, height = whole[0] + whole[2], whole[1] + whole[3]
    fits = width <= page[0] and height <= page[1]
    own = width * height + EDGE_COST * (width + height) if fits else math.inf
    if len(rows) == 1 or (fits and width * height < SMALLEST_SPLIT):
        return own, [whole]
    ordered = rows[(rows[:, 2:] - rows[:, :2]).T.argsort(stable=True)]  # (2 axes, N, 4)
    before = np.maximum.accumulate(ordered, 1)[:, :-1]
    after = np.maximum.accumulate(ordered[:, ::-1], 1)[:, -2::-1]
    areas = sum((x[..., 0] + x[..., 2]) * (x[..., 1] + x[..., 3]) for x in (before, after))
    skipped = len(rows) // 8  # so that the depth stays logarithmic
    middle = np.asarray(areas)[:, skipped : len(rows) - 1 - skipped]
    axis, at = divmod(int(middle.argmin()), middle.shape[1])
    cut = skipped + at + 1
    (first, left), (second, right) = (
        _split(x, page) for x in (ordered[axis, :cut], ordered[axis, cut:])
    )
    return (first + second, left + right) if first + second < own else (own, [whole])


def pack(windows: np.ndarray, width: int, height: int | None) -> np.ndarray:
    """(W, 2) corners in a column of that width, which none crosses at multiples of `height`."""
    sizes = (windows[:, 2:] - windows[:, :2]) // UNIT
    skyline, corners = np.zeros(width // UNIT, int), np.zeros_like(sizes)
    for number in np.lexsort(-sizes.T).tolist():
        across, down = sizes[number].tolist()
        tops = sliding_window_view(skyline, across).max(1) * UNIT
        if height:
            tops = np.where(
                tops % height + down * UNIT > height, (tops // height + 1) * height, tops
            )
        left = int(tops.argmin())
        corners[number] = left * UNIT, tops[left]
        skyline[left : left + across] = -(-tops[left] // UNIT) + down
    return corners
