"""An exponential moving average of the weights."""

import copy
from typing import Any

import lightning as L
import torch
from torch import Tensor, nn

from skyspeck.training.budget import just_stepped


def decay_at(step: int, decay: float) -> float:
    """Warmed up: until it reaches `decay`, the average spans the last tenth of the steps so far."""
    return min(decay, step / (step + 9))


def _floats(module: nn.Module) -> list[Tensor]:
    return [tensor for tensor in module.state_dict().values() if tensor.is_floating_point()]


class EMA(L.Callback):
    """Keeps the module's `scored` detector, the one that is validated, as the average."""

    def __init__(self, decay: float) -> None:
        self.decay = decay
        self.pairs: tuple[list[Tensor], list[Tensor]] = ([], [])

    def setup(self, trainer: L.Trainer, module: Any, stage: str) -> None:
        if module.scored is module.detector:
            module.score_instead(copy.deepcopy(module.detector).requires_grad_(False).eval())

    def on_train_start(self, trainer: L.Trainer, module: Any) -> None:
        self.pairs = (_floats(module.scored.to(module.device)), _floats(module.detector))

    def on_train_batch_end(
        self, trainer: L.Trainer, module: Any, outputs: Any, batch: Any, batch_idx: int
    ) -> None:
        if just_stepped(trainer, batch_idx):
            torch._foreach_lerp_(*self.pairs, 1 - decay_at(trainer.global_step - 1, self.decay))
