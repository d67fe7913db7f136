"""What a prior's logits mean. The loss chooses; the head and post-processing follow."""

import math
from enum import Enum

import torch
from torch import Tensor

_RARE = math.log(0.005)  # nearly every prior is background, and training starts from that


class Logits(Enum):
    SIGMOID = "sigmoid"  # one for each class
    SOFTMAX = "softmax"  # the classes, then background
    OBJECTNESS = "objectness"  # the classes, then objectness

    def width(self, classes: int) -> int:
        return classes if self is Logits.SIGMOID else classes + 1

    def initial_bias(self, classes: int) -> Tensor:
        if self is Logits.OBJECTNESS:
            return torch.tensor([-math.log(classes)] * classes + [_RARE])
        bias = torch.zeros(self.width(classes))
        bias[:classes] = _RARE - math.log(classes) / 2
        return bias

    def scores(self, logits: Tensor) -> Tensor:
        """(..., width) logits to (..., classes) float32 probabilities."""
        logits = logits.float()
        if self is Logits.SOFTMAX:
            return logits.softmax(-1)[..., :-1]
        scores = logits.sigmoid()
        return scores if self is Logits.SIGMOID else scores[..., :-1] * scores[..., -1:]
