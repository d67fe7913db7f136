"""Scores and boxes to detections, always in float32."""

from dataclasses import dataclass

import torch
from torch import Tensor
from torchvision.ops import nms

from skyspeck.heads import Head
from skyspeck.structures import Detections, Predictions


@dataclass(frozen=True)
class Thresholds:
    score: float
    most: int  # candidates kept in one image


def decode(head: Head, predictions: Predictions, thresholds: Thresholds) -> list[Detections]:
    """Each image's best pairs of prior and class, as boxes, before suppression."""
    most = thresholds.most
    found = []
    for logits, regressions in zip(predictions.logits, predictions.regressions, strict=True):
        scores = head.logits.scores(logits)
        # The best pairs all lie among the best priors, which are far fewer to search.
        priors = _best(scores.amax(1), thresholds.score, most)
        scores = scores[priors].flatten()
        pairs = _best(scores, thresholds.score, most)
        priors, labels = priors[pairs // head.classes], pairs % head.classes
        boxes = head.coder.decode(regressions[priors], predictions.priors[priors])
        found.append(Detections(boxes, scores[pairs], labels))
    return found


def _best(scores: Tensor, least: float, most: int) -> Tensor:
    """Indices in rising order, so that ties in later sorts fall the same way at any threshold."""
    above = (scores >= least).nonzero()[:, 0]
    if len(above) > most:
        above = above[scores[above].topk(most, sorted=False).indices].sort().values
    return above


def suppress(detections: Detections, iou: float) -> Detections:
    """Non-maximum suppression within each class. The result is sorted, best first."""
    keep = torch.zeros_like(detections.labels, dtype=torch.bool)
    for label in detections.labels.unique():
        own = (detections.labels == label).nonzero()[:, 0]
        keep[own[nms(detections.boxes[own], detections.scores[own], iou)]] = True
    kept = detections[keep]
    return kept[kept.scores.argsort(descending=True, stable=True)]
