"""Saves `last.ckpt` every few minutes, and `best.ckpt` at each best validation."""

from pathlib import Path
from typing import Any

import lightning as L
import torch
from lightning.pytorch.plugins import TorchCheckpointIO

from skyspeck.files import atomic
from skyspeck.training.budget import Budget, just_stepped
from skyspeck.training.module import Validated
from skyspeck.training.monitor import Monitor, diverged


class AtomicCheckpointIO(TorchCheckpointIO):
    """Lightning's own goes through the system's temporary folder, and so may end in a copy."""

    def save_checkpoint(
        self, checkpoint: dict[str, Any], path: Any, storage_options: Any = None
    ) -> None:
        with atomic(Path(path)) as draft, draft.open("wb") as file:
            torch.save(checkpoint, file)


class Checkpoints(L.Callback):
    def __init__(self, folder: Path, budget: Budget, monitor: Monitor, minutes: float) -> None:
        self.last, self.best = folder / "last.ckpt", folder / "best.ckpt"
        self.budget, self.monitor, self.seconds = budget, monitor, 60 * minutes
        self.best_ap, self.saved_elapsed, self.saved_step = -1.0, 0.0, 0
        self.best_validation: Validated | None = None

    def on_train_batch_end(
        self, trainer: L.Trainer, module: Any, outputs: Any, batch: Any, batch_idx: int
    ) -> None:
        due = self.budget.elapsed - self.saved_elapsed >= self.seconds
        due |= trainer.received_sigterm and trainer.world_size == 1
        # A run that resumed from just before a validation would skip it. One is saved after it.
        batches = trainer.global_step * trainer.accumulate_grad_batches
        assert trainer.val_check_batch is not None
        validates = trainer.should_stop or batches % trainer.val_check_batch == 0
        if due and just_stepped(trainer, batch_idx) and not validates:
            self._check_weights(trainer, module)
            self._save_last(trainer)

    def on_validation_start(self, trainer: L.Trainer, module: L.LightningModule) -> None:
        if trainer.state.fn == "fit":
            self._check_weights(trainer, module)

    def on_validation_end(self, trainer: L.Trainer, module: Any) -> None:
        if trainer.state.fn != "fit":
            return
        if (ap := module.validated.scores["AP"] or 0) >= self.best_ap:
            self.best_ap, self.best_validation = ap, module.validated
            trainer.save_checkpoint(self.best, weights_only=True)
        self._save_last(trainer)

    def _check_weights(self, trainer: L.Trainer, module: L.LightningModule) -> None:
        """A good checkpoint must never be replaced by a diverged one."""
        self.monitor.report(trainer)
        sums = torch.stack([tensor.float().sum() for tensor in module.state_dict().values()])
        if not sums.isfinite().all():
            raise diverged("A weight", self.saved_step, trainer.global_step)

    def _save_last(self, trainer: L.Trainer) -> None:
        self.saved_elapsed, self.saved_step = self.budget.elapsed, trainer.global_step
        trainer.save_checkpoint(self.last, weights_only=False)

    def state_dict(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("best_ap", "saved_elapsed", "saved_step")}

    def load_state_dict(self, state_dict: dict[str, Any]) -> None:
        vars(self).update(state_dict)
