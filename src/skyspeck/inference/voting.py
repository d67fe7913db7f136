"""What a box's repeats say about it, before suppression discards them."""

import torch
from torch import Tensor

from skyspeck import boxes as box_ops
from skyspeck.postprocess import best_first, true_at
from skyspeck.structures import Detections

VOTER_SHARE = 0.5
"""Of a box's score, which a repeat needs to have a say in it."""
FULL_SUPPORT = 5
"""The votes, counted in the box's own, with which it keeps its whole score."""
AT_ONCE = 1024
"""Boxes. In a crowd, pairs are many times as many."""


def vote(kept: Detections, candidates: Detections, iou: float) -> Detections:
    """Each box moves to the mean of its repeats, and loses score if they are few. Best first."""
    if not len(kept):
        return kept
    parts = (kept[start : start + AT_ONCE] for start in range(0, len(kept), AT_ONCE))
    return best_first(Detections.cat([_voted(part, candidates, iou) for part in parts]))


def _voted(kept: Detections, candidates: Detections, iou: float) -> Detections:
    own, other = _neighbours(kept, candidates)
    boxes, repeats = kept.boxes.index_select(0, own), candidates.boxes.index_select(0, other)
    overlaps = box_ops.iou(boxes, repeats)
    shares = candidates.scores[other] / kept.scores[own].clamp(min=1e-30)
    votes = ((overlaps > iou) & (shares >= VOTER_SHARE)) * overlaps.square() * shares
    support = torch.zeros_like(kept.scores).index_add_(0, own, votes).clamp(min=1)
    moves = torch.zeros_like(kept.boxes).index_add_(0, own, votes[:, None] * (repeats - boxes))
    doubt = (support / FULL_SUPPORT).clamp(max=1) ** (1 / 3)
    return Detections(kept.boxes + moves / support[:, None], kept.scores * doubt, kept.labels)


def _neighbours(kept: Detections, candidates: Detections) -> tuple[Tensor, Tensor]:
    """Pairs of one class where a box holds a candidate's centre, as any IoU above a half needs."""
    across, down = box_ops.centres(candidates.boxes).T.contiguous()
    left, top, right, bottom = kept.boxes.T.contiguous()
    # With the classes side by side on one line, a box's columns are one stretch of the candidates.
    width = 2 * float(candidates.boxes.abs().max()) + 1
    line, order = (candidates.labels.double() * width + across).sort(stable=True)
    start = kept.labels.double() * width
    first = torch.searchsorted(line, start + left)
    counts = torch.searchsorted(line, start + right, right=True) - first
    own = torch.repeat_interleave(counts)
    places = torch.arange(len(own)) + (first + counts - counts.cumsum(0)).index_select(0, own)
    rows = down[order].index_select(0, places)
    inside = true_at((top.index_select(0, own) <= rows) & (rows <= bottom.index_select(0, own)))
    return own[inside], order[places[inside]]
