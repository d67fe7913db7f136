"""Scores and boxes to detections, always in float32."""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from torchvision.ops import nms

from skyspeck import boxes as box_ops
from skyspeck.heads import Head
from skyspeck.structures import Detections, Predictions

MOST_CANDIDATES = 100_000
"""In one pass, however sure. Suppression is quadratic."""
MOST_VOTED_ON = 200
VOTER_SHARE = 0.5
"""Of a box's score, which a repeat needs to have a say in it."""


@dataclass(frozen=True)
class Thresholds:
    """From `score` up, the best `most` are kept. From `sure` up, all are."""

    score: float
    most: int
    sure: float = 1.0

    def passing(self, scores: Tensor) -> Tensor:
        """Indices in rising order, so that ties in later sorts fall alike at any threshold."""
        above = _where(scores >= self.score)
        if len(above) <= self.most:
            return above
        scores = scores[above]
        most = max(min(int((scores >= self.sure).sum()), MOST_CANDIDATES), self.most)
        least = scores.kthvalue(len(scores) - most + 1).values
        kept = scores > least
        kept[_where(scores == least)[: most - int(kept.sum())]] = True  # bf16 ties by the thousand
        return above[_where(kept)]


def _where(flags: Tensor) -> Tensor:
    """On a CPU, by NumPy, which skips long runs of false."""
    return torch.from_numpy(np.flatnonzero(flags)) if flags.is_cpu else flags.nonzero()[:, 0]


def decode(head: Head, predictions: Predictions, thresholds: Thresholds) -> list[Detections]:
    """Each image's best pairs of prior and class, as boxes, before suppression."""
    found = []
    for logits, regressions in zip(predictions.logits, predictions.regressions, strict=True):
        scores = head.logits.scores(logits).flatten()
        pairs = thresholds.passing(scores)
        priors = pairs // head.classes
        boxes = head.coder.decode(regressions.index_select(0, priors), predictions.priors[priors])
        found.append(Detections(boxes, scores[pairs], pairs % head.classes))
    return found


def select(boxes: Tensor, scores: Tensor, thresholds: Thresholds) -> Detections:
    """The same from (P, 4) boxes that are decoded already, and their (P, classes) scores."""
    pairs, classes = thresholds.passing(scores.flatten()), scores.shape[1]
    return Detections(boxes[pairs // classes], scores.flatten()[pairs], pairs % classes)


def vote(kept: Detections, candidates: Detections, iou: float) -> Detections:
    """Each of the best boxes moves to the mean of its near repeats, by score and overlap."""
    best = kept[:MOST_VOTED_ON]
    if not len(best):
        return kept
    voters = candidates[candidates.scores >= VOTER_SHARE * best.scores[-1]]
    entitled = voters.scores >= VOTER_SHARE * best.scores[:, None]
    entitled &= (voters.labels == best.labels[:, None]) & _spans(best.boxes, voters.boxes)
    own, other = entitled.nonzero(as_tuple=True)
    overlaps = box_ops.iou(best.boxes[own], voters.boxes[other])
    weights = (overlaps > iou) * overlaps.square() * voters.scores[other]
    moves = weights[:, None] * (voters.boxes[other] - best.boxes[own])
    totals = torch.full_like(kept.scores, box_ops.EPS).index_add_(0, own, weights)
    shifts = torch.zeros_like(kept.boxes).index_add_(0, own, moves) / totals[:, None]
    return Detections(kept.boxes + shifts, kept.scores, kept.labels)


def _spans(boxes: Tensor, others: Tensor) -> Tensor:
    """(N, M) whether a box spans another's middle column, as it must for an IoU above a half."""
    middles = (others[:, 0] + others[:, 2]) / 2
    return (boxes[:, :1] <= middles) & (middles <= boxes[:, 2:3])


def best_first(detections: Detections) -> Detections:
    return detections[detections.scores.argsort(descending=True, stable=True)]


def suppress(detections: Detections, iou: float) -> Detections:
    """Non-maximum suppression within each class. The result is sorted, best first."""
    if not len(detections):
        return detections
    labels, order = detections.labels.sort(stable=True)
    counts = labels.unique_consecutive(return_counts=True)[1].tolist()
    columns = (order, detections.boxes[order], detections.scores[order])
    classes = zip(*(column.split(counts) for column in columns), strict=True)
    kept = torch.cat([own[nms(boxes, scores, iou)] for own, boxes, scores in classes])
    return best_first(detections[kept.sort().values])  # so that ties favour no class
