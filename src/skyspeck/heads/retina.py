"""RetinaNet's head: two towers that all levels share."""

from collections.abc import Sequence

from torch import Tensor, nn

from skyspeck.heads.anchors import retina_anchors
from skyspeck.heads.base import Head
from skyspeck.heads.coders import DeltaCoder
from skyspeck.layers.conv import linear_block
from skyspeck.logits import Logits
from skyspeck.structures import Level


class RetinaHead(Head):
    """Nine anchors a cell. A level of another width reaches the towers through a 1 x 1."""

    def __init__(
        self,
        levels: Sequence[Level],
        classes: int,
        logits: Logits = Logits.SIGMOID,
        width: int | None = None,
        depth: int = 4,
        fit_priors: bool = True,
    ) -> None:
        coder = DeltaCoder(beta=1 / 9)
        super().__init__(levels, classes, logits, coder, retina_anchors(levels), fit_priors)
        width = width or min(next((x for x in levels if x.stride > 4), levels[-1]).channels, 256)
        self.adapters = nn.ModuleDict(
            {
                name: nn.Identity() if channels == width else linear_block(channels, width)
                for name, channels, _ in levels
            }
        )
        self.class_tower = _tower(width, depth).append(self.class_output(width, 9, kernel=3))
        self.box_tower = _tower(width, depth).append(self.box_output(width, 9, kernel=3))

    def predict(self, name: str, x: Tensor) -> tuple[Tensor, Tensor]:
        x = self.adapters[name](x)
        return self.class_tower(x), self.box_tower(x)


def _tower(width: int, depth: int) -> nn.Sequential:
    tower = nn.Sequential()
    for _ in range(depth):
        conv = nn.Conv2d(width, width, 3, padding=1)
        nn.init.kaiming_normal_(
            conv.weight, nonlinearity="relu"
        )  # no norm follows to set the scale
        tower.extend([conv, nn.ReLU(inplace=True)])
    return tower
