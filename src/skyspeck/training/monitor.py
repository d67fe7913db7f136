"""Watches the loss: logs it, shows progress, and stops a run that has diverged."""

from collections.abc import Sequence
from typing import Any

import lightning as L
import torch
from torch import Tensor

from skyspeck.console import progress_bar
from skyspeck.errors import UserError
from skyspeck.evaluation.scores import figures
from skyspeck.training.budget import Budget, just_stepped
from skyspeck.training.logs import Log


class Monitor(L.Callback):
    """Loss terms add up on the device, and are read back only once every `every` steps."""

    def __init__(
        self, budget: Budget, logs: Sequence[Log], every: int, pixels_per_step: int
    ) -> None:
        self.budget, self.logs, self.every = budget, logs, every
        self.pixels_per_step = pixels_per_step
        self.pending: list[dict[str, Tensor]] = []
        self.last_step, self.last_elapsed = 0, 0.0
        self.bar = progress_bar()
        self.training = self.bar.add_task("Training", total=1)
        self.validating = self.bar.add_task("Validating", visible=False)

    def setup(self, trainer: L.Trainer, module: L.LightningModule, stage: str) -> None:
        if trainer.is_global_zero:
            self.bar.start()

    def teardown(self, *_: Any, **__: Any) -> None:
        self.bar.stop()

    def on_exception(self, *_: Any) -> None:
        self.bar.stop()

    def on_train_start(self, trainer: L.Trainer, module: L.LightningModule) -> None:
        self.last_step, self.last_elapsed = trainer.global_step, self.budget.elapsed

    def on_train_batch_end(
        self, trainer: L.Trainer, module: Any, outputs: Any, batch: Any, batch_idx: int
    ) -> None:
        self.pending.append(outputs["terms"])
        self.bar.update(self.training, completed=self.budget.progress(trainer.global_step))
        due = trainer.global_step % self.every == 0 or trainer.should_stop
        if due and just_stepped(trainer, batch_idx):
            self.report(trainer)

    def report(self, trainer: L.Trainer) -> None:
        """Log the steps since the last report, or raise if their loss was not finite."""
        if not self.pending:
            return
        step, names = trainer.global_step, list(self.pending[0])
        table = torch.stack([value for terms in self.pending for value in terms.values()])
        means = trainer.strategy.reduce(table.view(-1, len(names)).mean(0)).cpu()
        rates = {f"lr/{g['branch']}": g["lr"] for g in trainer.optimizers[0].param_groups}
        if broken := [name for name, mean in zip(names, means, strict=True) if not mean.isfinite()]:
            raise diverged(f"The {' and '.join(broken)} loss", self.last_step, step)
        seconds = max(self.budget.elapsed - self.last_elapsed, 1e-9)
        self._log(
            step,
            {
                "seconds": round(self.budget.elapsed, 2),
                "train/loss": means.sum().item(),
                **{f"train/{name}": mean.item() for name, mean in zip(names, means, strict=True)},
                **rates,
                "train/mpx_per_s": (step - self.last_step) * self.pixels_per_step / seconds / 1e6,
            },
        )
        self.bar.update(self.training, description=f"Step {step}, loss {means.sum():.2f}")
        self.pending, self.last_step, self.last_elapsed = [], step, self.budget.elapsed

    def on_validation_start(self, trainer: L.Trainer, module: L.LightningModule) -> None:
        frames = (trainer.num_val_batches or [0])[0]
        self.bar.reset(self.validating, total=int(frames), visible=True)

    def on_validation_batch_end(self, *_: Any, **__: Any) -> None:
        self.bar.advance(self.validating)

    def on_validation_end(self, trainer: L.Trainer, module: Any) -> None:
        self.bar.update(self.validating, visible=False)
        if trainer.state.fn == "fit":
            scores = figures(module.validated.scores)
            self._log(
                trainer.global_step, {f"val/{k}": v for k, v in scores.items() if v is not None}
            )

    def _log(self, step: int, values: dict[str, float]) -> None:
        for log in self.logs:
            log.write(step, values)


def diverged(what: str, after: int, by: int) -> UserError:
    return UserError(
        f"{what} stopped being finite between steps {after} and {by}. Any checkpoint saved "
        "before then is intact. Lower optim.lr, or set optim.clip_norm=10 or trainer.precision=32."
    )
