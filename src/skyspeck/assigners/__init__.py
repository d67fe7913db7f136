"""Which priors answer for which objects."""

from skyspeck.assigners.base import Assigner
from skyspeck.assigners.distance import RFLA, NWDRanking
from skyspeck.assigners.max_iou import MaxIoU
from skyspeck.assigners.shape import ShapeRatio
from skyspeck.assigners.task_aligned import TaskAligned

__all__ = ["RFLA", "Assigner", "MaxIoU", "NWDRanking", "ShapeRatio", "TaskAligned"]
