"""Regressions to boxes, and the loss that each form of regression brings with it."""

import math
from abc import ABC, abstractmethod

import torch
from torch import Tensor
from torch.nn import functional as F

from skyspeck import boxes as box_ops
from skyspeck.structures import Priors


class Coder(ABC):
    """Works in float32 whatever the network ran in: bf16 would turn 603 into 604."""

    width = 4
    term = "smooth_l1"

    def initial_bias(self) -> Tensor:
        return torch.zeros(self.width)

    @abstractmethod
    def decode(self, regressions: Tensor, priors: Priors) -> Tensor:
        """(..., width) to (..., 4) boxes."""

    @abstractmethod
    def loss(self, regressions: Tensor, priors: Priors, boxes: Tensor) -> Tensor:
        """One value for each prior, against the box that it should give."""


def _reach(priors: Priors, boxes: Tensor) -> Tensor:
    """From each prior to its box's four sides, in strides."""
    reach = torch.cat([priors.centres - boxes[..., :2], boxes[..., 2:] - priors.centres], dim=-1)
    return reach / priors.strides


def _reaching(priors: Priors, reach: Tensor) -> Tensor:
    low, high = (reach * priors.strides).chunk(2, dim=-1)
    return torch.cat([priors.centres - low, priors.centres + high], dim=-1)


class DistributionCoder(Coder):
    """A distribution over distances, in strides, for each side.

    The bins start one stride below zero, so that a prior just outside a tiny box can still give it.

    Args:
        growth: past `EVEN_BINS`, each distance is this many times the last. None keeps them even.
    """

    term = "dfl"
    EVEN_BINS = 6

    def __init__(self, bins: int = 16, growth: float | None = None) -> None:
        self.bins, self.growth, self.width = bins, growth, 4 * bins

    def _distances(self, device: torch.device | None = None) -> Tensor:
        even = torch.arange(-1, self.bins - 1, device=device).float()
        last = self.EVEN_BINS - 2
        return even.clamp(max=last) * self.growth ** (even - last).relu() if self.growth else even

    def _by_bin(self, regressions: Tensor) -> Tensor:
        """(bins, sides of all priors): a softmax along a short last axis is not vectorised."""
        return regressions.float().reshape(-1, self.bins).T.contiguous()

    def initial_bias(self) -> Tensor:
        # Flat distributions would start every box 13 strides wide, far from any small object.
        return -((self._distances() - 1.5).abs() * 0.8).clamp(max=10).repeat(4)

    def decode(self, regressions: Tensor, priors: Priors) -> Tensor:
        logits = self._by_bin(regressions)
        reach = (logits.softmax(0) * self._distances(logits.device)[:, None]).sum(0)
        return _reaching(priors, reach.view(*regressions.shape[:-1], 4))

    def loss(self, regressions: Tensor, priors: Priors, boxes: Tensor) -> Tensor:
        distances = self._distances(regressions.device)[:, None]
        # How much of each gap the side has passed gives its place among the bins.
        passed = (_reach(priors, boxes).flatten() - distances[:-1]) / distances.diff(dim=0)
        away = passed.clamp(0, 1).sum(0) - torch.arange(self.bins, device=passed.device)[:, None]
        wanted = (1 - away.abs()).clamp(min=0)
        losses = -(wanted * self._by_bin(regressions).log_softmax(0)).sum(0)
        return losses.view(*regressions.shape[:-1], 4).mean(-1)


class DistanceCoder(Coder):
    """The distance to each side, growing exponentially, so that one level serves many sizes.

    As with the distribution's bins, it starts one stride below zero.
    """

    START = math.log(2.5)  # a box of three strides

    def decode(self, regressions: Tensor, priors: Priors) -> Tensor:
        return _reaching(priors, (regressions.float() / 2 + self.START).clamp(max=6).exp() - 1)

    def loss(self, regressions: Tensor, priors: Priors, boxes: Tensor) -> Tensor:
        wanted = 2 * ((_reach(priors, boxes) + 1).clamp(min=0.1).log() - self.START)
        return F.smooth_l1_loss(regressions.float(), wanted, reduction="none", beta=0.05).mean(-1)


class DeltaCoder(Coder):
    """A shift in anchor sizes and a log scale, as in RetinaNet and SSD."""

    LARGEST_LOG_SCALE = math.log(64)

    def __init__(self, shift_unit: float = 1.0, scale_unit: float = 1.0, beta: float = 1.0) -> None:
        self.shift_unit, self.scale_unit, self.beta = shift_unit, scale_unit, beta

    def decode(self, regressions: Tensor, priors: Priors) -> Tensor:
        shift, scale = regressions.float().chunk(2, dim=-1)
        scale = (scale * self.scale_unit).clamp(max=self.LARGEST_LOG_SCALE).exp()
        centres = priors.centres + shift * self.shift_unit * priors.sizes
        return box_ops.from_centres(centres, scale * priors.sizes)

    def loss(self, regressions: Tensor, priors: Priors, boxes: Tensor) -> Tensor:
        shift = (box_ops.centres(boxes) - priors.centres) / priors.sizes / self.shift_unit
        scale = (box_ops.sizes(boxes).clamp(min=1e-2) / priors.sizes).log() / self.scale_unit
        wanted = torch.cat([shift, scale], dim=-1)
        return F.smooth_l1_loss(regressions.float(), wanted, reduction="none", beta=self.beta).sum(
            -1
        )


class BoundedCoder(Coder):
    """YOLOv5's: the centre moves at most one cell, and a side grows at most four times."""

    def decode(self, regressions: Tensor, priors: Priors) -> Tensor:
        shift, scale = (2 * regressions.float().sigmoid()).chunk(2, dim=-1)
        centres = priors.centres + (shift - 1) * priors.strides
        return box_ops.from_centres(centres, scale.square() * priors.sizes)

    def loss(self, regressions: Tensor, priors: Priors, boxes: Tensor) -> Tensor:
        shift = (box_ops.centres(boxes) - priors.centres) / priors.strides + 1
        wanted = torch.cat([shift, (box_ops.sizes(boxes) / priors.sizes).sqrt()], dim=-1)
        given = 2 * regressions.float().sigmoid()
        return F.smooth_l1_loss(given, wanted.clamp(0, 2), reduction="none", beta=0.1).sum(-1)
