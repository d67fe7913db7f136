"""An anchor-free head that spends little on its finest, largest map."""

from collections.abc import Sequence

from torch import Tensor, nn

from skyspeck.heads.anchors import point_anchors
from skyspeck.heads.base import Head
from skyspeck.heads.coders import DistanceCoder, DistributionCoder
from skyspeck.layers.conv import relu_block
from skyspeck.logits import Logits
from skyspeck.structures import Level

WIDEST = 256
GROWTH = 1.6
"""Of the far bins: ten then reach 26 strides, a box of 800 px on P4."""


class CompactHead(Head):
    """On each level, one tower of 3 x 3 convolutions that classes and boxes share.

    Args:
        levels: the neck's levels.
        classes: how many there are.
        logits: what the logits mean, as the loss declares it.
        depth: convolutions in a tower. P2's has one.
        bins: of a distribution for each side of a box. None regresses the four distances.
    """

    def __init__(
        self,
        levels: Sequence[Level],
        classes: int,
        logits: Logits = Logits.SIGMOID,
        depth: int = 2,
        bins: int | None = 10,
    ) -> None:
        coder = DistributionCoder(bins, GROWTH) if bins else DistanceCoder()
        super().__init__(levels, classes, logits, coder, point_anchors(levels), False)
        self.towers, self.class_outputs, self.box_outputs = (nn.ModuleDict() for _ in range(3))
        for name, width, stride, *_ in levels:
            self.towers[name] = tower = nn.Sequential()
            for _ in range(depth if stride > 4 else min(depth, 1)):
                tower.append(relu_block(width, width := min(width, WIDEST), 3))
            self.class_outputs[name] = self.class_output(width, 1)
            self.box_outputs[name] = self.box_output(width, 1)

    def predict(self, name: str, x: Tensor) -> tuple[Tensor, Tensor]:
        x = self.towers[name](x)
        return self.class_outputs[name](x), self.box_outputs[name](x)
