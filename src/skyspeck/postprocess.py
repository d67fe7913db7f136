"""Scores and boxes to detections, always in float32."""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from torchvision.ops import nms

from skyspeck.heads import Head
from skyspeck.structures import Detections, Predictions

MOST_CANDIDATES = 100_000
"""In one pass, however sure. Suppression is quadratic."""


@dataclass(frozen=True)
class Thresholds:
    """From `score` up, the best `most` are kept. From `sure` up, all are."""

    score: float
    most: int
    sure: float = 1.0

    def passing(self, scores: Tensor) -> Tensor:
        """Indices in rising order, so that ties in later sorts fall alike at any threshold."""
        above = true_at(scores >= self.score)
        if len(above) <= self.most:
            return above
        scores = scores[above]
        most = max(min(int((scores >= self.sure).sum()), MOST_CANDIDATES), self.most)
        least = scores.kthvalue(len(scores) - most + 1).values
        kept = scores > least
        kept[true_at(scores == least)[: most - int(kept.sum())]] = True  # bf16 ties by the thousand
        return above[true_at(kept)]


def true_at(flags: Tensor) -> Tensor:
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
