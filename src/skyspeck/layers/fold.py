"""Turn a trained network into the simpler one that computes the same."""

import copy
from itertools import pairwise
from typing import TypeVar

import torch
from timm.layers import BatchNormAct2d
from torch import Tensor, nn
from torch.nn.utils.fusion import fuse_conv_bn_eval

from skyspeck.layers.conv import SparseDepthwise, ThreeBranch

Network = TypeVar("Network", bound=nn.Module)


@torch.no_grad()
def fold(network: Network, example: Tensor) -> Network:
    """A copy for inference, with three-branch blocks and BatchNorms merged into convolutions."""
    network = copy.deepcopy(network).eval()
    for name, module in list(network.named_modules()):
        if isinstance(module, ThreeBranch):
            network.set_submodule(name, module.folded())
    for conv_name, norm_name in _norms_fed_by_convs(network, example):
        conv, norm = network.get_submodule(conv_name), network.get_submodule(norm_name)
        assert isinstance(conv, nn.Conv2d) and isinstance(norm, nn.modules.batchnorm._BatchNorm)
        network.set_submodule(conv_name, fuse_conv_bn_eval(conv, norm))
        # timm keeps the activation inside its norms.
        network.set_submodule(norm_name, getattr(norm, "act", nn.Identity()))
    return network


def _norms_fed_by_convs(network: nn.Module, example: Tensor) -> list[tuple[str, str]]:
    """Neighbours in a module's list are only likely pairs, so a forward pass confirms each."""
    outputs: dict[nn.Module, Tensor] = {}
    confirmed = []
    hooks = []

    def watch(conv: nn.Module, norm: nn.Module, names: tuple[str, str]) -> None:
        def compare(_: nn.Module, inputs: tuple[Tensor]) -> None:
            if inputs[0] is outputs.pop(conv, None) and names not in confirmed:
                confirmed.append(names)

        hooks.append(conv.register_forward_hook(lambda _, __, out: outputs.update({conv: out})))
        hooks.append(norm.register_forward_pre_hook(compare))

    for prefix, parent in network.named_modules():
        for (conv_name, conv), (norm_name, norm) in pairwise(parent.named_children()):
            plain_norm = type(norm) in (nn.BatchNorm2d, nn.SyncBatchNorm, BatchNormAct2d)
            if type(conv) in (nn.Conv2d, SparseDepthwise) and plain_norm:
                path = f"{prefix}." if prefix else ""
                watch(conv, norm, (path + conv_name, path + norm_name))
    network(example)
    for hook in hooks:
        hook.remove()
    return confirmed
