"""Parameter groups, the optimiser and its schedule."""

import math
from typing import Any

import torch
from torch import nn

from skyspeck.detector import Detector
from skyspeck.heads.base import Output
from skyspeck.training.muon import Muon
from skyspeck.training.settings import Optim, Schedule


def parameter_groups(detector: Detector, options: Optim) -> list[dict[str, Any]]:
    """By branch and by kind. A group's `rate` is its share of the scheduled rate, throughout."""
    pretrained = getattr(detector.backbone, "pretrained", False)
    rates = {"main": 1.0, "p2": options.p2_rate, "pretrained": options.pretrained_rate}
    groups: dict[tuple[str, bool, bool, int], dict[str, Any]] = {}
    for name, parameter in detector.named_parameters():
        if not parameter.requires_grad:
            continue
        path = name.split(".")
        if path[0] == "backbone":
            branch = "pretrained" if pretrained else "main"
        else:
            branch = "p2" if "p2" in path else "main"
        module, decays = detector.get_submodule(".".join(path[:-1])), parameter.ndim > 1
        # Adam moves every weight alike, so nine taps would move an output nine times as far.
        adam_output = decays and isinstance(module, Output) and options.name != "sgd"
        taps = parameter[0, 0].numel() if adam_output else 1
        orthogonal = decays and _mixes_channels(module)
        empty = {
            "params": [],
            "branch": branch if taps == 1 else f"{branch}_outputs",
            "rate": rates[branch] / taps,
            "weight_decay": options.weight_decay if decays else 0.0,
            "orthogonal": orthogonal,
        }
        groups.setdefault((branch, decays, orthogonal, taps), empty)["params"].append(parameter)
    return list(groups.values())


def _mixes_channels(module: nn.Module) -> bool:
    """Muon suits hidden convolutions. Depthwise and output ones have no directions to balance."""
    return isinstance(module, nn.Conv2d) and module.groups == 1 and not isinstance(module, Output)


def build_optimiser(detector: Detector, options: Optim) -> torch.optim.Optimizer:
    groups = parameter_groups(detector, options)
    if options.name == "muon":
        return Muon(groups, options.lr, options.momentum)
    if options.name == "adamw":
        return torch.optim.AdamW(groups, options.lr, (options.momentum, 0.999), fused=True)
    return torch.optim.SGD(groups, options.lr, options.momentum, nesterov=options.momentum > 0)


def rate_at(progress: float, schedule: Schedule) -> float:
    """The share of the full rate at a share of the budget."""
    warm = min(0.05 + progress / schedule.warmup, 1) if schedule.warmup else 1
    fallen = min(max(progress - schedule.hold, 0) / max(1 - schedule.hold, 1e-9), 1)
    if schedule.decay == "steps":  # three equal stretches
        return warm * schedule.final ** (min(int(3 * fallen), 2) / 2)
    left = (1 + math.cos(math.pi * fallen)) / 2 if schedule.decay == "cosine" else 1 - fallen
    return warm * (schedule.final + (1 - schedule.final) * left)
