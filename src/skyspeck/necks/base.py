from collections.abc import Callable, Sequence

from torch import Tensor, nn

from skyspeck.layers.conv import ConvBlock
from skyspeck.part import Part
from skyspeck.structures import Level

DEEPEST_BACKBONE_STRIDE = 32


class Neck(Part):
    """Built from the backbone's levels (`inputs`) and the pyramid's `strides`; maps to maps."""

    levels: list[Level]

    @classmethod
    def reads(cls, strides: Sequence[int]) -> list[int]:
        """The strides to ask of the backbone for a pyramid of these."""
        return [stride for stride in strides if stride <= DEEPEST_BACKBONE_STRIDE]


def pyramid_width(inputs: Sequence[Level]) -> int:
    """The usual 256, or less where the backbone is narrower than that at stride 8."""
    reference = next((level for level in inputs if level.stride >= 8), inputs[-1])
    return max(min(reference.channels, 256), 64)


class CoarserLevels(nn.Module):
    """Appends the levels that lie past the backbone's last, each made from the one before."""

    def __init__(
        self,
        levels: Sequence[Level],
        strides: Sequence[int],
        width: int | None = None,
        step: Callable[[int, int], nn.Module] = lambda i, o: ConvBlock(i, o, 3, 2),
    ) -> None:
        super().__init__()
        self.levels = list(levels)
        self.steps = nn.ModuleDict()
        for stride in strides[len(levels) :]:
            inputs = self.levels[-1].channels
            self.levels.append(Level.at(stride, width or inputs))
            self.steps[self.levels[-1].name] = step(inputs, width or inputs)

    def forward(self, maps: Sequence[Tensor]) -> list[Tensor]:
        maps = list(maps)
        for step in self.steps.values():
            maps.append(step(maps[-1]))
        return maps
