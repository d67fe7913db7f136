"""YOLOv8's anchor-free head."""

from collections.abc import Sequence

from torch import Tensor, nn

from skyspeck.heads.anchors import point_anchors
from skyspeck.heads.base import Head
from skyspeck.heads.coders import DistributionCoder
from skyspeck.layers.conv import ConvBlock
from skyspeck.logits import Logits
from skyspeck.structures import Level


class DecoupledHead(Head):
    """Separate class and box towers on each level. P2's are no wider than its map.

    Args:
        levels: the neck's levels.
        classes: how many there are.
        logits: what the logits mean, as the loss declares it.
        bins: of the distribution for each side of a box.
        class_width: channels of the class towers; by default as in YOLOv8.
        box_width: channels of the box towers; by default as in YOLOv8.
    """

    def __init__(
        self,
        levels: Sequence[Level],
        classes: int,
        logits: Logits = Logits.SIGMOID,
        bins: int = 16,
        class_width: int | None = None,
        box_width: int | None = None,
    ) -> None:
        anchors = point_anchors(levels)
        super().__init__(levels, classes, logits, DistributionCoder(bins), anchors, False)
        reference = next((x for x in levels if x.stride > 4), levels[-1]).channels
        self.class_towers, self.box_towers = nn.ModuleDict(), nn.ModuleDict()
        for name, channels, stride, *_ in levels:
            limit = channels if stride <= 4 else 256
            for_classes = class_width or min(max(reference, min(classes, 100)), limit)
            for_boxes = box_width or min(max(reference // 4, 4 * bins), limit)
            self.class_towers[name] = _tower(channels, self.class_output(for_classes, 1))
            self.box_towers[name] = _tower(channels, self.box_output(for_boxes, 1))

    def predict(self, name: str, x: Tensor) -> tuple[Tensor, Tensor]:
        return self.class_towers[name](x), self.box_towers[name](x)


def _tower(inputs: int, output: nn.Conv2d) -> nn.Module:
    width = output.in_channels
    return nn.Sequential(ConvBlock(inputs, width, 3), ConvBlock(width, width, 3), output)
