"""timm's ResNet-18 and -34, for weights that come from a checkpoint.

Importing timm brings torchvision and PyTorch's compiler along, which would double the time to a
first prediction with the default model.
"""

from collections import OrderedDict
from typing import ClassVar

from torch import Tensor, nn

DEPTHS = {"resnet18": (2, 2, 2, 2), "resnet34": (3, 4, 6, 3)}
WIDTHS, STRIDES = [64, 64, 128, 256, 512], [2, 4, 8, 16, 32]


def _conv(inputs: int, outputs: int, kernel: int, stride: int = 1) -> nn.Conv2d:
    conv = nn.Conv2d(inputs, outputs, kernel, stride, kernel // 2, bias=False)
    # To He's variance by fan-out. Drawing the weights again would take as long as a prediction.
    conv.weight.data *= (6 * inputs / outputs) ** 0.5
    return conv


class Block(nn.Module):
    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.conv1, self.bn1 = _conv(inputs, outputs, 3, outputs // inputs), nn.BatchNorm2d(outputs)
        self.act1 = nn.ReLU(inplace=True)
        self.conv2, self.bn2 = _conv(outputs, outputs, 3), nn.BatchNorm2d(outputs)
        nn.init.zeros_(self.bn2.weight)
        self.downsample = nn.Sequential()
        if inputs != outputs:
            self.downsample.extend([_conv(inputs, outputs, 1, 2), nn.BatchNorm2d(outputs)])

    def forward(self, x: Tensor) -> Tensor:
        y = self.bn2(self.conv2(self.act1(self.bn1(self.conv1(x)))))
        return y.add_(self.downsample(x)).relu_()


class ResNet(nn.ModuleDict):
    """Its tensors have timm's names."""

    pretrained_cfg: ClassVar = {
        "mean": (0.485, 0.456, 0.406),
        "std": (0.229, 0.224, 0.225),
        "input_size": (3, 64, 64),
    }

    def __init__(self, depths: tuple[int, ...]) -> None:
        layers = OrderedDict[str, nn.Module](conv1=_conv(3, 64, 7, 2), bn1=nn.BatchNorm2d(64))
        layers.update(act1=nn.ReLU(inplace=True), maxpool=nn.MaxPool2d(3, 2, 1))
        for stage, depth in enumerate(depths, 1):
            inputs, width = WIDTHS[stage - 1 : stage + 1]
            later = (Block(width, width) for _ in range(depth - 1))
            layers[f"layer{stage}"] = nn.Sequential(Block(inputs, width), *later)
        super().__init__(layers)

    def forward(self, x: Tensor) -> list[Tensor]:
        maps = []
        for name, layer in self.items():
            x = layer(x)
            if name.startswith(("act1", "layer")):
                maps.append(x)
        return maps
