"""Turn a trained network into the simpler one that computes the same."""

import copy
import sys
from collections import Counter
from collections.abc import Collection
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.utils.fusion import fuse_conv_bn_eval

from skyspeck.layers.conv import SparseDepthwise, ThreeBranch


@torch.no_grad()
def fold[Network: nn.Module](network: Network, example: Tensor) -> Network:
    """A copy for inference, with three-branch blocks and BatchNorms merged into convolutions."""
    network = copy.deepcopy(network).eval()
    for name, module in list(network.named_modules()):
        if isinstance(module, ThreeBranch):
            network.set_submodule(name, module.folded())
    norms: list[type] = [nn.BatchNorm2d, nn.SyncBatchNorm]
    if timm := sys.modules.get("timm.layers"):  # slow to import, and only timm's models have these
        norms += [timm.BatchNormAct2d, timm.SyncBatchNormAct]
    for conv_name, norm_name in fed_by_convs(network, example, norms).items():
        conv, norm = network.get_submodule(conv_name), network.get_submodule(norm_name)
        assert isinstance(conv, nn.Conv2d) and isinstance(norm, nn.modules.batchnorm._BatchNorm)
        network.set_submodule(conv_name, fuse_conv_bn_eval(conv, norm))
        # timm keeps the activation inside its norms.
        network.set_submodule(norm_name, getattr(norm, "act", nn.Identity()))
    return network


@torch.inference_mode(False)  # or tensors would not count their changes in place
@torch.no_grad()
def fed_by_convs(network: nn.Module, example: Tensor, kinds: Collection[type]) -> dict[str, str]:
    """Each convolution whose output goes, untouched, to a sibling of these kinds, and that sibling.

    A forward pass shows it. A module that runs twice is left out, as is an output that two read.
    """
    names = {module: name for name, module in network.named_modules()}
    outputs: dict[int, tuple[nn.Module, Tensor, int]] = {}
    pairs, calls, readers = {}, Counter[nn.Module](), Counter[nn.Module]()

    def before(module: nn.Module, inputs: tuple[Any, ...]) -> None:
        calls[module] += 1
        conv, output, version = outputs.get(id(inputs[0]) if inputs else 0, (None, example, -1))
        if conv is not None and output._version == version:
            readers[conv] += 1
            if type(module) in kinds:
                pairs[conv] = module

    def after(module: nn.Module, _: Any, output: Tensor) -> None:
        outputs[id(output)] = (module, output, output._version)

    leaves = [x for x in names if type(x) in kinds or not [*x.children()]]
    hooks = [x.register_forward_pre_hook(before) for x in leaves if type(x) is not nn.Identity]
    hooks += [
        x.register_forward_hook(after) for x in names if type(x) in (nn.Conv2d, SparseDepthwise)
    ]
    network(example)
    for hook in hooks:
        hook.remove()
    return {
        names[conv]: names[module]
        for conv, module in pairs.items()
        if calls[conv] == calls[module] == readers[conv] == 1
        and names[conv].rpartition(".")[0] == names[module].rpartition(".")[0]
    }
