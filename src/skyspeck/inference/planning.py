"""How to cover a frame."""

import math
from dataclasses import dataclass
from itertools import product

from skyspeck.errors import require

MULTIPLE = 32
"""Inputs are padded to this, so that every level's cells keep their place when maps are resized."""


@dataclass(frozen=True)
class Axis:
    """Tiles of one `length` along one side of the frame."""

    starts: tuple[int, ...]
    length: int


@dataclass(frozen=True)
class Plan:
    across: Axis
    down: Axis

    @property
    def cells(self) -> list[tuple[int, int]]:
        """Each tile's column and row."""
        return list(product(range(len(self.across.starts)), range(len(self.down.starts))))

    @property
    def pixels(self) -> int:
        return len(self.cells) * self.across.length * self.down.length

    def corner(self, cell: tuple[int, int]) -> tuple[int, int]:
        return self.across.starts[cell[0]], self.down.starts[cell[1]]


def plan(width: int, height: int, tile: int | None, overlap: int, max_pixels: int) -> Plan:
    """A grid of `tile` squares if given; else the fewest pixels in passes of `max_pixels`."""
    side = tile or math.isqrt(max_pixels) // MULTIPLE * MULTIPLE
    require(2 * overlap <= side, f"predict.overlap={overlap} must be at most half of {side} px.")
    if tile:
        return Plan(_axis(width, tile, overlap), _axis(height, tile, overlap))
    if _padded(width) * _padded(height) <= max_pixels:
        return Plan(Axis((0,), _padded(width)), Axis((0,), _padded(height)))
    short = min(_padded(width), _padded(height), side)
    longest = max_pixels // short // MULTIPLE * MULTIPLE
    return Plan(*(_tight_axis(extent, longest, overlap) for extent in (width, height)))


def _padded(length: float) -> int:
    return math.ceil(length / MULTIPLE) * MULTIPLE


def _count(extent: int, length: int, overlap: int) -> int:
    return max(math.ceil((extent - overlap) / (length - overlap)), 1)


def _axis(extent: int, length: int, overlap: int) -> Axis:
    """The fewest tiles, spread evenly from edge to edge."""
    gaps = _count(extent, length, overlap) - 1
    starts = (index * (extent - length) // max(gaps, 1) for index in range(gaps + 1))
    return Axis(tuple(starts), length)


def _tight_axis(extent: int, longest: int, overlap: int) -> Axis:
    count = _count(extent, longest, overlap)
    return _axis(extent, _padded((extent + (count - 1) * overlap) / count), overlap)
