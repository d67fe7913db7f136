"""Images to feature maps."""

from skyspeck.backbones.base import Backbone
from skyspeck.backbones.csp import CSPNet
from skyspeck.backbones.plain import PlainNet
from skyspeck.backbones.timm import Timm

__all__ = ["Backbone", "CSPNet", "PlainNet", "Timm"]
