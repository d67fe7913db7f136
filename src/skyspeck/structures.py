"""What the parts hand to each other. Boxes are float xyxy pixels and labels are 0..K-1."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import NamedTuple, Self

import torch
from torch import Tensor

from skyspeck.constants import IGNORED


class Level(NamedTuple):
    """One feature map. The stride is fractional where a map's size is fixed, as in PAFEN."""

    name: str
    channels: int
    stride: float
    aligned: bool = True  # whether a cell's window is centred on the cell's place in the image

    @classmethod
    def at(cls, stride: int, channels: int) -> Self:
        return cls(f"p{stride.bit_length() - 1}", channels, stride)


class Grid(NamedTuple):
    """Where one level's priors sit in the flat list: by row, then column, then anchor."""

    start: int
    rows: int
    columns: int
    anchors: int
    stride: float


@dataclass(frozen=True)
class Priors:
    centres: Tensor  # (P, 2)
    sizes: Tensor  # (P, 2)
    strides: Tensor  # (P, 1)
    grids: tuple[Grid, ...] = ()

    def __len__(self) -> int:
        return len(self.centres)

    def __getitem__(self, index: Tensor) -> "Priors":
        return Priors(self.centres[index], self.sizes[index], self.strides[index])


@dataclass(frozen=True)
class Predictions:
    logits: Tensor  # (B, P, logits per prior)
    regressions: Tensor  # (B, P, the coder's width)
    priors: Priors


@dataclass(frozen=True)
class Targets:
    """The objects and ignored regions of a whole batch, unpadded and uncapped."""

    boxes: Tensor  # (N, 4)
    labels: Tensor  # (N,)
    images: Tensor  # (N,) index into the batch
    ignored: Tensor  # (M, 4)
    ignored_images: Tensor  # (M,)

    @classmethod
    def from_images(cls, boxes: Sequence[Tensor], labels: Sequence[Tensor]) -> Self:
        """Join per-image boxes, of which those labelled `IGNORED` are ignored regions."""
        counts = torch.tensor([len(each) for each in labels])
        images = torch.arange(len(labels)).repeat_interleave(counts)
        all_boxes, all_labels = torch.cat([*boxes]).float(), torch.cat([*labels]).long()
        real = all_labels != IGNORED
        return cls(all_boxes[real], all_labels[real], images[real], all_boxes[~real], images[~real])

    def to(self, device: torch.device, non_blocking: bool = False) -> "Targets":
        tensors = (getattr(self, field.name) for field in fields(self))
        return Targets(*(tensor.to(device, non_blocking=non_blocking) for tensor in tensors))

    def pin_memory(self) -> "Targets":
        return Targets(*(getattr(self, field.name).pin_memory() for field in fields(self)))


@dataclass(frozen=True)
class Matches:
    """Each object's positives, padded to one width so that no shape depends on a tensor's values.

    A prior is numbered across the batch: image * P + prior.
    """

    priors: Tensor  # (N, k)
    valid: Tensor  # (N, k) False where a slot is padding
    quality: Tensor  # (N, k) in (0, 1]; 0 in padding
    neutral: Tensor  # (B * P,) True for the priors that are neither positive nor background


@dataclass(frozen=True)
class Detections:
    boxes: Tensor  # (D, 4) float32
    scores: Tensor  # (D,)
    labels: Tensor  # (D,)

    def __len__(self) -> int:
        return len(self.scores)

    def __getitem__(self, index: Tensor | slice) -> "Detections":
        return Detections(self.boxes[index], self.scores[index], self.labels[index])

    @classmethod
    def nothing(cls) -> Self:
        return cls(torch.empty(0, 4), torch.empty(0), torch.empty(0, dtype=torch.long))

    @classmethod
    def cat(cls, parts: Sequence["Detections"]) -> Self:
        return cls(*(torch.cat([getattr(part, f.name) for part in parts]) for f in fields(cls)))

    def to(self, device: torch.device | str) -> "Detections":
        return Detections(self.boxes.to(device), self.scores.to(device), self.labels.to(device))
