"""Scores and boxes to detections, always in float32."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import cv2
import numpy as np
import torch
from torch import Tensor

from skyspeck import boxes as box_ops
from skyspeck.heads import Head
from skyspeck.structures import Detections, Predictions

MOST_CANDIDATES = 100_000
"""In one pass, however sure. Suppression is quadratic."""
VOTER_SHARE = 0.5
"""Of a box's score, which a repeat needs to have a say in it."""
FULL_SUPPORT = 5
"""The votes, counted in the box's own, with which it keeps its whole score."""
AT_ONCE = 1024
"""Boxes. In a crowd, pairs are many times as many."""
SAME_OBJECT_IOU = 0.7
"""Boxes of two classes that overlap by more are one object."""
SECOND_GUESS = 0.2
"""The worse one scores below this. AP counts second guesses, so a lower cap would cost points."""
VIEW_SHARE = 0.1
"""Of the best view's score for an object, which another view needs to count."""


class PostProcessor:
    """One tile's candidate boxes to distinct detections. Subclass it to suppress in another way.

    Args:
        iou: boxes of one class that overlap by more are repeats of one object.
        vote: a box moves to the mean of its repeats, and loses score if they are few.
    """

    def __init__(self, iou: float = 0.55, vote: bool = True) -> None:
        self.iou, self.vote = iou, vote

    @property
    def faintest(self) -> float:
        """The share of the score threshold from which it wants to see candidates."""
        return VOTER_SHARE if self.vote else 1

    def __call__(self, candidates: Detections, score: float) -> Detections:
        """Best first. What it returns below `score` is dropped afterwards."""
        kept = suppress(candidates[candidates.scores >= score], self.iou)
        return vote(kept, candidates, self.iou) if self.vote else kept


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
    if not detections.boxes.is_cpu:  # one call, with the classes side by side
        from torchvision.ops import nms  # slow to import

        apart = detections.labels[:, None] * (2 * detections.boxes.abs().max().double() + 1)
        kept = nms(detections.boxes + apart, detections.scores.double(), iou)
        return best_first(detections[kept.sort().values])
    labels, order = detections.labels.sort(stable=True)
    counts = labels.unique_consecutive(return_counts=True)[1].tolist()
    boxes = detections.boxes[order].double()
    rectangles = torch.cat([boxes[:, :2], box_ops.sizes(boxes)], 1)
    scores = detections.scores[order].clamp(min=1e-30)  # OpenCV drops a score of 0
    classes = zip(*(x.split(counts) for x in (order, rectangles, scores)), strict=True)
    kept = torch.cat([own[cv2.dnn.NMSBoxes(x.numpy(), y.numpy(), 0, iou)] for own, x, y in classes])
    return best_first(detections[kept.sort().values])  # so that ties favour no class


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


def second_guess(scores: Any) -> Any:
    """The most that each may score. It rises a little with the score, which keeps their order."""
    return SECOND_GUESS * (0.9 + 0.1 * scores)


def one_class(found: Detections) -> Detections:
    """From boxes that are best first. A second guess falls below the usual threshold."""
    if not len(found):
        return found
    alike, scores = replace(found, labels=torch.zeros_like(found.labels)), found.scores.clone()
    for start in range(0, len(found), AT_ONCE):
        own, other = _neighbours(alike[start : start + AT_ONCE], alike[: start + AT_ONCE])
        own += start
        rival = (other < own) & (found.labels[own] != found.labels[other])
        own, other = own[rival], other[rival]
        beaten = own[box_ops.iou(found.boxes[own], found.boxes[other]) > SAME_OBJECT_IOU]
        scores[beaten] = found.scores[beaten].minimum(second_guess(found.scores[beaten]))
    return best_first(replace(found, scores=scores))


def fuse(views: Sequence[Detections], iou: float, share: float = VIEW_SHARE) -> Detections:
    """Several views of one picture. An object gets their boxes' weighted mean, and mean score."""
    kept = suppress(Detections.cat(views), iou)
    total, sums = kept.scores.new_zeros(len(kept)), torch.zeros_like(kept.boxes)
    for view in filter(len, views):
        # Each of a view's boxes speaks for the best object that it repeats, and for no other.
        for start in range(0, len(view), AT_ONCE):
            part = view[start : start + AT_ONCE]
            own, other = _neighbours(part, kept)
            same = box_ops.iou(part.boxes[own], kept.boxes[other]) > iou
            best = torch.full((len(part),), len(kept))
            best.scatter_reduce_(0, own[same], other[same], "amin")
            part, best = part[best < len(kept)], best[best < len(kept)]
            weights = part.scores * (part.scores >= share * kept.scores[best])
            total.index_add_(0, best, weights)
            sums.index_add_(0, best, weights[:, None] * part.boxes)
    boxes = torch.where(total[:, None] > 0, sums / total[:, None], kept.boxes)
    return best_first(Detections(boxes, (total / len(views)).minimum(kept.scores), kept.labels))


def _neighbours(kept: Detections, candidates: Detections) -> tuple[Tensor, Tensor]:
    """Pairs of one class where a box holds a candidate's centre, as any IoU above a half needs."""
    across, down = box_ops.centres(candidates.boxes).T.contiguous()
    left, top, right, bottom = kept.boxes.T.contiguous()
    # With the classes side by side on one line, a box's columns are one stretch of the candidates.
    width = 2 * candidates.boxes.abs().max().double() + 1
    line, order = (candidates.labels.double() * width + across).sort(stable=True)
    start = kept.labels.double() * width
    first = torch.searchsorted(line, start + left)
    counts = torch.searchsorted(line, start + right, right=True) - first
    own = torch.repeat_interleave(counts)
    places = torch.arange(len(own), device=own.device)
    places += (first + counts - counts.cumsum(0)).index_select(0, own)
    rows = down[order].index_select(0, places)
    inside = true_at((top.index_select(0, own) <= rows) & (rows <= bottom.index_select(0, own)))
    return own[inside], order[places[inside]]
