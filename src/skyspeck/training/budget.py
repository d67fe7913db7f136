"""One measure of progress, whether the budget is in epochs, steps or time."""

import math
from time import monotonic
from typing import Any

import lightning as L
import torch
from torch import distributed

from skyspeck.training.optimiser import rate_at
from skyspeck.training.settings import Optim, Trainer

DEFAULT_EPOCHS = 100


def steps_allowed(options: Trainer, steps_per_epoch: float) -> int | None:
    epochs = options.max_epochs
    if not (epochs or options.max_steps or options.max_time):
        epochs = DEFAULT_EPOCHS
    limits = [options.max_steps, epochs and math.ceil(epochs * steps_per_epoch)]
    return min((int(limit) for limit in limits if limit), default=None)


def just_stepped(trainer: L.Trainer, batch_index: int) -> bool:
    return (batch_index + 1) % trainer.accumulate_grad_batches == 0


class Budget(L.Callback):
    """Sets the rates before each step, and stops when the first of the limits is reached."""

    def __init__(self, steps: int | None, seconds: float | None, optim: Optim) -> None:
        self.steps, self.seconds, self.optim = steps, seconds, optim
        self.elapsed = 0.0
        self.started = 0.0
        self.clock_group: Any = None

    def progress(self, step: int) -> float:
        by_steps = step / self.steps if self.steps else 0
        return max(by_steps, self.elapsed / self.seconds if self.seconds else 0)

    def on_train_start(self, trainer: L.Trainer, module: L.LightningModule) -> None:
        self.started = monotonic() - self.elapsed
        if trainer.world_size > 1:  # on the CPU, so that sharing the clock never waits for a GPU
            self.clock_group = distributed.new_group(backend="gloo")

    def on_train_batch_start(self, trainer: L.Trainer, *_: Any) -> None:
        rate = self.optim.lr * rate_at(self.progress(trainer.global_step), self.optim.schedule)
        for group in trainer.optimizers[0].param_groups:
            group["lr"] = rate * group["rate"]

    def on_train_batch_end(
        self, trainer: L.Trainer, module: Any, outputs: Any, batch: Any, batch_idx: int
    ) -> None:
        if not just_stepped(trainer, batch_idx):
            return
        elapsed = torch.tensor(monotonic() - self.started, dtype=torch.float64)
        if self.clock_group is not None:
            distributed.broadcast(elapsed, 0, self.clock_group)
        self.elapsed = elapsed.item()
        if self.progress(trainer.global_step) >= 1:
            trainer.should_stop = True  # Lightning then validates once more

    def state_dict(self) -> dict[str, Any]:
        return {"elapsed": self.elapsed}

    def load_state_dict(self, state_dict: dict[str, Any]) -> None:
        self.elapsed = state_dict["elapsed"]
