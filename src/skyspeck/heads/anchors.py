"""Anchor sizes in pixels: the published ones, and their fit to a data set."""

import math
from collections.abc import Sequence
from itertools import pairwise

import torch
from torch import Tensor

from skyspeck.structures import Level

BOXES_PER_ANCHOR = 10
"""A level that would get fewer training boxes than this keeps its published anchors."""
ALIGNED_SHARE = 0.98
MATCH_REACH = math.log(2) / 2
"""How much smaller, in log side, a box can be and still have an IoU of 0.5 with an anchor."""
NOMINAL_STRIDES = 3.0
"""The side of a point's box, in strides, for the assigners that compare boxes with priors."""


def point_anchors(levels: Sequence[Level]) -> list[Tensor]:
    return [torch.full((1, 2), NOMINAL_STRIDES * level.stride) for level in levels]


def _shapes(side: float, aspects: Sequence[float]) -> list[tuple[float, float]]:
    return [(side * math.sqrt(aspect), side / math.sqrt(aspect)) for aspect in aspects]


def retina_anchors(levels: Sequence[Level]) -> list[Tensor]:
    octave = [shape for third in range(3) for shape in _shapes(4 * 2 ** (third / 3), (0.5, 1, 2))]
    return [torch.tensor(octave) * level.stride for level in levels]


def yolov5_anchors(levels: Sequence[Level]) -> list[Tensor]:
    """YOLOv5's COCO anchors at strides 8 to 32; other levels scale the nearest of them."""
    published = {
        8: [(10, 13), (16, 30), (33, 23)],
        16: [(30, 61), (62, 45), (59, 119)],
        32: [(116, 90), (156, 198), (373, 326)],
    }
    nearest = [min(published, key=lambda s: abs(math.log(s / x.stride))) for x in levels]
    return [torch.tensor(published[s]) * x.stride / s for s, x in zip(nearest, levels, strict=True)]


def ssd_anchors(levels: Sequence[Level]) -> list[Tensor]:
    """SSD300's default boxes from P3 on; finer levels halve the smallest."""
    sides = {1: 7.5, 2: 15, 3: 30, 4: 60, 5: 111, 6: 162, 7: 213, 8: 264, 9: 315}
    anchors = []
    for level in levels:
        number = int(level.name[1:])
        aspects = (1, 2, 1 / 2, 3, 1 / 3) if 4 <= number <= 6 else (1, 2, 1 / 2)
        between = math.sqrt(sides[number] * sides[number + 1])
        anchors.append(torch.tensor([*_shapes(sides[number], aspects), (between, between)]))
    return anchors


def fit_anchors(
    published: Sequence[Tensor], object_sizes: Tensor, aligned: int, misplaced: bool
) -> list[Tensor]:
    """Cluster, on each level, the objects of the sizes that its published anchors serve.

    Clustering all levels at once would put tiny anchors on coarse grids, where they match nothing.
    Levels past the first `aligned` see the image's middle only, so those before serve all sizes.
    If their priors are `misplaced` too, away from what they see, they get the largest few only.
    """
    logs = object_sizes.clamp(min=1).log()
    sides, published = logs.mean(1), list(published)
    if aligned < len(published):
        largest = sides.kthvalue(math.ceil(ALIGNED_SHARE * len(sides))).values
        growth = (largest - published[aligned].log().mean(1).min() + MATCH_REACH).clamp(min=0).exp()
        published[aligned:] = [x * growth if misplaced else x for x in published[aligned:]]
    spans = [anchors.log().mean(1) for anchors in published]
    borders = torch.tensor([(a.max() + b.min()) / 2 for a, b in pairwise(spans)])
    if aligned < len(published):
        borders[aligned - 1] = largest.maximum(borders[aligned - 1])
    homes = torch.bucketize(sides, borders)
    fitted = []
    for index, anchors in enumerate(published):
        own = logs[homes == index]
        enough = index < aligned and len(own) >= BOXES_PER_ANCHOR * len(anchors)
        fitted.append(_k_means(own, len(anchors)).exp() if enough else anchors)
    return fitted


def _k_means(points: Tensor, count: int, rounds: int = 30) -> Tensor:
    points = points[points.sum(1).argsort(stable=True)][:: max(len(points) // 20_000, 1)]
    means = torch.stack([part.mean(0) for part in points.tensor_split(count)])
    for _ in range(rounds):
        nearest = torch.cdist(points, means).argmin(1)[:, None].expand_as(points)
        means = means.scatter_reduce(0, nearest, points, "mean", include_self=False)
    return means[means.sum(1).argsort()]
