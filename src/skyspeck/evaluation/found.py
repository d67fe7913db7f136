"""One image's detections, as scoring and result files hold them."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from skyspeck.data.records import areas

if TYPE_CHECKING:  # scoring files need not wait for torch
    from skyspeck.structures import Detections


class Found(NamedTuple):
    boxes: np.ndarray  # (D, 4) float64 xyxy, in original pixels
    scores: np.ndarray
    labels: np.ndarray

    @classmethod
    def nothing(cls) -> "Found":
        return cls(np.empty((0, 4)), np.empty(0), np.empty(0, dtype=int))

    @classmethod
    def of(cls, detections: "Detections") -> "Found":
        """Rounded as result files are, so that a saved file scores what validation scored."""
        boxes, scores = (
            each.cpu().double().numpy() for each in (detections.boxes, detections.scores)
        )
        return cls(boxes.round(2), scores.round(6), detections.labels.cpu().numpy())

    def keeping(self, rows: np.ndarray) -> "Found":
        return Found(self.boxes[rows], self.scores[rows], self.labels[rows])


def overlaps(
    found: np.ndarray, labelled: np.ndarray, crowd: np.ndarray | bool = False
) -> np.ndarray:
    """IoU pair by pair, in float64. Against a crowd box, it is the detection's share inside."""
    sides = np.minimum(found[..., 2:], labelled[..., 2:]) - np.maximum(
        found[..., :2], labelled[..., :2]
    )
    shared = np.maximum(sides[..., 0], 0) * np.maximum(sides[..., 1], 0)
    union = np.where(crowd, areas(found), areas(found) + areas(labelled) - shared)
    return shared / np.maximum(union, 1e-12)
