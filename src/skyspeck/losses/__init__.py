"""Matched predictions to named scalars."""

from skyspeck.losses.box import LCNWD, CIoU
from skyspeck.losses.classification import (
    Focal,
    HardNegativeSoftmax,
    Objectness,
    SoftBCE,
    Varifocal,
)
from skyspeck.losses.total import Loss

__all__ = [
    "LCNWD",
    "CIoU",
    "Focal",
    "HardNegativeSoftmax",
    "Loss",
    "Objectness",
    "SoftBCE",
    "Varifocal",
]
