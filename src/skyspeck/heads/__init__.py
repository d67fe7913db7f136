"""The pyramid to flat logits and regressions."""

from skyspeck.heads.base import Head
from skyspeck.heads.compact import CompactHead
from skyspeck.heads.decoupled import DecoupledHead
from skyspeck.heads.retina import RetinaHead
from skyspeck.heads.single import SSDHead, YOLOv5Head

__all__ = ["CompactHead", "DecoupledHead", "Head", "RetinaHead", "SSDHead", "YOLOv5Head"]
