"""The priors near each object, found by grid index: never all priors against all objects."""

from collections.abc import Callable
from dataclasses import dataclass

import torch
from torch import Tensor

from skyspeck import boxes as box_ops
from skyspeck.structures import Priors, Targets

Reader = Callable[[Tensor], tuple[Tensor, Tensor]]
"""From (N, C) batch-wide prior numbers to each one's score for its object's class, and its box."""


@dataclass(frozen=True)
class Candidates:
    """C priors for each of N objects."""

    boxes: Tensor  # (N, 1, 4) the objects
    numbers: Tensor  # (N, C) image * P + prior
    priors: Priors  # (N, C)
    usable: Tensor  # (N, C) False off the map and inside ignored regions

    @property
    def offsets(self) -> Tensor:
        """(N, C, 2) distances from the object's centre along x and y, in pixels."""
        return (self.priors.centres - box_ops.centres(self.boxes)).abs()

    @property
    def nearness(self) -> Tensor:
        """(N, C) in (0, 1]: breaks ties toward the nearest prior."""
        return 1 / (1 + self.offsets.square().sum(-1).sqrt())


def gather(priors: Priors, targets: Targets, ignored: Tensor, radius: int) -> Candidates:
    """All anchors of the cells within `radius` of each object's own cell, on every level."""
    device = targets.boxes.device
    steps = torch.arange(-radius, radius + 1, device=device)
    centres = box_ops.centres(targets.boxes)
    indices, inside = [], []
    for start, rows, columns, anchors, stride, margin in priors.grids:
        x, y = ((centres - margin) / stride).long().unbind(-1)
        row = y.clamp(0, rows - 1)[:, None, None, None] + steps[:, None, None]
        column = x.clamp(0, columns - 1)[:, None, None, None] + steps[:, None]
        on_map = (row >= 0) & (row < rows) & (column >= 0) & (column < columns)
        index = start + (row * columns + column) * anchors + torch.arange(anchors, device=device)
        indices.append((index * on_map).flatten(1))
        inside.append(on_map.expand_as(index).flatten(1))
    index = torch.cat(indices, dim=1)
    numbers = index + targets.images[:, None] * len(priors)
    usable = torch.cat(inside, dim=1) & ~ignored[numbers]
    return Candidates(targets.boxes[:, None], numbers, priors[index], usable)


def inside_ignored(priors: Priors, targets: Targets, batch_size: int) -> Tensor:
    """(B * P,) True for the priors whose centre lies in an ignored region."""
    device = targets.ignored.device
    if not len(targets.ignored):
        return torch.zeros(batch_size * len(priors), dtype=torch.bool, device=device)
    masks = []
    for _, rows, columns, anchors, stride, margin in priors.grids:
        # Mark each region's corners with +1 and -1; two running sums then paint it.
        cells = ((targets.ignored - margin) / stride - 0.5).ceil().long()
        left, right = cells[:, 0::2].clamp(0, columns).unbind(1)
        top, bottom = cells[:, 1::2].clamp(0, rows).unbind(1)
        marks = torch.zeros(batch_size, rows + 1, columns + 1, device=device)
        corners = ((top, left, 1), (top, right, -1), (bottom, left, -1), (bottom, right, 1))
        for row, column, sign in corners:
            place = (targets.ignored_images * (rows + 1) + row) * (columns + 1) + column
            marks.view(-1).index_add_(0, place, marks.new_full(place.shape, sign))
        painted = marks.cumsum(1).cumsum(2)[:, :-1, :-1, None] > 0
        masks.append(painted.expand(-1, -1, -1, anchors).flatten(1))
    return torch.cat(masks, dim=1).flatten()
