"""Maps side by side along the channels."""

from collections.abc import Sequence

import torch
from torch import Tensor


def join(maps: Sequence[Tensor]) -> Tensor:
    """`torch.cat` hands back slices as gradients, on which CPU kernels are eight times slower."""
    if maps[0].requires_grad and not torch.compiler.is_compiling():
        maps = [each.view_as(each) for each in maps]  # so that the hook sees this reader's share
        for each in maps:
            if each.requires_grad:
                each.register_hook(_dense)
    return torch.cat([*maps], dim=1)


def _dense(gradient: Tensor) -> Tensor:
    return gradient.contiguous(memory_format=torch.channels_last)
