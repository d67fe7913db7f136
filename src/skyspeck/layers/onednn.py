"""Convolutions for inference on a CPU: weights packed once, and the activation in the same pass."""

import torch
from torch import Tensor, nn

from skyspeck.layers.fold import fed_by_convs

ACTIVATIONS: dict[type, str] = {nn.ReLU: "relu", nn.SiLU: "swish", nn.Hardswish: "hardswish"}


class PackedConv(nn.Module):
    """The operators are those that `torch.compile` would call, without its minute of compiling."""

    def __init__(self, conv: nn.Conv2d, activation: str, dtype: torch.dtype) -> None:
        super().__init__()
        self.geometry = (conv.padding, conv.stride, conv.dilation, conv.groups)
        self.activation, self.dtype = activation, dtype
        example = (1, conv.in_channels, 64, 64)
        weight = conv.weight.detach().to(dtype)
        self.packed = torch.ops.mkldnn._reorder_convolution_weight(weight, *self.geometry, example)
        self.bias = None if conv.bias is None else conv.bias.detach().to(dtype)

    def forward(self, x: Tensor) -> Tensor:
        x = x.to(self.dtype).contiguous(memory_format=torch.channels_last)
        return torch.ops.mkldnn._convolution_pointwise(
            x, self.packed, self.bias, *self.geometry, self.activation, [], ""
        )


def pack(network: nn.Module, example: Tensor, dtype: torch.dtype) -> None:
    """In place, on a folded network. It can then be neither trained, copied nor exported."""
    for name, follower in fed_by_convs(network, example, ACTIVATIONS).items():
        conv = network.get_submodule(name)
        assert isinstance(conv, nn.Conv2d)
        if conv.padding_mode == "zeros" and not isinstance(conv.padding, str):
            activation = ACTIVATIONS[type(network.get_submodule(follower))]
            network.set_submodule(name, PackedConv(conv, activation, dtype))
            network.set_submodule(follower, nn.Identity())
