"""Which priors answer for which objects."""

from skyspeck.assigners.base import Assigner
from skyspeck.assigners.max_iou import MaxIoU
from skyspeck.assigners.shape import ShapeRatio
from skyspeck.assigners.task_aligned import TaskAligned

__all__ = ["Assigner", "MaxIoU", "ShapeRatio", "TaskAligned"]
