"""MPSSD's neck: dilated convolutions that shrink a map without a stride."""

import math
from collections.abc import Sequence
from itertools import count

from torch import Tensor, nn
from torch.nn import functional as F

from skyspeck.layers.conv import ConvBlock, SparseDepthwise
from skyspeck.necks.base import Neck
from skyspeck.runtime.errors import choose, require
from skyspeck.structures import Level

# For each number of branches, and each of the five new maps: the map that it is made from,
# and its dilation.
LAYOUTS = {
    "1": ((0, 1, 2, 3, 4), (3, 3, 3, 2, 2)),
    "3": ((0, 0, 0, 1, 3), (3, 5, 3, 2, 3)),
    "5": ((0, 0, 0, 0, 0), (3, 4, 5, 5, 6)),
}
STRATEGIES = {"convex": (3, 5, 3), "rise": (3, 5, 7), "decline": (7, 5, 3), "uniform": (5, 5, 5)}


def kernel_and_padding(shrink: int, dilation: int) -> tuple[int, int]:
    """The smallest kernel that takes `shrink` cells off a side, and the padding of both ends."""
    # An even dilation can never give an odd shrink with equal padding at both ends.
    uneven = dilation % 2 == 0 and shrink % 2 == 1
    options = ((kernel, dilation * (kernel - 1) - shrink) for kernel in count(3))
    return next((k, pad) for k, pad in options if pad >= 0 and (uneven or pad % 2 == 0))


class DSDC(nn.Module):
    """A depthwise dilated convolution with stride 1, then a pointwise one."""

    def __init__(self, inputs: int, outputs: int, shrink: int, dilation: int) -> None:
        super().__init__()
        kernel, padding = kernel_and_padding(shrink, dilation)
        self.padding = (padding // 2, padding - padding // 2) * 2
        self.depthwise = SparseDepthwise(inputs, inputs, kernel, 1, 0, dilation, inputs, bias=False)
        self.norm = nn.BatchNorm2d(inputs)
        self.pointwise = ConvBlock(inputs, outputs, activation=nn.ReLU)

    def forward(self, x: Tensor) -> Tensor:
        return self.pointwise(self.norm(self.depthwise(F.pad(x, self.padding))).relu())


class PAFEN(Neck):
    """Makes every coarser map from the backbone's finest, in independent branches.

    Args:
        inputs: the backbone's levels.
        strides: of the pyramid's levels.
        branches: 1, 3 or 5.
        dilations: a strategy for the first three maps. None keeps the published layout's.
        width: channels of the new maps.
        input_size: the kernels are sized for this input, and the network takes no other.
        centred: each prior lies at the centre of its cell's window, near the image's middle. The
            article spreads them over the image, away from what their cells see.
    """

    input_size: int

    def __init__(
        self,
        inputs: Sequence[Level],
        strides: Sequence[int],
        branches: int = 3,
        dilations: str | None = None,
        width: int = 256,
        input_size: int = 300,
        centred: bool = True,
    ) -> None:
        super().__init__()
        require(len(strides) <= 6, "neck=pafen makes at most six levels. Shorten `levels`.")
        parents, rates = choose("neck.branches", str(branches), LAYOUTS)
        first_rates = choose("neck.dilations", dilations, STRATEGIES) if dilations else rates[:3]
        self.input_size, self.parents = input_size, parents[: len(strides) - 1]
        self.levels = list(inputs)
        self.layers = nn.ModuleDict()
        sides = [math.ceil(input_size / strides[0])]
        for stride, parent, rate in zip(
            strides[1:], parents, (*first_rates, *rates[3:]), strict=False
        ):
            side = 1 if len(sides) == 5 else math.ceil(sides[-1] / 2)  # SSD's sixth map is 1 x 1
            level = Level.at(stride, width)._replace(stride=input_size / side, aligned=False)
            if centred:
                margin = (sides[0] - side) * strides[0] / 2
                level = level._replace(spacing=strides[0], margin=margin)
            source = self.levels[parent].channels
            self.layers[level.name] = DSDC(source, width, sides[parent] - side, rate)
            self.levels.append(level)
            sides.append(side)

    @classmethod
    def reads(cls, strides: Sequence[int]) -> list[int]:
        return [strides[0]]

    def forward(self, maps: list[Tensor]) -> list[Tensor]:
        maps = list(maps)
        for parent, layer in zip(self.parents, self.layers.values(), strict=True):
            maps.append(layer(maps[parent]))
        return maps

    def unused(self) -> list[str]:
        if len(self.parents) < 5:
            return [f"These levels use only the first {len(self.parents)} of PAFEN's five layers."]
        return []
