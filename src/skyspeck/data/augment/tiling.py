"""Windows cut from frames on the fly."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from skyspeck.config.data import Tiling
from skyspeck.data.augment.sample import Sample, touching
from skyspeck.data.pixels import GREY, Box, Size, resize
from skyspeck.data.rasters import CELL
from skyspeck.data.store import FrameStore, Window
from skyspeck.structures import IGNORED

SMALL_SIDE = 32
TRIES_FOR_EMPTY = 20


class Piece(NamedTuple):
    """A window, and the part of a tile that it is scaled to."""

    window: Window  # it may reach past the frame's right and lower edges
    place: Box


class Tiler:
    """`draw` chooses the pieces of tiles, and `cut` makes samples of them."""

    def __init__(self, store: FrameStore, options: Tiling) -> None:
        self.store, self.options = store, options
        labels = store.object_labels
        small = store.object_sizes.prod(1) < SMALL_SIDE**2
        weights = np.bincount(labels)[labels] ** -float(options.class_balance)
        self.cumulative_weights = np.cumsum(weights * np.where(small, options.small_weight, 1))

    def draw(self, rng: np.random.Generator, place: Box) -> Piece:
        """In plain numbers: on pairs of values, NumPy's calls would cost more than the pixels."""
        for_zoom, for_empty, for_object, across, down = rng.random(5).tolist()
        options, store, weights = self.options, self.store, self.cumulative_weights.data
        least, most = options.zoom
        zoom = least * (most / least) ** for_zoom
        span = round((place[2] - place[0]) / zoom) or 1, round((place[3] - place[1]) / zoom) or 1
        if not options.enabled:
            return Piece(self._anywhere(rng, span), place)
        if for_empty < options.empty_share:
            return Piece(self._empty(rng, span), place)
        drawn = bisect_left(weights, for_object * weights[-1])
        left, top, right, bottom = store.object_boxes[drawn].tolist()
        corner = left - across * (span[0] - right + left), top - down * (span[1] - bottom + top)
        return Piece(self._placed(store.object_frames.item(drawn), corner, span), place)

    def _empty(self, rng: np.random.Generator, span: Size) -> Window:
        """In crowded data the last try stands, with its objects labelled as in any tile."""
        for _ in range(TRIES_FOR_EMPTY):
            window = self._anywhere(rng, span)
            if not touching(self.store.boxes[window.frame], window.box).any():
                break
        return window

    def _anywhere(self, rng: np.random.Generator, span: Size) -> Window:
        for_frame, across, down = rng.random(3).tolist()
        frame = int(for_frame * len(self.store))
        width, height = self.store.sizes[frame]
        corner = across * (width - span[0]), down * (height - span[1])
        if (cells := (own := self.store.frames[frame]).with_data) is not None:
            centre = cells[rng.integers(len(cells))] + CELL * (np.array([across, down]) - 0.5)
            corner = tuple((centre * (width / own.width) - np.divide(span, 2)).tolist())
        return self._placed(frame, corner, span)

    def _placed(self, frame: int, corner: tuple[float, float], span: Size) -> Window:
        width, height = self.store.sizes[frame]
        left = max(min(round(corner[0]), width - span[0]), 0)
        top = max(min(round(corner[1]), height - span[1]), 0)
        return Window(frame, (left, top, left + span[0], top + span[1]))

    def cut(self, tiles: Sequence[Sequence[Piece]], images: np.ndarray) -> list[Sample]:
        """Into `images`, (B, H, W, 3). All at once, so the disk and NumPy are asked few times."""
        windows, parts, table = [], [], list[float]()
        for image, pieces in zip(images, tiles, strict=True):
            for (frame, (left, top, right, bottom)), (x, y, end_x, end_y) in pieces:
                width, height = self.store.sizes[frame]
                columns, rows = min(right, width) - left, min(bottom, height) - top
                across = round(columns * (end_x - x) / (right - left)) or 1
                down = round(rows * (end_y - y) / (bottom - top)) or 1
                if (x + across, y + down) != (end_x, end_y):
                    image[y:end_y, x:end_x] = GREY
                windows.append(Window(frame, (left, top, left + columns, top + rows)))
                parts.append(image[y : y + down, x : x + across])
                table += left, top, right, bottom, across / columns, down / rows, x, y
        frames = [window.frame for window in windows]
        crops = self.store.crops(windows)
        boxes, labels, owners = self._boxes(frames, np.array(table, np.float32).reshape(-1, 8).T)
        for number, pixels in crops:
            part = parts[number]
            resize(pixels, part.shape[1], len(part), part)
        ends = owners.searchsorted([0, *accumulate(map(len, tiles))]).tolist()
        rows_of = (slice(*pair) for pair in pairwise(ends))
        return [Sample(x, boxes[own], labels[own]) for x, own in zip(images, rows_of, strict=True)]

    def _boxes(self, frames: list[int], table: np.ndarray) -> tuple[np.ndarray, ...]:
        """The boxes in their tiles, their labels, and the number of each one's piece.

        Args:
            table: (8, pieces) each one's window, its two zooms, and its place's corner.
        """
        store = self.store
        counts = store.counts[frames]
        ends = counts.cumsum()
        edges = np.concatenate([store.boxes[frame].T for frame in frames], axis=1)
        (near,) = touching(edges.T, table[:4].repeat(counts, axis=1)).nonzero()
        owners = ends.searchsorted(near, "right")
        rows = near + (store.starts[frames] - ends + counts)[owners]
        low, high, zoom, corner = table.take(owners, axis=1).reshape(4, 2, -1)
        corners = edges.take(near, axis=1).reshape(2, 2, -1).clip(low, high) - low
        visible = (corners[1] - corners[0]).prod(0) / store.areas[rows]
        # A sliver of an object is neither a fair target nor background.
        labels = np.where(visible < self.options.min_visible, IGNORED, store.all_labels[rows])
        (seen,) = visible.nonzero()
        return (corners * zoom + corner).reshape(4, -1).T[seen], labels[seen], owners[seen]

    def __call__(self, rng: np.random.Generator, width: int, height: int) -> Sample:
        piece = self.draw(rng, (0, 0, width, height))
        return self.cut([[piece]], np.empty((1, height, width, 3), np.uint8))[0]
