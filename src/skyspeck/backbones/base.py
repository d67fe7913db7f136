from skyspeck.part import Part
from skyspeck.structures import Level


class Backbone(Part):
    """Built from `strides`; turns normalised images into one map of ceil(side / stride) each."""

    levels: list[Level]
    mean: tuple[float, ...] = (0.45, 0.45, 0.45)
    std: tuple[float, ...] = (0.25, 0.25, 0.25)
